import type { Context } from '../context'
import type { Visit } from '../discovery/visit-model'
import { unmoved } from '../library/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import { knownFeed } from './old-feed'
import { actOn, leadsBack, weigh } from './weigh'

/** `same-feed` means no move and no suggestion, though the posts there are the subscription's own. */
export type PointerOutcome = 'moved' | 'same-feed' | 'not-followed'

/** Weighs the address that a feed names as its new one. `works` tells whether its own still gives posts. */
export async function followPointer(
  context: Context,
  subscription: FeedRecord,
  visit: Visit,
  { source, works }: { source: 'redirect' | 'announcement'; works: boolean },
): Promise<PointerOutcome> {
  const feed = unmoved(context.catalogue, subscription)
  if (!feed || visit.kind !== 'feed') return 'not-followed'
  const old = { ...knownFeed(context.catalogue, feed, context.clock.now()), situation: 'points' as const }
  const weighed = weigh(context, { feed, old, works }, { visit, source, listedOn: null })
  const circles = leadsBack(visit, feed, works)
  if (!circles && (await actOn(context, { feed, old, works }, weighed))) return 'moved'
  return weighed.evidence.sameFeed && (circles || weighed.verdict === 'ignore') ? 'same-feed' : 'not-followed'
}
