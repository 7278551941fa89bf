import { DAY, HOUR, MINUTE, WEEK } from '../../../shared/time'
import type { Validators } from '../../http/model'
import type { FeedSource, SubscriptionTo } from '../../storage/catalogue/sources'

// Some servers answer 304 even after the feed has changed, so now and then a poll leaves its validators out.

/** How long validators are left out after they have hidden posts. */
const DISTRUST_PERIOD = 90 * DAY
/** The limits on how long a run of 304s is believed. */
const TRUST_PERIOD = { shortest: WEEK, longest: 4 * WEEK }
/** A feed's usual gap between posts is measured over this many of its newest. */
const POSTS_MEASURED = 10

type Polled = SubscriptionTo<FeedSource>

/** The median time between a feed's newest posts, or 0 if fewer than two have dates. */
export function usualGapOf(posts: readonly { date: number | null }[]): number {
  const dates = posts.flatMap(({ date }) => date ?? []).toSorted((a, b) => b - a)
  const gaps = dates.slice(1, POSTS_MEASURED).map((date, index) => (dates[index] as number) - date)
  return gaps.toSorted((a, b) => a - b)[(gaps.length - 1) >> 1] ?? 0
}

/** App Engine and Nix, for example, give every file the same old date. The day of slack allows for time zones. */
const hasFrozenDate = ({ source, newestPostAt }: Polled): boolean =>
  Date.parse(source.validators?.lastModified ?? '') < (newestPostAt ?? 0) - DAY

/** A week without news is suspicious in a daily blog, but normal in a monthly or a dormant one. */
function trustPeriod(feed: Polled, unmodifiedSince: number): number {
  const { source, newestPostAt } = feed
  if (source.validatorsLiedAt !== null || hasFrozenDate(feed)) return TRUST_PERIOD.shortest
  const knownSilence = unmodifiedSince - (newestPostAt ?? unmodifiedSince)
  return Math.min(Math.max(2 * (source.usualGapMs ?? 0), knownSilence, TRUST_PERIOD.shortest), TRUST_PERIOD.longest)
}

/** The validators for a poll, or `null` to ask for the whole feed. `isManual` if the reader refreshed this one feed. */
export function validatorsToSend(feed: Polled, isManual: boolean, now: number): Validators | null {
  const { bodyHash, validators, validatorsLiedAt, unmodifiedSince } = feed.source
  const ageOf = (time: number): number => Math.abs(now - time)
  // Without a hash, some posts may not have been stored, and a 304 would never bring them.
  if (bodyHash === null || feed.source.homepageNews === 'unchecked') return null
  if (validatorsLiedAt !== null && ageOf(validatorsLiedAt) < DISTRUST_PERIOD) return null
  if (unmodifiedSince === null) return isManual && ageOf(feed.lastSuccessAt ?? now) >= MINUTE ? null : validators
  return isManual || ageOf(unmodifiedSince) >= trustPeriod(feed, unmodifiedSince) ? null : validators
}

/** Whether a date on the homepage suggests a post that the feed's 304s have hidden. A day allows for time zones. */
export function suggestsHiddenPost({ source, newestPostAt }: Polled, date: number, now: number): boolean {
  if (source.homepageNews || source.unmodifiedSince === null || newestPostAt === null) return false
  return date > newestPostAt + DAY && date > source.unmodifiedSince - DAY && date <= now + DAY
}

/** Whether a poll without validators found posts that they had hidden. `before` and `after` are the feed around it. */
export function validatorsLied(before: Polled, after: Polled): boolean {
  const [old, fresh] = [before.source.validators, after.source.validators]
  const gainedPosts = after.lastArrivalAt !== before.lastArrivalAt || after.newestPostAt !== before.newestPostAt
  if (!old || before.source.bodyHash === null || !gainedPosts) return false
  const isSame = (name: 'etag' | 'lastModified'): boolean => old[name] !== null && old[name] === fresh?.[name]
  const predatesLast304 =
    before.source.unmodifiedSince !== null &&
    after.newestPostAt !== before.newestPostAt &&
    (after.newestPostAt ?? Infinity) < (before.lastSuccessAt ?? 0) - HOUR
  return isSame('etag') || isSame('lastModified') || predatesLast304
}
