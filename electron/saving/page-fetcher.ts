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

type Reached = { url: string; bytes: Uint8Array | null } & Exclude<SavedReading, { kind: 'moved' }>
type ReachedFile = Extract<Reached, { kind: 'file' }>
type AsPost = (article: StoredHeader) => Promise<Saving>

const MOST_REFRESHES = 3
const SAVED: Saving = { kind: 'saved' }
const NO_HTTPS: HttpFailure['problem'][] = ['unreachable', 'certificate', 'garbled', 'silent', 'proxy']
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

/** Fetches the pages of saved links, for the download queue and for the reader alike, and records why one failed. */
export class PageFetcher implements PageRoute {
  constructor(
    private readonly needs: PageFetcherNeeds,
    private readonly enclosures: Pick<Enclosures, 'saveLinked' | 'keep' | 'remove'>,
  ) {}

  async save(article: StoredHeader, options: RequestOptions, asPost: AsPost): Promise<Saving> {
    const { articles, background } = this.needs
    const record = article.kept ? await articles.reads.savedRecord(article.id) : undefined
    if (!record || !article.url) return asPost(article)
    const isBareLink = article.feedId === NO_FEED && article.words === 0
    const found = isBareLink ? await this.reach(article.id, article.url, record.fallbackUrl, options) : null
    if (background.closing) return { kind: 'interrupted', message: { id: 'library.closing' } }
    const first = !found ? await asPost(article) : 'url' in found ? await this.store(article.id, found, asPost) : found
    const mayBeFile = first === NOT_A_PAGE || (!found && first.kind === 'hopeless' && first.isTooLarge)
    const saving = mayBeFile ? await this.attachFile(article.id, article.url, options) : first
    // A page that has been fetched once lacks nothing when a second try fails.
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

  /** Goes on to where a page refreshes to, as a browser would. */
  private async reach(
    id: ArticleId,
    asked: string,
    fallbackUrl: string | null,
    requestOptions: RequestOptions,
  ): Promise<Reached | Setback> {
    const { needs } = this
    const fetch = (url: string, from: string): Promise<PageReply> =>
      needs.site.fetch({ url, from, requestOptions, expects: 'page', robots: 'ignore' })
    let step = { url: asked, from: ((await needs.articles.reads.siteOfArticle(id)) ?? UNKNOWN_SITE).source }
    for (let refreshes = 0; refreshes <= MOST_REFRESHES; refreshes++) {
      let reply = await fetch(step.url, step.from)
      if (refreshes === 0 && fallbackUrl && reply.kind === 'failed' && NO_HTTPS.includes(reply.failure.problem))
        reply = await fetch(fallbackUrl, step.from)
      if (reply.kind === 'missing' && reply.failure.problem === 'too-large') {
        const type = typeOfLargeFile(step.url, reply.failure.contentType)
        // Nobody who imports their bookmarks expects the disk images among them to be fetched.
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

  private async store(id: ArticleId, found: Reached, asPost: AsPost): Promise<Saving> {
    const { needs } = this
    if (found.kind === 'file') return this.storeFile(id, found)
    if (found.kind !== 'page') {
      // A wall that many pages redirect to must not make them one, so the link keeps its address.
      const [link] = await needs.articles.reads.headersByIds([id])
      // Describing it would take away the summary that it was imported with.
      if (link?.url && link.words === 0 && found.facts.title && hasSameSlug(link.url, found.url))
        await describeSavedPage(needs, id, { url: link.url, facts: { ...found.facts, canonical: null } })
      return hopeless(found.kind === 'wall' ? 'saving.wall' : 'saving.noText')
    }
    const article = await describeSavedPage(needs, id, found)
    // It may have turned out to be another article, which has a text of its own.
    if (!article || (article.id !== id && (!article.excerpt || (await this.hasText(article.id))))) return SAVED
    // An article of several pages is put together as a post's is. If that fails for good, the first page is kept.
    const whole = found.text.isCut ? await asPost(article) : null
    if (whole && (whole.kind !== 'hopeless' || whole.isPartial)) return whole
    await needs.textStore.writes.putFullText(article.id, found.text, found.url, whole ? 'partial' : 'whole')
    if (article.id !== id) {
      await needs.articles.writes.noteFetchProblem(article.id, null)
      await needs.articles.writes.hurryDownload(article.id)
    }
    needs.emit({ type: 'content', ids: [article.id] })
    return whole ? PAGES_MISSING : SAVED
  }

  /** A file is the article's one enclosure. One that is too large to fetch as a page is saved as an episode is. */
  private async storeFile(id: ArticleId, { url, type, bytes }: ReachedFile): Promise<Saving> {
    const facts = { title: fileNameIn(url) }
    const article = await describeSavedPage(this.needs, id, {
      url,
      facts,
      enclosures: [{ url, type, bytes: bytes?.length ?? null, seconds: null }],
    })
    return article?.id === id ? this.keepFile(id, { url, type, bytes }) : SAVED
  }

  /** For a file whose article has words of its own, which stay: a post that links to it, or an imported description. */
  private async attachFile(id: ArticleId, url: string, options: RequestOptions): Promise<Saving> {
    const found = await this.reach(id, url, null, options)
    if (!('url' in found)) return found
    if (found.kind === 'file') return this.keepFile(id, found)
    if (found.kind !== 'page') return NOT_A_PAGE
    await this.needs.textStore.writes.putFullText(id, found.text, found.url, 'whole')
    this.needs.emit({ type: 'content', ids: [id] })
    return SAVED
  }

  private async keepFile(id: ArticleId, { url, type, bytes }: Omit<ReachedFile, 'kind'>): Promise<Saving> {
    const which = { articleId: id, url }
    try {
      await (bytes ? this.enclosures.keep(which, bytes, type) : this.enclosures.saveLinked(which, type))
      // The reader may have deleted the page meanwhile, and its file would keep it for good.
      if (!(await this.needs.articles.reads.savedRecord(id)))
        return await this.enclosures.remove(which).then(() => SAVED)
    } catch (error) {
      return { kind: 'later', message: wordsOf(error), notBefore: null }
    }
    await this.needs.articles.writes.markWhole([id])
    this.needs.emit({ type: 'content', ids: [id] })
    return SAVED
  }
}
