import { parentPort } from 'node:worker_threads'
import { collectGarbage, collectGarbageIfGrown } from '../runtime/garbage'
import { type JobError, type JobRequest, type JobResult, transferListOf } from './remote'
import { constants, setPriority } from 'node:os'

/** A document this large is freed as soon as it has been read, since its decoded text doubles its size. */
const LARGE_INPUT_BYTES = 4 * 1024 * 1024
/**
 * Other garbage is collected once the jobs have paused for this long. Between two jobs no parser is alive, so a
 * collection there also discards the code that V8 has optimised for the parsers.
 */
const PAUSE_MS = 500

async function perform(jobs: object, { name, input }: JobRequest): Promise<JobResult> {
  try {
    return { output: await (Reflect.get(jobs, name) as (...input: unknown[]) => unknown)(...input) }
  } catch (error) {
    const { message, stack, code, errcode }: JobError = error instanceof Error ? error : new Error(String(error))
    return { error: { message, stack, code, errcode } }
  }
}

/** Runs in a worker: answers each request by calling the function of that name in `jobs`. */
export function serveJobs(jobs: object): void {
  const pause = setTimeout(collectGarbageIfGrown, PAUSE_MS).unref()
  parentPort?.on('message', (request: JobRequest) => {
    const isLarge = (request.movedBytes ?? 0) > LARGE_INPUT_BYTES
    void perform(jobs, request).then((result) => {
      parentPort?.postMessage(result, 'output' in result ? transferListOf([result.output]) : [])
      // Deferred, so that the job's input and result are no longer referenced.
      if (isLarge) setImmediate(collectGarbage)
      else pause.refresh()
    })
  })
}

/** Keeps this thread from slowing the window and the main thread. Only on Linux does the call affect just one thread. */
export function lowerThreadPriority(): void {
  try {
    if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_BELOW_NORMAL)
  } catch {
    // The app already runs at an even lower priority, and may not raise it.
  }
}
