import type { ArticleId, FeedId } from '../../../shared/model'
import type { Database } from './database'

/** Why an article is out of view. Its header stays, so that the post does not come back as new. */
export const HIDDEN = { no: 0, byRule: 1, expired: 2, unsubscribed: 3, twin: 4, undoneMove: 5 } as const
export type Hidden = (typeof HIDDEN)[keyof typeof HIDDEN]

export interface ArticleState {
  id: ArticleId
  feedId: FeedId
  publishedAt: number
  /** The number of the delivery that brought it. */
  arrival: number
  /** 0 while unread. */
  readAt: number
  starred: boolean
  hidden: Hidden
}

export const AMONG = 'IN (SELECT value FROM json_each(?))'

/** Counts are stored, because counting a large library would hold up every launch. */
const RECOUNT = `INSERT OR REPLACE INTO unread_counts SELECT value, (SELECT count(*) FROM articles INDEXED BY unread_by_feed
  WHERE read_at = 0 AND hidden = 0 AND feed_id = value) FROM json_each(?)`

/** The state of articles: whose they are, and whether they are read, starred or hidden. */
export class Articles {
  private unread: Map<FeedId, number> | null = null
  private readonly listeners: ((feedIds: FeedId[], membership: boolean) => void)[] = []

  constructor(private readonly database: Database) {
    database.onRollback(() => (this.unread = null))
  }

  /** `membership` tells articles that came or went from those that were only marked. */
  onChange(listener: (feedIds: FeedId[], membership: boolean) => void): void {
    this.listeners.push(listener)
  }

  add(articles: ArticleState[]): void {
    for (const { id, feedId, publishedAt, arrival, readAt, starred, hidden } of articles) {
      const values = [id, feedId, publishedAt, arrival, readAt, Number(starred), hidden]
      this.database.run('INSERT INTO articles VALUES (?, ?, ?, ?, ?, ?, ?)', values)
    }
    this.touch([...new Set(articles.map((article) => article.feedId))], true)
  }

  ofFeed(feedId: FeedId): ArticleState[] {
    type Row = [number, number, number, number, number, Hidden]
    return this.database
      .rows<Row>('SELECT id, published_at, arrival, read_at, starred, hidden FROM articles WHERE feed_id = ?', [feedId])
      .map(([id, publishedAt, arrival, readAt, starred, hidden]) => {
        return { id, feedId, publishedAt, arrival, readAt, starred: starred === 1, hidden }
      })
  }

  hiddenBy(reason: Hidden): ArticleId[] {
    return this.database.column('SELECT id FROM articles WHERE hidden = ?', [reason])
  }

  /** `readAt` 0 marks them unread. */
  setRead(ids: ArticleId[], readAt: number): void {
    this.set(ids, 'read_at = ?', readAt, readAt ? 'read_at = 0' : 'read_at > 0', false)
  }

  setStarred(ids: ArticleId[], starred: boolean): void {
    this.set(ids, 'starred = ?', Number(starred), 'true', false)
  }

  setHidden(ids: ArticleId[], hidden: Hidden): void {
    this.set(ids, 'hidden = ?', hidden, 'true', true)
  }

  setFeed(ids: ArticleId[], feedId: FeedId): void {
    this.set(ids, 'feed_id = ?', feedId, 'true', true)
    this.touch([feedId], true)
  }

  delete(ids: ArticleId[]): void {
    if (ids.length === 0) return
    const list = JSON.stringify(ids)
    const feedIds = this.feedsOf(list)
    for (const table of ['articles', 'headers', 'downloads']) {
      this.database.run(`DELETE FROM ${table} WHERE id ${AMONG}`, [list])
    }
    this.touch(feedIds, true)
  }

  /** Every article that should have a body in the archive. */
  withBodies(): ArticleId[] {
    const [list] = this.database.column<string>('SELECT json_group_array(id) FROM articles WHERE hidden != ?', [
      HIDDEN.expired,
    ])
    return JSON.parse(list ?? '[]') as ArticleId[]
  }

  readBefore(time: number): ArticleId[] {
    const sql = 'SELECT id FROM articles WHERE read_at BETWEEN 1 AND ? AND starred = 0 AND hidden IN (?, ?)'
    return this.database.column(sql, [time, HIDDEN.no, HIDDEN.byRule])
  }

  /** Those least missed come first: out of view, then read longest ago, then unread, then starred. */
  inOrderOfEviction(ids: ArticleId[]): ArticleId[] {
    const order = 'hidden = 0, starred, read_at = 0, read_at, published_at'
    return this.database.column(`SELECT id FROM articles WHERE id ${AMONG} ORDER BY ${order}`, [JSON.stringify(ids)])
  }

  unreadByFeed(): ReadonlyMap<FeedId, number> {
    return (this.unread ??= new Map(this.database.rows<[FeedId, number]>('SELECT * FROM unread_counts')))
  }

  private set(ids: ArticleId[], assignment: string, value: number, condition: string, membership: boolean): void {
    if (ids.length === 0) return
    const list = JSON.stringify(ids)
    const feedIds = this.feedsOf(list)
    this.database.run(`UPDATE articles NOT INDEXED SET ${assignment} WHERE id ${AMONG} AND ${condition}`, [value, list])
    this.touch(feedIds, membership)
  }

  private feedsOf(list: string): FeedId[] {
    return this.database.column(`SELECT DISTINCT feed_id FROM articles NOT INDEXED WHERE id ${AMONG}`, [list])
  }

  /** Called after these feeds' articles have changed. */
  private touch(feedIds: FeedId[], membership: boolean): void {
    const list = JSON.stringify(feedIds)
    this.database.run(RECOUNT, [list])
    const counts = this.database.rows<[FeedId, number]>(`SELECT * FROM unread_counts WHERE feed_id ${AMONG}`, [list])
    for (const [feedId, count] of counts) this.unread?.set(feedId, count)
    for (const listener of this.listeners) listener(feedIds, membership)
  }
}
