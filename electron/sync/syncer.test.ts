import { expect } from 'vitest'
import { HOUR, MINUTE, SECOND } from '../../shared/time'
import { FEED, HOME, rss, status } from '../testing/samples'
import { Site } from '../testing/site'
import { CUT, isCall, testOn, type World } from '../testing/sync/world'

const test = testOn('freshrss')
const rounds = (world: World) => world.requests.filter((request) => isCall(request, /subscription\/list/)).length

test('feeds set to “Do not show” in FreshRSS stay subscribed, and Homing polls them itself', async ({ world }) => {
  const { rig, server } = world
  const [tides] = await world.start('Tides', 'Winds')
  await rig.reader.refresh({})
  for (const feed of server.feeds) feed.hidden = true
  server.purge(({ title }) => title.startsWith('Winds'))
  await world.sync()
  world.blog('Tides', { to: 6 })
  await rig.sleep(2 * HOUR)
  expect([(await world.outline()).length, await world.notices(), server.feeds.length]).toEqual([2, [], 2])
  expect(await rig.titles({ feedId: (await world.feedAt(tides)).id })).toContain('Tides 6')
})

testOn('feedbin')('Feedbin’s stars in unsubscribed feeds are pulled, and can be removed', async ({ world }) => {
  const url = world.blog('Winds')
  await world.phone.subscribe(url)
  await world.phone.mark(['Winds 1', 'Winds 2'], 'starred')
  await world.phone.unsubscribe(url)
  const [tides] = await world.start('Tides')
  await world.mark('Tides 1', 'starred')
  await world.rig.reader.unsubscribe({ feedIds: [(await world.feedAt(tides)).id] })
  await world.sync()
  await world.sync()
  expect([await world.phone.feeds(), await world.rig.titles({ view: 'starred' })]).toMatchObject([[], { length: 3 }])
  await world.mark(['Winds 1', 'Tides 1'], 'starred', false)
  await world.sync()
  expect((await world.marks(world.phone)).starred).toEqual(['Winds 2'])
})

test('a round runs at launch, on waking, on refresh and every 15 minutes', async ({ world }) => {
  const { rig } = world
  await world.start('Tides')
  const causes = [
    () => rig.restart(),
    async () => rig.engine.wake(),
    () => rig.reader.refresh({}),
    () => rig.pass(16 * MINUTE),
  ]
  for (const cause of causes) {
    world.requests = []
    await cause()
    await rig.settle()
    expect(rounds(world)).toBe(1)
  }
})

test('`sync` waits for a round that began after it was called', async ({ world }) => {
  await world.start('Tides')
  let later: Promise<void> | undefined
  world.interfere = async (request, pass) => {
    const page = await pass()
    if (!later && isCall(request, /ids.*starred/)) {
      await world.phone.mark('Tides 1', 'starred')
      later = world.rig.reader.sync()
    }
    return page
  }
  await world.rig.reader.sync()
  await later
  await world.expectMarks({ starred: ['Tides 1'] })
})

test('quitting waits three seconds at most for a server that does not answer', async ({ world }) => {
  const { rig } = world
  await world.start('Tides')
  await world.mark('Tides 1', 'read')
  const asked = Promise.withResolvers<void>()
  world.interfere = () => (asked.resolve(), new Promise(() => {}))
  const closed = rig.engine.close()
  await asked.promise
  await rig.clock.advance(3 * SECOND)
  await closed
  world.interfere = null
  await rig.open()
  await world.expectMarks({ read: ['Tides 1'] })
})

test('a synced feed is polled daily, and at the usual rate once the server has been unreachable for hours', async ({
  world,
}) => {
  const { rig } = world
  // Homing polls the three busiest feeds more often, to detect a stalled server. These keep Tides out of the three.
  for (const topic of ['Winds', 'Stars', 'Dunes']) await world.phone.subscribe(world.blog(topic, { to: 9 }))
  const [url] = await world.start('Tides')
  const pollsIn = async (hours: number) => {
    const before = rig.web.hits(url).length
    for (let hour = 0; hour < hours; hour++) await rig.sleep(HOUR + 10 * MINUTE)
    return rig.web.hits(url).length - before
  }
  expect(await pollsIn(1)).toBe(1)
  expect(await pollsIn(19)).toBe(0)
  expect(await pollsIn(4)).toBe(1)
  world.interfere = () => CUT
  expect(await pollsIn(2)).toBe(0)
  expect(await pollsIn(6)).toBeGreaterThan(3)
})

test('the first sync stores unread and starred posts first, and announces none', async ({ world }) => {
  const { rig, phone } = world
  const url = world.blog('Tides', { to: 2 })
  await rig.reader.updateFeeds({ feedIds: [await rig.subscribe(url)], notify: true })
  await phone.subscribe(world.blog('Tides', { to: 6 }))
  await phone.mark(['Tides 4', 'Tides 5', 'Tides 6'], 'read')
  await phone.mark('Tides 4', 'starred')
  let early: string[] | undefined
  world.interfere = async (request, pass) => {
    if (isCall(request, /s=feed/)) early ??= await rig.titles()
    return pass()
  }
  await world.connect()
  expect([early, rig.announced]).toEqual([['Tides 4', 'Tides 3', 'Tides 2', 'Tides 1'], []])
  world.blog('Tides', { to: 8 })
  await world.server.poll()
  await phone.mark('Tides 8', 'read')
  await world.sync()
  expect(rig.announced.map(({ title }) => title)).toEqual(['Tides 7'])
})

test('a public server’s subscription in a private network is not polled, nor are its pages and pictures fetched', async ({
  world,
}) => {
  await world.phone.subscribe(world.blog('Tides'))
  const url = 'http://bridge.internal/tides.xml'
  for (const feed of world.server.feeds) feed.url = url
  for (const item of world.server.items.values()) {
    item.url = `http://bridge.internal/${item.id}`
    item.html = `<p>It begins […]</p><img src="http://bridge.internal/${item.id}.png">`
  }
  await world.connect()
  await world.rig.sleep(2 * HOUR)
  const inside = world.rig.web.requests.filter((request) => request.url.includes('.internal'))
  expect([inside, (await world.rig.articles()).length]).toEqual([[], 5])
})

test('a feed that only the server can fetch has its new posts announced', async ({ world }) => {
  const { rig } = world
  const url = world.blog('Tides')
  await world.phone.subscribe(url)
  rig.web.serve({ [url]: status(403) })
  await world.connect()
  await rig.reader.updateFeeds({ feedIds: [(await world.feedAt(url)).id], notify: true })
  world.blog('Tides', { to: 6 })
  await world.server.poll()
  await world.sync()
  expect(rig.announced.map(({ title }) => title)).toEqual(['Tides 6'])
})

test('the posts that a server missed while it was down are fetched from the site', async ({ world }) => {
  const { rig } = world
  const site = new Site(rig.web)
  const serveLatest = () => {
    const latest = Array.from({ length: 10 }, (_, index) => site.post(site.count - index))
    world.pages.set(FEED, rss(latest, { title: site.title }))
  }
  serveLatest()
  await rig.subscribe(HOME)
  await world.connect()

  site.count += 25
  serveLatest()
  await world.server.poll()
  await world.sync()
  await rig.pass(HOUR)
  expect(await rig.titles()).toHaveLength(35)
})

test('unsubscribing on the server also removes a dead feed that Homing follows through its page', async ({ world }) => {
  const { rig, phone } = world
  const site = Object.assign(new Site(rig.web), { count: 3 })
  world.pages.set(FEED, rss([3, 2, 1].map(site.post), { title: site.title }))
  const feedId = await rig.subscribe(HOME)
  await world.start('Tides', 'Winds')
  site.hasFeed = false
  await rig.reader.refresh({ feedId })
  expect((await rig.feed(feedId)).standIn).not.toBeNull()

  await phone.unsubscribe(FEED)
  await world.sync()
  expect(await world.notices()).toEqual([`removed: ${site.title}`])
})
