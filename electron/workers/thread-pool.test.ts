import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MINUTE, SECOND } from '../../shared/time'
import { t } from '../../shared/translate'
import { withBytesMoved } from './remote'
import { type PoolOptions, ThreadPool } from './thread-pool'
import { withUrgency } from './urgency'

const WORKER = `
  const { parentPort, threadId, workerData: finalJobs } = require('node:worker_threads')
  const jobs = {
    thread: () => ({ output: threadId }),
    refuse: () => ({ error: { message: 'No room', errcode: 13 } }),
    exit: () => process.exit(1),
    crash: () => { throw new Error('Uncaught') },
    hang: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0),
    exhaustMemory: () => Array.from({ length: 200 }, () => new Array(100_000).fill(0.5)).length,
    close: () => ({ output: finalJobs[0]++ }),
  }
  parentPort.on('message', ({ name }) => parentPort.postMessage(jobs[name]()))`

type Jobs = Record<'thread' | 'refuse' | 'exit' | 'crash' | 'hang' | 'exhaustMemory', (input?: unknown) => number>

function startPool(options: Partial<PoolOptions> = {}) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const finalJobs = new Int32Array(new SharedArrayBuffer(4))
  const workers: Worker[] = []
  const spawn = () => {
    workers.push(
      new Worker(WORKER, { eval: true, workerData: finalJobs, resourceLimits: { maxOldGenerationSizeMb: 32 } }),
    )
    return workers.at(-1)!
  }
  const pool = new ThreadPool({ spawn, size: 1, jobLimitMs: MINUTE, idleMs: SECOND, ...options })
  onTestFinished(() => {
    pool.abandon()
    vi.useRealTimers()
  })
  return { pool, jobs: pool.remote<Jobs>(), workers, finalJobs }
}

test.for(['exit', 'crash', 'exhaustMemory'] as const)(
  'a thread that dies in the job %s fails only that job',
  async (how) => {
    const { jobs } = startPool()
    const [before, fatal, after] = [jobs.thread(), jobs[how](), jobs.thread()]
    await expect(fatal).rejects.toThrow(t('library.jobDied'))
    expect(await after).toBeGreaterThan(await before)
  },
)

test('a job’s bytes are copied to its thread, unless they are marked to be moved', async () => {
  const { jobs } = startPool()
  const [copied, moved] = [new Uint8Array(8), new Uint8Array(8)]
  await Promise.all([jobs.thread({ bytes: copied }), jobs.thread(withBytesMoved({ bytes: moved }))])
  expect([copied.length, moved.length]).toEqual([8, 0])
})

test('a job that exceeds the time limit fails alone, and time in the queue does not count', async () => {
  const { jobs, workers } = startPool()
  const [stuck, next] = [jobs.hang(), jobs.thread()]
  const ended = once(workers[0], 'exit')
  vi.advanceTimersByTime(MINUTE)
  await expect(stuck).rejects.toThrow('limit of 60 seconds')
  expect(await next).toBe(workers[1].threadId)
  await ended
})

test('a stuck job does not hold up the other thread', async () => {
  const { jobs, pool, workers } = startPool({ size: 2 })
  const stuck = jobs.hang()
  expect(await Promise.all([jobs.thread(), jobs.thread()])).toEqual([workers[1].threadId, workers[1].threadId])
  pool.abandon()
  await expect(stuck).rejects.toThrow(t('library.closing'))
})

test('a job’s own error keeps its code, and neither it nor uncloneable input ends the thread', async () => {
  const { jobs, workers } = startPool()
  await expect(jobs.refuse()).rejects.toMatchObject({ message: 'No room', errcode: 13 })
  await expect(jobs.thread(() => {})).rejects.toThrow('could not be cloned')
  expect(await jobs.thread()).toBe(workers[0].threadId)
})

test('an idle thread runs its final job and ends, and the next job starts another', async () => {
  const { jobs, workers, finalJobs } = startPool({ finalJob: 'close' })
  const first = await jobs.thread()
  vi.advanceTimersByTime(SECOND)
  await once(workers[0], 'exit')
  expect(finalJobs[0]).toBe(1)
  expect(await jobs.thread()).toBeGreaterThan(first)
})

test('draining finishes the running jobs first', async () => {
  const { jobs, pool, workers, finalJobs } = startPool({ finalJob: 'close' })
  const results = Promise.all([jobs.thread(), jobs.thread()])
  await pool.drain()
  expect([(await results).length, finalJobs[0], workers[0].threadId]).toEqual([2, 1, -1])
})

test('an urgent job never waits for a slow job, and other jobs wait only briefly', async () => {
  const { jobs, workers } = startPool({ spare: { count: 1, slowMs: SECOND } })
  jobs.hang().catch(() => {})
  const ordinary = jobs.thread()
  expect(workers).toHaveLength(1)
  expect(await withUrgency(() => true, jobs.thread)).toBe(workers[1]!.threadId)
  vi.advanceTimersByTime(SECOND)
  expect(await ordinary).not.toBe(workers[0]!.threadId)
})

test.for(['drain', 'abandon'] as const)('%s lets a thread finish starting before it terminates it', async (end) => {
  const { pool, workers } = startPool()
  pool.warmUp()
  const events: string[] = []
  workers[0].on('online', () => events.push('online'))
  const exited = once(workers[0], 'exit')
  await pool[end]()
  await exited
  expect(events).toEqual(['online'])
})
