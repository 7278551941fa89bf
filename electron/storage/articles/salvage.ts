import { existsSync } from 'node:fs'
import { Connection } from '../sqlite/connection'
import { removeDatabase } from '../sqlite/copy'
import { insertRow, readableRows, withDamaged } from '../sqlite/damaged-file'
import { ARTICLES } from './schema'
import { isDamage } from '../error-codes'

/** The tables to salvage. The one `WITHOUT ROWID` table is left out, as it is rebuilt on demand. */
export const tablesOf = (db: Connection): string[] =>
  db.column(
    "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND NOT wr AND name NOT LIKE 'sqlite_%'",
  )

/** Copies rows between two files of the same format. Returns the tables that had unreadable rows. */
function copyRows(path: string, db: Connection, tables: string[]): string[] {
  const damagedTables = new Set<string>()
  withDamaged(path, (source) => {
    for (const table of tables) {
      const generated = db.column<string>('SELECT name FROM pragma_table_xinfo(?) WHERE hidden > 0', table)
      for (const row of readableRows(source, table, () => void damagedTables.add(table))) {
        for (const column of generated) delete row[column]
        insertRow(db, table, row)
      }
    }
  })
  return [...damagedTables]
}

function withMigrated<Result>(path: string, version: number, work: (db: Connection) => Result): Result {
  const db = new Connection(path, { ...ARTICLES, migrations: ARTICLES.migrations.slice(0, version) })
  try {
    db.migrate()
    return db.transaction('IMMEDIATE', () => work(db))
  } finally {
    db.close()
  }
}

/**
 * A damaged file cannot be migrated, so its rows are first copied to a new file of the same format, and that is
 * migrated.
 */
function copyOlderRows(path: string, version: number, db: Connection, tables: string[]): string[] {
  const draft = `${path}.migrating`
  removeDatabase(draft)
  try {
    const damagedTables = withMigrated(draft, version, (older) => copyRows(path, older, tablesOf(older)))
    withMigrated(draft, ARTICLES.migrations.length, () => {})
    copyRows(draft, db, tables)
    return tables.filter((table) => damagedTables.includes(table))
  } finally {
    removeDatabase(draft)
  }
}

/** Copies the readable rows from a file of any format. Returns the tables that had unreadable rows. */
export function copyReadable(path: string, db: Connection, tables: string[]): string[] {
  if (!existsSync(path) || tables.length === 0) return tables
  try {
    const version = withDamaged(path, (source) => Number(source.prepare('PRAGMA user_version').get()?.user_version))
    const isOlder = version > 0 && version < ARTICLES.migrations.length
    return isOlder ? copyOlderRows(path, version, db, tables) : copyRows(path, db, tables)
  } catch (error) {
    if (!isDamage(error)) throw error
    return tables
  }
}
