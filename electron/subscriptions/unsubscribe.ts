import type { FeedId } from '../../shared/model'
import type { FeedLocks } from '../articles/feed-locks'
import type { Clock } from '../runtime/clock'
import type { Undo } from '../runtime/undo'
import type { Catalogue, CatalogueView, Transaction } from '../storage/catalogue/catalogue'
import { requireSubscription, subscriptions } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'

// `articles/visibility.ts` hides and shows a feed's articles when its record changes, so nothing here touches them.

export const formerSubscription = ({ feeds }: CatalogueView, url: string): FeedRecord | undefined =>
  feeds.withKey(url).findLast((feed) => feed.removed?.why === 'unsubscribed')

/** Brings a subscription back with its articles and marks. */
export function restoreSubscription(tx: Transaction, feed: FeedRecord, fields: Partial<FeedRecord> = {}): FeedId {
  const folderId = tx.folders.get(feed.folderId ?? 0)?.id ?? null
  tx.feeds.update(feed.id, { folderId, ...fields, removed: null })
  return feed.id
}

function restoreAll(tx: Transaction, feedIds: FeedId[]): void {
  const taken = new Set(subscriptions(tx).map(({ url }) => url))
  for (const id of feedIds) {
    const feed = tx.feeds.get(id)
    if (feed?.removed?.why === 'unsubscribed' && !taken.has(feed.url)) restoreSubscription(tx, feed)
  }
}

/** The caller holds the feed's lock. */
export const endSubscription = ({ feeds }: Transaction, id: FeedId, now: number): void =>
  feeds.update(id, { removed: { at: now, why: 'unsubscribed' } })

export async function unsubscribe(
  { catalogue, locks, clock }: { catalogue: Catalogue; locks: FeedLocks; clock: Clock },
  feedIds: FeedId[],
): Promise<Undo> {
  await locks.hold(feedIds, () =>
    catalogue.change((tx) => {
      for (const { id } of feedIds.map((each) => requireSubscription(tx, each))) {
        endSubscription(tx, id, clock.now())
      }
    }),
  )
  return () => catalogue.change((tx) => restoreAll(tx, feedIds))
}
