import type { Request } from '../../shared/contract'
import type { Article, ArticleId } from '../../shared/model'
import type { FailedLink, SavedPage } from '../../shared/saving'
import { SECOND } from '../../shared/time'
import { say, t } from '../../shared/translate'
import type { OpenedExcerpts } from '../downloads/opened-excerpts'
import { publisherOf } from '../downloads/publisher'
import type { BackgroundWork } from '../runtime/background-work'
import { Refusal } from '../runtime/refusal'
import type { Undo } from '../runtime/undo'
import { readTypedAddress } from '../sources/discovery/typed-address'
import { UNKNOWN_SITE } from '../storage/articles/standalone'
import type { Stores } from '../storage/stores'
import { leadsIntoPrivate } from '../text/private-addresses'
import { webAddress } from '../text/web-address'
import { isLost } from '../storage/articles/link-lookups'
import type { LinkToSave, SaveNeeds } from './save-links'

export type SavedPagesNeeds = SaveNeeds & Stores & { background: BackgroundWork }

/**
 * How long `save` waits for the page. Most arrive in time, so that the reply has the real title and the id after any
 * merge.
 */
const WAIT_FOR_PAGE = 1.5 * SECOND

/** Handles the window's calls on saved pages. */
export class SavedPages {
  constructor(
    private readonly needs: SavedPagesNeeds,
    private readonly excerpts: Pick<OpenedExcerpts, 'fetchNow' | 'stateOf'>,
  ) {}

  async save(request: Request<'savePage'>): Promise<SavedPage> {
    const { articles, textStore, background, clock } = this.needs
    const { saveLinks } = await import('./save-links')
    const { ids, added } = await saveLinks(this.needs, [await this.linkOf(request)], 'saved page')
    const saved = ids[0] as ArticleId
    await articles.writes.setKeepMark([saved], 'later', true)
    await new Promise<void>((resolve) => {
      const cancel = clock.after(WAIT_FOR_PAGE, resolve)
      background.start('Saving a page', () => this.fetchNow(saved).finally(cancel).finally(resolve))
    })
    const id = await articles.reads.copyInView(saved)
    const [[header], text] = await Promise.all([articles.reads.headersByIds([id]), textStore.reads.article(id)])
    const missingText = header?.excerpt && !text?.hasWholeText ? this.excerpts.stateOf(id) : null
    return { id, title: header?.title ?? '', isNew: added.length > 0 && id === saved, missingText }
  }

  /** Adds to an article the date on which it was saved, and the stored reason why its page could not be fetched. */
  async describe(article: Article): Promise<Article> {
    const record = article.saved ? await this.needs.articles.reads.savedRecord(article.id) : undefined
    if (!record) return article
    const { missingText } = article
    const reason = missingText?.reason ?? (record.problem && say(record.problem))
    return { ...article, savedAt: record.savedAt, missingText: missingText && { ...missingText, reason } }
  }

  async delete(ids: ArticleId[]): Promise<Undo> {
    const { articles, catalogue } = this.needs
    const deleted = await articles.writes.deletePages(ids)
    return () =>
      articles.writes.restorePages({ ...deleted, tags: deleted.tags.filter(({ tag }) => catalogue.tags.get(tag)) })
  }

  async listFailed(): Promise<FailedLink[]> {
    const failed = await this.needs.articles.reads.failedPages()
    return failed.map(({ problem, ...link }) => ({
      ...link,
      isDead: isLost({ ...link, problem }),
      reason: say(problem),
    }))
  }

  private async linkOf({ url: typed, linkedFrom }: Request<'savePage'>): Promise<LinkToSave> {
    const address = readTypedAddress(typed)
    if (address.kind === 'invalid') throw new Refusal(address.message)
    const [bare = '', fallbackUrl] = address.urls
    // Some blogs tell their posts apart by the fragment alone.
    const url = webAddress(bare + (/#\S*/.exec(typed)?.[0] ?? '')) ?? webAddress(bare)
    if (!url) throw new Refusal(t('reading.addressMalformed'))
    if (linkedFrom === undefined) return { url, fallbackUrl, source: url }
    const linking = linkedFrom === 'web' ? undefined : await this.needs.articles.reads.listed(linkedFrom)
    const source = (await publisherOf(this.needs, linking))?.url ?? UNKNOWN_SITE.source
    if (leadsIntoPrivate(source, url)) throw new Refusal(t('saving.privateLink'))
    return { url, fallbackUrl, source }
  }

  /** Fetches the text now, and moves the pictures ahead of imported links in the download queue. */
  private async fetchNow(id: ArticleId): Promise<void> {
    const { articles, textStore, background } = this.needs
    const [header] = await articles.reads.headersByIds([id])
    try {
      if (header?.excerpt && !(await textStore.reads.article(id))?.hasWholeText) await this.excerpts.fetchNow(id)
      if (!background.closing) await articles.writes.prioritiseDownload(id)
    } catch (error) {
      // The reason is shown on the article, and the download queue tries again.
      if (!(error instanceof Refusal)) throw error
    }
  }
}
