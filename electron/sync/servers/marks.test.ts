import { describe, expect } from 'vitest'
import { MINUTE, SECOND } from '../../../shared/time'
import { CALLS, CUT, isCall, SERVERS, testOn } from '../../testing/sync/world'

const titlesUpTo = (topic: string, last: number) => Array.from({ length: last }, (_, index) => `${topic} ${index + 1}`)

describe.each(SERVERS)('%s: marks', (kind) => {
  const test = testOn(kind)

  test('sync in both directions, when set and when cleared', async ({ world }) => {
    await world.start('Tides')
    for (const mark of ['read', 'starred'] as const) await world.phone.mark(['Tides 1', 'Tides 2'], mark)
    await world.sync()
    await world.phone.mark('Tides 1', 'read', false)
    await world.phone.mark('Tides 2', 'starred', false)
    await world.mark('Tides 2', 'read', false)
    await world.mark('Tides 1', 'starred', false)
    await world.mark('Tides 3', 'read')
    await world.mark('Tides 4', 'starred')
    await world.sync()
    await world.expectMarks({ read: ['Tides 3'], starred: ['Tides 4'] })
  })

  test('reach the server within seconds, in one batch', async ({ world }) => {
    await world.start('Tides')
    world.requests = []
    for (const title of titlesUpTo('Tides', 3)) await world.mark(title, 'read')
    await world.rig.pass(3 * SECOND)
    await world.expectMarks({ read: titlesUpTo('Tides', 3) })
    // Miniflux's Google Reader API takes two requests. It toggles marks, so Homing reads them first.
    expect(world.requests.filter((request) => !isCall(request, /\/token/)).length).toBeLessThanOrEqual(2)
  })

  test('stay set when both sides set them, even if a reply is lost', async ({ world }) => {
    await world.start('Tides')
    for (const mark of ['read', 'starred'] as const) {
      await world.phone.mark('Tides 1', mark)
      await world.mark(['Tides 1', 'Tides 2'], mark)
    }
    for (const lost of [1, 2, 3]) {
      let sent = 0
      world.interfere = (request, pass) =>
        pass().then((page) => (isCall(request, CALLS.mark) && ++sent === lost ? CUT : page))
      await world.rig.reader.sync()
    }
    world.interfere = null
    await world.sync()
    await world.expectMarks({ read: titlesUpTo('Tides', 2), starred: titlesUpTo('Tides', 2) })
  })

  test('are kept when their feed is first sent to the server', async ({ world }) => {
    await world.rig.subscribe(world.blog('Tides'))
    await world.mark('Tides 5', 'read')
    await world.connect()
    await world.expectMarks({ read: ['Tides 5'] })
  })

  test('reach the server at quit', async ({ world }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    await world.rig.restart(async () => expect((await world.marks(world.phone)).starred).toEqual(['Tides 1']))
  })

  test('are pushed in batches that the server accepts, and pulled in bulk', { timeout: 180_000 }, async ({ world }) => {
    const { rig, phone } = world
    await phone.subscribe(world.blog('Tides', { from: -1099, to: 0 }))
    await world.connect()
    const { seen } = await rig.reader.listArticles({ limit: 1 })
    const { undoId } = await rig.reader.markAllRead({ seen })
    world.requests = []
    await world.sync()
    expect(world.requests.filter((request) => isCall(request, CALLS.mark)).length).toBeLessThanOrEqual(6)
    expect((await world.marks(phone)).read).toHaveLength(1100)
    await rig.reader.undo({ undoId })
    await world.sync()
    await phone.markIds((await phone.ids()).slice(100), 'read')
    world.requests = []
    await world.sync()
    expect(await rig.reader.getCounts()).toMatchObject({ unread: 100 })
    if (world.login.protocol === 'google-reader')
      expect(world.requests.filter((request) => isCall(request, CALLS.items))).toHaveLength(1)
  })

  test('that rules make on synced posts go to the server, and the posts can be searched', async ({ world }) => {
    await world.rig.reader.saveRule({
      rule: { field: 'title', contains: 'tides 2', scope: { kind: 'all' }, action: 'star' },
    })
    await world.start('Tides')
    await world.expectMarks({ starred: ['Tides 2'] })
    expect(await world.rig.titles({ search: '"week 4"' })).toEqual(['Tides 4'])
  })

  test('are counted as pending while offline, and sent afterwards', async ({ world }) => {
    const { rig } = world
    const [url] = await world.start('Tides')
    rig.web.online = false
    await world.mark(['Tides 1', 'Tides 2'], 'read')
    await rig.reader.updateFeed({ feedId: (await world.feedAt(url)).id, title: 'Ebb' })
    await rig.restart()
    expect(await rig.reader.getSync()).toMatchObject({ pending: 3, error: 'This computer is offline.' })
    rig.web.online = true
    await rig.pass(MINUTE)
    await world.expectMarks({ read: ['Tides 1', 'Tides 2'] })
    await world.expectOutline(['/Ebb at /tides/feed.xml'])
    expect(rig.events.findLast(({ type }) => type === 'sync')).toMatchObject({ sync: { pending: 0, error: null } })
  })

  test('cost few requests when nothing has changed, also in the first round after a launch', async ({ world }) => {
    await world.start('Tides', 'Winds')
    await world.mark('Tides 1', 'read')
    await world.mark('Tides 2', 'starred')
    await world.sync()
    // A real server keeps the labels of earlier tests, and each costs a request.
    const labels = world.requests.filter((request) => isCall(request, /ids.*label/)).length
    for (const round of [() => world.sync(), () => world.rig.restart()]) {
      world.requests = []
      await round()
      expect(world.requests.length).toBeGreaterThan(0)
      expect(world.requests.length).toBeLessThanOrEqual(world.login.protocol === 'google-reader' ? 6 + labels : 12)
    }
  })
})
