import { closeSync, existsSync, fsyncSync, linkSync, openSync } from 'node:fs'
import { dirname } from 'node:path'
import { removeFileSync, renamePathSync } from '../rename-and-remove'
import { Connection, type Schema } from './connection'
import { isSyncUnsupported } from '../error-codes'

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

/** Syncs a closed draft to the disk, and then renames it to `path`. */
export function putInPlace(draft: string, path: string): void {
  sync(draft, 'r+')
  renamePathSync(draft, path)
  // Windows cannot open a folder, and does not need to.
  if (process.platform === 'win32') return
  try {
    sync(dirname(path), 'r')
  } catch (error) {
    if (!isSyncUnsupported(error)) throw error
  }
}

/** Writes a compact copy. It reads every row, so a damaged file never replaces a good copy. */
export function copyDatabase(db: Connection, schema: Schema, path: string): void {
  const draft = `${path}.copying`
  removeDatabase(draft)
  try {
    db.run('VACUUM INTO ?', draft)
    const copy = new Connection(draft, schema)
    try {
      // VACUUM INTO does not copy the journal mode, and a restored file needs WAL for concurrent reads and writes.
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

/** Replaces a damaged file with a repaired draft. Returns the path at which the damaged file is kept. */
export function replaceDamaged(draft: string, path: string): string {
  const keptAs = unusedName(path)
  if (existsSync(`${path}-wal`)) renamePathSync(`${path}-wal`, `${keptAs}-wal`)
  removeFileSync(`${path}-shm`)
  try {
    // With a hard link, the swap is a single rename, so no crash can leave the library without the file.
    linkSync(path, keptAs)
  } catch {
    if (existsSync(path)) renamePathSync(path, keptAs)
  }
  putInPlace(draft, path)
  return keptAs
}
