import { existsSync, statSync } from 'node:fs'
import { articlesCopyPath, articlesPath } from '../library-files'
import { Connection } from '../sqlite/connection'
import { copyDatabase } from '../sqlite/copy'
import { type Access, DatabaseFile, type Opening, readOnlyUrl } from '../sqlite/database-file'
import { type Overview, overview, reads, writes } from './jobs'
import { repair } from './repair'
import { ARTICLES } from './schema'
import { type Changes, counter, Transaction } from './transaction'
import { type UpgradeStep, upgradeStep } from './upgrade'
import { needsRepair } from '../error-codes'

export interface ArticlesFile {
  /** Reads the counts without preparing the file. Returns `null` if it is missing or in another format. */
  peek(now: number): Overview | null
  read(name: string, input: unknown[]): unknown
  write(name: string, input: unknown[], now: number): { output: unknown; changes: Changes }
  prepare(thorough: boolean): Opening
  copyArticles(path: string): void
  /** Refreshes the fallback copy, unless nothing has changed since it was made. */
  renewCopy(): void
  /** Runs one step of copying a format 1 catalogue's articles into a new file. */
  upgrade(step: UpgradeStep | null): UpgradeStep | null
  close(): void
}

const TABLES = ['articles', 'headers', 'feeds', 'counters', 'downloads', 'media']

const jobIn = (jobs: object, name: string): ((...input: unknown[]) => unknown) => Reflect.get(jobs, name)

/** A file's write counter, which shows which of two files is newer. `undefined` if it cannot be read. */
function writeCountOf(path: string): number | undefined {
  try {
    const db = new Connection(readOnlyUrl(path), ARTICLES)
    try {
      return counter(db, 'writes')
    } finally {
      db.close()
    }
  } catch {
    return undefined
  }
}

/** If the disk was too full to create the file at all, reads see an empty library. */
function readEmptyStore(work: (db: Connection) => unknown): unknown {
  const db = new Connection(':memory:', ARTICLES)
  try {
    db.migrate()
    return work(db)
  } finally {
    db.close()
  }
}

/** For the thread that writes. Only lists and searches gain from a large cache. */
export const SMALL_CACHE_KILOBYTES = 4096

/** Each thread opens its own. One may write while the others read. */
export function openArticles(
  directory: string,
  access?: Access,
  cacheKilobytes = ARTICLES.cacheKilobytes,
): ArticlesFile {
  const [path, copyPath] = [articlesPath(directory), articlesCopyPath(directory)]
  const file = new DatabaseFile(path, { ...ARTICLES, cacheKilobytes }, access)
  function copyTo(target: string): void {
    const db = file.forReading()
    if (!db) throw missing()
    copyDatabase(db, ARTICLES, target)
  }
  const isMissing = (): boolean => !statSync(path, { throwIfNoEntry: false })?.size
  // A file that vanishes while the app runs is repaired like a damaged one.
  const missing = (): Error => needsRepair(`${path} is missing`)
  return {
    peek: (now) => file.read((db) => overview(db, now)) ?? null,
    read(name, input) {
      const work = (db: Connection): unknown => jobIn(reads, name)(db, ...input)
      const found = file.read((db) => ({ output: work(db) }))
      if (found) return found.output
      // An empty result would make the sweep delete every text.
      if (!isMissing()) throw new Error(`${path} cannot be read`)
      if (existsSync(copyPath)) throw missing()
      return readEmptyStore(work)
    },
    write(name, input, now) {
      if (isMissing()) throw missing()
      const db = file.forWriting()
      return db.transaction('IMMEDIATE', () => {
        const tx = new Transaction(db, now)
        const output = jobIn(writes, name)(tx, ...input)
        return { output, changes: tx.finish() }
      })
    },
    prepare(thorough) {
      const repairFromCopy = (): string => repair(path, [path, copyPath])
      if (isMissing() && existsSync(copyPath)) {
        if (!thorough) throw missing()
        file.close()
        return { kind: 'repaired', keptAs: repairFromCopy() }
      }
      // A damaged log can take the file back to before its copy was made.
      if (thorough && (writeCountOf(copyPath) ?? 0) > (writeCountOf(path) ?? Infinity)) {
        file.close()
        return { kind: 'repaired', keptAs: repair(path, [copyPath, path]) }
      }
      return file.prepare(thorough, TABLES, repairFromCopy)
    },
    copyArticles: copyTo,
    renewCopy() {
      const written = file.read((db) => counter(db, 'writes'))
      if (written !== undefined && written !== writeCountOf(copyPath)) copyTo(copyPath)
    },
    upgrade(step) {
      // The upgrade was already done, and the catalogue has since been restored to format 1. This file has the newer
      // marks.
      if (!step && (writeCountOf(path) ?? 0) > 0) return null
      return upgradeStep(directory, step)
    },
    close: () => file.close(),
  }
}
