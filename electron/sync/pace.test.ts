import { expect } from 'vitest'
import { testOn, type World } from '../testing/sync/world'

const test = testOn('freshrss')
const tides = (...numbers: number[]) => numbers.map((number) => `Tides ${number}`)

async function startPace(world: World, url: string) {
  const { id: feedId } = await world.feedAt(url)
  await world.rig.reader.setPace({ feedId, everyDays: 1 })
  return { feedId, stop: () => world.rig.reader.setPace({ feedId, everyDays: null }) }
}

test('the posts that a pace sets aside stay unread on other devices, in every feed', async ({ world }) => {
  const [url] = await world.start('Tides')
  await world.phone.subscribe(world.blog('Tides', { path: 'section.xml', title: 'Section', from: 4 }))
  const other = await world.newHoming()
  await world.connect(other)
  const { feedId, stop } = await startPace(world, url)
  await world.rig.reader.undo(await world.rig.reader.markAllUnread({ feedId }))
  for (const rig of [world.rig, other, world.rig]) await world.sync(rig)
  expect(await world.rig.titles({ feedId, unreadOnly: true })).toEqual(tides(1))
  await world.expectMarks({}, other)
  await stop()
  await world.sync()
  await world.expectMarks({})
})

test('they stay unread on a server that Homing signs in to later', async ({ world }) => {
  const url = world.blog('Tides')
  await world.rig.subscribe(url)
  await startPace(world, url)
  await world.connect()
  expect([await world.unreadOnPhone(), (await world.marks()).read]).toEqual([tides(1, 2, 3, 4, 5), tides(2, 3, 4, 5)])
})

test('those that are read on the phone stay read when the pace stops', async ({ world }) => {
  const [url] = await world.start('Tides')
  const { stop } = await startPace(world, url)
  await world.phone.mark('Tides 3', 'read')
  await world.sync()
  await world.phone.mark('Tides 4', 'read')
  await stop()
  await world.sync()
  await world.expectMarks({ read: tides(3, 4) })
})
