import { HOUR } from '../../../shared/time'
import type { FailureRun, FeedRecord } from '../../storage/catalogue/records'

/** YouTube answers 404 for some hours on many days, and small servers go down for a night. */
const GRACE = 12 * HOUR

/** Hosts that make a feed for each account, always at the same address. */
const PLATFORMS =
  /(?:^|\.)(?:youtube\.com|reddit\.com|github\.com|bsky\.app|medium\.com|substack\.com|vimeo\.com|flickr\.com)$/

export const isPlatformFeed = (url: string): boolean => PLATFORMS.test(URL.parse(url)?.hostname ?? '')

/** Whether waiting cannot help, because the feed is gone for good or the user has to act. */
function isFinal(failure: FailureRun): boolean {
  if (failure.cause.problem === 'locked-keyring') return true
  return failure.cause.problem === 'status' && [401, 410].includes(failure.cause.status)
}

/**
 * Whether a feed that used to work has failed only briefly. Time is counted up to its last check, so hours with the app
 * closed do not count.
 */
export function isInGrace(feed: Pick<FeedRecord, 'failure' | 'lastSuccessAt' | 'lastCheckedAt'>): boolean {
  const { failure, lastSuccessAt, lastCheckedAt } = feed
  if (!failure || lastSuccessAt === null || isFinal(failure)) return false
  return (lastCheckedAt ?? 0) - failure.since < GRACE
}
