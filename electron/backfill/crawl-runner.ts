import type { ArticleId, FeedId } from '../../shared/model'
import { HOUR, MINUTE, SECOND } from '../../shared/time'
import type { IncomingPost } from '../articles/batch'
import { afterSearch, afterWholeArchive, closingGaps } from '../articles/coverage/coverage'
import { updateCoverage } from '../articles/coverage/record-coverage'
import type { Ingest } from '../articles/ingest'
import type { Saving } from '../downloads/fetch-politely'
import { isLoginLockedAway } from '../http/credentials'
import type { SiteClient } from '../http/site-client'
import type { Clock } from '../runtime/clock'
import type { Secrets } from '../runtime/secrets'
import { findSubscription } from '../storage/catalogue/feeds'
import type { ArchiveRecord, FeedRecord } from '../storage/catalogue/records'
import type { CrawlChange, CrawlId, CrawlPosition, CrawlState, Step } from '../storage/crawl-model'
import type { Stores } from '../storage/stores'
import { updateArchive } from '../subscriptions/archive-state'
import type { WebDocument } from '../text/web-document'
import { Crawl, type CrawlReading } from './crawl'
import { gapTarget } from './gap-boundary'
import { olderFeedPage } from './feed-steps'
import { storedPosts } from '../subscriptions/stored-posts'
import { type CrawlTarget, NEW_CRAWL, siteSteps, stepTo } from './next-steps'
import { archiveOutcome, searchResult } from './outcomes'
import { liveSite, type PageSource } from './page-source'
import { textSteps } from './text-steps'
import { kindOf, listPageOf } from '../storage/catalogue/sources'

export interface RunnerNeeds extends Stores {
  site: SiteClient
  reading: CrawlReading
  clock: Clock
  secrets: Secrets
  ingest: Ingest
  /** Stores the text of an article's page, if that is better than what it has. */
  keepPageText(article: { id: ArticleId; title: string }, page: WebDocument): Promise<Saving>
}

/** The waits before the second and third attempts at the steps that failed. */
const RETRY_DELAYS = [30 * SECOND, 5 * MINUTE]
/** After this many failures in a row the site is taken to be down. */
const FAILURES_IN_A_ROW = 5
const SITE_DOWN_DELAY = 15 * MINUTE
/** The wait after posts were rejected, because the site seems to be a stranger's or could not be checked. */
const REJECTED_DELAY = HOUR

const awaitsFirstPosts = ({ lastSuccessAt, newestPostAt, paused }: FeedRecord): boolean =>
  lastSuccessAt === null && newestPostAt === null && !paused

/** When the crawl was asked for, or `null` if it is not wanted now. */
export function startOf(feed: FeedRecord, job: CrawlId['job']): number | null {
  const { archive, coverage, paused, failure } = feed
  if (job === 'gap') return closingGaps(coverage).length > 0 && !paused ? (coverage?.search?.startedAt ?? null) : null
  const isBeingChecked = awaitsFirstPosts(feed) && !failure
  return archive?.state === 'running' && !isBeingChecked ? archive.startedAt : null
}

const WORKER_FAILURES = ['library.jobDied', 'library.jobOverran', 'library.closing']

/** Whether extraction ran to its end, with or without a text. If a worker failed, another attempt may succeed. */
const wasExtracted = (saving: Saving): boolean =>
  saving.kind === 'saved' || typeof saving.message === 'string' || !WORKER_FAILURES.includes(saving.message.id)

/** Shows an archive's progress in its feed's record. */
export async function reportArchive(
  catalogue: Stores['catalogue'],
  id: CrawlId,
  { state, waiting }: CrawlPosition,
): Promise<void> {
  const { brought: fetched, forbidden, failed, limited } = state
  const progress: Partial<ArchiveRecord> = { fetched, waiting, forbidden, failed, limited, resumesAt: null }
  const shown = catalogue.feeds.get(id.feedId)?.archive
  if (id.job !== 'archive' || shown?.startedAt !== id.startedAt) return
  if (Object.entries(progress).every(([name, value]) => shown[name as keyof ArchiveRecord] === value)) return
  await catalogue.record((tx) => updateArchive(tx, id.feedId, progress))
}

/** Runs one crawl from its stored queue, until it ends, is stopped, or has to wait. */
export class CrawlRunner {
  private failuresInARow = 0

  constructor(
    private readonly needs: RunnerNeeds,
    private readonly id: CrawlId,
    private readonly signal: AbortSignal,
    private readonly onCrawlDelay: () => void,
  ) {}

  /** Returns the time to resume, if it has to wait for the site. */
  async run(): Promise<number | 'locked-keyring' | null> {
    const { articles, clock, secrets, site } = this.needs
    const { id } = this
    const feed = this.feedIfWanted()
    if (!feed) return null
    // Checked only here, since a password stays readable once it has been read.
    if (await isLoginLockedAway(secrets, feed)) return 'locked-keyring'
    // A site's lists are recognised by the stored posts, so the archive waits for the first of them.
    if (awaitsFirstPosts(feed)) return Math.max(feed.nextCheckAt, clock.now() + MINUTE)
    const target = await this.targetFor(feed)
    const { signal, onCrawlDelay } = this
    const crawl = this.crawlFor(feed, target, liveSite(site, { login: feed.credentials, signal, onCrawlDelay }))
    let position = await articles.reads.crawlPosition(id)
    // A crawl starts again after a move, since its queue holds addresses on the old site.
    if (position?.state.feedUrl !== feed.url) {
      const state = { ...NEW_CRAWL, feedUrl: feed.url, brought: position?.state.brought ?? 0 }
      position = await articles.writes.beginCrawl(id, { state, add: this.firstSteps(feed, target) })
    }

    while (this.feedIfWanted()?.url === feed.url) {
      const { state, next } = position
      if (!next && (state.textsQueued || id.job === 'gap')) return this.finish(state)
      const round = next?.failures ?? 0
      if (round > state.round) {
        await articles.writes.advanceCrawl(id, { state: { ...state, round } })
        return clock.now() + (RETRY_DELAYS[round - 1] ?? 0)
      }
      const result = next ? await crawl.take(next, state) : await this.queueTexts(feed, state)
      if (result.kind === 'wait') return result.until
      if (result.kind === 'rejected') return this.feedIfWanted()?.url === feed.url ? clock.now() + REJECTED_DELAY : null
      position = await articles.writes.advanceCrawl(id, result.change)
      await reportArchive(this.needs.catalogue, id, position)
      this.failuresInARow = result.change.again ? this.failuresInARow + 1 : 0
      if (this.failuresInARow >= FAILURES_IN_A_ROW) return clock.now() + SITE_DOWN_DELAY
    }
    return null
  }

  private feedIfWanted(): FeedRecord | undefined {
    const { feedId, job, startedAt } = this.id
    const feed = findSubscription(this.needs.catalogue, feedId)
    return feed && !this.signal.aborted && startOf(feed, job) === startedAt ? feed : undefined
  }

  private async targetFor({ id, url, coverage }: FeedRecord): Promise<CrawlTarget> {
    const known = await storedPosts(this.needs, id)
    const [oldest] = this.id.job === 'gap' ? closingGaps(coverage) : []
    return { feedUrl: url, known, gap: oldest && coverage ? gapTarget(oldest, coverage.from, known.dates) : null }
  }

  private firstSteps(feed: FeedRecord, target: CrawlTarget): Step[] {
    const { url, coverage, homepage, ownLink } = feed
    const search = coverage?.search
    const older = search && olderFeedPage(url, search.olderUrl, [search])
    const feedPage = this.id.job === 'archive' ? stepTo('feed', url, url) : older
    const pages = [listPageOf(feed)?.url, homepage, ownLink].filter((each) => typeof each === 'string')
    return [...(feedPage && !listPageOf(feed) && kindOf(feed).isFeed ? [feedPage] : []), ...siteSteps(target, pages)]
  }

  private crawlFor(feed: FeedRecord, target: CrawlTarget, source: PageSource): Crawl {
    const { reading, articles, ingest } = this.needs
    // A post newer than all those stored when the archive began is news, and must not arrive read.
    const originOf = ({ date }: IncomingPost): 'gap' | 'archive' =>
      this.id.job === 'gap' || (date ?? -Infinity) > (feed.archive?.newestPostAt ?? Infinity) ? 'gap' : 'archive'
    return new Crawl(target, {
      reading,
      source,
      signal: this.signal,
      unseen: (keys) => articles.reads.unseenInCrawl(this.id, keys),
      store: async (posts, pages, isNearStoredPosts) => {
        let added = 0
        for (const [origin, items] of Map.groupBy(posts, originOf)) {
          const batch = {
            feed,
            items,
            truncated: true,
            isNearStoredPosts,
            ...(this.id.job === 'archive' && { isBacklog: true }),
          }
          const stored = await ingest({ ...batch, readFrom: pages ? 'pages' : 'feed' }, origin)
          if (stored.kind !== 'stored') return null
          added += stored.added.length
        }
        return added
      },
      storeText: async (article, page) =>
        wasExtracted(await this.needs.keepPageText(article, page)) ? 'done' : 'failed',
      hasFullText: async (id) => (await this.needs.textStore.reads.article(id, 'feed'))?.hasFullText ?? true,
    })
  }

  private async queueTexts({ id }: FeedRecord, state: CrawlState): Promise<{ kind: 'taken'; change: CrawlChange }> {
    const { articles, catalogue } = this.needs
    // Read the feed's record before its articles. Articles are marked as summaries first, so this order misses none.
    const feed = catalogue.feeds.get(id) as FeedRecord
    return { kind: 'taken', change: textSteps(feed, await articles.reads.headersOf(id), state) }
  }

  private async finish(state: CrawlState): Promise<null> {
    const { catalogue, articles, clock } = this.needs
    const { feedId, job, startedAt } = this.id
    if (job === 'archive') {
      const ids = await articles.reads.selectIds({ feedIds: [feedId] })
      await articles.writes.queueDownloads(Array.from(ids, (id) => ({ id, page: 'no' })))
      await reportArchive(catalogue, this.id, { state, next: null, waiting: 0 })
    }
    await catalogue.record((tx) => {
      const now = clock.now()
      if (job === 'gap')
        return updateCoverage(tx, feedId, (each) => afterSearch(each, startedAt, searchResult(state), now))
      // The reader may have started another archive job meanwhile.
      if (tx.feeds.get(feedId)?.archive?.startedAt !== startedAt) return
      updateArchive(tx, feedId, { state: archiveOutcome(state) })
      const isWhole = state.brought > 0 && !state.limited && state.failed + state.forbidden === 0
      if (isWhole) updateCoverage(tx, feedId, (each) => afterWholeArchive(each, startedAt, now))
    })
    const feedIds: FeedId[] = catalogue.feeds.all().map((feed) => feed.id)
    await articles.writes.endCrawl(this.id, feedIds)
    return null
  }
}
