// npm run bench -- layouts
// Scrolls a list of 10,000 rows in each layout, at its top and at its end, and a table of 3,000 feeds.
import type { Page } from '@playwright/test'
import { serveBlog } from '../support/blog'
import { type RunningApp, subscribeOrThrow } from '../support/launch'
import { samplePosts } from '../support/samples'
import { startWeb, type Web } from '../support/web'
import { scrollToEnd } from './app/clicking'
import { withNewProfile } from './app/with-new-profile'
import { check, rounded } from './figures'

const [BLOGS, POSTS_A_BLOG, FEEDS_IN_TABLE] = [20, 500, 3000]
const LAYOUTS = { comfortable: 'showAsRows', grid: 'showAsGrid', continuous: 'showAsContinuous' } as const
const FRAMES = 120

/** Scrolls by `pixels` in each frame, and gives the processor time that a frame took on the window's main thread. */
async function scroll(page: Page, selector: string, pixels: number): Promise<{ ms: number; elements: number }> {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  const busyMs = async (): Promise<number> =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value * 1000
  const before = await busyMs()
  const elements = await page.locator(selector).evaluate(
    async (scroller, [frames, step]) => {
      const start = scroller.scrollTop
      for (let frame = 0; frame < frames; frame++) {
        scroller.scrollTop += step
        await new Promise(requestAnimationFrame)
      }
      if (Math.abs(scroller.scrollTop - start) < Math.abs(frames * step) / 4) throw new Error('It did not scroll.')
      return scroller.querySelectorAll('*').length
    },
    [FRAMES, pixels] as const,
  )
  const ms = ((await busyMs()) - before) / FRAMES
  await session.detach()
  return { ms, elements }
}

async function fill({ reader }: RunningApp, web: Web): Promise<void> {
  for (let blog = 0; blog < BLOGS; blog++) {
    const host = `blog${blog}.example`
    const posts = samplePosts(`http://${host}/`, POSTS_A_BLOG, `Topic ${blog}`).map((post, index) => ({
      ...post,
      html: `<p>${'A short remark. '.repeat(1 + (index % 20))}<a href="http://elsewhere.example/${index}">A link.</a></p>`,
    }))
    const feedId = await subscribeOrThrow(reader, serveBlog(web, { host, title: `Blog ${blog}`, posts }).feedUrl)
    await reader.updateFeeds({ feedIds: [feedId], fullText: 'never' })
  }
}

async function measureLists({ page, desktop }: RunningApp): Promise<void> {
  const figures: Record<string, object> = {}
  for (const [layout, command] of Object.entries(LAYOUTS)) {
    // Coming from another view, the list has only its first page.
    await desktop.chooseMenuItem('showStarred')
    await page.getByText('No starred articles').waitFor()
    await desktop.chooseMenuItem('showUnread')
    await page.getByRole('option').first().waitFor()
    await desktop.chooseMenuItem(command)
    await page.locator(`.article-list[data-layout=${layout}]`).getByRole('option').first().waitFor()
    const top = await scroll(page, '.article-list', 40)
    const { rows } = await scrollToEnd(page)
    check(rows === BLOGS * POSTS_A_BLOG, 'scroll through every row')
    const end = await scroll(page, '.article-list', -40)
    figures[layout] = {
      rows,
      'ms a frame at the top': rounded(top.ms),
      'at the end': rounded(end.ms),
      ratio: rounded(end.ms / top.ms),
      elements: end.elements,
    }
  }
  console.table(figures)
}

async function measureTable({ page, reader, desktop }: RunningApp): Promise<void> {
  const outline = (n: number): string => `<outline text="Feed ${n}" xmlUrl="http://feed${n}.example/feed.xml"/>`
  const outlines = Array.from({ length: FEEDS_IN_TABLE - BLOGS }, (_, n) => outline(n))
  await reader.importOpml({
    bytes: new TextEncoder().encode(`<opml version="2.0"><body>${outlines.join('')}</body></opml>`),
  })
  await reader.updateFeeds({ feedIds: (await reader.listFeeds()).map(({ id }) => id), paused: true })
  await reader.stopRefresh()
  await desktop.chooseMenuItem('feedTable')
  await page.locator(`.feed-table[aria-rowcount="${FEEDS_IN_TABLE + 1}"]`).waitFor()
  const { ms, elements } = await scroll(page, '.feed-table-scroller', 40)
  console.table({ 'table of feeds': { rows: FEEDS_IN_TABLE, 'ms a frame': rounded(ms), elements } })
}

export async function run(): Promise<void> {
  const web = await startWeb()
  await withNewProfile(web.port, async (app) => {
    await fill(app, web)
    await measureLists(app)
    await measureTable(app)
  })
  await web.stop()
}
