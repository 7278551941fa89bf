import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

const SLACK_BYTES = 24 * 1024 * 1024

type Flavor = 'regular' | 'last-resort'
type Collect = (options: { type: 'major'; flavor: Flavor }) => void

let collect: Collect | undefined
let leastBytes = SLACK_BYTES

/** The young generation has a fixed size, and empties itself. */
const lastingBytes = (): number =>
  getHeapSpaceStatistics()
    .filter((space) => space.space_name !== 'new_space')
    .reduce((sum, space) => sum + space.space_used_size, getHeapStatistics().external_memory)

/** The flag is the whole process's. It is put back, since V8 rejects cached code that was compiled under other flags. */
function collector(): Collect | undefined {
  setFlagsFromString('--expose-gc')
  const exposed = runInNewContext('globalThis.gc') as Collect | undefined
  setFlagsFromString('--no-expose-gc')
  return exposed
}

export function collectGarbage(flavor: Flavor = 'regular'): void {
  collect ??= collector()
  collect?.({ type: 'major', flavor })
  leastBytes = lastingBytes()
}

/**
 * Collects this thread's garbage if much has gathered. Left alone, V8 lets each thread's heap grow to four times what
 * is in use, and a thread that has gone idle keeps all of it.
 */
export function collectGarbageIfGrown(): void {
  const bytes = lastingBytes()
  leastBytes = Math.min(leastBytes, bytes)
  if (bytes - leastBytes >= SLACK_BYTES) collectGarbage()
}

/**
 * A slower collection, which also shrinks the young generation and returns free pages to the system. A series of very
 * large feeds grows the main thread's young generation to 64 MB, and unlike a worker's it cannot be given a limit.
 */
export const shrinkHeap = (): void => collectGarbage('last-resort')
