import { describe, expect } from 'vitest'
import { DAY, MINUTE, SECOND } from '../../../shared/time'
import { status } from '../../testing/samples'
import { CALLS, CUT, isCall, SERVERS, testOn, TIDES } from '../../testing/sync/world'

describe.each(SERVERS)('%s: nothing is lost', (kind) => {
  const test = testOn(kind)

  test('when both sides change the same thing: the pending local change wins', async ({ world }) => {
    const { rig, phone } = world
    const [url] = await world.start('Tides')
    await phone.mark('Tides 1', 'read')
    await phone.rename(url, 'Theirs')
    await phone.file(url, 'Sea')
    await world.mark('Tides 1', 'read')
    await world.mark('Tides 1', 'read', false)
    await rig.reader.updateFeed({ feedId: (await world.feedAt(url)).id, title: 'Ours' })
    await world.sync()
    await world.expectMarks({})
    await world.expectOutline(['Sea/Ours at /tides/feed.xml'])
  })

  test('when a mark is changed while it is being pushed or pulled', async ({ world }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    await world.phone.mark('Tides 2', 'read')
    const meanwhile = new Map([
      [CALLS.mark, () => world.mark('Tides 1', 'starred', false)],
      [CALLS.starred, () => world.mark('Tides 2', 'read').then(() => world.mark('Tides 2', 'read', false))],
    ])
    world.interfere = async (request, pass) => {
      for (const [call, act] of meanwhile) if (isCall(request, call) && meanwhile.delete(call)) await act()
      return pass()
    }
    await world.sync()
    await world.expectMarks({})
    expect(meanwhile.size).toBe(0)
  })

  test('when replies are lost after the server has acted, and the reader then reverses the change', async ({
    world,
  }) => {
    const { rig } = world
    const [url] = await world.start('Tides')
    const feedId = (await world.feedAt(url)).id
    await rig.reader.refresh({})
    const loseReply = async (call: RegExp) => {
      world.interfere = (request, pass) => pass().then((page) => (isCall(request, call) ? CUT : page))
      await rig.reader.sync()
      expect((await rig.reader.getSync())?.error).toMatch(/cannot be reached/)
      world.interfere = null
    }
    await world.mark('Tides 1', 'read')
    await loseReply(CALLS.mark)
    await world.mark('Tides 1', 'read', false)
    await rig.reader.updateFeed({ feedId, title: 'Ebb' })
    await loseReply(CALLS.edit)
    await rig.reader.updateFeed({ feedId, title: '' })
    const winds = await rig.subscribe(world.blog('Winds'))
    await loseReply(CALLS.subscribe)
    await rig.reader.unsubscribe({ feedIds: [winds] })
    await world.sync()
    await world.expectOutline([TIDES])
    await world.mark('Tides 2', 'read')
    const { undoId } = await rig.reader.unsubscribe({ feedIds: [feedId] })
    await loseReply(CALLS.unsubscribe)
    await rig.reader.undo({ undoId })
    await world.sync()
    await world.expectOutline([TIDES])
    await world.expectMarks({ read: ['Tides 2'] })
  })

  test('when the token expires in the middle of a round', async ({ world }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    world.interfere = (request, pass) => {
      if (isCall(request, /ClientLogin|v1\/me|authentication/)) world.interfere = null
      return isCall(request, CALLS.mark) ? status(401) : pass()
    }
    await world.sync()
    await world.expectMarks({ starred: ['Tides 1'] })
  })

  test.for([
    ['a 500', status(500), /having trouble/],
    ['a 503', status(503), /having trouble/],
    ['a 429', status(429), /wait/],
    ['a proxy’s page', { body: '<html>Sign in to the Wi-Fi</html>' }, /makes no sense/],
    ['an empty reply', { body: '' }, /makes no sense/],
    ['an empty object', { body: '{}' }, /makes no sense/],
  ] as const)('when marks are answered with %s', async ([, page, error], { world }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    world.interfere = () => page
    await world.rig.pass(3 * SECOND)
    await world.rig.reader.sync()
    expect(await world.rig.reader.getSync()).toMatchObject({ pending: 1, error: expect.stringMatching(error) })
    world.interfere = null
    await world.rig.pass(16 * MINUTE)
    await world.expectMarks({ starred: ['Tides 1'] })
  })

  test('when the server sends Retry-After, and no request is made before that time', async ({ world }) => {
    await world.start('Tides')
    world.interfere = () => status(429, { 'retry-after': '3600' })
    await world.rig.reader.sync()
    world.interfere = null
    world.requests = []
    await world.mark('Tides 1', 'starred')
    await world.rig.sleep(50 * MINUTE)
    await world.rig.reader.sync()
    expect(world.requests).toEqual([])
    await world.rig.sleep(11 * MINUTE)
    await world.expectMarks({ starred: ['Tides 1'] })
  })

  test.for([
    ['empty', (list: unknown[]) => list.slice(0, 0)],
    ['missing its first entry', (list: unknown[]) => list.slice(1)],
  ] as const)('when every list is %s', async ([, shorten], { world }) => {
    await world.start('Tides', 'Winds', 'Stars')
    await world.mark(['Tides 1', 'Winds 1'], 'starred')
    await world.sync()
    const before = await world.outline()
    // Feedbin reports marks only in its lists of ids.
    for (const lists of kind === 'feedbin'
      ? [CALLS.feeds, CALLS.items]
      : [CALLS.feeds, CALLS.ids, new RegExp(`${CALLS.ids.source}|${CALLS.items.source}`)]) {
      world.interfere = async (request, pass) => {
        const page = await pass()
        if (!isCall(request, lists)) return page
        const reply = JSON.parse(String(page.body)) as object
        if (Array.isArray(reply)) return { body: JSON.stringify(shorten(reply)) }
        const fields = Object.entries(reply)
        const cut = fields.map(([name, value]) => [name, Array.isArray(value) ? shorten(value) : value])
        return { body: JSON.stringify(Object.fromEntries(cut)) }
      }
      await world.sync()
      await world.expectOutline(before)
      await world.expectMarks({ starred: ['Tides 1', 'Winds 1'] })
    }
    world.interfere = null
    await world.phone.mark('Tides 1', 'starred', false)
    await world.phone.mark('Winds 2', 'read')
    await world.mark('Stars 5', 'read')
    await world.sync()
    await world.expectMarks({ read: ['Stars 5', 'Winds 2'], starred: ['Winds 1'] })
    expect(await world.notices()).toEqual([])
  })

  test('when a list is truncated', async ({ world }) => {
    await world.start('Tides')
    for (const call of [CALLS.feeds, CALLS.ids, CALLS.items]) {
      world.interfere = (request, pass) =>
        pass().then((page) => (isCall(request, call) ? { body: String(page.body).slice(0, -3) } : page))
      await world.rig.reader.sync()
      expect((await world.rig.reader.getSync())?.error).toMatch(/makes no sense/)
    }
    await world.expectOutline([TIDES])
    await world.expectMarks({})
  })

  test.for([-400, 400])('when Homing’s clock is wrong by %i days', async (days, { world }) => {
    await world.start('Tides')
    world.rig.clock.jump(days * DAY)
    await world.phone.subscribe(world.blog('Winds'))
    await world.phone.mark(['Tides 1', 'Winds 1'], 'read')
    await world.rig.pass(MINUTE)
    await world.expectMarks({ read: ['Tides 1', 'Winds 1'] })
    expect(await world.rig.articles()).toHaveLength(10)
  })
})
