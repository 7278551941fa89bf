import { Rig } from '../../../electron/testing/rig'
import { opml, START } from '../../../electron/testing/samples'
import { HOUR } from '../../../shared/time'
import { seeded } from '../figures'
import { type Blog, HOURLY_LIST, SHORT_LIST, SimulatedWeb, type Traffic } from './blogs'

export interface Simulation {
  blogs: Blog[]
  end: number
}

/** The baseline: every feed, on the hour, conditionally. */
export async function pollHourly({ blogs, end }: Simulation): Promise<Traffic> {
  let now = START
  const web = new SimulatedWeb(blogs, () => now)
  const etags = new Map<Blog, string>()
  for (; now <= end; now += HOUR) {
    for (const blog of blogs) {
      const { headers } = await web.send({ url: blog.feed, headers: { 'if-none-match': etags.get(blog) ?? '' } })
      etags.set(blog, headers.etag ?? '')
    }
  }
  return web.traffic
}

export async function pollWithHoming({ blogs, end }: Simulation, withLists: boolean): Promise<Traffic> {
  // The scheduler's jitter, so that a run can be repeated.
  Math.random = seeded(7)
  const rig = new Rig()
  // Copying the whole articles store every three hours makes no request, and only slows the run.
  rig.onWorkers = (workers) => void (workers.articlesInBackground.renewCopy = async () => {})
  const web = new SimulatedWeb(blogs, rig.clock.now)
  try {
    await rig.open(web)
    if (withLists) await rig.reader.updateSettings({ changes: { shortUrl: SHORT_LIST, hourlyUrl: HOURLY_LIST } })
    await rig.reader.importOpml(opml(...blogs.map(({ feed, home }) => ({ url: feed, homepage: home }))))
    await rig.settle()
    const atFirst = (await rig.reader.getCounts()).unread
    while (rig.clock.now() < end) {
      await rig.pass(HOUR)
      rig.events.length = 0
    }
    const [fetched, stored] = [web.traffic.delays.length, (await rig.reader.getCounts()).unread - atFirst]
    if (stored !== fetched) throw new Error(`${fetched} posts were fetched, and ${stored} stored.`)
    return web.traffic
  } finally {
    await rig.dispose()
  }
}
