import type { SiteClient, SiteFailure, SiteRequest } from '../../http/site-client'
import { isUnderBlog, pageKey } from './addresses'
import type { ListedPost, Listing, PostPage } from './model'
import type { PageJobs } from './page-jobs'
import { newestInSitemap, postsInSitemap } from './sitemap-posts'
import type { Remote } from '../../workers/remote'

interface Needs {
  site: SiteClient
  reading: Remote<PageJobs>
}

type RequestSettings = Pick<SiteRequest, 'requestOptions' | 'login'>

/** The posts of a site whose own list is built by scripts. */
export interface SitemapPosts {
  kind: 'posts'
  /** Only those whose pages were read have a title and a date. */
  listed: ListedPost[]
  /** Whether they are newest first. */
  isOrdered: boolean
}

const MAX_SITEMAPS = 8
const MAX_PAGES = 20_000
/** Limited because every listed address that is not stored as an article is kept in the subscription's record. */
const MAX_POSTS = 1000
const SAMPLE_POSTS = 5

/** A sitemap lists every kind of page, so one counts as a post only if it has a date or is in a blog's folder. */
export const isSitemapPost = (read: PostPage | null): read is Extract<PostPage, { kind: 'post' }> =>
  read?.kind === 'post' && read.post.html !== '' && (read.dated || isUnderBlog(read.post.url ?? ''))

/** The pages of the first sitemap that has any, with all the parts of an index. */
async function readSitemaps({ site, reading }: Needs, settings: RequestSettings, listing: Listing) {
  const found = { kind: 'pages' as const, pages: [] as string[], modified: {} as Record<string, number> }
  const named = new Set([...listing.sitemaps, ...site.sitemapsOf(listing.url)])
  const guesses = usualSitemaps(listing.url).filter((url) => !named.has(url))
  const parts = [...named]
  /** For the address guard: an index may be on another host than the page. */
  const namedBy = new Map<string, string>()
  for (let count = 0; count < MAX_SITEMAPS + guesses.length; count++) {
    const url = parts.shift() ?? (found.pages.length === 0 ? guesses.shift() : undefined)
    if (!url) break
    const reply = await site.fetch({ ...settings, url, from: namedBy.get(url) ?? listing.url, expects: 'feed' })
    if (reply.kind === 'wait' || reply.kind === 'failed') return reply
    if (reply.kind !== 'page') continue
    const { pages, sitemaps, modified } = await reading.readSitemap(reply.document, [], MAX_PAGES)
    found.pages = found.pages.concat(pages)
    Object.assign(found.modified, modified)
    for (const part of sitemaps.slice(0, MAX_SITEMAPS)) {
      parts.push(part)
      namedBy.set(part, reply.document.url)
    }
  }
  return found
}

/** Lists a site's posts by its sitemap. `null` if it has none, or its posts have no pages that can be read. */
export async function sitemapPosts(
  needs: Needs,
  settings: RequestSettings,
  listing: Listing,
  known: string[],
): Promise<SitemapPosts | SiteFailure | null> {
  const sitemap = await readSitemaps(needs, settings, listing)
  if (sitemap.kind !== 'pages') return sitemap
  const urls = postsInSitemap(sitemap.pages, listing.url, known)
  const ordered = newestInSitemap(urls, sitemap.modified)
  if (!ordered && urls.length > MAX_POSTS) return null
  const entries = (ordered ?? urls).slice(0, MAX_POSTS).map((url): ListedPost => ({ url, title: '', date: null }))
  const result = (listed: ListedPost[]): SitemapPosts => ({ kind: 'posts', listed, isOrdered: ordered !== null })

  // New posts come first and stored ones after them, as in a site's own list.
  const knownKeys = new Set(known.map(pageKey))
  const { fresh = [], stored } = Object.groupBy(entries, ({ url }) =>
    knownKeys.has(pageKey(url)) ? 'stored' : 'fresh',
  )
  if (stored) return result([...fresh, ...stored])

  const sample: ListedPost[] = []
  for (const entry of entries.slice(0, SAMPLE_POSTS * 2)) {
    if (sample.length === SAMPLE_POSTS) break
    const reply = await needs.site.fetch({ ...settings, url: entry.url, from: listing.url, expects: 'page' })
    if (reply.kind === 'wait') return reply
    const read = reply.kind === 'page' ? await needs.reading.readPost(reply.document, entry) : null
    if (isSitemapPost(read)) sample.push({ url: entry.url, title: read.post.title, date: read.post.date })
  }
  // A single-page app may serve the same empty page at every address.
  if (new Set(sample.map(({ title }) => title)).size < Math.min(2, Math.max(1, entries.length))) return null
  return result(entries.map((entry) => sample.find(({ url }) => url === entry.url) ?? entry))
}

/** In order: the standard name, Astro's and Gatsby's, that of WordPress's plug-ins, and that of older Gatsby sites. */
const USUAL_NAMES = ['sitemap.xml', 'sitemap-index.xml', 'sitemap_index.xml', 'sitemap/sitemap-index.xml']

/** Where a site's sitemap may be if neither its pages nor its robots.txt name one, likeliest first. */
export function usualSitemaps(pageUrl: string): string[] {
  // A blog in a folder may have a sitemap of its own, or its posts in that of the whole site.
  const beside = USUAL_NAMES.slice(0, 2).map((name) => new URL(name, pageUrl).href)
  return [...new Set([...beside, ...USUAL_NAMES.map((name) => new URL(`/${name}`, pageUrl).href)])]
}
