import { type ArticleId, type FeedId, NO_FEED } from '../../../shared/model'
import { DAY } from '../../../shared/time'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { type Transaction, UNTIL_SHOWN } from './transaction'

/** Whether to fetch the article's page; its pictures are always fetched. The index in this list is what is stored. */
const PAGE_NEEDS = ['no', 'if-missing', 'again'] as const

export interface DownloadRequest {
  id: ArticleId
  page: (typeof PAGE_NEEDS)[number]
}

/** One download runs at a time in a lane: a subscription, or the host of an article that has none. */
export type Lane = FeedId | string

export interface Download extends DownloadRequest {
  lane: Lane
  attempts: number
}

/** Later than any date, so that kept articles rank above all others. */
const KEPT_RANK = 1e15

/** A value of `not_before`: the download is not retried unless it is queued again. No index includes these rows. */
const GIVEN_UP = -1

/**
 * A hidden article's download waits until the article shows. A postponed download keeps its retry time, unless it is
 * dormant or `when` is 'now'.
 */
export function queueDownloads(
  tx: Transaction,
  requests: DownloadRequest[],
  when: 'in-turn' | 'now' = 'in-turn',
): void {
  for (const [page, some] of Map.groupBy(requests, (request) => request.page)) {
    const feedIds = tx.db.column<FeedId>(
      `INSERT INTO downloads SELECT id, feed_id, published_at + kept * ?, ?, 0, waits * ${UNTIL_SHOWN}, waits
        FROM (SELECT *, NOT (shown OR ?) AS waits FROM articles) WHERE id ${AMONG}
        ON CONFLICT DO UPDATE SET rank = excluded.rank, page = max(page, excluded.page), attempts = 0,
          not_before = iif(dormant OR ?, 0, not_before), dormant = 0 RETURNING feed_id`,
      KEPT_RANK,
      PAGE_NEEDS.indexOf(page),
      // An article that comes back into view must not show a text that was corrected meanwhile.
      Number(page === 'again'),
      listOf(some.map(({ id }) => id)),
      Number(when === 'now'),
    )
    tx.touch('downloads', feedIds)
    tx.hasQueued ||= feedIds.length > 0
  }
}

/** For articles that have just become kept, and so should be readable offline. They rank above all other articles. */
export function queueKeptDownloads(tx: Transaction, ids: Iterable<ArticleId>): void {
  const requests = Array.from(ids, (id): DownloadRequest => ({ id, page: 'if-missing' }))
  queueDownloads(tx, requests)
}

/** Moves an article to the front of the queue, as for a page that the user has just saved. */
export function prioritiseDownload(tx: Transaction, id: ArticleId): void {
  queueDownloads(tx, [{ id, page: 'no' }], 'now')
  tx.db.run('UPDATE downloads SET rank = ? WHERE id = ?', 2 * KEPT_RANK + tx.now, id)
}

/** Saved pages outrank most posts, so a large import would otherwise take every lane for hours. */
const MAX_HOSTS = 3
/** How far down the queue another host is looked for. */
const LOOKAHEAD = 200

type Ranked = Omit<Download, 'page'> & { page: number; rank: number }

function nextOfHosts(db: Connection, busy: string[]): Ranked[] {
  const sql = `SELECT id, page, attempts, rank, substr(address, 1, instr(address || '/', '/') - 1) AS lane
    FROM downloads INDEXED BY due_downloads LEFT JOIN standalone USING (id)
    WHERE not_before = 0 AND feed_id = ${NO_FEED} ORDER BY rank DESC LIMIT ${LOOKAHEAD}`
  const due = db.rows<Ranked>(sql).map((row) => ({ ...row, lane: String(row.lane ?? '') }))
  return Map.groupBy(due, ({ lane }) => lane)
    .entries()
    .flatMap(([host, downloads]) => (busy.includes(host) ? [] : downloads.slice(0, 1)))
    .take(Math.max(0, MAX_HOSTS - busy.length))
    .toArray()
}

/** The highest-ranked due download from each of up to `count` idle lanes. */
export function nextDownloads(db: Connection, running: Download[], count: number): Download[] {
  const busy = running.map(({ lane }) => lane)
  const sql = `SELECT downloads.id, feed_id AS lane, page, attempts, rank FROM feeds INDEXED BY by_download_rank
    CROSS JOIN downloads ON downloads.id =
      (SELECT id FROM downloads WHERE not_before = 0 AND feed_id = feeds.id ORDER BY rank DESC LIMIT 1)
    WHERE download_rank IS NOT NULL AND feeds.id NOT ${AMONG} ORDER BY download_rank DESC LIMIT ?`
  const ofFeeds = db.rows<Ranked>(sql, listOf([NO_FEED, ...busy.filter((lane) => typeof lane === 'number')]), count)
  const hosts = busy.filter((lane) => typeof lane === 'string')
  // A redirect or a new subscription can change an article's lane while it is being fetched.
  return [...ofFeeds, ...nextOfHosts(db, hosts)]
    .filter(({ id }) => !running.some((download) => download.id === id))
    .toSorted((a, b) => b.rank - a.rank)
    .slice(0, count)
    .map(({ id, lane, attempts, page }) => ({ id, lane, attempts, page: PAGE_NEEDS[page] ?? 'no' }))
}

export function postponeDownload(
  tx: Transaction,
  { id, attempts }: Download,
  notBefore: number,
  isDormant: boolean,
): void {
  const sql = 'UPDATE downloads SET attempts = ?, not_before = ?, dormant = ? WHERE id = ? RETURNING feed_id'
  tx.touch('downloads', tx.db.column(sql, attempts, notBefore, Number(isDormant), id))
}

/** Sets a hidden article's download aside until the article shows again. */
export function parkDownload(tx: Transaction, id: ArticleId): void {
  const sql = `UPDATE downloads SET not_before = ${UNTIL_SHOWN}, dormant = 1
    WHERE id = ?1 AND NOT (SELECT shown FROM articles WHERE id = ?1) RETURNING feed_id`
  tx.touch('downloads', tx.db.column(sql, id))
}

/** Removes a download, or marks it as given up. It stays queued if its page was requested while it ran. */
export function finishDownload(tx: Transaction, { id, page }: Download, end: 'done' | 'given-up' = 'done'): void {
  const change =
    end === 'done' ? 'DELETE FROM downloads' : `UPDATE downloads SET not_before = ${GIVEN_UP}, dormant = 1, page = 0`
  const sql = `${change} WHERE id = ? AND page <= ? RETURNING feed_id`
  tx.touch('downloads', tx.db.column(sql, id, PAGE_NEEDS.indexOf(page)))
}

/** Makes postponed downloads due again. A wait of over two days means that the clock was set back, so it ends too. */
export function resumeDownloads(tx: Transaction): void {
  const sql = `UPDATE downloads SET not_before = 0
    WHERE not_before > 0 AND not_before < ${UNTIL_SHOWN} AND (not_before <= ? OR not_before > ?) RETURNING feed_id`
  tx.touch('downloads', tx.db.column(sql, tx.clockTime, tx.clockTime + 2 * DAY))
}
