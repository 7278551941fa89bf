import { existsSync, statSync } from 'node:fs'
import { copyFile, mkdir } from 'node:fs/promises'
import { basename, join } from 'node:path'
import type { Message } from '../../shared/translate'
import { Refusal } from '../runtime/refusal'
import { TEXT_STORE } from '../storage/text-store/migrations'
import { ARTICLES } from '../storage/articles/schema'
import type { Overview } from '../storage/articles/jobs'
import { finishRestore, isNewerLibrary } from '../storage/backup'
import { type Catalogue, openCatalogue } from '../storage/catalogue/catalogue'
import { damagedFolder, fileStamp } from '../storage/durable-files'
import { textStorePath, articlesCopyPath, articlesPath, setAsideContents } from '../storage/library-files'
import { prepareFile } from '../storage/guarded-store'
import { hasDamagedLog } from '../storage/sqlite/damaged-log'
import type { Opening } from '../storage/sqlite/database-file'
import { isOlderThan } from '../storage/sqlite/version'
import { rethrowAsStorageFailure, type StorageFailure } from '../storage/storage-problems'
import { moveArticlesOut } from '../storage/upgrade'
import type { EnginePorts } from './ports'

export interface OpenFiles {
  catalogue: Catalogue
  /** The articles store's counts, or `null` if the file must first be created, upgraded or repaired. */
  peeked: Overview | null
  repairs: Message[]
  /** Set for a store that was found damaged while opening. */
  openings: { articles?: Opening; textStore?: Opening }
  /** Catalogue files existed, but none could be read. */
  lost: boolean
}

type Report = (failure: StorageFailure | null) => void

const hasContent = (path: string): boolean => Boolean(statSync(path, { throwIfNoEntry: false })?.size)

/** Keeps a copy of a file's write-ahead log if that is damaged, since SQLite is about to write over it. */
async function keepDamagedLog(directory: string, path: string, now: number): Promise<Opening | undefined> {
  if (!hasContent(path) || !(await hasDamagedLog(path))) return undefined
  const keptAs = join(damagedFolder(directory), `${fileStamp(now)}-${basename(path)}-wal`)
  // The library must open even if the disk is full or the log has been deleted.
  await mkdir(damagedFolder(directory), { recursive: true })
    .then(() => copyFile(`${path}-wal`, keptAs))
    .catch(() => {})
  return { kind: 'repaired', keptAs }
}

const NOTICE_EVERY_MS = 500

/**
 * Sends upgrade events until the returned function is called. They repeat, since the window may not be listening yet.
 */
function announceUpgrade({ clock, emit }: Pick<EnginePorts, 'clock' | 'emit'>): () => void {
  let cancel = clock.after(NOTICE_EVERY_MS, function announce() {
    emit({ type: 'upgrade', done: 0, total: 0 })
    cancel = clock.after(NOTICE_EVERY_MS, announce)
  })
  return () => cancel()
}

async function open({ directory, clock, workers, emit }: EnginePorts, report: Report): Promise<OpenFiles> {
  await finishRestore(directory)
  await mkdir(directory, { recursive: true })
  if (isNewerLibrary(directory)) throw new Refusal({ id: 'library.newerVersion' })
  const openings = {
    articles: await keepDamagedLog(directory, articlesPath(directory), clock.now()),
    textStore: await keepDamagedLog(directory, textStorePath(directory), clock.now()),
  }
  const hasOldArticles = isOlderThan(ARTICLES, articlesPath(directory))
  const hasOldTextStore = isOlderThan(TEXT_STORE, textStorePath(directory))
  const isReadable = hasContent(articlesPath(directory)) && !hasOldArticles && !openings.articles
  // Not awaited, so that the reader thread starts while the catalogue loads.
  let peeking = isReadable ? workers.articlesReader.peek(clock.now()).catch(() => null) : null
  let isUpgrade = false
  const { catalogue, repairs, lost } = await openCatalogue(
    directory,
    clock.now(),
    report,
    async (database, version) => {
      if (peeking) await workers.releaseFiles()
      peeking = null
      isUpgrade = version === 1
      if (!isUpgrade) return
      await moveArticlesOut(directory, database, workers.articlesWriter, (progress) =>
        emit({ type: 'upgrade', ...progress }),
      )
    },
  )
  const release = workers.releaseFiles
  const endNotice = hasOldArticles || hasOldTextStore ? announceUpgrade({ clock, emit }) : null
  try {
    // Marks must not go to the new store while the catalogue on the disk is still the old one.
    if (isUpgrade) await catalogue.database.flush()
    const hasArticles = [articlesPath, articlesCopyPath].some((pathIn) => hasContent(pathIn(directory)))
    if (!hasArticles && existsSync(textStorePath(directory)) && catalogue.database.counter('feeds') > 0) {
      await setAsideContents(directory, clock.now())
      repairs.push({ id: 'library.articlesLost', values: { path: damagedFolder(directory) } })
    }
    // A file in an older format would read as empty, so both stores are upgraded before the library opens.
    if ((hasOldArticles || openings.articles) && hasContent(articlesPath(directory))) {
      const opening = await prepareFile(
        { prepare: workers.articlesWriter.prepare, release },
        openings.articles !== undefined,
      )
      if (opening.kind === 'repaired') openings.articles = opening
    }
    if (hasOldTextStore && hasContent(textStorePath(directory))) {
      const opening = await prepareFile({ prepare: workers.textStoreWrites.prepare, release }, false)
      if (opening.kind === 'repaired') openings.textStore = opening
    }
  } catch (error) {
    await catalogue.database.close().catch(() => {})
    throw error
  } finally {
    endNotice?.()
  }
  return { catalogue, peeked: await peeking, repairs, openings, lost }
}

/** Completes a restore, upgrades an older library, and opens the catalogue. */
export function openFiles(ports: EnginePorts, report: Report): Promise<OpenFiles> {
  return open(ports, report).catch(async (error: unknown) => {
    await ports.workers.releaseFiles()
    return rethrowAsStorageFailure(error)
  })
}
