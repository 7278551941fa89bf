import type { ArticleId, FeedId } from '../../../shared/model'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import type { Transaction } from './transaction'

/** The facts about a feed, copied from the catalogue, that decide whether its articles show. */
export interface FeedFacts {
  id: FeedId
  /** Unsubscribed, or merged into another. */
  gone: boolean
  /** The ids of the Hide rules that cover it, as a JSON list. */
  mutes: string
  /** It is left out of the counts of Today and All unread. */
  quiet: boolean
}

const IS_MUTED = `EXISTS (SELECT 1 FROM rule_matches WHERE article = articles.id
  AND rule IN (SELECT value FROM feeds, json_each(mutes) WHERE feeds.id = feed_id))`
const IS_GONE = 'coalesce((SELECT gone FROM feeds WHERE feeds.id = feed_id), 0)'

/** Recomputes `muted` and `feed_gone` for the articles that meet `condition`. */
export function recomputeVisibility(tx: Transaction, condition: string, value: string | number): void {
  tx.regroup(
    `muted = ${IS_MUTED}, feed_gone = ${IS_GONE}`,
    `${condition} AND (muted, feed_gone) != (${IS_MUTED}, ${IS_GONE})`,
    value,
  )
}

export function feedFacts(db: Connection): (FeedFacts & { unread: number })[] {
  type Row = Omit<FeedFacts, 'gone' | 'quiet'> & { gone: number; quiet: number; unread: number }
  return db
    .rows<Row>('SELECT id, gone, mutes, quiet, unread FROM feeds')
    .map((row) => ({ ...row, gone: row.gone === 1, quiet: row.quiet === 1 }))
}

export function setFeedFacts(tx: Transaction, feeds: FeedFacts[]): void {
  for (const { id, gone, mutes, quiet } of feeds) {
    const sql =
      'INSERT INTO feeds (id, gone, mutes) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET gone = ?2, mutes = ?3'
    tx.db.run(sql, id, Number(gone), mutes)
    if (tx.db.run('UPDATE feeds SET quiet = ?1 WHERE id = ?2 AND quiet != ?1', Number(quiet), id) > 0)
      tx.touch('members', [id])
    recomputeVisibility(tx, 'feed_id = ?', id)
  }
}

/** A match hides its article only while the rule exists and covers the feed. */
export function addRuleMatches(tx: Transaction, matches: { id: ArticleId; rule: number }[]): void {
  if (matches.length === 0) return
  for (const { id, rule } of matches) tx.db.run('INSERT OR IGNORE INTO rule_matches VALUES (?, ?)', id, rule)
  recomputeVisibility(tx, `id ${AMONG}`, listOf(matches.map(({ id }) => id)))
}

export const matchesOfRule = (db: Connection, rule: number): Uint32Array =>
  db.ids('SELECT article AS id FROM rule_matches WHERE rule = ?', rule)

/** Adds matches of a rule and takes others away, as one step. */
export function changeRuleMatches(tx: Transaction, rule: number, added: ArticleId[], removed: ArticleId[]): void {
  tx.db.run(`DELETE FROM rule_matches WHERE rule = ? AND article ${AMONG}`, rule, listOf(removed))
  recomputeVisibility(tx, `id ${AMONG}`, listOf(removed))
  addRuleMatches(
    tx,
    added.map((id) => ({ id, rule })),
  )
}

/** Hides the posts that arrived after batch number `arrival`, because they are another blog's. */
export const disownArrivals = (tx: Transaction, feedId: FeedId, arrival: number): void =>
  tx.regroup('disowned = 1', 'feed_id = ? AND arrival > ?', feedId, arrival)

export const disownArticles = (tx: Transaction, ids: ArticleId[]): void =>
  tx.regroup('disowned = 1', `id ${AMONG}`, listOf(ids))

export const reclaimArrivals = (tx: Transaction, feedId: FeedId): void =>
  tx.regroup('disowned = 0', 'feed_id = ? AND disowned', feedId)
