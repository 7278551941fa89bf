import type { Worker } from 'node:worker_threads'
import { SECOND } from '../../shared/time'
import { Refusal } from '../runtime/refusal'
import { callsByName, type JobRequest, type JobResult, type Remote, transferListOf } from './remote'
import { currentUrgency } from './urgency'

/** A job crashed its thread or timed out. */
export class JobFailure extends Refusal {
  constructor(
    readonly reason: { problem: 'job-died' } | { problem: 'job-overran'; seconds: number },
    options?: ErrorOptions,
  ) {
    super(
      reason.problem === 'job-died'
        ? { id: 'library.jobDied' }
        : { id: 'library.jobOverran', values: { seconds: reason.seconds } },
      options,
    )
  }
}

export interface PoolOptions {
  spawn: () => Worker
  size: number
  /**
   * Extra threads beyond `size`: up to `count` for urgent jobs, and up to `count` more while jobs run over `slowMs`.
   */
  spare?: { count: number; slowMs: number }
  jobLimitMs: number
  /** A thread that is idle for this long is ended, to free its memory. */
  idleMs: number
  /** A job that each thread runs before it ends. */
  finalJob?: string
}

interface Job extends JobRequest {
  isUrgent?: () => boolean
  isSlow?: boolean
  resolve: (output: unknown) => void
  reject: (error: Error) => void
}

interface Thread {
  worker: Worker
  /** Resolves when the worker starts to run its script, or exits without doing so. */
  started: Promise<unknown>
  job: Job | null
  timer?: NodeJS.Timeout
  slowTimer?: NodeJS.Timeout
}

/** Electron prints an error to stderr if a worker is terminated while Electron's own start-up script runs in it. */
async function terminate({ worker, started }: Thread): Promise<void> {
  await started
  await worker.terminate()
}

/**
 * Runs jobs on threads that start on demand. A thread that crashes or times out is replaced, and only its job fails.
 */
export class ThreadPool {
  private readonly threads = new Set<Thread>()
  private readonly terminating = new Set<Promise<void>>()
  private readonly waiting: Job[] = []
  private readonly running = new Set<Promise<unknown>>()

  constructor(private readonly options: PoolOptions) {}

  remote<Jobs>(): Remote<Jobs> {
    return callsByName((name, input) => this.run({ name, input }))
  }

  /** Starts a thread ahead of its first job. */
  warmUp(): void {
    this.startIdleTimer(this.spawn())
  }

  /** Waits for all queued and running jobs, then ends every thread. A later job starts a new one. */
  async drain(): Promise<void> {
    while (this.running.size > 0) await Promise.allSettled(this.running)
    for (const thread of this.threads) this.retire(thread)
    await Promise.all(this.terminating)
  }

  /** Rejects all queued and running jobs, and ends every thread. */
  abandon(): void {
    const stopped = new Refusal({ id: 'library.closing' })
    for (const job of this.waiting.splice(0)) job.reject(stopped)
    for (const thread of this.threads) this.discard(thread, stopped)
  }

  private run(request: JobRequest): Promise<unknown> {
    const isUrgent = currentUrgency()
    const result = new Promise((resolve, reject) => this.waiting.push({ ...request, isUrgent, resolve, reject }))
    this.running.add(result)
    this.dispatch()
    return result.finally(() => this.running.delete(result))
  }

  private dispatch(): void {
    for (let job = this.takeNext(); job; job = this.takeNext()) {
      const idle = this.threads.values().find((thread) => !thread.job)
      try {
        this.assign(idle ?? this.spawn(), job)
      } catch (error) {
        job.reject(error as Error)
      }
    }
  }

  private takeNext(): Job | undefined {
    const { size, spare } = this.options
    const busy = [...this.threads].flatMap(({ job }) => job ?? [])
    const capacity = size + Math.min(spare?.count ?? 0, busy.filter(({ isSlow }) => isSlow).length)
    const urgent = spare ? this.waiting.findIndex((job) => job.isUrgent?.()) : -1
    if (spare && urgent >= 0)
      return busy.length < capacity + spare.count ? this.waiting.splice(urgent, 1)[0] : undefined
    return busy.length < capacity ? this.waiting.shift() : undefined
  }

  private assign(thread: Thread, job: Job): void {
    const { jobLimitMs, spare } = this.options
    const moved = transferListOf(job.input)
    const movedBytes = moved.reduce((sum, { byteLength }) => sum + byteLength, 0)
    thread.worker.postMessage({ name: job.name, input: job.input, movedBytes } satisfies JobRequest, moved)
    thread.job = job
    clearTimeout(thread.timer)
    const overrun = (): void =>
      this.discard(thread, new JobFailure({ problem: 'job-overran', seconds: jobLimitMs / SECOND }))
    thread.timer = setTimeout(overrun, jobLimitMs)
    const noteSlow = (): void => {
      job.isSlow = true
      this.dispatch()
    }
    if (spare) thread.slowTimer = setTimeout(noteSlow, spare.slowMs)
  }

  private spawn(): Thread {
    const worker = this.options.spawn()
    const started = new Promise((resolve) => worker.once('online', resolve).once('exit', resolve))
    const thread: Thread = { worker, started, job: null }
    const died = (cause: unknown): void => this.discard(thread, new JobFailure({ problem: 'job-died' }, { cause }))
    worker.on('message', (result: JobResult) => this.finish(thread, result))
    worker.on('error', died).on('messageerror', died).on('exit', died)
    this.threads.add(thread)
    return thread
  }

  private finish(thread: Thread, result: JobResult): void {
    const { job } = thread
    if (!job) return
    thread.job = null
    clearTimeout(thread.timer)
    clearTimeout(thread.slowTimer)
    this.startIdleTimer(thread)
    if ('error' in result) job.reject(Object.assign(new Error(), result.error))
    else job.resolve(result.output)
    this.dispatch()
  }

  private startIdleTimer(thread: Thread): void {
    thread.timer = setTimeout(() => this.retire(thread), this.options.idleMs)
  }

  private retire(thread: Thread): void {
    const { finalJob } = this.options
    this.threads.delete(thread)
    const finalJobDone = new Promise((resolve) => {
      if (finalJob) this.assign(thread, { name: finalJob, input: [], resolve, reject: resolve })
      else resolve(null)
    })
    const terminated: Promise<void> = finalJobDone.then(async () => {
      await terminate(thread)
      clearTimeout(thread.timer)
      this.terminating.delete(terminated)
    })
    this.terminating.add(terminated)
  }

  private discard(thread: Thread, error: Error): void {
    clearTimeout(thread.timer)
    clearTimeout(thread.slowTimer)
    thread.job?.reject(error)
    thread.job = null
    if (!this.threads.delete(thread)) return
    void terminate(thread)
    this.dispatch()
  }
}
