import { copyFile, link, mkdir, open, readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { removeFile, renamePath } from './rename-and-remove'
import { isSyncUnsupported } from './error-codes'

/** Makes a new or renamed entry survive a power cut. Windows cannot open a folder, and does not need to. */
export async function syncDirectory(directory: string): Promise<void> {
  if (process.platform === 'win32') return
  await using handle = await open(directory, 'r')
  await handle.sync().catch((error: unknown) => {
    if (!isSyncUnsupported(error)) throw error
  })
}

type WriteChunk = (chunk: Uint8Array | string) => Promise<void>

/** Leaves either the old file or the whole new one, whenever it is interrupted. */
export async function replaceFile(path: string, fill: (write: WriteChunk) => Promise<void>): Promise<void> {
  const temporary = `${path}.tmp`
  try {
    {
      await using handle = await open(temporary, 'w')
      await fill((chunk) => handle.appendFile(chunk))
      await handle.sync()
    }
    await renamePath(temporary, path)
  } catch (error) {
    await removeFile(temporary).catch(() => {})
    throw error
  }
  await syncDirectory(dirname(path))
}

export const fileStamp = (time: number): string => new Date(time).toISOString().replaceAll(':', '-')

/** Only for a file that will not change again. A hard link uses no space, but not every file system has them. */
export const linkOrCopy = (from: string, to: string): Promise<void> => link(from, to).catch(() => copyFile(from, to))

export const damagedFolder = (directory: string): string => join(directory, 'damaged')

/** Moves or copies a damaged file into `folder`, and returns its new path. */
export async function setAside(
  path: string,
  now: number,
  how: 'move' | 'copy',
  folder = damagedFolder(dirname(path)),
): Promise<string> {
  const kept = join(folder, `${fileStamp(now)}-${basename(path)}`)
  await mkdir(folder, { recursive: true })
  await (how === 'move' ? renamePath(path, kept) : linkOrCopy(path, kept))
  return kept
}

/** The names in a folder, sorted; none if it does not exist. */
export async function namesIn(directory: string): Promise<string[]> {
  try {
    return (await readdir(directory)).toSorted()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return []
    throw error
  }
}
