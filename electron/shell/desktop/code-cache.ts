import { readdir } from 'node:fs/promises'
import { enableCompileCache, flushCompileCache, getCompileCacheDir } from 'node:module'
import { basename, join } from 'node:path'
import { removeFolder } from '../../storage/rename-and-remove'

/**
 * Has Node keep the compiled form of the code that is loaded from now on. It checks each entry against its source and
 * a checksum, and does without a folder that it cannot write. The result saves the entries for the next launch.
 */
export function cacheCompiledCode(folder: string): () => Promise<void> {
  enableCompileCache(folder)
  return async () => {
    flushCompileCache()
    // Each version of Node has a folder of its own, and removes no other's.
    const current = basename(getCompileCacheDir() ?? '')
    for (const name of await readdir(folder).catch(() => []))
      if (name !== current) await removeFolder(join(folder, name)).catch(() => {})
  }
}
