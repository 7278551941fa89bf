import { readdir } from 'node:fs/promises'
import { enableCompileCache, flushCompileCache, getCompileCacheDir } from 'node:module'
import { basename, join } from 'node:path'
import { removeFolder } from '../../storage/rename-and-remove'

/**
 * Turns on Node's compile cache for code loaded from now on. Node checks each entry against its source and a checksum,
 * and runs without the cache if the folder is not writable. Returns a function that saves it for the next launch.
 */
export function cacheCompiledCode(folder: string): () => Promise<void> {
  enableCompileCache(folder)
  return async () => {
    flushCompileCache()
    // Each version of Node has its own subfolder, and Node never deletes the old ones.
    const current = basename(getCompileCacheDir() ?? '')
    for (const name of await readdir(folder).catch(() => []))
      if (name !== current) await removeFolder(join(folder, name)).catch(() => {})
  }
}
