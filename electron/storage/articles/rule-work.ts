import type { ArticleId, TagId } from '../../../shared/model'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { setMarks } from './marks'
import { addTag } from './tags'
import type { Transaction } from './transaction'
import { addRuleMatches } from './visibility'

/** What rules do to one article. */
export interface RuleEffects {
  read: boolean
  starred: boolean
  tagIds: TagId[]
  /** The ids of the Hide rules that match it. */
  hiddenBy: number[]
  /** The ids of the rules that wait for its full text. */
  awaiting: number[]
}

/** Also replaces the list of rules that are waiting for each article's full text. */
export function applyRuleEffects(tx: Transaction, articles: { id: ArticleId; byRules: RuleEffects }[]): void {
  const having = (has: (effects: RuleEffects) => boolean): ArticleId[] =>
    articles.filter(({ byRules }) => has(byRules)).map(({ id }) => id)
  setMarks(tx, { ids: having(({ read }) => read), read: true, origin: 'rule' })
  setMarks(tx, { ids: having(({ starred }) => starred), starred: true, origin: 'rule' })
  for (const tag of new Set(articles.flatMap(({ byRules }) => byRules.tagIds))) {
    addTag(
      tx,
      tag,
      having(({ tagIds }) => tagIds.includes(tag)),
    )
  }
  addRuleMatches(
    tx,
    articles.flatMap(({ id, byRules }) => byRules.hiddenBy.map((rule) => ({ id, rule }))),
  )
  tx.db.run(`DELETE FROM awaiting_rules WHERE article ${AMONG}`, listOf(having(() => true)))
  for (const { id, byRules } of articles) {
    for (const rule of byRules.awaiting) tx.db.run('INSERT INTO awaiting_rules VALUES (?, ?)', id, rule)
  }
}

export const rulesAwaiting = (db: Connection, id: ArticleId): number[] =>
  db.column('SELECT rule FROM awaiting_rules WHERE article = ?', id)

/** Newest first, whether or not a rule hides them. */
export const newestOf = (db: Connection, ids: ArticleId[], which: 'all' | 'not kept'): ArticleId[] =>
  db.column(
    `SELECT id FROM articles WHERE id ${AMONG} ${which === 'all' ? '' : 'AND NOT kept'} ORDER BY published_at DESC, id DESC`,
    listOf(ids),
  )
