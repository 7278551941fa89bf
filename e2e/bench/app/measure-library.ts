import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { openTextStore } from '../../../electron/storage/text-store/text-store'
import { textStorePath } from '../../../electron/storage/library-files'
import { opml } from '../../../electron/testing/samples'
import { appFolder, launchApp, type LaunchOptions, type RunningApp } from '../../support/launch'
import { check, median, percentile, timed } from '../figures'
import { writeBackCatalogue } from './back-catalogue'
import { emptyApp, newsboatLoad, plainRefresh } from './baselines'
import { ARTICLES_A_FEED, BigWeb, feedUrl, words } from './big-web'
import { clickAround, scrollToEnd, timeSearches } from './clicking'
import { measureIdle, measureLaunch } from './launching'

export const PARTS = ['newsboat', 'refresh', 'launch', 'search', 'clicks', 'scroll', 'mark', 'idle'] as const
export type Part = (typeof PARTS)[number]
export type Figures = Record<string, { value: number; baseline?: number }>

const REPEATS = 5
/** By then the threads that a launch needs have ended. */
const AT_REST_MS = 30_000
const RANKS = [0, 1, 2, 5, 12, 25, 30, 60, 150, 400, 1000, 3000, 9000]

/** Words from the commonest to rare ones, a pair, two phrases and a prefix. */
const SEARCHES = [
  ...RANKS.map((rank) => words[rank] ?? ''),
  `${words[30]} ${words[200]}`,
  '"of the"',
  `"the ${words[26]}"`,
  words[40]?.slice(0, 3) ?? '',
]

/** The 99th percentile of the main process's event-loop delay while `work` runs. */
async function withLoopDelay<Result>({ electron }: RunningApp, work: () => Promise<Result>): Promise<[Result, number]> {
  const histogram = await electron.evaluateHandle(() => {
    const started = process.getBuiltinModule('node:perf_hooks').monitorEventLoopDelay({ resolution: 10 })
    started.enable()
    return started
  })
  const result = await work()
  // The histogram holds the time between samples, which is the delay plus the 10 ms of the resolution.
  return [result, await histogram.evaluate((each) => (each.disable(), each.percentile(99) / 1e6 - 10))]
}

export interface Size {
  feeds: number
  /** Older articles in each feed, beside those that it serves. */
  older: number
}

async function load(app: RunningApp, urls: string[], older: number, figures: Figures, baseline: number): Promise<void> {
  const [value, delay] = await withLoopDelay(app, () =>
    timed(async () => {
      await app.reader.importOpml(opml(...urls.map((url) => ({ url }))))
      await app.reader.refresh({})
    }),
  )
  const { unread } = await app.reader.getCounts()
  const found = await app.reader.listArticles({ search: `"${urls.length - 1}.${ARTICLES_A_FEED}"`, limit: 1 })
  if (unread !== urls.length * (ARTICLES_A_FEED + older) || found.articles.length === 0)
    throw new Error(`Only ${unread} articles were stored.`)
  figures['first load (ms)'] = { value, baseline }
  figures['loop delay in the first load, p99 (ms)'] = { value: delay }
}

async function timeUnchangedRefresh({ reader }: RunningApp, web: BigWeb, feeds: number): Promise<number> {
  const before = web.notModified
  const ms = await timed(() => reader.refresh({}))
  check(web.notModified - before >= feeds, 'request every feed conditionally')
  return ms
}

/** As a new user would: nothing has settled, and the sites' icons are still being fetched. */
async function useStraightAfterLoad(app: RunningApp, web: BigWeb, urls: string[], figures: Figures): Promise<void> {
  const value = await timeUnchangedRefresh(app, web, urls.length)
  const times = await timeSearches(app.page, SEARCHES)
  // The app's background work would otherwise slow the baseline.
  await sleep(5000)
  figures['refresh straight after it, nothing changed (ms)'] = { value, baseline: await plainRefresh(web, urls) }
  figures['search straight after it, median (ms)'] = { value: median(times) }
}

async function refreshUnchanged(app: RunningApp, web: BigWeb, urls: string[], figures: Figures): Promise<void> {
  const [ours, theirs]: [number[], number[]] = [[], []]
  for (let run = 0; run < 3; run++) {
    theirs.push(await plainRefresh(web, urls))
    ours.push(await timeUnchangedRefresh(app, web, urls.length))
  }
  figures['refresh, nothing changed (ms)'] = { value: median(ours), baseline: median(theirs) }
}

async function launches(options: LaunchOptions, folder: string, figures: Figures): Promise<void> {
  const empty = emptyApp(folder)
  const emptyOptions = { ...options, profile: join(folder, 'empty-profile') }
  const runs = []
  for (let run = 0; run < REPEATS; run++) {
    const baseline = await measureLaunch(empty, emptyOptions)
    runs.push({ baseline, ours: await measureLaunch(appFolder(), options) })
  }
  for (const [name, key] of [
    ['launch (ms)', 'ms'],
    ['memory after launch (MB)', 'megabytes'],
  ] as const) {
    figures[name] = {
      value: median(runs.map(({ ours }) => ours[key])),
      baseline: median(runs.map(({ baseline }) => baseline[key])),
    }
  }
  figures['memory at rest (MB)'] = {
    baseline: (await measureLaunch(empty, emptyOptions, AT_REST_MS)).megabytes,
    value: (await measureLaunch(appFolder(), options, AT_REST_MS)).megabytes,
  }
}

async function clicks(app: RunningApp, web: BigWeb, figures: Figures): Promise<void> {
  const atRest = await clickAround(app.page, 40)
  web.published += 2
  const [busy, delay] = await withLoopDelay(app, () => clickAround(app.page, 'during a refresh'))
  for (const [name, times] of Object.entries(atRest)) figures[`${name}, p95 (ms)`] = { value: percentile(times, 0.95) }
  for (const [name, times] of Object.entries(busy))
    figures[`${name} in a refresh, p95 (ms)`] = { value: percentile(times, 0.95) }
  figures['loop delay in a refresh, p99 (ms)'] = { value: delay }
}

async function timeListingUntil({ reader }: RunningApp, work: Promise<unknown>): Promise<number[]> {
  const state = { ended: false }
  void work.finally(() => (state.ended = true))
  const times: number[] = []
  do {
    times.push(await timed(() => reader.listArticles({ limit: 50 })))
    await sleep(100)
  } while (!state.ended)
  return times
}

/** Upkeep does this each hour, which a run is too short to reach. */
function compactIndex(profile: string): void {
  const textStore = openTextStore(textStorePath(join(profile, 'library')))
  while (textStore.compactIndex());
  textStore.close()
}

async function useLibrary(app: RunningApp, web: BigWeb, parts: Set<Part>, figures: Figures): Promise<void> {
  await app.page.getByRole('option').first().waitFor()
  if (parts.has('search')) {
    const times = await timeSearches(app.page, [...SEARCHES, ...SEARCHES, ...SEARCHES])
    figures['search, median (ms)'] = { value: median(times) }
    figures['search, slowest (ms)'] = { value: Math.max(...times) }
  }
  if (parts.has('clicks')) await clicks(app, web, figures)
  await app.page.getByRole('treeitem', { name: /^All unread/ }).click()
  // Lets the work left by the earlier parts end.
  await sleep(1000)
  if (parts.has('scroll')) {
    const { rows, elements } = await scrollToEnd(app.page)
    figures['rows scrolled through'] = { value: rows }
    figures['most elements on the way'] = { value: elements }
    await app.page.reload()
    await app.page.getByRole('option').first().waitFor()
  }
  if (parts.has('mark')) {
    const { seen } = await app.reader.listArticles({ limit: 1 })
    const countUnread = async (): Promise<number> => (await app.reader.getCounts()).unread
    const unread = await countUnread()
    let undoId = 0
    const marking = timed(async () => ({ undoId } = await app.reader.markAllRead({ seen })))
    const waits = await timeListingUntil(app, marking)
    figures['mark all as read (ms)'] = { value: await marking }
    figures['slowest list meanwhile (ms)'] = { value: Math.max(...waits) }
    check(unread > 0 && (await countUnread()) === 0, 'mark every article read')
    figures['undo of that (ms)'] = { value: await timed(() => app.reader.undo({ undoId })) }
    check((await countUnread()) === unread, 'undo every mark')
  }
}

/** Loads a library into a profile under `folder`, unless one is there, and measures the chosen parts on it. */
export async function measureLibrary({ feeds, older }: Size, parts: Set<Part>, folder: string): Promise<Figures> {
  const web = await new BigWeb().start()
  const urls = Array.from({ length: feeds }, (_, feed) => feedUrl(feed))
  const options = { profile: join(folder, 'profile'), port: web.port }
  const figures: Figures = {}
  const withApp = async (use: (app: RunningApp) => Promise<void>): Promise<void> => {
    const app = await launchApp(options)
    await use(app).finally(() => app.quit())
  }
  try {
    const isLoaded = existsSync(options.profile)
    if (!isLoaded && older > 0) await writeBackCatalogue(join(options.profile, 'library'), web, feeds, older)
    const baseline = parts.has('newsboat') && !isLoaded ? await newsboatLoad(web, urls, folder) : Number.NaN
    await withApp(async (app) => {
      if (isLoaded) await app.reader.refresh({})
      else await load(app, urls, older, figures, baseline).then(() => useStraightAfterLoad(app, web, urls, figures))
      if (parts.has('refresh')) await refreshUnchanged(app, web, urls, figures)
    })
    if (parts.has('search')) compactIndex(options.profile)
    if (parts.has('launch')) await launches(options, folder, figures)
    if (parts.has('idle')) {
      const { cpuPercent, filesWritten } = await measureIdle(appFolder(), options)
      figures['CPU in an idle minute (% of a core)'] = { value: cpuPercent }
      figures['files written in an idle minute'] = { value: filesWritten }
    }
    await withApp((app) => useLibrary(app, web, parts, figures))
    return figures
  } finally {
    web.stop()
  }
}
