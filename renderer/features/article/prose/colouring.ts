import pLimit from 'p-limit'
import { SECOND } from '../../../../shared/time'

export interface CodeBlock {
  code: string
  /** The language that the author gave, if any. */
  language: string | undefined
}

/** Some grammars take quadratic time, for example on one very long word. After this timeout the block stays plain. */
const COLOUR_TIMEOUT = 5 * SECOND
const IDLE_TIMEOUT = 60 * SECOND

const oneAtATime = pLimit(1)
let worker: Worker | null = null
let idleTimer: ReturnType<typeof setTimeout> | undefined

function endWorker(): void {
  worker?.terminate()
  worker = null
}

async function askWorker(block: CodeBlock, signal: AbortSignal): Promise<string | null> {
  clearTimeout(idleTimer)
  worker ??= new Worker(new URL('./colour-code.worker.ts', import.meta.url), { type: 'module' })
  const { promise, resolve } = Promise.withResolvers<string | null>()
  const giveUp = (): void => {
    endWorker()
    resolve(null)
  }
  const done = new AbortController()
  const untilDone = { signal: done.signal }
  worker.addEventListener('message', ({ data }: MessageEvent<string | null>) => resolve(data), untilDone)
  worker.addEventListener('error', giveUp, untilDone)
  signal.addEventListener('abort', giveUp, untilDone)
  const deadline = setTimeout(giveUp, COLOUR_TIMEOUT)
  worker.postMessage(block, [])
  return promise.finally(() => {
    done.abort()
    clearTimeout(deadline)
    idleTimer = setTimeout(endWorker, IDLE_TIMEOUT)
  })
}

/** Colours a code block in a worker. Resolves to its HTML, or to null if it should stay plain. */
export const colourCodeBlock = (block: CodeBlock, signal: AbortSignal): Promise<string | null> =>
  oneAtATime(() => (signal.aborted ? null : askWorker(block, signal)))
