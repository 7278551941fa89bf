import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import type { Page } from '../testing/fake-web'
import { posts, rss, status } from '../testing/samples'
import { testOn, type World } from '../testing/sync/world'

const test = testOn('freshrss')

const CASINO_FEED = rss(posts(20, 24, { topic: 'Casino' }), { title: 'Lucky Spins' })

async function takeOver(world: World, url: string) {
  world.pages.set(url, CASINO_FEED)
  await world.server.poll()
  await world.sync()
}

const casinoPosts = async ({ rig }: World) => (await rig.titles()).filter((title) => title.startsWith('Casino'))
const moveStatuses = async ({ rig }: World) => (await rig.reader.listMoves()).map(({ status }) => status)

async function start(world: World) {
  const url = world.blog('Tides')
  const feedId = await world.rig.subscribe(url)
  await world.connect()
  return { url, feedId }
}

test('a stranger’s posts do not come in through the server until the reader accepts them', async ({ world }) => {
  const { url } = await start(world)
  await takeOver(world, url)
  expect([await casinoPosts(world), await moveStatuses(world)]).toEqual([[], ['suggested']])
  await world.rig.reader.acceptMove((await world.rig.reader.listMoves())[0])
  await world.sync()
  expect(await casinoPosts(world)).toHaveLength(5)
})

test('a stranger’s posts stay out even just after the blog’s own have synced', async ({ world }) => {
  const { url } = await start(world)
  world.blog('Tides', { to: 6 })
  await world.server.poll()
  await world.sync()
  await takeOver(world, url)
  expect([await casinoPosts(world), await moveStatuses(world)]).toEqual([[], ['suggested']])
  expect(await world.rig.titles()).toContain('Tides 6')
})

test('a stranger’s posts stay out when the server has the blog’s own beside them', async ({ world }) => {
  const url = world.blog('Tides')
  await world.rig.subscribe(url)
  await world.phone.subscribe(url)
  world.pages.set(url, CASINO_FEED)
  await world.server.poll()
  await world.connect()
  expect([await casinoPosts(world), await moveStatuses(world)]).toEqual([[], ['suggested']])
})

test('a stranger’s posts stay out once the blog is back, though the server still has them', async ({ world }) => {
  const { url, feedId } = await start(world)
  await takeOver(world, url)
  await world.rig.reader.rejectMove((await world.rig.reader.listMoves())[0])
  world.rig.clock.jump(DAY)
  world.blog('Tides', { to: 6 })
  await world.rig.reader.refresh({ feedId })
  await world.sync()
  world.blog('Tides', { to: 7 })
  await world.server.poll()
  await world.sync()
  expect(await casinoPosts(world)).toEqual([])
  expect(await world.rig.titles()).toContain('Tides 7')
})

test('the blog’s posts are stored even when they share a batch with those of an earlier stranger', async ({
  world,
}) => {
  const { url, feedId } = await start(world)
  await takeOver(world, url)
  world.blog('Tides')
  await world.rig.reader.refresh({ feedId })
  world.rig.clock.jump(DAY)
  // Only the server sees post 101, which is published an hour after the blog is back.
  for (const n of [101, 102]) {
    world.blog('Tides', { from: n, to: n })
    await world.server.poll()
  }
  await world.sync()
  expect(await casinoPosts(world)).toEqual([])
  expect(await world.rig.titles()).toContain('Tides 101')
})

test('a stranger’s posts do not come from an address that the blog has left, and that the server still polls', async ({
  world,
}) => {
  const { url } = await start(world)
  await world.move(url, 'Tides', { from: 3, to: 6 })
  await world.sync()
  expect((await world.phone.feeds()).map((feed) => feed.url)).toContain(url)
  await takeOver(world, url)
  expect(await casinoPosts(world)).toEqual([])
})

test('a stranger’s posts that synced while the feed answered 403 are hidden once the feed can be read', async ({
  world,
}) => {
  const { url, feedId } = await start(world)
  // With the blog's form of link and pace of posting, only the feed itself gives this stranger away.
  const home = new URL('.', url).href
  const lookalike = rss(posts(6, 10, { topic: 'Casino', home }), { title: 'Lucky Spins' })
  world.rig.web.serve({ [url]: status(403) })
  world.pages.set(url, lookalike)
  await world.server.poll()
  await world.sync()
  expect(await casinoPosts(world)).toHaveLength(5)
  world.rig.web.serve({ [url]: lookalike })
  await world.rig.reader.refresh({ feedId })
  await world.sync()
  expect([await casinoPosts(world), await moveStatuses(world)]).toEqual([[], ['suggested']])
})

test('a renamed blog is not a stranger when all the posts that it shares came through the server', async ({
  world,
}) => {
  const { feedId } = await start(world)
  for (const [from, title] of [
    [4, 'Tides log'],
    [7, 'Tides log'],
    [8, 'Harbour notes'],
  ] as const) {
    world.blog('Tides', { from, to: from + 4, title })
    await world.server.poll()
    await world.sync()
  }
  await world.rig.reader.refresh({ feedId })
  expect([(await world.rig.titles()).length, await moveStatuses(world)]).toEqual([12, []])
})

/** The first sync stores the old star first. The feed has since rolled over, and the server has it under another name. */
async function signInWithOldStar(world: World, oldPage: Page, replacement?: Page) {
  const url = world.blog('Tides', { to: 1 })
  await world.phone.subscribe(url)
  await world.phone.rename(url, 'Sailing')
  await world.phone.mark('Tides 1', 'starred')
  world.pages.set(posts(1, 1, { home: new URL('.', url).href, topic: 'Tides' })[0].link, oldPage)
  world.blog('Tides', { from: 2, to: 4 })
  if (replacement) world.pages.set(url, replacement)
  await world.server.poll()
  await world.phone.markIds(await world.phone.ids(), 'read', true)
  await world.connect()
}

test.for([
  ['is still there', { body: '<title>Tides 1</title>' }],
  ['is behind a paywall', status(402)],
] as const)('a name chosen on the server is no sign of a stranger if the old page %s', async ([, page], { world }) => {
  await signInWithOldStar(world, page)
  expect([(await world.rig.titles()).length, await moveStatuses(world)]).toEqual([4, []])
})

test('a stranger is found in the first sync if the old page is gone', async ({ world }) => {
  await signInWithOldStar(world, status(404), CASINO_FEED)
  expect([await casinoPosts(world), await moveStatuses(world)]).toEqual([[], ['suggested']])
})
