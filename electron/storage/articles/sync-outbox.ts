import type { ArticleId } from '../../../shared/model'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { isTrulyRead } from './set-aside'
import type { Transaction } from './transaction'

const MARKS = ['read', 'starred'] as const
type Mark = (typeof MARKS)[number]

/** Changes of one kind that the sync server has yet to get. */
export interface MarkBatch {
  mark: Mark
  on: boolean
  ids: string[]
  /** A change made after the batch was read has a higher number, and stays in the outbox. */
  upTo: number
}

/** An item whose article has been deleted, or merged into another, has to be paired again. */
export const IS_PAIRED = 'EXISTS (SELECT 1 FROM articles WHERE articles.id = sync_items.article AND NOT twin)'
const OWN_MARK = { read: isTrulyRead('articles'), starred: 'articles.starred' }
/** `CROSS JOIN` has SQLite start from the outbox, which is nearly always empty. */
const WAITING = `sync_outbox CROSS JOIN sync_items ON sync_items.id = item
  CROSS JOIN articles ON articles.id = article AND NOT twin`

/** With an article's id appended, this replaces the item id in the outbox while the article has no item. */
const UNPAIRED = 'article '

/** A superseded item is only ever marked read, or loses its star. */
const NOT_WANTED = { read: `superseded AND NOT ${OWN_MARK.read}`, starred: `superseded AND ${OWN_MARK.starred}` }

function dropUnwanted(db: Connection, list: string, mark: Mark): void {
  const sql = `DELETE FROM sync_outbox WHERE mark = ? AND item IN (SELECT sync_items.id FROM sync_items
    JOIN articles ON articles.id = article WHERE article ${AMONG} AND ${NOT_WANTED[mark]})`
  db.run(sql, mark, list)
}

/** Queues a change to these articles. An article that has no item on the server yet is compared when it gets one. */
export function queueMarks(db: Connection, ids: Uint32Array, mark: Mark): void {
  if (!db.row('SELECT 1 FROM sync_items LIMIT 1')) return
  const sql = `INSERT OR REPLACE INTO sync_outbox (item, mark) SELECT id, ? FROM sync_items WHERE article ${AMONG}`
  db.run(sql, mark, listOf(ids))
  dropUnwanted(db, listOf(ids), mark)
}

/** Leaves out the articles with a pending local change, which takes precedence over the server's mark. */
export function withoutWaiting(db: Connection, ids: Uint32Array, mark: Mark): Uint32Array {
  const waiting = `SELECT 1 FROM sync_outbox WHERE mark = ?2
    AND item IN (SELECT id FROM sync_items WHERE article = value UNION ALL SELECT '${UNPAIRED}' || value)`
  return db.ids(`SELECT value AS id FROM json_each(?1) WHERE NOT EXISTS (${waiting})`, listOf(ids), mark)
}

/**
 * Removes gone items from the outbox. A pending removal of a mark is kept for the article's next item, since pairing
 * with that would otherwise restore the mark.
 */
export function setAsideWaiting(db: Connection, condition: string, ...values: string[]): void {
  const leaving = `item IN (SELECT id FROM sync_items WHERE ${condition})`
  const hasItem = 'EXISTS (SELECT 1 FROM sync_items AS other WHERE other.article = articles.id AND NOT other.gone)'
  for (const mark of MARKS) {
    const sql = `INSERT OR IGNORE INTO sync_outbox (item, mark) SELECT '${UNPAIRED}' || articles.id, mark FROM ${WAITING}
      WHERE ${leaving} AND mark = '${mark}' AND NOT ${OWN_MARK[mark]} AND NOT ${hasItem}`
    db.run(sql, ...values)
  }
  db.run(`DELETE FROM sync_outbox WHERE ${leaving}`, ...values)
}

export function emptyOutbox({ db }: Transaction): void {
  db.run('DELETE FROM sync_outbox')
}

/** Queues every item of these articles whose marks differ from its article's. */
export function queueDifferences(db: Connection, ids: ArticleId[]): void {
  db.run(`DELETE FROM sync_outbox WHERE item IN (SELECT '${UNPAIRED}' || value FROM json_each(?))`, listOf(ids))
  for (const mark of MARKS) {
    const sql = `INSERT OR IGNORE INTO sync_outbox (item, mark)
      SELECT sync_items.id, ? FROM sync_items JOIN articles ON articles.id = article
      WHERE article ${AMONG} AND NOT gone AND sync_items.${mark} != ${OWN_MARK[mark]}`
    db.run(sql, mark, listOf(ids))
    dropUnwanted(db, listOf(ids), mark)
  }
}

export const countWaitingMarks = (db: Connection): number => db.number(`SELECT count(*) FROM ${WAITING}`)

/** Stars go first, since they are the marks that matter most. */
export function nextMarkBatch(db: Connection, most: number): MarkBatch | null {
  const upTo = db.number('SELECT max(number) FROM sync_outbox')
  for (const mark of upTo > 0 ? (['starred', 'read'] as const) : []) {
    for (const on of [true, false]) {
      const sql = `SELECT item FROM ${WAITING} WHERE mark = ? AND NOT gone AND ${OWN_MARK[mark]} = ? LIMIT ?`
      const ids = db.column<string>(sql, mark, Number(on), most)
      if (ids.length > 0) return { mark, on, ids, upTo }
    }
  }
  return null
}

export function finishMarkBatch({ db }: Transaction, { mark, on, ids, upTo }: MarkBatch): void {
  const list = JSON.stringify(ids)
  db.run(`UPDATE sync_items SET ${mark} = ? WHERE id ${AMONG}`, Number(on), list)
  db.run(`DELETE FROM sync_outbox WHERE item ${AMONG} AND mark = ? AND number <= ?`, list, mark, upTo)
}
