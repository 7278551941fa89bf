import { describe, expect } from 'vitest'
import { DAY, SECOND } from '../../../shared/time'
import { CALLS, isCall, SERVERS, testOn, TIDES } from '../../testing/sync/world'

const MOVED = '/Tides log at /tides/index.xml'
const tides = (...numbers: number[]) => numbers.map((number) => `Tides ${number}`)

describe.each(SERVERS)('%s: a move', (kind) => {
  const test = testOn(kind)

  test('is made on the server too, keeping the name, folder and marks', async ({ world }) => {
    const [old] = await world.start('Tides')
    await world.phone.file(old, 'Sea')
    await world.phone.rename(old, 'Ebb')
    await world.phone.mark(tides(1, 2), 'read')
    await world.phone.mark('Tides 3', 'starred')
    await world.move(old, 'Tides', { to: 6 })
    await world.sync()
    await world.expectOutline(['Sea/Ebb at /tides/index.xml'])
    await world.expectMarks({ read: tides(1, 2), starred: tides(3) })
    expect([(await world.rig.articles()).length, await world.notices()]).toEqual([6, []])
  })

  test('loses no post on the phone, and shows none there twice as unread', async ({ world }) => {
    const [old] = await world.start('Tides')
    await world.phone.mark(tides(1, 3), 'read')
    await world.move(old, 'Tides', { from: 3, to: 7, newIds: true })
    for (let round = 0; round < 2; round++) {
      await world.sync()
      expect(await world.unreadOnPhone()).toEqual(tides(2, 4, 5, 6, 7))
      expect((await world.marks()).read).toEqual(tides(1, 3))
    }
    expect((await world.phone.items()).map(({ title }) => title)).toContain('Tides 1')
    expect(await world.outline(world.phone)).toEqual(world.movesInPlace ? [MOVED] : [TIDES, MOVED])
    expect(await world.notices()).toEqual(world.movesInPlace ? [] : ['left: Tides log'])

    await world.mark('Tides 3', 'read', false)
    await world.mark('Tides 4', 'read')
    await world.sync()
    expect(await world.unreadOnPhone()).toEqual(tides(2, 3, 5, 6, 7))
  })

  test('leaves the old subscription on the server until the reader agrees to lose its posts', async ({
    world,
    skip,
  }) => {
    skip(world.movesInPlace, 'This server changes the address, so there is no old subscription')
    const [old] = await world.start('Tides')
    // An empty list of the old subscription's items must not be taken as proof that it has no posts.
    world.interfere = (request, pass) => (isCall(request, /ids.*s=feed\/1&/) ? { body: '{"itemRefs":[]}' } : pass())
    await world.move(old, 'Tides', { from: 3, to: 7 })
    await world.sync()
    world.interfere = null
    expect((await world.rig.reader.getSync())?.notices).toMatchObject([{ kind: 'left', posts: 2 }])
    await world.agree('left')
    await world.expectOutline([MOVED])
    expect([(await world.rig.articles()).length, await world.notices()]).toEqual([7, []])
  })

  test('keeps the old subscription for good once its notice is dismissed', async ({ world, skip }) => {
    skip(world.movesInPlace, 'This server changes the address, so there is no old subscription')
    const [old] = await world.start('Tides')
    await world.move(old, 'Tides', { from: 3, to: 7 })
    await world.sync()
    await world.rig.reader.answerSync({ kind: 'left', keep: false })
    await world.rig.restart()
    expect([await world.outline(world.phone), await world.notices()]).toEqual([[TIDES, MOVED], []])
  })

  test('brings the marks of posts that were skipped while the feed was unsubscribed', async ({ world, skip }) => {
    skip(kind === 'real', 'Only a stand-in can be made to poll')
    const [old] = await world.start('Tides')
    await world.phone.mark('Tides 1', 'starred')
    await world.sync()
    await world.rig.reader.unsubscribe({ feedIds: [(await world.feedAt(old)).id] })
    await world.rig.settle()
    world.blog('Tides', { to: 6 })
    await world.server.poll()
    await world.rig.reader.refresh({})
    await world.rig.subscribe(old)
    await world.move(old, 'Tides', { to: 6 })
    await world.sync()
    await world.phone.mark('Tides 6', 'starred')
    await world.sync()
    await world.expectMarks({ starred: tides(1, 6) })
  })

  test('that was made while signed out deletes no post at sign-in', async ({ world }) => {
    const old = world.blog('Tides')
    await world.phone.subscribe(old)
    await world.rig.subscribe(old)
    await world.move(old, 'Tides', { from: 3, to: 7 })
    await world.connect()
    expect(await world.unreadOnPhone()).toEqual(tides(1, 2, 3, 4, 5, 6, 7))
  })

  test('loses no post while the server cannot fetch the new address', async ({ world }) => {
    const [old] = await world.start('Tides')
    world.pages.delete(await world.move(old, 'Tides'))
    await world.sync()
    expect(await world.unreadOnPhone()).toEqual(tides(1, 2, 3, 4, 5))
  })

  test.for([1, 3])(
    'is followed by another Homing too, when the new feed begins at post %i',
    async (from, { world }) => {
      const [old] = await world.start('Tides')
      const other = await world.newHoming()
      await world.connect(other)
      const { id } = await world.feedAt(old, other)
      await world.mark('Tides 3', 'starred', true, other)
      const url = await world.move(old, 'Tides', { from, to: 6, newIds: true })
      await world.sync()
      const third = await world.newHoming()
      await world.connect(third)
      for (const rig of [other, world.rig, third, other]) await world.sync(rig)
      for (const rig of [other, world.rig, third]) {
        expect(await world.outline(rig)).toEqual([MOVED])
        expect([await world.marks(rig), (await rig.articles()).length]).toEqual([{ read: [], starred: tides(3) }, 6])
      }
      expect([(await world.feedAt(url, other)).id, await world.unreadOnPhone()]).toEqual([id, tides(1, 2, 3, 4, 5, 6)])
    },
  )

  test.for(['phone', 'Homing'])('does not restore the only star, if %s removed it', async (who, { world }) => {
    const [old] = await world.start('Tides')
    await world.phone.mark('Tides 1', 'starred')
    const other = await world.newHoming()
    await world.connect(other)
    await world.sync()
    await (who === 'phone' ? world.phone : world).mark('Tides 1', 'starred', false)
    await world.move(old, 'Tides')
    for (const rig of [world.rig, other, world.rig]) await world.sync(rig)
    for (const rig of [world.rig, other]) {
      await world.expectMarks({}, rig)
      await world.expectOutline([MOVED], rig)
    }
  })

  test('does not restore a star that was added and removed while the Homing that moves was closed', async ({
    world,
  }) => {
    const [old] = await world.start('Tides')
    const other = await world.newHoming()
    await world.phone.mark('Tides 1', 'starred')
    await world.connect(other)
    await world.phone.mark('Tides 1', 'starred', false)
    await world.move(old, 'Tides')
    for (const rig of [world.rig, other, world.rig]) await world.sync(rig)
    for (const rig of [world.rig, other]) await world.expectMarks({}, rig)
  })

  test('does not restore a star that was removed elsewhere', async ({ world }) => {
    const [old] = await world.start('Tides')
    await world.phone.mark(tides(1, 2), 'starred')
    const other = await world.newHoming()
    await world.connect(other)
    await world.sync()
    await world.phone.mark('Tides 1', 'starred', false)
    await world.move(old, 'Tides')
    for (const rig of [world.rig, other, world.rig]) await world.sync(rig)
    for (const rig of [world.rig, other]) await world.expectMarks({ starred: tides(2) }, rig)
  })

  test('that the reader makes by hand on the phone loses no star', async ({ world }) => {
    const [old] = await world.start('Tides')
    await world.mark(tides(1, 2), 'starred')
    await world.mark(tides(1, 2), 'read')
    await world.sync()
    await world.phone.unsubscribe(old)
    await world.phone.subscribe(world.blog('Tides', { path: 'index.xml' }))
    await world.phone.markIds(await world.phone.ids(), 'read')
    await world.sync()
    await world.expectOutline([MOVED])
    await world.expectMarks({ read: tides(1, 2, 3, 4, 5), starred: tides(1, 2) })
  })

  test('is not inferred from a second feed of the same name that has only some of the posts', async ({ world }) => {
    await world.start('Tides')
    await world.phone.markIds(await world.phone.ids(), 'read')
    await world.phone.subscribe(world.blog('Tides', { from: 2, to: 3, path: 'index.xml' }))
    await world.sync()
    await world.expectOutline([TIDES, MOVED])
  })

  test('onto another subscription leaves one on the server, with the marks of both', async ({ world }) => {
    const duplicate = world.blog('Tides', { path: 'index.xml', title: 'Tides again' })
    await world.phone.subscribe(duplicate)
    await world.phone.mark('Tides 1', 'starred')
    const [old] = await world.start('Tides')
    const feedId = (await world.feedAt(old)).id
    const second = (await world.rig.articles({ feedId })).filter(({ title }) => title === 'Tides 2')
    await world.rig.reader.setStarred({ ids: second.map(({ id }) => id), starred: true })
    await world.rig.reader.updateFeed({ feedId, url: duplicate })
    await world.rig.pass(3 * SECOND)
    await world.sync()
    await world.expectOutline([MOVED])
    await world.expectMarks({ starred: tides(1, 2) })
  })

  test('that is undone gives the phone its unread posts back, and leaves no notice', async ({ world }) => {
    const [old] = await world.start('Tides')
    const url = world.blog('Tides', { from: 3, to: 5, path: 'index.xml' })
    await world.rig.reader.updateFeed({ feedId: (await world.feedAt(old)).id, url })
    await world.sync()
    await world.undoMove()
    expect(await world.notices()).toEqual([])
    await world.sync()
    await world.expectOutline([TIDES])
    expect([await world.unreadOnPhone(), await world.notices()]).toEqual([tides(1, 2, 3, 4, 5), []])
    await world.expectMarks({})
  })

  test('that is undone leaves none of the wrong blog’s posts on the server', async ({ world }) => {
    const [old] = await world.start('Tides')
    await world.rig.reader.updateFeed({ feedId: (await world.feedAt(old)).id, url: world.blog('Bonus', { to: 2 }) })
    await world.sync()
    await world.undoMove()
    await world.sync()
    await world.expectOutline([TIDES])
    expect((await world.phone.items()).map(({ title }) => title).toSorted()).toEqual(tides(1, 2, 3, 4, 5))
  })

  test('that was undone raises a notice if another device leaves only the rejected address on the server', async ({
    world,
  }) => {
    const [old] = await world.start('Tides')
    const wrong = world.blog('Bonus', { to: 2 })
    await world.rig.reader.updateFeed({ feedId: (await world.feedAt(old)).id, url: wrong })
    await world.sync()
    await world.undoMove()
    await world.phone.unsubscribe(old)
    await world.sync()
    expect(await world.notices()).toEqual(['undone: Tides log', 'diverted: Tides log'])
    await world.agree('undone')
    await world.sync()
    await world.expectOutline([TIDES])
    expect(await world.notices()).toEqual([])
  })

  test('that is undone brings no more of the wrong blog’s posts', async ({ world }) => {
    const { rig } = world
    const [old] = await world.start('Tides')
    await rig.reader.updateFeed({ feedId: (await world.feedAt(old)).id, url: world.blog('Bonus', { to: 2 }) })
    await world.sync()
    await world.phone.mark('Bonus 1', 'starred')
    await world.undoMove()
    world.blog('Bonus', { to: 4 })
    await world.server.poll()
    world.requests = []
    await world.sync()
    await rig.sleep(DAY)
    expect((await rig.titles()).filter((title) => /Bonus [34]/.test(title))).toEqual([])
    expect(await world.outline()).toEqual([TIDES])
    // Removing the subscription would delete the reader's star, so Homing asks first. Feedbin alone keeps such stars.
    expect((await world.marks(world.phone)).starred).toEqual(['Bonus 1'])
    if (kind === 'feedbin') return
    expect(world.requests.filter((request) => isCall(request, CALLS.unsubscribe))).toEqual([])
    expect(await world.notices()).toContain('undone: Tides log')
    await world.agree('undone')
    await world.expectOutline([TIDES])
  })
})
