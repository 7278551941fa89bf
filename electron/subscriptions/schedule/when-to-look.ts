import { crc32 } from 'node:zlib'
import { DAY, HOUR, MINUTE, WEEK } from '../../../shared/time'
import type { FeedRecord } from '../../storage/catalogue/records'
import { isInGrace, isPlatformFeed } from './grace'

const FAILURES_IN_A_ROW = 3
/** After this many fruitless looks, a broken feed's homepage is checked only weekly, like a working feed's. */
const EAGER_LOOKS = 14

type LookState = Pick<
  FeedRecord,
  'url' | 'failure' | 'lastSuccessAt' | 'lastCheckedAt' | 'fruitlessLooks' | 'lastLookAt' | 'nextLookAt'
>

/** Whether the feed has failed badly enough, or for long enough, to look for it elsewhere. */
export function isBroken({ failure }: Pick<FeedRecord, 'failure'>, now: number): boolean {
  if (!failure) return false
  if (failure.kind === 'throttled') return now - failure.since >= WEEK
  return failure.kind === 'gone' || failure.count >= FAILURES_IN_A_ROW
}

export function isLookDue(feed: LookState, now: number): boolean {
  // A platform does not move its feeds, so a short outage there is no reason to look.
  if (isInGrace(feed) && isPlatformFeed(feed.url)) return false
  const clockWentBack = feed.nextLookAt > now + WEEK + DAY + MINUTE
  const due = feed.nextLookAt <= now || clockWentBack
  if (isBroken(feed, now)) return due || feed.fruitlessLooks === 0
  return due && feed.failure?.kind !== 'throttled'
}

/** A week, give or take half a day. The offset comes from the homepage, so feeds that share one stay together. */
export const nextRoutineLook = (homepage: string, now: number): number =>
  now + WEEK - DAY / 2 + Math.floor((crc32(homepage) / 2 ** 32) * DAY)

export function nextLookWhileBroken(homepage: string, fruitlessLooks: number, now: number): number {
  return fruitlessLooks > EAGER_LOOKS ? nextRoutineLook(homepage, now) : now + Math.min(DAY, HOUR * 2 ** fruitlessLooks)
}
