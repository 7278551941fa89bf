import type { ArticleId, Enclosure } from '../../shared/model'
import { readableHost } from '../../shared/readable-host'
import { withHash } from '../articles/batch'
import type { BatchPost, Ingest } from '../articles/ingest-model'
import { leadsToOtherSite } from '../downloads/publisher'
import { boundedItem } from '../feed/bounds'
import { openingHash } from '../feed/opening'
import { textHash } from '../feed/text-hash'
import { rootOf, siteOf } from '../http/addresses'
import type { Clock } from '../runtime/clock'
import type { PageToKeep } from '../storage/articles/saved-pages'
import { postAddress, type PostSite, UNKNOWN_SITE } from '../storage/articles/standalone'
import type { Stores } from '../storage/stores'
import { withoutAnchor } from '../text/post-address'
import { withoutLogin } from '../text/web-address'
import { titleOfLink } from './page-addresses'

export interface LinkToSave {
  /** As returned by `webAddress`. */
  url: string
  /** If missing, the page's own title is used. */
  title?: string
  author?: string
  /** Defaults to now. It is also the article's date, unless `publishedAt` or the page gives one. */
  savedAt?: number | null
  publishedAt?: number | null
  /** The whole text, not yet sanitised. With it, only the pictures are fetched. */
  html?: string
  /** Set if `html` is only a summary, so that the page must still be fetched. */
  isSummary?: boolean
  siteName?: string
  language?: string | null
  categories?: string[]
  enclosures?: Enclosure[]
  read?: boolean
  later?: boolean
  /**
   * Where the link came from, for the address guard: the link itself if the reader typed it. Without a source, the link
   * cannot lead into a private network.
   */
  source?: string
  /** Tried if `url` gives no connection. */
  fallbackUrl?: string
}

export interface SavedLinks {
  /** The article of each link, in the same order. Repeated links share an id. */
  ids: ArticleId[]
  /** The articles that had not been saved before. */
  added: ArticleId[]
}

export interface SaveNeeds extends Pick<Stores, 'articles' | 'catalogue'> {
  ingest: Ingest
  clock: Clock
}

export const siteOfPage = (url: string, source: string, name = ''): PostSite => ({
  title: name || readableHost(siteOf(url)),
  homepage: rootOf(url),
  feedUrl: null,
  source,
})

function postOf(link: LinkToSave, stored: { url: string | null; title: string } | null): BatchPost {
  const { html = '', author = '', read, source = UNKNOWN_SITE.source } = link
  const url = stored?.url ?? withoutAnchor(link.url)
  const title =
    stored?.title ?? (link.title?.trim() && link.title.trim() !== link.url ? link.title.trim() : titleOfLink(url))
  const hashes = html ? { textHash: textHash(html), opening: openingHash(html) } : { textHash: '', opening: '' }
  const date = link.publishedAt ?? link.savedAt ?? null
  const { categories = [], enclosures = [], language = null, isSummary, siteName } = link
  const rest = { guid: null, categories, enclosures, language, image: null }
  const post = withHash(boundedItem({ ...rest, ...hashes, url, title, author, date, html, baseUrl: url }))
  return { ...post, read, isSummary, site: siteOfPage(url, source, siteName) }
}

/**
 * Stores links as saved pages, and leaves fetching them to the download queue. A link that was saved before is left
 * unchanged, so it is safe to repeat.
 */
export async function saveLinks(
  needs: SaveNeeds,
  given: LinkToSave[],
  origin: 'import' | 'saved page',
): Promise<SavedLinks> {
  const links = given.map((link) => ({ ...link, url: withoutLogin(link.url) }))
  const { articles, catalogue, ingest, clock } = needs
  const stored = await articles.reads.storedAt(links.map(({ url }) => url))
  const items = links.map((link, index) => postOf(link, stored[index] ?? null))
  const ingested = await ingest({ feed: null, items, truncated: true, readFrom: 'pages' }, origin)
  if (ingested.kind !== 'stored') throw new Error(`Links with no subscription came back as ${ingested.kind}`)

  // Ingest gives no id for a link that the batch repeats.
  const byAddress = new Map<string, ArticleId>()
  const pages = links.map((link, index): PageToKeep => {
    const address = postAddress(items[index]?.url ?? null)
    const id = ingested.ids[index] ?? (byAddress.get(address) as ArticleId)
    if (!byAddress.has(address)) byAddress.set(address, id)
    const post = stored[index]
    const feed = post && catalogue.feeds.get(post.feedId)
    return {
      id,
      isLinkPost: feed ? leadsToOtherSite(post.url, feed) : false,
      savedAt: link.savedAt ?? clock.now(),
      later: link.later ?? false,
      fallbackUrl: link.fallbackUrl ?? null,
      trustedSource: link.source === link.url ? link.url : null,
    }
  })
  return { ids: pages.map(({ id }) => id), added: await articles.writes.keepPages(pages) }
}
