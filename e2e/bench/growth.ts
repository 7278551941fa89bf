// npm run bench -- growth
// Each job at two sizes, on the engine with a fake web. Times are the process's CPU, so that the disk plays no part.
import { Rig } from '../../electron/testing/rig'
import { FEED, HOME, opml, post, posts, rss } from '../../electron/testing/samples'
import { check, median, rounded } from './figures'

const PICTURE = { body: '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="90"/>' }
const brief = (each: ReturnType<typeof post>) => ({ ...each, html: `<p>${each.title}, in brief.</p>` })

async function cpuTime(rig: Rig, work: () => Promise<unknown>): Promise<number> {
  await rig.settle()
  const before = process.cpuUsage()
  await work()
  await rig.settle()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

const resumeDownloads = (rig: Rig): Promise<number> =>
  cpuTime(rig, () => rig.reader.updateSettings({ downloadsPaused: false }))

async function manyFeeds(rig: Rig, count: number): Promise<Record<string, number>> {
  const homes = Array.from({ length: count }, (_, n) => `https://blog${n}.example/`)
  for (const home of homes) {
    rig.web.serve({ [`${home}feed`]: rss(posts(1, 3, { home }).map(brief), { home }), [`${home}favicon.ico`]: PICTURE })
  }
  // Every blog has the same paths, as thousands share /about or /hello-world.
  const loading = await cpuTime(rig, () =>
    rig.reader.importOpml(opml(...homes.map((home) => ({ url: `${home}feed` })))),
  )
  const feedIds = (await rig.reader.listFeeds()).map(({ id }) => id)
  await rig.reader.updateFeeds({ feedIds, fullText: 'never' })
  const icons = await resumeDownloads(rig)
  check((await rig.reader.listFeeds()).filter(({ icon }) => icon).length === count, 'fetch every icon')
  const unsubscribing = await cpuTime(rig, async () => rig.reader.undo(await rig.reader.unsubscribe({ feedIds })))
  check((await rig.reader.getCounts()).unread === count * 3, 'bring the articles back')
  return {
    'the first load, by feeds': loading,
    'icons, by feeds': icons,
    'unsubscribing from all and its undo, by feeds': unsubscribing,
  }
}

async function longQueue(rig: Rig, count: number): Promise<Record<string, number>> {
  rig.web.serve({ 'pictures.example': PICTURE })
  const items = posts(1, count).map((each, n) => ({ ...each, html: `<img src="https://pictures.example/${n}.svg">` }))
  await rig.reader.updateFeeds({ feedIds: [await rig.subscribeToBlog(rss(items))], fullText: 'never' })
  await rig.reader.setStarred({ ids: (await rig.articles()).map(({ id }) => id), starred: true })
  check((await rig.reader.getStatus()).downloads.waiting === count, 'queue every article')
  const time = await resumeDownloads(rig)
  check((await rig.reader.getStatus()).downloads.waiting === 0, 'empty the queue')
  return { 'the download queue, by its length': time }
}

async function longFeed(rig: Rig, count: number): Promise<Record<string, number>> {
  const feedId = await rig.subscribeToBlog(rss(posts(101 - count, 100).map(brief), { home: HOME }))
  const times: number[] = []
  for (let newest = 101; newest <= 115; newest++) {
    rig.web.serve({ [FEED]: rss(posts(newest - 19, newest).map(brief)) })
    times.push(await cpuTime(rig, () => rig.reader.refresh({ feedId })))
  }
  check((await rig.feed(feedId)).unread === count + times.length, 'store each new post once')
  return { 'one new post, by the posts that its feed has': median(times) }
}

async function measure(job: typeof manyFeeds, size: number): Promise<Record<string, number>> {
  const rig = new Rig()
  await rig.open()
  await rig.reader.updateSettings({ downloadsPaused: true })
  return job(rig, size).finally(() => rig.dispose())
}

export async function run(): Promise<void> {
  const rows: Record<string, object> = {}
  for (const [job, size] of [
    [manyFeeds, 400],
    [longQueue, 500],
    [longFeed, 2000],
  ] as const) {
    // The first run pays for compiling the code.
    await measure(job, size)
    const [small, large] = [await measure(job, size), await measure(job, size * 10)]
    for (const [name, ms] of Object.entries(small)) {
      rows[name] = {
        size,
        ms: rounded(ms),
        'ms at ten times': rounded(large[name]!),
        ratio: rounded(large[name]! / ms),
      }
    }
  }
  console.table(rows)
}
