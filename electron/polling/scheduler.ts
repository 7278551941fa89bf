import type { Request } from '../../shared/contract'
import type { FeedId } from '../../shared/model'
import type { PollParts } from './driver'
import type { Connectivity, ProbeFeed } from '../http/connectivity'
import { isHeld } from '../http/headers'
import { requireSubscription, subscriptions } from '../storage/catalogue/feeds'
import type { Catalogue } from '../storage/catalogue/catalogue'
import { kindOf } from '../storage/catalogue/sources'
import { isWithin } from '../storage/catalogue/folders'
import { isLookDue } from '../subscriptions/schedule/when-to-look'
import type { FeedRecord } from '../storage/catalogue/records'
import { forgiveFailures } from './record-check'
import { Checker, type Task } from './checker'
import { hasWaitedLongest, isDue, outsideSkips, scheduleFacts } from './schedule/next-check'
import { servedUntil } from './schedule/served'

const waitingSince = ({ failure, lastCheckedAt, lastSuccessAt }: FeedRecord): number =>
  ((failure?.count ?? 0) > 1 ? lastCheckedAt : lastSuccessAt) ?? 0

/** Takes the feeds in turn, for a host that allows only a few requests before each `Retry-After`. */
const longestWaiting = (a: FeedRecord, b: FeedRecord): number => waitingSince(a) - waitingSince(b)

/** The subscriptions that can be used to test the network. A feed that has failed only since `troubleSince` counts as working. */
export function probeFeedsOf(catalogue: Catalogue, troubleSince: number): ProbeFeed[] {
  return subscriptions(catalogue)
    .filter(({ paused }) => !paused)
    .map((feed) => {
      const { url, homepage, failure, lastSuccessAt } = feed
      const validators = kindOf(feed).validators(feed.source)
      return { url, homepage, validators, workedAt: failure && failure.since < troubleSince ? null : lastSuccessAt }
    })
}

/** Starts checks: those that are due, and those that the user asks for. */
export class Scheduler {
  private readonly checker: Checker
  private probes = 0
  private probing = false

  constructor(
    private readonly context: PollParts,
    private readonly connectivity: Connectivity,
    afterCheck: (id: FeedId) => Promise<void>,
    onChecked: () => void,
  ) {
    this.checker = new Checker(context, afterCheck, onChecked)
  }

  /** Due times are wall-clock times, so this also catches up after sleep, a restart or a change of the clock. */
  tick(): void {
    const { catalogue, clock, background } = this.context
    const { connectivity } = this
    const now = clock.now()
    const feeds = subscriptions(catalogue)
    const isFree = (feed: FeedRecord): boolean => !feed.paused && this.checker.isFree(feed.id, now)
    const served = servedUntil(catalogue, now)
    const overdue = feeds.filter(
      (feed) => isDue(feed, now) && isFree(feed) && served(feed) <= now && !isHeld(feed.holdUntil, now),
    )
    const due = this.notSkipped(overdue, now).toSorted(longestWaiting)
    if (!connectivity.online) {
      if (connectivity.worthProbing && !this.probing) background.start('Testing the connection', () => this.probe(due))
      return
    }
    // A failing feed's homepage is consulted only after a poll has shown that it still fails.
    const mayLook = (feed: FeedRecord): boolean => !feed.failure && isFree(feed)
    const homepages = new Set(
      feeds.filter((feed) => isLookDue(feed, now) && mayLook(feed)).map((feed) => feed.homepage),
    )
    const looks = new Set(
      homepages.size > 0 ? feeds.filter((feed) => homepages.has(feed.homepage) && mayLook(feed)) : [],
    )
    const polls = new Set(due)
    const tasks = [...polls.union(looks)].map((feed): Task => {
      return { id: feed.id, poll: polls.has(feed), look: looks.has(feed) ? 'always' : 'if-due' }
    })
    if (tasks.length > 0) background.start('Checking feeds', () => this.checker.run(tasks, 'background'))
  }

  /** Polls these feeds now, without waiting for the result. */
  poll(ids: FeedId[], priority: 'user' | 'refresh' | 'background'): void {
    const tasks = ids.map((id): Task => ({ id, poll: true, look: 'if-due' }))
    if (tasks.length > 0) this.context.background.start('Checking feeds', () => this.checker.run(tasks, priority))
  }

  async refresh({ feedId, folderId }: Request<'refresh'>): Promise<void> {
    const { catalogue } = this.context
    if (feedId !== undefined) {
      return this.checker.run(
        [{ id: requireSubscription(catalogue, feedId).id, poll: true, look: 'if-broken' }],
        'user',
      )
    }
    const tasks = subscriptions(catalogue)
      .toSorted(longestWaiting)
      .filter((feed) => !feed.paused && (folderId === undefined || isWithin(catalogue, feed.folderId, folderId)))
      .map(({ id }): Task => ({ id, poll: true, look: 'if-due' }))
    return this.checker.run(tasks, 'refresh')
  }

  /** The feed is polled first, because what may be adopted depends on whether it still works. */
  async rediscover(feedId: FeedId): Promise<void> {
    const { id } = requireSubscription(this.context.catalogue, feedId)
    return this.checker.run([{ id, poll: true, look: 'always' }], 'user')
  }

  /** Clears the failures since `since`, which a network outage has turned out to explain. */
  forgiveFailures(since: number): void {
    const { catalogue, background } = this.context
    background.start('Taking back failures', () =>
      catalogue.record((tx) => forgiveFailures(tx, this.context.clock.now(), since)),
    )
  }

  stop(): void {
    this.checker.stop()
  }

  /** Polls the feeds whose posts could not be stored. Called when the disk has room again. */
  retryFaulted(): void {
    this.poll(this.checker.releaseFaulted(), 'background')
  }

  stopBackground(): void {
    this.checker.stopBackground()
  }

  /** Polls one due feed to learn whether the network is back. It may be dead, so a feed known to work is tried too. */
  private async probe(due: FeedRecord[]): Promise<void> {
    const feed = due[this.probes++ % due.length]
    this.probing = true
    try {
      if (feed) await this.checker.run([{ id: feed.id, poll: true, look: 'if-due' }], 'background')
      if (!this.connectivity.online) await this.context.http.testConnection()
    } finally {
      this.probing = false
    }
  }

  /** A feed that fell due while the app was closed waits out its skipped hours like any other. */
  private notSkipped(due: FeedRecord[], now: number): FeedRecord[] {
    const { catalogue, background } = this.context
    const settings = catalogue.settings()
    return due.filter((feed) => {
      const nextCheckAt = outsideSkips(scheduleFacts(feed, settings), now, Math.random())
      if (nextCheckAt === now || hasWaitedLongest(feed, now)) return true
      background.start('Putting off a check', () => catalogue.record((tx) => tx.feeds.update(feed.id, { nextCheckAt })))
      return false
    })
  }
}
