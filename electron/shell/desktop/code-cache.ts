import { readdir } from 'node:fs/promises'
import { enableCompileCache, flushCompileCache, getCompileCacheDir } from 'node:module'
import { basename, join } from 'node:path'
import { app } from 'electron'
import { removeFolder } from '../../storage/rename-and-remove'

/**
 * On macOS and Windows, Electron checks a packaged app's code before it runs it. Any program of the user's can write to
 * the cache, and so could have its own code run as Homing, with Homing's keys and permissions.
 */
const isCodeVerified = (): boolean => app.isPackaged && process.platform !== 'linux'

/**
 * Turns on Node's compile cache for code loaded from now on. Node checks each entry against its source and a checksum,
 * and runs without the cache if the folder is not writable. Returns a function that saves it for the next launch.
 */
export function cacheCompiledCode(folder: string): () => Promise<void> {
  if (isCodeVerified()) return async () => {}
  enableCompileCache(folder)
  return async () => {
    flushCompileCache()
    // Each version of Node has its own subfolder, and Node never deletes the old ones.
    const current = basename(getCompileCacheDir() ?? '')
    for (const name of await readdir(folder).catch(() => []))
      if (name !== current) await removeFolder(join(folder, name)).catch(() => {})
  }
}
