import type { Reply, Request } from '../../shared/contract'
import type { ArticleId, FeedId } from '../../shared/model'
import { conditionsOf, type Rule, type RuleDraft } from '../../shared/rules'
import { t } from '../../shared/translate'
import { Refusal } from '../runtime/refusal'
import type { Undo, UndoHistory } from '../runtime/undo'
import type { Catalogue } from '../storage/catalogue/catalogue'
import type { Stores } from '../storage/stores'
import { type ListNeeds, summariesOf } from './list-articles'
import { markRead } from './marks'
import { ruleCovers, textConditionsOf } from './rule-matching'
import { idChunksOf } from '../runtime/chunks'

const PREVIEW_ARTICLES = 20
/** Small enough that the window's own reads get their turn in between. */
const IDS_AT_ONCE = 2000
const TEXTS_AT_ONCE = 200

export async function matching(
  { articles, textStore }: Stores,
  rule: RuleDraft,
  ids: Uint32Array,
): Promise<ArticleId[]> {
  const atOnce = textConditionsOf(rule).length > 0 ? TEXTS_AT_ONCE : IDS_AT_ONCE
  const testsLink = conditionsOf(rule).some(({ field }) => field === 'link')
  const found: ArticleId[] = []
  for (const some of idChunksOf(ids, atOnce)) {
    const headers = testsLink ? await articles.reads.headersByIds(some) : []
    const links = Object.fromEntries(headers.map(({ id, url }) => [id, url]))
    found.push(...(await textStore.reads.matching(some, rule, links)))
  }
  return found
}

/** The stored articles that a rule matches, whether or not a rule hides them. */
async function storedMatches(stores: Stores, rule: RuleDraft): Promise<ArticleId[]> {
  const { catalogue, articles } = stores
  const covered = (): FeedId[] => catalogue.feeds.all().flatMap(({ id }) => (ruleCovers(catalogue, rule, id) ? id : []))
  return matching(stores, rule, await articles.reads.idsForRules(rule.scope.kind === 'all' ? undefined : covered()))
}

export async function previewRule(needs: ListNeeds, rule: RuleDraft): Promise<Reply<'previewRule'>> {
  const { reads } = needs.articles
  const matches = await storedMatches(needs, rule)
  const affected = await reads.newestOf(matches, rule.action === 'hide' ? 'not kept' : 'all')
  const newest = await Promise.all(affected.slice(0, PREVIEW_ARTICLES).map((id) => reads.listed(id)))
  const articles = await summariesOf(
    needs,
    newest.filter((listed) => listed !== undefined),
  )
  return { count: affected.length, spared: matches.length - affected.length, articles }
}

/** Unhides the articles that an edited rule no longer matches, and returns their ids. */
async function dropOutdatedMatches(stores: Stores, id: number, rule: RuleDraft): Promise<ArticleId[]> {
  const before = await stores.articles.reads.matchesOfRule(id)
  const still = new Set(rule.action === 'hide' ? await matching(stores, rule, before) : [])
  const dropped = [...before].filter((each) => !still.has(each))
  await stores.articles.writes.changeRuleMatches(id, [], dropped)
  return dropped
}

/** Returns the Undo of read marks. The other actions are undone by their opposites. */
async function applyRule(stores: Stores, rule: Rule, ids: ArticleId[]): Promise<Undo | null> {
  const { writes } = stores.articles
  if (rule.action === 'read') return (await markRead(stores, { ids, read: true, origin: 'rule' })).undo
  if (rule.action === 'star') await writes.setMarks({ ids, starred: true, origin: 'rule' })
  if (rule.action === 'tag' && rule.tagId) await writes.addTag(rule.tagId, ids)
  if (rule.action === 'hide') await writes.changeRuleMatches(rule.id, ids, [])
  return null
}

/** The articles among `ids` that already have the mark or tag that the rule would apply. */
async function alreadyMarked(
  { articles }: Stores,
  { action, tagId }: RuleDraft,
  ids: ArticleId[],
): Promise<Set<ArticleId>> {
  if (ids.length === 0 || action === 'hide' || action === 'notify') return new Set()
  const mark = { read: { read: true }, star: { starred: true }, tag: { tagIds: [tagId ?? 0] } }[action]
  return new Set(await articles.reads.selectIds({ ...mark, withHidden: true, among: Uint32Array.from(ids).toSorted() }))
}

async function undoMarks({ articles: { writes } }: Stores, rule: RuleDraft, ids: ArticleId[]): Promise<void> {
  if (rule.action === 'star') await writes.setMarks({ ids, starred: false, origin: 'rule' })
  if (rule.action === 'tag' && rule.tagId) await writes.removeTag(rule.tagId, ids)
}

/** Saving takes up to three writes. If one fails, the earlier ones are rolled back. */
export async function saveRule(
  stores: Stores,
  { id, rule, applyNow }: Request<'saveRule'>,
  undos: UndoHistory,
): Promise<Reply<'saveRule'>> {
  const { rules, tags, change, record } = stores.catalogue
  const former = id === undefined ? null : rules.get(id)
  if (former === undefined) throw new Refusal(t('library.noSuchRule'))
  if (rule.action === 'tag' && !tags.get(rule.tagId ?? 0)) throw new Refusal(t('tags.ruleNeedsTag'))
  const ids = applyNow ? await storedMatches(stores, rule) : []
  const markedBefore = await alreadyMarked(stores, rule, ids)
  const dropped = former ? await dropOutdatedMatches(stores, former.id, rule) : []
  let saved: Rule | undefined
  let undo: Undo | null = null
  try {
    saved = await change((tx) => tx.rules.put({ ...rule, id: id ?? tx.rules.nextId() }))
    if (ids.length > 0) undo = await applyRule(stores, saved, ids)
  } catch (error) {
    await Promise.allSettled([
      record((tx) => saved && (former ? tx.rules.put(former) : tx.rules.delete(saved.id))),
      former && stores.articles.writes.changeRuleMatches(former.id, dropped, []),
    ])
    throw error
  }
  const changed = [...(await alreadyMarked(stores, rule, ids)).difference(markedBefore)]
  if (changed.length === 0) return saved
  undo ??= () => undoMarks(stores, rule, changed)
  return { ...saved, applied: { count: changed.length, ...undos.remember(undo) } }
}

/** The articles that the rule hid reappear, because a match counts only while its rule exists. */
export function deleteRule({ change }: Catalogue, id: number): Promise<Undo> {
  return change(({ rules }) => {
    const rule = rules.get(id)
    if (!rule) throw new Refusal(t('library.noSuchRule'))
    rules.delete(id)
    return () =>
      change((tx) => {
        if (rule.action === 'tag' && !tx.tags.get(rule.tagId ?? 0)) throw new Refusal(t('tags.noSuchTag'))
        tx.rules.put(rule)
      })
  })
}
