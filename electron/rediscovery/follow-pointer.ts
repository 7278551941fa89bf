import type { FeedVisit, Visit } from '../sources/discovery/visit-model'
import type { Visitor } from '../sources/discovery/visitor'
import { askSite } from './ask-site'
import { unmoved } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import { siteOf } from '../http/addresses'
import { mayBeStranger } from '../subscriptions/moves/past-moves'
import { knownFeed } from '../subscriptions/moves/known-feed'
import { applyVerdict, judgeCandidate, leadsBack } from './verdicts'
import type { RediscoveryParts } from './model'

/** The longest chain of feeds, each naming the next as its new address, that is followed. */
const MAX_SUCCESSORS = 4

/** `same-feed` means that the subscription stays, and that the posts there may be stored as its own. */
export type PointerOutcome = 'moved' | 'same-feed' | 'not-followed'

/** The first feed, the one that it names as its successor, and so on. */
async function successorChain(visitor: Visitor, first: FeedVisit, own: string): Promise<FeedVisit[]> {
  const chain = [first]
  for (let last = first; chain.length < MAX_SUCCESSORS; chain.push(last)) {
    const { pointsTo } = last.profile
    if (!pointsTo || pointsTo === own || chain.some(({ hops }) => hops.includes(pointsTo))) break
    const next = await visitor.visit(pointsTo, last.hops.at(-1) ?? last.url, 'feed')
    if (next.kind !== 'feed' || chain.some(({ url }) => url === next.url)) break
    last = next
  }
  return chain
}

/** Where the homepage permanently redirects, if it has moved to the same site as the feed. */
async function followHomepage(visitor: Visitor, feed: FeedRecord, to: string): Promise<string | undefined> {
  if (siteOf(feed.homepage) !== siteOf(feed.url) || new URL(feed.homepage).origin === new URL(to).origin)
    return undefined
  const visit = await visitor.visit(feed.homepage, feed.url, 'page')
  return visit.kind === 'page' && visit.url !== feed.homepage && siteOf(visit.url) === siteOf(to)
    ? visit.url
    : undefined
}

/** Judges the address that a feed names as its new one. `works` tells whether its own still gives posts. */
export async function followPointer(
  context: RediscoveryParts,
  subscription: FeedRecord,
  visit: Visit,
  { source, works, visitor }: { source: 'redirect' | 'announcement'; works: boolean; visitor: Visitor },
): Promise<PointerOutcome> {
  if (visit.kind !== 'feed') return 'not-followed'
  const chain = await successorChain(visitor, visit, subscription.url)
  const feed = unmoved(context.catalogue, subscription)
  if (!feed) return 'not-followed'
  const old = { ...(await knownFeed(context, feed)), situation: 'points' as const }
  const sought = { feed, old, works }
  const first = judgeCandidate(context, sought, { visit, source, listedOn: null })
  // A domain's next owner can keep the title and redirect the feed, so check that the old posts still exist.
  if (first.verdict === 'adopt' && mayBeStranger(first.evidence) && visit.profile.posts.length > 0) {
    const owner = await askSite(context, feed, old, visit.profile, { priority: 'background' })
    if (owner === 'interrupted') return 'not-followed'
    if (owner === 'stranger')
      Object.assign(first, {
        verdict: 'suggest',
        evidence: { ...first.evidence, sameFeed: false, doubts: ['unrelated'] },
      })
  }
  const later = chain
    .slice(1)
    .map((each) => judgeCandidate(context, sought, { visit: each, source: 'announcement', listedOn: null }))
  const isLoop = chain.some((each) => leadsBack(each, feed, works))
  const chosen = (first.verdict === 'adopt' && later.findLast(({ verdict }) => verdict === 'adopt')) || first
  const homepage =
    !isLoop && chosen.verdict === 'adopt' ? await followHomepage(visitor, feed, chosen.visit.url) : undefined
  if (!isLoop && (await applyVerdict(context, sought, { ...chosen, homepage }))) return 'moved'
  const { doubts } = first.evidence
  const readable = isLoop || first.verdict === 'ignore' || doubts.join() === 'swinging'
  return readable && !mayBeStranger(first.evidence) ? 'same-feed' : 'not-followed'
}
