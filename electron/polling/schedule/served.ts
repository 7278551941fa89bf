import { DAY } from '../../../shared/time'
import type { CatalogueView } from '../../storage/catalogue/catalogue'
import type { FeedRecord } from '../../storage/catalogue/records'
import { SERVER_GRACE_PERIOD, type SyncLink } from '../../storage/catalogue/sync-records'

/** While the server brings no posts, this many of the busiest feeds are polled, to see whether it is missing any. */
const PROBES = 3

function servedLinks({ syncAccount, syncLinks, feeds }: CatalogueView, now: number): SyncLink[] {
  const account = syncAccount.get('account')
  if (!account || Math.abs(now - (account.failure?.since ?? now)) > SERVER_GRACE_PERIOD) return []
  const links = syncLinks.all().filter(({ state, needsPolls }) => state === 'linked' && !needsPolls)
  if (Math.abs(now - account.lastNewsAt) <= SERVER_GRACE_PERIOD) return links
  if (syncLinks.all().some(({ behindSince }) => behindSince)) return []
  const lastPost = ({ feedId }: SyncLink): number => {
    const feed = feeds.get(feedId ?? 0)
    return feed && !feed.paused && !feed.removed ? (feed.newestPostAt ?? 0) : 0
  }
  return links.toSorted((a, b) => lastPost(b) - lastPost(a)).slice(PROBES)
}

/**
 * When Homing itself next polls a feed whose posts come from the sync server; 0 for any other feed. A failing feed is
 * polled as usual, so that a move is found no later. So is a feed for which the reader has set an interval.
 */
export function servedUntil(catalogue: CatalogueView, now: number): (feed: FeedRecord) => number {
  const served = new Set(servedLinks(catalogue, now).flatMap(({ url, address }) => [url, address]))
  return ({ url, lastCheckedAt, failure, intervalMinutes }) => {
    const isServed = served.has(url) && !failure && intervalMinutes === null
    return isServed && lastCheckedAt !== null && lastCheckedAt <= now ? lastCheckedAt + DAY : 0
  }
}
