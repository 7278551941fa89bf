import type { Visitor } from '../../sources/discovery/visitor'
import type { FeedSource, SubscriptionTo } from '../../storage/catalogue/sources'
import type { PollParts } from '../driver'
import { updateFeedSource } from './take-delivery'
import { suggestsHiddenPost } from './validators'

/** Compares the dates on the homepage with the feed's. The look has just fetched it, so this costs no request. */
export async function noteHomepageNews(
  { catalogue, clock }: PollParts,
  feed: SubscriptionTo<FeedSource>,
  looker: Visitor,
): Promise<void> {
  const visit = await looker.visited(feed.homepage)
  if (visit?.kind === 'page' && suggestsHiddenPost(feed, visit.page.newestDate ?? 0, clock.now()))
    await catalogue.record((tx) => updateFeedSource(tx, feed.id, () => ({ homepageNews: 'unchecked' })))
}
