import { closeSync, fsyncSync, openSync, renameSync, rmSync } from 'node:fs'
import { Connection } from './connection'

/** Writes a compact copy that is whole and on the disk before it takes its name. */
export function copyArchive(db: Connection, path: string): void {
  const draft = `${path}.copying`
  rmSync(draft, { force: true })
  try {
    db.run('VACUUM INTO ?', draft)
    const copy = new Connection(draft)
    try {
      // VACUUM leaves the mode behind, and a restored archive is read and written at once.
      copy.exec('PRAGMA journal_mode = WAL')
    } finally {
      copy.close()
    }
    const file = openSync(draft, 'r+')
    try {
      fsyncSync(file)
    } finally {
      closeSync(file)
    }
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
}
