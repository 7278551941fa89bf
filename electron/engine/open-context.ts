import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { messageOf } from '../../shared/message-of'
import { type Message, say } from '../../shared/translate'
import { BackgroundWork } from '../runtime/background-work'
import type { Context } from './context'
import type { EnginePorts } from './ports'
import { proxyLoginOf } from './proxy-login'
import { driverOf } from '../polling/drivers'
import { takeDelivery } from '../polling/feed/take-delivery'
import { reschedule } from '../polling/record-check'
import { Strangers } from '../rediscovery/strangers'
import { probeFeedsOf } from '../polling/scheduler'
import { storedHolds } from '../storage/catalogue/host-holds'
import { Connectivity } from '../http/connectivity'
import { HttpClient } from '../http/http-client'
import { SiteClient } from '../http/site-client'
import { FeedLocks } from '../articles/feed-locks'
import { subscriptions } from '../storage/catalogue/feeds'
import { listExports } from '../subscriptions/opml/daily-exports'
import { importOpml } from '../subscriptions/opml/import-export'
import { createIngest } from '../articles/ingest'
import { Intents } from '../articles/intents'
import { catchUpWithCatalogue, repairReferences, reconcile, reserveFeedIds } from '../articles/reconcile'
import { Visibility } from '../articles/visibility'
import { StatusBoard } from '../runtime/status-board'
import { TextStoreAccess } from '../storage/text-store-access'
import { ArticleStore } from '../storage/article-store'
import { removeUnfinishedCopies } from '../storage/backup'
import { repliesFolder } from '../storage/library-files'
import { removeFolder } from '../storage/rename-and-remove'
import { damagedFolder } from '../storage/durable-files'
import type { Opening } from '../storage/sqlite/database-file'
import { StorageFailure } from '../storage/storage-problems'
import { openFiles } from './open-files'

function reportRepairs({ status, log }: Context, repairs: Message[]): void {
  status.addRepairs(repairs)
  for (const repair of repairs) log.info(say(repair))
}

function textStoreOpened(context: Context, opening: Opening): void {
  const { articles, background } = context
  const wasLost = opening.kind === 'created' && articles.totals.lastId > 0
  if (opening.kind === 'repaired')
    reportRepairs(context, [{ id: 'library.damagedArchive', values: { path: opening.keptAs } }])
  else if (wasLost) reportRepairs(context, [{ id: 'library.missingArchive' }])
  else return
  background.start('Repairing the text store', () => reconcile(context))
}

function articlesOpened(context: Context, opening: Opening): void {
  if (opening.kind !== 'repaired') return
  reportRepairs(context, [
    existsSync(opening.keptAs)
      ? { id: 'library.damagedArticles', values: { path: opening.keptAs } }
      : { id: 'library.missingArticles' },
  ])
  context.background.start('Repairing the articles', async () => {
    await context.articles.load()
    context.visibility.invalidate()
    await repairReferences(context)
    await catchUpWithCatalogue(context)
    await context.intents.finish()
  })
}

/** Finishes work that a crash interrupted. If a write fails, the store reports it and upkeep retries. */
async function finishInterruptedWork(context: Context, wasRepaired: boolean): Promise<void> {
  try {
    await (wasRepaired
      ? repairReferences(context)
      : context.catalogue.record((tx) => reserveFeedIds(tx, context.articles)))
    await context.intents.finish()
    await context.visibility.settle()
  } catch (error) {
    if (!(error instanceof StorageFailure)) context.log.error('Finishing interrupted work failed', error)
  }
}

/** If the catalogue has never had a feed, imports the newest readable OPML export. Returns the number of feeds. */
async function importLastExport(context: Context): Promise<number> {
  const { catalogue, directory } = context
  if (catalogue.database.counter('feeds') > 0) return 0
  for (const path of (await listExports(directory).catch(() => [])).toReversed()) {
    try {
      await importOpml(context, await readFile(path))
    } catch (error) {
      context.log.info(`${path} could not be imported: ${messageOf(error)}`)
    }
    if (subscriptions(catalogue).length > 0) break
  }
  return subscriptions(catalogue).length
}

/** Opens the stores, repairing what needs it. */
export async function openContext(ports: EnginePorts): Promise<{ context: Context; connectivity: Connectivity }> {
  const { directory, version, clock, transport, workers, secrets, log, emit, announce } = ports
  const status = new StatusBoard()
  const { catalogue, peeked, repairs, openings, lost } = await openFiles(ports, (failure) =>
    status.reportStorage('catalogue', failure),
  )
  const connectivity = new Connectivity({ transport, clock, probeFeeds: (since) => probeFeedsOf(catalogue, since) })
  transport.signInToProxyWith?.(() => proxyLoginOf({ catalogue, secrets }))
  const holds = storedHolds(catalogue, (save) => context.background.start('Noting a host’s rest', save))
  const background = new BackgroundWork(log)
  const { reading } = workers
  const stores = {
    catalogue,
    articles: new ArticleStore(workers, clock, {
      onOpened: (opening) => articlesOpened(context, opening),
      report: (failure) => status.reportStorage('articles', failure),
    }),
    textStore: new TextStoreAccess(workers, {
      onOpened: (opening) => textStoreOpened(context, opening),
      report: (failure) => status.reportStorage('textStore', failure),
    }),
  }
  const intents = new Intents({ ...stores, reading })
  const visibility = new Visibility(stores, background)
  const forIngest = { ...stores, clock, locks: new FeedLocks(), intents, visibility, reading, emit, announce }
  const spoolFolder = repliesFolder(directory)
  const http = new HttpClient({ transport, clock, connectivity, holds, secrets, version, spoolFolder })
  const site = new SiteClient({ http, clock })
  const forPeeking = { ...stores, clock, reading, http, site }
  const strangers = new Strangers({
    ...forPeeking,
    peek: (feed, options) => driverOf(feed).peek(forPeeking, feed, options),
  })
  const ingest = createIngest({ ...forIngest, strangers })
  const context: Context = {
    ...forIngest,
    ingest,
    strangers,
    takeDelivery: (feed, delivery) => takeDelivery({ ingest, clock }, feed, delivery),
    reschedule,
    http,
    site,
    directory,
    measureDisk: ports.measureDisk,
    secrets,
    log,
    status,
    background,
  }
  reportRepairs(context, repairs)
  await stores.articles.load(peeked)
  await finishInterruptedWork(context, repairs.length > 0)
  if (openings.articles) articlesOpened(context, openings.articles)
  if (openings.textStore) textStoreOpened(context, openings.textStore)
  const imported = await importLastExport(context)
  if (lost || imported > 0)
    reportRepairs(context, [
      { id: 'library.catalogueLost', values: { feeds: imported, path: damagedFolder(directory) } },
    ])
  // Done now, before a call can start a new backup or restore.
  await Promise.all([removeUnfinishedCopies(directory), removeFolder(spoolFolder)]).catch((error: unknown) =>
    log.info(messageOf(error)),
  )
  return { context, connectivity }
}
