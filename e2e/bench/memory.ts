import { parseArgs } from 'node:util'
import type { RunningApp } from '../support/launch'
import { startWeb } from '../support/web'
import { ARTICLES_A_FEED, BigWeb, feedUrl } from './app/big-web'
import { megabytesOf } from './app/launching'
import { withNewProfile } from './app/with-new-profile'
import { rounded, timed } from './figures'

const MEGABYTE = 1024 * 1024
const MAX_MEGABYTES = 600

/** A feed of at least `bytes`, made by joining the posts of ordinary feeds. */
function largeFeed(blogs: BigWeb, number: number, bytes: number): { body: Buffer; posts: number } {
  let [items, posts] = ['', 0]
  for (let part = number * 1000; items.length < bytes; part += 1, posts += ARTICLES_A_FEED) {
    const feed = blogs.feed(part)
    items += feed.slice(feed.indexOf('<item>'), feed.lastIndexOf('</channel>'))
  }
  return {
    body: Buffer.from(`<rss version="2.0"><channel><title>Blog ${number}</title>${items}</channel></rss>`),
    posts,
  }
}

/** The peak resident size of the main process, which holds the engine and its threads. */
const peakOf = (app: RunningApp): Promise<number> => app.electron.evaluate(() => process.resourceUsage().maxRSS / 1024)

/** The real app's memory while it takes in many large feeds at once, each from a host of its own. */
export async function run(args: string[]): Promise<void> {
  const options = { feeds: { type: 'string', default: '20' }, megabytes: { type: 'string', default: '10' } } as const
  const { values } = parseArgs({ args, options })
  const [web, blogs] = [await startWeb(), new BigWeb()]
  const urls = Array.from({ length: Number(values.feeds) }, (_, number) => feedUrl(number))
  await withNewProfile(web.port, async (app) => {
    web.serve({ '*': { body: '<rss version="2.0"><channel><title>Blog</title></channel></rss>' } })
    for (const url of urls) await app.reader.subscribe({ url })
    const feeds = urls.map((url, number) => ({ url, ...largeFeed(blogs, number, Number(values.megabytes) * MEGABYTE) }))
    for (const { url, body } of feeds) web.serve({ [url]: { body } })

    const before = await peakOf(app)
    // The main process is counted whole, so the pages that it shares with the others are counted more than once.
    const mainPid = await app.electron.evaluate(() => process.pid)
    const sample = (): number => megabytesOf(app.electron.process(), mainPid)
    const others = [sample()]
    const sampling = setInterval(() => others.push(sample()), 500)
    const ms = await timed(() => app.reader.refresh()).finally(() => clearInterval(sampling))
    const engine = await peakOf(app)
    const whole = engine + Math.max(...others)

    const [sent, { unread }] = [feeds.reduce((sum, { posts }) => sum + posts, 0), await app.reader.getCounts()]
    if (unread !== sent) throw new Error(`${sent} posts were sent, and ${unread} stored.`)
    console.log(`${urls.length} feeds of ${values.megabytes} MB, ${sent} posts, in ${rounded(ms / 1000)} s`)
    const row = (start: number, peak: number): object => {
      return { 'before (MB)': rounded(start), 'peak (MB)': rounded(peak), ratio: rounded(peak / start) }
    }
    console.table({ 'main process': row(before, engine), 'all processes': row(before + (others[0] ?? 0), whole) })
    if (whole > MAX_MEGABYTES) throw new Error(`The app passed ${MAX_MEGABYTES} MB.`)
  })
  await web.stop()
}
