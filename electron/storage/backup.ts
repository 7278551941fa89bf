import { existsSync } from 'node:fs'
import { cp, link, mkdir, mkdtemp, open, readdir, rename, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { libraryWords } from '../../shared/strings/library'
import { Refusal } from '../refusal'
import type { ArchiveAccess } from './archive-access'
import { isNewerArchive } from './archive/version'
import type { Catalogue } from './catalogue/catalogue'
import { recover } from './catalogue/recovery'
import { fileStamp, namesIn, replaceFile, syncDirectory } from './durable-files'
import { archivePath, mediaFolder } from './library-files'
import { isDiskError, StorageFailure } from './storage-problems'

/** A backup is a gzipped tar of a library folder. */
export async function writeBackup(
  path: string,
  { directory, catalogue, archive }: { directory: string; catalogue: Catalogue; archive: ArchiveAccess },
): Promise<void> {
  const { create } = await import('tar')
  let copy: string | undefined
  try {
    const folder = (copy = await mkdtemp(`${directory}-backup-`))
    // The catalogue goes first, so that every header in it has its body in the later copy of the archive.
    await catalogue.database.copyTo(folder)
    await archive.writes.copyTo(archivePath(folder))
    await mkdir(mediaFolder(folder))
    for (const name of await namesIn(mediaFolder(directory))) {
      if (name.endsWith('.tmp')) continue
      const [from, to] = [join(mediaFolder(directory), name), join(mediaFolder(folder), name)]
      await link(from, to).catch(() => cp(from, to))
    }
    const packed = create({ cwd: folder, gzip: { level: 1 }, portable: true, strict: true }, await namesIn(folder))
    await replaceFile(path, async (write) => {
      for await (const chunk of packed) await write(chunk)
    })
  } catch (error) {
    throw isDiskError(error) ? new StorageFailure(error) : error
  } finally {
    if (copy) await rm(copy, { recursive: true, force: true })
  }
}

async function unpack(file: string, folder: string): Promise<void> {
  const { extract } = await import('tar')
  const isPlain = (_: string, entry: object): boolean =>
    'type' in entry && /^(File|Directory)$/.test(String(entry.type))
  await mkdir(folder, { recursive: true })
  await extract({ file, cwd: folder, strict: true, preserveOwner: false, filter: isPlain })
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue
    await using handle = await open(join(entry.parentPath, entry.name), 'r+')
    await handle.sync()
  }
  await syncDirectory(folder)
}

async function check(folder: string): Promise<void> {
  const { sql, snapshotBytes, repairs } = await recover(folder, Date.now())
  sql.close()
  const whole = snapshotBytes > 0 && repairs.length === 0 && existsSync(archivePath(folder))
  if (!whole) throw new Refusal(libraryWords.notABackup)
  if (isNewerArchive(archivePath(folder))) throw new Refusal(libraryWords.newerVersion)
}

/** Unpacks and checks a backup. The function that it gives swaps it in, and must wait until the library is closed. */
export async function stageRestore(file: string, directory: string): Promise<() => Promise<void>> {
  const staged = `${directory}-staged`
  try {
    await rm(staged, { recursive: true, force: true })
    await unpack(file, staged)
    await check(staged)
  } catch (error) {
    await rm(staged, { recursive: true, force: true })
    if (error instanceof Refusal) throw error
    throw (error as NodeJS.ErrnoException).code === 'ENOSPC'
      ? new StorageFailure(error)
      : new Refusal(libraryWords.notABackup, { cause: error })
  }
  return async () => {
    await rename(staged, incoming(directory))
    await finishRestore(directory)
  }
}

const incoming = (directory: string): string => `${directory}-incoming`

/** Also run at each launch, to complete a swap that was interrupted. The library that it replaces is kept. */
export async function finishRestore(directory: string): Promise<void> {
  if (!existsSync(incoming(directory))) return
  if (existsSync(directory)) await rename(directory, `${directory}-before-restore-${fileStamp(Date.now())}`)
  await rename(incoming(directory), directory)
  await syncDirectory(dirname(directory))
}
