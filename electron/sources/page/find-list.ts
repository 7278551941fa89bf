import type { PageProblem } from '../../../shared/backfill'
import { rootOf } from '../../http/addresses'
import type { Answer } from '../../http/model'
import { BLOG_NAME } from '../discovery/blog-words'
import { forwardingPage, withoutBody } from '../discovery/visitor'
import { isSameSite, isUnderBlog, lastPart, mayBePost, pageKey } from './addresses'
import { listedPosts } from './listed-posts'
import type { ListedPost, Listing } from './model'
import type { PageJobs } from './page-jobs'
import type { Remote } from '../../workers/remote'
import type { SiteClient, SiteFailure, SiteReply, SiteRequest } from '../../http/site-client'
import { sitemapPosts } from './sitemap-list'

export interface ListNeeds {
  site: SiteClient
  reading: Remote<PageJobs>
}

export interface FoundList {
  kind: 'list'
  /** The address to ask for next time. */
  url: string
  listing: Listing
  listed: ListedPost[]
  answer: Answer
  /** Set if the page's own list is built by scripts, and `listed` comes from the site's sitemap. */
  sitemap?: { isOrdered: boolean }
}

export type ListReply =
  | FoundList
  | { kind: 'no-list'; problem: PageProblem }
  | Exclude<SiteReply, { kind: 'page' | 'forbidden' }>

type ListRequest = Omit<SiteRequest, 'expects'>

/** A list's current address, after any permanent redirect, even to another site. */
export const addressOfList = ({ url, answer }: FoundList): string => answer.permanentUrl ?? url

const MAX_CANDIDATE_PAGES = 3
/** How many redirecting pages and "we have moved" notices are followed in a row. */
const MAX_FORWARDS = 3

/** Reads one page as a list of posts. `known` has the addresses of the blog's known posts. */
export async function readList(
  { site, reading }: ListNeeds,
  request: ListRequest,
  known: string[],
): Promise<ListReply> {
  const reply = await site.fetch({ ...request, expects: 'page' })
  if (reply.kind === 'forbidden') return { kind: 'no-list', problem: 'forbidden' }
  if (reply.kind !== 'page') return reply
  const listing = await reading.readListing(reply.document)
  const { permanentUrl } = reply.answer
  const url = permanentUrl && isSameSite(permanentUrl, request.url) ? permanentUrl : request.url
  return { kind: 'list', url, listing, listed: listedPosts(listing, known), answer: reply.answer }
}

const newestOf = ({ listed }: FoundList): number => listed.reduce((most, { date }) => Math.max(most, date ?? 0), 0)

/** A list of favourite posts has no pager, and is not in date order. */
function looksCurated({ listing, listed }: FoundList): boolean {
  const dates = listed.flatMap(({ date }) => date ?? [])
  const steps = dates.slice(1).map((date, place) => Math.sign(date - (dates[place] as number)))
  return !listing.next && [1, -1].every((way) => steps.filter((step) => step === way).length > 1)
}

const requestForLink = (request: ListRequest, { listing }: FoundList, url: string): ListRequest & { from: string } => ({
  ...request,
  url,
  from: listing.url,
  validators: null,
})

const hasPosts = (reply: ListReply): reply is FoundList => reply.kind === 'list' && reply.listed.length > 0

/** Takes the site's name from its front page, because an inner page often has only its own, such as "Archive". */
const withNameOf = ({ listing: front }: FoundList, list: FoundList): FoundList =>
  pageKey(front.url) === '' && isSameSite(front.url, list.listing.url) && front.siteTitle
    ? { ...list, listing: { ...list.listing, siteTitle: front.siteTitle } }
    : list

/** A front page may show favourites or projects, and not the latest posts. */
const mayBePartial = (list: FoundList, known: string[]): boolean =>
  (pageKey(list.listing.url) === '' && !list.listing.next) || (known.length === 0 && looksCurated(list))

const keysOf = ({ listed }: FoundList): Set<string> => new Set(listed.map((post) => pageKey(post.url)))

/** Whether the list that `first` names as the blog is the one to follow. */
function isBetterList(blog: FoundList, first: FoundList, known: string[]): boolean {
  const [blogKeys, firstKeys] = [keysOf(blog), keysOf(first)]
  const hasKnown = (keys: Set<string>): boolean => known.some((url) => keys.has(pageKey(url)))
  const isOtherList = blogKeys.isDisjointFrom(firstKeys)
  // An established subscription does not change to another section of the site.
  if (isOtherList && known.length > 0 && !hasKnown(blogKeys)) return false
  if (newestOf(first) === 0) {
    // A menu of sections can look like a list of posts if their addresses have the same pattern.
    const isMenu = hasKnown(blogKeys) && !hasKnown(firstKeys)
    return isMenu || (!blogKeys.isSubsetOf(firstKeys) && BLOG_NAME.test(lastPart(blog.url)))
  }
  // A section may happen to contain the newest post, so a much longer list that overlaps it also wins.
  const isWhole = isUnderBlog(first.url) && !isOtherList && blogKeys.size > firstKeys.size * 2
  return isWhole || newestOf(blog) > newestOf(first)
}

/** The page that a list names as the blog, if that is the better list. */
async function preferBlogPage(
  needs: ListNeeds,
  request: ListRequest,
  first: FoundList,
  known: string[],
): Promise<FoundList> {
  const url = first.listing.blog
  if (!url) return first
  const blog = await readList(needs, requestForLink(request, first, url), known)
  if (!hasPosts(blog) || !isBetterList(blog, first, known)) return first
  const named = withNameOf(first, blog)
  // The "Blog" link may lead to only one section, so that page's own "Blog" link is tried too.
  return isUnderBlog(blog.url) && !isUnderBlog(first.url) ? preferBlogPage(needs, request, named, known) : named
}

/** The pages of the same site that may list its posts. "Blog" comes before "Archive": it shows new posts first. */
function candidatePages({ listing }: FoundList, known: string[]): string[] {
  const isInner = listing.isPost || (known.length === 0 && mayBePost(listing.url) && listing.indexes.length === 0)
  const home = isInner ? [new URL('/', listing.url).href] : []
  // A menu built by scripts has no links in the markup, so `/blog` is guessed.
  const usual = pageKey(listing.url) === '' && listing.indexes.length === 0 ? [new URL('/blog', listing.url).href] : []
  const menu = known.length === 0 ? listing.menu : []
  return [
    ...[...new Set([home, listing.blog ?? [], listing.indexes, menu].flat())].slice(0, MAX_CANDIDATE_PAGES),
    ...usual,
  ]
}

async function listFromSitemap(
  needs: ListNeeds,
  request: ListRequest,
  page: FoundList,
  known: string[],
): Promise<ListReply> {
  const { requestOptions, login } = request
  const found = await sitemapPosts(needs, { requestOptions, login }, page.listing, known)
  if (found?.kind !== 'posts') return found ?? { kind: 'no-list', problem: 'scripts' }
  // The page stays the same when a post is added, so its validators say nothing.
  const answer = { ...page.answer, validators: null }
  return { ...page, listed: found.listed, answer, sitemap: { isOrdered: found.isOrdered } }
}

/** The list on a page that has been read, or on another page of its site. */
async function listOnSite(
  needs: ListNeeds,
  request: ListRequest,
  first: FoundList,
  known: string[],
): Promise<ListReply> {
  if (hasPosts(first) && !first.listing.isPost) {
    const isUnnamed = known.length === 0 && first.listing.siteTitle === '' && pageKey(first.listing.url) !== ''
    const front =
      isUnnamed && (await readList(needs, requestForLink(request, first, new URL('/', first.listing.url).href), []))
    const list = front && front.kind === 'list' ? withNameOf(front, first) : first
    return mayBePartial(list, known) ? preferBlogPage(needs, request, list, known) : list
  }
  const read: FoundList[] = [first]
  for (const url of candidatePages(first, known)) {
    const next = await readList(needs, requestForLink(request, first, url), known)
    if (next.kind === 'wait') return next
    if (next.kind !== 'list') continue
    // A menu's "Blog" may lead to one of several sections, such as `/blog/research`.
    if (next.listed.length > 0 && isUnderBlog(next.url))
      return preferBlogPage(needs, request, withNameOf(first, next), known)
    if (next.listed.length > 0) return withNameOf(first, next)
    read.push(next)
  }
  // Some themes describe every page, the list included, as an article.
  if (first.listed.length > 0 && known.length > 0) return first
  const scripted = read.filter(({ listing }) => listing.needsScripts && !listing.isPost && !listing.refresh)
  const page = scripted.find(({ url }) => BLOG_NAME.test(lastPart(url))) ?? scripted[0]
  return page
    ? listFromSitemap(needs, request, withNameOf(first, page), known)
    : { kind: 'no-list', problem: 'no-posts' }
}

/** The list at the address that a page redirects to, or `null` if there is none. */
async function forwardTo(
  needs: ListNeeds,
  request: ListRequest & { from: string },
  known: string[],
  forwards: number,
): Promise<ListReply | null> {
  if (forwards === 0) return null
  let found = await findList(needs, request, known, forwards - 1)
  // A catch-all redirect keeps the path even if the new site lacks it, so the new site's front page is tried too.
  if (found.kind === 'missing' && !isSameSite(request.url, request.from) && pageKey(request.url) !== '')
    found = await findList(needs, { ...request, url: rootOf(request.url) }, known, forwards - 1)
  return found.kind === 'no-list' || found.kind === 'missing' ? null : found
}

/** A 404 page that leads to another site counts as a redirect. */
async function afterFailure(
  needs: ListNeeds,
  request: ListRequest,
  reply: SiteFailure,
  known: string[],
  forwards: number,
): Promise<ListReply> {
  const page = forwardingPage(request.url, reply.failure)
  const url = page && (await needs.reading.readListing(page)).refresh
  const leadsAway = url && !isSameSite(url, request.url)
  const found =
    leadsAway && (await forwardTo(needs, { ...request, url, from: request.url, validators: null }, known, forwards))
  return found || { ...reply, failure: withoutBody(reply.failure) }
}

/**
 * Finds the list of posts at an address or near it: a front page may link to the blog, a post to its homepage, and an
 * old site to a new one. The caller must judge whether a list on another site belongs to the same blog.
 */
export async function findList(
  needs: ListNeeds,
  request: ListRequest,
  known: string[],
  forwards = MAX_FORWARDS,
): Promise<ListReply> {
  const first = await readList(needs, { ...request, wantsErrorBody: true }, known)
  if ('failure' in first) return afterFailure(needs, request, first, known, forwards)
  if (first.kind !== 'list') return first
  const { refresh, movedTo, url: here } = first.listing
  const forward = async (url: string | null): Promise<ListReply | null> =>
    url ? forwardTo(needs, requestForLink(request, first, url), known, forwards) : null
  // A page that lists posts and refreshes within its site is only reloading.
  const isStub = refresh !== null && (first.listed.length === 0 || !isSameSite(refresh, here))
  const forwarded = await forward(isStub ? refresh : null)
  if (forwarded) return forwarded
  const found = await listOnSite(needs, request, first, known)
  return found.kind === 'no-list' && !isStub ? ((await forward(movedTo)) ?? found) : found
}
