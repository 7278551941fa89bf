import type { ArticleId } from '../../../shared/model'
import { AMONG, type Connection } from '../sqlite/connection'
import { queueDifferences } from './sync-outbox'
import type { Transaction } from './transaction'

// After a move, the sync server may have two items for one post. See `SyncItem.superseded`.

/** Marks the items of `old` whose posts one of the `current` subscriptions has too. */
export function supersedeItems({ db }: Transaction, old: string, current: string[]): void {
  const copy = `SELECT 1 FROM sync_items AS copy
    WHERE copy.article = sync_items.article AND copy.subscription ${AMONG} AND NOT copy.gone`
  const sql = `UPDATE sync_items SET superseded = 1 WHERE subscription = ? AND NOT superseded AND EXISTS (${copy})
    RETURNING article`
  queueDifferences(db, db.column<ArticleId>(sql, old, JSON.stringify(current)))
}

/** Reverses `supersedeItems`, as after a move is undone. The items are queued to get their articles' marks back. */
export function reinstateItems({ db }: Transaction, subscription: string): void {
  const sql =
    'UPDATE sync_items SET superseded = 0, silenced = 0 WHERE subscription = ? AND superseded RETURNING article'
  queueDifferences(db, db.column<ArticleId>(sql, subscription))
}

/**
 * Superseded items that have yet to be marked read. It is done only once, so that two devices cannot keep reversing
 * each other.
 */
export const itemsToSilence = (db: Connection, subscriptions: string[]): string[] =>
  db.column(
    `SELECT id FROM sync_items INDEXED BY items_to_silence
      WHERE superseded = 1 AND silenced = 0 AND read = 0 AND NOT gone AND subscription ${AMONG}`,
    JSON.stringify(subscriptions),
  )

export function noteSilenced({ db }: Transaction, ids: string[]): void {
  db.run(`UPDATE sync_items SET silenced = 1, read = 1 WHERE id ${AMONG}`, JSON.stringify(ids))
}
