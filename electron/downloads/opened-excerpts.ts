import type { Article, ArticleId } from '../../shared/model'
import { MINUTE } from '../../shared/time'
import { say, t, type Words } from '../../shared/translate'
import { wantsPage } from '../articles/download-requests'
import { Refusal, wordsOf } from '../runtime/refusal'
import type { StatusBoard } from '../runtime/status-board'
import type { StoredHeader } from '../storage/articles/headers'
import type { Saving } from './fetch-politely'
import type { FullTextNeeds, FullTexts } from './full-text'
import { leadsToOtherSite, publisherOf } from './publisher'

/** The window reloads an article whenever it changes, and a failing site must not get a request each time. */
const RETRY_AFTER = 5 * MINUTE

/** Fetches the rest of an excerpt when the reader opens it, or asks, and remembers recent failures. */
export class OpenedExcerpts {
  private readonly fetching = new Set<ArticleId>()
  private readonly failures = new Map<ArticleId, { at: number; message: Words; wasInterrupted: boolean }>()

  constructor(
    private readonly needs: FullTextNeeds & { status: StatusBoard },
    private readonly fullTexts: FullTexts,
    private readonly onFetched: (id: ArticleId) => void,
  ) {}

  /** Says whether an article that is being opened lacks text, and starts to fetch that if the settings allow. */
  async open({
    id,
    hasFullText,
    html,
    enclosures,
  }: Pick<Article, 'id' | 'hasFullText' | 'html' | 'enclosures'>): Promise<Article['missingText']> {
    const { articles, textStore, catalogue, clock, status, background } = this.needs
    const hasWholeText = async (): Promise<boolean> =>
      (await textStore.reads.article(id, 'feed'))?.hasWholeText === true
    const [header] = hasFullText && (await hasWholeText()) ? [] : await articles.reads.headersByIds([id])
    const feed = await publisherOf(this.needs, header)
    if (!header?.url || !feed) return null
    for (const [each, { at }] of this.failures) if (Math.abs(clock.now() - at) > RETRY_AFTER) this.failures.delete(each)
    const { isOnlyLink } = await import('../markup/only-link')
    // A post that is only a link is not fetched in advance: that would tell every site in a busy feed of the reader.
    const isLink = html !== '' && enclosures.length === 0 && isOnlyLink(html, leadsToOtherSite(header.url, feed))
    const excerpt = header.excerpt || isLink
    const mayFetch =
      wantsPage(feed, { ...header, excerpt }) && status.current.online && !catalogue.settings().downloadsPaused
    if (mayFetch && !this.fetching.has(id) && !this.failures.has(id)) {
      // The queue may have stored it since the caller looked.
      if (await hasWholeText()) return null
      background.start('Fetching the rest of an excerpt', () => this.fetch(header))
    }
    return excerpt ? this.stateOf(id) : null
  }

  stateOf(id: ArticleId): NonNullable<Article['missingText']> {
    const failure = this.failures.get(id)
    return { isFetching: this.fetching.has(id), reason: failure ? say(failure.message) : null }
  }

  /** Fetches a page now, whatever has been fetched before. */
  async fetchNow(id: ArticleId): Promise<void> {
    const [header] = await this.needs.articles.reads.headersByIds([id])
    if (!header) throw new Refusal(t('library.noSuchArticle'))
    const saving = await this.fetch(header)
    if (saving.kind !== 'saved') throw new Refusal(saving.message)
  }

  /** Allows an immediate retry of the pages that failed while offline. */
  reconnected(): void {
    for (const [id, { wasInterrupted }] of this.failures) if (wasInterrupted) this.failures.delete(id)
  }

  private async fetch(header: StoredHeader): Promise<Saving> {
    const { articles, clock, background } = this.needs
    const { id } = header
    this.fetching.add(id)
    const note = (message: Words, wasInterrupted = false): void =>
      void this.failures.set(id, { at: clock.now(), message, wasInterrupted })
    try {
      const saving = await this.fullTexts.save(header, { priority: 'user' })
      if (saving.kind === 'saved' || 'isPartial' in saving) await articles.writes.queueDownloads([{ id, page: 'no' }])
      if (saving.kind !== 'saved') note(saving.message, saving.kind === 'interrupted')
      return saving
    } catch (error) {
      note(wordsOf(error))
      throw error
    } finally {
      this.fetching.delete(id)
      if (!background.closing) this.needs.emit({ type: 'content', ids: [id] })
      this.onFetched(id)
    }
  }
}
