import type { ArticleId } from '../../../shared/model'
import { AMONG, listOf } from '../sqlite/connection'
import { queueKeptDownloads } from './downloads'
import { inView } from './marks'
import { feedsOf, type Transaction } from './transaction'

/** The marks that keep an article, and that no sync server knows of. Each is a column. */
export const KEEP_MARKS = ['saved', 'later'] as const
export type KeepMark = (typeof KEEP_MARKS)[number]

/** Changes exactly these articles, even hidden twins. Returns those that changed. */
export function changeKeepMark(tx: Transaction, list: string, mark: KeepMark, on: boolean): ArticleId[] {
  const sql = `UPDATE articles NOT INDEXED SET ${mark} = ?1 WHERE id IN (SELECT value FROM json_each(?2)) AND ${mark} != ?1
    RETURNING id`
  const ids = tx.db.column<ArticleId>(sql, Number(on), list)
  if (ids.length === 0) return ids
  tx.touch('members', feedsOf(tx.db, listOf(ids)))
  tx.marks.push({ ids: Uint32Array.from(ids), [mark]: on })
  return ids
}

/** Articles already on Later move up too. The new time is above all others even if the clock was set back. */
function moveToTopOfLater(tx: Transaction, list: string): void {
  const { db } = tx
  const latest = db.number('SELECT coalesce(max(later_at), 0) FROM articles INDEXED BY later_by_time WHERE later = 1')
  db.run(`UPDATE articles NOT INDEXED SET later_at = ? WHERE id ${AMONG}`, Math.max(tx.now, latest + 1), list)
  tx.touch('members', feedsOf(db, list))
}

/**
 * Like starring, either mark moves the article to the front of the download queue. Returns the articles that changed.
 */
export function setKeepMark(tx: Transaction, named: ArticleId[], mark: KeepMark, on: boolean): ArticleId[] {
  const list = inView(tx.db, named)
  if (mark === 'later' && on && named.length > 0) moveToTopOfLater(tx, list)
  const ids = changeKeepMark(tx, list, mark, on)
  if (on) queueKeptDownloads(tx, ids)
  return ids
}

export interface LaterEntry {
  id: ArticleId
  at: number
}

/** Puts articles on Later with the given times. Returns those that were not on it before. */
export function putOnLaterAsOf(tx: Transaction, entries: LaterEntry[]): ArticleId[] {
  const ids = entries.map(({ id }) => id)
  const added = setKeepMark(tx, ids, 'later', true)
  for (const { id, at } of entries)
    tx.db.run('UPDATE articles SET later_at = ? WHERE id = ?', Math.max(1, Math.min(Math.round(at), tx.now)), id)
  return added
}

/** The marks that a twin gave up in a merge, and whether the survivor had each already. */
export type PassedMarks = { mark: KeepMark; wasShared: boolean }[]

export function passKeepMarks(tx: Transaction, twin: ArticleId, survivor: ArticleId): PassedMarks {
  const copy = `INSERT OR IGNORE INTO saved_pages SELECT ?, saved_at, NULL, NULL, 0 FROM saved_pages WHERE article = ?`
  tx.db.run(copy, survivor, twin)
  const move = `UPDATE articles SET later_at = other.later_at FROM articles AS other
    WHERE articles.id = ? AND other.id = ? AND other.later AND (other.later_at > articles.later_at OR NOT articles.later)`
  tx.db.run(move, survivor, twin)
  return KEEP_MARKS.filter((mark) => changeKeepMark(tx, listOf([twin]), mark, false).length > 0).map((mark) => ({
    mark,
    wasShared: changeKeepMark(tx, listOf([survivor]), mark, true).length === 0,
  }))
}

/** Reverses `passKeepMarks`. A mark that the user removed while the two were merged stays off. */
export function returnKeepMarks(tx: Transaction, twin: ArticleId, survivor: ArticleId, passed: PassedMarks): void {
  for (const { mark, wasShared } of passed) {
    if (!tx.db.row(`SELECT 1 FROM articles WHERE id ${AMONG} AND ${mark}`, listOf([survivor]))) continue
    changeKeepMark(tx, listOf([twin]), mark, true)
    if (!wasShared) changeKeepMark(tx, listOf([survivor]), mark, false)
  }
}
