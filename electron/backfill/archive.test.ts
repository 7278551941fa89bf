import { gzipSync } from 'node:zlib'
import { expect } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { FEED, HOME, redirect, rss, status } from '../testing/samples'
import { Site, titles } from '../testing/site'
import { crawlLimits } from './limits'

async function fetchArchive(rig: Rig, feedId?: number) {
  feedId ??= await rig.subscribe(HOME)
  rig.web.requests = []
  await rig.reader.fetchArchive({ feedId })
  await rig.settle()
  return (await rig.feed(feedId)).archive
}

const urlset = (urls: string[]) => `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join('')}</urlset>`
const linksOf = (site: Site) => Array.from({ length: site.count }, (_, index) => site.post(index + 1).link)

test('older posts come from the pager, read, whole, dated and searchable, with no notification', async ({ rig }) => {
  const site = new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  await rig.reader.updateFeeds({ feedIds: [feedId], notify: true })
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'done', fetched: 25, waiting: 0, limited: false })
  expect(await rig.titles()).toEqual(titles(1, 35))
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(26, 35))
  expect(await rig.articles({ search: 'scion7x' })).toMatchObject([
    { title: 'Grafting 7', publishedAt: site.post(7).date },
  ])
  expect(rig.announced).toEqual([])
  expect(site.asked.length).toBeLessThanOrEqual(25 * 1.3)
})

for (const paging of ['next', 'wordpress'] as const) {
  test(`a feed with pages (${paging}) gives the archive with no request for a post`, async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { paging })
    await fetchArchive(rig)
    expect(await rig.titles()).toEqual(titles(1, 35))
    expect(site.asked.filter((path) => !path.startsWith('/feed.xml'))).toEqual([])
    expect(site.asked.length).toBeLessThanOrEqual(5)
  })
}

test('a post that was published since the last check arrives unread, though the archive finds it', async ({ rig }) => {
  const site = new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  site.count = 37
  await fetchArchive(rig, feedId)
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(26, 37))
})

test('if a server ignores the feed’s page number, the site’s own pages are read instead', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { paging: 'wordpress' })
  site.overrides.set('/feed.xml', rss([35, 34, 33].map(site.post)))
  await fetchArchive(rig)
  expect(await rig.titles()).toEqual(titles(1, 35))
})

test('with no list, a gzipped sitemap behind an index gives the posts and no other page', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { hasList: false })
  site.overrides.set('/robots.txt', { body: `Sitemap: ${HOME}maps.xml` })
  site.overrides.set('/maps.xml', {
    body: `<sitemapindex><sitemap><loc>${HOME}one.xml.gz</loc></sitemap></sitemapindex>`,
  })
  const others = [`${HOME}about/`, `${HOME}tags/pears/`, `${HOME}posts/credits/`]
  site.overrides.set('/one.xml.gz', { body: gzipSync(urlset([...linksOf(site), ...others])) })
  site.overrides.set('/posts/credits/', { body: '<h1>Credits</h1><p>Thanks to all.</p>' })
  await fetchArchive(rig)
  expect(await rig.titles()).toEqual(titles(1, 35))
})

test('robots.txt is obeyed, behind a redirect too, and its Crawl-delay is kept', async ({ rig }) => {
  const site = new Site(rig.web)
  site.overrides.set('/robots.txt', {
    body: 'User-agent: homing\nDisallow: /posts/grafting-1\nDisallow: /secret\nCrawl-delay: 7',
  })
  site.overrides.set('/posts/grafting-5/', redirect(301, '/secret/'))
  const feedId = await rig.subscribe(HOME)
  const began = rig.clock.now()
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'done', fetched: 25, forbidden: 12 })
  expect(site.asked.filter((path) => /grafting-1|secret/.test(path))).toEqual([])
  expect(rig.clock.now() - began).toBeGreaterThanOrEqual(site.asked.length * 7000)
})

test('requests are a quarter of a second apart', async ({ rig }) => {
  const site = new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  const began = rig.clock.now()
  await fetchArchive(rig, feedId)
  expect(rig.clock.now() - began).toBe(site.asked.length * 250)
})

test('nothing is read while robots.txt fails to load', async ({ rig }) => {
  const site = new Site(rig.web)
  site.overrides.set('/robots.txt', status(500))
  expect(await fetchArchive(rig)).toMatchObject({ state: 'running', resumesAt: expect.any(Number) })
  expect(site.asked).toEqual([])
})

test('an archive job can be stopped, stays stopped after a restart, and resumes where it was', async ({ rig }) => {
  const site = new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  site.overrides.set('/page/3/', async () => {
    site.overrides.delete('/page/3/')
    await rig.reader.stopArchive({ feedId })
    return status(500)
  })
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'stopped', fetched: 10 })
  await rig.restart()
  expect(await rig.titles()).toEqual(titles(16, 35))
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'done', fetched: 25 })
  expect(site.asked[0]).toBe('/page/3/')
})

test('an archive job waits out a Retry-After and a restart, and retries a failed page', async ({ rig }) => {
  const site = new Site(rig.web)
  site.overrides.set('/posts/grafting-20/', status(500))
  site.overrides.set('/posts/grafting-12/', status(429, { 'retry-after': '600' }))
  const feedId = await rig.subscribe(HOME)
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'running', fetched: 12 })
  site.overrides.clear()
  await rig.restart()
  expect(await rig.articles()).toHaveLength(22)
  await rig.pass(12 * MINUTE)
  expect((await rig.feed(feedId)).archive).toMatchObject({ state: 'done', fetched: 25, failed: 0 })
})

test('a page that never loads is counted, and its post is stored by title and link', async ({ rig }) => {
  new Site(rig.web).overrides.set('/posts/grafting-20/', status(500))
  const feedId = await rig.subscribe(HOME)
  await fetchArchive(rig, feedId)
  await rig.pass(7 * MINUTE)
  expect((await rig.feed(feedId)).archive).toMatchObject({ state: 'done', fetched: 25, failed: 1 })
  expect(rig.web.hits(`${HOME}posts/grafting-20/`)).toHaveLength(crawlLimits.tries)
})

test('a pager that repeats itself for ever is left after a page or two', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { count: 10 })
  const entries = linksOf(site)
    .map((link) => `<article><h2><a href="${link}">${link}</a></h2></article>`)
    .join('')
  const feedId = await rig.subscribe(HOME)
  rig.web.serve({
    'orchard.example': ({ url }) => {
      const page = url === HOME ? 1 : Number(/page\/(\d+)/.exec(url)?.[1])
      return page ? { body: `${entries}<a href="/page/${page + 1}/">Older</a>` } : status(404)
    },
  })
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'done', fetched: 0 })
  expect(site.asked.filter((path) => path.startsWith('/page/'))).toEqual(['/page/2/'])
})

test('a sitemap of a million addresses that are no posts ends at a limit, and says so', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { hasList: false })
  const junk = Array.from({ length: 1_000_000 }, (_, index) => `${HOME}posts/x${index + 99}\n`).join('')
  site.overrides.set('/sitemap.xml', { body: `${site.post(35).link}\n${junk}` })
  expect(await fetchArchive(rig)).toMatchObject({ state: 'incomplete', fetched: 0, limited: true })
  expect(site.asked.length).toBeLessThan(crawlLimits.duds + 10)
}, 30_000)

test('a link into a private network is not followed', async ({ rig }) => {
  const site = new Site(rig.web)
  rig.web.dns.set('inside.example', ['10.0.0.7'])
  site.overrides.set(
    '/feed.xml',
    rss([site.post(35)], { head: '<atom:link rel="next" href="https://inside.example/2"/>' }),
  )
  site.overrides.set('/robots.txt', { body: 'Sitemap: https://inside.example/map.xml' })
  site.overrides.set('/posts/grafting-5/', redirect(302, 'https://inside.example/5'))
  expect(await fetchArchive(rig)).toMatchObject({ state: 'done', fetched: 34 })
  expect(site.asked.filter((path) => path.includes('inside'))).toEqual([])
})

test('a homepage that lists another blog, or more than this feed, adds no posts', async ({ rig }) => {
  const site = new Site(rig.web)
  const section = `${HOME}tags/pears/feed.xml`
  site.overrides.set('/tags/pears/feed.xml', rss([34, 30, 26].map(site.post)))
  site.overrides.set('/sitemap.xml', { body: urlset(linksOf(site)) })
  expect(await fetchArchive(rig, await rig.subscribe(section))).toMatchObject({ state: 'done', fetched: 0 })
  site.overrides.set('/feed.xml', rss([{ ...site.post(1), title: 'Elsewhere', link: 'https://other.example/1' }]))
  expect(await fetchArchive(rig, await rig.subscribe(FEED))).toMatchObject({ state: 'done', fetched: 0 })
})

test('posts that came as summaries get their text, and all get their pictures', async ({ rig }) => {
  const site = new Site(rig.web)
  const summary = (n: number) => ({ ...site.post(n), html: `<p>Tree ${n} took its graft in the end […]</p>` })
  const all = Array.from({ length: 35 }, (_, index) => summary(35 - index))
  site.overrides.set('/feed.xml', rss(all.slice(0, -1)))
  site.overrides.set('/posts/grafting-1/', {
    body: '<article><h1>Grafting 1</h1><div class="e-content"><img src="/tree.png"></div></article>',
  })
  await fetchArchive(rig)
  expect(await rig.titles({ search: 'scion3x' })).toEqual(['Grafting 3'])
  expect(rig.web.hits(`${HOME}tree.png`)).not.toEqual([])
})

test('retention counts from the day on which an old post was fetched', async ({ rig }) => {
  new Site(rig.web).count = 15
  await rig.reader.updateSettings({ keepReadDays: 30 })
  await fetchArchive(rig)
  await rig.sleep(2 * DAY)
  await rig.pass(HOUR)
  expect(await rig.articles()).toHaveLength(15)
})

test('the blog can be marked unread, and that can be undone', async ({ rig }) => {
  new Site(rig.web).count = 15
  const feedId = await rig.subscribe(HOME)
  await fetchArchive(rig, feedId)
  const { count, undoId } = await rig.reader.markAllUnread({ feedId })
  expect([count, (await rig.feed(feedId)).unread]).toEqual([5, 15])
  await rig.reader.undo({ undoId })
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(6, 15))
})

test('a 403 among WordPress’s feed pages is not their end: the site’s list gives the rest', async ({ rig }) => {
  Object.assign(new Site(rig.web), { paging: 'wordpress' })
  rig.web.serve({ [`${FEED}?paged=3`]: status(403) })
  expect(await fetchArchive(rig)).toMatchObject({ state: 'done' })
  expect(await rig.titles()).toEqual(titles(1, 35))
})

test('a 403 among the feed’s pages leaves the archive incomplete if the site has no list', async ({ rig }) => {
  Object.assign(new Site(rig.web), { paging: 'wordpress', hasList: false })
  rig.web.serve({ [`${FEED}?paged=3`]: status(403) })
  expect(await fetchArchive(rig)).toMatchObject({ state: 'incomplete', fetched: 10, failed: 1 })
})

test('the archive is incomplete if the feed’s declared older page is not a feed', async ({ rig }) => {
  Object.assign(new Site(rig.web), { paging: 'next', hasList: false })
  rig.web.serve({ [`${FEED}?part=2`]: { body: '<title>Maintenance</title><p>Back soon.</p>' } })
  expect(await fetchArchive(rig)).toMatchObject({ state: 'incomplete', fetched: 0, failed: 1 })
})

test('a refused page of the list leaves the archive incomplete, until it is fetched again', async ({ rig }) => {
  const site = new Site(rig.web)
  site.overrides.set('/page/3/', status(403))
  const feedId = await rig.subscribe(HOME)
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'incomplete', fetched: 10, failed: 1 })
  site.overrides.clear()
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'done', fetched: 15, failed: 0 })
})

test('the sitemap makes up for a refused page of the list, however few posts that had', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { count: 31 })
  site.overrides.set('/page/4/', status(403)).set('/sitemap.xml', { body: urlset(linksOf(site)) })
  expect(await fetchArchive(rig)).toMatchObject({ state: 'done', fetched: 21 })
})

test('a feed’s archive is followed past pages with nothing new', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { hasList: false, count: 4 })
  const page = (numbers: number[], older?: string) =>
    rss(numbers.map(site.post), { head: older && `<atom:link rel="prev-archive" href="/${older}"/>` })
  site.overrides.set('/feed.xml', page([4, 3], 'june')).set('/june', page([4, 3], 'may'))
  site.overrides.set('/may', page([], 'april')).set('/april', page([2, 1]))
  await fetchArchive(rig)
  expect(await rig.titles()).toEqual(titles(1, 4))
})

test('an archive job for a followed page waits for the page’s first posts', async ({ rig }) => {
  new Site(rig.web).hasFeed = false
  const { feedId } = await rig.reader.subscribe({ url: HOME, source: 'page' })
  expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'done', fetched: 25 })
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(26, 35))
})

test('an archive job checks whether posts that look whole are summaries', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { count: 20 })
  const opening = (n: number) =>
    `<p>${`Tree ${n} took its graft in the end, after a cold and doubtful spring. `.repeat(6)}</p>`
  site.overrides.set(
    '/feed.xml',
    rss(linksOf(site).map((_, age) => ({ ...site.post(20 - age), html: opening(20 - age) }))),
  )
  // As on a busy computer, the download queue has not yet come to the page that would tell.
  await rig.reader.updateSettings({ downloadsPaused: true })
  await fetchArchive(rig)
  expect(await rig.titles({ search: 'scion3x' })).toEqual(['Grafting 3'])
})
