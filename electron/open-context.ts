import { existsSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { libraryWords } from '../shared/strings/library'
import { BackgroundWork } from './background-work'
import type { Context } from './context'
import type { EnginePorts } from './engine-ports'
import { hostOf } from './http/addresses'
import { Connectivity } from './http/connectivity'
import { HttpClient } from './http/http-client'
import { FeedLocks } from './library/feed-locks'
import { subscriptions } from './library/feeds'
import { latestExport } from './library/opml/daily-exports'
import { importOpml } from './library/opml/import-export'
import { reconcile } from './library/reconcile'
import { StatusBoard } from './library/status-board'
import { Refusal } from './refusal'
import { ArchiveAccess } from './storage/archive-access'
import type { ArchiveOpening } from './storage/archive/model'
import { isNewerArchive } from './storage/archive/version'
import { finishRestore } from './storage/backup'
import { type Catalogue, openCatalogue } from './storage/catalogue/catalogue'
import { setAside } from './storage/durable-files'
import { archivePath } from './storage/library-files'
import { isDiskError, StorageFailure } from './storage/storage-problems'

async function openFiles({ directory, clock }: EnginePorts, status: StatusBoard): ReturnType<typeof openCatalogue> {
  try {
    await finishRestore(directory)
    await mkdir(directory, { recursive: true })
    if (isNewerArchive(archivePath(directory))) throw new Refusal(libraryWords.newerVersion)
    return await openCatalogue(directory, clock.now(), (failure) => status.reportStorage('catalogue', failure))
  } catch (error) {
    throw isDiskError(error) ? new StorageFailure(error) : error
  }
}

function workingHosts(catalogue: Catalogue): string[] {
  const working = subscriptions(catalogue).filter((feed) => feed.lastSuccessAt !== null && !feed.failure)
  return [...new Set(working.flatMap((feed) => [feed.url, feed.homepage]).map(hostOf))]
}

function archiveOpened(context: Context, opening: ArchiveOpening): void {
  const { catalogue, status, background } = context
  const wasLost = opening.kind === 'created' && catalogue.database.counter('articles') > 0
  if (opening.kind === 'repaired') status.addRepairs([libraryWords.damagedArchive(opening.keptAs)])
  else if (wasLost) status.addRepairs([libraryWords.missingArchive])
  else return
  background.start('Repairing the archive', () => reconcile(context))
}

/** With no catalogue, the sweep would empty the archive. It is kept instead, and the last export gives the feeds back. */
async function startOver(context: Context): Promise<void> {
  const { directory, clock, status } = context
  for (const path of ['', '-wal', '-shm'].map((suffix) => archivePath(directory) + suffix)) {
    if (existsSync(path)) await setAside(path, clock.now(), 'move')
  }
  const opml = await latestExport(directory)
  const imported = opml && (await importOpml(context, opml).catch(() => null))
  status.addRepairs([libraryWords.catalogueLost(imported?.report.added ?? 0)])
}

/** Opens both stores, repairing what needs it. */
export async function openContext(ports: EnginePorts): Promise<{ context: Context; connectivity: Connectivity }> {
  const { directory, version, clock, transport, workers, secrets, log, emit, announce } = ports
  const status = new StatusBoard()
  const { catalogue, repairs, lost } = await openFiles(ports, status)
  const connectivity = new Connectivity(transport, () => workingHosts(catalogue))
  const context: Context = {
    directory,
    clock,
    secrets,
    log,
    emit,
    announce,
    catalogue,
    status,
    archive: new ArchiveAccess(workers, {
      onOpened: (opening) => archiveOpened(context, opening),
      report: (failure) => status.reportStorage('archive', failure),
    }),
    reading: workers.reading,
    http: new HttpClient({ transport, clock, connectivity, version }),
    locks: new FeedLocks(),
    background: new BackgroundWork(log),
  }
  status.addRepairs(repairs)
  for (const repair of repairs) log.info(repair)
  if (lost) await startOver(context)
  return { context, connectivity }
}
