import { existsSync, renameSync, rmSync } from 'node:fs'
import { Connection } from './connection'
import { salvage } from './salvage'

function remove(path: string): void {
  for (const suffix of ['', '-wal', '-shm', '-journal']) rmSync(path + suffix, { force: true })
}

function unusedName(path: string): string {
  for (let count = 1; ; count++) {
    const name = `${path}.damaged-${count}`
    if (!existsSync(name)) return name
  }
}

/**
 * Replaces a damaged archive by what can be read of it, and gives the name under which it is kept.
 * Nothing moves until the new file is whole, so a crash or a full disk leaves the repair to be tried again.
 */
export function repair(path: string): string {
  const draft = `${path}.repairing`
  remove(draft)
  try {
    const db = new Connection(draft)
    try {
      db.migrate()
      // A log would hold the whole library a second time.
      db.exec('PRAGMA journal_mode = MEMORY')
      salvage(path, db)
      db.exec('PRAGMA journal_mode = WAL')
    } finally {
      db.close()
    }
  } catch (error) {
    remove(draft)
    throw error
  }

  const keptAs = unusedName(path)
  if (existsSync(`${path}-wal`)) renameSync(`${path}-wal`, `${keptAs}-wal`)
  rmSync(`${path}-shm`, { force: true })
  renameSync(path, keptAs)
  renameSync(draft, path)
  return keptAs
}
