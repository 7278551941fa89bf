import type { ArticleId, TagId } from '../../../shared/model'
import { AMONG, type Connection } from '../sqlite/connection'
import type { Transaction } from './transaction'

/** A label that an item had on the sync server when the two sides last agreed. */
export interface AgreedLabel {
  item: string
  label: string
  tag: TagId
  /** A request to add or remove it was sent, and the reply may have been lost. */
  inDoubt: boolean
}

export function agreedLabels(db: Connection): AgreedLabel[] {
  const rows = db.rows<AgreedLabel>('SELECT item, label, tag, in_doubt AS inDoubt FROM sync_labels')
  return rows.map((row) => ({ ...row, inDoubt: Boolean(row.inDoubt) }))
}

/** The tags of the articles that the server has an item for. */
export const syncedTags = (db: Connection): { article: ArticleId; tag: TagId }[] =>
  db.rows(
    'SELECT article, tag FROM tags WHERE EXISTS (SELECT 1 FROM sync_items WHERE article = tags.article AND NOT gone)',
  )

/** How many tags have been put on or taken off here since the two sides last agreed. */
export function countWaitingTags(db: Connection): number {
  const added = `SELECT count(*) FROM tags CROSS JOIN sync_items USING (article) WHERE NOT gone AND NOT superseded
    AND NOT EXISTS (SELECT 1 FROM sync_labels WHERE item = id AND sync_labels.tag = tags.tag AND NOT in_doubt)`
  const removed = `SELECT count(*) FROM sync_labels CROSS JOIN sync_items ON sync_items.id = item
    CROSS JOIN articles ON articles.id = article WHERE NOT gone AND NOT twin
    AND NOT EXISTS (SELECT 1 FROM tags WHERE tags.article = articles.id AND tags.tag = sync_labels.tag)`
  return db.number(`SELECT (${added}) + (${removed})`)
}

/** Records that these items have a label, no longer have it, or may or may not have it. */
export function noteLabel(
  { db }: Transaction,
  items: string[],
  { label, tag }: Pick<AgreedLabel, 'label' | 'tag'>,
  state: 'on' | 'off' | 'in-doubt',
): void {
  const list = JSON.stringify(items)
  if (state === 'off') db.run(`DELETE FROM sync_labels WHERE item ${AMONG} AND label = ?`, list, label)
  else {
    const sql = 'INSERT OR REPLACE INTO sync_labels SELECT value, ?, ?, ? FROM json_each(?)'
    db.run(sql, label, tag, Number(state === 'in-doubt'), list)
  }
}
