import { expect } from 'vitest'
import { DAY, HOUR } from '../../shared/time'
import { FEED, HOME, type Post, rss, START, status } from '../testing/samples'
import { Site } from '../testing/site'
import { testOn, type World } from '../testing/sync/world'

const test = testOn('freshrss')

/** A blog whose last post is nine months old, and that then refuses Homing its feed or everything. */
async function start(world: World, refuses: 'feed' | 'everything') {
  const site = new Site(world.rig.web)
  const publish = async (posts: Post[]) => {
    world.pages.set(FEED, rss(posts))
    const now = world.server.now() + HOUR
    world.server.now = () => now
    await world.server.poll()
  }
  const relay = (posts: Post[]) => publish(posts).then(() => world.sync())
  const latest = () => Array.from({ length: 10 }, (_, index) => site.post(site.count - index))
  await publish(latest())
  const feedId = await world.rig.subscribe(HOME)
  await world.connect()
  world.rig.web.serve({ [refuses === 'feed' ? FEED : new URL(HOME).hostname]: () => status(403) })
  return { site, feedId, publish, relay, latest }
}

const spam = (from: number, count: number, path = '2026/05'): Post[] =>
  Array.from({ length: count }, (_, index) => ({
    title: `Casino ${from + index}`,
    link: `${HOME}${path}/casino-${from + index}.html`,
    date: START - 10 * DAY + (from + index) * HOUR,
    html: `<p>Bonus number ${from + index}.</p>`,
  }))

const state = async ({ rig }: World) => ({
  casino: (await rig.titles()).filter((title) => title.startsWith('Casino')).length,
  moves: (await rig.reader.listMoves()).map(({ status }) => status),
})
const latestMove = async ({ rig }: World) => (await rig.reader.listMoves()).at(-1)!

test('a stranger’s posts wait on the server, and accepting brings them and all that follow', async ({ world }) => {
  const { relay, feedId } = await start(world, 'everything')
  await relay(spam(1, 5))
  await world.rig.reader.refresh({ feedId })
  await world.rig.restart()
  await relay(spam(6, 1))
  expect(await state(world)).toEqual({ casino: 0, moves: ['suggested'] })
  expect((await world.unreadOnPhone()).filter((title) => title.startsWith('Casino'))).toHaveLength(6)

  await world.rig.reader.acceptMove(await latestMove(world))
  await world.rig.settle()
  expect(await state(world)).toEqual({ casino: 6, moves: ['applied'] })
  await relay(spam(7, 3))
  expect(await state(world)).toEqual({ casino: 9, moves: ['applied'] })

  await world.undoMove()
  await relay(spam(10, 1))
  expect(await state(world)).toEqual({ casino: 0, moves: ['undone'] })
})

test('a rejected stranger stays out, and the blog’s posts come when it is back', async ({ world }) => {
  const { site, relay, latest } = await start(world, 'everything')
  await relay(spam(1, 5))
  await world.rig.reader.rejectMove(await latestMove(world))
  await relay(spam(6, 1))
  site.count++
  await relay(latest())
  expect(await state(world)).toEqual({ casino: 0, moves: ['rejected'] })
  expect(await world.rig.titles()).toContain('Grafting 36')
})

test('the blog’s last post comes, although a stranger’s are in the same batch', async ({ world }) => {
  const { site, publish, relay } = await start(world, 'everything')
  await publish([site.post(36)])
  await relay(spam(1, 5))
  expect(await state(world)).toEqual({ casino: 0, moves: ['suggested'] })
  expect(await world.rig.titles()).toContain('Grafting 36')
})

test('a stranger who has the blog’s habits is found by the pages that are gone', async ({ world }) => {
  const { site, relay, latest } = await start(world, 'feed')
  Object.assign(site, { topic: 'Casino', count: 45, pathOf: (n: number) => `posts/casino-${n}/` })
  await relay(latest())
  site.count++
  await relay(latest())
  expect(await state(world)).toEqual({ casino: 0, moves: ['suggested'] })
})

test('after a week with no post, it is enough that the old pages are gone and the new ones load', async ({ world }) => {
  const { site, feedId, relay } = await start(world, 'feed')
  await world.rig.reader.refresh({ feedId })
  world.rig.clock.jump(8 * DAY)
  Object.assign(site, { topic: 'Casino', count: 36, pathOf: (n: number) => `posts/casino-${n}/` })
  world.rig.web.serve({ [HOME]: () => status(403) })
  await relay([site.post(36)])
  expect(await state(world)).toEqual({ casino: 0, moves: ['suggested'] })
})

test('the reader is asked about a new finding, although a stranger was once rejected there', async ({ world }) => {
  const { feedId, relay, latest } = await start(world, 'everything')
  await relay(spam(1, 5))
  await world.rig.reader.rejectMove(await latestMove(world))
  world.rig.clock.jump(DAY)
  world.rig.web.serve({ [FEED]: rss(latest()) })
  await world.rig.reader.refresh({ feedId })
  world.rig.web.serve({ [FEED]: () => status(403) })
  world.rig.clock.jump(DAY)
  await relay(spam(300, 5, 'x/2026'))
  expect(await state(world)).toEqual({ casino: 0, moves: ['rejected', 'suggested'] })
})

test('a stranger who got in is hidden once the feed can be read, with the posts that it has dropped', async ({
  world,
}) => {
  const { site, feedId, relay, latest } = await start(world, 'everything')
  site.count++
  await relay(latest())
  const lookalikes = spam(1, 6).map((post, place) => ({ ...post, link: `${HOME}posts/casino-${place}/` }))
  await relay(lookalikes.slice(0, 2))
  await relay(lookalikes)
  expect((await state(world)).casino).toBe(6)
  world.rig.web.serve({ [FEED]: rss(lookalikes.slice(3), { title: 'Lucky Spins' }) })
  await world.rig.reader.refresh({ feedId })
  expect(await state(world)).toEqual({ casino: 0, moves: ['suggested'] })
  expect(await world.rig.titles()).toContain('Grafting 36')
  await world.rig.reader.acceptMove(await latestMove(world))
  await world.rig.settle()
  expect((await state(world)).casino).toBe(6)
})

test('a blog that changes its ways raises no question if its old pages are there', async ({ world }) => {
  const { relay } = await start(world, 'feed')
  await relay(spam(1, 5))
  expect(await state(world)).toEqual({ casino: 5, moves: [] })
})

test('a blog’s posts keep coming, also after a silence and on a new engine', async ({ world }) => {
  const { site, relay, latest } = await start(world, 'everything')
  for (const count of [36, 37, 140]) {
    site.count = count
    await relay(latest())
  }
  const relinked = latest().map((post) => ({ ...post, link: `${post.link}1/page.php`, guid: post.link }))
  await relay([{ ...site.post(290), link: `${HOME}about` }, ...relinked])
  expect([(await world.rig.titles()).length, (await state(world)).moves]).toEqual([23, []])
})

test('a private address that a public server lists is not fetched when it has new posts', async ({ world }) => {
  const url = 'http://192.168.1.9/feed.xml'
  const asked: string[] = []
  world.rig.web.serve({ '192.168.1.9': (request) => (asked.push(request.url), status(404)) })
  const posts = spam(1, 6).map((post) => ({ ...post, link: post.link.replace(HOME, 'http://192.168.1.9/') }))
  world.pages.set(url, rss(posts.slice(0, 5)))
  await world.phone.subscribe(url)
  await world.connect()
  world.pages.set(url, rss(posts))
  await world.server.poll()
  await world.sync()
  expect([await state(world), asked]).toEqual([{ casino: 6, moves: [] }, []])
})
