import { describe, expect } from 'vitest'
import { MINUTE } from '../../../shared/time'
import { CUT, SERVERS, testOn, TIDES } from '../../testing/sync/world'

describe.each(SERVERS)('%s: signing in', (kind) => {
  const test = testOn(kind)

  test('merges the feeds and marks of both sides, and deletes nothing', async ({ world }) => {
    const { rig, phone } = world
    const [here, there] = [world.blog('Here'), world.blog('There')]
    const both = world.blog('Both', { title: 'Salt & Pepper, Ltd' })
    for (const url of [here, both]) await rig.subscribe(url)
    await phone.subscribe(there, 'Sea')
    await phone.subscribe(both, 'Food')
    await world.mark('Here 1', 'starred')
    await world.mark('Both 1', 'read')
    await phone.mark('Both 2', 'read')
    await phone.mark('There 3', 'starred')
    await world.connect()
    await world.expectOutline([
      '/Here log at /here/feed.xml',
      'Food/Salt & Pepper, Ltd at /both/feed.xml',
      'Sea/There log at /there/feed.xml',
    ])
    await world.expectMarks({ read: ['Both 1', 'Both 2'], starred: ['Here 1', 'There 3'] })
    expect(await rig.articles()).toHaveLength(15)
    expect(await rig.reader.getSync()).toMatchObject({ pending: 0, lastSyncedAt: rig.clock.now(), notices: [] })
  })

  test('finds the API from the address in the browser', async ({ world }) => {
    const isFreshRss = world.login.url.endsWith('.php')
    const url = isFreshRss
      ? world.login.url.replace('api/greader.php', 'i/?a=reader&get=c_2')
      : `${world.login.url}/unread`
    expect(await world.rig.reader.connectSync({ ...world.login, url })).toEqual({ status: 'connected' })
    const first = world.requests.find(({ headers, body }) => body ?? headers.authorization ?? headers['x-auth-token'])
    expect(first?.url.replace(world.login.url, '')).toMatch(
      /^\/(accounts\/ClientLogin|v1\/me|v2\/authentication.json)$/,
    )
  })

  test('with a wrong password changes nothing', async ({ world }) => {
    const result = await world.rig.reader.connectSync({ ...world.login, password: 'wrong' })
    expect(result).toEqual({ status: 'failed', message: expect.stringContaining('turned down') })
    expect(await world.rig.reader.getSync()).toBeNull()
  })

  test('and out again keeps the library, sends pending changes, and makes no more requests', async ({ world }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    await world.rig.reader.disconnectSync()
    world.requests = []
    await world.rig.pass(20 * MINUTE)
    await world.expectOutline([TIDES])
    await world.expectMarks({ starred: ['Tides 1'] })
    expect([await world.rig.reader.getSync(), world.requests]).toEqual([null, []])
  })

  test('again after signing out sends the changes that could not be sent, and deletes nothing', async ({ world }) => {
    const { reader } = world.rig
    const [, winds] = await world.start('Tides', 'Winds')
    await world.mark('Tides 1', 'starred')
    await world.sync()
    world.interfere = () => CUT
    await world.mark('Tides 1', 'starred', false)
    expect(await reader.disconnectSync()).toEqual({ waiting: 1 })
    await reader.unsubscribe({ feedIds: [(await world.feedAt(winds)).id] })
    world.interfere = null
    await world.connect()
    await world.expectMarks({})
    expect([(await world.phone.feeds()).length, await world.notices()]).toEqual([2, ['kept: Winds log']])
  })

  test('does not send a feed that has a password', async ({ world }) => {
    const feedId = await world.rig.subscribe(world.blog('Diary'))
    await world.rig.reader.updateFeed({ feedId, credentials: { username: 'me', password: 'mine' } })
    await world.connect()
    expect(await world.phone.feeds()).toEqual([])
    expect(await world.rig.reader.getSync()).toMatchObject({ pending: 0 })
  })
})
