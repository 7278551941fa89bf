import { afterEach, describe, expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import { countDown, FEED, HOME, rss } from '../testing/samples'
import { Site, sitemap, sitemapIndex, titles } from '../testing/site'
import { fetchArchive } from './archive.test-data'
import { crawlLimits } from './limits'

// Reaching the real limits would take minutes, so each test lowers the one that it is about.
const realLimits = { ...crawlLimits }
afterEach(() => void Object.assign(crawlLimits, realLimits))

const asked = (site: Site, pattern: RegExp) => site.asked.filter((path) => pattern.test(path))

describe('a feed’s older pages are followed', () => {
  test('by prev-archive', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { count: 16 })
    const page = (first: number, last: number, older?: string) =>
      rss(countDown(last, first).map(site.post), { head: older && `<atom:link rel="prev-archive" href="${older}"/>` })
    site.overrides.set('/feed.xml', page(11, 16, 'old/2.xml'))
    site.overrides.set('/old/2.xml', page(6, 10, '1.xml')).set('/old/1.xml', page(1, 5))
    expect(await fetchArchive(rig)).toMatchObject({ state: 'done', fetched: 10, limited: false })
    expect(await rig.titles()).toEqual(titles(1, 16))
    expect(site.asked).toEqual(['/feed.xml', '/old/2.xml', '/old/1.xml'])
  })

  test('by a JSON Feed’s next_url, though the last leads back to the first', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { count: 12 })
    const page = (first: number, last: number, next_url: string) => {
      const items = countDown(last, first)
        .map(site.post)
        .map(({ guid: id, link: url, title, html, date }) => {
          return { id, url, title, content_html: html, date_published: new Date(date ?? 0) }
        })
      return {
        body: JSON.stringify({ version: 'https://jsonfeed.org/version/1.1', title: site.title, next_url, items }),
      }
    }
    site.overrides.set('/feed.json', page(7, 12, 'older.json')).set('/older.json', page(1, 6, 'feed.json'))
    expect(await fetchArchive(rig, await rig.subscribe(`${HOME}feed.json`))).toMatchObject({
      state: 'done',
      fetched: 6,
      limited: false,
    })
    expect(await rig.titles()).toEqual(titles(1, 12))
    expect(asked(site, /json|posts/)).toEqual(['/feed.json', '/older.json'])
  })
})

describe('the archive stops at its limit of posts, says so, and goes on when asked again', () => {
  for (const source of ['feed', 'pager', 'sitemap'] as const) {
    test(`from a ${source}`, async ({ rig }) => {
      crawlLimits.archivePosts = 14
      const site = Object.assign(new Site(rig.web), { count: 60, hasList: source === 'pager' })
      if (source === 'feed') site.paging = 'next'
      if (source === 'sitemap') site.overrides.set('/sitemap.xml', { body: sitemap(site.links().toReversed()) })
      expect(await fetchArchive(rig)).toMatchObject({ state: 'incomplete', fetched: 14, waiting: 0, limited: true })
      expect(site.asked.length).toBeLessThanOrEqual(14 + 6)
      const [{ id }] = await rig.reader.listFeeds()
      await rig.fetchArchive(id)
      expect(await rig.titles()).toEqual(titles(23, 60))
      await rig.fetchArchive(id)
      expect(await rig.fetchArchive(id)).toMatchObject({ state: 'done', limited: false })
      expect(await rig.titles()).toEqual(titles(1, 60))
    })
  }
})

test('a pager that never ends stops at the limit of lists, and what it listed is kept', async ({ rig }) => {
  crawlLimits.archiveLists = 6
  const site = Object.assign(new Site(rig.web), { count: 300, perPage: 4 })
  expect(await fetchArchive(rig)).toMatchObject({ state: 'incomplete', limited: true, fetched: 10 })
  expect(asked(site, /^\/page\//)).toHaveLength(4)
})

test('sitemap indexes that name more and more indexes stop at the limit of sitemaps', async ({ rig }) => {
  crawlLimits.sitemaps = 7
  const site = Object.assign(new Site(rig.web), { count: 10 })
  const index = (n: number) => ({
    body: sitemapIndex([`${HOME}sitemap-${2 * n}.xml`, `${HOME}sitemap-${2 * n + 1}.xml`]),
  })
  site.overrides.set('/sitemap.xml', index(1))
  for (const n of countDown(40, 2)) site.overrides.set(`/sitemap-${n}.xml`, index(n))
  expect(await fetchArchive(rig)).toMatchObject({ state: 'incomplete', limited: true, fetched: 0 })
  expect(asked(site, /^\/sitemap-/)).toHaveLength(7)
})

test('a calendar that goes back for ever is abandoned at its first month with nothing new', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { count: 12 })
  const month = (back: number) => new Date(Date.UTC(2025, 5 - back)).toISOString().slice(0, 7).replace('-', '/')
  const entries = (first: number, last: number) =>
    countDown(last, first)
      .map(site.post)
      .map(({ link, title, date }) => {
        return `<article><h2><a href="${link}">${title}</a></h2><time>${new Date(date ?? DAY).toISOString()}</time></article>`
      })
      .join('')
  const page = (main: string, links: string) => ({
    body: `<title>${site.title}</title><link rel="alternate" type="application/rss+xml" href="${FEED}"><main>${main}</main>${links}`,
  })
  const months = countDown(199, 0).map((back) => `<li><a href="/${month(back)}/">${month(back)}</a></li>`)
  site.overrides.set('/', page(entries(3, 12), `<aside><ul>${months.slice(-3).join('')}</ul></aside>`))
  for (const back of countDown(199, 0)) {
    site.overrides.set(`/${month(back)}/`, page(entries(1, 6), `<a rel="next" href="/${month(back + 1)}/">Older</a>`))
  }
  expect(await fetchArchive(rig)).toMatchObject({ state: 'done', fetched: 2 })
  expect(asked(site, /^\/\d{4}\//).length).toBeLessThanOrEqual(3)
})

test('a small archive costs a request for each post, and a few to find them', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { count: 13 })
  expect(await fetchArchive(rig)).toMatchObject({ state: 'done', fetched: 3 })
  expect(site.asked.filter((path) => !path.startsWith('/posts/'))).toEqual([
    '/feed.xml',
    '/',
    '/page/2/',
    '/sitemap.xml',
  ])
  expect(asked(site, /^\/posts\//)).toHaveLength(3)
})
