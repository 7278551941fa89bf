import type { ArticleId } from '../../../shared/model'
import { DAY } from '../../../shared/time'
import { coveredSince } from '../../articles/coverage/coverage'
import type { Clock } from '../../runtime/clock'
import type { ArticleStore } from '../../storage/article-store'
import type { FeedRecord } from '../../storage/catalogue/records'
import type { FeedProfile } from '../../sources/discovery/visit-model'

const DORMANCY = 90 * DAY

export interface KnownFeed extends Omit<FeedProfile, 'pointsTo'> {
  url: string
  /** From this date on, `posts` has no gaps. */
  coveredSince: number | null
  /** It lists no post, or has had none for 90 days. */
  dormant: boolean
  /** The homepage listed it at some time. */
  onceListed: boolean
  hasCredentials: boolean
}

export interface KnownFeedNeeds {
  articles: ArticleStore
  clock: Clock
}

/**
 * What the library knows of a subscription, with its posts newest first. `upToId` leaves out articles stored after that
 * one.
 */
export async function knownFeed(
  { articles, clock }: KnownFeedNeeds,
  feed: FeedRecord,
  upToId: ArticleId | null = null,
): Promise<KnownFeed> {
  const now = clock.now()
  const posts = (await articles.reads.headersOf(feed.id))
    .filter((post) => !post.disowned && post.id <= (upToId ?? Infinity))
    // Some blogs pin a post by dating it in the future. Every later post would then look like one that the feed had
    // omitted.
    .map((post) => ((post.date ?? 0) > now + DAY ? { ...post, date: null } : post))
    .toReversed()
  return {
    url: feed.url,
    title: feed.title || (feed.customTitle ?? ''),
    uid: feed.uid,
    posts,
    coveredSince: coveredSince(feed.coverage),
    dormant: feed.isEmpty === true || now - (feed.newestPostAt ?? feed.addresses[0]?.since ?? now) > DORMANCY,
    onceListed: feed.onceListed,
    hasCredentials: feed.credentials !== null,
  }
}
