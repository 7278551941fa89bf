import type { ArticleId, FeedId } from '../../../shared/model'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import type { Transaction } from './transaction'

/** An article that should be readable offline: one that is unread, starred or on Later. */
export interface Wanted {
  id: ArticleId
  feedId: FeedId
  hasPage: boolean
  excerpt: boolean
  /** Whether the last attempt to save it ended with something refused or gone. */
  wasRefused: boolean
}

export function wantedAmong(db: Connection, ids: ArticleId[]): Wanted[] {
  const sql = `SELECT id, feed_id AS feedId, url IS NOT NULL AS hasPage, excerpt,
    EXISTS (SELECT 1 FROM downloads WHERE downloads.id = articles.id AND dormant) AS wasRefused
    FROM articles NOT INDEXED CROSS JOIN headers USING (id) WHERE id ${AMONG} AND shown AND (read_at = 0 OR starred OR later)`
  return db.rows<Record<keyof Wanted, number>>(sql, listOf(ids)).map((row) => ({
    ...row,
    hasPage: row.hasPage === 1,
    excerpt: row.excerpt === 1,
    wasRefused: row.wasRefused === 1,
  }))
}

/** Reads only ids, and only from indexes, since every launch runs this for every feed. */
export function wantedInFeeds(db: Connection, feedIds: FeedId[]): { ids: Uint32Array; excerpts: Uint32Array } {
  const inFeeds = 'feed_id IN (SELECT value FROM json_each(?1))'
  const wanted = `SELECT id FROM articles INDEXED BY unread_by_feed WHERE read_at = 0 AND shown = 1 AND ${inFeeds}
    UNION ALL SELECT id FROM articles INDEXED BY wanted_by_feed WHERE (starred = 1 OR later = 1) AND read_at > 0 AND ${inFeeds}`
  const excerpts = `SELECT id FROM (${wanted}) CROSS JOIN headers INDEXED BY excerpts USING (id) WHERE excerpt = 1`
  return { ids: db.ids(wanted, listOf(feedIds)), excerpts: db.ids(excerpts, listOf(feedIds)) }
}

/** Records that these posts are complete in the feed, although they looked like excerpts. */
export function markWhole({ db }: Transaction, ids: ArticleId[]): void {
  db.run(`UPDATE headers SET excerpt = 0 WHERE id ${AMONG}`, listOf(ids))
}

/** Records that a post is an excerpt in the feed, although it looked complete. */
export function markExcerpt({ db }: Transaction, id: ArticleId): void {
  db.run('UPDATE headers SET excerpt = 1 WHERE id = ?', id)
}

/** Records that a feed's posts of fewer than `words` words are excerpts. */
export function markExcerpts(tx: Transaction, feedId: FeedId, words: number): void {
  const sql = 'UPDATE headers SET excerpt = 1 WHERE words < ? AND id IN (SELECT id FROM articles WHERE feed_id = ?)'
  tx.db.run(sql, words, feedId)
  tx.touch('members', [feedId])
}
