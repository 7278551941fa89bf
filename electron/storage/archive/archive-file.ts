import { mkdirSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { pathToFileURL } from 'node:url'
import { isDiskError } from '../storage-problems'
import { Connection } from './connection'
import { MIGRATIONS } from './migrations'
import type { ArchiveOpening } from './model'
import { repair } from './repair'
import { isDamage } from './salvage'
import { isNewerArchive } from './version'

const TABLES = ['articles', 'feed_texts', 'full_texts', 'picture_uses', 'picture_urls', 'pictures', 'search']

function isSound(db: Connection, thorough: boolean): boolean {
  for (const table of TABLES) db.rows(`SELECT rowid FROM ${table} ORDER BY rowid DESC LIMIT 1`)
  return !thorough || db.column<string>('PRAGMA integrity_check(1)')[0] === 'ok'
}

/** The file behind an archive: opens it when it is first needed, and again after it has been closed or replaced. */
export class ArchiveFile {
  private open: { db: Connection; inode: bigint | undefined } | undefined

  constructor(private readonly path: string) {}

  private inode(): bigint | undefined {
    return statSync(this.path, { bigint: true, throwIfNoEntry: false })?.ino
  }

  /** A repair on another thread puts a new file at the same path. */
  private current(): Connection | undefined {
    if (this.open && this.open.inode !== this.inode()) this.close()
    return this.open?.db
  }

  private connect(): Connection {
    this.open = { db: new Connection(this.path), inode: this.inode() }
    return this.open.db
  }

  private forReading(): Connection | null {
    const db = this.current() ?? (this.inode() === undefined || isNewerArchive(this.path) ? null : this.connect())
    return db?.version() === MIGRATIONS.length ? db : null
  }

  /** Gives nothing while there is no archive that this version can read. */
  read<Result>(work: (db: Connection) => Result): Result | undefined {
    try {
      const db = this.forReading()
      return db?.transaction('DEFERRED', () => work(db))
    } catch (error) {
      if (!isDiskError(error) || statSync(`${this.path}-wal`, { throwIfNoEntry: false })?.size) throw error
      return this.readAlone(work)
    }
  }

  /** A full or read-only disk refuses the files that SQLite makes even to read. With an empty log, it needs none. */
  private readAlone<Result>(work: (db: Connection) => Result): Result | undefined {
    const db = new Connection(new URL('?immutable=1', pathToFileURL(this.path)))
    try {
      return db.version() === MIGRATIONS.length ? work(db) : undefined
    } finally {
      db.close()
    }
  }

  forWriting(): Connection {
    let db = this.current()
    if (!db) {
      if (isNewerArchive(this.path)) throw new Error(`${this.path} is from a newer version`)
      mkdirSync(dirname(this.path), { recursive: true })
      db = this.connect()
    }
    db.migrate()
    return db
  }

  prepare(thorough: boolean): ArchiveOpening {
    if (isNewerArchive(this.path)) return { kind: 'newer-version' }
    // Cached pages would hide what is on the disk.
    if (thorough) this.close()
    const existed = (statSync(this.path, { throwIfNoEntry: false })?.size ?? 0) > 0
    try {
      if (isSound(this.forWriting(), thorough)) return { kind: existed ? 'opened' : 'created' }
    } catch (error) {
      if (!isDamage(error)) throw error
    }
    this.close()
    return { kind: 'repaired', keptAs: repair(this.path) }
  }

  close(): void {
    const db = this.open?.db
    this.open = undefined
    db?.close()
  }
}
