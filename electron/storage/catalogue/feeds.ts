import type { FeedId } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { readableHost } from '../../../shared/readable-host'
import { hostOf } from '../../http/addresses'
import { Refusal } from '../../runtime/refusal'
import { clip, LONGEST } from '../../text/clip'
import type { CatalogueView } from './catalogue'
import type { FeedRecord } from './records'

export const subscriptions = ({ feeds }: CatalogueView): FeedRecord[] => feeds.all().filter((feed) => !feed.removed)

export function findSubscription({ feeds }: CatalogueView, id: FeedId): FeedRecord | undefined {
  const feed = feeds.get(id)
  return feed?.removed ? undefined : feed
}

export function requireSubscription(catalogue: CatalogueView, id: FeedId): FeedRecord {
  const feed = findSubscription(catalogue, id)
  if (!feed) throw new Refusal(t('library.noSuchFeed'))
  return feed
}

/** The subscription as it is now, unless it has moved or gone since `feed` was read. */
export function unmoved(catalogue: CatalogueView, feed: Pick<FeedRecord, 'id' | 'url'>): FeedRecord | undefined {
  const now = findSubscription(catalogue, feed.id)
  return now?.url === feed.url ? now : undefined
}

export const subscriptionAt = ({ feeds }: CatalogueView, url: string): FeedRecord | undefined =>
  feeds.withKey(url).find((feed) => !feed.removed)

/** A title may come from a sync server or the user at any length, and drawing a huge one takes seconds. */
export const titleOf = (feed: FeedRecord): string =>
  clip(feed.customTitle ?? (feed.title || readableHost(hostOf(feed.url))), LONGEST.name)
