import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite'
import { MIGRATIONS } from './migrations'

/** Four articles of ordinary length fit a page, with little left over. */
export const PAGE_BYTES = 16_384
const BUSY_TIMEOUT_MS = 10_000

/** An open archive file, with its statements compiled once. */
export class Connection {
  private readonly database: DatabaseSync
  private readonly statements = new Map<string, StatementSync>()

  constructor(path: string | URL) {
    this.database = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS })
    try {
      this.database.exec('PRAGMA synchronous = FULL; PRAGMA cache_size = -4096; PRAGMA journal_size_limit = 33554432')
    } catch (error) {
      this.database.close()
      throw error
    }
  }

  private statement(sql: string): StatementSync {
    let statement = this.statements.get(sql)
    if (!statement) this.statements.set(sql, (statement = this.database.prepare(sql)))
    return statement
  }

  exec(sql: string): void {
    this.database.exec(sql)
  }

  run(sql: string, ...values: SQLInputValue[]): void {
    this.statement(sql).run(...values)
  }

  rows<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.statement(sql).all(...values) as Row[]
  }

  row<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.rows<Row>(sql, ...values)[0]
  }

  column<Value>(sql: string, ...values: SQLInputValue[]): Value[] {
    return this.rows<Record<string, Value>>(sql, ...values).flatMap((row) => Object.values(row))
  }

  number(sql: string, ...values: SQLInputValue[]): number {
    return this.column<number | null>(sql, ...values)[0] ?? 0
  }

  /** The `id` column of a query, ascending. It crosses from SQLite as one value: a row each costs ten times as much. */
  ids(sql: string, ...values: SQLInputValue[]): Uint32Array {
    const [list] = this.column<string | null>(`SELECT group_concat(id) FROM (${sql})`, ...values)
    return new Uint32Array(JSON.parse(`[${list ?? ''}]`) as number[]).sort()
  }

  transaction<Result>(kind: 'DEFERRED' | 'IMMEDIATE', work: () => Result): Result {
    this.run(`BEGIN ${kind}`)
    try {
      const result = work()
      this.run('COMMIT')
      return result
    } catch (error) {
      // SQLite has already rolled back after some errors, such as a full disk.
      if (this.database.isTransaction) this.exec('ROLLBACK')
      throw error
    }
  }

  version(): number {
    return this.number('PRAGMA user_version')
  }

  migrate(): void {
    const version = this.version()
    if (version >= MIGRATIONS.length) return
    if (version === 0) {
      this.exec(`PRAGMA page_size = ${PAGE_BYTES}; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL`)
    }
    this.transaction('IMMEDIATE', () => {
      for (const migration of MIGRATIONS.slice(version)) this.exec(migration)
      this.exec(`PRAGMA user_version = ${MIGRATIONS.length}`)
    })
    this.exec('PRAGMA wal_checkpoint(PASSIVE)')
  }

  close(): void {
    try {
      this.exec('PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE)')
    } catch {
      // The log stays, and is read at the next opening.
    }
    this.database.close()
  }
}
