import { describe, expect } from 'vitest'
import { STAND_INS, testOn, type World } from '../testing/sync/world'

async function startWithOverlappingFeeds(world: World) {
  await world.start('Tides')
  await world.phone.subscribe(world.blog('Tides', { path: 'section.xml', title: 'Section', from: 4 }))
  await world.sync()
}

/** How many copies of the story are unread in Homing, and on the phone. */
const unreadCopies = async (world: World, title: string) =>
  [await world.rig.articles(), await world.phone.items()].map(
    (items) => items.filter((item) => item.title === title && !item.read).length,
  )

const copiesOnPhone = async (world: World, title: string) =>
  (await world.phone.items()).filter((item) => item.title === title)

describe.each(STAND_INS)('%s', (kind) => {
  const test = testOn(kind)

  test('a story read on the phone is read in every feed on both sides, and a copy marked unread there stays unread', async ({
    world,
  }) => {
    await startWithOverlappingFeeds(world)
    const [one, other] = await copiesOnPhone(world, 'Tides 5')
    await world.phone.markIds([one.id], 'read')
    for (const _ of ['pull', 'push']) await world.sync()
    expect(await unreadCopies(world, 'Tides 5')).toEqual([0, 0])

    await world.phone.markIds([other.id], 'read', false)
    for (const _ of ['pull', 'push']) await world.sync()
    expect(await unreadCopies(world, 'Tides 5')).toEqual([1, 1])
    expect(await world.rig.reader.getSync()).toMatchObject({ pending: 0 })
  })

  test('a story read on the phone before Homing saw it is read in every feed on both sides', async ({ world }) => {
    await startWithOverlappingFeeds(world)
    world.blog('Tides', { to: 6 })
    world.blog('Tides', { path: 'section.xml', title: 'Section', from: 4, to: 6 })
    await world.server.poll()
    const [one] = await copiesOnPhone(world, 'Tides 6')
    await world.phone.markIds([one.id], 'read')
    for (const _ of ['pull', 'push']) await world.sync()
    expect(await world.rig.titles({ search: 'title:"Tides 6"' })).toHaveLength(2)
    expect(await unreadCopies(world, 'Tides 6')).toEqual([0, 0])
  })
})
