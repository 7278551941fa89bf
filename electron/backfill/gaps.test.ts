import { cpSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { countDown, FEED, HOME, post, rss, START, status } from '../testing/samples'
import { Site, titles } from '../testing/site'

/** Subscribes while the blog has 20 posts, reads them, and refreshes when it has `count`. */
async function refreshAfterAbsence(rig: Rig, site: Site, count: number, meanwhile?: (feedId: number) => unknown) {
  site.count = 20
  const feedId = await rig.subscribe(HOME)
  await rig.readAll()
  await meanwhile?.(feedId)
  site.count = count
  rig.web.requests = []
  await rig.reader.refresh({ feedId })
  await rig.settle()
  return feedId
}

for (const paging of ['next', 'wordpress', null] as const) {
  test(`missed posts arrive unread, and the search ends at a known post (paging: ${paging})`, async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { paging })
    const feedId = await refreshAfterAbsence(rig, site, 47)
    expect(await rig.titles({ unreadOnly: true })).toEqual(titles(21, 47))
    expect(await rig.titles()).toEqual(titles(11, 47))
    expect(site.asked.filter((path) => /=4|page\/4/.test(path))).toEqual([])
    expect((await rig.feed(feedId)).gaps).toEqual([])
  })
}

test('a list with no dates closes a gap too', async ({ rig }) => {
  await refreshAfterAbsence(rig, Object.assign(new Site(rig.web), { showsDates: false }), 37)
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(21, 37))
})

test('missed posts are announced, and rules act on them', async ({ rig }) => {
  await refreshAfterAbsence(rig, new Site(rig.web), 33, async (feedId) => {
    await rig.reader.updateFeeds({ feedIds: [feedId], notify: true })
    await rig.reader.saveRule({ rule: { field: 'title', contains: '22', scope: { kind: 'all' }, action: 'star' } })
  })
  expect(rig.announced.map(({ title }) => title)).toContain('Grafting 21')
  expect(await rig.titles({ view: 'starred' })).toEqual(['Grafting 22'])
})

test('a delivery that shares a few posts with the previous one starts no search', async ({ rig }) => {
  const site = new Site(rig.web)
  await refreshAfterAbsence(rig, site, 27)
  expect(site.asked).toEqual(['/feed.xml'])
})

test.for([true, false])(
  'a delivery that shares only its last post is checked for a gap, with no notice (list: %s)',
  async (hasList, { rig }) => {
    const site = Object.assign(new Site(rig.web), { hasList })
    const feedId = await refreshAfterAbsence(rig, site, 29)
    if (hasList) expect(site.asked).toEqual(['/feed.xml', '/', '/page/2/'])
    expect(await rig.titles({ unreadOnly: true })).toEqual(titles(21, 29))
    expect((await rig.feed(feedId)).gaps).toEqual([])
  },
)

test('the newest stored post, pinned at the very end of the feed, hides no missed post', async ({ rig }) => {
  const site = new Site(rig.web)
  const listed = [30, 29, 28, 27, 26, 25, 24, 23, 22, 20].map(site.post)
  await refreshAfterAbsence(rig, site, 30, () => site.overrides.set('/feed.xml', rss(listed, { title: site.title })))
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(21, 30))
})

test.for([403, 404])('missed posts with no date, whose pages answer %s, sort into their gap', async (code, { rig }) => {
  const site = Object.assign(new Site(rig.web), { showsDates: false })
  for (const n of [27, 24, 23]) site.overrides.set(`/posts/grafting-${n}/`, status(code))
  await refreshAfterAbsence(rig, site, 37)
  expect(await rig.titles()).toEqual(titles(11, 37))
})

test('the search stops at 200 posts, and the details say that more are missing', async ({ rig }) => {
  const feedId = await refreshAfterAbsence(rig, Object.assign(new Site(rig.web), { paging: 'next' }), 290)
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(81, 290))
  expect((await rig.feed(feedId)).gaps[0]?.state).toBe('limit')
  await rig.fetchArchive(feedId)
  expect((await rig.feed(feedId)).gaps).toEqual([])
})

test('a gap that cannot be closed is reported, and is not searched for at every check', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { hasList: false })
  const feedId = await refreshAfterAbsence(rig, site, 37)
  expect((await rig.feed(feedId)).gaps[0]).toEqual({
    state: 'no-source',
    after: site.post(20).date,
    before: site.post(28).date,
  })
  for (const count of [60, 80]) {
    site.count = count
    rig.web.requests = []
    await rig.reader.refresh({ feedId })
    await rig.settle()
  }
  expect(site.asked).toEqual(['/feed.xml'])
  expect((await rig.feed(feedId)).gaps).toHaveLength(3)
})

test('a gap is found though a crash kept its delivery from being recorded', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { hasList: false })
  const saved = `${rig.directory}-saved`
  const catalogueIn = (folder: string) => readdirSync(folder).filter((name) => !/^(articles|archive)/.test(name))
  const copy = (from: string, to: string) =>
    catalogueIn(from).forEach((name) => cpSync(join(from, name), join(to, name), { recursive: true }))
  const feedId = await refreshAfterAbsence(rig, site, 37, () => rig.restart(() => copy(rig.directory, saved)))
  await rig.restart(() => {
    for (const name of catalogueIn(rig.directory)) rmSync(join(rig.directory, name), { recursive: true })
    copy(saved, rig.directory)
  })
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(28, 37))
  site.hasList = true
  await rig.reader.refresh({ feedId })
  await rig.settle()
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(21, 37))
})

test('the search goes on after a restart', async ({ rig }) => {
  const site = new Site(rig.web)
  site.overrides.set('/posts/grafting-24/', status(503, { 'retry-after': '60' }))
  const feedId = await refreshAfterAbsence(rig, site, 37)
  expect((await rig.feed(feedId)).gaps[0]?.state).toBe('closing')
  await rig.restart(() => site.overrides.clear())
  await rig.pass(2 * MINUTE)
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(21, 37))
})

test('posts whose pages are refused are stored by title and link', async ({ rig }) => {
  const site = new Site(rig.web)
  for (let n = 21; n <= 27; n++) site.overrides.set(`/posts/grafting-${n}/`, status(403))
  const feedId = await refreshAfterAbsence(rig, site, 37)
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(21, 37))
  expect((await rig.articles()).find(({ title }) => title === 'Grafting 21')).toMatchObject({
    url: site.post(21).link,
    publishedAt: site.post(21).date,
  })
  expect((await rig.feed(feedId)).gaps).toEqual([])
})

const sitemapOf = (site: Site, first: number, last: number) => ({
  body: site.links(first, last).join('\n'),
})

test('a sitemap in date order closes a gap, with no request for an older post', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { hasList: false })
  site.overrides.set('/sitemap.xml', sitemapOf(site, 1, 37))
  const feedId = await refreshAfterAbsence(rig, site, 37)
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(21, 37))
  // A feed that shares no post with the last may be a stranger's, so one stored post's page is asked for first.
  const [stored, ...missed] = site.asked.flatMap((path) => /grafting-(\d+)/.exec(path)?.[1] ?? []).map(Number)
  expect(titles(11, 20)).toContain(`Grafting ${stored}`)
  expect(missed).toEqual([27, 26, 25, 24, 23, 22, 21])
  expect((await rig.feed(feedId)).gaps).toEqual([])
})

test.for([
  ['is no longer rebuilt', 1, 22, 'no-source'],
  ['has only the latest posts', 26, 37, 'no-source'],
  ['names pages that are refused', 1, 37, 'failed'],
] as const)('a gap stays open if the sitemap %s', async ([, first, last, state], { rig }) => {
  const site = Object.assign(new Site(rig.web), { hasList: false })
  site.overrides.set('/sitemap.xml', sitemapOf(site, first, last))
  if (state === 'failed') site.overrides.set('/posts/grafting-23/', status(403))
  const feedId = await refreshAfterAbsence(rig, site, 37)
  expect((await rig.feed(feedId)).gaps).toMatchObject([{ state }])
})

test('an open gap is searched for again the next day, and a dismissed one stays in the details', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { hasList: false })
  const feedId = await refreshAfterAbsence(rig, site, 37)
  await rig.reader.dismissGaps({ feedId })
  expect(await rig.feed(feedId)).toMatchObject({ gapsToShow: [], gaps: [{ state: 'no-source' }] })
  site.hasList = true
  await rig.sleep(DAY + HOUR)
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(21, 37))
  expect((await rig.feed(feedId)).gaps).toEqual([])
})

test('a post that was backdated to just before the gap arrives with it', async ({ rig }) => {
  const site = new Site(rig.web)
  const feedId = await refreshAfterAbsence(rig, site, 37, async () => {
    const own = site.post
    site.post = (n) => (n === 22 ? { ...own(n), date: (own(17).date as number) + HOUR } : own(n))
  })
  expect((await rig.titles({ unreadOnly: true })).toSorted()).toEqual(titles(21, 37).toSorted())
  expect((await rig.feed(feedId)).gaps).toEqual([])
})

test('a backdated post that only the sitemap names arrives with the gap too', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { hasList: false })
  site.overrides.set('/sitemap.xml', sitemapOf(site, 1, 37))
  await refreshAfterAbsence(rig, site, 37, async () => {
    const own = site.post
    site.post = (n) => (n === 22 ? { ...own(n), date: (own(15).date as number) + HOUR } : own(n))
  })
  expect((await rig.titles({ unreadOnly: true })).toSorted()).toEqual(titles(21, 37).toSorted())
})

test('a busy feed that asks for a day between polls loses posts once, and is then polled often enough', async ({
  rig,
}) => {
  const latest = () => 100 + Math.floor((rig.clock.now() - START) / HOUR)
  rig.web.serve({
    [FEED]: () => ({
      ...rss(Array.from({ length: 10 }, (_, age) => post(latest() - age))),
      headers: { 'cache-control': 'max-age=86400' },
    }),
  })
  const feedId = await rig.subscribe(FEED)
  await rig.sleep(27 * HOUR)
  expect((await rig.feed(feedId)).scheduleReason).toContain('dropped posts')
  // This goes past the week for which its hints are ignored.
  for (let hour = 0; hour < 9 * 24; hour += 2) await rig.sleep(2 * HOUR)
  expect((await rig.feed(feedId)).gaps).toHaveLength(1)
  expect((await rig.articles()).length).toBeGreaterThan(9 * 24)
}, 60_000)

test('undoing a move ends the search for the gap that it opened', async ({ rig }) => {
  const site = Object.assign(new Site(rig.web), { count: 20 })
  const feedId = await rig.subscribe(HOME)
  site.overrides.set('/other.xml', rss([62, 61, 60].map(site.post), { title: site.title })).set('/', status(500))
  await rig.reader.updateFeed({ feedId, url: `${HOME}other.xml` })
  await rig.pass(MINUTE)
  expect((await rig.feed(feedId)).gaps).toMatchObject([{ state: 'closing' }])

  const [move] = await rig.reader.listMoves()
  await rig.reader.undoMove({ id: move?.id ?? 0 })
  site.overrides.clear()
  rig.web.requests = []
  await rig.sleep(20 * MINUTE)
  expect((await rig.feed(feedId)).gaps).toEqual([])
  expect(site.asked.filter((path) => path !== '/feed.xml')).toEqual([])
})

describe('a gap is closed', () => {
  async function expectGapClosed(rig: Rig, site: Site, change: () => unknown) {
    const feedId = await rig.subscribe(FEED)
    await rig.readAll()
    site.count = 60
    change()
    await rig.reader.refresh({ feedId })
    await rig.settle()
    expect(await rig.titles({ unreadOnly: true })).toEqual(titles(36, 60))
    expect((await rig.feed(feedId)).gaps).toEqual([])
  }

  test('where the feed is short and the list is long', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { perPage: 100 })
    await expectGapClosed(rig, site, () => site.overrides.set('/feed.xml', rss(countDown(60, 56).map(site.post))))
  })

  test('though the blog has deleted the last few posts from before it', async ({ rig }) => {
    const site = new Site(rig.web)
    await expectGapClosed(rig, site, () =>
      site.overrides.set('/page/3/', site.listOf([...countDown(40, 36), ...countDown(30, 26)])),
    )
  })

  test('below an old post that is pinned to the top of a list with no dates', async ({ rig }) => {
    const site = new Site(rig.web)
    await expectGapClosed(rig, site, () =>
      site.overrides.set('/', site.listOf([2, ...countDown(60, 30)], { dated: false })),
    )
  })

  for (const showsDates of [true, false]) {
    test(`by a list that runs from the oldest post (dates listed: ${showsDates})`, async ({ rig }) => {
      await expectGapClosed(
        rig,
        Object.assign(new Site(rig.web), { perPage: 100, oldestFirst: true, showsDates }),
        () => {},
      )
    })
  }

  test('by the list, where robots.txt forbids the pages of the feed', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { paging: 'wordpress' })
    await expectGapClosed(rig, site, () => site.overrides.set('/robots.txt', { body: 'User-agent: *\nDisallow: /*?' }))
  })
})
