import type { ArticleId, TagId } from '../../../shared/model'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { queueKeptDownloads } from './downloads'
import { inView, recomputeKept } from './marks'
import { feedsOf, type Transaction } from './transaction'

/** The number of articles for each tag in use. */
export const tagCounts = (db: Connection): { id: TagId; count: number }[] =>
  db.rows('SELECT tag AS id, count(*) AS count FROM tags GROUP BY tag')

function noteChange(tx: Transaction, ids: ArticleId[]): ArticleId[] {
  if (ids.length === 0) return ids
  recomputeKept(tx, ids)
  // They have come into the tag's list, or left it.
  tx.touch('members', feedsOf(tx.db, listOf(ids)))
  tx.retagged.push(ids)
  return ids
}

/** Like starring, tagging moves an article to the front of the download queue. */
export function addTags(tx: Transaction, articlesByTag: [TagId, Iterable<ArticleId>][]): void {
  const sql = `INSERT OR IGNORE INTO tags SELECT id, ? FROM articles WHERE id ${AMONG} RETURNING article`
  const added = articlesByTag.flatMap(([tag, ids]) => tx.db.column<ArticleId>(sql, tag, inView(tx.db, ids)))
  queueKeptDownloads(tx, noteChange(tx, [...new Set(added)]))
}

export const addTag = (tx: Transaction, tag: TagId, ids: Iterable<ArticleId>): void => addTags(tx, [[tag, ids]])

/** Removes a tag from these articles, or from all. Returns those that had it. */
export function removeTag(tx: Transaction, tag: TagId, ids?: Iterable<ArticleId>): ArticleId[] {
  const sql = `DELETE FROM tags WHERE tag = ? ${ids ? `AND article ${AMONG}` : ''} RETURNING article`
  return noteChange(tx, tx.db.column<ArticleId>(sql, tag, ...(ids ? [inView(tx.db, ids)] : [])))
}

/** Oldest first. */
export const starredOrTagged = (db: Connection): ArticleId[] =>
  db.column(
    `SELECT id FROM articles WHERE id IN (SELECT id FROM articles WHERE starred = 1 UNION SELECT article FROM tags)
      ORDER BY published_at, id`,
  )
