import { chmodSync, copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { Connection } from '../sqlite/connection'
import { removeDatabase, replaceDamaged } from '../sqlite/copy'
import { TEXT_STORE } from './migrations'
import { hasReadableSchema, hasTextsInPlace, salvage } from './salvage'

const PAGE_COUNT_AT = 28

function firstPageOf(textStore: string): Buffer {
  const page = readFileSync(textStore).subarray(0, TEXT_STORE.pageBytes)
  // Zero makes SQLite count the pages by the file's size.
  page.writeUInt32BE(0, PAGE_COUNT_AT)
  return page
}

/**
 * The first page records where each table starts, so a lost one can be replaced with an empty text store's. There are
 * two layouts: that of a newly created file, and that of a backup, whose VACUUM puts the tables before the indexes.
 */
function copyWithFirstPage(path: string, empty: Connection, emptyPath: string, copy: string): void {
  empty.run('VACUUM INTO ?', copy)
  const [asMade, asBackedUp] = [firstPageOf(emptyPath), firstPageOf(copy)]
  copyFileSync(path, copy)
  chmodSync(copy, 0o600)
  writeFileSync(copy, asBackedUp, { flag: 'r+' })
  if (!hasTextsInPlace(copy)) writeFileSync(copy, asMade, { flag: 'r+' })
}

function writeDraft(path: string, draft: string, patched: string): void {
  const db = new Connection(draft, TEXT_STORE)
  try {
    db.migrate()
    // A log would hold the whole library a second time.
    db.exec('PRAGMA journal_mode = MEMORY')
    const isReadable = hasReadableSchema(path)
    if (!isReadable) copyWithFirstPage(path, db, draft, patched)
    salvage(isReadable ? path : patched, db)
    db.exec('PRAGMA journal_mode = WAL')
  } finally {
    db.close()
  }
}

/**
 * Rebuilds a damaged text store from its readable rows, and returns the path at which the damaged file is kept. Nothing
 * is moved until the new file is complete, so the repair can be retried after a crash or a full disk.
 */
export function repair(path: string): string {
  const [draft, patched] = [`${path}.repairing`, `${path}.patched`]
  for (const leftover of [draft, patched]) removeDatabase(leftover)
  try {
    writeDraft(path, draft, patched)
  } catch (error) {
    removeDatabase(draft)
    throw error
  } finally {
    removeDatabase(patched)
  }

  return replaceDamaged(draft, path)
}
