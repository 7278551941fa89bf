import type { EngineEvent } from '../../shared/events'
import { type ArticleId, type Enclosure, NO_FEED } from '../../shared/model'
import type { FeedLocks } from '../articles/feed-locks'
import type { PreparedText } from '../markup/model'
import type { PageFacts } from '../sources/page/read-saved'
import type { StoredHeader } from '../storage/articles/headers'
import { UNKNOWN_SITE } from '../storage/articles/standalone'
import type { Stores } from '../storage/stores'
import { comparableTitle, isRewordingOf } from '../text/comparable'
import { addressToKeep, hasSameSlug, titleOfLink } from './page-addresses'

export interface StoreNeeds extends Stores {
  locks: FeedLocks
  emit(event: EngineEvent): void
}

/** What was found at a saved address. */
export interface FoundPage {
  /** After any redirects. */
  url: string
  facts: Partial<PageFacts>
  enclosures?: Enclosure[]
}

const NO_TEXT: PreparedText = { html: '', text: '', excerpt: '', words: 0, pictures: [], looksLikeExcerpt: true }

/**
 * A site may redirect many deleted pages to one unrelated page. If the link came with a title, the page's title must
 * resemble it.
 */
function isIntendedPage(asked: string, ownTitle: string | null, { url, facts }: FoundPage): boolean {
  if (ownTitle === null || hasSameSlug(asked, url)) return true
  const [own, found] = [comparableTitle(ownTitle), comparableTitle(facts.title ?? '')]
  return found !== '' && (own.includes(found) || found.includes(own) || isRewordingOf(own, found))
}

async function describe(needs: StoreNeeds, id: ArticleId, found: FoundPage): Promise<StoredHeader | undefined> {
  const { articles, textStore } = needs
  const [article] = await articles.reads.headersByIds([id])
  const site = await articles.reads.siteOfArticle(id)
  // A subscription has adopted the article in the meantime, and its feed now supplies these details.
  if (!article?.url || !site) return article
  const { title: pageTitle, author = '', categories = [], language = null, date = null, ...facts } = found.facts
  const ownTitle = article.title === titleOfLink(article.url) ? null : article.title
  const isIntended = isIntendedPage(article.url, ownTitle, found)
  const url = isIntended ? addressToKeep(found.url, facts.canonical ?? null) : article.url

  const [duplicate] = await articles.reads.storedAt([url], id)
  if (duplicate) {
    await textStore.writes.takeFullerTexts([{ survivor: duplicate.id, twin: id }])
    await articles.writes.mergeDuplicate(id, duplicate.id)
    needs.emit({ type: 'content', ids: [id, duplicate.id] })
    return duplicate
  }
  const title = ownTitle ?? (pageTitle || titleOfLink(url))
  // The source decides what the address guard allows, so it must be an address that was really fetched. A canonical
  // address is only a claim.
  const reached = isIntended ? found.url : article.url
  const source = site.source === UNKNOWN_SITE.source ? site.source : reached
  const known = await textStore.reads.article(id, 'feed')
  const content = { title, author: author || (known?.author ?? ''), categories, language, image: null, source }
  await textStore.writes.putArticles([
    { id, content: { ...content, enclosures: found.enclosures ?? [], text: NO_TEXT } },
  ])
  const { siteOfPage } = await import('./save-links')
  await articles.writes.describePage(id, { url, title, date, site: siteOfPage(url, source, facts.siteName) })
  needs.emit({ type: 'content', ids: [id] })
  return { ...article, url, title }
}

/**
 * Updates a saved link with the title, author, date and address of its page, and returns its header. If the library
 * already has that page, the link is merged into it, and that article's header is returned.
 */
export function describeSavedPage(
  needs: StoreNeeds,
  id: ArticleId,
  found: FoundPage,
): Promise<StoredHeader | undefined> {
  // All feeds are locked, because any of them may be about to store the same address.
  const feedIds = needs.catalogue.feeds.all().map((feed) => feed.id)
  return needs.locks.hold([NO_FEED, ...feedIds], () => describe(needs, id, found))
}
