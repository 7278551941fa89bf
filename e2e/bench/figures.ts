import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

/** Numbers from 0 up to 1, the same on every run. */
export function seeded(seed: number): () => number {
  let state = seed % 2_147_483_646 || 1
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647
}

export function percentile(values: number[], fraction: number): number {
  const sorted = values.toSorted((a, b) => a - b)
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * fraction))] ?? Number.NaN
}

export const median = (values: number[]): number => percentile(values, 0.5)

/** To three significant digits. */
export const rounded = (value: number): number => Number(value.toPrecision(3))

/** The process's memory after a full garbage collection. */
export function memoryInUse(): NodeJS.MemoryUsage {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc') as () => void
  // V8 keeps the last string that a regular expression was run on.
  ;/./.test('.')
  collect()
  // The second collection frees the buffers and external strings that the first found unused.
  collect()
  return process.memoryUsage()
}

/** How long `work` takes, in milliseconds. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now()
  await work()
  return performance.now() - began
}

/** Ends a benchmark that did not do its work, since its times would then mean nothing. */
export function check(holds: boolean, work: string): void {
  if (!holds) throw new Error(`The benchmark did not ${work}.`)
}
