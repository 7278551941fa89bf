import type { ArchiveProgress } from '../../shared/backfill'
import type { FeedId } from '../../shared/model'
import { isRetryDue, retried, withGapsDismissed } from '../articles/coverage/coverage'
import { updateCoverage } from '../articles/coverage/record-coverage'
import { KEYRING_WAIT } from '../http/classify-failure'
import { isHeld } from '../http/headers'
import type { BackgroundWork } from '../runtime/background-work'
import type { StatusBoard } from '../runtime/status-board'
import { findSubscription, requireSubscription, subscriptions } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import type { CrawlId } from '../storage/crawl-model'
import { startArchive, updateArchive } from '../subscriptions/archive-state'
import { CrawlRunner, type RunnerNeeds, startOf } from './crawl-runner'
import { FAULT_DELAY } from './limits'
import { t } from '../../shared/translate'
import { Refusal } from '../runtime/refusal'
import { isStrangerFailure } from '../subscriptions/poll-failures'

interface Needs extends RunnerNeeds {
  status: StatusBoard
  background: BackgroundWork
  /** Runs an archive job whose source is the web archive. Returns the time to resume, if it has to wait. */
  revive(id: CrawlId, signal: AbortSignal): Promise<number | null>
}

const JOBS = ['gap', 'archive'] as const
/**
 * The limit for each kind of job, so that long archives never hold up a gap. A job that mostly waits for a
 * `Crawl-delay` does not count.
 */
const MAX_RUNNING = 3

interface Running {
  job: CrawlId['job']
  controller: AbortController
  isSlow: boolean
}

const nameOf = (job: CrawlId['job'], feedId: FeedId): string => `${job} ${feedId}`

/**
 * Runs the jobs that fetch posts which are no longer in a feed. Pending work is stored in each feed's record, so it
 * survives a restart.
 */
export class Backfill {
  private readonly running = new Map<string, Running>()
  private readonly pausedUntil = new Map<string, number>()
  /** The jobs whose last run ended in an error of Homing's own. */
  private readonly faulted = new Set<string>()

  constructor(private readonly needs: Needs) {}

  tick(): void {
    for (const feed of subscriptions(this.needs.catalogue)) this.start(feed)
  }

  /** Starts any gap search that a check of the feed has made due. */
  async afterCheck(feedId: FeedId): Promise<void> {
    const { catalogue, clock } = this.needs
    const feed = findSubscription(catalogue, feedId)
    if (!feed) return
    if (feed.coverage && !feed.failure && isRetryDue(feed.coverage, clock.now()))
      await catalogue.record((tx) => updateCoverage(tx, feedId, (coverage) => retried(coverage, clock.now())))
    this.start(findSubscription(catalogue, feedId))
  }

  async searchGaps(feedId: FeedId): Promise<void> {
    const { catalogue, clock } = this.needs
    await catalogue.change((tx) =>
      updateCoverage(tx, requireSubscription(tx, feedId).id, (coverage) => retried(coverage, clock.now())),
    )
    this.pausedUntil.delete(nameOf('gap', feedId))
    this.start(findSubscription(catalogue, feedId))
  }

  dismissGaps(feedId: FeedId): Promise<void> {
    return this.needs.catalogue.change((tx) =>
      updateCoverage(tx, requireSubscription(tx, feedId).id, withGapsDismissed),
    )
  }

  async fetchArchive(feedId: FeedId, from?: ArchiveProgress['from']): Promise<void> {
    const { catalogue, clock } = this.needs
    // Only the live site is refused: the web archive still has the blog from before a stranger took it.
    if (!from && isStrangerFailure(requireSubscription(catalogue, feedId).failure))
      throw new Refusal(t('move.stranger'))
    await catalogue.change((tx) => startArchive(tx, requireSubscription(tx, feedId), clock.now(), from))
    this.pausedUntil.delete(nameOf('archive', feedId))
    this.start(findSubscription(catalogue, feedId))
  }

  async stopArchive(feedId: FeedId): Promise<void> {
    const { catalogue } = this.needs
    await catalogue.change((tx) => {
      const { archive } = requireSubscription(tx, feedId)
      if (archive?.state === 'running') updateArchive(tx, feedId, { state: 'stopped', resumesAt: null })
    })
    this.running.get(nameOf('archive', feedId))?.controller.abort()
  }

  /** Restarts the jobs that ended in an error. Called when the disk has room again. */
  retryFaulted(): void {
    for (const name of this.faulted) this.pausedUntil.delete(name)
    this.faulted.clear()
    this.tick()
  }

  close(): void {
    for (const { controller } of this.running.values()) controller.abort()
  }

  private start(feed: FeedRecord | undefined): void {
    if (!feed) return
    const { clock, status, background } = this.needs
    for (const job of JOBS) {
      const startedAt = startOf(feed, job)
      if (startedAt === null || !status.current.online || background.closing) continue
      const name = nameOf(job, feed.id)
      const busy = [...this.running.values()].filter((other) => other.job === job && !other.isSlow).length
      if (this.running.has(name) || busy >= MAX_RUNNING || isHeld(this.pausedUntil.get(name), clock.now())) continue
      const running = { job, controller: new AbortController(), isSlow: false }
      this.running.set(name, running)
      background.start(`The ${job} of ${feed.url}`, () => this.run({ feedId: feed.id, job, startedAt }, running))
    }
  }

  private async run(id: CrawlId, running: Running): Promise<void> {
    const { signal } = running.controller
    const { catalogue, clock } = this.needs
    const name = nameOf(id.job, id.feedId)
    this.pausedUntil.set(name, clock.now() + FAULT_DELAY)
    const freeSlot = (): void => {
      if (running.isSlow) return
      running.isSlow = true
      this.tick()
    }
    try {
      const isRevival = id.job === 'archive' && catalogue.feeds.get(id.feedId)?.archive?.from === 'web-archive'
      const resumesAt = await (isRevival
        ? this.needs.revive(id, signal)
        : new CrawlRunner(this.needs, id, signal, freeSlot).run())
      if (resumesAt === null || signal.aborted) return void this.pausedUntil.delete(name)
      // A locked keyring is not stored as `resumesAt`, which the window explains as a site that is not answering.
      if (resumesAt === 'locked-keyring') return void this.pausedUntil.set(name, clock.now() + KEYRING_WAIT)
      this.pausedUntil.set(name, resumesAt)
      if (id.job === 'archive') await catalogue.record((tx) => updateArchive(tx, id.feedId, { resumesAt }))
    } catch (error) {
      this.faulted.add(name)
      throw error
    } finally {
      this.running.delete(name)
      this.tick()
    }
  }
}
