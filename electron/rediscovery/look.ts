import type { Transaction } from '../storage/catalogue/catalogue'
import type { FeedId } from '../../shared/model'
import { HOUR, WEEK } from '../../shared/time'
import type { Visitor } from '../sources/discovery/visitor'
import { findSubscription, unmoved } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import type { ListNeeds } from '../sources/page/find-list'
import { suggestAnnouncedPage } from './announced-page'
import { lastPostNotice } from './move-notice'
import { followPointer } from './follow-pointer'
import { withdrawSuggestions } from '../subscriptions/moves/moves'
import { kindOf } from '../storage/catalogue/sources'
import { knownFeed } from '../subscriptions/moves/known-feed'
import type { Findings } from './candidates'
import { Search } from './search'
import { applyVerdict } from './verdicts'
import { isBroken, nextLookWhileBroken, nextRoutineLook } from '../subscriptions/schedule/when-to-look'
import type { RediscoveryParts } from './model'

export type LookParts = RediscoveryParts & ListNeeds & Pick<Stores, 'textStore'>

function recordLook(
  tx: Transaction,
  now: number,
  feed: FeedRecord,
  works: boolean,
  { listing, newHomepage, tried, retryAt }: Findings,
): void {
  const current = unmoved(tx, feed)
  if (!current) return
  // A redirect changes the homepage only once the working feed, or a stored post, is confirmed there.
  const confirmed = works ? listing?.isHomepage && listing.url : newHomepage
  const homepage = (current.homepage === feed.homepage && confirmed) || current.homepage
  const fruitlessLooks = works ? 0 : current.fruitlessLooks + 1
  tx.feeds.update(feed.id, {
    homepage,
    // The reader did not give this homepage, so the guard against private addresses must apply to it.
    ...(!works && homepage !== current.homepage && { homepageSource: 'feed' }),
    tried,
    fruitlessLooks,
    onceListed: current.onceListed || listing !== null,
    lastLookAt: now,
    nextLookAt: works
      ? nextRoutineLook(homepage, now)
      : Math.max(nextLookWhileBroken(homepage, fruitlessLooks, now), retryAt ?? 0),
  })
  if (works && listing) withdrawSuggestions(tx, feed.id, (move) => move.situation !== 'points')
}

/**
 * Searches a subscription's site for its feed. If the feed is at another address, moves the subscription or suggests
 * the move.
 */
export async function look(context: LookParts, feedId: FeedId, visitor: Visitor): Promise<void> {
  const { catalogue, clock } = context
  const feed = findSubscription(catalogue, feedId)
  if (!feed) return
  const neverWorked = feed.failure !== null && feed.failure.kind !== 'throttled' && feed.lastSuccessAt === null
  const works = !isBroken(feed, clock.now()) && !neverWorked
  // Whatever broke the feed may have changed its homepage too, so do not trust a 304 for it.
  if (feed.failure) visitor.invalidateBefore(Math.max(feed.failure.since - HOUR, clock.now() - WEEK))
  if (feed.pointsTo) {
    const named = await visitor.visit(feed.pointsTo, feed.url, 'feed')
    if ((await followPointer(context, feed, named, { source: 'announcement', works, visitor })) === 'moved') return
  }
  const old = {
    ...(await knownFeed(context, feed)),
    // A followed page counts as a broken feed, since any real feed with its posts is better.
    situation: works && kindOf(feed).isFeed ? ('unlisted' as const) : ('broken' as const),
  }
  const notice = await lastPostNotice(context, feed)
  const findings = await new Search(context, visitor, { feed, old, works }).run(notice)
  if (findings.interrupted) return
  // Move before recording the look. A crash between the two then repeats the look, and does not lose the move.
  const moved = findings.best && (await applyVerdict(context, { feed, old, works }, findings.best))
  const { announced, announcedPages } = findings
  if (!moved && announced) await applyVerdict(context, { feed, old: { ...old, situation: 'points' }, works }, announced)
  else if (!moved && !findings.best?.evidence.sameFeed)
    for (const link of announcedPages)
      if (await suggestAnnouncedPage(context, visitor, { feed, old, works }, link)) break
  await catalogue.record((tx) => {
    // The blog is still posting at its old address, so an earlier notice of a move no longer applies.
    if (notice.length === 0 && !old.dormant && !announced && announcedPages.length === 0)
      withdrawSuggestions(tx, feed.id, ({ source }) => source === 'notice')
    if (moved) tx.feeds.update(feed.id, { tried: findings.tried, lastLookAt: clock.now() })
    else recordLook(tx, clock.now(), feed, works, findings)
  })
}
