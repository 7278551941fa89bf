import { AsyncLocalStorage } from 'node:async_hooks'

const current = new AsyncLocalStorage<() => boolean>()
const never = (): boolean => false

/** Gives priority to every worker job that `work` starts, directly or not, while `isUrgent()` and until `work` ends. */
export async function withUrgency<Result>(isUrgent: () => boolean, work: () => Result): Promise<Awaited<Result>> {
  let ended = false
  try {
    return await current.run(() => !ended && isUrgent(), work)
  } finally {
    ended = true
  }
}

export const currentUrgency = (): (() => boolean) => current.getStore() ?? never
