import { expect } from 'vitest'
import { DAY, HOUR } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, HOME, homepage, posts, redirect, rss, status } from '../testing/samples'
import {
  adopted,
  announcing,
  NEW,
  rediscovered,
  refreshed,
  refreshTo,
  standing,
  stranger,
  successor,
  suggested,
  untouched,
  xmlRedirect,
} from './scenes.test-data'

const THIRD = 'https://third.example/feed'
const POINTERS = [
  ['a 301', (url) => redirect(301, url)],
  ['a 308', (url) => redirect(308, url)],
  ['an XML redirect', xmlRedirect],
  ['itunes:new-feed-url', announcing],
  ['a meta refresh', refreshTo],
]

test.for(POINTERS)('%s to the same feed moves it', async ([, pointer], { rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [FEED]: pointer(NEW), [NEW]: successor })
  await rig.sleep(1.2 * HOUR)
  expect(await standing(rig, feedId)).toMatchObject({ ...adopted, homepage: HOME })
  expect(rig.web.hits(NEW)).toHaveLength(1)
})

test.for(POINTERS)(
  '%s to a stranger makes one suggestion, and stores none of its posts',
  async ([, pointer], { rig }) => {
    const feedId = await rig.subscribeToBlog()
    await refreshed(rig, feedId, { [FEED]: pointer(NEW), [NEW]: stranger })
    expect(await rediscovered(rig, feedId)).toMatchObject(suggested)
  },
)

test.for(POINTERS)('%s to a page that is not a feed changes nothing', async ([, pointer], { rig }) => {
  const feedId = await rig.subscribeToBlog()
  expect(await refreshed(rig, feedId, { [FEED]: pointer(NEW), [NEW]: homepage() })).toMatchObject(untouched)
})

test.for([302, 303, 307])('a %i is followed, and the address stays', async (code, { rig }) => {
  const feedId = await rig.subscribeToBlog()
  const feed = await rediscovered(rig, feedId, { [FEED]: redirect(code, NEW), [NEW]: successor })
  expect(feed).toMatchObject({ ...untouched, articles: 6, error: null })
})

test('a different rel="self" address does not move the feed', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const head = `<atom:link rel="self" href="${NEW}"/>`
  expect(await rediscovered(rig, feedId, { [FEED]: rss(posts(1, 5), { head }), [NEW]: successor })).toMatchObject(
    untouched,
  )
})

test('the new address is the end of the leading run of permanent redirects', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const [step, mirror] = [`${HOME}step`, `${HOME}mirror`]
  const chain = { [FEED]: redirect(301, step), [step]: redirect(308, NEW), [NEW]: redirect(302, mirror) }
  expect(await refreshed(rig, feedId, { ...chain, [mirror]: redirect(301, THIRD), [THIRD]: successor })).toMatchObject(
    adopted,
  )
})

test.for(POINTERS.filter(([name]) => !name.startsWith('itunes')))(
  '%s behind a temporary redirect does not move the feed',
  async ([, pointer], { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const routes = { [FEED]: redirect(302, THIRD), [THIRD]: pointer(NEW), [NEW]: rss(posts(1, 5)) }
    expect(await refreshed(rig, feedId, routes)).toMatchObject(untouched)
  },
)

test('a redirect that becomes permanent moves the feed, though the reply is a 304', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { [FEED]: redirect(302, NEW), [NEW]: successor })
  expect(await refreshed(rig, feedId, { [FEED]: redirect(301, NEW) })).toMatchObject(adopted)
  expect(rig.web.hits(NEW)[1].status).toBe(304)
})

test('an announced address that was not ready is tried again at the weekly look', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  expect(await refreshed(rig, feedId, { [FEED]: announcing(NEW) })).toMatchObject({ ...untouched, error: null })
  rig.web.serve({ [NEW]: successor })
  await rig.sleep(8 * DAY)
  expect(await standing(rig, feedId)).toMatchObject(adopted)
})

test('a chain of announcements is one move, to the last address', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const routes = { [FEED]: announcing(THIRD), [THIRD]: announcing(NEW), [NEW]: announcing(NEW, posts(2, 6)) }
  expect(await refreshed(rig, feedId, routes)).toMatchObject(adopted)
})

test('a suggestion is withdrawn when the feed stops announcing it', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  expect(await refreshed(rig, feedId, { [FEED]: announcing(NEW), [NEW]: stranger })).toMatchObject(suggested)
  expect(await refreshed(rig, feedId, { [FEED]: rss(posts(1, 5)) })).toMatchObject(untouched)
})

test('a feed that redirects to a stranger is found again from its homepage', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const routes = { [FEED]: redirect(301, THIRD), [THIRD]: stranger, [HOME]: homepage(NEW), [NEW]: successor }
  expect(await refreshed(rig, feedId, routes)).toMatchObject(adopted)
})

test.for([
  ['announce each other', { [FEED]: announcing(NEW), [NEW]: announcing(FEED) }],
  ['redirect one way and announce the other', { [FEED]: redirect(301, NEW), [NEW]: announcing(FEED) }],
  ['hold XML redirects to each other', { [FEED]: xmlRedirect(NEW), [NEW]: xmlRedirect(FEED) }],
  [
    'announce each other in a cycle of three',
    { [FEED]: announcing(NEW), [NEW]: announcing(THIRD), [THIRD]: announcing(FEED) },
  ],
  ['are listed one way and announce the other', { [HOME]: homepage(NEW), [NEW]: announcing(FEED) }],
])('addresses that %s do not move the subscription back and forth', async ([, routes], { rig }) => {
  const feedId = await rig.subscribeToBlog()
  for (let round = 0; round < 3; round++) expect(await rediscovered(rig, feedId, routes)).toMatchObject(untouched)
})

test.for([NEW, THIRD])(
  'a homepage that still lists a feed announcing %s does not move the subscription back',
  async (url, { rig }) => {
    const feedId = await rig.subscribeToBlog()
    await refreshed(rig, feedId, {
      [FEED]: announcing(url, posts(2, 6)),
      [THIRD]: redirect(301, NEW),
      [NEW]: successor,
    })
    expect(await rediscovered(rig, feedId)).toMatchObject(adopted)
  },
)

test('a feed may move back, but a move that is repeated within a month is only suggested while the feed works', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { [FEED]: redirect(301, NEW), [NEW]: successor })
  await refreshed(rig, feedId, { [NEW]: redirect(301, FEED), [FEED]: successor })
  expect(await refreshed(rig, feedId, { [FEED]: redirect(301, NEW), [NEW]: rss(posts(3, 7)) })).toMatchObject({
    url: FEED,
    error: null,
    articles: 7,
    moves: [`applied ${NEW}`, `applied ${FEED}`, `suggested ${NEW}`],
  })
  expect(await refreshed(rig, feedId, { [FEED]: status(410), [HOME]: homepage(NEW) })).toMatchObject({ url: NEW })
})
