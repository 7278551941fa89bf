import { postKey } from '../../backfill/next-steps'
import { addressKey, siteOf } from '../../http/addresses'
import { BLOG_NAME } from '../../sources/discovery/blog-words'
import {
  ARCHIVE_NAME,
  dateInAddress,
  isStaticPage,
  isTaxonomy,
  lastPart,
  mayBePost,
  pageKey,
  pageNumber,
  periodOf,
  shapeMatcher,
} from '../../sources/page/addresses'
import type { KnownPosts } from '../../sources/page/known-posts'
import { isSectionFeed } from '../../sources/discovery/section-feeds'
import type { FeedRecord } from '../../storage/catalogue/records'
import { kindOf, listPageOf } from '../../storage/catalogue/sources'
import type { Step } from '../../storage/crawl-model'
import { type Capture, ONLY_OK, type Search, spread } from '../protocol'

// What a revival searches for, and which captures it then reads. A step's kind gives its place in the queue: the feed's
// captures, the homepage's, the search of the whole site, its lists, and last the pages that no list named.

export const revivalLimits = {
  /** Addresses that the search of a site goes through, and how many come in one reply. */
  addresses: 50_000,
  addressesAPage: 5000,
  feedCaptures: 1000,
  homeCaptures: 60,
  feeds: 6,
}

/** How many captures of stored posts are read, to learn how long the site stayed the blog's. */
const SAMPLED_POSTS = 3
/** If this many addresses have the same content, it is an error page or the empty shell of a scripted site. */
const CATCH_ALL = 3
const NON_POST_PATH =
  /\/(?:wp-(?:admin|json|content|includes|login)|cdn-cgi|xmlrpc)\b|\/(?:feed|amp|embed|trackback|print|comment-page-\d+)\/?$/i
const POST_QUERY = /^\?(?:p|id|post|q)=[^&]+$/

export function searchStep(kind: 'feed' | 'home' | 'index', url: string, until?: number, resumeKey?: string): Step {
  return {
    kind,
    url,
    from: url,
    key: `search ${kind} ${addressKey(url)} ${resumeKey ?? ''}`,
    search: { until, resumeKey },
  }
}

export function searchOf({ kind, url, search }: Step): Search {
  const common = { url, ...search, limit: revivalLimits.addressesAPage }
  // The first capture of an address is the nearest to its post's own time.
  if (kind === 'index')
    return { ...common, isPrefix: true, filters: [ONLY_OK, 'mimetype:.*html.*'], collapse: ['urlkey'] }
  return { ...common, filters: [ONLY_OK], collapse: ['digest', 'timestamp:8'] }
}

/** The folder that holds all of these addresses. A folder with a number in it is a date, and there may be others. */
function commonFolder(urls: string[]): string {
  const [first = [], ...rest] = urls.map((url) => new URL(url).pathname.split('/').slice(1, -1))
  const end = first.findIndex((name, index) => /^\d+$/.test(name) || rest.some((other) => other[index] !== name))
  const folders = end < 0 ? first : first.slice(0, end)
  return new URL(`/${folders.map((name) => `${name}/`).join('')}`, urls[0]).href
}

/** The searches that a revival starts with. A former address is searched only up to the time when the blog left it. */
export function firstSteps(feed: FeedRecord, known: KnownPosts): Step[] {
  const former = feed.addresses.slice(0, -1).map(({ url }, index) => ({ url, until: feed.addresses[index + 1]?.since }))
  const feeds = [...(kindOf(feed).isFeed ? [{ url: feed.url, until: undefined }] : []), ...former]
  const feedSteps = feeds.slice(0, revivalLimits.feeds).map(({ url, until }) => searchStep('feed', url, until))
  // The site's pages do not tell one category's posts from the rest.
  if (isSectionFeed(feed.url) && kindOf(feed).isFeed) return feedSteps

  const postsOn = (url: string): string[] =>
    known.linked().flatMap((post) => (post.url && siteOf(post.url) === siteOf(url) ? post.url : []))
  const home = feed.homepage.replace(/\/[^/.?#]+$/, (last) => `${last}/`)
  const formerSites = former.filter(({ url }) => siteOf(url) !== siteOf(home) && postsOn(url).length > 0)
  return [
    ...feedSteps,
    ...[feed.homepage, listPageOf(feed)?.url ?? []].flat().map((url) => searchStep('home', url)),
    searchStep('index', commonFolder([home, ...postsOn(home)])),
    ...formerSites.map(({ url, until }) => searchStep('index', commonFolder(postsOn(url)), until)),
  ]
}

const captureStep = (kind: Step['kind'], key: string, { url, at }: Capture): Step => ({
  kind,
  key,
  url,
  from: url,
  capturedAt: at,
})

const isList = (url: string): boolean =>
  !isTaxonomy(url.replace(/\/page\/\d+\/?$/, '')) &&
  (pageNumber(url) !== null ||
    periodOf(url) !== null ||
    [ARCHIVE_NAME, BLOG_NAME].some((name) => name.test(lastPart(url))))

export const isPostLike = (url: string): boolean =>
  mayBePost(url) && !isStaticPage(url) && !NON_POST_PATH.test(new URL(url).pathname)

/** Whether a page that no list names is worth fetching. A blog may once have had dates in its addresses. */
export function hasPostAddress({ sample }: KnownPosts, url: string): boolean {
  const { search } = new URL(url)
  if (sample.length === 0) return search === '' || POST_QUERY.test(search)
  return shapeMatcher(sample)(url) || (search === '' && dateInAddress(url) !== null)
}

function siteSteps(captures: Capture[], known: KnownPosts): Step[] {
  const byDigest = Map.groupBy(captures, ({ digest }) => digest)
  const repeated = [...byDigest].filter(([, same]) => new Set(same.map(({ url }) => lastPart(url))).size >= CATCH_ALL)
  const catchAlls = new Set(repeated.map(([digest]) => digest))
  const pages = captures.filter(({ digest }) => !catchAlls.has(digest)).toSorted((a, b) => a.at - b.at)
  const stored = pages.filter(({ url }) => known.at(url))
  const samples = spread(stored, SAMPLED_POSTS).map((capture) =>
    captureStep('index', `witness ${pageKey(capture.url)}`, capture),
  )
  const lists = pages.filter(({ url }) => !mayBePost(url) && isList(url))
  // The lists may yet show other kinds of address, so only variants with a query are ruled out here.
  const mayBeOwn = (url: string): boolean => isPostLike(url) && (!url.includes('?') || hasPostAddress(known, url))
  return [
    ...samples,
    ...lists.map((capture) => captureStep('pager', `list ${addressKey(capture.url)}`, capture)),
    // These get keys of their own, so that a list which names one later can still queue it with its title and date.
    ...pages
      .filter(({ url }) => mayBeOwn(url) && !known.at(url))
      .map((capture) => captureStep('unlisted', `captured ${postKey(capture)}`, capture)),
  ]
}

/** The captures to read, of those that a search found. */
export function stepsAfterSearch({ kind, url }: Step, captures: Capture[], known: KnownPosts): Step[] {
  if (kind === 'index') {
    // The prefix `/blog/` also finds `/blog-of-another/`.
    const isInside = (capture: Capture): boolean =>
      `${addressKey(capture.url)}/`.toLowerCase().startsWith(`${addressKey(url)}/`.toLowerCase())
    return siteSteps(captures.filter(isInside), known)
  }
  const most = kind === 'feed' ? revivalLimits.feedCaptures : revivalLimits.homeCaptures
  return spread(captures, most).map((capture) => captureStep(kind, `${capture.at} ${addressKey(url)}`, capture))
}
