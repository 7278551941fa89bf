import { isTaxonomy, pageKey, pageNumber, shapeMatcher, withPageNumber } from '../sources/page/addresses'
import type { KnownPosts, PostReference } from '../sources/page/known-posts'
import type { ListedPost, Listing } from '../sources/page/model'
import { usualSitemaps } from '../sources/page/sitemap-list'
import { type CrawlChange, type CrawlState, type Step, STEP_KINDS, type StepKind } from '../storage/crawl-model'
import { comparableId } from '../text/comparable'
import { type GapTarget, type ListPlace, missedOn } from './gap-boundary'
import { crawlLimits } from './limits'
import { isSectionFeed } from '../sources/discovery/section-feeds'
import { compareListToFeed } from '../sources/page/list-order'

/** What a crawl is looking for. */
export interface CrawlTarget {
  feedUrl: string
  known: KnownPosts
  /** `null` for the archive. */
  gap: GapTarget | null
}

/** A pager with fewer posts a page than this costs more than a sitemap. */
const MIN_POSTS_PER_PAGE = 4
/** A single page with this many posts is the blog's whole list, and not just its latest posts. */
const WHOLE_LIST_POSTS = 25
/** The kinds of step that search for posts, as opposed to fetching one that a list named. */
export const SEARCH_STEPS: StepKind[] = STEP_KINDS.filter((kind) => kind !== 'post' && kind !== 'text')

export const NEW_CRAWL: CrawlState = {
  brought: 0,
  seen: 0,
  lists: 0,
  sitemaps: 0,
  duds: 0,
  forbidden: 0,
  failed: 0,
  lostPosts: 0,
  round: 0,
  site: 'unknown',
  paged: false,
  closed: false,
  limited: false,
  textsQueued: false,
}

export const stepTo = (kind: StepKind, url: string, from: string, more: Partial<Step> = {}): Step => {
  const isPost = kind === 'post' || kind === 'unlisted'
  return { kind, key: isPost ? postKey({ url }) : `list ${new URL(url).host}${pageKey(url)}`, url, from, ...more }
}

export const postKey = ({ url, guid, title }: Partial<PostReference>): string =>
  guid ? `id ${comparableId(guid)}` : url ? `post ${pageKey(url)}` : `title ${title}`

export const textKey = (url: string, title: string): string => `text ${pageKey(url)} ${title}`

/** The folder that all of a blog's posts lie in, which is often where they are listed. */
function commonFolder(urls: string[]): string | null {
  const folders = new Set(urls.map((url) => /^https?:\/\/[^/]+\/[^/\d?#]+\/(?=.)/.exec(url)?.[0]))
  return folders.size === 1 ? ([...folders][0] ?? null) : null
}

/** The first of the places where a sitemap may be. The rest are tried if it is not there. */
export const sitemapGuess = ([url, ...alternatives]: string[], from: string): Step[] =>
  url ? [stepTo('sitemap', url, from, { alternatives })] : []

/** Where a crawl begins, apart from the feed. `pages` are the homepage, and any other that may list the posts. */
export function siteSteps({ feedUrl, known }: CrawlTarget, pages: string[]): Step[] {
  const section = isTaxonomy(feedUrl.replace(/[^/]*\/?$/, '')) ? [new URL(feedUrl.replace(/[^/]*\/?$/, '')).href] : []
  const homes = [...section, ...pages].map((url) => stepTo('home', url, feedUrl, { patient: true }))
  const folder = commonFolder(known.sample.slice(0, 10))
  const lastResorts = folder
    ? [stepTo('thin-pager', folder, feedUrl, { key: 'folder', patient: true, guessed: true })]
    : []
  const [home] = pages
  const sitemap = home ? sitemapGuess(usualSitemaps(home), feedUrl) : []
  return [...homes, ...lastResorts, ...sitemap]
}

/** The posts on a page that the crawl should fetch, and whether the page reaches back to the start of the gap. */
export function postsToFetch<Post extends PostReference>(
  { known, gap }: CrawlTarget,
  posts: Post[],
  place: ListPlace,
): { posts: Post[]; closes: boolean } {
  return gap ? missedOn(gap, known, posts, place) : { posts: posts.filter((post) => !known.find(post)), closes: false }
}

export const mostPosts = ({ gap }: CrawlTarget): number => (gap ? crawlLimits.gapPosts : crawlLimits.archivePosts)

/** How many more posts may be queued. Stored ones do not count, so that a second run gets further than the first. */
export const roomInQueue = ({ queued = 0 }: CrawlState): number => crawlLimits.archivePosts - queued

/** Counts a page that could not be read as a lost post or a lost list, unless nothing was expected from it. */
export function withUnreadPage(state: CrawlState, { kind, isPart, guessed, alternatives, url }: Step): CrawlState {
  if (kind === 'post' || kind === 'unlisted' || isPart) return { ...state, lostPosts: state.lostPosts + 1 }
  const isGuess = kind === 'feed' ? guessed && !state.paged : guessed || alternatives
  // The feed's own first page has only stored posts.
  const isFeedItself = kind === 'feed' && url === state.feedUrl
  return kind === 'text' || isGuess || isFeedItself ? state : { ...state, lostLists: (state.lostLists ?? 0) + 1 }
}

/** Ends the search once the gap has closed, or a limit has been reached. */
export function applyLimits(target: CrawlTarget, step: Step, change: CrawlChange): CrawlChange {
  const { state } = change
  const mostLists = target.gap ? crawlLimits.gapLists : crawlLimits.archiveLists
  const isFull = state.brought >= mostPosts(target)
  const isOffTrack = state.duds >= crawlLimits.nonPostsInARow || (state.tooOld ?? 0) >= crawlLimits.gapPosts
  const isOver = state.lists >= mostLists || roomInQueue(state) <= 0 || isOffTrack
  if (!state.closed && !isFull && !isOver) return change
  const drop = isFull || change.drop?.includes('post') || isOffTrack ? [...SEARCH_STEPS, 'post' as const] : SEARCH_STEPS
  // If only the search has ended, the pages that a sitemap already named are still fetched.
  const dropped = drop.includes('post') ? drop : drop.filter((kind) => kind !== 'unlisted')
  const dropsListedPosts = isFull || step.kind === 'post'
  return {
    ...change,
    state: {
      ...state,
      limited: state.limited || isFull || isOffTrack || !state.closed,
      hasWholeList: state.hasWholeList && !dropsListedPosts,
    },
    drop: dropped,
    add: change.add?.filter(({ kind }) => !dropped.includes(kind)),
  }
}

/** Skips ahead in a pager, to the page where the posts that the crawl has not seen should begin. */
function pageBeyond({ url, next, groups }: Listing, seen: number): string | null {
  const here = pageNumber(url)
  const perPage = groups[0]?.posts.length ?? 0
  if (!next || here === null || pageNumber(next) !== here + 1 || perPage === 0 || seen < here * perPage) return null
  // A pinned post or two are counted in `seen`, and have no place in the pager.
  return withPageNumber(next, Math.max(here + 1, Math.floor((seen - 2) / perPage) + 1))
}

export function afterListing(
  target: CrawlTarget,
  before: CrawlState,
  step: Step,
  { listing, listed }: { listing: Listing; listed: ListedPost[] },
  unseen: Set<string>,
): CrawlChange {
  const { url } = listing
  const isEntrance = step.kind === 'home' || step.guessed === true
  const verdict = before.site === 'own' && !isEntrance ? 'own' : compareListToFeed(target, listed)
  const site = before.site === 'own' || verdict === 'unknown' ? before.site : verdict
  const state = { ...before, site, lists: before.lists + 1 }
  const links = (kind: StepKind, urls: string[], patient = false): Step[] =>
    urls.map((to) => stepTo(kind, to, url, { patient }))
  // A front page of favourites may not match the feed, while the blog index that it links to still does.
  const followsIndexes =
    step.kind === 'home' && !(verdict === 'wider' && isSectionFeed(target.feedUrl)) && !isTaxonomy(url)
  const indexes = followsIndexes ? links(target.gap ? 'thin-pager' : 'index', listing.indexes, true) : []
  const sitemaps = step.kind === 'home' ? links('sitemap', listing.sitemaps) : []
  if (verdict !== 'own') return { state, add: [...indexes, ...sitemaps] }

  const { posts, closes } = postsToFetch(target, listed, { isFirst: step.patient === true, isLast: !listing.next })
  const fresh = posts.filter((post) => unseen.has(postKey(post)))
  const steps = fresh
    .slice(0, roomInQueue(before))
    .map(({ url: to, title, date }) => stepTo('post', to, url, { title, date }))
  const seen = before.seen + unseen.size
  const continues = listed.length > 0 && (unseen.size > 0 || step.patient === true)
  const next = continues ? listing.next : listed.length > 0 ? pageBeyond(listing, seen) : null
  const chain = step.kind !== 'home' ? step.kind : listed.length < MIN_POSTS_PER_PAGE ? 'thin-pager' : 'pager'
  const listsPeriods = !target.gap && step.kind !== 'period' && step.patient === true && !isTaxonomy(url)
  const isLaterPage = !step.patient && step.kind !== 'home'
  const endsList = !listing.next && step.kind !== 'period' && (isLaterPage || listed.length >= WHOLE_LIST_POSTS)
  return {
    state: {
      ...state,
      seen,
      queued: (before.queued ?? 0) + steps.length,
      hasPager: state.hasPager || step.kind === 'pager',
      hasWholeList: state.hasWholeList || (endsList && steps.length === fresh.length),
      closed: state.closed || closes,
    },
    seen: listed.filter((post) => !posts.includes(post)).map(postKey),
    add: [
      ...steps,
      ...indexes,
      ...sitemaps,
      ...(next ? links(chain, [next], !continues || (step.kind === 'home' && pageNumber(next) === null)) : []),
      ...(listsPeriods ? links('period', listing.periods) : []),
    ],
    // Year and month archives are read oldest first, so one with nothing new means that other lists have covered the
    // rest.
    drop: step.kind === 'period' && unseen.size === 0 ? ['period'] : [],
  }
}

/** Follows a post's "previous" and "next" links, which reach posts that are in no list. */
export function neighbourSteps({ known, gap }: CrawlTarget, from: string, neighbours: string[]): Step[] {
  if (gap) return []
  const fits = shapeMatcher(known.sample)
  return neighbours
    .filter((url) => fits(url) && !known.at(url))
    .map((url) => stepTo('unlisted', url, from, { key: `neighbour ${pageKey(url)}` }))
}
