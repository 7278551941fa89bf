import { mkdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Clock } from '../../runtime/clock'
import type { CatalogueView } from '../../storage/catalogue/catalogue'
import { namesIn, replaceFile } from '../../storage/durable-files'
import { exportsFolder } from '../../storage/library-files'
import { removeFile } from '../../storage/rename-and-remove'
import { subscriptions } from '../../storage/catalogue/feeds'
import { exportOpml } from './import-export'

const DAYS_KEPT = 7

/** Oldest first. */
export async function listExports(directory: string): Promise<string[]> {
  const names = await namesIn(exportsFolder(directory))
  return names
    .filter((name) => /^subscriptions-.*\.opml$/.test(name))
    .map((name) => join(exportsFolder(directory), name))
}

/** Keeps one export for each of the last seven days on which Homing was open. */
export async function keepDailyExport({
  catalogue,
  directory,
  clock,
}: {
  catalogue: CatalogueView
  directory: string
  clock: Clock
}): Promise<void> {
  if (subscriptions(catalogue).length === 0) return
  const path = join(exportsFolder(directory), `subscriptions-${new Date(clock.now()).toISOString().slice(0, 10)}.opml`)
  const opml = exportOpml(catalogue)
  if (opml === (await readFile(path, 'utf8').catch(() => null))) return
  await mkdir(exportsFolder(directory), { recursive: true })
  await replaceFile(path, (write) => write(opml))
  for (const old of (await listExports(directory)).slice(0, -DAYS_KEPT)) if (old !== path) await removeFile(old)
}
