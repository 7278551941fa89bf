import type { ArticleId, FeedId } from '../../../shared/model'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { IS_PAIRED, queueDifferences, setAsideWaiting } from './sync-outbox'
import type { Transaction } from './transaction'

/** An item on the sync server, with the marks that it was last known to have there. */
export interface SyncItem {
  id: string
  subscription: string
  stamp: string
  /** `null` if the item was skipped, or its subscription is not synced. */
  article: ArticleId | null
  read: boolean
  starred: boolean
  /**
   * Another item represents the same post, as after a move. This one's read mark is then ignored, and it is never made
   * unread or starred, so that a phone shows the post once.
   */
  superseded: boolean
}

const json = (ids: string[]): string => JSON.stringify(ids)
const IS_KNOWN = `NOT gone AND (article IS NULL OR ${IS_PAIRED})`

function itemsWhere(db: Connection, condition: string, ...values: (string | number)[]): SyncItem[] {
  const sql = `SELECT id, subscription, stamp, article, read, starred, superseded FROM sync_items WHERE ${condition}`
  return db.rows<SyncItem>(sql, ...values).map(({ read, starred, superseded, ...row }) => {
    return { ...row, read: Boolean(read), starred: Boolean(starred), superseded: Boolean(superseded) }
  })
}

/** The items among `ids` that are paired with an article, whether or not the server still has them. */
export const syncItems = (db: Connection, ids: string[]): SyncItem[] =>
  itemsWhere(db, `id ${AMONG} AND ${IS_PAIRED}`, json(ids))

export const syncItemsOf = (db: Connection, subscription: string): SyncItem[] =>
  itemsWhere(db, `subscription = ? AND ${IS_KNOWN}`, subscription)

/** The ids whose items have to be fetched, in the order given. */
export function unknownSyncIds(db: Connection, ids: string[]): string[] {
  const known = `SELECT 1 FROM sync_items WHERE sync_items.id = listed.value AND ${IS_KNOWN}`
  return db.column(`SELECT value FROM json_each(?) AS listed WHERE NOT EXISTS (${known}) ORDER BY key`, json(ids))
}

/**
 * Compares the server's list of unread or starred ids with the known items, and returns which it has gained and lost.
 */
export function changedSyncIds(
  db: Connection,
  list: 'unread' | 'starred',
  ids: string[],
): { gained: string[]; lost: string[] } {
  const [belongs, listed] = [list === 'unread' ? 'read = 0' : 'starred = 1', json(ids)]
  const select = (condition: string): string[] =>
    db.column(`SELECT id FROM sync_items WHERE ${condition} AND NOT gone AND ${IS_PAIRED}`, listed)
  return { gained: select(`id ${AMONG} AND NOT ${belongs}`), lost: select(`${belongs} AND id NOT ${AMONG}`) }
}

/** A sample of items for detecting that the server was reset: the newest, the oldest, and some with pending changes. */
export function sampleSyncItems(db: Connection, subscriptions: string[]): { newest: SyncItem[]; others: SyncItem[] } {
  const edge = (order: string): SyncItem[] =>
    itemsWhere(db, `+subscription ${AMONG} AND NOT gone ORDER BY id ${order} LIMIT 3`, json(subscriptions))
  const waiting = (gone: number, most: number): SyncItem[] =>
    itemsWhere(db, 'id IN (SELECT item FROM sync_outbox) AND gone = ? LIMIT ?', gone, most)
  return { newest: edge('DESC'), others: [...edge('ASC'), ...waiting(0, 3), ...waiting(1, 200)] }
}

/** The items that the server has of these articles. */
export const syncItemsOfArticles = (db: Connection, ids: ArticleId[]): SyncItem[] =>
  itemsWhere(db, `article ${AMONG} AND NOT gone`, listOf(ids))

/** Records the items' state on the server, and queues any marks in which their articles differ. */
export function recordSyncItems({ db }: Transaction, items: SyncItem[]): void {
  const wasOther = 'SELECT 1 FROM sync_items WHERE id = ?1 AND (stamp != ?2 OR article IS NOT ?3)'
  const sql = `INSERT INTO sync_items (id, subscription, stamp, article, read, starred, superseded)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
    SET subscription = ?2, stamp = ?3, article = ?4, read = ?5, starred = ?6, superseded = ?7, gone = 0`
  for (const { id, subscription, stamp, article, read, starred, superseded } of items) {
    db.run(`DELETE FROM sync_labels WHERE item = ?1 AND EXISTS (${wasOther})`, id, stamp, article)
    db.run(sql, id, subscription, stamp, article, +read, +starred, +superseded)
  }
  queueDifferences(
    db,
    items.flatMap(({ article }) => article ?? []),
  )
}

/** The server did not give these items. They stay paired, in case it lists them again. */
export function noteSyncItemsGone({ db }: Transaction, ids: string[]): void {
  db.run(`UPDATE sync_items SET gone = 1 WHERE id ${AMONG} AND NOT gone`, json(ids))
  setAsideWaiting(db, `id ${AMONG}`, json(ids))
}

/** Forgets the items of these subscriptions, or of all. Their articles stay as they are. */
export function forgetSyncItems({ db }: Transaction, subscriptions: string[] | 'all'): void {
  const [condition, values] = subscriptions === 'all' ? ['TRUE', []] : [`subscription ${AMONG}`, [json(subscriptions)]]
  db.run(`UPDATE sync_items SET gone = 1 WHERE ${condition}`, ...values)
  setAsideWaiting(db, condition, ...values)
  db.run(`DELETE FROM sync_labels WHERE item IN (SELECT id FROM sync_items WHERE ${condition})`, ...values)
  db.run(`DELETE FROM sync_items WHERE ${condition}`, ...values)
}

/** Forgets the skipped items, so that they are fetched again. */
export function forgetSkippedItems({ db }: Transaction, subscription: string): void {
  db.run('DELETE FROM sync_items WHERE subscription = ? AND article IS NULL', subscription)
}

/** For each of these feeds whose newest post the server lacks, when that post was published. */
export function postsNotOnServer(db: Connection, feedIds: FeedId[]): { feedId: FeedId; publishedAt: number }[] {
  const newest = 'SELECT id FROM articles WHERE feed_id = value AND shown ORDER BY published_at DESC LIMIT 1'
  const sql = `SELECT feed_id AS feedId, published_at AS publishedAt FROM json_each(?) JOIN articles ON articles.id = (${newest})
    WHERE NOT EXISTS (SELECT 1 FROM sync_items WHERE article = articles.id)`
  return db.rows(sql, listOf(feedIds))
}
