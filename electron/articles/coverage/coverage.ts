import type { Gap } from '../../../shared/backfill'
import { DAY, WEEK } from '../../../shared/time'
import type { Coverage, GapRecord, GapSearch } from '../../storage/catalogue/coverage-record'
import { byFetch } from './by-fetch'
import { isBreak, latestRun, type Sighting } from './latest-run'

type SearchLeads = Partial<Pick<GapSearch, 'olderUrl' | 'guid'>>

/** The posts that a feed or a followed page lists at one check. */
export interface CoveringDelivery extends SearchLeads {
  sightings: Sighting[]
  /** The time of the previous successful check. */
  previousAt: number | null
}

/** Beyond this the oldest gaps are merged, so that the list stays short for a feed that misses posts daily. */
const MAX_GAPS = 12
/** After this many failed searches, a new gap waits for the next retry. A busy feed may open a gap at every check. */
const FAILURES_BEFORE_BACKOFF = 2
/** Hardly any feed holds fewer posts. */
const SHORTEST_FEED = 5
const LONGEST_RETRY = 32 * DAY

const newCoverage = (from: number, to: number): Coverage => ({ from, to, gaps: [], search: null, overrun: null })

/** The confirmed gaps, oldest first. */
export const openGaps = (coverage: Coverage | null): GapRecord[] =>
  coverage?.gaps.filter(({ isSuspected }) => !isSuspected) ?? []

/** From this date on, no post can have been missed. */
export const coveredSince = (coverage: Coverage | null): number | null =>
  coverage && (openGaps(coverage).at(-1)?.before ?? coverage.from)

const mayRetry = ({ state }: Gap): boolean => state !== 'closing' && state !== 'limit'

export const closingGaps = (coverage: Coverage | null): GapRecord[] =>
  coverage?.gaps.filter(({ state }) => state === 'closing') ?? []

function withGap(gaps: GapRecord[], gap: GapRecord): GapRecord[] {
  const [first, second, ...rest] = gaps
  if (!first || !second || gaps.length < MAX_GAPS) return [...gaps, gap]
  const dismissed = first.dismissed && second.dismissed
  const isSuspected = first.isSuspected && second.isSuspected
  return [{ ...second, after: first.after, dismissed, isSuspected }, ...rest, gap]
}

function nextSearch({ search }: Coverage, now: number): GapSearch {
  const startedAt = Math.max(now, (search?.startedAt ?? 0) + 1)
  return { failures: 0, olderUrl: null, guid: null, ...search, startedAt }
}

const hasFailedToday = ({ search }: Coverage, now: number): boolean =>
  search !== null && search.failures >= FAILURES_BEFORE_BACKOFF && now - search.startedAt < DAY

function suspectGap(coverage: Coverage, before: number, delivery: SearchLeads, now: number): Coverage {
  if (hasFailedToday(coverage, now) || before <= coverage.to) return coverage
  const gap: GapRecord = { after: coverage.to, before, state: 'closing', dismissed: false, isSuspected: true }
  const { olderUrl = null, guid = null } = delivery
  return { ...coverage, gaps: withGap(coverage.gaps, gap), search: { ...nextSearch(coverage, now), olderUrl, guid } }
}

function openGap(coverage: Coverage, before: number, delivery: CoveringDelivery, now: number): Coverage {
  const { gaps, search, to, overrun } = coverage
  const last = gaps.at(-1)
  const isBackingOff = last && mayRetry(last) && search && hasFailedToday(coverage, now)
  // If the user has dismissed all the gaps of a feed that often misses posts, new gaps start out dismissed too.
  const overrunsOften = gaps.length > 1 && overrun !== null && now - overrun.at < WEEK
  const dismissed = overrunsOften && gaps.every((gap) => gap.dismissed)
  const gap: GapRecord = {
    after: Math.min(to, before),
    before,
    state: isBackingOff ? last.state : 'closing',
    dismissed,
  }
  const { olderUrl = null, guid = null } = delivery
  return {
    ...coverage,
    gaps: withGap(gaps, gap),
    search: { ...(isBackingOff ? search : nextSearch(coverage, now)), olderUrl, guid },
  }
}

/** Whether the feed now lists the gap's posts, as when it was truncated before or has been made longer. */
function spansGap(sightings: Sighting[], { after, before }: Gap, now: number): boolean {
  const dates = sightings.flatMap(({ date }) => date ?? [])
  const hasBothSides = dates.some((date) => date <= after) && dates.some((date) => date >= before)
  const hasInside = sightings.some(({ date, stored }) => !stored && date !== null && date > after && date < before)
  return hasBothSides && hasInside && !latestRun(sightings, after, now).leavesGap
}

/**
 * Resolves a suspected gap. If the post before it stays in the feed while newer ones drop out, that post is pinned and
 * was no proof of continuity, so the gap is real.
 */
function resolveSuspectedGap(coverage: Coverage, sightings: Sighting[]): Coverage {
  const { unsettled, ...rest } = coverage
  if (!unsettled) return coverage
  const dates = sightings.flatMap(({ date }) => date ?? [])
  // A feed that is empty for once, as during a deploy, shows nothing about the pin.
  if (dates.length === 0 || dates.some((date) => date > unsettled.after && date <= unsettled.before)) return coverage
  if (!dates.includes(unsettled.after)) return rest
  const gaps = withGap(coverage.gaps, { ...unsettled, state: 'no-source', dismissed: false })
  return { ...rest, gaps: gaps.toSorted((a, b) => a.after - b.after) }
}

/** Returns the coverage after a delivery's posts are stored. It is idempotent. */
export function afterDelivery(before: Coverage | null, delivery: CoveringDelivery, now: number): Coverage | null {
  const { sightings, previousAt } = delivery
  const coverage =
    before &&
    resolveSuspectedGap({ ...before, gaps: before.gaps.filter((gap) => !spansGap(sightings, gap, now)) }, sightings)
  const { span, leavesGap, mayHideGap } = latestRun(sightings, coverage?.to ?? null, now)
  if (!span) return coverage
  if (!coverage) return newCoverage(span.oldest, span.newest)

  const sinceLastCheck = now - (previousAt ?? -Infinity)
  // A one-entry feed never overlaps its previous delivery, but loses nothing if it is polled much more often than it
  // changes.
  const keptUp = sightings.length === 1 && sinceLastCheck * 2 < span.oldest - coverage.to
  const hasOverrun = leavesGap && !keptUp
  const addGap = hasOverrun ? openGap : mayHideGap ? suspectGap : null
  const next = addGap?.(coverage, span.oldest, delivery, now) ?? coverage
  const overrunAt = hasOverrun ? now : coverage.overrun?.at
  // Without dates, all that is known is that the feed turned over between the two polls.
  const undatedSince = hasOverrun ? (previousAt ?? coverage.to) : coverage.overrun?.oldestListedAt
  const listed = latestRun(
    sightings.map(({ date }) => ({ date, stored: null })),
    null,
    now,
  ).span
  const oldestListedAt = listed && listed.oldest < listed.newest ? listed.oldest : undatedSince
  const overrun = overrunAt === undefined || oldestListedAt === undefined ? null : { at: overrunAt, oldestListedAt }
  return { ...next, to: Math.max(coverage.to, span.newest), overrun }
}

/** Searches for posts since `coveredTo` that a server's false 304s may have hidden, unless a gap is open there already. */
export function afterHiddenPosts(coverage: Coverage, coveredTo: number, now: number): Coverage {
  if (coverage.gaps.some(({ after }) => after >= coveredTo)) return coverage
  return { ...suspectGap({ ...coverage, to: coveredTo }, coverage.to, {}, now), to: coverage.to }
}

/** Extends coverage over posts that are known to follow the stored ones without a gap, such as a sync server's. */
export function extendedBy(coverage: Coverage | null, posts: Pick<Sighting, 'date'>[], now: number): Coverage | null {
  const real = posts.flatMap(({ date }) => (date !== null && date <= now + DAY ? [date] : []))
  if (real.length === 0) return coverage
  const to = real.reduce((newest, date) => Math.max(newest, date), coverage?.to ?? -Infinity)
  return coverage ? { ...coverage, to } : newCoverage(to, to)
}

/**
 * Checks a sync server's new posts for a gap. A server that was down brings only what the feed still listed: in one
 * fetch as many posts as the feed holds, which is `sourceLength` if that is known, or else several that begin long after
 * the newest stored one.
 */
export function afterServerNews(
  coverage: Coverage | null,
  posts: { date: number | null; guid: string | null; fetchedAt?: number }[],
  now: number,
  sourceLength = Infinity,
): Coverage | null {
  if (!coverage) return coverage
  const isNew = (date: number): boolean => date > coverage.to && date <= now + DAY
  const newDatesOf = (some: typeof posts): number[] =>
    some.flatMap(({ date }) => (date !== null && isNew(date) ? date : [])).toSorted((a, b) => b - a)
  const dates = newDatesOf(posts)
  // A feed of one entry is replaced by every post.
  const wholeFeed = byFetch(posts)
    .map(newDatesOf)
    .findLast(({ length }) => length >= Math.max(2, sourceLength))
  const followsBreak = dates.length >= SHORTEST_FEED && isBreak(dates, coverage.to)
  const before = (wholeFeed ?? (followsBreak ? dates : [])).at(-1)
  return before === undefined ? coverage : suspectGap(coverage, before, { guid: posts[0]?.guid }, now)
}

/** Searches again for the gaps that an earlier search left open. */
export function retried(coverage: Coverage, now: number): Coverage {
  if (!coverage.gaps.some(mayRetry)) return coverage
  const gaps = coverage.gaps.map((gap): GapRecord => (mayRetry(gap) ? { ...gap, state: 'closing' } : gap))
  return { ...coverage, gaps, search: nextSearch(coverage, now) }
}

/** A failed search is retried after a day, and then with exponential backoff. */
export function isRetryDue({ gaps, search }: Coverage, now: number): boolean {
  if (!search || !gaps.some(mayRetry) || gaps.some(({ state }) => state === 'closing')) return false
  return Math.abs(now - search.startedAt) >= Math.min(LONGEST_RETRY, DAY * 2 ** Math.max(0, search.failures - 1))
}

export interface SearchResult {
  outcome: Exclude<Gap['state'], 'closing'> | 'closed'
  /** The search found posts that were not stored, whether or not it could store them. */
  metMissedPosts: boolean
}

/** Records the result of the search that began at `startedAt`, unless a newer search has replaced it. */
export function afterSearch(coverage: Coverage, startedAt: number, result: SearchResult, now: number): Coverage {
  const { outcome, metMissedPosts } = result
  const { gaps, search } = coverage
  if (search?.startedAt !== startedAt) return coverage
  if (outcome === 'closed') {
    // The site lists its posts after all, so older gaps may close too.
    const open = gaps.filter(({ state }) => state !== 'closing')
    return retried({ ...coverage, gaps: open, search: { ...search, failures: 0 } }, now)
  }
  const dropped = metMissedPosts ? undefined : gaps.findLast(({ isSuspected }) => isSuspected)
  return {
    ...coverage,
    ...(dropped && { unsettled: { after: dropped.after, before: dropped.before } }),
    gaps: gaps
      .filter(({ isSuspected }) => !isSuspected || metMissedPosts)
      .map((gap) => (gap.state === 'closing' ? { ...gap, state: outcome, isSuspected: false } : gap)),
    search: { ...search, failures: search.failures + 1 },
  }
}

/**
 * Updates coverage after a complete archive crawl. That fills the older gaps whose own search had hit its limit. The
 * other gaps are searched again, which is cheap if their posts are now stored.
 */
export function afterWholeArchive(coverage: Coverage, startedAt: number, now: number): Coverage {
  const isFilled = ({ state, before }: Gap): boolean => state === 'limit' && before <= startedAt
  return retried({ ...coverage, gaps: coverage.gaps.filter((gap) => !isFilled(gap)) }, now)
}

export const withGapsDismissed = (coverage: Coverage): Coverage => ({
  ...coverage,
  gaps: coverage.gaps.map((gap) => ({ ...gap, dismissed: !gap.isSuspected })),
})
