import type { FeedId } from '../../../shared/model'
import {
  type CrawlChange,
  type CrawlId,
  type CrawlPosition,
  type CrawlState,
  STEP_KINDS,
  type Step,
} from '../crawl-model'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import type { Transaction } from './transaction'

const OF_CRAWL = 'feed_id = ? AND job = ?'
const KINDS_THAT_FETCH_POSTS = listOf(
  ['post', 'unlisted', 'text'].map((kind) => (STEP_KINDS as readonly string[]).indexOf(kind)),
)

/** Failed steps are retried after all untried ones. */
const rankOf = ({ kind, failures = 0 }: Step): number => failures * STEP_KINDS.length + STEP_KINDS.indexOf(kind)
const IS_OF_KINDS = `rank % ${STEP_KINDS.length} ${AMONG}`

function positionAt(db: Connection, { feedId, job }: CrawlId, state: CrawlState): CrawlPosition {
  const waiting = `FROM crawl_steps WHERE ${OF_CRAWL} AND step IS NOT NULL`
  const [next] = db.column<string>(`SELECT step ${waiting} ORDER BY rank, rowid LIMIT 1`, feedId, job)
  return {
    state,
    next: next ? (JSON.parse(next) as Step) : null,
    waiting: db.number(`SELECT count(*) ${waiting} AND ${IS_OF_KINDS}`, feedId, job, KINDS_THAT_FETCH_POSTS),
  }
}

/** `null` until the crawl has begun. */
export function crawlPosition(db: Connection, id: CrawlId): CrawlPosition | null {
  const sql = `SELECT state FROM crawls WHERE ${OF_CRAWL} AND started_at = ?`
  const [state] = db.column<string>(sql, id.feedId, id.job, id.startedAt)
  return state ? positionAt(db, id, JSON.parse(state) as CrawlState) : null
}

export function unseenInCrawl(db: Connection, { feedId, job }: CrawlId, keys: string[]): string[] {
  const sql = `SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM crawl_steps AS steps WHERE ${OF_CRAWL} AND steps.key = value)`
  return db.column<string>(sql, JSON.stringify(keys), feedId, job)
}

export function advanceCrawl({ db }: Transaction, id: CrawlId, change: CrawlChange): CrawlPosition {
  const { feedId, job, startedAt } = id
  const { state, done, again, drop = [], seen = [], add = [] } = change
  const finish = `UPDATE crawl_steps SET step = NULL WHERE ${OF_CRAWL}`
  const insert = 'INTO crawl_steps VALUES (?, ?, ?, ?, ?)'
  db.run('INSERT OR REPLACE INTO crawls VALUES (?, ?, ?, ?)', feedId, job, startedAt, JSON.stringify(state))
  if (done) db.run(`${finish} AND key = ?`, feedId, job, done)
  if (again) db.run(`INSERT OR REPLACE ${insert}`, feedId, job, again.key, rankOf(again), JSON.stringify(again))
  if (drop.length > 0) {
    const kinds = listOf(drop.map((kind) => STEP_KINDS.indexOf(kind)))
    db.run(`${finish} AND step IS NOT NULL AND ${IS_OF_KINDS}`, feedId, job, kinds)
  }
  for (const step of add)
    db.run(`INSERT OR IGNORE ${insert}`, feedId, job, step.key, rankOf(step), JSON.stringify(step))
  for (const key of seen) db.run(`INSERT OR IGNORE ${insert}`, feedId, job, key, 0, null)
  return positionAt(db, id, state)
}

/** Replaces any earlier crawl of the same job. */
export function beginCrawl(tx: Transaction, id: CrawlId, first: CrawlChange): CrawlPosition {
  tx.db.run(`DELETE FROM crawl_steps WHERE ${OF_CRAWL}`, id.feedId, id.job)
  return advanceCrawl(tx, id, first)
}

/** Also drops the crawls that were left unfinished by feeds that are no longer among `feedIds`. */
export function endCrawl({ db }: Transaction, { feedId, job }: CrawlId, feedIds: FeedId[]): void {
  for (const table of ['crawls', 'crawl_steps']) {
    db.run(`DELETE FROM ${table} WHERE ${OF_CRAWL} OR feed_id NOT ${AMONG}`, feedId, job, listOf(feedIds))
  }
}
