import type { SQLInputValue } from 'node:sqlite'
import type { ArticleId, FeedId } from '../../../shared/model'
import { DAY } from '../../../shared/time'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { recomputeOverlaps } from './overlaps'
import { type StoredTotals, storedTotalsOf, type UnreadTotals, unreadTotalsOf } from './totals'

export interface MarkChange {
  ids: Uint32Array
  read?: boolean
  starred?: boolean
  saved?: boolean
  later?: boolean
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
  /** The unread counts are left out if the write cannot have changed them. */
  totals: StoredTotals & Partial<UnreadTotals>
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

export const feedsOf = (db: Connection, list: string): FeedId[] =>
  db.column(`SELECT DISTINCT feed_id FROM articles NOT INDEXED WHERE id ${AMONG}`, list)

/** Stored as the read time while the clock is behind. `expire` later corrects it, like any time in the future. */
const UNKNOWN_TIME = Date.UTC(9999, 0)

/** The `not_before` of a download whose article is hidden. */
export const UNTIL_SHOWN = Number.MAX_SAFE_INTEGER

const ADD_FEEDS = 'INSERT OR IGNORE INTO feeds (id) SELECT value FROM json_each(?)'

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
  regroup(assignment: string, condition: string, ...values: SQLInputValue[]): void {
    const sql = `UPDATE articles SET ${assignment} WHERE ${condition} RETURNING feed_id`
    this.touch('members', this.db.column<FeedId>(sql, ...values))
  }

  private wakeDownloads(): void {
    const sql = `UPDATE downloads INDEXED BY parked_downloads SET not_before = 0, dormant = 0 WHERE not_before = ${UNTIL_SHOWN}
      AND feed_id ${AMONG} AND (SELECT shown FROM articles WHERE id = downloads.id) RETURNING feed_id`
    const feedIds = this.db.column<FeedId>(sql, listOf(this.touched.members))
    this.touch('downloads', feedIds)
    this.hasQueued ||= feedIds.length > 0
  }

  private recountUnread(): Changes['unread'] {
    const feedIds = this.touched.counts.union(this.touched.members)
    if (feedIds.size === 0) return []
    this.db.run(ADD_FEEDS, listOf(feedIds))
    const sql = `UPDATE feeds SET unread = (SELECT count(*) FROM articles INDEXED BY unread_by_feed
      WHERE read_at = 0 AND shown = 1 AND feed_id = feeds.id) WHERE id ${AMONG} RETURNING id, unread`
    return this.db.rows<{ id: FeedId; unread: number }>(sql, listOf(feedIds)).map(({ id, unread }) => [id, unread])
  }

  private rankDownloads(): void {
    const list = listOf(this.touched.downloads)
    this.db.run(ADD_FEEDS, list)
    this.db.run(
      `UPDATE feeds SET download_rank = (SELECT max(rank) FROM downloads WHERE not_before = 0 AND feed_id = feeds.id)
        WHERE id ${AMONG}`,
      list,
    )
  }

  finish(): Changes {
    const { db, touched, delivered, marks } = this
    if (touched.members.size > 0) this.wakeDownloads()
    if (touched.downloads.size > 0) this.rankDownloads()
    const unread = this.recountUnread()
    const haveStoriesChanged = recomputeOverlaps(db)
    const hasWritten = db.number('SELECT total_changes()') > this.changesBefore
    if (hasWritten) raise(db, 'writes')
    return {
      unread,
      regrouped: [...touched.members],
      delivered,
      marks,
      retagged: this.retagged.flat(),
      highlighted: this.highlighted.flat(),
      hasQueued: this.hasQueued,
      hasWritten,
      totals: {
        ...storedTotalsOf(db),
        ...((unread.length > 0 || haveStoriesChanged) && unreadTotalsOf(db, this.clockTime)),
      },
    }
  }
}
