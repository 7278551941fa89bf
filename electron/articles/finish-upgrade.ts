// The last step of the upgrade from format 1. It needs the rules and the matching of posts, which SQL cannot run.
import type { StoredHeader } from '../storage/articles/headers'
import type { Stores } from '../storage/stores'
import { UNKNOWN_RULE } from '../storage/upgrade'
import { matching } from './rules'

type PairUp = (ours: StoredHeader[], theirs: StoredHeader[]) => Promise<[StoredHeader, StoredHeader][]>

/** Format 1 knew only that some rule had hidden an article. */
async function attributeHiddenArticles(stores: Stores): Promise<void> {
  const { catalogue, articles } = stores
  const hidden = await articles.reads.matchesOfRule(UNKNOWN_RULE)
  if (hidden.length === 0) return
  for (const rule of catalogue.rules.all().filter(({ action }) => action === 'hide')) {
    await articles.writes.changeRuleMatches(rule.id, await matching(stores, rule, hidden), [])
  }
  await articles.writes.changeRuleMatches(UNKNOWN_RULE, [], [...hidden])
}

/** Format 1 hid a merge's twins without recording their survivors, or copying a longer text to the survivor. */
async function linkTwins({ catalogue, articles, textStore }: Stores, pairUp: PairUp): Promise<void> {
  for (const { id, feedId } of catalogue.moves
    .all()
    .filter(({ status, undo }) => status === 'applied' && undo?.merge)) {
    const twins = await articles.reads.headersByIds(await articles.reads.unlinkedTwins(id))
    if (twins.length === 0) continue
    const found = await pairUp(await articles.reads.headersOf(feedId), twins)
    const pairs = found.map(([own, other]) => ({ survivor: own.id, twin: other.id }))
    await textStore.writes.takeFullerTexts(pairs)
    await articles.writes.linkTwins(id, pairs)
  }
}

export async function finishUpgrade(stores: Stores, pairUp: PairUp): Promise<void> {
  await attributeHiddenArticles(stores)
  await linkTwins(stores, pairUp)
}
