import { DAY } from '../../../shared/time'
import { reliableDates } from '../identity/news'

/** One entry of a feed or a list of posts. `stored` describes its article, if it had one before this delivery. */
export interface Sighting {
  date: number | null
  stored: { date: number | null; isEdited: boolean } | null
}

/** What a delivery shows of the posts that were published since the covered time ended. */
export interface LatestRun {
  /** The dates that the delivery's unbroken run of new posts spans, or `null` if it has no new post. */
  span: { oldest: number; newest: number } | null
  /** Whether the run stops short of the covered time, so that posts may lie in between. */
  leavesGap: boolean
  /**
   * The only overlap with stored posts is up to three entries at the very end, which the site may have pinned there.
   */
  mayHideGap: boolean
}

/**
 * A stray is a pinned or backdated entry. Sites have few, so more old entries than this are the feed's real history.
 */
export const MAX_STRAYS = 3
/** An interval between two dates that is this many times the average counts as a break in the run. */
const BREAK_FACTOR = 3

const intervalsOf = (dates: number[]): number[] => dates.slice(1).map((date, place) => (dates[place] as number) - date)

/** Reverses a list that is clearly sorted oldest first. */
export function newestOnTop<Entry>(entries: Entry[], dateOf: (entry: Entry) => number | null): Entry[] {
  const steps = intervalsOf(entries.flatMap((entry) => dateOf(entry) ?? []))
  const rises = steps.filter((step) => step < 0).length
  const falls = steps.filter((step) => step > 0).length
  return rises > falls * 2 ? entries.toReversed() : entries
}

/** Whether the interval from `earlier` to the last of `dates` is much longer than their average interval. */
export function isBreak(dates: number[], earlier: number): boolean {
  const steps = intervalsOf(dates)
  if (steps.length < 2) return false
  const usual = steps.reduce((sum, step) => sum + step) / steps.length
  return (dates.at(-1) as number) - earlier > usual * BREAK_FACTOR
}

/** Drops pinned and backdated entries: the dates that are older than one of the next few. */
const inOrder = (dates: number[]): number[] =>
  dates.filter((date, place) => dates.slice(place + 1, place + 2 + MAX_STRAYS).every((below) => below <= date))

interface Entry extends Sighting {
  /** It was published after the covered time, whether or not Homing already has it from elsewhere. */
  isNews: boolean
  /** The date as the feed gave it. If that is only the site's build time, `date` is `null`. */
  stamp: number | null
}

function entriesOf(sightings: Sighting[], coveredTo: number, now: number): Entry[] {
  // A date far in the future pins a post to the top, and Hugo lists a site's pages, undated, after its posts.
  const present = sightings.filter(({ date }) => (date ?? now) <= now + DAY)
  const dated = present.filter(({ date }) => date !== null)
  const posts =
    dated.length * 2 > present.length ? present.slice(0, present.lastIndexOf(dated.at(-1) as Sighting) + 1) : present
  const dates = reliableDates(posts)
  const entries = posts.map(({ stored, date: stamp }, place): Entry => {
    const date = dates[place] ?? null
    if (date === null) return { date, stamp, stored, isNews: !stored }
    return {
      date,
      stamp,
      stored,
      isNews: stored ? Math.min(date, stored.date ?? -Infinity) > coveredTo : date >= coveredTo,
    }
  })
  return newestOnTop(entries, ({ date }) => date)
}

const newDatesOf = (entries: Entry[]): number[] => entries.flatMap(({ isNews, date }) => (isNews ? (date ?? []) : []))

/**
 * The oldest date in the run of new posts. If the list looks disordered, the last few entries are ignored as strays.
 */
function endOfRun(entries: Entry[]): number | undefined {
  const lastNew = entries.findLastIndex(({ isNews }) => isNews)
  const dates = newDatesOf(entries)
  const run = inOrder(dates)
  const sure = run.slice(0, Math.max(3, run.length - MAX_STRAYS))
  const rest = run.slice(sure.length)
  const hasBreak = rest.some((date, place) => isBreak(run.slice(0, sure.length + place), date))
  const isShuffled = inOrder(dates.slice(MAX_STRAYS)).length < dates.length - MAX_STRAYS
  const followsOld = entries[lastNew - 1]?.isNews === false
  return (hasBreak || isShuffled || followsOld ? sure : run).at(-1)
}

/** Whether a delivery's old entries really follow on from its new posts, as opposed to being strays. */
function reachesCoveredTime(entries: Entry[], coveredTo: number): boolean {
  const isUnedited = ({ stored, isNews }: Entry): boolean => !isNews && !stored?.isEdited
  const firstNew = entries.findIndex(({ isNews }) => isNews)
  const below = entries.slice(entries.findLastIndex(({ isNews }) => isNews) + 1)
  const isMostlyOld = Math.max(below.length, entries.filter(isUnedited).length) * 2 > entries.length
  // On a front page that readers vote on, old and new entries are mixed.
  const storedAmongNew = entries.slice(firstNew).filter((entry) => entry.stored && isUnedited(entry))
  if (isMostlyOld || Math.max(storedAmongNew.length, below.filter(isUnedited).length) > MAX_STRAYS) return true

  // With few old entries, one of them must be the newest post that was covered. An edit may have brought it back.
  const stored = below.flatMap((entry) => entry.stored ?? [])
  const newest = stored.find(({ date }) => (date ?? coveredTo) >= coveredTo)
  if (!newest) return false
  if (stored.length >= MAX_STRAYS) return true
  return !newest.isEdited && !isBreak(inOrder(newDatesOf(entries)), coveredTo)
}

function endsLikePins(entries: Entry[], coveredTo: number): boolean {
  const below = entries.length - 1 - entries.findLastIndex(({ isNews }) => isNews)
  const news = entries.filter(({ isNews }) => isNews).length
  // Three pins are rare, so it also takes a break in the dates to suspect them.
  const mayBePins = below < MAX_STRAYS || isBreak(inOrder(newDatesOf(entries)), coveredTo)
  return mayBePins && news >= MAX_STRAYS && entries.length - news <= MAX_STRAYS
}

/**
 * Finds a delivery's unbroken run of latest posts. `sightings` are in the source's order. `coveredTo` is the date of the
 * newest post covered so far, or `null` for a first delivery.
 */
export function latestRun(sightings: Sighting[], coveredTo: number | null, now: number): LatestRun {
  const entries = entriesOf(sightings, coveredTo ?? -Infinity, now)
  const news = entries.filter(({ isNews }) => isNews)
  if (news.length === 0) return { span: null, leavesGap: false, mayHideGap: false }
  const newest = news.reduce((latest, { stamp }) => Math.max(latest, stamp ?? -Infinity), -Infinity)
  const top = Number.isFinite(newest) ? newest : now
  const leavesGap = coveredTo !== null && !reachesCoveredTime(entries, coveredTo)
  return {
    span: { oldest: endOfRun(entries) ?? top, newest: top },
    leavesGap,
    mayHideGap: coveredTo !== null && !leavesGap && endsLikePins(entries, coveredTo),
  }
}
