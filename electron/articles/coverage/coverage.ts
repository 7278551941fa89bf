import type { Gap } from '../../../shared/backfill'
import { DAY, WEEK } from '../../../shared/time'
import type { Coverage, GapRecord, GapSearch } from '../../storage/catalogue/coverage-record'
import { isBreak, latestRun, type Sighting } from './latest-run'

type SearchLeads = Partial<Pick<GapSearch, 'olderUrl' | 'guid'>>

/** The posts that a feed or a followed page lists at one check. */
export interface CoveringDelivery extends SearchLeads {
  sightings: Sighting[]
  /** When the source last answered before this. */
  previousAt: number | null
}

/** Beyond this the oldest gaps are joined, so that a feed which overruns daily keeps a short list. */
const MOST_GAPS = 12
/** After so many searches in vain, a new gap waits for the next retry. A busy feed may open one at every check. */
const HOPELESS_AFTER = 2
/** Hardly any feed holds fewer posts. */
const SHORTEST_FEED = 5
const LONGEST_RETRY = 32 * DAY

const newCoverage = (from: number, to: number): Coverage => ({ from, to, gaps: [], search: null, overrun: null })

/** The gaps that are known to be there, oldest first. */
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
  if (!first || !second || gaps.length < MOST_GAPS) return [...gaps, gap]
  const dismissed = first.dismissed && second.dismissed
  const isSuspected = first.isSuspected && second.isSuspected
  return [{ ...second, after: first.after, dismissed, isSuspected }, ...rest, gap]
}

function nextSearch({ search }: Coverage, now: number): GapSearch {
  const startedAt = Math.max(now, (search?.startedAt ?? 0) + 1)
  return { failures: 0, olderUrl: null, guid: null, ...search, startedAt }
}

const hasFailedToday = ({ search }: Coverage, now: number): boolean =>
  search !== null && search.failures >= HOPELESS_AFTER && now - search.startedAt < DAY

function suspectGap(coverage: Coverage, before: number, delivery: SearchLeads, now: number): Coverage {
  if (hasFailedToday(coverage, now) || before <= coverage.to) return coverage
  const gap: GapRecord = { after: coverage.to, before, state: 'closing', dismissed: false, isSuspected: true }
  const { olderUrl = null, guid = null } = delivery
  return { ...coverage, gaps: withGap(coverage.gaps, gap), search: { ...nextSearch(coverage, now), olderUrl, guid } }
}

function openGap(coverage: Coverage, before: number, delivery: CoveringDelivery, now: number): Coverage {
  const { gaps, search, to, overrun } = coverage
  const last = gaps.at(-1)
  const isHopeless = last && mayRetry(last) && search && hasFailedToday(coverage, now)
  // A reader who has dismissed the gaps of a feed that overruns daily does not want to hear of each new one.
  const overrunsOften = gaps.length > 1 && overrun !== null && now - overrun.at < WEEK
  const dismissed = overrunsOften && gaps.every((gap) => gap.dismissed)
  const gap: GapRecord = { after: Math.min(to, before), before, state: isHopeless ? last.state : 'closing', dismissed }
  const { olderUrl = null, guid = null } = delivery
  return {
    ...coverage,
    gaps: withGap(gaps, gap),
    search: { ...(isHopeless ? search : nextSearch(coverage, now)), olderUrl, guid },
  }
}

/** As when a feed that was cut short comes whole, or begins to list more posts. */
function spansGap(sightings: Sighting[], { after, before }: Gap, now: number): boolean {
  const dates = sightings.flatMap(({ date }) => date ?? [])
  const hasBothSides = dates.some((date) => date <= after) && dates.some((date) => date >= before)
  const hasInside = sightings.some(({ date, held }) => !held && date !== null && date > after && date < before)
  return hasBothSides && hasInside && !latestRun(sightings, after, now).leavesGap
}

/** A post that stays at a feed's end while newer ones leave is pinned there, so it never showed that none were missed. */
function settlePin(coverage: Coverage, sightings: Sighting[]): Coverage {
  const { unsettled, ...rest } = coverage
  if (!unsettled) return coverage
  const dates = sightings.flatMap(({ date }) => date ?? [])
  if (dates.some((date) => date > unsettled.after && date <= unsettled.before)) return coverage
  if (!dates.includes(unsettled.after)) return rest
  const gaps = withGap(coverage.gaps, { ...unsettled, state: 'no-source', dismissed: false })
  return { ...rest, gaps: gaps.toSorted((a, b) => a.after - b.after) }
}

/** What is covered once a delivery's posts are stored. Repeating it changes nothing. */
export function afterDelivery(before: Coverage | null, delivery: CoveringDelivery, now: number): Coverage | null {
  const { sightings, previousAt } = delivery
  const coverage =
    before && settlePin({ ...before, gaps: before.gaps.filter((gap) => !spansGap(sightings, gap, now)) }, sightings)
  const { span, leavesGap, mayHideGap } = latestRun(sightings, coverage?.to ?? null, now)
  if (!span) return coverage
  if (!coverage) return newCoverage(span.oldest, span.newest)

  const away = now - (previousAt ?? -Infinity)
  // A feed of one entry never shares a post with its last delivery. Asked far more often than it changes, it hides none.
  const keptUp = sightings.length === 1 && away * 2 < span.oldest - coverage.to
  const hasOverrun = leavesGap && !keptUp
  const addGap = hasOverrun ? openGap : mayHideGap ? suspectGap : null
  const next = addGap?.(coverage, span.oldest, delivery, now) ?? coverage
  const overrunAt = hasOverrun ? now : coverage.overrun?.at
  // Without dates, all that is known is that the feed turned over between the two polls.
  const undatedSince = hasOverrun ? (previousAt ?? coverage.to) : coverage.overrun?.oldestListedAt
  const listed = latestRun(
    sightings.map(({ date }) => ({ date, held: null })),
    null,
    now,
  ).span
  const oldestListedAt = listed && listed.oldest < listed.newest ? listed.oldest : undatedSince
  const overrun = overrunAt === undefined || oldestListedAt === undefined ? null : { at: overrunAt, oldestListedAt }
  return { ...next, to: Math.max(coverage.to, span.newest), overrun }
}

/** After posts that are known to follow on from those held, as a sync server's do. */
export function extendedBy(coverage: Coverage | null, posts: Pick<Sighting, 'date'>[], now: number): Coverage | null {
  const real = posts.flatMap(({ date }) => (date !== null && date <= now + DAY ? [date] : []))
  if (real.length === 0) return coverage
  const to = real.reduce((newest, date) => Math.max(newest, date), coverage?.to ?? -Infinity)
  return coverage ? { ...coverage, to } : newCoverage(to, to)
}

/**
 * For a sync server's new posts. One that was down for a while brings only what the feed still had: a feed's worth of
 * posts that begin long after the last one held.
 */
export function afterServerNews(
  coverage: Coverage | null,
  posts: { date: number | null; guid: string | null }[],
  now: number,
): Coverage | null {
  if (!coverage) return coverage
  const isNew = (date: number): boolean => date > coverage.to && date <= now + DAY
  const dates = posts.flatMap(({ date }) => (date !== null && isNew(date) ? date : [])).toSorted((a, b) => b - a)
  if (dates.length < SHORTEST_FEED || !isBreak(dates, coverage.to)) return coverage
  return suspectGap(coverage, dates.at(-1) as number, { guid: posts[0]?.guid }, now)
}

/** Searches again for the gaps that an earlier search left open. */
export function retried(coverage: Coverage, now: number): Coverage {
  if (!coverage.gaps.some(mayRetry)) return coverage
  const gaps = coverage.gaps.map((gap): GapRecord => (mayRetry(gap) ? { ...gap, state: 'closing' } : gap))
  return { ...coverage, gaps, search: nextSearch(coverage, now) }
}

/** A search in vain is repeated after a day, and then ever more rarely. */
export function isRetryDue({ gaps, search }: Coverage, now: number): boolean {
  if (!search || !gaps.some(mayRetry) || gaps.some(({ state }) => state === 'closing')) return false
  return Math.abs(now - search.startedAt) >= Math.min(LONGEST_RETRY, DAY * 2 ** Math.max(0, search.failures - 1))
}

export interface SearchResult {
  outcome: Exclude<Gap['state'], 'closing'> | 'closed'
  /** It came upon posts that were not held, whether or not it could store them. */
  metMissedPosts: boolean
}

/** Records how the search that began at `startedAt` ended. One that a newer search has replaced changes nothing. */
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
 * After an archive that met no limit and lost no page. It has gone where the search for a `limit` gap had to stop, if
 * that gap was open when it began. The other gaps are searched for again, which costs little if their posts are now held.
 */
export function afterWholeArchive(coverage: Coverage, startedAt: number, now: number): Coverage {
  const isFilled = ({ state, before }: Gap): boolean => state === 'limit' && before <= startedAt
  return retried({ ...coverage, gaps: coverage.gaps.filter((gap) => !isFilled(gap)) }, now)
}

export const withGapsDismissed = (coverage: Coverage): Coverage => ({
  ...coverage,
  gaps: coverage.gaps.map((gap) => ({ ...gap, dismissed: !gap.isSuspected })),
})
