import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { FEED, HOME, rss } from '../testing/samples'
import { Site } from '../testing/site'
import { testOn } from '../testing/sync/world'

testOn('freshrss')('the posts that a server missed while it was down are fetched from the site', async ({ world }) => {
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
  await rig.pass(DAY / 24)
  expect(await rig.titles()).toHaveLength(35)
})
