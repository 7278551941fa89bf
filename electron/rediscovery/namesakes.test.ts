import { describe, expect } from 'vitest'
import { DAY, HOUR } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { FEED, HOME, posts, redirect, rss, status } from '../testing/samples'
import { Site } from '../testing/site'
import { lastMove, NEW, refreshed, standing } from './scenes.test-data'

// A namesake is a stranger that keeps the blog's address and its title.

function takeOver(rig: Rig, fields: Partial<Site> = {}) {
  return Object.assign(new Site(rig.web), { topic: 'Casino', count: 60, pathOf: (n) => `casino/${n}/`, ...fields })
}

const casinoPosts = async (rig: Rig) => (await rig.titles()).filter((title) => title.startsWith('Casino'))
const unchanged = { title: 'Orchard Diary', articles: 10 }

async function follow(rig: Rig) {
  await rig.reader.subscribe({ url: HOME, source: 'page' })
  await rig.settle()
  return (await rig.reader.listFeeds())[0].id
}

describe.for([
  ['feed', true, FEED],
  ['followed page', false, HOME],
] as const)('a namesake in place of a %s', ([, hasFeed, url]) => {
  async function subscribe(rig: Rig) {
    const site = Object.assign(new Site(rig.web), { hasFeed })
    return [await (hasFeed ? rig.subscribe(HOME) : follow(rig)), site] as const
  }

  test('is suggested, stores nothing once rejected, and the blog resumes when it is back', async ({ rig }) => {
    const [feedId] = await subscribe(rig)
    takeOver(rig, { hasFeed })
    expect(await refreshed(rig, feedId)).toMatchObject({ ...unchanged, moves: [`suggested ${url}`] })
    await rig.reader.rejectMove(await lastMove(rig))
    await expect(rig.reader.fetchArchive({ feedId })).rejects.toThrow(/Nothing from it is stored/)
    await rig.passDays(2)
    expect(await refreshed(rig, feedId)).toMatchObject({ ...unchanged, moves: [`rejected ${url}`] })
    Object.assign(new Site(rig.web), { hasFeed, count: 36 })
    expect(await refreshed(rig, feedId)).toMatchObject({ articles: 11, error: null })
  })

  test('has its posts stored when accepted, and removed on Undo', async ({ rig }) => {
    const [feedId] = await subscribe(rig)
    takeOver(rig, { hasFeed })
    await refreshed(rig, feedId)
    const move = await lastMove(rig)
    await rig.reader.acceptMove(move)
    expect(await standing(rig, feedId)).toMatchObject({ error: null })
    expect(await casinoPosts(rig)).toContain('Casino 60')
    await rig.reader.undoMove(move)
    expect(await refreshed(rig, feedId)).toMatchObject({ ...unchanged, moves: [`undone ${url}`] })
    expect(await rig.feed(feedId)).toMatchObject({ source: hasFeed ? 'feed' : 'page' })
  })

  test('has none of its posts stored by Fetch archive, even before a poll has detected it', async ({ rig }) => {
    const [feedId] = await subscribe(rig)
    takeOver(rig, { hasFeed })
    await rig.reader.fetchArchive({ feedId })
    await rig.settle()
    expect(await casinoPosts(rig)).toEqual([])
  })

  test('is not suspected in a blog that has rolled over and changed its addresses', async ({ rig }) => {
    const [feedId, site] = await subscribe(rig)
    Object.assign(site, { count: 75, pathOf: (n) => `${n}.html` })
    expect(await refreshed(rig, feedId)).toMatchObject({ error: null, moves: [] })
    expect(await rig.titles()).toContain('Grafting 75')
  })
})

test.for([301, 302])('a feed with only the same title behind a %i is only suggested', async (code, { rig }) => {
  new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  const site = takeOver(rig)
  site.overrides.set('/feed.xml', redirect(code, NEW))
  const { moves } = await refreshed(rig, feedId, { [NEW]: rss([60, 59].map(site.post)) })
  expect([moves, await casinoPosts(rig)]).toEqual([[`suggested ${code === 301 ? NEW : FEED}`], []])
})

test('a site with no list is a stranger’s if the feed had failed for a week, and the old pages are gone', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { [FEED]: status(404) })
  await rig.sleep(8 * DAY)
  const feed = await refreshed(rig, feedId, { [FEED]: rss(posts(11, 19, { topic: 'Casino' })) })
  expect(feed).toMatchObject({ articles: 5, moves: [`suggested ${FEED}`] })
  await rig.reader.acceptMove(await lastMove(rig))
  expect(await standing(rig, feedId)).toMatchObject({ articles: 14 })
  await rig.reader.undoMove(await lastMove(rig))
  expect(await refreshed(rig, feedId)).toMatchObject({ articles: 5, moves: [`undone ${FEED}`] })
})

test('a blog that returns after a rejected stranger, with new addresses and new posts, is recognised by its list of posts', async ({
  rig,
}) => {
  new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  takeOver(rig)
  await refreshed(rig, feedId)
  await rig.reader.rejectMove(await lastMove(rig))
  Object.assign(new Site(rig.web), { count: 50, pathOf: (n) => `${n}.html` })
  expect(await refreshed(rig, feedId)).toMatchObject({ error: null })
  expect(await rig.titles()).toContain('Grafting 50')
})

test('a busy feed that rolls over at every poll has an old post’s page checked only once in several hours', async ({
  rig,
}) => {
  const site = Object.assign(new Site(rig.web), { paging: 'next' })
  const feedId = await rig.subscribe(HOME)
  for (let round = 0; round < 4; round++) {
    site.count += 10
    rig.clock.jump(HOUR)
    await refreshed(rig, feedId)
  }
  expect(await standing(rig, feedId)).toMatchObject({ articles: 50, moves: [] })
  expect(site.asked.filter((path) => path === '/posts/grafting-35/')).toHaveLength(1)
})
