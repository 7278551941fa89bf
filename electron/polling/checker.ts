import { setMaxListeners } from 'node:events'
import type { FeedId } from '../../shared/model'
import { MINUTE } from '../../shared/time'
import { Visitor } from '../sources/discovery/visitor'
import { isHeld } from '../http/headers'
import { type RequestOptions, PRIORITIES, type Priority } from '../http/model'
import { isLoginLockedAway } from '../http/credentials'
import { findSubscription } from '../storage/catalogue/feeds'
import { recordLockedKeyring } from './record-check'
import { look } from '../rediscovery/look'
import { isBroken, isLookDue } from '../subscriptions/schedule/when-to-look'
import { isDue } from './schedule/next-check'
import { withUrgency } from '../workers/urgency'
import type { PollParts } from './driver'
import { driverOf } from './drivers'

/** How long a feed is not checked after the user stopped its check, a write failed, or the keyring was locked. */
const COOLDOWN = 15 * MINUTE

export interface Task {
  id: FeedId
  poll: boolean
  look: 'always' | 'if-broken' | 'if-due'
}

interface Check {
  task: Task
  requestOptions: RequestOptions
  /** Until the reply arrives, a second request to check the same feed joins this check. */
  joinable: boolean
  done: Promise<void>
}

/** Runs polls, and the looks that follow them, one at a time for each feed. */
export class Checker {
  private readonly checks = new Map<FeedId, Check>()
  private readonly coolingDown = new Map<FeedId, number>()
  /** The feeds whose last check ended in an error of Homing's own, such as a full disk. */
  private readonly faulted = new Set<FeedId>()
  private readonly rounds = new Map<AbortController, Priority>()
  private progress = { done: 0, total: 0 }

  constructor(
    private readonly context: PollParts,
    private readonly afterCheck: (id: FeedId) => Promise<void>,
    private readonly onChecked: () => void,
  ) {}

  isFree(id: FeedId, now: number): boolean {
    return !this.checks.has(id) && !isHeld(this.coolingDown.get(id), now)
  }

  /** Runs a round of tasks, which share the pages that their looks fetch. If one throws, it rejects after all end. */
  async run(tasks: Task[], priority: Priority): Promise<void> {
    const controller = new AbortController()
    const { signal } = controller
    setMaxListeners(0, signal)
    this.rounds.set(controller, priority)
    const visitor = new Visitor(this.context, { requestOptions: { priority, signal }, remember: true })
    const ended = Promise.allSettled(tasks.map((task) => this.start(task, { priority, signal }, visitor)))
    this.context.http.queue.advance()
    const results = await ended
    this.rounds.delete(controller)
    await this.context.catalogue.database.save()
    for (const result of results) if (result.status === 'rejected') throw result.reason
  }

  /** Aborts every check. The feeds stay overdue, but are not restarted until their cooldown ends. */
  stop(): void {
    for (const id of this.checks.keys()) this.coolingDown.set(id, this.context.clock.now() + COOLDOWN)
    for (const controller of this.rounds.keys()) controller.abort()
  }

  /** Ends the cooldown of the feeds whose checks could not be stored, and returns them. */
  releaseFaulted(): FeedId[] {
    for (const id of this.faulted) this.coolingDown.delete(id)
    return [...this.faulted]
  }

  stopBackground(): void {
    for (const [controller, priority] of this.rounds) if (priority === 'background') controller.abort()
  }

  private async start(task: Task, requestOptions: RequestOptions, visitor: Visitor): Promise<void> {
    for (let other = this.checks.get(task.id); other; other = this.checks.get(task.id)) {
      if (PRIORITIES.indexOf(requestOptions.priority) < PRIORITIES.indexOf(other.requestOptions.priority))
        other.requestOptions.priority = requestOptions.priority
      if (other.joinable && !other.requestOptions.signal?.aborted) {
        if (task.look !== 'if-due' && other.task.look !== 'always') other.task.look = task.look
        return other.done
      }
      await other.done.catch(() => {})
    }
    const check: Check = { task, requestOptions, joinable: task.poll, done: Promise.resolve() }
    this.checks.set(task.id, check)
    this.faulted.delete(task.id)
    this.count(0, Number(task.poll))
    check.done = withUrgency(
      () => requestOptions.priority === 'user',
      () => this.perform(check, visitor),
    )
      .catch((error: unknown) => {
        this.coolingDown.set(task.id, this.context.clock.now() + COOLDOWN)
        this.faulted.add(task.id)
        throw error
      })
      .finally(() => {
        this.checks.delete(task.id)
        this.count(Number(task.poll), 0)
        this.onChecked()
      })
    return check.done
  }

  private async perform(check: Check, shared: Visitor): Promise<void> {
    const { context } = this
    const { catalogue, clock } = context
    const { task, requestOptions } = check
    const feed = findSubscription(catalogue, task.id)
    if (!feed) return
    if (
      feed.credentials &&
      (await isLoginLockedAway(context.secrets, feed, requestOptions.priority !== 'background'))
    ) {
      this.coolingDown.set(task.id, clock.now() + COOLDOWN)
      return catalogue.record((tx) => recordLockedKeyring(tx, context.clock.now(), task.id))
    }
    const login = feed.credentials
    const visitor = login ? new Visitor(context, { requestOptions, login, remember: false }) : shared
    const poll = async (): Promise<boolean> => {
      const current = findSubscription(catalogue, task.id)
      if (!current || isHeld(current.holdUntil, clock.now())) return true
      const onReply = (): void => void (check.joinable = false)
      const { kind } = await driverOf(current).check(context, current, { requestOptions, visitor, onReply })
      return kind !== 'interrupted' && kind !== 'held'
    }

    // This look goes before the poll: another `Retry-After` would block the homepage too, if it is on the same host.
    if (feed.failure?.kind === 'throttled' && isLookDue(feed, clock.now())) await look(context, task.id, visitor)
    if (task.poll && !(await poll())) return
    check.joinable = false
    const polled = findSubscription(catalogue, task.id)
    if (!polled) return
    const asked = task.look === 'always' || (task.look === 'if-broken' && isBroken(polled, clock.now()))
    const looks = asked || isLookDue(polled, clock.now())
    if (looks) await look(context, task.id, visitor)
    // If the move was decided on a 304, the new address's posts have yet to be fetched.
    const after = findSubscription(catalogue, task.id)
    if (after && after.url !== feed.url && isDue(after, clock.now())) await poll()
    const checked = findSubscription(catalogue, task.id)
    if (checked) await driverOf(checked).afterCheck?.(context, checked, looks ? visitor : null, requestOptions.signal)
    await this.afterCheck(task.id)
  }

  private count(done: number, total: number): void {
    const next = { done: this.progress.done + done, total: this.progress.total + total }
    const over = next.done >= next.total
    this.progress = over ? { done: 0, total: 0 } : next
    this.context.status.set({ refresh: over ? null : next })
  }
}
