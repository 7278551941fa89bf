import { DAY } from '../../shared/time'
import { dateInAddress } from '../sources/page/addresses'
import type { KnownPosts } from '../sources/page/known-posts'
import type { Sitemap } from '../sources/page/model'
import type { CrawlChange, CrawlState, Step } from '../storage/crawl-model'
import { DATE_SLACK, type GapTarget } from './gap-boundary'
import { crawlLimits } from './limits'
import { type CrawlTarget, postKey, roomInQueue, sitemapGuess, stepTo } from './next-steps'
import { isSectionFeed } from '../sources/discovery/section-feeds'

const LEFTOVER_SHARE = 0.05
/** This many stored posts in date order show that the whole sitemap is in that order. */
const POSTS_TO_SHOW_ORDER = 6

/** How many of a sitemap's pages are read. It names the stored posts too, which do not count towards the limit. */
export const mostSitemapPages = (known: KnownPosts): number => crawlLimits.archivePosts + known.linked().length

/** The latest that a page can have been published, as far as the sitemap and its address tell. */
function latestDateOf(url: string, { modified }: Sitemap): number {
  const inAddress = dateInAddress(url)
  const byAddress = inAddress ? inAddress.date + (inAddress.exact ? 1 : 31) * DAY : Infinity
  return Math.min(modified?.[url] ?? Infinity, byAddress)
}

interface StoredEntry {
  index: number
  date: number
}

/**
 * Returns a test of whether the entry at an index is older than the gap, or `null` if the sitemap is not in date order.
 */
function beyondGap(stored: StoredEntry[], after: number): ((index: number) => boolean) | null {
  const directions = new Set(
    stored.slice(1).map(({ date }, index) => Math.sign(date - (stored[index] as StoredEntry).date)),
  )
  const older = stored.filter(({ date }) => date <= after)
  if (stored.length < POSTS_TO_SHOW_ORDER || directions.has(1) === directions.has(-1) || older.length === 0) return null
  const [first, last] = [older[0] as StoredEntry, older.at(-1) as StoredEntry]
  return directions.has(1) ? (index) => index < last.index : (index) => index > first.index
}

/**
 * Whether the sitemap has many other pages dated among the feed's latest posts, as it does if the feed covers only one
 * section.
 */
function hasMoreThanFeed(sitemap: Sitemap, unknown: string[], newer: StoredEntry[]): boolean {
  const dates = newer.map(({ date }) => date).toSorted((a, b) => b - a)
  const latest = dates.slice(0, 5)
  const isAmongLatest = (date: number): boolean => date > (latest.at(-1) ?? Infinity) && date < (latest[0] ?? -Infinity)
  // A rebuild gives many pages one date, which counts once.
  const between = new Set(unknown.map((url) => latestDateOf(url, sitemap)).filter(isAmongLatest))
  return between.size > latest.length
}

/**
 * The pages of a sitemap that may be the gap's posts, likeliest first, and whether the sitemap reaches each end of the
 * gap.
 */
function gapPages({ after }: GapTarget, known: KnownPosts, sitemap: Sitemap, unknown: string[], before: CrawlState) {
  const stored = sitemap.pages.flatMap((url, index): StoredEntry[] => {
    const date = known.at(url)?.date ?? null
    return date === null ? [] : [{ index, date }]
  })
  const newer = stored.filter(({ date }) => date > after)
  if (before.site !== 'own' && hasMoreThanFeed(sitemap, unknown, newer)) return null
  const isBeyond = beyondGap(stored, after)
  const indexes = new Map(sitemap.pages.map((url, index) => [url, index]))
  const indexOf = (url: string): number => indexes.get(url) ?? 0
  const recent = unknown.filter((url) => latestDateOf(url, sitemap) >= after - DATE_SLACK)
  const distanceOf = (url: string): number => Math.abs(indexOf(url) - (newer[0]?.index ?? 0))
  return {
    pages: recent.filter((url) => !isBeyond?.(indexOf(url))).toSorted((a, b) => distanceOf(a) - distanceOf(b)),
    // A stale sitemap lacks the newer posts, and a news sitemap lacks the older ones.
    mapsNewer: before.mapsNewer === true || newer.length > 0,
    mapsOlder: before.mapsOlder === true || stored.length > newer.length || recent.length < unknown.length,
    hasWholeGap: isBeyond !== null && newer.length > 0,
  }
}

/**
 * Tries the next usual address after a guess found no sitemap. A blog in a folder may be in the sitemap of the whole
 * site.
 */
export function nextSitemapGuess(state: CrawlState, { alternatives = [], from }: Step): CrawlChange {
  const isUsualName = (url: string): boolean => new URL(url).pathname === '/sitemap.xml'
  const left = state.hasSitemap ? [] : state.hasPager ? alternatives.filter(isUsualName) : alternatives
  return { state, add: sitemapGuess(left, from) }
}

/** `unseen` has the keys of the sitemap's pages that this crawl had not seen before. */
export function afterSitemap(
  { known, gap, feedUrl }: CrawlTarget,
  before: CrawlState,
  step: Step,
  sitemap: Sitemap,
  unseen: Set<string>,
): CrawlChange {
  // Many sites answer any address with a page.
  if (sitemap.pages.length + sitemap.sitemaps.length === 0 && !sitemap.tooLarge)
    return nextSitemapGuess({ ...before, lists: before.lists + 1 }, step)
  const listsStoredPosts = sitemap.pages.some((url) => known.at(url)) && !(gap && isSectionFeed(feedUrl))
  const isOwn = before.site === 'own' || (before.site === 'unknown' && listsStoredPosts)
  const fresh = isOwn ? sitemap.pages.filter((url) => !known.at(url) && unseen.has(postKey({ url }))) : []
  const forGap = gap && isOwn ? gapPages(gap, known, sitemap, fresh, before) : null
  // If the site's own lists had nearly all these pages, the rest are drafts and leftovers that it chose not to list.
  const areLeftovers = before.seen > 0 && !before.lostLists && fresh.length <= sitemap.pages.length * LEFTOVER_SHARE
  const wanted = gap ? (forGap?.pages ?? []) : areLeftovers ? [] : fresh
  const pages = wanted.slice(0, roomInQueue(before))
  const parts = before.site === 'wider' ? [] : sitemap.sitemaps.slice(0, crawlLimits.sitemaps - before.sitemaps)
  return {
    state: {
      ...before,
      ...(forGap && { mapsNewer: forGap.mapsNewer, mapsOlder: forGap.mapsOlder }),
      site: isOwn && (!gap || forGap) ? 'own' : before.site,
      hasSitemap: true,
      hasOwnSitemap: before.hasOwnSitemap || (isOwn && listsStoredPosts),
      lists: before.lists + 1,
      seen: before.seen + pages.length,
      queued: (before.queued ?? 0) + pages.length,
      sitemaps: before.sitemaps + parts.length,
      limited:
        before.limited ||
        sitemap.tooLarge === true ||
        (isOwn && sitemap.pages.length >= mostSitemapPages(known) && !forGap?.hasWholeGap) ||
        (before.site !== 'wider' && parts.length < sitemap.sitemaps.length),
    },
    drop: forGap?.hasWholeGap ? ['sitemap', 'unlisted'] : [],
    add: [
      ...parts.map((url) => stepTo('sitemap', url, step.url, { isPart: true })),
      ...pages.map((url) => stepTo('unlisted', url, step.url)),
    ],
  }
}
