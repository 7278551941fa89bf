import { type ArticleId, type FeedId, NO_FEED } from '../../../shared/model'
import { foldedCopies, type Overlap } from '../../../shared/overlaps'
import { startOfDay } from '../../../shared/time'
import type { Connection } from '../sqlite/connection'
import { overlapsOf } from './overlaps'

// Triggers keep the table `totals` up to date, so that a write need not count the library again.

/** Today and All unread count a story once, however many feeds carry it. They leave out the quiet feeds. */
export interface UnreadTotals {
  today: number
  unread: number
  overlaps: Overlap[]
}

export interface StoredTotals {
  starred: number
  saved: number
  later: number
  /** `waiting` includes the other two. */
  downloads: { waiting: number; postponed: number; dormant: number }
  /** The highest article id, and the number of the latest delivery. */
  lastId: ArticleId
  lastArrival: number
}

/** The counts that the main thread caches. */
export type Totals = UnreadTotals & StoredTotals

const QUIET_FEEDS = 'SELECT id FROM feeds INDEXED BY quiet_feeds WHERE quiet'

export function unreadTotalsOf(db: Connection, now: number): UnreadTotals {
  const today = db.number(
    `SELECT count(*) - count(story) + count(DISTINCT story) FROM articles INDEXED BY unread_by_time
      WHERE read_at = 0 AND shown = 1 AND published_at >= ? AND feed_id != ${NO_FEED} AND feed_id NOT IN (${QUIET_FEEDS})`,
    startOfDay(now),
  )
  const overlaps = overlapsOf(db)
  const quiet = new Set(overlaps.length > 0 ? db.column<FeedId>(QUIET_FEEDS) : [])
  const copies = db.number('SELECT unread_copies FROM totals')
  return { today, overlaps, unread: copies - foldedCopies(overlaps, (id) => id !== NO_FEED && !quiet.has(id)) }
}

export function storedTotalsOf(db: Connection): StoredTotals {
  type Row = Omit<StoredTotals, 'downloads'> & StoredTotals['downloads']
  const { waiting, postponed, dormant, ...rest } = db.row<Row>(
    `SELECT starred, saved, later, waiting, postponed, dormant,
      coalesce((SELECT value FROM counters WHERE name = 'articles'), 0) AS lastId,
      coalesce((SELECT value FROM counters WHERE name = 'arrivals'), 0) AS lastArrival FROM totals`,
  ) as Row
  return { ...rest, downloads: { waiting, postponed, dormant } }
}

export const totalsOf = (db: Connection, now: number): Totals => ({ ...unreadTotalsOf(db, now), ...storedTotalsOf(db) })

/**
 * For rows that were copied in with their marks and counts. The triggers do not watch for those, since an article
 * otherwise begins unmarked and a feed empty.
 */
export function recountTotals(db: Connection): void {
  db.run(`UPDATE totals SET
    unread_copies = (SELECT total(unread) FROM feeds WHERE id != ${NO_FEED} AND NOT quiet),
    (starred, saved, later) = (SELECT total(starred), total(saved), total(later) FROM articles),
    (waiting, postponed, dormant) = (SELECT total(not_before >= 0), total(not_before > 0 AND NOT dormant),
      total(not_before > 0 AND dormant) FROM downloads)`)
}
