import { describe, expect } from 'vitest'
import { SECOND } from '../../shared/time'
import type { Rig } from '../testing/rig'
import { testOn, type World } from '../testing/sync/world'

const STARS = ['Tides 3', 'Tides 4', 'Tides 5']

/** Has both Homings see these stars. Gives the feed's address and the second Homing. */
async function start(world: World, stars: string[]) {
  const [old] = await world.start('Tides')
  const other = await world.newHoming()
  await world.phone.mark(stars, 'starred')
  await world.connect(other)
  return { old, other }
}

async function unstarNewestCopies(world: World, titles: string[]) {
  const items = (await world.phone.items()).toSorted((a, b) => a.id.localeCompare(b.id))
  const ids = titles.map((title) => items.findLast((item) => item.title === title)!.id)
  await world.phone.markIds(ids, 'starred', false)
}

/** Read marks are left out, since an old subscription that stays has its copies marked read. */
async function expectStars(world: World, rig: Rig, stars: string[]) {
  expect([(await world.marks(rig)).starred, (await world.marks(world.phone)).starred]).toEqual([stars, stars])
}

const ORDERINGS = ['before the move', 'after the move'].flatMap((when) =>
  [
    { oldOne: 'goes', count: 3, isFoundByBoth: false },
    { oldOne: 'goes', count: 2, isFoundByBoth: true },
    { oldOne: 'stays', count: 2, isFoundByBoth: false },
    { oldOne: 'is removed on the phone', count: 3, isFoundByBoth: false },
  ].map((rest) => ({ when, ...rest })),
)

// Miniflux's own API changes the address in place, so nothing is copied there.
describe.each(['freshrss', 'feedbin'] as const)('%s', (kind) => {
  const test = testOn(kind)

  test.for(ORDERINGS)(
    '$count of 3 stars that the phone takes off $when stay off, if the old subscription $oldOne',
    async ({ when, oldOne, count, isFoundByBoth }, { world }) => {
      const { old, other } = await start(world, STARS)
      const [off, kept] = [STARS.slice(0, count), STARS.slice(count)]
      if (when === 'before the move') await unstarNewestCopies(world, off)
      await world.move(old, 'Tides', { from: oldOne === 'goes' ? 1 : 2 })
      await world.sync()
      if (isFoundByBoth) await world.move(old, 'Tides', {}, other)
      if (when === 'after the move') await unstarNewestCopies(world, off)
      if (oldOne === 'is removed on the phone') {
        // Feedbin keeps a removed subscription's stars, so the reader would have to take those off too.
        if (kind === 'feedbin') await world.phone.mark(off, 'starred', false)
        await world.phone.unsubscribe(old)
      }
      for (const rig of [other, world.rig, other]) await world.sync(rig)
      for (const rig of [world.rig, other]) await expectStars(world, rig, kept)
    },
  )

  test('a star stays off although the moved feed is renamed before the other Homing looks', async ({ world }) => {
    const { old, other } = await start(world, STARS)
    const url = await world.move(old, 'Tides')
    await world.sync()
    await world.rig.reader.updateFeed({ feedId: (await world.feedAt(url)).id, title: 'Ebb' })
    await world.sync()
    await world.phone.mark(STARS, 'starred', false)
    await world.move(old, 'Tides', {}, other)
    await world.sync(other)
    await world.expectMarks({}, other)
  })

  test('a star that the other Homing gave just before the move stays off', async ({ world }) => {
    const { old, other } = await start(world, ['Tides 3'])
    await world.mark('Tides 4', 'starred', true, other)
    await other.pass(3 * SECOND)
    await world.move(old, 'Tides', { from: 2 })
    await world.sync()
    await unstarNewestCopies(world, ['Tides 4'])
    await world.sync(other)
    await expectStars(world, other, ['Tides 3'])
  })

  test('a star that the other Homing gives to the old subscription after the move is kept', async ({ world }) => {
    const { old, other } = await start(world, ['Tides 3'])
    await world.move(old, 'Tides', { from: 2 })
    await world.sync()
    await world.mark('Tides 4', 'starred', true, other)
    await other.pass(3 * SECOND)
    await world.phone.markIds([(await world.phone.items()).findLast(({ title }) => title === 'Tides 5')!.id], 'starred')
    for (const rig of [other, world.rig]) await world.sync(rig)
    for (const rig of [world.rig, other]) await expectStars(world, rig, STARS)
  })

  test('a move by hand loses no star, although the reader marks the same posts read again', async ({ world }) => {
    const [old] = await world.start('Tides')
    for (const mark of ['read', 'starred'] as const) await world.mark(['Tides 1', 'Tides 2'], mark)
    for (const _ of ['push', 'list']) await world.sync()
    await world.phone.unsubscribe(old)
    await world.phone.subscribe(world.blog('Tides', { path: 'index.xml' }))
    await world.phone.mark(['Tides 1', 'Tides 2'], 'read')
    await world.sync()
    expect((await world.marks()).starred).toEqual(['Tides 1', 'Tides 2'])
  })

  test('a merge into a feed that once moved loses no star', async ({ world }) => {
    const [first] = await world.start('Tides')
    const url = await world.move(first, 'Tides')
    await world.sync()
    const second = world.blog('Tides', { path: 'second.xml', title: 'Second' })
    const feedId = await world.rig.subscribe(second)
    const [{ id }] = await world.rig.articles({ feedId })
    await world.rig.reader.setStarred({ ids: [id], starred: true })
    for (const _ of ['push', 'list']) await world.sync()
    await world.rig.reader.updateFeed({ feedId, url })
    await world.sync()
    await world.expectMarks({ starred: ['Tides 5'] })
  })
})
