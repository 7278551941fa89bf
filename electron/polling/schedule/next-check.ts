import type { Settings } from '../../../shared/settings'
import { DAY, HOUR, MINUTE, WEEK } from '../../../shared/time'
import type { FeedHints } from '../../feed/model'
import type { Overrun } from '../../storage/catalogue/coverage-record'
import type { FeedRecord } from '../../storage/catalogue/records'
import { standInOf } from '../../storage/catalogue/sources'

const SHORTEST_TTL = 15 * MINUTE
const JITTER = 0.1
const LONGEST_WAIT = 8 * DAY
/** A feed has overrun when it has dropped posts between two polls. Its hints are then ignored for this long. */
const HINTS_IGNORED_FOR = WEEK
/** A feed that has overrun is polled this many times in the time that a post stays in it, since its pace varies. */
const POLLS_PER_TURNOVER = 3
const SHORTEST_AFTER_OVERRUN = 5 * MINUTE

/** How long a feed has had no post, and how often it is then polled. */
const QUIET_STEPS = [
  [180 * DAY, DAY],
  [90 * DAY, 12 * HOUR],
  [60 * DAY, 6 * HOUR],
  [30 * DAY, 3 * HOUR],
] as const

export interface ScheduleFacts {
  hints: Omit<FeedHints, 'changesUrl'>
  maxAgeMinutes: number | null
  ownMinutes: number | null
  defaultMinutes: number
  lastPostAt: number | null
  /** Consecutive failures. */
  failures: number
  holdUntil: number | null
  overrun: Overrun | null
}

export interface Interval {
  ms: number
  why: 'own' | 'default' | 'feed' | 'server' | 'quiet' | 'failing' | 'overrun'
}

export function scheduleFacts(feed: FeedRecord, settings: Settings): ScheduleFacts {
  const newest = feed.newestPostAt ?? feed.addresses[0]?.since ?? null
  return {
    hints: feed.hints,
    maxAgeMinutes: feed.maxAgeMinutes,
    ownMinutes: feed.intervalMinutes,
    defaultMinutes: settings.intervalMinutes,
    lastPostAt: newest === null ? null : Math.max(newest, feed.lastArrivalAt ?? newest),
    // While a page stands in for a broken feed, there is no backoff.
    failures: standInOf(feed) ? 0 : (feed.failure?.count ?? 0),
    holdUntil: feed.holdUntil,
    overrun: feed.coverage?.overrun ?? null,
  }
}

const lengthen = (interval: Interval, ms: number, why: Interval['why']): Interval =>
  Math.min(ms, DAY) > interval.ms ? { ms: Math.min(ms, DAY), why } : interval

export const skipsEverything = ({ hints }: ScheduleFacts): boolean =>
  new Set(hints.skipHours).size >= 24 || new Set(hints.skipDays).size >= 7

/** The longest that a feed which has dropped posts between two polls may go unpolled. */
function longestSafeWait({ overrun, defaultMinutes }: ScheduleFacts, now: number): number {
  if (!overrun) return Infinity
  const minutes = Math.round((now - overrun.oldestListedAt) / POLLS_PER_TURNOVER / MINUTE)
  const byPace = Math.max(SHORTEST_AFTER_OVERRUN, minutes * MINUTE)
  return Math.abs(now - overrun.at) < HINTS_IGNORED_FOR ? Math.min(byPace, defaultMinutes * MINUTE) : byPace
}

function healthyInterval(facts: ScheduleFacts, now: number): Interval {
  if (facts.ownMinutes !== null) return { ms: facts.ownMinutes * MINUTE, why: 'own' }
  const hinted = hintedInterval(facts, now)
  const longest = longestSafeWait(facts, now)
  return longest < hinted.ms ? { ms: longest, why: 'overrun' } : hinted
}

function hintedInterval(facts: ScheduleFacts, now: number): Interval {
  if (skipsEverything(facts)) return { ms: DAY, why: 'feed' }
  const { ttlMinutes, updateMinutes } = facts.hints
  let interval: Interval =
    ttlMinutes === null
      ? { ms: facts.defaultMinutes * MINUTE, why: 'default' }
      : { ms: Math.min(Math.max(ttlMinutes * MINUTE, SHORTEST_TTL), DAY), why: 'feed' }
  interval = lengthen(interval, (updateMinutes ?? 0) * MINUTE, 'feed')
  interval = lengthen(interval, (facts.maxAgeMinutes ?? 0) * MINUTE, 'server')
  // A short max-age is usually a cache's default, so it does not stop a quiet feed from being polled less often.
  if (interval.why !== 'default' || updateMinutes !== null) return interval
  const quietFor = now - (facts.lastPostAt ?? now)
  return lengthen(interval, QUIET_STEPS.find(([after]) => quietFor >= after)?.[1] ?? 0, 'quiet')
}

export function intervalOf(facts: ScheduleFacts, now: number): Interval {
  const healthy = healthyInterval(facts, now)
  return facts.failures > 1 ? lengthen(healthy, healthy.ms * 2 ** (facts.failures - 1), 'failing') : healthy
}

export const heedsSkips = (facts: ScheduleFacts, now: number): boolean =>
  facts.ownMinutes === null && !skipsEverything(facts) && longestSafeWait(facts, now) > DAY

/** `time` itself, or if the feed skips it, early in the next hour that it does not. `chance` is from 0 up to 1. */
export function outsideSkips(facts: ScheduleFacts, time: number, chance: number): number {
  const { skipHours, skipDays } = facts.hints
  const isSkipped = (at: number): boolean =>
    skipHours.includes(new Date(at).getUTCHours()) || skipDays.includes(new Date(at).getUTCDay())
  if (!heedsSkips(facts, time) || !isSkipped(time)) return time
  let hour = Math.floor(time / HOUR) * HOUR
  while (isSkipped(hour)) hour += HOUR
  return hour + Math.floor(chance * JITTER * HOUR)
}

/** When a feed that was checked at `now` is next due. `chance`, from 0 up to 1, spreads feeds out. */
export function nextCheck(facts: ScheduleFacts, now: number, chance: number): number {
  const planned = now + Math.round(intervalOf(facts, now).ms * (1 + JITTER * chance))
  const holdEnd = Math.min(facts.holdUntil ?? 0, now + DAY)
  const at = outsideSkips(facts, Math.max(planned, holdEnd), chance)
  // Skips repeat weekly, so the same hour a week earlier is allowed too, and is still more than a day away.
  return at > now + LONGEST_WAIT ? at - WEEK : at
}

/** A feed last checked in the future was checked before the clock went back. */
export const isDue = (feed: Pick<FeedRecord, 'nextCheckAt' | 'lastCheckedAt'>, now: number): boolean =>
  feed.nextCheckAt <= now || (feed.lastCheckedAt ?? 0) > now + MINUTE || feed.nextCheckAt > now + LONGEST_WAIT + MINUTE

/** Someone who only ever opens Homing in a feed's skipped hours must still get its posts. */
export const hasWaitedLongest = ({ lastCheckedAt }: FeedRecord, now: number): boolean =>
  lastCheckedAt === null || now - lastCheckedAt > LONGEST_WAIT
