import { parentPort } from 'node:worker_threads'
import { collectGarbage, collectGarbageIfGrown } from '../runtime/garbage'
import type { JobError, JobRequest, JobResult } from './messages'

/** A document this large is freed as soon as it has been read, since its decoded text doubles its size. */
const LARGE_INPUT_BYTES = 4 * 1024 * 1024

async function perform(jobs: object, { name, input }: JobRequest): Promise<JobResult> {
  try {
    return { output: await (Reflect.get(jobs, name) as (...input: unknown[]) => unknown)(...input) }
  } catch (error) {
    const { message, stack, code, errcode }: JobError = error instanceof Error ? error : new Error(String(error))
    return { error: { message, stack, code, errcode } }
  }
}

/** The inside of a worker: answers each request by calling the function of that name. */
export function serveJobs(jobs: object): void {
  parentPort?.on('message', (request: JobRequest) => {
    const isLarge = (request.movedBytes ?? 0) > LARGE_INPUT_BYTES
    void perform(jobs, request).then((result) => {
      parentPort?.postMessage(result)
      // By then nothing holds the job's input or its result.
      setImmediate(isLarge ? collectGarbage : collectGarbageIfGrown)
    })
  })
}
