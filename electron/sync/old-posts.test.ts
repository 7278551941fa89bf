import { describe, expect } from 'vitest'
import { STAND_INS, testOn, type World } from '../testing/sync/world'

const tides = (...numbers: number[]) => numbers.map((number) => `Tides ${number}`)

/** Has the server and then Homing's own check find two backdated posts, with no round in between. */
async function backdate(world: World) {
  const url = world.blog('Tides', { from: 5, to: 8 })
  await world.phone.subscribe(url)
  const feedId = await world.rig.subscribe(url)
  world.blog('Tides', { from: 3, to: 8 })
  await world.server.poll()
  await world.rig.reader.refresh({ feedId })
  expect((await world.marks()).read).toEqual(tides(3, 4))
}

describe.each(STAND_INS)('%s: a post that Homing stored as old', (kind) => {
  const test = testOn(kind)

  test('takes the mark that the server has', async ({ world }) => {
    await backdate(world)
    await world.phone.mark('Tides 3', 'read')
    await world.connect()
    await world.expectMarks({ read: tides(3) })
  })

  test('stays read if the reader has marked it so', async ({ world }) => {
    await backdate(world)
    for (const on of [false, true]) await world.mark('Tides 3', 'read', on)
    await world.connect()
    await world.expectMarks({ read: tides(3) })
  })

  test('after a move is unread if the old subscription had it so, and otherwise read', async ({ world }) => {
    const old = world.blog('Tides', { from: 5, to: 8 })
    await world.phone.subscribe(old)
    await world.connect()
    world.blog('Tides', { from: 4, to: 8 })
    await world.server.poll()
    await world.move(old, 'Tides', { from: 2, to: 8 })
    await world.sync()
    expect([await world.unreadOnPhone(), (await world.marks()).read]).toEqual([tides(4, 5, 6, 7, 8), tides(2, 3)])
  })

  test('does not make its unread copy read in a merge', async ({ world }) => {
    await backdate(world)
    const url = world.blog('Tides', { from: 3, to: 8, path: 'index.xml', title: 'Tides again' })
    const feedId = await world.rig.subscribe(url)
    await world.rig.reader.updateFeed({ feedId, url: url.replace('index', 'feed') })
    await world.connect()
    await world.expectMarks({})
  })
})
