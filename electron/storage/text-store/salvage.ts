import type { DatabaseSync } from 'node:sqlite'
import type { Connection } from '../sqlite/connection'
import { insertRow, readableRows, type Row, withDamaged } from '../sqlite/damaged-file'
import { contentHash } from './pictures'
import { deriveFromTexts } from './write-articles'
import { isDamage } from '../error-codes'

function isJsonList(value: unknown): boolean {
  try {
    return Array.isArray(JSON.parse(String(value)))
  } catch {
    return false
  }
}

/** The tables that cannot be derived from the others, each with a check that a row is intact. */
const TABLES: Record<string, (row: Row) => boolean> = {
  articles: (row) => isJsonList(row.categories) && isJsonList(row.enclosures),
  feed_texts: (row) => typeof row.html === 'string',
  full_texts: (row) => typeof row.html === 'string',
  earlier_texts: (row) => typeof row.html === 'string',
  pinned_texts: (row) => typeof row.html === 'string',
  outdated_texts: (row) => typeof row.id === 'number',
  partial_texts: (row) => typeof row.id === 'number',
  pictures: (row) => row.bytes instanceof Uint8Array && contentHash(row.bytes) === row.hash,
  picture_urls: (row) => typeof row.url === 'string',
}

function copyRows(damaged: DatabaseSync, db: Connection): void {
  for (const [table, isSound] of Object.entries(TABLES)) {
    for (const row of readableRows(damaged, table)) {
      if (isSound(row)) insertRow(db, table, row)
    }
  }
  for (const { seq } of readableRows(damaged, 'sqlite_sequence')) {
    const last = Math.max(Number(seq) || 0, db.number('SELECT max(seq) FROM sqlite_sequence'))
    db.run('DELETE FROM sqlite_sequence')
    db.run("INSERT INTO sqlite_sequence VALUES ('articles', ?)", BigInt(Math.trunc(last)))
  }
}

/** An article without a text counts as lost, so that its feed can supply it again. */
function reconcile(db: Connection): void {
  db.exec(`
    INSERT OR IGNORE INTO articles (id, title, author, categories, enclosures, excerpt)
      SELECT id, '', '', '[]', '[]', '' FROM (SELECT id FROM feed_texts UNION SELECT id FROM full_texts);
    DELETE FROM articles WHERE id NOT IN (SELECT id FROM feed_texts UNION SELECT id FROM full_texts);
  `)
  for (const id of db.ids('SELECT id FROM articles')) deriveFromTexts(db, id)
  db.exec(`
    DELETE FROM picture_urls
      WHERE hash NOT IN (SELECT hash FROM pictures) OR (NOT is_icon AND url NOT IN (SELECT url FROM picture_uses));
    DELETE FROM pictures WHERE hash NOT IN (SELECT hash FROM picture_urls);
  `)
}

function canRun(path: string, sql: string): boolean {
  try {
    withDamaged(path, (damaged) => damaged.prepare(sql).get())
    return true
  } catch (error) {
    if (isDamage(error)) return false
    throw error
  }
}

export const hasReadableSchema = (path: string): boolean => canRun(path, 'EXPLAIN SELECT html FROM feed_texts')

/** Detects a first page of the wrong layout: it points a table at an index's page, which SQLite refuses to read. */
export const hasTextsInPlace = (path: string): boolean => canRun(path, 'SELECT id FROM feed_texts LIMIT 1')

/** Copies all that can be read of a damaged file into a new text store, and rebuilds the rest. */
export function salvage(damagedPath: string, db: Connection): void {
  db.transaction('IMMEDIATE', () => {
    withDamaged(damagedPath, (damaged) => copyRows(damaged, db))
    reconcile(db)
  })
}
