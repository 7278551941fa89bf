import { describe, expect } from 'vitest'
import { test } from '../testing/engine-test'
import { FEED, HOME, homepage, posts, redirect, rss, status } from '../testing/samples'
import {
  adopted,
  announcing,
  lastMove,
  NEW,
  rediscovered,
  refreshed,
  refreshTo,
  standing,
  successor,
  untouched,
  xmlRedirect,
} from './scenes.test-data'

const WAYS = [
  ['a 301', (url) => ({ [FEED]: redirect(301, url) })],
  ['an XML redirect', (url) => ({ [FEED]: xmlRedirect(url) })],
  ['itunes:new-feed-url', (url) => ({ [FEED]: announcing(url) })],
  ['a meta refresh', (url) => ({ [FEED]: refreshTo(url) })],
  ['the homepage’s link', (url) => ({ [FEED]: status(404), [HOME]: homepage(url) })],
  ['a link that redirects', (url) => ({ [HOME]: homepage(NEW), [NEW]: redirect(301, url) })],
]

describe('from https to http', () => {
  const PLAIN = 'http://plain.example/feed'

  test.for(WAYS)('%s is only a suggestion', async ([, way], { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const feed = await rediscovered(rig, feedId, { ...way(PLAIN), [PLAIN]: successor })
    expect(feed).toMatchObject({ ...untouched, moves: [`suggested ${PLAIN}`] })
  })

  test('rejecting it does not reject the same feed over https', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const plain = NEW.replace('https', 'http')
    await refreshed(rig, feedId, { [FEED]: status(404), [HOME]: homepage(plain), [plain]: successor })
    await rig.reader.rejectMove(await lastMove(rig))
    expect(await refreshed(rig, feedId, { [HOME]: homepage(NEW), [NEW]: successor })).toMatchObject({ url: NEW })
  })
})

describe.each([
  ['its IP address', 'http://192.168.0.9/feed'],
  ['its DNS record', 'https://inside.example/feed'],
])('a host that is private by %s', (_, inside) => {
  const ALL_WAYS = [
    ...WAYS,
    ['a 302', (url) => ({ [FEED]: redirect(302, url) })],
    ['the homepage’s refresh', (url) => ({ [FEED]: status(404), [HOME]: refreshTo(url) })],
    ['the feed’s own link', (url) => ({ [FEED]: rss(posts(1, 5), { home: url }), [HOME]: status(404) })],
  ]

  test('gets no request, in whichever way a public site points to it', async ({ rig }) => {
    rig.web.dns.set('inside.example', ['10.0.0.9'])
    const feedId = await rig.subscribeToBlog()
    for (const [name, way] of ALL_WAYS) {
      const routes = { [FEED]: rss(posts(1, 5)), [HOME]: homepage(FEED), ...way(inside), [inside]: successor }
      expect(await rediscovered(rig, feedId, routes), name).toMatchObject(untouched)
      expect(rig.web.hits(inside), name).toEqual([])
    }
  })

  test('may be typed by the user, and may move within its network', async ({ rig }) => {
    rig.web.dns.set('inside.example', ['10.0.0.9'])
    rig.web.dns.set('wiki.example', ['10.0.0.7'])
    const next = 'https://wiki.example/feed'
    rig.web.serve({ [inside]: rss(posts(1, 5)), [next]: successor })
    expect(await refreshed(rig, await rig.subscribe(inside), { [inside]: redirect(301, next) })).toMatchObject({
      url: next,
    })
  })
})

test('a private feed that one subscription has fetched is not a candidate for a public subscription', async ({
  rig,
}) => {
  const [own, inside] = ['https://10.0.0.7/old', 'https://10.0.0.7/new']
  rig.web.serve({ [own]: rss(posts(1, 5), { home: 'https://10.0.0.7/' }) })
  await rig.subscribe(own)
  const feedId = await rig.subscribeToBlog()
  const fetched = Promise.withResolvers()
  rig.web.serve({
    [own]: xmlRedirect(inside),
    [inside]: () => (fetched.resolve(), successor),
    [FEED]: status(404),
    [HOME]: () => fetched.promise.then(() => homepage(inside)),
  })
  await rig.reader.refresh({})
  expect(await standing(rig, feedId)).toMatchObject(untouched)
})

describe('a feed with a password', () => {
  const subscribe = (rig) => {
    rig.web.serve({
      [FEED]: ({ headers }) => (headers.authorization ? rss(posts(1, 5)) : status(401)),
      [NEW]: successor,
    })
    return rig.subscribe(FEED.replace('//', '//ann:pippin@'))
  }

  test.for(WAYS.slice(0, 4))(
    'follows %s to another origin, without sending the password there',
    async ([, way], { rig }) => {
      const feedId = await subscribe(rig)
      await refreshed(rig, feedId, way(NEW))
      expect(await refreshed(rig, feedId)).toMatchObject(adopted)
      expect(rig.web.hits(NEW).map(({ headers }) => headers.authorization)).toEqual([undefined, undefined])
    },
  )

  test('gets only a suggestion from its homepage', async ({ rig }) => {
    const feed = await refreshed(rig, await subscribe(rig), { [FEED]: status(404), [HOME]: homepage(NEW) })
    expect(feed).toMatchObject({ url: FEED, moves: [`suggested ${NEW}`] })
    expect(rig.web.hits(NEW)[0].headers).not.toHaveProperty('authorization')
  })
})
