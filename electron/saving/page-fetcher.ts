import { type ArticleId, NO_FEED } from '../../shared/model'
import type { Enclosures } from '../downloads/enclosures'
import { pageSetback, type Saving, type Setback } from '../downloads/fetch-politely'
import { type FullTextNeeds, NOT_A_PAGE, PAGES_MISSING, type PageRoute } from '../downloads/full-text'
import type { HttpFailure, RequestOptions } from '../http/model'
import type { PageReply } from '../http/site-client'
import { wordsOf } from '../runtime/refusal'
import type { PageJobs } from '../sources/page/page-jobs'
import type { SavedReading } from '../sources/page/read-saved'
import type { StoredHeader } from '../storage/articles/headers'
import { UNKNOWN_SITE } from '../storage/articles/standalone'
import type { Remote } from '../workers/remote'
import { fileNameIn, hasSameSlug, isDeadEnd } from './page-addresses'
import { describeSavedPage, type StoreNeeds } from './store-page'

export type PageFetcherNeeds = FullTextNeeds & StoreNeeds & { reading: Remote<Pick<PageJobs, 'readSaved'>> }

type Fetched = { url: string; bytes: Uint8Array | null } & Exclude<SavedReading, { kind: 'moved' }>
type FetchedFile = Extract<Fetched, { kind: 'file' }>
type FetchAsPost = (article: StoredHeader) => Promise<Saving>

const MAX_REFRESHES = 3
const SAVED: Saving = { kind: 'saved' }
const PROBLEMS_WORTH_TRYING_HTTP: HttpFailure['problem'][] = [
  'unreachable',
  'certificate',
  'garbled',
  'silent',
  'proxy',
]
const hopeless = (id: 'saving.deadEnd' | 'saving.wall' | 'saving.noText'): Setback => ({
  kind: 'hopeless',
  message: { id },
})

const DOCUMENT_TYPE = /^application\/(?:pdf|epub\+zip)$/

/** Its first bytes were not kept, so its address and its server's label have to do. */
function typeOfLargeFile(url: string, contentType = ''): string {
  if (/\.pdf$/i.test(new URL(url).pathname)) return 'application/pdf'
  return contentType.replace(/;.*/s, '').trim().toLowerCase() || 'application/octet-stream'
}

/** Fetches the pages of saved links, in the background or at the reader's request, and records why a fetch failed. */
export class PageFetcher implements PageRoute {
  constructor(
    private readonly needs: PageFetcherNeeds,
    private readonly enclosures: Pick<Enclosures, 'saveLinked' | 'keep' | 'remove'>,
  ) {}

  async save(article: StoredHeader, options: RequestOptions, fetchAsPost: FetchAsPost): Promise<Saving> {
    const { articles, background } = this.needs
    const record = article.kept ? await articles.reads.savedRecord(article.id) : undefined
    if (!record || !article.url) return fetchAsPost(article)
    const isBareLink = article.feedId === NO_FEED && article.words === 0
    const found = isBareLink ? await this.fetchLink(article.id, article.url, record.fallbackUrl, options) : null
    if (background.closing) return { kind: 'interrupted', message: { id: 'library.closing' } }
    const first = !found
      ? await fetchAsPost(article)
      : 'url' in found
        ? await this.store(article.id, found, fetchAsPost)
        : found
    const mayBeFile = first === NOT_A_PAGE || (!found && first.kind === 'hopeless' && first.isTooLarge)
    const saving = mayBeFile ? await this.attachFile(article.id, article.url, options) : first
    // A failed attempt is not recorded as a problem if an earlier one stored the whole text.
    const isWhole = saving.kind === 'saved' || (await this.hasText(article.id))
    if (saving.kind !== 'interrupted')
      await articles.writes.noteFetchProblem(
        article.id,
        isWhole ? null : saving.message,
        !isWhole && saving.kind === 'hopeless' && !saving.isPartial,
      )
    return saving
  }

  private async hasText(id: ArticleId): Promise<boolean> {
    return (await this.needs.textStore.reads.article(id))?.hasWholeText === true
  }

  /** Fetches a link, and follows meta refreshes as a browser would. */
  private async fetchLink(
    id: ArticleId,
    asked: string,
    fallbackUrl: string | null,
    requestOptions: RequestOptions,
  ): Promise<Fetched | Setback> {
    const { needs } = this
    const fetch = (url: string, from: string): Promise<PageReply> =>
      needs.site.fetch({ url, from, requestOptions, expects: 'page', robots: 'ignore' })
    let step = { url: asked, from: ((await needs.articles.reads.siteOfArticle(id)) ?? UNKNOWN_SITE).source }
    for (let refreshes = 0; refreshes <= MAX_REFRESHES; refreshes++) {
      let reply = await fetch(step.url, step.from)
      if (
        refreshes === 0 &&
        fallbackUrl &&
        reply.kind === 'failed' &&
        PROBLEMS_WORTH_TRYING_HTTP.includes(reply.failure.problem)
      )
        reply = await fetch(fallbackUrl, step.from)
      if (reply.kind === 'missing' && reply.failure.problem === 'too-large') {
        const type = typeOfLargeFile(step.url, reply.failure.contentType)
        // Other large files are fetched only on request: imported bookmarks may link to disk images.
        const isWanted = DOCUMENT_TYPE.test(type) || (requestOptions.priority === 'user' && !type.includes('html'))
        if (isWanted) return { kind: 'file', type, url: step.url, bytes: null }
      }
      if (reply.kind !== 'page') return pageSetback(needs, reply, step.url)
      const { url, bytes } = reply.document
      if (isDeadEnd(asked, url)) return hopeless('saving.deadEnd')
      const reading = await needs.reading
        .readSaved(reply.document)
        .catch((error: unknown): Setback => ({ kind: 'hopeless', message: wordsOf(error) }))
      if ('message' in reading) return reading
      if (reading.kind !== 'moved') return { ...reading, url, bytes }
      step = { url: reading.url, from: url }
    }
    return pageSetback(needs, { kind: 'missing', failure: { problem: 'redirects' } }, asked)
  }

  private async store(id: ArticleId, found: Fetched, fetchAsPost: FetchAsPost): Promise<Saving> {
    const { needs } = this
    if (found.kind === 'file') return this.storeFile(id, found)
    if (found.kind !== 'page') {
      // The link keeps its own address, or all the links that redirect to one login page would be merged.
      const [link] = await needs.articles.reads.headersByIds([id])
      // Only a bare link is updated, because updating erases an imported summary.
      if (link?.url && link.words === 0 && found.facts.title && hasSameSlug(link.url, found.url))
        await describeSavedPage(needs, id, { url: link.url, facts: { ...found.facts, canonical: null } })
      return hopeless(found.kind === 'wall' ? 'saving.wall' : 'saving.noText')
    }
    const article = await describeSavedPage(needs, id, found)
    // The link may have been merged into an existing article that already has its text.
    if (!article || (article.id !== id && (!article.excerpt || (await this.hasText(article.id))))) return SAVED
    // An article of several pages is joined in the same way as a feed's post. If that fails permanently, the first page
    // is kept.
    const whole = found.text.isCut ? await fetchAsPost(article) : null
    if (whole && (whole.kind !== 'hopeless' || whole.isPartial)) return whole
    await needs.textStore.writes.putFullText(article.id, found.text, found.url, whole ? 'partial' : 'whole')
    if (article.id !== id) {
      await needs.articles.writes.noteFetchProblem(article.id, null)
      await needs.articles.writes.prioritiseDownload(article.id)
    }
    needs.emit({ type: 'content', ids: [article.id] })
    return whole ? PAGES_MISSING : SAVED
  }

  /**
   * Stores a file as the article's only enclosure. A file that was too large to fetch as a page is downloaded like a
   * podcast episode.
   */
  private async storeFile(id: ArticleId, { url, type, bytes }: FetchedFile): Promise<Saving> {
    const facts = { title: fileNameIn(url) }
    const article = await describeSavedPage(this.needs, id, {
      url,
      facts,
      enclosures: [{ url, type, bytes: bytes?.length ?? null, seconds: null }],
    })
    return article?.id === id ? this.keepFile(id, { url, type, bytes }) : SAVED
  }

  /**
   * Attaches a file to an article that already has text, such as a link post or an imported description, and keeps that
   * text.
   */
  private async attachFile(id: ArticleId, url: string, options: RequestOptions): Promise<Saving> {
    const found = await this.fetchLink(id, url, null, options)
    if (!('url' in found)) return found
    // A document keeps the name that a redirect gave it. Any other file is stored under the article's own address,
    // which is what tells it from the post's episode.
    if (found.kind === 'file') return this.keepFile(id, DOCUMENT_TYPE.test(found.type) ? found : { ...found, url })
    if (found.kind !== 'page') return NOT_A_PAGE
    await this.needs.textStore.writes.putFullText(id, found.text, found.url, 'whole')
    this.needs.emit({ type: 'content', ids: [id] })
    return SAVED
  }

  private async keepFile(id: ArticleId, { url, type, bytes }: Omit<FetchedFile, 'kind'>): Promise<Saving> {
    const enclosure = { articleId: id, url }
    try {
      await (bytes ? this.enclosures.keep(enclosure, bytes, type) : this.enclosures.saveLinked(enclosure, type))
      // The reader may have deleted the page during the download, and a saved file would keep its article from being
      // removed.
      if (!(await this.needs.articles.reads.savedRecord(id)))
        return await this.enclosures.remove(enclosure).then(() => SAVED)
    } catch (error) {
      return { kind: 'later', message: wordsOf(error), notBefore: null }
    }
    await this.needs.articles.writes.markWhole([id])
    this.needs.emit({ type: 'content', ids: [id] })
    return SAVED
  }
}
