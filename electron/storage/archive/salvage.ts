import { DatabaseSync, type SQLOutputValue, type StatementSync } from 'node:sqlite'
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

const LAST_ROWID = 2 ** 32

function canRead(scan: StatementSync, from: number): boolean {
  try {
    scan.get(from)
    return true
  } catch {
    return false
  }
}

/** The first rowid past a stretch of damage. The steps grow slowly, so as not to leap sound rows between two stretches. */
function endOfDamage(scan: StatementSync, start: number): number {
  let [bad, good] = [start, start + 1]
  while (!canRead(scan, good)) {
    if (good >= LAST_ROWID) return LAST_ROWID
    bad = good
    good += Math.ceil((good - start) / 64)
  }
  while (good - bad > 1) {
    const middle = Math.floor((bad + good) / 2)
    if (canRead(scan, middle)) good = middle
    else bad = middle
  }
  return good
}

function* readableRows(damaged: DatabaseSync, table: string): Generator<Row> {
  let scan: StatementSync
  try {
    scan = damaged.prepare(`SELECT rowid AS position, * FROM ${table} WHERE rowid >= ? ORDER BY rowid`)
  } catch {
    return
  }
  for (let next = 1; next < LAST_ROWID;) {
    const from = next
    try {
      for (const { position, ...row } of scan.iterate(from)) {
        if (Number(position) < next || Number(position) >= LAST_ROWID) continue
        next = Number(position) + 1
        yield row
      }
      return
    } catch {
      if (next === from) next = endOfDamage(scan, from)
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

function withDamaged<Result>(path: string, work: (damaged: DatabaseSync) => Result): Result {
  const damaged = new DatabaseSync(path, { readOnly: true, defensive: false })
  try {
    // Lets SQLite read a file that is shorter than its header says.
    damaged.exec('PRAGMA writable_schema = ON')
    return work(damaged)
  } finally {
    damaged.close()
  }
}

export function hasReadableSchema(path: string): boolean {
  try {
    withDamaged(path, (damaged) => damaged.prepare('SELECT html FROM feed_texts'))
    return true
  } catch (error) {
    if (isDamage(error)) return false
    throw error
  }
}

/** Copies all that can be read of a damaged file into a new archive, and rebuilds the rest. */
export function salvage(damagedPath: string, db: Connection): void {
  db.transaction('IMMEDIATE', () => {
    withDamaged(damagedPath, (damaged) => copyRows(damaged, db))
    reconcile(db)
  })
}
