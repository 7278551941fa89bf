import { SECOND } from '../../shared/time'
import type { Clock } from '../runtime/clock'
import { BodyBudget, type Intake } from './body-budget'
import { type RequestOptions, PRIORITIES, type Priority } from './model'

const PER_HOST = 2
/** A request starts only while fewer than this are under way, so less urgent work always leaves room. */
const AT_ONCE: Record<Exclude<Priority, 'user'>, number> = { refresh: 32, background: 8, download: 4, backfill: 2 }
/** After this long a request stops counting towards that total, so that slow hosts do not hold up the others. */
const COUNTED_FOR = 2 * SECOND
/** While this much has been fetched and not yet stored, only the user's own requests start. */
const BACKLOG_BYTES = 16 * 1024 * 1024
/** While someone is reading, polls are throttled, so that a click never waits behind a burst of them. */
const THROTTLED = { forMs: 2 * SECOND, atOnce: 4, backlogBytes: 256 * 1024 }

interface Waiter {
  host: string
  /** An audio or video file, which may take an hour. */
  isLong: boolean
  requestOptions: RequestOptions
  start: () => void
}

/** Decides which request goes next. */
export class RequestQueue {
  private readonly waiting = new Set<Waiter>()
  private readonly openOnHost = new Map<string, number>()
  private readonly longOnHost = new Set<string>()
  private readonly budget: BodyBudget
  private counted = 0
  private cancelThrottle: (() => void) | null = null

  constructor(private readonly clock: Clock) {
    this.budget = new BodyBudget(() => this.advance())
  }

  /** Resolves to a function that releases the slot, or to `null` if `signal` aborts first. */
  enter(
    host: string,
    requestOptions: RequestOptions,
    signal: AbortSignal,
    isLong = false,
  ): Promise<(() => void) | null> {
    if (signal.aborted) return Promise.resolve(null)
    return new Promise((resolve) => {
      const leave = (): void => {
        this.waiting.delete(waiter)
        resolve(null)
      }
      const start = (): void => {
        signal.removeEventListener('abort', leave)
        resolve(this.occupy(host, isLong))
      }
      const waiter = { host, isLong, requestOptions, start }
      if (this.mayStart(waiter)) return start()
      signal.addEventListener('abort', leave)
      this.waiting.add(waiter)
    })
  }

  /** Gives a reply its share of the memory budget. */
  intake(requestOptions: RequestOptions): Intake {
    return this.budget.open(requestOptions)
  }

  /** Runs `work` on fetched bytes when memory allows, or at once for the user. `work` must make no request of its own. */
  whenMemoryAllows<Result>(
    bytes: number,
    work: () => Promise<Result>,
    requestOptions?: RequestOptions,
  ): Promise<Result> {
    return this.budget.whenMemoryAllows(bytes, work, requestOptions?.priority === 'user')
  }

  /** Notes that the user has just done something that should feel instant. */
  throttleForReader(): void {
    this.cancelThrottle?.()
    this.cancelThrottle = this.clock.after(THROTTLED.forMs, () => {
      this.cancelThrottle = null
      this.advance()
    })
  }

  /** Starts whatever may start; needed from outside after a priority is raised. */
  advance(): void {
    for (const priority of PRIORITIES) {
      for (const waiter of this.waiting) {
        if (!this.hasRoom(priority)) return
        if (waiter.requestOptions.priority !== priority || !this.mayStart(waiter)) continue
        this.waiting.delete(waiter)
        waiter.start()
      }
    }
  }

  private hasRoom(priority: Priority): boolean {
    if (priority === 'user') return true
    const { backlog } = this.budget
    if (this.cancelThrottle && (this.counted >= THROTTLED.atOnce || backlog >= THROTTLED.backlogBytes)) return false
    return this.counted < AT_ONCE[priority] && backlog < BACKLOG_BYTES
  }

  private mayStart({ host, isLong, requestOptions: { priority } }: Waiter): boolean {
    const hasLong = this.longOnHost.has(host)
    if (isLong && hasLong) return false
    // Downloads and backfill leave a host's last slot to polls. A download may use it rather than wait for a long transfer.
    const yields = (priority === 'download' && !hasLong) || priority === 'backfill'
    const slots = yields ? PER_HOST - 1 : PER_HOST
    return this.hasRoom(priority) && (this.openOnHost.get(host) ?? 0) < slots
  }

  private occupy(host: string, isLong: boolean): () => void {
    if (isLong) this.longOnHost.add(host)
    this.openOnHost.set(host, (this.openOnHost.get(host) ?? 0) + 1)
    this.counted += 1
    let counts = true
    const stopCounting = (): void => {
      if (counts) this.counted -= 1
      counts = false
      this.advance()
    }
    const cancelTimer = this.clock.after(COUNTED_FOR, stopCounting)
    return () => {
      cancelTimer()
      if (isLong) this.longOnHost.delete(host)
      const open = (this.openOnHost.get(host) ?? 1) - 1
      if (open > 0) this.openOnHost.set(host, open)
      else this.openOnHost.delete(host)
      stopCounting()
    }
  }
}
