import { gzipSync } from 'node:zlib'
import { describe, expect } from 'vitest'
import { limits } from '../../shared/limits'
import { HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { FEED, HOME, rss, status } from '../testing/samples'
import { Site, titles } from '../testing/site'
import { crawlLimits } from './limits'

const down = (last: number, first: number) => Array.from({ length: last - first + 1 }, (_, index) => last - index)

function listOf(site: Site, numbers: number[], { dated = true, more = '' } = {}) {
  const entries = numbers.map(site.post).map(({ link, title, date }) => {
    const stamp = dated ? `<time datetime="${new Date(date ?? 0).toISOString()}">then</time>` : ''
    return `<article><h2><a href="${link}">${title}</a></h2>${stamp}</article>`
  })
  return { body: `<title>${site.title}</title><main>${entries.join('')}</main>${more}` }
}

async function readAll(rig: Rig, feedId: number) {
  await rig.settle()
  await rig.reader.setRead({ ids: (await rig.articles()).map(({ id }) => id), read: true })
  return feedId
}

async function refresh(rig: Rig, feedId: number) {
  await rig.reader.refresh({ feedId })
  await rig.settle()
  return rig.titles({ unreadOnly: true })
}

async function fetchArchive(rig: Rig, feedId: number) {
  await rig.reader.fetchArchive({ feedId })
  await rig.settle()
  return (await rig.feed(feedId)).archive
}

async function follow(rig: Rig) {
  const result = await rig.reader.subscribe({ url: HOME, source: 'page' })
  if (result.status !== 'subscribed') throw new Error(JSON.stringify(result))
  return readAll(rig, result.feedId)
}

const BLOG_LINK = '<nav><a href="/blog/">Blog</a></nav>'

describe('a gap is closed', () => {
  async function closes(rig: Rig, site: Site, change: () => unknown) {
    const feedId = await readAll(rig, await rig.subscribe(FEED))
    site.count = 60
    change()
    expect(await refresh(rig, feedId)).toEqual(titles(36, 60))
    expect((await rig.feed(feedId)).gaps).toEqual([])
  }

  test('where the feed is short and the list is long', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { perPage: 100 })
    await closes(rig, site, () => site.overrides.set('/feed.xml', rss(down(60, 56).map(site.post))))
  })

  test('though the blog has deleted the last few posts from before it', async ({ rig }) => {
    const site = new Site(rig.web)
    await closes(rig, site, () => site.overrides.set('/page/3/', listOf(site, [...down(40, 36), ...down(30, 26)])))
  })

  test('below an old post that is pinned to a list with no dates', async ({ rig }) => {
    const site = new Site(rig.web)
    await closes(rig, site, () => site.overrides.set('/', listOf(site, [2, ...down(60, 30)], { dated: false })))
  })

  for (const showsDates of [true, false]) {
    test(`by a list that runs from the oldest post (dates listed: ${showsDates})`, async ({ rig }) => {
      await closes(rig, Object.assign(new Site(rig.web), { perPage: 100, oldestFirst: true, showsDates }), () => {})
    })
  }

  test('by the list, where robots.txt forbids the pages of the feed', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { paging: 'wordpress' })
    await closes(rig, site, () => site.overrides.set('/robots.txt', { body: 'User-agent: *\nDisallow: /*?' }))
  })
})

describe('the archive', () => {
  for (const dated of [true, false]) {
    test(`is found behind a front page of favourites (dates listed: ${dated})`, async ({ rig }) => {
      const site = new Site(rig.web)
      site.overrides.set('/', listOf(site, [30, 3, 9, 14, 5, 20, 33], { dated, more: BLOG_LINK }))
      site.overrides.set('/blog/', listOf(site, down(35, 1)))
      await fetchArchive(rig, await rig.subscribe(FEED))
      expect(await rig.titles()).toEqual(titles(1, 35))
    })
  }

  test('begins again at the new address when the feed moves under it', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { paging: 'wordpress' })
    const feedId = await rig.subscribe(FEED)
    const busy = status(503, { 'retry-after': '60' })
    rig.web.serve({ [`${FEED}?paged=3`]: busy })
    expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'running', fetched: 10 })
    await rig.reader.stopArchive({ feedId })
    await rig.pass(20 * MINUTE)
    rig.web.serve({ [`${FEED}?paged=3`]: status(404) })
    site.overrides.set('/atom.xml', rss(down(35, 26).map(site.post), { title: site.title }))
    site.hasFeed = false
    site.overrides.set(
      '/',
      listOf(site, down(35, 1), { more: '<link rel="alternate" type="application/rss+xml" href="/atom.xml">' }),
    )
    await refresh(rig, feedId)
    expect((await rig.feed(feedId)).url).toBe(`${HOME}atom.xml`)
    expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'done', fetched: 25 })
  })

  test('announces nothing, though the blog has gone on where its feed stopped', async ({ rig }) => {
    const site = new Site(rig.web)
    site.overrides.set('/feed.xml', rss(down(30, 21).map(site.post)))
    const feedId = await rig.subscribe(FEED)
    await rig.reader.updateFeeds({ feedIds: [feedId], notify: true })
    expect(await fetchArchive(rig, feedId)).toMatchObject({ fetched: 25 })
    expect(rig.announced).toEqual([])
  })

  test('leaves an endless pager whose new addresses all show one page', async ({ rig }) => {
    const site = new Site(rig.web)
    const feedId = await rig.subscribe(FEED)
    const same = `<article><h1>Lost</h1><p>${'There is nothing at this address, and there never was. '.repeat(20)}</p></article>`
    rig.web.serve({
      'orchard.example': ({ url }) => {
        const page = url === HOME ? 1 : Number(/page\/(\d+)/.exec(url)?.[1])
        if (!page) return url.includes('/posts/') ? { body: same } : status(404)
        const numbers = page === 1 ? down(35, 26) : down(page * 100 + 9, page * 100)
        const more = page < 12 ? `<a href="/page/${page + 1}/">Older</a>` : ''
        return listOf(site, numbers, { dated: false, more })
      },
    })
    const archive = await fetchArchive(rig, feedId)
    expect(site.asked.length).toBeLessThan(crawlLimits.duds + 15)
    expect(archive).toMatchObject({ state: 'incomplete', fetched: 1, limited: true })
  })

  test('reports a sitemap that is over the limit, gzipped or not', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { hasList: false })
    const feedId = await rig.subscribe(FEED)
    const huge = Buffer.alloc(limits.documentBytes + 1, ' ')
    for (const body of [huge, gzipSync(huge, { level: 1 })]) {
      site.overrides.set('/sitemap.xml', { body })
      expect(await fetchArchive(rig, feedId)).toMatchObject({ state: 'incomplete', limited: true })
    }
  })

  test('reads the sitemap at the root for a blog in a folder, whatever the folder is called', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { hasList: false })
    const index = `<sitemapindex><sitemap><loc>${HOME}cottage/map.txt</loc></sitemap></sitemapindex>`
    site.overrides.set('/sitemap.xml', { body: index })
    site.overrides.set('/cottage/map.txt', {
      body: down(35, 1)
        .map((n) => site.post(n).link)
        .join('\n'),
    })
    site.overrides.set('/cottage/', { body: '<title>Cottage</title>' })
    site.overrides.set('/feed.xml', rss(down(35, 26).map(site.post), { home: `${HOME}cottage/` }))
    const feedId = await rig.subscribe(FEED)
    expect(await fetchArchive(rig, feedId)).toMatchObject({ fetched: 25 })
  })

  test('does not hammer a server whose Retry-After is zero', async ({ rig }) => {
    const site = new Site(rig.web)
    let refusals = 0
    site.overrides.set('/page/2/', () => (++refusals < 20 ? status(429, { 'retry-after': '0' }) : status(404)))
    await fetchArchive(rig, await rig.subscribe(FEED))
    expect(refusals).toBe(1)
  })
})

describe('a followed page', () => {
  const feedless = (rig: Rig) => Object.assign(new Site(rig.web), { hasFeed: false })

  test('is the blog, and not a front page of favourites', async ({ rig }) => {
    const site = feedless(rig)
    site.overrides.set('/', listOf(site, [30, 3, 9, 14, 5, 20], { more: BLOG_LINK }))
    site.overrides.set('/blog/', () => listOf(site, down(site.count, 20)))
    const feedId = await follow(rig)
    site.count = 36
    expect(await refresh(rig, feedId)).toEqual(['Grafting 36'])
  })

  test('is offered at once, however long the Crawl-delay', async ({ rig }) => {
    feedless(rig).overrides.set('/robots.txt', { body: 'User-agent: *\nCrawl-delay: 600' })
    const began = rig.clock.now()
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({ status: 'choose' })
    expect(rig.clock.now() - began).toBeLessThan(MINUTE)
  })

  test('lists a post whose page is refused to Homing', async ({ rig }) => {
    const site = feedless(rig)
    const feedId = await follow(rig)
    site.count = 36
    site.overrides.set('/posts/grafting-36/', status(403))
    expect(await refresh(rig, feedId)).toEqual(['Grafting 36'])
  })

  test('may be a plain list of titles', async ({ rig }) => {
    const site = feedless(rig)
    const trees = ['pear', 'plum', 'quince', 'medlar', 'apple', 'cherry', 'damson', 'walnut']
    const items = trees.map((tree) => `<li><a href="/how-to-graft-a-${tree}/">How to graft a ${tree}</a></li>`)
    site.overrides.set('/', { body: `<title>Orchard</title><ul>${items.join('')}</ul>` })
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({ status: 'choose' })
  })

  test('may be a short list with dates that have no year', async ({ rig }) => {
    const site = feedless(rig)
    const items = [3, 2, 1].map(
      (n) => `<li><span>Jun 0${n}</span> <a href="/${n}a.html">Notes on grafting, part ${n}</a></li>`,
    )
    site.overrides.set('/', { body: `<title>Orchard</title><h2>2026</h2><ul>${items.join('')}</ul>` })
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({ status: 'choose' })
  })
})

describe('a page that stands in', () => {
  async function standIn(rig: Rig) {
    const site = new Site(rig.web)
    const feedId = await readAll(rig, await rig.subscribe(HOME))
    site.hasFeed = false
    await refresh(rig, feedId)
    expect((await rig.feed(feedId)).standIn).not.toBeNull()
    return { site, feedId }
  }

  test('is dropped when a stranger keeps the name of the blog', async ({ rig }) => {
    const { site, feedId } = await standIn(rig)
    const bonus = (n: number) => `<article><h2><a href="/bonus-${n}/">A bonus for you, part ${n}</a></h2></article>`
    site.overrides.set('/', { body: `<title>${site.title}</title>${[1, 2, 3].map(bonus).join('')}` })
    for (const n of [1, 2, 3]) site.overrides.set(`/bonus-${n}/`, { body: `<h1>Bonus ${n}</h1><p>Win ${n} times.</p>` })
    expect(await refresh(rig, feedId)).toEqual([])
    expect(await rig.feed(feedId)).toMatchObject({ standIn: null, error: expect.any(String) })
  })

  test('comes back at the next check after an outage, with its notice still dismissed', async ({ rig }) => {
    const { site, feedId } = await standIn(rig)
    await rig.reader.dismissStandIn({ feedId })
    await rig.passDays(10)
    site.overrides.set('/', status(500))
    await refresh(rig, feedId)
    expect((await rig.feed(feedId)).error).not.toBeNull()
    site.overrides.clear()
    site.count = 36
    await rig.sleep(27 * HOUR)
    expect(await rig.feed(feedId)).toMatchObject({ unread: 1, error: null, standIn: { dismissed: true } })
  })
})
