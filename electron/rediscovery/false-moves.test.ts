import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, HOME, homepage, posts, redirect, rss, status } from '../testing/samples'
import {
  goneAndRelisted,
  NEW,
  rediscovered,
  refreshed,
  refreshTo,
  relisted,
  stranger,
  successor,
  suggested,
  untouched,
} from './scenes.test-data'

const PORTAL = 'https://hotel.example/login'
const everyThird = posts(1, 9).filter((_, index) => index % 3 === 0)
const excerpts = (items) => items.map((post) => ({ ...post, html: '<p>Notes on grafting…</p>' }))

test.for([
  ['redirects permanently', redirect(301, PORTAL)],
  ['redirects temporarily', redirect(302, PORTAL)],
  ['sends a meta refresh', refreshTo(PORTAL)],
  ['answers every address with its own page', homepage()],
])('a captive portal that %s causes no move, and leaves no error once it is gone', async ([, reply], { rig }) => {
  const feedId = await rig.subscribeToBlog()
  const portal = { [FEED]: reply, [HOME]: reply, 'orchard.example': reply, 'hotel.example': homepage() }
  expect(await refreshed(rig, feedId, portal)).toMatchObject(untouched)
  const feed = await rediscovered(rig, feedId, { [FEED]: rss(posts(1, 5)), [HOME]: homepage(FEED) })
  expect(feed).toMatchObject({ ...untouched, error: null })
})

test('a parked domain’s feed is suggested once, with none of its posts stored', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { [FEED]: homepage(NEW), [HOME]: homepage(NEW), [NEW]: stranger })
  await rig.sleep(40 * DAY)
  expect(await rediscovered(rig, feedId)).toMatchObject({
    ...suggested,
    title: 'Orchard Diary',
    error: expect.any(String),
  })
  expect(await rig.reader.listMoves()).toMatchObject([
    { before: { title: 'Orchard Diary' }, after: { title: 'Lucky Spins' } },
  ])
})

test('a suggestion is withdrawn when the old feed works again', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  expect(await refreshed(rig, feedId, { ...goneAndRelisted, [NEW]: stranger })).toMatchObject(suggested)
  expect(await refreshed(rig, feedId, { [FEED]: rss(posts(1, 5)) })).toMatchObject(untouched)
})

test('a link labelled as comments is not even fetched', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const page = homepage({ href: NEW, title: 'Orchard Diary » Comments Feed' })
  expect(await refreshed(rig, feedId, { ...goneAndRelisted, [HOME]: page })).toMatchObject(untouched)
  expect(rig.web.hits(NEW)).toEqual([])
})

test('a listed address that is not a feed is not a candidate', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  expect(await refreshed(rig, feedId, { ...goneAndRelisted, [NEW]: homepage() })).toMatchObject(untouched)
})

test('a second feed beside the working one is not fetched', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  expect(await rediscovered(rig, feedId, { ...relisted, [HOME]: homepage(NEW, FEED) })).toMatchObject(untouched)
  expect(rig.web.hits(NEW)).toEqual([])
})

test.for([301, 302])(
  'a homepage that lists a %i redirect to the working feed counts as listing it',
  async (code, { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const routes = { [HOME]: homepage(NEW, `${HOME}rss`), [NEW]: successor, [`${HOME}rss`]: redirect(code, FEED) }
    expect(await rediscovered(rig, feedId, routes)).toMatchObject(untouched)
  },
)

test.for([
  ['category feed', `${HOME}pears.xml`, everyThird, posts(1, 10)],
  ['feed with a token', `${HOME}feed?token=a1`, posts(1, 5), posts(1, 6)],
])('a %s is not replaced while it works, and gets a suggestion once it breaks', async ([, url, own, all], { rig }) => {
  rig.web.serve({ [url]: rss(own), [HOME]: homepage(NEW), [NEW]: rss(all) })
  const feedId = await rig.subscribe(url)
  expect(await rediscovered(rig, feedId)).toMatchObject({ url, moves: [] })
  expect(await refreshed(rig, feedId, { [url]: status(404) })).toMatchObject({
    ...suggested,
    url,
    articles: own.length,
  })
})

test('a full-text feed is not replaced by a feed of excerpts, even one that lists its oldest post first', async ({
  rig,
}) => {
  rig.web.serve({ [FEED]: rss(posts(36, 40)), [HOME]: homepage(NEW), [NEW]: rss(excerpts(posts(1, 40)).toReversed()) })
  expect(await rediscovered(rig, await rig.subscribe(FEED))).toMatchObject(untouched)
})

test('a broken feed is not merged into a sibling of the same name', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW]: rss(posts(1, 5, { topic: 'Links' })) })
  await rig.subscribe(NEW)
  expect(await refreshed(rig, feedId, { [FEED]: status(404), [HOME]: homepage(FEED, NEW) })).toMatchObject({
    url: FEED,
    articles: 5,
  })
})

test('a working feed that the homepage has stopped listing gets a suggestion, until it is listed again', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog()
  expect(await rediscovered(rig, feedId, { ...relisted, [NEW]: rss(excerpts(posts(2, 6))) })).toMatchObject(suggested)
  expect(await rediscovered(rig, feedId, { [HOME]: homepage(NEW, FEED) })).toMatchObject(untouched)
})
