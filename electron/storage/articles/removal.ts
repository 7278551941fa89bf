import type { ArticleId, FeedId, MoveId } from '../../../shared/model'
import { DAY } from '../../../shared/time'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { NO_MOVE } from './saved-pages'
import type { Transaction } from './transaction'

/** The tables that have rows for an article, each with its article id column. */
const ARTICLE_TABLES = {
  headers: 'id',
  downloads: 'id',
  rule_matches: 'article',
  awaiting_rules: 'article',
  tags: 'article',
  media: 'article',
  places: 'article',
  play_queue: 'article',
  addresses: 'article',
  merged: 'article',
  standalone: 'id',
  saved_pages: 'article',
  former_front_pages: 'article',
}

/**
 * The condition for expiry. Scrolling in an article counts as reading it again, and a queued episode never expires. Nor
 * does a twin: its text is needed while its merge can be undone, and is deleted with its feed.
 */
const IS_OLD = `read_at BETWEEN 1 AND ?1 AND NOT kept AND NOT twin AND feed_id NOT IN (SELECT value FROM json_each(?2))
  AND id NOT IN (SELECT article FROM places WHERE moved_at > ?1 UNION ALL SELECT article FROM play_queue)`

/** How many articles in view were read before this time, and are not kept. */
export const countReadBefore = (db: Connection, time: number, spared: FeedId[] = []): number =>
  db.number(`SELECT count(*) FROM articles WHERE ${IS_OLD} AND shown`, time, listOf(spared))

/** Hides the articles that were read more than `keepMs` ago, and unhides those that no longer qualify. */
export function expire(tx: Transaction, keepMs: number | null, spared: FeedId[] = []): void {
  const { db, now } = tx
  if (!tx.isClockBehind) {
    // These were stamped while the clock ran ahead.
    tx.regroup('published_at = ?1', 'shown = 1 AND published_at > ?2', now, now + DAY)
    if (keepMs !== null) db.run('UPDATE articles SET read_at = ? WHERE read_at > ?', now, now + DAY)
  }
  // Uses the raw clock, which is never later than `now`. If the clock is wrong, too little is hidden rather than too
  // much.
  const readBefore = keepMs === null ? 0 : tx.clockTime - keepMs
  // Resetting `removal_day` restarts the week before deletion, even if the article was already hidden with its feed.
  tx.regroup(
    'expired = NOT expired, removal_day = 0',
    `expired != (${IS_OLD}) AND NOT purged`,
    readBefore,
    listOf(spared),
  )
}

export const hasRemovable = (db: Connection): boolean =>
  db.row('SELECT 1 FROM articles WHERE removable AND (feed_gone OR NOT purged) LIMIT 1') !== undefined

export interface Purge {
  /** Today's number in upkeep's count of days. Articles hidden on or before `dueDay` are due for removal. */
  day: number
  dueDay: number
  /** The gone feeds that can still be restored. */
  spared: FeedId[]
}

/** The second step of removal, for the articles that have been hidden long enough. Their texts go with the next sweep. */
export function purge(tx: Transaction, { day, dueDay, spared }: Purge): void {
  const { db } = tx
  const isDue = 'removable AND removal_day BETWEEN 1 AND ?'
  db.run('UPDATE articles SET removal_day = ? WHERE removable AND removal_day = 0', day)
  db.run(`UPDATE articles SET purged = 1 WHERE ${isDue} AND expired AND NOT purged`, dueDay)
  const sql = `DELETE FROM articles WHERE ${isDue} AND feed_gone AND feed_id NOT ${AMONG} RETURNING id`
  const deleted = db.column<ArticleId>(sql, dueDay, listOf(spared))
  if (deleted.length === 0) return
  tx.touch('downloads', db.column(`SELECT DISTINCT feed_id FROM downloads WHERE id ${AMONG}`, listOf(deleted)))
  for (const [table, column] of Object.entries(ARTICLE_TABLES))
    db.run(`DELETE FROM ${table} WHERE ${column} ${AMONG}`, listOf(deleted))
}

/** The gone feeds among `feedIds` that have nothing left to remove, and whether each still has kept articles. */
export const clearedFeeds = (db: Connection, feedIds: FeedId[]): { id: FeedId; hasKept: number }[] =>
  db.rows(
    `SELECT value AS id, EXISTS (SELECT 1 FROM articles WHERE feed_id = value) AS hasKept FROM json_each(?)
      WHERE NOT EXISTS (SELECT 1 FROM articles WHERE feed_id = value AND NOT kept)`,
    listOf(feedIds),
  )

/** Deletes the rows that refer to feeds, rules or moves other than the `known` ones. */
export function deleteOrphanedRows(
  { db }: Transaction,
  known: { feeds: FeedId[]; rules: number[]; moves: MoveId[] },
): void {
  const isEmpty = 'NOT EXISTS (SELECT 1 FROM articles WHERE feed_id = feeds.id)'
  const feeds = db.column<FeedId>(
    `DELETE FROM feeds WHERE id NOT ${AMONG} AND ${isEmpty} RETURNING id`,
    listOf(known.feeds),
  )
  db.run(`DELETE FROM identity_keys WHERE feed_id ${AMONG}`, listOf(feeds))
  db.run(`DELETE FROM rule_matches WHERE rule NOT ${AMONG}`, listOf(known.rules))
  db.run(`DELETE FROM merged WHERE move NOT ${AMONG}`, listOf([NO_MOVE, ...known.moves]))
}

/** Every article that should have a text in the text store. */
export const idsWithText = (db: Connection): Uint32Array => db.ids('SELECT id FROM articles WHERE kept OR NOT purged')

export const wasNeverOpened = (db: Connection, id: ArticleId): boolean =>
  db.number('SELECT never_opened FROM articles WHERE id = ?', id) === 1

export const markOpened = ({ db }: Transaction, id: ArticleId): void =>
  void db.run('UPDATE articles SET never_opened = 0 WHERE id = ?', id)

/** The visible, read, unkept articles among `ids`: those never opened first, then those read longest ago. */
export const inOrderOfEviction = (db: Connection, ids: Iterable<ArticleId>, sparedFeeds: FeedId[]): ArticleId[] =>
  db.column(
    `SELECT id FROM articles WHERE id ${AMONG} AND read_at > 0 AND shown AND NOT kept AND feed_id NOT ${AMONG}
      ORDER BY never_opened DESC, read_at, published_at`,
    listOf(ids),
    listOf(sparedFeeds),
  )
