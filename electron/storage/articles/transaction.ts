import { type ArticleId, type FeedId, NO_FEED } from '../../../shared/model'
import { foldedCopies, type Overlap } from '../../../shared/overlaps'
import { DAY, startOfDay } from '../../../shared/time'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { overlapsOf, recomputeOverlaps } from './overlaps'

export interface MarkChange {
  ids: Uint32Array
  read?: boolean
  starred?: boolean
  saved?: boolean
  later?: boolean
}

/** The counts that the main thread caches. */
export interface Totals {
  today: number
  unread: number
  starred: number
  saved: number
  later: number
  overlaps: Overlap[]
  /** `waiting` includes the other two. */
  downloads: { waiting: number; postponed: number; dormant: number }
  /** The highest article id, and the number of the latest delivery. */
  lastId: ArticleId
  lastArrival: number
}

/** What one write changed. */
export interface Changes {
  unread: [FeedId, number][]
  /** Feeds in which any article may have come into view or left it. */
  regrouped: FeedId[]
  /** The ids that a batch added or changed, so that listeners need not reread a long feed. */
  delivered: { feedId: FeedId; added: ArticleId[]; revised: ArticleId[] } | null
  marks: MarkChange[]
  /** Articles that gained or lost a tag. */
  retagged: ArticleId[]
  /** Articles whose highlights or notes changed. */
  highlighted: ArticleId[]
  hasQueued: boolean
  /** False if it found nothing to change. */
  hasWritten: boolean
  totals: Totals
}

type Counter = 'articles' | 'arrivals' | 'newest_date' | 'writes'

export const counter = (db: Connection, name: Counter): number =>
  db.number('SELECT value FROM counters WHERE name = ?', name)

/** Counters only rise, so an id is never given twice. */
export function raise(db: Connection, name: Counter, to = counter(db, name) + 1): number {
  const sql = 'INSERT INTO counters VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2 WHERE value < ?2'
  db.run(sql, name, to)
  return to
}

const IS_UNREAD = 'read_at = 0 AND shown = 1'
/** Today and All unread are for what the subscriptions bring, less the quiet ones. */
const IS_COUNTED = `feed_id != ${NO_FEED} AND feed_id NOT IN (SELECT id FROM feeds WHERE quiet)`

function unreadStories(db: Connection): Pick<Totals, 'unread' | 'overlaps'> {
  const overlaps = overlapsOf(db)
  const quiet = new Set(overlaps.length > 0 ? db.column<FeedId>('SELECT id FROM feeds WHERE quiet') : [])
  const copies = db.number(`SELECT sum(unread) FROM feeds WHERE id != ${NO_FEED} AND NOT quiet`)
  return { overlaps, unread: copies - foldedCopies(overlaps, (id) => id !== NO_FEED && !quiet.has(id)) }
}

/** Today and All unread count a story once, however many feeds carry it. */
export const totalsOf = (db: Connection, now: number): Totals => ({
  today: db.number(
    `SELECT count(*) - count(story) + count(DISTINCT story) FROM articles INDEXED BY unread_by_time
      WHERE ${IS_UNREAD} AND published_at >= ? AND ${IS_COUNTED}`,
    startOfDay(now),
  ),
  ...unreadStories(db),
  starred: db.number('SELECT count(*) FROM articles INDEXED BY starred_by_time WHERE starred = 1'),
  saved: db.number('SELECT count(*) FROM articles INDEXED BY saved_by_time WHERE saved = 1'),
  later: db.number('SELECT count(*) FROM articles INDEXED BY later_by_time WHERE later = 1'),
  downloads: {
    waiting: db.number(
      'SELECT (SELECT count(*) FROM downloads WHERE not_before = 0) + (SELECT count(*) FROM downloads WHERE not_before > 0)',
    ),
    postponed: db.number('SELECT count(*) FROM downloads WHERE not_before > 0 AND NOT dormant'),
    dormant: db.number('SELECT count(*) FROM downloads WHERE not_before > 0 AND dormant'),
  },
  lastId: counter(db, 'articles'),
  lastArrival: counter(db, 'arrivals'),
})

export const feedsOf = (db: Connection, list: string): FeedId[] =>
  db.column(`SELECT DISTINCT feed_id FROM articles NOT INDEXED WHERE id ${AMONG}`, list)

/** Stored as the read time while the clock is behind. `expire` later corrects it, like any time in the future. */
const UNKNOWN_TIME = Date.UTC(9999, 0)

/** The `not_before` of a download whose article is hidden. */
export const UNTIL_SHOWN = Number.MAX_SAFE_INTEGER

/**
 * One write to the articles store. Callers record the feeds that they touch, and `finish` updates those feeds' counts.
 */
export class Transaction {
  /** The time to store: the clock's, unless that is clearly behind. */
  readonly now: number
  /** The clock reads more than a day before the newest publication date seen, so it is probably wrong. */
  readonly isClockBehind: boolean
  readonly marks: MarkChange[] = []
  readonly retagged: ArticleId[][] = []
  readonly highlighted: ArticleId[][] = []
  delivered: Changes['delivered'] = null
  hasQueued = false
  private readonly touched = { counts: new Set<FeedId>(), members: new Set<FeedId>(), downloads: new Set<FeedId>() }
  private readonly changesBefore: number

  constructor(
    readonly db: Connection,
    readonly clockTime: number,
  ) {
    const newest = counter(db, 'newest_date')
    this.isClockBehind = clockTime < newest - DAY
    this.now = this.isClockBehind ? newest : clockTime
    this.changesBefore = db.number('SELECT total_changes()')
  }

  get readTime(): number {
    return this.isClockBehind ? UNKNOWN_TIME : this.now
  }

  touch(what: keyof Transaction['touched'], feedIds: Iterable<FeedId>): void {
    for (const id of feedIds) this.touched[what].add(id)
  }

  /** Updates the articles for which `condition` holds, and notes that they may have come into view or left it. */
  regroup(assignment: string, condition: string, ...values: (string | number)[]): void {
    const sql = `UPDATE articles SET ${assignment} WHERE ${condition} RETURNING feed_id`
    this.touch('members', this.db.column<FeedId>(sql, ...values))
  }

  private wakeDownloads(): void {
    const sql = `UPDATE downloads SET not_before = 0, dormant = 0 WHERE not_before > 0 AND not_before = ${UNTIL_SHOWN}
      AND feed_id ${AMONG} AND (SELECT shown FROM articles WHERE id = downloads.id) RETURNING feed_id`
    const feedIds = this.db.column<FeedId>(sql, listOf(this.touched.members))
    this.touch('downloads', feedIds)
    this.hasQueued ||= feedIds.length > 0
  }

  finish(): Changes {
    if (this.touched.members.size > 0) this.wakeDownloads()
    const { db, touched, delivered, marks, hasQueued } = this
    const counted = listOf(touched.counts.union(touched.members))
    for (const list of [counted, listOf(touched.downloads)]) {
      db.run('INSERT OR IGNORE INTO feeds (id) SELECT value FROM json_each(?)', list)
    }
    const unread = db.rows<{ id: FeedId; unread: number }>(
      `UPDATE feeds SET unread = (SELECT count(*) FROM articles INDEXED BY unread_by_feed
        WHERE read_at = 0 AND shown = 1 AND feed_id = feeds.id) WHERE id ${AMONG} RETURNING id, unread`,
      counted,
    )
    db.run(
      `UPDATE feeds SET download_rank = (SELECT max(rank) FROM downloads WHERE not_before = 0 AND feed_id = feeds.id)
        WHERE id ${AMONG}`,
      listOf(touched.downloads),
    )
    recomputeOverlaps(db)
    const hasWritten = db.number('SELECT total_changes()') > this.changesBefore
    if (hasWritten) raise(db, 'writes')
    return {
      unread: unread.map((feed) => [feed.id, feed.unread]),
      regrouped: [...touched.members],
      delivered,
      marks,
      retagged: this.retagged.flat(),
      highlighted: this.highlighted.flat(),
      hasQueued,
      hasWritten,
      totals: totalsOf(db, this.clockTime),
    }
  }
}
