import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setAside } from './durable-files'

const ARCHIVE_FILE = 'archive.sqlite'
const MEDIA_FOLDER = 'media'

export const archivePath = (directory: string): string => join(directory, ARCHIVE_FILE)
export const mediaFolder = (directory: string): string => join(directory, MEDIA_FOLDER)
export const exportsFolder = (directory: string): string => join(directory, 'exports')

/** An empty catalogue refers to no text and no media, so the sweep would delete it all. Returns whether there was any. */
export async function setAsideContents(directory: string, now: number): Promise<boolean> {
  const archive = ['-wal', '-shm', ''].map((suffix) => archivePath(directory) + suffix)
  const present = [mediaFolder(directory), ...archive].filter((path) => existsSync(path))
  for (const path of present) await setAside(path, now, 'move')
  return present.length > 0
}
