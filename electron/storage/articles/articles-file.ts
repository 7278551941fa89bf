import { existsSync, statSync } from 'node:fs'
import { articlesCopyPath, articlesPath } from '../library-files'
import { Connection } from '../sqlite/connection'
import { copyDatabase } from '../sqlite/copy'
import { type Access, DatabaseFile, needsRepair, type Opening, readOnlyUrl } from '../sqlite/database-file'
import { type Overview, overview, reads, writes } from './jobs'
import { repair } from './repair'
import { ARTICLES } from './schema'
import { type Changes, counter, Transaction } from './transaction'
import { type UpgradeStep, upgradeStep } from './upgrade'

export interface ArticlesFile {
  /** `null` while there is no file that this version can read as it is. */
  peek(now: number): Overview | null
  read(name: string, input: unknown[]): unknown
  write(name: string, input: unknown[], now: number): { output: unknown; changes: Changes }
  prepare(thorough: boolean): Opening
  copyArticles(path: string): void
  /** Renews the copy to fall back on, unless nothing has changed since it was made. */
  renewCopy(): void
  /** Takes the articles of a format 1 catalogue a step further into a new file. */
  upgrade(step: UpgradeStep | null): UpgradeStep | null
  close(): void
}

const TABLES = ['articles', 'headers', 'feeds', 'counters', 'downloads', 'media']

const jobIn = (jobs: object, name: string): ((...input: unknown[]) => unknown) => Reflect.get(jobs, name)

/** How many writes a file of any format has had, which tells the newer of two. `undefined` if it cannot be read. */
function writesIn(path: string): number | undefined {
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

/** A library on a disk that has had no room for its first file reads as an empty one. */
function readNothing(work: (db: Connection) => unknown): unknown {
  const db = new Connection(':memory:', ARTICLES)
  try {
    db.migrate()
    return work(db)
  } finally {
    db.close()
  }
}

/** For the threads that do not serve lists and searches, which are what gains from a large cache. */
export const SMALL_CACHE_KILOBYTES = 4096

/** One thread may write while others read, each through one of these. */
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
      // An empty answer would have the sweep remove every text.
      if (!isMissing()) throw new Error(`${path} cannot be read`)
      if (existsSync(copyPath)) throw missing()
      return readNothing(work)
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
      const mend = (): string => repair(path, [path, copyPath])
      if (isMissing() && existsSync(copyPath)) {
        if (!thorough) throw missing()
        file.close()
        return { kind: 'repaired', keptAs: mend() }
      }
      // A damaged log can take the file back to before its copy was made.
      if (thorough && (writesIn(copyPath) ?? 0) > (writesIn(path) ?? Infinity)) {
        file.close()
        return { kind: 'repaired', keptAs: repair(path, [copyPath, path]) }
      }
      return file.prepare(thorough, TABLES, mend)
    },
    copyArticles: copyTo,
    renewCopy() {
      const written = file.read((db) => counter(db, 'writes'))
      if (written !== undefined && written !== writesIn(copyPath)) copyTo(copyPath)
    },
    upgrade(step) {
      // The catalogue has fallen back to before an upgrade that was done: the marks made since are the newer ones.
      if (!step && (writesIn(path) ?? 0) > 0) return null
      return upgradeStep(directory, step)
    },
    close: () => file.close(),
  }
}
