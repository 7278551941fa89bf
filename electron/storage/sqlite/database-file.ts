import { existsSync, mkdirSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { isDamage, isDiskError, needsRepair } from '../error-codes'
import { Connection, type Schema } from './connection'

export type Opening =
  | { kind: 'opened' | 'created' }
  /** The file was damaged: it is kept at `keptAs`, and a new one holds all that could be saved. */
  | { kind: 'repaired'; keptAs: string }

/** `read-only` is for a process other than the app. It must not even checkpoint the log when it closes the file. */
export type Access = 'read-write' | 'read-only'

/**
 * A URL that opens a file read-only. A file with no log is opened as immutable, or SQLite would create a log to read
 * it.
 */
export function readOnlyUrl(path: string, isImmutable = !existsSync(`${path}-wal`)): URL {
  const { host, pathname } = pathToFileURL(path)
  // SQLite refuses a URL with a host, so the server of a Windows share goes in the path.
  return new URL(`file://${host && `//${host}`}${pathname}?mode=ro${isImmutable ? '&immutable=1' : ''}`)
}

function isSound(db: Connection, tables: string[], thorough: boolean): boolean {
  for (const table of tables) db.rows(`SELECT rowid FROM ${table} ORDER BY rowid DESC LIMIT 1`)
  return !thorough || db.column<string>('PRAGMA integrity_check(1)')[0] === 'ok'
}

/** The file behind a store: opens it when it is first needed, and again after it has been closed or replaced. */
export class DatabaseFile {
  private open: { db: Connection; inode: bigint | undefined } | undefined
  private isWriter = false

  constructor(
    private readonly path: string,
    private readonly schema: Schema,
    private readonly access: Access = 'read-write',
  ) {}

  private inode(): bigint | undefined {
    return statSync(this.path, { bigint: true, throwIfNoEntry: false })?.ino
  }

  /** Except on Windows, a file can be deleted or replaced while it is open. */
  private current(): Connection | undefined {
    if (this.open && this.open.inode !== this.inode()) this.close()
    return this.open?.db
  }

  private connect(): Connection {
    this.open = {
      db: new Connection(this.access === 'read-only' ? readOnlyUrl(this.path) : this.path, this.schema),
      inode: this.inode(),
    }
    return this.open.db
  }

  /** `null` while there is no file that this version can read. */
  forReading(): Connection | null {
    const db = this.current() ?? (this.inode() === undefined ? null : this.connect())
    return db?.version() === this.schema.migrations.length ? db : null
  }

  /** Returns `undefined` while there is no file that this version can read. */
  read<Result>(work: (db: Connection) => Result): Result | undefined {
    try {
      const db = this.forReading()
      return db?.transaction('DEFERRED', () => work(db))
    } catch (error) {
      if (!isDiskError(error) || statSync(`${this.path}-wal`, { throwIfNoEntry: false })?.size) throw error
      return this.readAsImmutable(work)
    }
  }

  /**
   * On a full or read-only disk, SQLite cannot create the side files that it needs even to read. Immutable mode needs
   * none.
   */
  readAsImmutable<Result>(work: (db: Connection) => Result): Result | undefined {
    const db = new Connection(readOnlyUrl(this.path, true), this.schema)
    try {
      return db.version() === this.schema.migrations.length ? work(db) : undefined
    } finally {
      db.close()
    }
  }

  forWriting(): Connection {
    let db = this.current()
    if (!db) {
      mkdirSync(dirname(this.path), { recursive: true })
      db = this.connect()
    }
    if (db.version() > this.schema.migrations.length) throw new Error(`${this.path} is from a newer version`)
    this.isWriter = true
    db.migrate()
    return db
  }

  /**
   * Creates or migrates the file, and throws if it is plainly damaged. `thorough` checks every page and repairs the
   * file, so no other connection may have it open: Windows could not replace it.
   */
  prepare(thorough: boolean, tables: string[], repair: () => string): Opening {
    // Cached pages would hide what is on the disk.
    if (thorough) this.close()
    const existed = (statSync(this.path, { throwIfNoEntry: false })?.size ?? 0) > 0
    try {
      if (isSound(this.forWriting(), tables, thorough)) return { kind: existed ? 'opened' : 'created' }
    } catch (error) {
      if (!isDamage(error)) throw error
    }
    this.close()
    if (!thorough) throw needsRepair(`${this.path} is damaged`)
    return { kind: 'repaired', keptAs: repair() }
  }

  close(): void {
    const db = this.open?.db
    this.open = undefined
    // SQLite 3.51.2 can damage a file when one connection checkpoints while another writes.
    if (this.isWriter) db?.checkpoint()
    db?.close()
  }
}
