import { DatabaseSync, type SQLOutputValue } from 'node:sqlite'
import type { Connection } from './connection'
import { contentHash } from './pictures'
import { deriveFromTexts } from './write-articles'

type Row = Record<string, SQLOutputValue>

const SQLITE_ERROR = 1
const SQLITE_CORRUPT = 11
const SQLITE_NOTADB = 26

const primaryCode = (error: unknown): number =>
  error instanceof Error && 'errcode' in error ? Number(error.errcode) & 0xff : 0

/** The statements are fixed, so a plain error means that a table or the file's format is not what it should be. */
export const isDamage = (error: unknown): boolean =>
  [SQLITE_ERROR, SQLITE_CORRUPT, SQLITE_NOTADB].includes(primaryCode(error))

function isJsonList(value: unknown): boolean {
  try {
    return Array.isArray(JSON.parse(String(value)))
  } catch {
    return false
  }
}

/** The tables that cannot be worked out from the others, each with what a sound row of it is. */
const TABLES: Record<string, (row: Row) => boolean> = {
  articles: (row) => isJsonList(row.categories) && isJsonList(row.enclosures),
  feed_texts: (row) => typeof row.html === 'string',
  full_texts: (row) => typeof row.html === 'string',
  pictures: (row) => row.bytes instanceof Uint8Array && contentHash(row.bytes) === row.hash,
  picture_urls: (row) => typeof row.url === 'string',
}

/** More rows than hang from one inner page of a table. Past this many failures in a row, the steps double. */
const SINGLE_STEPS = 50_000
const LAST_ROWID = 2 ** 32

/** Scans a table, and seeks past each stretch that cannot be read. */
function* readableRows(damaged: DatabaseSync, table: string): Generator<Row> {
  let [next, failures] = [1, 0]
  let statement
  try {
    statement = damaged.prepare(`SELECT rowid AS position, * FROM ${table} WHERE rowid >= ? ORDER BY rowid`)
  } catch {
    return
  }
  while (next < LAST_ROWID) {
    try {
      for (const { position, ...row } of statement.iterate(next)) {
        if (Number(position) < next || Number(position) >= LAST_ROWID) continue
        ;[next, failures] = [Number(position) + 1, 0]
        yield row
      }
      return
    } catch {
      // The row sought may be sound, with the damage before it, so the first failure tries it again.
      next += failures === 0 ? 0 : 2 ** Math.max(0, failures - SINGLE_STEPS)
      failures++
    }
  }
}

function copyRows(damaged: DatabaseSync, db: Connection): void {
  for (const [table, isSound] of Object.entries(TABLES)) {
    for (const row of readableRows(damaged, table)) {
      if (!isSound(row)) continue
      const columns = Object.keys(row)
      const places = columns.map(() => '?')
      db.run(`INSERT OR IGNORE INTO ${table} (${columns.join()}) VALUES (${places.join()})`, ...Object.values(row))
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

/** Copies all that can be read of a damaged file into a new archive, and rebuilds the rest. */
export function salvage(damagedPath: string, db: Connection): void {
  const damaged = new DatabaseSync(damagedPath, { readOnly: true, defensive: false })
  try {
    // Lets SQLite read a file that is shorter than its header says.
    damaged.exec('PRAGMA writable_schema = ON')
    db.transaction('IMMEDIATE', () => {
      copyRows(damaged, db)
      reconcile(db)
    })
  } finally {
    damaged.close()
  }
}
