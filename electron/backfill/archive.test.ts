import { gzipSync } from 'node:zlib'
import { describe, expect } from 'vitest'
import { limits } from '../../shared/limits'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import { countDown, FEED, HOME, redirect, rss, status, SVG } from '../testing/samples'
import { Site, sitemap, sitemapIndex, titles } from '../testing/site'
import { fetchArchive } from './archive.test-data'
import { crawlLimits } from './limits'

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
  site.overrides.set('/maps.xml', { body: sitemapIndex([`${HOME}one.xml.gz`]) })
  const others = [`${HOME}about/`, `${HOME}tags/pears/`, `${HOME}posts/credits/`]
  site.overrides.set('/one.xml.gz', { body: gzipSync(sitemap([...site.links(), ...others])) })
  site.overrides.set('/posts/credits/', { body: '<h1>Credits</h1><p>Thanks to all.</p>' })
  await fetchArchive(rig)
  expect(await rig.titles()).toEqual(titles(1, 35))
})

test('robots.txt is obeyed, behind a redirect too, and its Crawl-delay is observed', async ({ rig }) => {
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

test('a pager that repeats itself for ever is abandoned at its second page', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { count: 10 })
  const entries = site
    .links()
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

test('a sitemap of a million addresses that are not posts ends at a limit, and says so', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { hasList: false })
  const junk = Array.from({ length: 1_000_000 }, (_, index) => `${HOME}posts/x${index + 99}\n`).join('')
  site.overrides.set('/sitemap.xml', { body: `${site.post(35).link}\n${junk}` })
  expect(await fetchArchive(rig)).toMatchObject({ state: 'incomplete', fetched: 0, limited: true })
  expect(site.asked.length).toBeLessThan(crawlLimits.nonPostsInARow + 10)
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

test('a site that lists more than this feed’s section, or another blog’s posts, adds none', async ({ rig }) => {
  const site = new Site(rig.web)
  const section = `${HOME}tags/pears/feed.xml`
  site.overrides.set('/tags/pears/feed.xml', rss([34, 30, 26].map(site.post)))
  site.overrides.set('/sitemap.xml', { body: sitemap(site.links()) })
  expect(await fetchArchive(rig, await rig.subscribe(section))).toMatchObject({ state: 'done', fetched: 0 })
  site.overrides.set('/feed.xml', rss([{ ...site.post(1), title: 'Elsewhere', link: 'https://other.example/1' }]))
  expect(await fetchArchive(rig, await rig.subscribe(FEED))).toMatchObject({ state: 'done', fetched: 0 })
})

test('posts that came as summaries get their full text, and an older post’s picture is saved', async ({ rig }) => {
  const site = new Site(rig.web)
  const summary = (n: number) => ({ ...site.post(n), html: `<p>Tree ${n} took its graft in the end […]</p>` })
  site.overrides.set('/feed.xml', rss(countDown(35, 2).map(summary)))
  site.overrides
    .set('/posts/grafting-1/', {
      body: '<article><h1>Grafting 1</h1><div class="e-content"><img src="/tree.svg"></div></article>',
    })
    .set('/tree.svg', SVG)
  await fetchArchive(rig)
  expect(await rig.titles({ search: 'scion3x' })).toEqual(['Grafting 3'])
  rig.web.online = false
  expect(await rig.engine.picture(`${HOME}tree.svg`)).toMatchObject({ type: 'image/svg+xml' })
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

test('the sitemap makes up for a refused page of the list, even one with a single post', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { count: 31 })
  site.overrides.set('/page/4/', status(403)).set('/sitemap.xml', { body: sitemap(site.links()) })
  expect(await fetchArchive(rig)).toMatchObject({ state: 'done', fetched: 21 })
})

test('a feed’s older pages are followed past those with nothing new', async ({ rig }) => {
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
  site.overrides.set('/feed.xml', rss(countDown(20, 1).map((n) => ({ ...site.post(n), html: opening(n) }))))
  // As on a busy computer, the download queue has not yet fetched the page that would show it.
  await rig.reader.updateSettings({ downloadsPaused: true })
  await fetchArchive(rig)
  expect(await rig.titles({ search: 'scion3x' })).toEqual(['Grafting 3'])
})

describe('the archive', () => {
  for (const dated of [true, false]) {
    test(`is found behind a front page of favourites (dates listed: ${dated})`, async ({ rig }) => {
      const site = new Site(rig.web)
      site.overrides.set(
        '/',
        site.listOf([30, 3, 9, 14, 5, 20, 33], { dated, more: '<nav><a href="/blog/">Blog</a></nav>' }),
      )
      site.overrides.set('/blog/', site.listOf(countDown(35, 1)))
      await rig.fetchArchive(await rig.subscribe(FEED))
      expect(await rig.titles()).toEqual(titles(1, 35))
    })
  }

  test('starts again at the new address when the feed moves before it has finished', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { paging: 'wordpress' })
    const feedId = await rig.subscribe(FEED)
    const busy = status(503, { 'retry-after': '60' })
    rig.web.serve({ [`${FEED}?paged=3`]: busy })
    expect(await rig.fetchArchive(feedId)).toMatchObject({ state: 'running', fetched: 10 })
    await rig.reader.stopArchive({ feedId })
    await rig.pass(20 * MINUTE)
    rig.web.serve({ [`${FEED}?paged=3`]: status(404) })
    site.overrides.set('/atom.xml', rss(countDown(35, 26).map(site.post), { title: site.title }))
    site.hasFeed = false
    site.overrides.set(
      '/',
      site.listOf(countDown(35, 1), { more: '<link rel="alternate" type="application/rss+xml" href="/atom.xml">' }),
    )
    await rig.reader.refresh({ feedId })
    await rig.settle()
    expect((await rig.feed(feedId)).url).toBe(`${HOME}atom.xml`)
    expect(await rig.fetchArchive(feedId)).toMatchObject({ state: 'done', fetched: 25 })
  })

  test('announces nothing, even of posts that are newer than the feed’s newest', async ({ rig }) => {
    const site = new Site(rig.web)
    site.overrides.set('/feed.xml', rss(countDown(30, 21).map(site.post)))
    const feedId = await rig.subscribe(FEED)
    await rig.reader.updateFeeds({ feedIds: [feedId], notify: true })
    expect(await rig.fetchArchive(feedId)).toMatchObject({ fetched: 25 })
    expect(rig.announced).toEqual([])
  })

  test('abandons an endless pager whose posts all show the same page', async ({ rig }) => {
    const site = new Site(rig.web)
    const feedId = await rig.subscribe(FEED)
    const same = `<article><h1>Lost</h1><p>${'There is nothing at this address, and there never was. '.repeat(20)}</p></article>`
    rig.web.serve({
      'orchard.example': ({ url }) => {
        const page = url === HOME ? 1 : Number(/page\/(\d+)/.exec(url)?.[1])
        if (!page) return url.includes('/posts/') ? { body: same } : status(404)
        const numbers = page === 1 ? countDown(35, 26) : countDown(page * 100 + 9, page * 100)
        const more = page < 12 ? `<a href="/page/${page + 1}/">Older</a>` : ''
        return site.listOf(numbers, { dated: false, more })
      },
    })
    const archive = await rig.fetchArchive(feedId)
    expect(site.asked.length).toBeLessThan(crawlLimits.nonPostsInARow + 15)
    expect(archive).toMatchObject({ state: 'incomplete', fetched: 1, limited: true })
  })

  test('reports a sitemap that is over the limit, gzipped or not', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { hasList: false })
    const feedId = await rig.subscribe(FEED)
    const huge = Buffer.alloc(limits.documentBytes + 1, ' ')
    for (const body of [huge, gzipSync(huge, { level: 1 })]) {
      site.overrides.set('/sitemap.xml', { body })
      expect(await rig.fetchArchive(feedId)).toMatchObject({ state: 'incomplete', limited: true })
    }
  })

  test('reads the sitemap at the root for a blog in a folder, whatever the folder is called', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { hasList: false })
    const index = sitemapIndex([`${HOME}cottage/map.txt`])
    site.overrides.set('/sitemap.xml', { body: index })
    site.overrides.set('/cottage/map.txt', { body: site.links().toReversed().join('\n') })
    site.overrides.set('/cottage/', { body: '<title>Cottage</title>' })
    site.overrides.set('/feed.xml', rss(countDown(35, 26).map(site.post), { home: `${HOME}cottage/` }))
    const feedId = await rig.subscribe(FEED)
    expect(await rig.fetchArchive(feedId)).toMatchObject({ fetched: 25 })
  })

  test('does not retry at once when Retry-After is zero', async ({ rig }) => {
    const site = new Site(rig.web)
    let refusals = 0
    site.overrides.set('/page/2/', () => (++refusals < 20 ? status(429, { 'retry-after': '0' }) : status(404)))
    await rig.fetchArchive(await rig.subscribe(FEED))
    expect(refusals).toBe(1)
  })
})
