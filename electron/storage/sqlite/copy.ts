import { closeSync, existsSync, fsyncSync, linkSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { removeFileSync, renamePathSync } from '../rename-and-remove'
import { Connection, type Schema } from './connection'

export function removeDatabase(path: string): void {
  for (const suffix of ['', '-wal', '-shm', '-journal']) removeFileSync(path + suffix)
}

function sync(path: string, flags: 'r' | 'r+'): void {
  const file = openSync(path, flags)
  try {
    fsyncSync(file)
  } finally {
    closeSync(file)
  }
}

/** Gives a closed draft its name, once it is whole on the disk. */
export function putInPlace(draft: string, path: string): void {
  sync(draft, 'r+')
  renamePathSync(draft, path)
  // Windows cannot open a folder, and does not need to.
  if (process.platform !== 'win32') sync(dirname(path), 'r')
}

/** Writes a compact copy. It reads every row, so a damaged file never replaces a sound copy. */
export function copyDatabase(db: Connection, schema: Schema, path: string): void {
  const draft = `${path}.copying`
  removeDatabase(draft)
  try {
    db.run('VACUUM INTO ?', draft)
    const copy = new Connection(draft, schema)
    try {
      // VACUUM leaves the mode behind, and a restored file is read and written at once.
      copy.exec('PRAGMA journal_mode = WAL')
    } finally {
      copy.close()
    }
    putInPlace(draft, path)
  } finally {
    removeDatabase(draft)
  }
}

function unusedName(path: string): string {
  for (let count = 1; ; count++) {
    const name = `${path}.damaged-${count}`
    if (!existsSync(name)) return name
  }
}

/** Puts a repaired draft in place of a damaged file, and gives the name under which that is kept. */
export function replaceDamaged(draft: string, path: string): string {
  const keptAs = unusedName(path)
  if (existsSync(`${path}-wal`)) renamePathSync(`${path}-wal`, `${keptAs}-wal`)
  removeFileSync(`${path}-shm`)
  try {
    // With a second name, the swap is one step, and no crash can leave the library without the file.
    linkSync(path, keptAs)
  } catch {
    if (existsSync(path)) renamePathSync(path, keptAs)
  }
  putInPlace(draft, path)
  return keptAs
}
