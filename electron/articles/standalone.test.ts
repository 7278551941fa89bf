import { expect } from 'vitest'
import { NO_FEED } from '../../shared/model'
import { DAY, MINUTE } from '../../shared/time'
import { feedbinItem, freshRss, freshRssItem, jsonBytes } from '../exports/starred/lists.test-data'
import { unwatched } from '../runtime/progress'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { FEED, HOME, opml, post, type Post, posts, rss, SVG } from '../testing/samples'
import { Site, titles } from '../testing/site'

const importJson = (rig: Rig, json: unknown) => rig.engine.importFile(jsonBytes(json), unwatched)
const starOf = ({ link, title, date }: Post) =>
  feedbinItem({ url: link, title, published: new Date(date!).toISOString() })
const starred = (rig: Rig) => rig.articles({ view: 'starred' })

test('an unread star with no subscription is not in All unread', async ({ rig }) => {
  await importJson(rig, freshRss(freshRssItem({ published: rig.clock.now() / 1000 })))
  expect(await starred(rig)).toMatchObject([{ feedId: NO_FEED, read: false }])
  expect(await rig.reader.getCounts()).toMatchObject({ unread: 0, today: 0, starred: 1 })
  expect([await rig.titles({ view: 'unread' }), await rig.titles({ view: 'today' })]).toEqual([[], []])
})

test.for([35, 3])('importing post %i and then subscribing is like subscribing alone', async (n, { rig }) => {
  const site = new Site(rig.web)
  await importJson(rig, [starOf(site.post(n))])
  const [{ id }] = await starred(rig)
  const feedId = await rig.subscribe(FEED)
  expect(await rig.titles({ unreadOnly: true })).toEqual(titles(26, n === 35 ? 34 : 35))
  expect((await rig.feed(feedId)).gaps).toEqual([])
  await rig.fetchArchive(feedId)
  expect(await rig.titles()).toEqual(titles(1, 35))
  expect(await starred(rig)).toMatchObject([{ id, feedId }])
})

test('an imported star joins its feed even if the feed has not been fetched yet', async ({ rig }) => {
  await rig.reader.importOpml(opml({ url: FEED, title: 'Orchard Diary' }))
  await rig.settle()
  await importJson(rig, [starOf(post(5))])
  await rig.publish(rss(posts(1, 5)))
  expect([await rig.titles(), await rig.titles({ unreadOnly: true })]).toEqual([titles(1, 5), titles(1, 4)])
  expect(await starred(rig)).toMatchObject([{ title: 'Grafting 5', feedTitle: 'Orchard Diary' }])
})

test.for(['feed', 'page'] as const)(
  'an imported star that is newer than a %s’s stored posts does not hide the gap before it',
  async (source, { rig }) => {
    const site = Object.assign(new Site(rig.web), { hasFeed: source === 'feed' })
    await rig.reader.subscribe({ url: HOME, source })
    await rig.settle()
    site.count = 50
    await importJson(rig, [starOf(site.post(50))])
    await rig.reader.refresh({})
    await rig.settle()
    expect(await rig.titles({ unreadOnly: true })).toEqual(titles(26, 49))
    expect(await starred(rig)).toMatchObject([{ feedId: (await rig.reader.listFeeds())[0].id }])
  },
)

test('a link blog’s stored post gains the imported star, however its address is spelt', async ({ rig }) => {
  const linked = { ...post(1), link: 'https://lamp.example/fog/' }
  const feedId = await rig.subscribeToBlog(rss([linked]))
  await importJson(rig, [starOf({ ...linked, link: 'http://www.lamp.example/fog?utm_source=x' })])
  expect(await rig.articles()).toMatchObject([{ feedId, starred: true }])
})

test('stars that share one link stay apart, and a second import adds none', async ({ rig }) => {
  const file = posts(1, 3).map((each) => starOf({ ...each, link: 'https://status.example/' }))
  for (const some of [file.slice(0, 1), file, file]) await importJson(rig, some)
  expect(await rig.titles()).toEqual(titles(1, 3))
})

test('a list that names no stream and marks nothing is taken as stars', async ({ rig }) => {
  const items = [{ title: 'Fog', canonical: [{ href: 'https://lamp.example/fog' }] }]
  expect(await importJson(rig, { items })).toMatchObject({ articles: 1, skipped: 0, view: 'starred' })
})

test('a standalone article that is no longer kept is removed', async ({ rig }) => {
  await importJson(rig, [feedbinItem()])
  await rig.reader.setStarred({ ids: [(await starred(rig))[0].id], starred: false })
  expect(await rig.titles()).toEqual([])
  rig.clock.jump(30 * DAY)
  await rig.passDays(10)
  expect(await rig.workers.textStoreReads.articleIds()).toHaveLength(0)
})

test('a standalone article’s pictures are saved', async ({ rig }) => {
  const url = 'https://lamp.example/fog.svg'
  rig.web.serve({ [url]: SVG })
  await importJson(rig, [feedbinItem({ content: `<p>Fog.</p><img src="${url}">` })])
  await rig.pass(MINUTE)
  rig.web.online = false
  expect(await rig.engine.picture(url)).toMatchObject({ type: 'image/svg+xml' })
})
