import { DAY, SECOND } from '../../../shared/time'
import type { IncomingPost } from '../../articles/batch'
import type { Sighting } from '../../articles/coverage/latest-run'
import { recordCoverage } from '../../articles/coverage/record-coverage'
import type { Batch, SourceListing } from '../../articles/ingest-model'
import type { HttpFailure, Validators } from '../../http/model'
import type { SiteFailure, SiteRequest } from '../../http/site-client'
import type { FoundList } from '../../sources/page/find-list'
import type { KnownPosts } from '../../sources/page/known-posts'
import { comparedPosts, linkOnly } from '../../sources/page/listed-posts'
import { isDated, newestFirst } from '../../sources/page/list-order'
import type { ListedPost } from '../../sources/page/model'
import { isSitemapPost } from '../../sources/page/sitemap-list'
import { unmoved } from '../../storage/catalogue/feeds'
import type { FeedRecord } from '../../storage/catalogue/records'
import { listPageOf, type ListRecord } from '../../storage/catalogue/sources'
import type { PollParts } from '../driver'
import { newLinksIn, retitledIn } from './new-links'
import { FIRST_POSTS, hashOf, type ListNews, newsIn, passedOverIn, splitNews } from './page-news'
import { newsInSitemap, passedOverInSitemap, type SitemapNews } from './sitemap-news'

/** One reading of a page that lists a blog's posts: a followed page, or one that stands in for a feed. */
export interface Reading {
  parts: PollParts
  feed: FeedRecord
  /** The record of the previous reading. */
  before: ListRecord | null
  known: KnownPosts
  asking: Pick<SiteRequest, 'requestOptions' | 'login'>
}

type Wait = SiteFailure & { kind: 'wait' }

/** How many pages of a list are searched for a known post. */
export const PAGES_TO_RECOGNISE = 3
const MAX_DECLARED_FEEDS = 10

/** Whether this is the first check of a site whose `Crawl-delay` makes its first posts too slow to wait for. */
export const isSlowStart = ({ parts, feed, before }: Reading, url: string): boolean =>
  feed.lastSuccessAt === null && !before && parts.site.crawlDelayOf(url) >= SECOND

/** Some servers answer 304 for ever, so the whole page is asked for once a day. */
export const validatorsFor = ({ parts, before }: Reading, url: string): Validators | null =>
  before?.url === url && Math.abs(parts.clock.now() - (before.readAt ?? 0)) < DAY ? before.validators : null

export function listingOf(feed: FeedRecord, { listing, listed }: FoundList, hasStoredPost: boolean): SourceListing {
  const title = listing.siteTitle === listPageOf(feed)?.siteTitle ? feed.title : listing.siteTitle
  return { url: listing.url, title, uid: null, posts: comparedPosts(listed), hasStoredPost }
}

const isForbiddenOrTooLarge = (failure: HttpFailure): boolean =>
  failure.problem === 'too-large' || (failure.problem === 'status' && [401, 402, 403].includes(failure.status))

/** The order of a list with no dates is found by fetching a post from each end. */
async function runsFromOldest(
  { parts, known, asking }: Reading,
  { listing, listed, sitemap }: FoundList,
): Promise<boolean> {
  if (sitemap || isDated(listed) || listing.next || listed.length <= FIRST_POSTS) return false
  const dateOf = async (entry: ListedPost): Promise<number | null> => {
    const stored = known.find(entry)
    if (stored) return stored.date
    const reply = await parts.site.fetch({ ...asking, url: entry.url, from: listing.url, expects: 'page' })
    const read = reply.kind === 'page' ? await parts.reading.readPost(reply.document, entry) : null
    return read?.kind === 'post' ? read.post.date : null
  }
  // The first entry may be pinned, so the second is used.
  const [early, late] = [await dateOf(listed[1] as ListedPost), await dateOf(listed.at(-1) as ListedPost)]
  return early !== null && late !== null && early < late
}

/** Returns `retry` at a page's first failure, since its site may be in the middle of a deployment. */
async function readEntry(
  { parts, before, asking }: Reading,
  entry: ListedPost,
  { listing, sitemap }: FoundList,
): Promise<{ kind: 'post'; post: IncomingPost } | { kind: 'retry' | 'other' } | Wait> {
  const reply = await parts.site.fetch({ ...asking, url: entry.url, from: listing.url, expects: 'page' })
  if (reply.kind === 'wait') return reply
  const read = reply.kind === 'page' ? await parts.reading.readPost(reply.document, entry).catch(() => null) : null
  if (read && sitemap && !isSitemapPost(read)) return { kind: 'other' }
  if (read && read.kind !== 'moved') return read
  const wasTried = before?.retrying?.includes(hashOf(entry))
  const mayRecover = reply.kind === 'failed' || (reply.kind === 'missing' && !isForbiddenOrTooLarge(reply.failure))
  // A sitemap gives no title to store a post by, so its pages are retried for as long as they may recover.
  if (sitemap) return { kind: mayRecover && (reply.kind === 'failed' || !wasTried) ? 'retry' : 'other' }
  return mayRecover && !wasTried ? { kind: 'retry' } : { kind: 'post', post: linkOnly(entry) }
}

const byDate = (a: { date: number | null }, b: { date: number | null }): number => (b.date ?? 0) - (a.date ?? 0)

/** Fetches and stores a list's new posts, and returns its new record; `null` if ingest did not take them. */
export async function takeList(
  reading: Reading,
  list: FoundList,
  source: SourceListing,
): Promise<{ kind: 'read'; record: ListRecord } | { kind: 'no-list'; problem: 'no-posts' } | Wait | null> {
  const { parts, feed, before, known } = reading
  const { ingest, catalogue, clock } = parts
  const { listing, answer, sitemap } = list
  const oldestFirst = before?.url === list.url ? before.oldestFirst : await runsFromOldest(reading, list)
  const listed = oldestFirst ? list.listed.toReversed() : list.listed
  const newest = feed.newestPostAt
  const seen = { known, newest, passedOver: before?.passedOver ?? [] }
  const news: ListNews & SitemapNews = sitemap
    ? newsInSitemap(listed, sitemap.isOrdered, seen)
    : { ...newsIn(listed, listing.next === null && before?.url === list.url, seen), postponed: [] }
  const newLinks = newLinksIn(listed, known)
  const isRelinked = newest !== null && (!news.anchored || newLinks.size > 0)
  const store = async (items: Batch['items'], described = source): Promise<boolean> => {
    if (items.length === 0 && newLinks.size === 0 && !feed.ownership.isVouchedFor) return true
    const batch = { feed, items, truncated: true, readFrom: 'pages', isRelinked, newLinks, listing: described } as const
    return (await ingest(batch, 'followed page')).kind === 'stored'
  }

  // On a slow site the first posts show at once by title and link, and get their texts one by one. Undated posts wait
  // for their page, since an article's position in the timeline is fixed when it is stored.
  const showsEarly = isSlowStart(reading, listing.url)
  const wanted = showsEarly ? newestFirst(listed).slice(0, FIRST_POSTS) : news.posts
  const ownSource = showsEarly ? { ...source, hasStoredPost: true } : source
  if (showsEarly) await store(wanted.filter((entry) => entry.date !== null && !known.find(entry)).map(linkOnly))
  const read = new Map<ListedPost, IncomingPost>()
  const toRetry: ListedPost[] = []
  for (const entry of wanted) {
    const result = await readEntry(reading, entry, list)
    // If only some were stored, the rest would later be mistaken for history.
    if (result.kind === 'wait') return result
    if (result.kind === 'retry') toRetry.push(entry)
    if (result.kind !== 'post') continue
    read.set(entry, result.post)
    if (showsEarly) await store([result.post], ownSource)
  }

  if (newest === null && read.size === 0 && !showsEarly) return { kind: 'no-list', problem: 'no-posts' }
  // Only their own pages tell which of a sitemap's posts are the latest.
  if (sitemap && newest === null && !showsEarly)
    for (const [entry] of [...read].toSorted(([, a], [, b]) => byDate(a, b)).slice(FIRST_POSTS)) read.delete(entry)
  const posts = [...read.values()]
  const retitled = isRelinked ? retitledIn(listed, posts, known) : []
  for (const [old, url] of retitled) newLinks.set(old, url)
  // The stored posts get their new addresses first, so that the batch finds them there.
  if (newLinks.size > 0 && !(await store([]))) return null
  newLinks.clear()
  const doubtful = (news.doubtful ?? []).flatMap((entry) => read.get(entry) ?? [])
  const { past } = splitNews(posts, newest, news.anchored, doubtful)
  const sightings = listed.flatMap((entry): Sighting[] => {
    const post = read.get(entry)
    const stored = known.find(post ?? entry)
    if (stored) return [{ date: stored.date, stored: { date: stored.date, isEdited: false } }]
    return post ? [{ date: post.date, stored: null }] : []
  })
  if (sitemap) sightings.sort(byDate)
  const items = posts.map((post) => ({ ...post, read: past.includes(post) }))
  if (!(await store(items, ownSource))) return null
  await catalogue.record((tx) => unmoved(tx, feed) && recordCoverage(tx, feed.id, { sightings }, clock.now()))
  for (const post of posts) known.add(post)
  const record = {
    url: list.url,
    siteTitle: listing.siteTitle,
    validators: toRetry.length > 0 ? null : answer.validators,
    readAt: clock.now(),
    passedOver: sitemap
      ? passedOverInSitemap(listed, known, [...toRetry, ...news.postponed])
      : passedOverIn(listed, seen, toRetry),
    retrying: toRetry.map(hashOf),
    oldestFirst,
    feeds: listing.feeds.slice(0, MAX_DECLARED_FEEDS),
  }
  return { kind: 'read', record }
}
