import pLimit from 'p-limit'
import type { Request } from '../../shared/contract'
import type { FeedId } from '../../shared/model'
import type { ConnectResult, SyncFeed, SyncState } from '../../shared/sync'
import { HOUR, MINUTE, SECOND } from '../../shared/time'
import { isHeld } from '../http/headers'
import type { SyncAccount } from '../storage/catalogue/sync-records'
import { StorageFailure } from '../storage/storage-problems'
import { withUrgency } from '../workers/urgency'
import { saveAccount, signOut } from './account'
import { SyncFailure } from './backend/failure'
import { checkServer } from './check-server'
import { Connection } from './connection'
import { agreeToRemoval, answerNotice } from './notices'
import { waitingChanges } from './plan'
import { pushMarks } from './push-marks'
import { SUBSCRIPTIONS_DELAY } from './removals'
import { runRound } from './round'
import type { Session, SyncParts } from './session'
import { readSides } from './sides'
import { countWaiting, describeProblem, describeSync, listSyncFeeds } from './sync-state'

const ROUND_INTERVAL = 15 * MINUTE
const MARKS_DELAY = 2 * SECOND
const REPORT_DELAY = SECOND / 4
const QUIT_TIMEOUT = 3 * SECOND

/** Schedules all work with the sync server, one session at a time, and reports its state to the window. */
export class Syncer {
  private readonly inTurn = pLimit(1)
  private nextRound: { isRequested: boolean; done: Promise<void> } | null = null
  private readonly timers = new Map<string, () => void>()
  private readonly connection: Connection
  private isRunning = false
  private last = { at: -Infinity, wait: 0, failures: 0, retryAt: null as number | null, waiting: new Set<string>() }
  private reported = 'null'

  constructor(private readonly parts: SyncParts) {
    const { catalogue, articles } = parts
    const scheduleRound = (): void => this.later('Sending removals', SUBSCRIPTIONS_DELAY, async () => this.wake())
    this.connection = new Connection(parts, scheduleRound)
    articles.onChange(({ marks, retagged }) => {
      if (marks.length > 0) this.onMarksChanged()
      if (retagged.length > 0) this.onTagsChanged()
    })
    for (const records of [catalogue.feeds, catalogue.folders, catalogue.syncChoices])
      records.onChange(() => this.onSubscriptionsChanged())
    for (const records of [catalogue.syncAccount, catalogue.syncLinks]) records.onChange(() => this.reportSoon())
  }

  async connect(request: Request<'connectSync'>): Promise<ConnectResult> {
    const { url, password, review = false } = request
    const username = request.username.trim()
    const { likelyProtocol, PROTOCOLS } = await import('./protocols')
    const protocol = request.protocol ?? likelyProtocol(url, username)
    try {
      const found = await PROTOCOLS[protocol].signIn(this.parts.http, url, { username, password })
      await this.changeAccount(() => saveAccount(this.parts, { ...found, url, protocol, password, review }))
    } catch (error) {
      if (error instanceof SyncFailure) return { status: 'failed', message: describeProblem(error.problem, protocol) }
      throw error
    }
    this.startRound()
    return { status: 'connected' }
  }

  /**
   * Tries once more to send pending marks, then signs out. Changes that are still pending are kept for the next
   * sign-in, and counted.
   */
  async disconnect(): Promise<{ waiting: number }> {
    await this.sendLastMarks()
    const waiting = await countWaiting(this.parts)
    await this.changeAccount(() => signOut(this.parts, waiting > 0))
    return { waiting }
  }

  /** Runs a round at the reader's request. This also ends the review of what will be sent. */
  async syncNow(): Promise<void> {
    if (this.account?.reviewing)
      await this.parts.catalogue.change((tx) => tx.syncAccount.update('account', { reviewing: false }))
    await this.round(true)
  }

  async removeFromServer(request: Request<'removeFromServer'>): Promise<void> {
    if (!this.account) return
    await this.parts.catalogue.change((tx) => agreeToRemoval(tx, request))
    await this.report()
    this.startRound()
  }

  async answer(request: Request<'answerSync'>): Promise<void> {
    if (!this.account) return
    await answerNotice(this.parts, request)
    await this.report()
    if (request.keep) this.startRound()
  }

  /** Resolves once a round that began after the call has succeeded or failed. Calls made before it begins share it. */
  private round(isRequested: boolean): Promise<void> {
    if (!this.account || this.account.reviewing) return Promise.resolve()
    const next = (this.nextRound ??= {
      isRequested,
      done: this.inTurn(async () => {
        this.nextRound = null
        // Even a requested round must not take priority over clicks on the workers.
        await withUrgency(
          () => false,
          () => this.runRound(next.isRequested),
        )
      }),
    })
    next.isRequested ||= isRequested
    return next.done
  }

  /** The round that goes with a refresh. A first sync can take minutes, so that is not waited for. */
  async refresh(): Promise<void> {
    if (this.account?.lastSyncedAt === null) this.startRound()
    else await this.round(false)
  }

  /** Starts a round if one is due by the wall clock, so that sleep counts, or if the network has come back. */
  tick(online: boolean): void {
    const isDue = Math.abs(this.parts.clock.now() - this.last.at) >= this.last.wait
    const isBack = online && this.account?.failure?.problem === 'offline'
    if (!this.isRunning && (isDue || isBack)) this.startRound()
  }

  /**
   * Starts a round now, unless the password is known to be wrong, since servers lock an account after repeated
   * failures.
   */
  wake(): void {
    if (this.account?.failure?.problem !== 'password') this.startRound()
  }

  state(): Promise<SyncState | null> {
    return describeSync(this.parts, this.isRunning)
  }

  feeds(feedId?: FeedId): Promise<SyncFeed[]> {
    return listSyncFeeds(this.parts, feedId)
  }

  async close(): Promise<void> {
    for (const cancel of this.timers.values()) cancel()
    await this.sendLastMarks().catch((error: unknown) => this.parts.log.error('Sending marks failed', error))
  }

  private get account(): SyncAccount | undefined {
    return this.parts.catalogue.syncAccount.get('account')
  }

  private startRound(): void {
    if (this.account && !this.account.reviewing) this.parts.background.start('Syncing', () => this.round(false))
  }

  /** Stops the running and queued sessions, and then does `work`. */
  private stopThen(work: () => Promise<void>): Promise<void> {
    this.connection.stop()
    this.nextRound = null
    return this.inTurn(() => {
      this.connection.resume()
      return work()
    })
  }

  /** Signs in or out, and forgets the previous account's connection and back-off. */
  private async changeAccount(change: () => Promise<void>): Promise<void> {
    await this.stopThen(async () => {
      await change()
      this.connection.reset()
      this.last = { ...this.last, failures: 0, retryAt: null }
    })
    await this.report()
  }

  private sendLastMarks(): Promise<void> {
    const { articles, clock } = this.parts
    return this.stopThen(async () => {
      if (!this.account || (await articles.reads.countWaitingMarks()) === 0) return
      const cancel = clock.after(QUIT_TIMEOUT, () => this.connection.stop())
      await this.sendMarks().finally(cancel)
    })
  }

  private later(name: string, delayMs: number, work: () => Promise<void>): void {
    const { clock, background } = this.parts
    if (this.timers.has(name) || background.closing) return
    const fire = (): void => {
      this.timers.delete(name)
      background.start(name, work)
    }
    this.timers.set(name, clock.after(delayMs, fire))
  }

  private onMarksChanged(): void {
    if (!this.account) return
    this.reportSoon()
    this.later('Sending marks', MARKS_DELAY, async () => {
      if ((await this.parts.articles.reads.countWaitingMarks()) === 0) return
      this.connection.hasNewMarks = true
      if (this.isRunning || this.connection.isChecked) await this.inTurn(() => this.sendMarks())
      else this.wake()
    })
  }

  private onTagsChanged(): void {
    if (!this.account?.hasLabels) return
    this.reportSoon()
    this.later('Sending tags', SUBSCRIPTIONS_DELAY, async () => {
      if ((await this.parts.articles.reads.countWaitingTags()) > 0) this.wake()
    })
  }

  private onSubscriptionsChanged(): void {
    if (!this.account) return
    this.reportSoon()
    this.later('Sending subscriptions', SUBSCRIPTIONS_DELAY, async () => {
      const waiting = this.account ? waitingChanges(readSides(this.parts.catalogue)) : []
      // Polls change feeds all the time. Start a round only for a change that the last round did not already leave
      // pending.
      if (waiting.some((change) => !this.last.waiting.has(change))) this.wake()
    })
  }

  private async sendMarks(): Promise<void> {
    await this.withSession(async (session) => {
      if (!this.connection.isChecked) await checkServer(session, await session.backend.subscriptions())
      await pushMarks(session)
    })
    await this.report()
  }

  private async runRound(isRequested: boolean): Promise<void> {
    const { catalogue, clock } = this.parts
    this.isRunning = true
    this.reportSoon()
    this.last.waiting = new Set(this.account ? waitingChanges(readSides(catalogue)) : [])
    const succeeded = await this.withSession((session) => runRound(session, isRequested), isRequested).finally(
      () => (this.isRunning = false),
    )
    if (succeeded) {
      this.connection.isChecked = true
      const waiting = new Set(waitingChanges(readSides(catalogue))).intersection(this.last.waiting)
      this.last = { at: clock.now(), wait: ROUND_INTERVAL, failures: 0, retryAt: null, waiting }
    }
    await this.report()
  }

  /** Returns whether `work` ran to its end. */
  private async withSession(work: (session: Session) => Promise<void>, isRequested = false): Promise<boolean> {
    if (this.account?.reviewing || isHeld(this.last.retryAt, this.parts.clock.now())) return false
    const outcome = await this.connection.run(work, isRequested)
    if (outcome.kind === 'failed') await this.recordFailure(outcome.error)
    return outcome.kind === 'done'
  }

  private async recordFailure(error: unknown): Promise<void> {
    const { catalogue, clock, log, background } = this.parts
    if (background.closing) return
    // A full disk has a message of its own.
    if (!(error instanceof SyncFailure || error instanceof StorageFailure)) log.error('Syncing failed', error)
    const { problem, retryAt } = error instanceof SyncFailure ? error : new SyncFailure('fault')
    const [now, failures] = [clock.now(), this.last.failures + 1]
    const backOff = problem === 'password' ? 6 * HOUR : Math.min(MINUTE * 2 ** (failures - 1), ROUND_INTERVAL)
    this.last = { ...this.last, at: now, wait: Math.max(backOff, (retryAt ?? now) - now), failures, retryAt }
    const earlier = this.account?.failure
    if (earlier?.problem !== problem) log.info(`Sync: ${describeProblem(problem, this.account?.protocol)}`)
    const failure = { problem, since: Math.min(earlier?.since ?? now, now) }
    await catalogue.record((tx) => tx.syncAccount.update('account', { failure })).catch(() => {})
  }

  private reportSoon(): void {
    this.later('Reporting on sync', REPORT_DELAY, () => this.report())
  }

  private async report(): Promise<void> {
    if (this.parts.background.closing) return
    const sync = await describeSync(this.parts, this.isRunning)
    const [before, now] = [this.reported, JSON.stringify(sync)]
    this.reported = now
    if (now !== before) this.parts.emit({ type: 'sync', sync })
  }
}
