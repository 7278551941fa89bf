import { DAY } from '../../shared/time'
import type { Catalogue } from '../storage/catalogue/catalogue'
import type { FeedRecord } from '../storage/catalogue/records'
import type { OldFeed } from './model'

const DORMANCY = 90 * DAY

export type KnownFeed = Omit<OldFeed, 'situation'>

/** What the library knows of a subscription, with its posts newest first. */
export function knownFeed({ headers }: Catalogue, feed: FeedRecord, now: number): KnownFeed {
  const stored = headers.ofFeed(feed.id).toReversed()
  return {
    url: feed.url,
    title: feed.title || (feed.customTitle ?? ''),
    uid: feed.uid,
    posts: stored.filter((post) => !post.withdrawn),
    coveredSince: feed.coveredSince,
    dormant: now - (feed.newestPostAt ?? feed.addresses[0]?.since ?? now) > DORMANCY,
    onceListed: feed.onceListed,
    hasCredentials: feed.credentials !== null,
  }
}
