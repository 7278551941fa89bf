import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setAside } from './durable-files'

const TEXT_STORE_FILE = 'archive.sqlite'
const MEDIA_FOLDER = 'media'

export const textStorePath = (directory: string): string => join(directory, TEXT_STORE_FILE)
export const articlesPath = (directory: string): string => join(directory, 'articles.sqlite')
/** The recent copy to fall back on. */
export const articlesCopyPath = (directory: string): string => join(directory, 'articles-copy.sqlite')
/** Holds the catalogue as it was before the upgrade to format 2. */
export const formatOneFolder = (directory: string): string => join(directory, 'format-1')
export const mediaFolder = (directory: string): string => join(directory, MEDIA_FOLDER)
/** Holds large replies while they wait to be read. Anything in it at launch was left by a crash. */
export const repliesFolder = (directory: string): string => join(directory, 'replies.tmp')
export const exportsFolder = (directory: string): string => join(directory, 'exports')

/**
 * Moves the stores and media to the damaged folder. Once the catalogue or the articles are lost, the sweep would
 * otherwise delete the rest. Returns whether anything was moved.
 */
export async function setAsideContents(directory: string, now: number): Promise<boolean> {
  const stores = [articlesCopyPath, articlesPath, textStorePath].map((pathIn) => pathIn(directory))
  const files = stores.flatMap((path) => ['-wal', '-shm', ''].map((suffix) => path + suffix))
  const present = [mediaFolder(directory), ...files].filter((path) => existsSync(path))
  for (const path of present) await setAside(path, now, 'move')
  return present.length > 0
}
