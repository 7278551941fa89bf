import { describe, expect } from 'vitest'
import { homepage, posts, rss } from '../testing/samples'
import { testOn, type World } from '../testing/sync/world'

const ALL = ['Tides 1', 'Tides 2', 'Tides 3', 'Tides 4', 'Tides 5']

async function start(world: World) {
  const [old] = await world.start('Tides')
  const other = await world.newHoming()
  await world.phone.mark('Tides 3', 'starred')
  await world.connect(other)
  return { old, other }
}

/** The old address still works, and its subscription stays for the post that the new one lacks. */
async function moveByHand(world: World, old: string, url = world.blog('Tides', { from: 2, path: 'index.xml' })) {
  await world.rig.reader.updateFeed({ feedId: (await world.feedAt(old)).id, url })
  await world.sync()
  return url
}

describe.each(['freshrss', 'miniflux 2.2', 'feedbin'] as const)('%s, where the old subscription stays', (kind) => {
  const test = testOn(kind)
  const testWithSuffix = test.skipIf(kind === 'feedbin')

  test.for(['old', 'new'])('a move is followed although the phone renames the %s one', async (which, { world }) => {
    const { old, other } = await start(world)
    const url = await world.move(old, 'Tides', { from: 2 })
    await world.sync()
    await world.phone.rename(which === 'old' ? old : url, 'Ebb')
    for (const rig of [other, world.rig, other]) await world.sync(rig)
    for (const rig of [other, world.rig]) {
      expect(await world.outline(rig)).toEqual([`/${which === 'old' ? 'Tides log' : 'Ebb'} at /tides/index.xml`])
      expect(await world.marks(rig)).toEqual({ read: [], starred: ['Tides 3'] })
    }
    expect(await world.unreadOnPhone()).toEqual(ALL)
  })

  test('a renamed move to another homepage is followed', async ({ world }) => {
    const { old, other } = await start(world)
    const home = 'https://blogs.example/ebb/'
    const items = posts(2, 5, { home: old.replace('feed.xml', ''), topic: 'Tides' })
    world.pages.set(home, homepage(`${home}feed.xml`))
    world.pages.set(`${home}feed.xml`, rss(items, { title: 'Tides log', home }))
    await world.phone.rename(await moveByHand(world, old, `${home}feed.xml`), 'Ebb')
    world.pages.delete(old)
    await world.sync(other)
    expect(await world.outline(other)).toEqual(['/Ebb at /ebb/feed.xml'])
  })

  testWithSuffix('a move that Homing has renamed is followed, also after signing in', async ({ world }) => {
    const { old, other } = await start(world)
    const url = await moveByHand(world, old)
    await world.rig.reader.updateFeed({ feedId: (await world.feedAt(url)).id, title: 'Ebb' })
    await world.sync()
    const third = await world.newHoming()
    await world.connect(third)
    await world.sync(other)
    for (const rig of [other, third]) expect(await world.outline(rig)).toEqual(['/Ebb at /tides/index.xml'])
    expect(await world.unreadOnPhone()).toEqual(ALL)
  })

  testWithSuffix('a move from a working address is followed once the suffix is back', async ({ world }) => {
    const { old, other } = await start(world)
    await world.phone.rename(await moveByHand(world, old), 'Ebb')
    for (const rig of [other, world.rig, other]) await world.sync(rig)
    expect(await world.outline(other)).toEqual(['/Ebb at /tides/index.xml'])
    for (const rig of [world.rig, other]) expect((await world.marks(rig)).starred).toEqual(['Tides 3'])
  })

  test('a second feed with another name is no move while the first works', async ({ world }) => {
    await world.start('Tides')
    await world.phone.markIds(await world.phone.ids(), 'read')
    await world.phone.subscribe(world.blog('Tides', { from: 4, path: 'series.xml', title: 'Series' }))
    await world.sync()
    expect(await world.outline()).toHaveLength(2)
  })

  test('a category’s feed does not follow the move of the whole blog’s', async ({ world }) => {
    const [old] = await world.start('Tides')
    const home = old.replace('feed.xml', '')
    const some = posts(1, 5, { home, topic: 'Tides' }).filter((_, index) => index % 2 === 0)
    world.pages.set(`${home}odd.xml`, rss(some, { title: 'Odd', home }))
    await world.phone.subscribe(`${home}odd.xml`)
    await world.phone.markIds(await world.phone.ids(), 'read')
    await world.sync()
    await world.move(old, 'Tides')
    await world.sync()
    const other = await world.newHoming()
    await world.connect(other)
    expect(await world.outline(other)).toEqual(['/Odd at /tides/odd.xml', '/Tides log at /tides/index.xml'])
  })
})

testOn('freshrss')('a moved feed keeps its new name on the server while the list leaves it out', async ({ world }) => {
  const [old] = await world.start('Tides')
  const url = await world.move(old, 'Tides')
  await world.sync()
  await world.sync()
  await world.phone.rename(url, 'Sailing')
  world.server.feeds[0].hidden = true
  await world.sync()
  world.server.feeds[0].hidden = false
  await world.sync()
  await world.expectOutline(['/Sailing at /tides/index.xml'])
})
