import { expect } from 'vitest'
import { HOUR } from '../../shared/time'
import { FEED, HOME, rss } from '../testing/samples'
import { Site } from '../testing/site'
import { testOn, type World } from '../testing/sync/world'

const test = testOn('freshrss')

/** Has the server fetch a feed of ten posts after each of these numbers of new posts, and then syncs. */
async function syncAfter(world: World, steps: number[]) {
  const site = new Site(world.rig.web)
  const serveLatest = () =>
    world.pages.set(FEED, rss(Array.from({ length: 10 }, (_, index) => site.post(site.count - index))))
  serveLatest()
  await world.rig.subscribe(HOME)
  await world.connect()
  let asked = 0
  site.overrides.set('/page/2/', () => (asked++, site.listOf([36, 35, 34, 33, 32, 31, 30, 29, 28, 27])))
  for (const step of steps) {
    site.count += step
    serveLatest()
    const now = world.server.now() + HOUR
    world.server.now = () => now
    await world.server.poll()
  }
  await world.sync()
  await world.rig.pass(HOUR)
  return { titles: await world.rig.titles(), asked }
}

test('a single post that the server missed is fetched from the site', async ({ world }) => {
  expect((await syncAfter(world, [11])).titles).toContain('Grafting 36')
})

test('the site is not searched if the server kept up, although the feed has rolled over since', async ({ world }) => {
  const { titles, asked } = await syncAfter(world, [6, 6])
  expect([titles.length, asked]).toEqual([22, 0])
})
