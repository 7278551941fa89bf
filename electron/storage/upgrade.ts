import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import type { ArticlesWorkers } from './article-store'
import type { Database } from './catalogue/database'
import { articlesCopyPath, formatOneFolder } from './library-files'
import { removeFolder } from './rename-and-remove'

/**
 * Format 1 did not record which rule hid an article. This id is the placeholder until `finishUpgrade` finds the rule.
 */
export const UNKNOWN_RULE = 0

/**
 * Copies the articles of a format 1 catalogue into a store of their own. The catalogue's own files are not touched, so
 * after a kill or a full disk the library is still whole in format 1, and the next launch begins again.
 */
export async function moveArticlesOut(
  directory: string,
  database: Database,
  writer: ArticlesWorkers['articlesWriter'],
  onProgress: (progress: { done: number; total: number }) => void,
): Promise<void> {
  onProgress({ done: 0, total: 0 })
  await mkdir(formatOneFolder(directory), { recursive: true })
  await database.copyTo(formatOneFolder(directory))
  for (let step = await writer.upgrade(null); step; step = await writer.upgrade(step)) {
    onProgress({ done: step.done, total: step.total })
  }
}

export const keepsOldCatalogue = (directory: string): boolean => existsSync(formatOneFolder(directory))

/** Deletes the format 1 catalogue, but only once the upgraded articles have a fallback copy of their own. */
export async function dropOldCatalogue(directory: string): Promise<void> {
  if (existsSync(articlesCopyPath(directory))) await removeFolder(formatOneFolder(directory))
}
