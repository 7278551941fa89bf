import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite'

export interface Schema {
  /** Append only: a file's `user_version` is the number of these that it has had. */
  migrations: readonly string[]
  pageBytes: number
  cacheKilobytes: number
}

/** An SQL membership test. Bind it to a JSON list, such as `listOf` returns. */
export const AMONG = 'IN (SELECT value FROM json_each(?))'
export const listOf = (ids: Iterable<number>): string => `[${[...ids].join()}]`

/**
 * An SQL test for whether a row's `id` is in a set. Bind it to `flagsOf(ids)`. For large sets it is faster than
 * `AMONG`.
 */
export const FLAGGED = "(substr(?, id + 1, 1) = x'01')"

/** A lookup table with 1 at each of `ids` and 0 elsewhere. `ids` must be in ascending order. */
export function flagsOf(ids: Uint32Array): Uint8Array {
  const flags = new Uint8Array((ids.at(-1) ?? 0) + 1)
  ids.forEach((id) => (flags[id] = 1))
  return flags
}

const BUSY_TIMEOUT_MS = 10_000
/** A page that changes many times between two checkpoints is copied to the file only once. */
const CHECKPOINT_BYTES = 16 * 1024 * 1024

/** An open SQLite file, with its statements compiled once. */
export class Connection {
  private readonly database: DatabaseSync
  private readonly statements = new Map<string, StatementSync>()

  constructor(
    path: string | URL,
    private readonly schema: Schema,
  ) {
    // The main thread imports this file too, and would print a warning at each launch if it loaded `node:sqlite`.
    const sqlite = process.getBuiltinModule('node:sqlite')
    this.database = new sqlite.DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS })
    try {
      this.database.exec(
        // On macOS a plain fsync leaves the data in the drive's cache.
        `PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON;
        PRAGMA cache_size = -${schema.cacheKilobytes}; PRAGMA journal_size_limit = ${2 * CHECKPOINT_BYTES};
        PRAGMA wal_autocheckpoint = ${CHECKPOINT_BYTES / schema.pageBytes}`,
      )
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

  /** Returns how many rows it changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.statement(sql).run(...values).changes)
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

  /**
   * The `id` column of a query, ascending. It is fetched as one string, since a row for each id costs ten times as
   * much.
   */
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
    const { migrations, pageBytes } = this.schema
    const version = this.version()
    if (version >= migrations.length) return
    if (version === 0) {
      this.exec(`PRAGMA page_size = ${pageBytes}; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL`)
    }
    this.transaction('IMMEDIATE', () => {
      for (const migration of migrations.slice(version)) this.exec(migration)
      this.exec(`PRAGMA user_version = ${migrations.length}`)
    })
    this.exec('PRAGMA wal_checkpoint(PASSIVE)')
  }

  /** Copies the log into the file, and empties it. Only for the file's one writer. */
  checkpoint(): void {
    try {
      this.exec('PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE)')
    } catch {
      // The log stays, and is read at the next opening.
    }
  }

  close(): void {
    this.database.close()
  }
}
