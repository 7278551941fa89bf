import { expect } from 'vitest'
import { CALLS, isCall, testOn, type World } from '../testing/sync/world'

/** The posts arrive in the wait for Undo. "Tides 6" is not among the newest, which every round checks anyway. */
async function unsubscribeAndSkipNewPosts(world: World) {
  const [url] = await world.start('Tides')
  await world.rig.reader.unsubscribe({ feedIds: [(await world.feedAt(url)).id] })
  world.blog('Tides', { to: 10 })
  await world.server.poll()
  await world.rig.reader.refresh({})
}

testOn('freshrss')('an unsubscribed feed leaves a server that has purged a skipped post', async ({ world }) => {
  await unsubscribeAndSkipNewPosts(world)
  world.server.purge(({ title }) => title === 'Tides 6')
  await world.sync()
  expect(await world.outline(world.phone)).toEqual([])
})

testOn('miniflux 2.2')('a star on a skipped post survives a reply that leaves the post out', async ({ world }) => {
  await unsubscribeAndSkipNewPosts(world)
  await world.phone.mark('Tides 6', 'starred')
  world.interfere = async (request, pass) => {
    const page = await pass()
    if (!isCall(request, CALLS.items)) return page
    const { items } = JSON.parse(String(page.body))
    return { ...page, body: JSON.stringify({ items: items.filter(({ title }) => title !== 'Tides 6') }) }
  }
  await world.sync()
  world.interfere = null
  await world.sync()
  expect([(await world.marks(world.phone)).starred, await world.notices()]).toEqual([['Tides 6'], ['kept: Tides log']])
})
