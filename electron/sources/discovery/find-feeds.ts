import type { MessageId } from '../../../shared/translate'
import { comparableLink } from '../../text/comparable'
import { addressKey } from '../../http/addresses'
import { isBlameless, isThrottling, wantsPassword } from '../../http/failure-words'
import { areTwins } from '../../articles/identity/compare-posts'
import { isCommentsFeed } from './comments-feed'
import { GUESSES_BY_LINK, parentPages, usualFeeds } from './guesses'
import { type KnownSite, patternFor, usualAddress } from './site-patterns'
import { languageInAddress, ownLanguageFirst, primaryLanguage } from './languages'
import type { FeedLink } from './model'
import { carriesToken } from './private-feeds'
import type { FailedVisit, FeedVisit, PageVisit, Visit } from './visit-model'
import { addressToKeep, isPageMissing, type Visitor } from './visitor'

/** How many of a page's declared feeds are fetched. The same limit applies to its anchors. */
const MAX_CANDIDATES = 10

export interface FoundFeed extends FeedVisit {
  /** The addresses of the same feed in other formats. */
  twins: string[]
}

interface Feeds {
  kind: 'feeds'
  feeds: FoundFeed[]
  page: PageVisit | null
  homepage: string | null
  /**
   * Set if the typed address was a post or listed no feed, so that the reader asked for the blog and not for this
   * particular feed.
   */
  inferred?: boolean
  /** Other feeds that the page lists, which need a password. */
  locked?: FeedLink[]
}

export type Finding =
  | Feeds
  /**
   * `listed` is a feed that the page names but that could not be read. `explanation` says why this site has no feed.
   */
  | { kind: 'none'; listed: FailedVisit | null; explanation?: MessageId }
  | FailedVisit

const isPostsFeed = (visit: Visit): visit is FeedVisit =>
  visit.kind === 'feed' && !isCommentsFeed({ ...visit.profile, url: visit.url })

/** A feed's language, by its address or else by its first post. */
const languageOf = (visit: Visit): string | null =>
  languageInAddress(visit.url) ??
  (visit.kind === 'feed' ? primaryLanguage(visit.delivery?.feed.items[0]?.language) : null)

/**
 * A members' feed shares its posts with the public one, and a translation shares its dates, but each is a separate
 * choice.
 */
const isSameFeedInOtherFormat = (a: FeedVisit, b: FeedVisit): boolean =>
  carriesToken(a.url) === carriesToken(b.url) &&
  languageInAddress(a.url) === languageInAddress(b.url) &&
  areTwins(a.profile, b.profile)

function distinct(visits: Visit[]): FoundFeed[] {
  const found: FoundFeed[] = []
  for (const visit of visits.filter(isPostsFeed)) {
    const twin = found.find((each) => each.url === visit.url || isSameFeedInOtherFormat(each, visit))
    if (twin) twin.twins.push(visit.url)
    else found.push({ ...visit, twins: [] })
  }
  const withPosts = found.filter((feed) => feed.profile.posts.length > 0)
  return withPosts.length > 0 ? withPosts : found
}

/** The state of one search for the feeds at an address that the user gave. */
class Search {
  listed: FailedVisit | null = null
  locked: FeedLink[] = []
  /** Set once the site throttles requests, or the search is interrupted. */
  stopped = false

  constructor(private readonly visitor: Visitor) {}

  async fetch(url: string, from: string | null): Promise<Visit> {
    const visit = await this.visitor.visit(url, from, 'feed')
    return { ...visit, url: addressToKeep(url, visit) }
  }

  async fromLinks(page: PageVisit, via: 'link' | 'anchor'): Promise<FoundFeed[]> {
    const links = page.page.feeds.filter((link) => link.via === via && !link.comments).slice(0, MAX_CANDIDATES)
    const visits = await Promise.all(links.map((link) => this.fetch(link.url, page.hops.at(-1) ?? page.url)))
    if (via === 'link') this.listed ??= visits.find((visit) => visit.kind === 'failed') ?? null
    const isLocked = (visit?: Visit): boolean =>
      visit?.kind === 'failed' && !!visit.failure && wantsPassword(visit.failure)
    if (via === 'link') this.locked = links.filter((_, place) => isLocked(visits[place]))
    const {
      url,
      page: { language },
    } = page
    return distinct(ownLanguageFirst(visits, languageOf, { url, language }))
  }

  /** Tries the addresses one at a time, and stops at the first feed with posts, or when the site throttles requests. */
  async fromGuesses(urls: string[], from: string | null): Promise<FoundFeed[]> {
    const feeds: FeedVisit[] = []
    for (const url of urls) {
      if (this.stopped) break
      const visit = await this.fetch(url, from)
      if (isPostsFeed(visit) && visit.profile.posts.length > 0) return distinct([visit])
      if (isPostsFeed(visit)) feeds.push(visit)
      if (visit.kind === 'failed' && visit.failure)
        this.stopped = isBlameless(visit.failure) || isThrottling(visit.failure)
    }
    return distinct(feeds.slice(0, 1))
  }

  async fromSitePattern({ feeds, isDirectory }: KnownSite): Promise<FoundFeed[]> {
    if (!isDirectory || !feeds[0]) return this.fromGuesses(feeds, null)
    const entry = await this.fetch(feeds[0], null)
    return entry.kind === 'page' ? this.fromLinks(entry, 'link') : []
  }

  async onPage(page: PageVisit): Promise<FoundFeed[]> {
    const linked = await this.fromLinks(page, 'link')
    return linked.length > 0 ? linked : this.fromLinks(page, 'anchor')
  }
}

const hasPosts = (feeds: FoundFeed[]): boolean => feeds.some(({ profile }) => profile.posts.length > 0)

/**
 * A link with wildcards for its numbers and its last segment, which gives the same pattern for all of a blog's posts.
 */
const shapeOf = (link: string): string => link.replace(/\d+/g, '0').replace(/\/[^/?]+$/, '/*')

/** Whether a page is one of these feeds' posts, or an older one that they no longer list. */
function isPost({ url, page }: PageVisit, feeds: FoundFeed[]): boolean {
  const here = comparableLink(url)
  if (here === '') return false
  const links = feeds.flatMap(({ profile }) => profile.posts.map((post) => comparableLink(post.url ?? '')))
  if (links.includes(here)) return true
  // If posts or the feed lie below this address, it is a front page.
  const below = [...links, ...feeds.map((feed) => comparableLink(feed.url))]
  const isFeedsHomepage = feeds.some(({ delivery }) => addressKey(delivery?.feed.homepage ?? '') === addressKey(url))
  if (isFeedsHomepage || below.some((link) => link.startsWith(`${here}/`))) return false
  const looksNamed = shapeOf(here) !== '/*' || here.includes('-')
  return (
    page.isArticle ||
    /\/\d{4}\/.*\/|\/\d{4}-\d\d-/.test(here) ||
    (looksNamed && links.map(shapeOf).includes(shapeOf(here)))
  )
}

/** Chooses the homepage to store. If the page is a post, that is the blog's front page. */
function foundOn(page: PageVisit, feeds: FoundFeed[]): Feeds {
  const finding = { kind: 'feeds' as const, feeds, page }
  if (isPost(page, feeds)) return { ...finding, homepage: page.page.home, inferred: true }
  // A category's page links to the front page too, but stays the homepage because only it lists the category's feed.
  const hasFeedBelow = feeds.some(({ url }) => addressKey(url).startsWith(`${addressKey(page.url)}/`))
  return { ...finding, homepage: hasFeedBelow ? page.url : (page.page.home ?? page.url) }
}

/**
 * For a page that lists no feed with posts: searches its parent pages, the usual paths, and the pages that it links to
 * as its blog.
 */
async function searchAround(search: Search, visitor: Visitor, first: PageVisit): Promise<Feeds | null> {
  const here = first.hops.at(-1) ?? first.url
  for (const parent of new Set([first.page.home ?? [], parentPages(here)].flat())) {
    const page = await visitor.visit(parent, here, 'page')
    const feeds = page.kind === 'page' ? await search.onPage(page) : []
    if (page.kind === 'page' && hasPosts(feeds))
      return { kind: 'feeds', feeds, page, homepage: page.url, inferred: true }
  }
  const guessed = await search.fromGuesses(usualFeeds(here, first.page.engine), here)
  if (hasPosts(guessed)) return foundOn(first, guessed)
  for (const link of first.page.blogLinks.filter(({ trusted }) => trusted)) {
    const page = search.stopped ? null : await visitor.visit(link.url, here, 'page')
    if (page?.kind !== 'page') continue
    const there = page.hops.at(-1) ?? page.url
    const listed = await search.onPage(page)
    const paths = usualFeeds(there, page.page.engine).slice(0, GUESSES_BY_LINK)
    const feeds = hasPosts(listed) ? listed : await search.fromGuesses(paths, there)
    if (hasPosts(feeds)) return foundOn(page, feeds)
  }
  return guessed.length > 0 ? foundOn(first, guessed) : null
}

export async function findFeeds(visitor: Visitor, typed: string): Promise<Finding> {
  const url = usualAddress(typed)
  const search = new Search(visitor)
  // Sends the same Accept header as a poll, since some addresses serve either a page or a feed depending on it.
  const first = await visitor.visit(url, null, 'feed')
  if (first.kind === 'feed') {
    return {
      kind: 'feeds',
      feeds: [{ ...first, url: addressToKeep(url, first), twins: [] }],
      page: null,
      homepage: null,
    }
  }
  if (first.kind === 'failed' && first.failure && (isBlameless(first.failure) || wantsPassword(first.failure)))
    return first

  // Large sites often block programs from their pages, or list no feed on them.
  const pattern = patternFor(url)
  const declared = first.kind === 'page' ? await search.fromLinks(first, 'link') : []
  const knownFeeds = declared.length === 0 || pattern.isPart ? await search.fromSitePattern(pattern) : []
  if (knownFeeds.length > 0) {
    const feeds = declared.some((feed) => feed.url === knownFeeds[0]?.url) ? knownFeeds : [...knownFeeds, ...declared]
    if (pattern.isDirectory) return { kind: 'feeds', feeds, page: null, homepage: null }
    return { kind: 'feeds', feeds, page: first.kind === 'page' ? first : null, homepage: url }
  }
  if (declared.length === 0 && pattern.noFeedMessage)
    return { kind: 'none', listed: search.listed, explanation: pattern.noFeedMessage }
  if (first.kind === 'failed') {
    // A front page may be blocked or missing while its feed works. A deeper address that fails is more likely mistyped.
    const isFront = parentPages(url).length === 0
    const beside = usualFeeds(url).filter((each) => isFront || each.startsWith(url.replace(/\/?$/, '/')))
    const feeds = isPageMissing(first) && (isFront || url.endsWith('/')) ? await search.fromGuesses(beside, url) : []
    return feeds.length > 0 ? { kind: 'feeds', feeds, page: null, homepage: url } : first
  }

  const offered = await search.onPage(first)
  if (hasPosts(offered)) return { ...foundOn(first, offered), locked: search.locked }
  if (offered.length === 0 && search.listed?.failure && wantsPassword(search.listed.failure)) return search.listed
  const around = await searchAround(search, visitor, first)
  if (around && (hasPosts(around.feeds) || offered.length === 0)) return around
  return offered.length > 0 ? foundOn(first, offered) : { kind: 'none', listed: search.listed }
}
