// Windows refuses to rename, replace or delete a file that is open, and to rename a folder that holds one. Virus
// scanners, the search indexer and sync programs open every new file for a moment, so each refusal is retried.
// Homing must have closed its own handles first.
import { renameSync, rmSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { setTimeout as sleep } from 'node:timers/promises'

/** About five seconds in all. */
const RETRY_DELAYS_MS = [10, 20, 40, 80, 160, 320, 640, 1280, 2560]
const WHOLE_TREE = { recursive: true, force: true }

/** Windows uses its codes for a denied permission for this too. Elsewhere, only a network share refuses. */
export function isInUse(error: unknown): boolean {
  const codes = process.platform === 'win32' ? ['EBUSY', 'EPERM', 'EACCES', 'ENOTEMPTY'] : ['EBUSY']
  return codes.includes((error as NodeJS.ErrnoException | null)?.code ?? '')
}

export async function retryWhileInUse<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt()
    } catch (error) {
      if (!isInUse(error)) throw error
    }
    await sleep(delay)
  }
  return attempt()
}

/** Blocks the thread while it waits, so it is for workers. */
function retryWhileInUseSync(attempt: () => void): void {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return attempt()
    } catch (error) {
      if (!isInUse(error)) throw error
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay)
  }
  attempt()
}

export const renamePath = (from: string, to: string): Promise<void> => retryWhileInUse(() => rename(from, to))
export const renamePathSync = (from: string, to: string): void => retryWhileInUseSync(() => renameSync(from, to))

/** A file that is already missing is no error. */
export const removeFile = (path: string): Promise<void> => retryWhileInUse(() => rm(path, { force: true }))
export const removeFileSync = (path: string): void => retryWhileInUseSync(() => rmSync(path, { force: true }))

export const removeFolder = (path: string): Promise<void> => retryWhileInUse(() => rm(path, WHOLE_TREE))
