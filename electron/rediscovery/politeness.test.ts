import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, HOME, homepage, posts, rss, status } from '../testing/samples'
import { adopted, goneAndRelisted, NEW, rediscovered, refreshed, stranger } from './scenes.test-data'

const TOPICS = ['Apples', 'Pears', 'Plums']
const feedsUnder = (folder) =>
  Object.fromEntries(
    TOPICS.map((topic) => [`${HOME}${folder}/${topic}`, rss(posts(1, 5, { topic }), { title: topic })]),
  )

async function subscribeToAll(rig) {
  const feeds = feedsUnder('old')
  rig.web.serve({ ...feeds, [HOME]: homepage(...Object.keys(feeds)) })
  for (const url of Object.keys(feeds)) await rig.subscribe(url)
  return Object.keys(feeds)
}

test('a second look asks for the homepage and the candidate conditionally, after a restart too', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { ...goneAndRelisted, [NEW]: stranger })
  await rig.restart()
  await refreshed(rig, feedId)
  expect([HOME, NEW].map((url) => rig.web.hits(url).at(-1).status)).toEqual([304, 304])
})

test('a move decided on a 304 still brings the new posts', async ({ rig }) => {
  rig.web.serve({ [FEED]: rss(posts(1, 5)), [HOME]: homepage(NEW), [NEW]: rss(posts(2, 6), { title: 'Cider Notes' }) })
  const feedId = await rig.subscribe(FEED)
  await rediscovered(rig, feedId)
  expect(await refreshed(rig, feedId, { [FEED]: status(404) })).toMatchObject(adopted)
  expect(rig.web.hits(NEW).map((hit) => hit.status)).toEqual([200, 304, 200])
})

test('feeds that share a homepage share its weekly fetch', async ({ rig }) => {
  await subscribeToAll(rig)
  await rig.sleep(8 * DAY)
  expect(rig.web.hits(HOME)).toHaveLength(1)
})

test('feeds that break together each find their own successor, and each address is fetched once', async ({ rig }) => {
  for (const url of await subscribeToAll(rig)) rig.web.serve({ [url]: status(404) })
  const urls = Object.keys(feedsUnder('new'))
  rig.web.serve({ ...feedsUnder('new'), [HOME]: homepage(...urls.toReversed()) })
  await rig.reader.refresh({})
  expect((await rig.reader.listFeeds()).map(({ url }) => url)).toEqual(urls)
  expect([HOME, ...urls].map((url) => rig.web.hits(url).length)).toEqual([1, 1, 1, 1])
})

test('only ten of a hundred listed feeds are fetched, including the likeliest', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const tags = Array.from({ length: 99 }, (_, n) => ({
    href: `https://press.example/t${n}`,
    title: `Orchard Diary » Variety ${n} Feed`,
  }))
  const page = homepage(...tags, { href: NEW, title: 'Orchard Diary » Feed' })
  expect(await refreshed(rig, feedId, { ...goneAndRelisted, [HOME]: page, 'press.example': stranger })).toMatchObject(
    adopted,
  )
  expect(rig.web.requests.filter(({ url }) => url.includes('press.example'))).toHaveLength(10)
})
