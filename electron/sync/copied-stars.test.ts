import { describe, expect } from 'vitest'
import { HOUR, SECOND } from '../../shared/time'
import type { Rig } from '../testing/rig'
import { CALLS, CUT, isCall, testOn, type World } from '../testing/sync/world'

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

function passServerTime({ server }: World) {
  const later = server.now() + HOUR
  server.now = () => later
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

  test.for(['was there before', 'signs in later'])(
    'a star stays off beside the old subscription, for a Homing that never saw it and %s',
    async (when, { world }) => {
      const [old] = await world.start('Tides')
      const other = await world.newHoming()
      if (when === 'was there before') await world.connect(other)
      await world.phone.mark(STARS, 'starred')
      await world.move(old, 'Tides', { from: 2 })
      await world.sync()
      expect((await world.phone.items()).filter(({ starred }) => starred)).toHaveLength(3)
      await unstarNewestCopies(world, ['Tides 3'])
      if (when === 'signs in later') await world.connect(other)
      for (const rig of [other, world.rig]) await world.sync(rig)
      for (const rig of [world.rig, other]) await expectStars(world, rig, ['Tides 4', 'Tides 5'])
    },
  )

  test('a star that the other Homing takes off the old copy after the move stays off', async ({ world }) => {
    const { old, other } = await start(world, STARS)
    await world.move(old, 'Tides', { from: 2 })
    await world.sync()
    await world.mark('Tides 3', 'starred', false, other)
    await other.pass(3 * SECOND)
    for (const rig of [world.rig, other, world.rig]) await world.sync(rig)
    for (const rig of [world.rig, other]) await expectStars(world, rig, ['Tides 4', 'Tides 5'])
  })

  test.for([
    { steps: [], ends: [false, true] },
    { steps: ['unstars old'], ends: [false, true] },
    { steps: ['stars old'], ends: [true, true] },
    { steps: ['unstars new', 'stars old'], ends: [true, true] },
    { steps: ['stars old', 'unstars new'], ends: [false, false] },
    // This looks the same as another Homing moving the star, so the star is kept.
    { steps: ['stars old', 'unstars old'], ends: [false, true] },
  ])('the old and new copies’ stars end as $ends if the phone $steps', async ({ steps, ends }, { world }) => {
    const { old, other } = await start(world, ['Tides 3'])
    const copies = async () =>
      (await world.phone.items())
        .filter(({ title }) => title === 'Tides 3')
        .toSorted((a, b) => a.id.localeCompare(b.id))
    await world.move(old, 'Tides', { from: 2 })
    for (const rig of [world.rig, other]) await world.sync(rig)
    for (const step of steps) {
      const { id } = (await copies())[step.endsWith('old') ? 0 : 1]!
      await world.phone.markIds([id], 'starred', step.startsWith('stars'))
      for (const rig of [other, world.rig, other]) await world.sync(rig)
    }
    expect((await copies()).map(({ starred }) => starred)).toEqual(ends)
    for (const rig of [world.rig, other]) await expectStars(world, rig, ends[1] ? ['Tides 3'] : [])
  })

  test.for(['mover', 'other'])('moved stars survive when the %s Homing undoes the move', async (who, { world }) => {
    const { old, other } = await start(world, STARS)
    const url = world.blog('Tides', { from: 2, path: 'index.xml' })
    await world.rig.reader.updateFeed({ feedId: (await world.feedAt(old)).id, url })
    for (const rig of [world.rig, other]) await world.sync(rig)
    await world.undoMove(who === 'mover' ? world.rig : other)
    for (const rig of [other, world.rig, other, world.rig, other]) await world.sync(rig)
    for (const rig of [world.rig, other]) await expectStars(world, rig, STARS)
  })

  test('no star is lost with the reply to moving it', async ({ world }) => {
    const { old, other } = await start(world, STARS)
    await world.move(old, 'Tides', { from: 2 })
    world.interfere = (request, pass) =>
      isCall(request, /[ &]r=user.*starred|starred_entries\/delete/) ? pass().then(() => CUT) : pass()
    await world.rig.reader.sync()
    expect((await world.rig.reader.getSync())?.error).toBeTruthy()
    world.interfere = null
    for (const rig of [other, world.rig, other]) await world.sync(rig)
    for (const rig of [world.rig, other]) await expectStars(world, rig, STARS)
  })

  test.for(['before', 'after'])(
    'once the old subscription is gone, a star that the other Homing sent %s the move ends as the reader left it',
    async (when, { world }) => {
      const { old, other } = await start(world, ['Tides 3'])
      const star = async () => {
        passServerTime(world)
        await world.mark('Tides 4', 'starred', true, other)
        world.requests = []
        await other.pass(3 * SECOND)
        expect(world.requests.filter((request) => isCall(request, CALLS.feeds))).toEqual([])
        passServerTime(world)
      }
      if (when === 'before') await star()
      await world.move(old, 'Tides', { from: 2 })
      await world.sync()
      await (when === 'before' ? unstarNewestCopies(world, ['Tides 4']) : star())
      await world.phone.unsubscribe(old)
      await world.sync(other)
      await expectStars(world, other, when === 'before' ? ['Tides 3'] : ['Tides 3', 'Tides 4'])
    },
  )

  test('a star stays off although the phone renames the moved feed', async ({ world }) => {
    const { old, other } = await start(world, STARS)
    const url = await world.move(old, 'Tides')
    await world.sync()
    await world.phone.rename(url, 'Ebb')
    await world.phone.mark('Tides 3', 'starred', false)
    // Feedbin's list of stars shows what was copied. Elsewhere the Homing that moved has to renew the name's suffix.
    await (kind === 'feedbin' ? world.move(old, 'Tides', {}, other) : world.sync())
    for (const rig of [other, world.rig]) await world.sync(rig)
    for (const rig of [world.rig, other]) await expectStars(world, rig, ['Tides 4', 'Tides 5'])
    expect(await world.outline(other)).toEqual(['/Ebb at /tides/index.xml'])
  })

  test('a moved feed that is subscribed to again under its exported name loses no star', async ({ world }) => {
    const [url] = await world.start('Tides')
    await world.mark(STARS, 'starred')
    await world.sync()
    await world.phone.unsubscribe(url)
    await world.phone.subscribe(url)
    await world.phone.rename(url, 'Tides log\u2060')
    await world.sync()
    await expectStars(world, world.rig, STARS)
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
