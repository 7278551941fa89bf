import type { EngineEvent } from '../../shared/events'
import type { ArticleId } from '../../shared/model'
import { noteSummaries } from '../articles/download-requests'
import { showsSummary } from '../articles/excerpts'
import type { RequestOptions } from '../http/model'
import type { SiteClient } from '../http/site-client'
import type { Extraction, LaterPage, PagePost } from '../markup/model'
import type { extractLaterPage, extractPage } from '../markup/prepare-items'
import type { BackgroundWork } from '../runtime/background-work'
import type { StoredHeader } from '../storage/articles/headers'
import type { Stores } from '../storage/stores'
import type { WebDocument } from '../text/web-document'
import type { Remote } from '../workers/remote'
import { type FetchNeeds, pageSetback, type Saving, type Setback } from './fetch-politely'
import { type PageReader, readLaterPages } from './later-pages'
import { leadsToOtherSite, type Publisher, publisherOf } from './publisher'
import { SharedFetches } from './shared-fetches'
import { wordsOf } from '../runtime/refusal'

export interface FullTextNeeds extends FetchNeeds, Stores {
  reading: Remote<{ extractPage: typeof extractPage; extractLaterPage: typeof extractLaterPage }>
  site: SiteClient
  background: BackgroundWork
  emit(event: EngineEvent): void
}

const MAX_REFRESHES = 3
const NO_BETTER: Setback = { kind: 'hopeless', message: { id: 'library.noBetterText' } }

export const PAGES_MISSING: Setback = {
  kind: 'hopeless',
  message: { id: 'library.laterPagesMissing' },
  isPartial: true,
}
export const NOT_A_PAGE: Setback = { kind: 'hopeless', message: { id: 'library.notAWebPage' } }

type Post = Pick<StoredHeader, 'id' | 'title'> & Pick<PagePost, 'url' | 'isLink'>
type Extracted = Extract<Extraction, { kind: 'extracted' }>

/** The text of a post's page, if it is better than the feed's. */
async function extract(
  { textStore, reading, background }: FullTextNeeds,
  { id, title, url, isLink }: Post,
  document: WebDocument,
  later: LaterPage[] = [],
): Promise<Extraction | Setback> {
  if (!/^$|html|xml/i.test(document.contentType ?? '')) return NOT_A_PAGE
  const feedHtml = (await textStore.reads.article(id, 'feed'))?.html ?? ''
  // The address guard judges the page's links by the page's own address, which may be public when the feed's is not.
  const extraction = await reading
    .extractPage(document, { title, url, isLink, feedHtml, source: document.url }, later)
    .catch((error: unknown): Setback => ({ kind: 'hopeless', message: wordsOf(error) }))
  return background.closing ? { kind: 'interrupted', message: { id: 'library.closing' } } : extraction
}

async function store(
  { articles, textStore, emit }: FullTextNeeds,
  id: ArticleId,
  { text, nextPage }: Extracted,
  source: string,
): Promise<void> {
  // Pages are missing, and only articles marked as excerpts are reported as incomplete offline.
  if (nextPage) await articles.writes.markExcerpt(id)
  await textStore.writes.putFullText(id, text, source, nextPage ? 'partial' : 'whole')
  emit({ type: 'content', ids: [id] })
}

/** If the page continues where the feed's text ends, the feed gives only summaries. */
async function learnFromPage(
  needs: FullTextNeeds,
  article: StoredHeader,
  { continuesFeed, text }: Extracted,
): Promise<void> {
  if (!article.excerpt && continuesFeed && showsSummary(article.words, text.words))
    await noteSummaries(needs, article.feedId, needs.clock.now())
}

/** For a page that has been fetched for another reason. An article of several pages is left to the queue. */
export async function keepPageText(needs: FullTextNeeds, post: Post, document: WebDocument): Promise<Saving> {
  const found = await extract(needs, post, document)
  if (found.kind !== 'extracted') return found.kind === 'no-better' ? NO_BETTER : found
  if (found.nextPage) await needs.articles.writes.queueDownloads([{ id: post.id, page: 'if-missing' }])
  else await store(needs, post.id, found, document.url)
  const [article] = await needs.articles.reads.headersByIds([post.id])
  if (article) await learnFromPage(needs, article, found)
  return { kind: 'saved' }
}

/** Intercepts each request for an article's page. It fetches saved pages itself, and leaves posts to `asPost`. */
export interface PageRoute {
  save(
    article: StoredHeader,
    options: RequestOptions,
    asPost: (article: StoredHeader) => Promise<Saving>,
  ): Promise<Saving>
}

/** Fetches posts' pages, and stores the text of those that have more than the feed. */
export class FullTexts {
  private readonly fetches: SharedFetches<ArticleId, Saving>

  constructor(
    private readonly needs: FullTextNeeds,
    private readonly route: PageRoute,
  ) {
    this.fetches = new SharedFetches(needs.http)
  }

  save(article: StoredHeader, options: RequestOptions): Promise<Saving> {
    return this.fetches.run(article.id, options, (own) =>
      this.route.save(article, own, (post) => this.download(post, own)),
    )
  }

  private async download(article: StoredHeader, options: RequestOptions): Promise<Saving> {
    const { articles } = this.needs
    const { id, url } = article
    const feed = await publisherOf(this.needs, article)
    if (!feed || !url) return { kind: 'hopeless', message: { id: 'library.noPage' } }
    const extraction = await this.read(
      url,
      feed,
      { id, title: article.title, url, isLink: leadsToOtherSite(url, feed) },
      options,
    )
    if (extraction.kind === 'no-better') {
      if (extraction.isWhole && article.excerpt) {
        await articles.writes.markWhole([id])
        this.needs.emit({ type: 'content', ids: [id] })
      }
      return NO_BETTER
    }
    if (extraction.kind !== 'extracted') return extraction
    await learnFromPage(this.needs, article, extraction)
    return extraction.nextPage ? PAGES_MISSING : { kind: 'saved' }
  }

  /** Stores the text of a post's page and its further pages. Follows a meta refresh, as a browser would. */
  private async read(
    first: string,
    feed: Publisher,
    post: Post,
    requestOptions: RequestOptions,
  ): Promise<Extraction | Setback> {
    const { needs } = this
    const fetch = async (url: string, from: string): Promise<WebDocument | Setback> => {
      const login = feed.credentials
      const reply = await needs.site.fetch({ url, from, requestOptions, expects: 'page', robots: 'ignore', login })
      return reply.kind === 'page' ? reply.document : pageSetback(needs, reply, url)
    }
    let step = { url: first, from: feed.url }
    for (let refreshes = 0; ; refreshes++) {
      const page = await fetch(step.url, step.from)
      if ('kind' in page) return page
      const found = await this.extractWhole(post, page, fetch)
      if (found.kind === 'extracted') await store(needs, post.id, found, page.url)
      const next = found.kind === 'no-better' && !found.isWhole && found.leadsTo
      if (!next || refreshes === MAX_REFRESHES) return found
      step = { url: next, from: page.url }
    }
  }

  private async extractWhole(post: Post, page: WebDocument, fetch: PageReader['fetch']): Promise<Extraction | Setback> {
    const { needs } = this
    const found = await extract(needs, post, page)
    if (found.kind !== 'extracted' || !found.nextPage) return found
    const later = await readLaterPages(
      // A page that cannot be parsed counts as permanently missing.
      { fetch, extract: (document, place) => needs.reading.extractLaterPage(document, place).catch(() => null) },
      { title: post.title, url: page.url, text: found.text.text, nextPage: found.nextPage },
    )
    return Array.isArray(later) ? extract(needs, post, page, later) : later
  }
}
