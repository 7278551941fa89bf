import type { ArticleId, ImportReport } from '../../shared/model'
import { SECOND } from '../../shared/time'
import { t } from '../../shared/translate'
import { storedArticle } from '../articles/list-articles'
import { DownloadQueue } from '../downloads/download-queue'
import { FullTexts, keepPageText } from '../downloads/full-text'
import { OfflineAudit } from '../downloads/offline-audit'
import { OpenedExcerpts } from '../downloads/opened-excerpts'
import { Backfill } from '../backfill/backfill'
import type { KeptForm } from '../exports/kept/export-kept'
import { NotesFolder } from '../exports/highlights/notes-folder'
import { Pictures } from '../downloads/pictures'
import type { Progress } from '../runtime/progress'
import type { Context } from './context'
import type { Engine, EnginePorts } from './ports'
import { createHandlers } from './handlers'
import { ChangeEvents } from './change-events'
import { NewestEpisodes } from '../downloads/newest-episodes'
import { Enclosures } from '../downloads/enclosures'
import { keepDailyExport } from '../subscriptions/opml/daily-exports'
import { Space } from '../downloads/space'
import { DiskRecovery } from './disk-recovery'
import { Upkeep } from './upkeep'
import { openContext } from './open-context'
import { ChangesLists } from '../polling/changes-lists'
import { driverOf } from '../polling/drivers'
import { Scheduler } from '../polling/scheduler'
import { outageWords } from '../http/failure-words'
import { withUrgency } from '../workers/urgency'
import { Refusal } from '../runtime/refusal'
import { PageFetcher } from '../saving/page-fetcher'
import { writeBackup } from '../storage/backup'
import { applyMove } from '../subscriptions/moves/moves'
import { Syncer } from '../sync/syncer'
import { ArchiveClient } from '../web-archive/client'
import { DeadLinks } from '../web-archive/dead-links'
import { IntranetHosts } from '../web-archive/intranet-hosts'
import { fetchCapturedPicture } from '../web-archive/recover-article'

export const TICK = 30 * SECOND

/** Wraps calls so that closing waits for those under way, and rejects new ones. */
function tracked<Calls extends object>({ background, visibility }: Context, events: ChangeEvents, calls: Calls): Calls {
  const entries = Object.entries(calls) as [string, (...input: unknown[]) => unknown][]
  const wrap =
    (call: (...input: unknown[]) => unknown) =>
    async (...input: unknown[]) => {
      if (background.closing) throw new Refusal(t('library.closing'))
      return background
        .track(
          withUrgency(
            () => true,
            async () => {
              const reply = await call(...input)
              // Reply only once articles are shown or hidden to match the change. The store reports write failures
              // itself.
              await visibility.settle().catch(() => {})
              return reply
            },
          ),
        )
        .finally(() => events.flush())
    }
  return Object.fromEntries(entries.map(([name, call]) => [name, wrap(call)])) as Calls
}

/** Assembles everything that does not need Electron, so that tests and benchmarks run the same engine as the app. */
export async function openEngine(ports: EnginePorts): Promise<Engine> {
  const { context, connectivity } = await openContext(ports)
  const { catalogue, clock, status, background, log } = context
  const events = new ChangeEvents(context)
  const audit = new OfflineAudit(context)
  const space = new Space(context, () => audit.recheckFeeds())
  const webArchive = new ArchiveClient(context)
  const archiveNeeds = { ...context, webArchive, transport: ports.transport }
  const deadLinks = new DeadLinks(archiveNeeds)
  const intranetHosts = new IntranetHosts(archiveNeeds)
  const pictures = new Pictures(context, space, audit, (...request) => fetchCapturedPicture(archiveNeeds, ...request))
  const enclosures = new Enclosures(context)
  const newestEpisodes = new NewestEpisodes(context, enclosures)
  const fullTexts = new FullTexts(context, new PageFetcher(context, enclosures))
  const excerpts = new OpenedExcerpts(context, fullTexts, (id) => audit.recheck([id]))
  const downloads = new DownloadQueue(context, pictures, space, fullTexts, audit)
  const backfill = new Backfill({
    ...context,
    keepPageText: (article, page) => keepPageText(context, article, page),
    revive: async (id, signal) =>
      (await import('../web-archive/revival/run-revival')).runRevival(archiveNeeds, id, signal),
  })
  const scheduler = new Scheduler(
    context,
    connectivity,
    (id) => backfill.afterCheck(id),
    () => downloads.advance(),
  )
  const changesLists = new ChangesLists(context, (ids) => scheduler.poll(ids, 'background'))
  const notes = new NotesFolder(context)
  const upkeep = new Upkeep(context, { space, enclosures })
  const syncer = new Syncer({
    ...context,
    resolve: (host) => ports.transport.resolve(host),
    peek: (feed) => driverOf(feed).peek(context, feed, { priority: 'background' }),
    applyMove: (proposal) => applyMove(context, proposal, null),
  })
  const diskRecovery = new DiskRecovery(context, () => {
    scheduler.retryFaulted()
    backfill.retryFaulted()
    enclosures.resume('now')
  })
  let cancelTick: (() => void) | null = null

  /** Starts whatever is due. It does nothing before `start` or after `close`. */
  function wake(): void {
    if (background.closing || !cancelTick) return
    connectivity.tick()
    scheduler.tick()
    if (connectivity.online) changesLists.tick()
    downloads.tick()
    enclosures.resume('if-due')
    newestEpisodes.tick()
    syncer.tick(connectivity.online)
    for (const service of [backfill, deadLinks, intranetHosts, upkeep, notes, diskRecovery, events]) service.tick()
  }

  function tick(): void {
    cancelTick = clock.after(TICK, tick)
    wake()
  }

  const showConnectivity = ({ online, outage } = connectivity): void =>
    status.set({ online, outage: outage && outage.kind !== 'offline' ? outageWords(outage) : null })
  showConnectivity()
  connectivity.onMisjudged = (since) => scheduler.forgiveFailures(since)
  connectivity.onChange = () => {
    showConnectivity()
    excerpts.reconnected()
    if (connectivity.online) queueMicrotask(wake)
    else scheduler.stopBackground()
  }

  const handlers = tracked(
    context,
    events,
    createHandlers(context, {
      scheduler,
      syncer,
      changesLists,
      downloads,
      enclosures,
      excerpts,
      audit,
      space,
      backfill,
      archiveNeeds,
      deadLinks,
      pictures,
      notes,
      wake,
    }),
  )
  const importOpml = async (bytes: Uint8Array): Promise<ImportReport> =>
    handlers.importOpml({ bytes: new Uint8Array(bytes) })

  return {
    handlers,
    ...tracked(context, events, {
      picture: (url: string) => pictures.show(url),
      storedArticle: (id: ArticleId) => storedArticle(context, id),
      backUp: (path: string, progress?: Progress) => writeBackup(path, context, progress),
      setNotesFolder: (path: string) => notes.choose(path),
      exportReadwise: async (path: string, progress: Progress) =>
        (await import('../exports/highlights/readwise')).exportReadwise(context, path, progress),
      importFile: async (bytes: Uint8Array, progress: Progress, wanted: 'all' | 'articles' = 'all') => {
        const { importFile } = await import('../exports/importing/import-file')
        const needs = { ...context, ...(wanted === 'all' && { importOpml }) }
        return audit.pausedFor(() => importFile(needs, bytes, progress))
      },
      exportKept: async (path: string, form: KeptForm, progress: Progress) =>
        (await import('../exports/kept/export-kept')).exportKept(context, path, form, progress),
      exportStarred: async (path: string, progress: Progress) =>
        (await import('../exports/starred/export-starred')).exportStarred(context, path, progress),
    }),
    mediaFile: (name) => enclosures.file(name),
    mediaAuthorization: (enclosureUrl, url) => enclosures.authorization(enclosureUrl, url),
    wake() {
      wake()
      syncer.wake()
    },
    settled: () => background.settled(),
    start() {
      if (cancelTick) return
      if (context.articles.totals.lastId > 0) background.start('Opening the text store', () => context.textStore.open())
      audit.start()
      tick()
    },
    async close() {
      if (background.closing) return
      background.closing = true
      cancelTick?.()
      events.close()
      await syncer.close()
      context.http.close()
      context.site.close()
      webArchive.close()
      backfill.close()
      ports.workers.abandonReading()
      await background.settled()
      await keepDailyExport(context).catch((error: unknown) => log.error('Exporting subscriptions failed', error))
      await catalogue.database.close().finally(() => ports.workers.releaseFiles())
    },
  }
}
