import type { ArticleId } from '../../shared/model'
import { SECOND } from '../../shared/time'
import type { BatchPost } from '../articles/ingest-model'
import { classifyFailure } from '../http/classify-failure'
import type { HttpFailure } from '../http/model'
import type { SiteReply } from '../http/site-client'
import { dateInAddress, isSameSite, isStaticPage, shapeMatcher } from '../sources/page/addresses'
import { linkOnly, listedPosts } from '../sources/page/listed-posts'
import type { PageJobs } from '../sources/page/page-jobs'
import type { Polled } from '../sources/read-polled'
import type { CrawlChange, CrawlState, Step } from '../storage/crawl-model'
import type { WebDocument } from '../text/web-document'
import type { Remote } from '../workers/remote'
import { JobFailure } from '../workers/thread-pool'
import { DATE_SLACK, MAX_BACKDATED, OLD_RUN_LENGTH } from './gap-boundary'
import { afterFeedPage, afterMissingFeedPage, afterUnreadFeedPage } from './feed-steps'
import { crawlLimits } from './limits'
import {
  afterListing,
  applyLimits,
  type CrawlTarget,
  neighbourSteps,
  postKey,
  stepTo,
  textKey,
  withUnreadPage,
} from './next-steps'
import type { PageSource } from './page-source'
import { afterSitemap, mostSitemapPages, nextSitemapGuess } from './sitemap-steps'

export type CrawlReading = Remote<PageJobs & { readPolled(document: WebDocument): Polled }>

export interface CrawlPorts {
  source: PageSource
  reading: CrawlReading
  signal: AbortSignal
  /** Returns the keys that this crawl has not seen yet. */
  unseen(keys: string[]): Promise<string[]>
  /** Returns how many of the posts were new, or `null` if the subscription no longer takes posts from here. */
  store(posts: BatchPost[], fromPages: boolean, isNearStoredPosts: boolean): Promise<number | null>
  hasFullText(id: ArticleId): Promise<boolean>
  /** `done` also if the page has no better text than the article. */
  storeText(article: { id: ArticleId; title: string }, page: WebDocument): Promise<'done' | 'failed'>
}

export type StepResult =
  | { kind: 'taken'; change: CrawlChange }
  | { kind: 'wait'; until: number | null }
  /** Its posts were not stored: the feed has moved or gone, or its site is a stranger's. */
  | { kind: 'rejected' }

type Unfetched = Exclude<SiteReply, { kind: 'page' | 'wait' }>

const isPost = ({ kind }: Step): boolean => kind === 'post' || kind === 'unlisted'

/**
 * Takes the steps of a crawl, one at a time. A step stores its posts before it is marked done, so it is safe to repeat.
 */
export class Crawl {
  private isRejected = false
  private feedHasStoredPost = false

  constructor(
    private readonly target: CrawlTarget,
    private readonly ports: CrawlPorts,
  ) {}

  async take(step: Step, state: CrawlState): Promise<StepResult> {
    if (await this.canSkip(step, state)) return { kind: 'taken', change: { state, done: step.key } }
    const reply = await this.ports.source.fetch(step)
    if (reply.kind === 'wait') return reply
    const change = await (reply.kind === 'page'
      ? this.read(step, state, reply.document).catch((error: unknown) => this.unreadable(step, state, error))
      : this.afterUnfetched(step, state, reply))
    if (this.isRejected) return { kind: 'rejected' }
    // If the homepage redirected, the sitemaps are named in the robots.txt of its destination.
    const home = reply.kind === 'page' ? reply.document.url : step.url
    const named = step.kind === 'home' ? this.ports.source.sitemapsOf(home) : []
    const sitemaps = named.slice(0, crawlLimits.sitemaps).map((url) => stepTo('sitemap', url, home))
    const add = [...(change.add ?? []), ...sitemaps]
    return { kind: 'taken', change: applyLimits(this.target, step, { ...change, add, done: step.key }) }
  }

  private async canSkip(step: Step, state: CrawlState): Promise<boolean> {
    if (isPost(step)) return this.target.known.at(step.url) !== undefined
    if (step.articleId !== undefined) return this.ports.hasFullText(step.articleId)
    return step.guessed === true && step.kind === 'thin-pager' && state.site === 'own'
  }

  private afterUnfetched(step: Step, state: CrawlState, reply: Unfetched): Promise<CrawlChange> | CrawlChange {
    if (reply.kind === 'forbidden') return this.giveUp(step, { ...state, forbidden: state.forbidden + 1 })
    return reply.kind === 'missing' ? this.missing(step, state, reply.failure) : this.failed(step, state)
  }

  /** A worker may time out because of the page or because the computer is busy, so the step is retried. */
  private unreadable(step: Step, state: CrawlState, error: unknown): Promise<CrawlChange> | CrawlChange {
    if (!(error instanceof JobFailure) || this.ports.signal.aborted) throw error
    return this.failed(step, state)
  }

  private failed(step: Step, state: CrawlState): Promise<CrawlChange> | CrawlChange {
    const failures = (step.failures ?? 0) + 1
    if (failures < crawlLimits.tries) return { state, again: { ...step, failures } }
    return this.giveUp(step, { ...state, failed: state.failed + 1 })
  }

  private missing(step: Step, state: CrawlState, failure: HttpFailure): Promise<CrawlChange> | CrawlChange {
    if (step.kind === 'feed') return afterMissingFeedPage(this.target, state, step, failure)
    const counted = { ...state, failed: state.failed + 1 }
    if (step.kind === 'sitemap') {
      if (failure.problem === 'too-large') return { state: { ...state, limited: true } }
      if (step.isPart) return this.giveUp(step, counted)
      return nextSitemapGuess(state, step)
    }
    if (step.kind === 'text') return { state: step.guessed ? state : counted }
    // Storage buckets answer 403 for missing files, so a refusal of a guessed address is not a failure.
    if (classifyFailure(failure) === 'refused') return step.guessed ? { state } : this.giveUp(step, counted)
    // Some pagers link to a page past their last, and sitemaps keep addresses that are long gone.
    if (!isPost(step)) return { state }
    const duds = state.duds + 1
    const isListedPost =
      isDatedEntry(step) || (step.kind === 'post' && shapeMatcher(this.target.known.sample)(step.url))
    return isListedPost ? this.giveUp(step, { ...counted, duds }) : { state: { ...state, duds } }
  }

  /** Abandons a step. If it was for a post that a list named, the post is stored with just its title and link. */
  private async giveUp(step: Step, state: CrawlState): Promise<CrawlChange> {
    const { url, title } = step
    if (!isPost(step) || !title) return { state: withUnreadPage(state, step) }
    const date = step.date ?? dateInAddress(url)?.date ?? null
    return { state: await this.store([linkOnly({ url, title, date })], true, state), seen: [textKey(url, title)] }
  }

  private async read(step: Step, state: CrawlState, page: WebDocument): Promise<CrawlChange> {
    if (step.kind === 'feed') return this.readFeedPage(step, state, page)
    if (isPost(step)) return this.readPost(step, state, page)
    if (step.kind === 'sitemap') return this.readSitemap(step, state, page)
    if (step.articleId === undefined) return this.readListing(step, state, page)
    const outcome = await this.ports.storeText({ id: step.articleId, title: step.title ?? '' }, page)
    return outcome === 'done' ? { state } : this.failed(step, state)
  }

  private async readFeedPage(step: Step, state: CrawlState, page: WebDocument): Promise<CrawlChange> {
    const polled = await this.ports.reading.readPolled(page)
    if (polled.kind !== 'feed') return afterUnreadFeedPage(state, step)
    const { items, olderUrl = null } = polled.feed
    this.feedHasStoredPost ||= items.some((item) => this.target.known.find(item)?.title === item.title)
    const unseen = await this.unseen(items.map(postKey))
    const { posts, ...change } = afterFeedPage(
      this.target,
      state,
      step,
      { url: page.url, items, older: olderUrl },
      unseen,
    )
    return { ...change, state: await this.store(posts, false, change.state) }
  }

  private async readListing(step: Step, state: CrawlState, page: WebDocument): Promise<CrawlChange> {
    const listing = await this.ports.reading.readListing(page)
    if (listing.refresh && listing.groups.length === 0 && isSameSite(listing.refresh, page.url)) {
      const add = [stepTo(step.kind, listing.refresh, page.url, { patient: step.patient })]
      return { state: { ...state, lists: state.lists + 1 }, add }
    }
    const listed = listedPosts(listing, this.target.known.sample)
    return afterListing(this.target, state, step, { listing, listed }, await this.unseen(listed.map(postKey)))
  }

  private async readSitemap(step: Step, state: CrawlState, page: WebDocument): Promise<CrawlChange> {
    const { known } = this.target
    const sitemap = await this.ports.reading.readSitemap(page, known.sample, mostSitemapPages(known))
    const unseen = await this.unseen(sitemap.pages.map((url) => postKey({ url })))
    return afterSitemap(this.target, state, step, sitemap, unseen)
  }

  private async readPost(step: Step, state: CrawlState, page: WebDocument): Promise<CrawlChange> {
    const { known, gap } = this.target
    const { url, title = '', date = null } = step
    const read = await this.ports.reading.readPost(page, { url, title, date })
    const notAPost = { state: { ...state, duds: state.duds + 1 } }
    if (read.kind === 'moved' && isSameSite(read.url, page.url))
      return { ...notAPost, add: [stepTo(step.kind, read.url, page.url, { title, date })] }
    // A dated entry that leads to a PDF or to another site is still a post that was missed.
    if (read.kind !== 'post') return gap && isDatedEntry(step) ? this.giveUp(step, notAPost.state) : notAPost
    // An unlisted page was chosen only by the shape of its address, which a page such as About can share.
    if (step.kind === 'unlisted' && isStaticPage(page.url)) return notAPost
    if (step.kind === 'unlisted' && !read.dated)
      return { state: { ...notAPost.state, undated: (state.undated ?? 0) + 1 } }
    let backdated = state.backdated ?? 0
    if (gap && date === null && (read.post.date ?? Infinity) < gap.after - DATE_SLACK) {
      if ((read.post.date ?? 0) <= gap.coveredFrom) return afterTooOld(step, state)
      if (step.kind === 'unlisted' && ++backdated > MAX_BACKDATED) return afterTooOld(step, state)
    }
    const isCopy = known.find(read.post) ?? (read.canonical && known.at(read.canonical)?.title === read.post.title)
    const stored = await this.store(isCopy ? [] : [read.post], true, { ...state, backdated, duds: 0, tooOldInARow: 0 })
    // A server may answer every address with one page, which is stored once.
    if (!isCopy && stored.brought === state.brought) return notAPost
    // Finding a post that was in no list proves that no list is complete.
    const hasWholeList = stored.hasWholeList && (Boolean(isCopy) || step.kind === 'post')
    return { state: { ...stored, hasWholeList }, add: neighbourSteps(this.target, page.url, read.neighbours) }
  }

  private async store(found: BatchPost[], fromPages: boolean, before: CrawlState): Promise<CrawlState> {
    if (found.length === 0) return before
    const { posts, state } = this.placedInGap(found, before)
    const added = await this.ports.store(posts, fromPages, this.feedHasStoredPost || state.site === 'own')
    this.isRejected = added === null
    for (const { guid, url, title, date, sortsAt } of posts)
      this.target.known.add({ guid, url, title, date: date ?? sortsAt ?? null })
    return { ...state, brought: state.brought + (added ?? 0) }
  }

  /** Sorts undated posts into the gap, in the order of their list, and not at the time that they were found. */
  private placedInGap(found: BatchPost[], state: CrawlState): { posts: BatchPost[]; state: CrawlState } {
    const { gap } = this.target
    if (!gap) return { posts: found, state }
    let lastStoredAt = state.lastStoredAt ?? gap.before
    const posts = found.map((post) => {
      if (post.date === null) lastStoredAt = Math.max(gap.after + 1, lastStoredAt - SECOND)
      else if (post.date > gap.after) lastStoredAt = post.date
      return post.date === null ? { ...post, sortsAt: lastStoredAt } : post
    })
    return { posts, state: { ...state, lastStoredAt } }
  }

  private async unseen(keys: string[]): Promise<Set<string>> {
    return new Set(await this.ports.unseen(keys))
  }
}

const isDatedEntry = ({ kind, date = null }: Step): boolean => kind === 'post' && date !== null

/**
 * After a post that is older than the gap. Several in a row end the search, since an undated list whose stored posts were
 * removed gives no other sign of the gap's start.
 */
function afterTooOld({ kind }: Step, before: CrawlState): CrawlChange {
  const tooOldInARow = kind === 'post' ? (before.tooOldInARow ?? 0) + 1 : 0
  const state = { ...before, duds: 0, tooOld: (before.tooOld ?? 0) + 1, tooOldInARow }
  return tooOldInARow < OLD_RUN_LENGTH ? { state } : { state: { ...state, closed: true }, drop: ['post'] }
}
