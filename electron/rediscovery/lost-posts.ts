import { randomUUID } from 'node:crypto'
import { foldText } from '../../shared/fold'
import type { ComparedPost } from '../articles/identity/compare-posts'
import { classifyFailure } from '../http/classify-failure'
import type { SiteRequest } from '../http/site-client'
import { newestFirst } from '../sources/discovery/profile'
import { siteOf } from '../http/addresses'
import type { FailedVisit } from '../sources/discovery/visit-model'
import type { Visitor } from '../sources/discovery/visitor'
import { findList, type FoundList, type ListNeeds, type ListReply, readList } from '../sources/page/find-list'
import { KnownPosts } from '../sources/page/known-posts'
import type { FeedRecord } from '../storage/catalogue/records'
import { comparableTitle, isEditOf } from '../text/comparable'
import { isGenericTitle } from '../text/generic-title'
import { beforeTagline } from './feed-titles'

// Checks whether a site still has the stored posts. Whoever buys a domain can keep its name and its feed's address, but
// seldom keeps its posts.

const PAGES_ASKED = 2
const LIST_PAGES = 10
/** How many of the blog or archive pages that a front page links to are read. */
const INDEXES_ASKED = 2
/** This many known titles identify a blog even if all its addresses have changed and its list has no dates. */
const TITLES_TO_RECOGNISE = 2
/** 502 to 504, and the 52x of Cloudflare. */
const FIRST_GATEWAY_STATUS = 502

/**
 * `none`: no stored post has a page on the site to ask for, as in a link blog. `interrupted`: offline or stopped, so that
 * the question is still open.
 */
export type PagesFound = { kind: 'kept'; pageTitle: string } | { kind: 'lost' | 'none' | 'unknown' | 'interrupted' }

/** The posts that Homing holds, and those that the source gives now. */
export interface StoredAndOffered {
  stored: ComparedPost[]
  offers: ComparedPost[]
}

/** Whether a page's title is that of this post, with or without the site's name. */
export const isTitleOf = (pageTitle: string, postTitle: string): boolean =>
  comparableTitle(pageTitle).includes(comparableTitle(postTitle)) ||
  isEditOf(comparableTitle(beforeTagline(pageTitle)), comparableTitle(postTitle))

const longWords = (title: string): Set<string> => new Set(foldText(title).match(/[\p{L}\p{M}]{4,}/gu))

/** News sites word a page's title for search engines, and the headline in their feed for readers. */
function sharesKeywords(pageTitle: string, postTitle: string, siteName: string): boolean {
  const words = longWords(postTitle).difference(longWords(siteName))
  const shared = words.intersection(longWords(pageTitle)).size
  return shared >= 2 && shared * 2 >= words.size
}

export const isOnOwnSite = (feed: FeedRecord, { url }: ComparedPost): boolean =>
  url !== null && [feed.url, feed.homepage, feed.ownLink ?? feed.url].some((own) => siteOf(own) === siteOf(url))

/** The newest of the posts that can be recognised by the title of a page on the site. */
const postsToAskFor = (feed: FeedRecord, posts: ComparedPost[]): ComparedPost[] =>
  posts
    .toSorted(newestFirst)
    .values()
    .filter((post) => isOnOwnSite(feed, post) && !post.withdrawn && !isGenericTitle(post.title))
    // A post titled like the site proves nothing, since every page may have the site's name in its title.
    .filter(({ title }) => !comparableTitle(feed.title).includes(comparableTitle(title)))
    .take(PAGES_ASKED)
    .toArray()

/** `refused`: with the same error that the site gives for an address that it never had. */
type PageFound =
  | { kind: 'kept'; pageTitle: string }
  | { kind: 'absent' | 'other-page' | 'refused' | 'unknown' | 'interrupted' }

/**
 * Some hosts answer 403 or 500 for every page that they lack, as Amazon's S3 does. If a made-up address gets the same
 * status, the page is `refused`. A gateway's error means an outage, during which a cache may still serve new posts.
 */
async function compareWithMissingPage(
  visitor: Visitor,
  feed: FeedRecord,
  { url, failure }: FailedVisit,
): Promise<'refused' | 'unknown' | 'interrupted'> {
  if (failure?.problem !== 'status' || failure.wall || classifyFailure(failure) === 'throttled') return 'unknown'
  if (failure.status >= FIRST_GATEWAY_STATUS) return 'unknown'
  const probe = await visitor.visit(new URL(`/no-such-page-${randomUUID()}`, url).href, feed.url, 'page')
  if (probe.kind !== 'failed' || !probe.failure) return 'unknown'
  if (classifyFailure(probe.failure) === 'interrupted') return 'interrupted'
  return probe.failure.problem === 'status' && probe.failure.status === failure.status ? 'refused' : 'unknown'
}

async function askForPage(visitor: Visitor, feed: FeedRecord, { url, title }: ComparedPost): Promise<PageFound> {
  const visit = await visitor.visit(url as string, feed.url, 'page')
  if (visit.kind === 'page') {
    const pageTitle = visit.page.title
    const isKept = isTitleOf(pageTitle, title) || sharesKeywords(pageTitle, title, feed.title)
    return isKept ? { kind: 'kept', pageTitle } : { kind: 'other-page' }
  }
  if (visit.kind !== 'failed') return { kind: 'absent' }
  const failure = visit.failure && classifyFailure(visit.failure)
  if (failure === 'absent' || failure === 'interrupted') return { kind: failure }
  // A podcast's link to its audio, a paywall or a server error says nothing by itself.
  return { kind: await compareWithMissingPage(visitor, feed, visit) }
}

/** Asks for the pages of the newest stored posts. */
export async function askForStoredPages(
  visitor: Visitor,
  feed: FeedRecord,
  { stored, offers }: StoredAndOffered,
): Promise<PagesFound> {
  const answers = new Set<PageFound['kind']>()
  for (const post of postsToAskFor(feed, stored)) {
    const found = await askForPage(visitor, feed, post)
    if (found.kind === 'kept') return found
    if (found.kind === 'interrupted') return { kind: found.kind }
    answers.add(found.kind)
  }
  if (answers.size === 0) return { kind: 'none' }
  if (answers.has('unknown')) return { kind: 'unknown' }
  const [control] = answers.has('other-page') || answers.has('refused') ? postsToAskFor(feed, offers) : []
  if (!control) return { kind: answers.has('refused') ? 'unknown' : 'lost' }
  // The wrong page may be a soft 404, or the site may serve one page for everything, as behind a consent wall or
  // in an outage. A current post's page tells the two apart.
  const { kind } = await askForPage(visitor, feed, control)
  return { kind: kind === 'interrupted' ? kind : kind === 'kept' || kind === 'absent' ? 'lost' : 'unknown' }
}

type Asking = Pick<SiteRequest, 'requestOptions' | 'login'>

/** `ends`: the list ran out, or went back past the oldest stored post, and had none of the stored posts. */
export type ListFound = 'has-stored' | 'ends' | 'unknown' | 'interrupted'

interface ListLimits {
  pages: number
  /** The date of the oldest stored post. */
  storedSince?: number
  /** Ends the search with `unknown` at a page for which it is true. */
  rejects?: (list: FoundList) => boolean
}

const isInterruption = (reply: ListReply): boolean => reply.kind === 'wait' && reply.until === null

/** Pages through a list of posts in search of a stored one. */
export async function searchList(
  needs: ListNeeds,
  first: FoundList,
  known: KnownPosts,
  asking: Asking,
  { pages, storedSince = -Infinity, rejects }: ListLimits,
): Promise<ListFound> {
  let list: ListReply = first
  for (let page = 1; list.kind === 'list' && list.listed.length > 0; page++) {
    const { listed, listing }: FoundList = list
    if (rejects?.(list)) return 'unknown'
    const familiar = listed.filter(({ title }) => known.hasTitle(title)).length
    if (familiar >= TITLES_TO_RECOGNISE || listed.some((post) => known.recognises(post))) return 'has-stored'
    if (!listing.next || listed.every(({ date }) => date !== null && date < storedSince)) return 'ends'
    if (page === pages) break
    list = await readList(needs, { ...asking, url: listing.next, from: listing.url }, known.sample)
  }
  return isInterruption(list) ? 'interrupted' : 'unknown'
}

/** `hasOffers` is false for a list of something else, such as a shop's front page. */
export interface SiteListFound {
  found: ListFound
  hasOffers: boolean
}

/** Looks for the stored posts in the site's own list of the posts that it offers now. */
export async function searchSiteList(
  needs: ListNeeds,
  feed: FeedRecord,
  { stored, offers }: StoredAndOffered,
  asking: Asking,
): Promise<SiteListFound> {
  const [known, offered] = [new KnownPosts(stored), new KnownPosts(offers)]
  const first = await findList(needs, { ...asking, url: feed.homepage, from: feed.url }, offered.sample)
  if (first.kind !== 'list') return { found: isInterruption(first) ? 'interrupted' : 'unknown', hasOffers: false }
  const offersIn = ({ listed }: FoundList): number => listed.filter((post) => offered.find(post)).length
  const hasOffers = offersIn(first) > 0
  const storedSince = stored.reduce((oldest, { date }) => Math.min(oldest, date ?? Infinity), Infinity)
  const limits = { pages: LIST_PAGES, storedSince: Number.isFinite(storedSince) ? storedSince : -Infinity }

  // A front page with no pager may show only the latest posts, and leave the rest to an archive page.
  const indexes = first.listing.next ? [] : first.listing.indexes.slice(0, INDEXES_ASKED)
  let hasEnded = false
  for (const url of [null, ...indexes]) {
    const list = url ? await readList(needs, { ...asking, url, from: first.listing.url }, offered.sample) : first
    if (isInterruption(list)) return { found: 'interrupted', hasOffers }
    if (list.kind !== 'list') continue
    const found = await searchList(needs, list, known, asking, limits)
    if (found === 'has-stored' || found === 'interrupted') return { found, hasOffers }
    // A single page with fewer posts than the feed is only a selection, so a post's absence from it proves nothing.
    const isSelection = !list.listing.next && list.listed.length < offers.length
    hasEnded ||= found === 'ends' && offersIn(list) > 0 && !isSelection
  }
  return { found: hasEnded ? 'ends' : 'unknown', hasOffers }
}
