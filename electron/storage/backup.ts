import { existsSync } from 'node:fs'
import { mkdir, mkdtemp, open, readdir } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { t } from '../../shared/translate'
import { type Progress, unwatched } from '../runtime/progress'
import { Refusal } from '../runtime/refusal'
import { TEXT_STORE } from './text-store/migrations'
import { ARTICLES } from './articles/schema'
import { bytesIn, packFolder, sizeOf, unpackInto } from './backup-file'
import { isNewerThan } from './sqlite/version'
import type { Stores } from './stores'
import { recover } from './catalogue/recovery'
import { fileStamp, linkOrCopy, namesIn, syncDirectory } from './durable-files'
import { textStorePath, articlesPath, mediaFolder } from './library-files'
import { isInUse, removeFolder, renamePath } from './rename-and-remove'
import { rethrowAsStorageFailure, StorageFailure } from './storage-problems'

interface Library extends Stores {
  directory: string
}

/** Whether a newer version of Homing wrote the library. It changes no file. */
export const isNewerLibrary = (directory: string): boolean =>
  isNewerThan(TEXT_STORE, textStorePath(directory)) || isNewerThan(ARTICLES, articlesPath(directory))

/** Any other entry is not unpacked, so that choosing the wrong file cannot fill the disk. */
const LIBRARY_ENTRY = /^(\.\/)?(catalogue-|archive\.sqlite|articles\.sqlite|media\/|exports\/)/

async function copyLibrary(
  { directory, catalogue, articles, textStore }: Library,
  folder: string,
  signal: AbortSignal,
): Promise<void> {
  // Copied in the reverse of the order of writing, so that everything one copy refers to is in the next.
  await catalogue.database.copyTo(folder)
  await articles.copyTo(articlesPath(folder))
  signal.throwIfAborted()
  await textStore.copyTo(textStorePath(folder))
  await mkdir(mediaFolder(folder))
  for (const name of await namesIn(mediaFolder(directory))) {
    signal.throwIfAborted()
    if (name.endsWith('.tmp')) continue
    const file = join(mediaFolder(directory), name)
    await linkOrCopy(file, join(mediaFolder(folder), name)).catch((error: NodeJS.ErrnoException) => {
      // The user may remove an episode meanwhile. A record with no file counts as not saved.
      if (error.code !== 'ENOENT' || existsSync(file)) throw error
    })
  }
}

/** The share of a backup's progress bar that is for copying the library. The rest is for packing the copy. */
const COPYING_SHARE = 0.25
const WATCH_MS = 250

/**
 * A backup is a gzipped tar of a library folder. An error in writing `path` itself is passed on for the caller to
 * describe.
 */
export async function writeBackup(
  path: string,
  library: Library,
  { signal, report }: Progress = unwatched,
): Promise<void> {
  const { directory } = library
  const folder = await mkdtemp(`${directory}-unfinished-`).catch(rethrowAsStorageFailure)
  // SQLite reports no progress while it copies, so the size of the copy is polled.
  const expected = 1 + (await sizeOf(textStorePath(directory))) + (await sizeOf(articlesPath(directory)))
  let reached = 0
  const reportShare = (share: number): void => report((reached = Math.max(reached, share)), 1)
  const reportCopySize = async (): Promise<void> =>
    reportShare(COPYING_SHARE * Math.min(1, (await bytesIn(folder, { recursive: false }).catch(() => 0)) / expected))
  const watch = setInterval(() => void reportCopySize(), WATCH_MS)
  try {
    await copyLibrary(library, folder, signal)
      .catch(rethrowAsStorageFailure)
      .finally(() => clearInterval(watch))
    const packed = (done: number, total: number): void =>
      reportShare(COPYING_SHARE + (1 - COPYING_SHARE) * Math.min(1, done / total))
    await packFolder(folder, path, { signal, report: packed })
  } finally {
    await removeFolder(folder)
  }
}

/** An interrupted backup or restore leaves a whole copy of the library beside it. */
export async function removeUnfinishedCopies(directory: string): Promise<void> {
  for (const name of await namesIn(dirname(directory))) {
    const suffix = name.startsWith(basename(directory)) ? name.slice(basename(directory).length) : ''
    if (/^-(staged|unfinished-\w{6})$/.test(suffix)) await removeFolder(directory + suffix)
  }
}

async function unpack(file: string, folder: string, progress: Progress): Promise<void> {
  await mkdir(folder, { recursive: true })
  await unpackInto(folder, file, LIBRARY_ENTRY, progress)
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue
    await using handle = await open(join(entry.parentPath, entry.name), 'r+')
    await handle.sync()
  }
  await syncDirectory(folder)
}

async function checkBackup(folder: string): Promise<void> {
  const { sql, snapshotBytes, repairs } = await recover(folder, Date.now())
  const hasArticles = sql.version === 1 || existsSync(articlesPath(folder))
  sql.close()
  const whole = snapshotBytes > 0 && repairs.length === 0 && hasArticles && existsSync(textStorePath(folder))
  if (!whole) throw new Refusal(t('library.notABackup'))
  if (isNewerLibrary(folder)) throw new Refusal(t('library.newerVersion'))
}

/** Unpacks and checks a backup. Returns a function that swaps it in, to be called once the library is closed. */
export async function stageRestore(
  file: string,
  directory: string,
  progress: Progress = unwatched,
): Promise<() => Promise<void>> {
  const staged = `${directory}-staged`
  try {
    await removeFolder(staged)
    await unpack(file, staged, progress)
    await checkBackup(staged)
    progress.signal.throwIfAborted()
  } catch (error) {
    await removeFolder(staged).catch(() => {})
    if (error instanceof Refusal || progress.signal.aborted) throw error
    throw ['ENOSPC', 'EDQUOT', 'EROFS'].includes((error as NodeJS.ErrnoException).code ?? '')
      ? new StorageFailure(error)
      : new Refusal(t('library.notABackup'), { cause: error })
  }
  return async () => {
    try {
      await renamePath(staged, incoming(directory))
      await finishRestore(directory)
    } catch (error) {
      // Once the old library has been moved aside the restore goes ahead, since opening the library completes it.
      if (!existsSync(directory) && existsSync(incoming(directory))) return
      // Left pending, the restore would keep the library from opening, or replace it at some later launch.
      if (existsSync(incoming(directory))) await renamePath(incoming(directory), staged)
      throw isInUse(error) ? new Refusal(t('library.restoreInUse'), { cause: error }) : error
    }
  }
}

const incoming = (directory: string): string => `${directory}-incoming`

/** Also run at each launch, to complete a swap that was interrupted. The library that it replaces is kept. */
export async function finishRestore(directory: string): Promise<void> {
  if (!existsSync(incoming(directory))) return
  if (existsSync(directory)) await renamePath(directory, `${directory}-before-restore-${fileStamp(Date.now())}`)
  await renamePath(incoming(directory), directory)
  await syncDirectory(dirname(directory))
}
