import { setMaxListeners } from 'node:events'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { applyAwaitingRules, type AwaitingRulesNeeds } from '../articles/awaiting-rules'
import { wantsPage } from '../articles/download-requests'
import type { RequestOptions } from '../http/model'
import type { StatusBoard } from '../runtime/status-board'
import type { Download } from '../storage/articles/downloads'
import type { StoredHeader } from '../storage/articles/headers'
import type { Setback } from './fetch-politely'
import type { FullTextNeeds, FullTexts } from './full-text'
import { Icons } from './icons'
import type { OfflineAudit } from './offline-audit'
import type { Pictures } from './pictures'
import type { Space } from './space'
import { type Publisher, publisherOf } from './publisher'

const AT_ONCE = 4
const ATTEMPTS = 6
const FIRST_RETRY = 2 * MINUTE
/** A refused page is tried again after these delays: a feed may be published before its pages, and a block may end. */
const REFUSED_PAGE_RETRIES = [HOUR, 20 * HOUR]
const GONE = 410

const wasNotSent = (setback: Setback): boolean => setback.kind === 'later' && setback.wasNotSent === true

/** What one attempt at an article could not get. */
interface Outcome {
  setbacks: Setback[]
  isPageRefused: boolean
}

/** Works through the stored queue of pages and pictures, one article of a feed or a host at a time, and then site icons. */
export class DownloadQueue {
  private readonly busy = new Set<Download>()
  private readonly icons: Icons
  private running = 0
  private controller = new AbortController()
  /** Set by an interruption or a fault, so that the queue waits for the next tick instead of spinning. */
  private stalled = false
  private started = false
  private filling: 'no' | 'yes' | 'again' = 'no'

  constructor(
    private readonly needs: FullTextNeeds & AwaitingRulesNeeds & { status: StatusBoard },
    private readonly pictures: Pictures,
    private readonly space: Space,
    private readonly fullTexts: FullTexts,
    private readonly audit: OfflineAudit,
  ) {
    this.icons = new Icons(needs.catalogue, needs.clock, pictures)
    needs.articles.onChange(({ hasQueued }) => (hasQueued ? this.advance() : this.showStatus()))
    this.showStatus()
  }

  tick(): void {
    const { articles, background } = this.needs
    this.started = true
    this.stalled = false
    if (this.needs.status.current.diskNearlyFull)
      background.start('Measuring the disk', () => this.space.isDiskNearlyFull().then(() => this.advance()))
    const { postponed, dormant } = articles.totals.downloads
    if (postponed + dormant === 0) return this.advance()
    background.start('Resuming downloads', () => articles.writes.resumeDownloads().finally(() => this.advance()))
  }

  /** Starts what can be started, or stops everything if downloads have been paused. */
  advance(): void {
    const { catalogue, background } = this.needs
    if (background.closing) return
    this.showStatus()
    this.audit.advance()
    if (catalogue.settings().downloadsPaused) this.controller.abort()
    else if (this.controller.signal.aborted) this.controller = new AbortController()
    if (!this.hasRoom()) return
    const isIdle = this.filling === 'no'
    this.filling = 'again'
    if (isIdle) background.start('Saving for offline', () => this.fill())
  }

  private showStatus(): void {
    const { catalogue, articles, status } = this.needs
    const { waiting, postponed, dormant } = articles.totals.downloads
    status.set({ downloads: { waiting: waiting - dormant, postponed, paused: catalogue.settings().downloadsPaused } })
  }

  private hasRoom(): boolean {
    const { status, background } = this.needs
    const mayRun = this.started && !this.stalled && !this.controller.signal.aborted && !background.closing
    return mayRun && status.current.online && !status.current.diskNearlyFull && this.running < AT_ONCE
  }

  private async fill(): Promise<void> {
    try {
      while (this.filling === 'again' && this.hasRoom()) {
        this.filling = 'yes'
        await this.startNext()
      }
    } finally {
      // There must be no await between the loop's last check and this, or a call to `advance` in between would be lost.
      this.filling = 'no'
    }
  }

  private async startNext(): Promise<void> {
    const { articles, status } = this.needs
    const { waiting, postponed, dormant } = articles.totals.downloads
    const hasDue = waiting > postponed + dormant && !(await this.space.isDiskNearlyFull())
    const due = hasDue ? await articles.reads.nextDownloads([...this.busy], AT_ONCE - this.running) : []
    for (const download of this.hasRoom() ? due : []) {
      this.busy.add(download)
      this.begin((options) => this.save(download, options).finally(() => this.busy.delete(download)))
    }
    while (this.hasRoom() && !status.current.refresh) {
      const icon = this.icons.take()
      if (!icon) break
      this.begin(icon)
    }
  }

  private begin(work: (options: RequestOptions) => Promise<boolean>): void {
    const { signal } = this.controller
    setMaxListeners(0, signal)
    this.running += 1
    this.needs.background.start('Saving for offline', async () => {
      let ended = false
      try {
        ended = await work({ priority: 'download', signal })
      } finally {
        this.stalled ||= !ended
        this.running -= 1
        this.advance()
      }
    })
  }

  /** Returns false if it was interrupted. */
  private async save(download: Download, options: RequestOptions): Promise<boolean> {
    const { articles } = this.needs
    const [article] = await articles.reads.headersByIds([download.id])
    const feed = await publisherOf(this.needs, article)
    if (!article || !feed) return articles.writes.finishDownload(download).then(() => true)
    if (!article.shown && (download.page !== 'again' || feed.removed))
      return articles.writes.parkDownload(download.id).then(() => true)
    const outcome = await this.fetchAll(download, article, feed, options)
    const wasInterrupted = outcome.setbacks.some(({ kind }) => kind === 'interrupted')
    if (!wasInterrupted) await this.record(download, outcome)
    this.audit.recheck([download.id])
    return !wasInterrupted
  }

  private async record(download: Download, { setbacks, isPageRefused }: Outcome): Promise<void> {
    const { articles, clock } = this.needs
    const later = setbacks.filter((setback) => setback.kind === 'later')
    // Being asked to wait does not count as a failed attempt.
    const failed = Number(later.some(({ notBefore }) => notBefore === null))
    // While a request waits for a locked keyring, a failing picture must not use up or delay the article's attempts.
    const isUnsent = later.some(wasNotSent)
    const attempts = isUnsent ? Math.max(download.attempts, failed) : download.attempts + failed
    const backOff = isUnsent ? 0 : Math.min(DAY, FIRST_RETRY * 4 ** Math.max(0, attempts - 1))
    const notBefore = Math.max(clock.now() + backOff, ...later.map((setback) => setback.notBefore ?? 0))
    if (attempts >= ATTEMPTS) await applyAwaitingRules(this.needs, download.id)
    const retryAfter = isPageRefused && later.length === 0 ? REFUSED_PAGE_RETRIES[attempts] : undefined
    if (retryAfter)
      await articles.writes.postponeDownload({ ...download, attempts: attempts + 1 }, clock.now() + retryAfter, true)
    else if (setbacks.length === 0) await articles.writes.finishDownload(download)
    else if (later.length === 0 || attempts >= ATTEMPTS) await articles.writes.finishDownload(download, 'given-up')
    else await articles.writes.postponeDownload({ ...download, attempts }, notBefore, false)
  }

  private async fetchAll(
    { id, page, attempts }: Download,
    article: StoredHeader,
    feed: Publisher,
    options: RequestOptions,
  ): Promise<Outcome> {
    const { articles, textStore } = this.needs
    // A post that the reader has saved gets its full text, whatever its feed's setting.
    const isWanted =
      wantsPage(feed, article) ||
      (article.excerpt && article.kept && (await articles.reads.savedRecord(id)) !== undefined)
    const isMissing = page === 'if-missing' && isWanted && !(await textStore.reads.article(id))?.hasWholeText
    const text = isMissing || page === 'again' ? await this.fullTexts.save(article, options) : null
    const isSettled = !text || text.kind === 'saved' || text.kind === 'hopeless'
    if (isSettled) await applyAwaitingRules(this.needs, id)
    // Failing to get a better text is a setback only for an excerpt, or an article with pages missing.
    const isPartial = text?.kind === 'hopeless' && text.isPartial === true
    const lacksText = article.excerpt || isPartial
    const setbacks: Setback[] = text && text.kind !== 'saved' && (lacksText || !isSettled) ? [text] : []
    for (const url of await textStore.reads.missingPictures(id)) {
      if (setbacks.at(-1)?.kind === 'interrupted') break
      // A request that waits for the keyring is retried every few minutes, which is too often for a failing picture.
      if (attempts > 0 && setbacks.some(wasNotSent)) break
      if (!(await this.space.hasRoomFor(id))) break
      const picture = await this.pictures.save(url, options)
      if (picture.kind !== 'saved') setbacks.push(picture)
    }
    const isRefused = text?.kind === 'hopeless' && (isPartial || (text.status ?? GONE) !== GONE)
    return { setbacks, isPageRefused: lacksText && isRefused }
  }
}
