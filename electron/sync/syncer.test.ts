import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { HOUR, MINUTE, SECOND } from '../../shared/time'
import { redirect, status } from '../testing/samples'
import { CUT, isCall, testOn, type World } from '../testing/sync/world'

const test = testOn('freshrss')
const rounds = (world: World) => world.requests.filter((request) => isCall(request, /subscription\/list/)).length

describe('signing in', () => {
  const messageFor = async (world: World, url = 'reader.example') => {
    const result = await world.rig.reader.connectSync({ ...world.login, url })
    return result.status === 'failed' ? result.message : result.status
  }

  test('says what is wrong, and sends the password only to an API', async ({ world }) => {
    world.rig.web.dns.set('nowhere.example', [])
    world.rig.web.serve({
      'page.example': { body: '<!doctype html><title>Any page</title>' },
      'expired.example': { error: 'net::ERR_CERT_DATE_INVALID' },
      'down.example': status(502),
      'moved.example': ({ url }) => redirect(307, url.replace('moved.example', 'reader.example')),
    })
    expect(await messageFor(world, 'ftp://reader.example')).toMatch(/not a web address/)
    expect(await messageFor(world, 'nowhere.example')).toMatch(/No server goes by this name/)
    expect(await messageFor(world, 'page.example/blog/')).toMatch(/no sync server at this address/)
    expect(await messageFor(world, 'expired.example')).toMatch(/certificate cannot be trusted/)
    expect(await messageFor(world, 'down.example')).toMatch(/having trouble/)
    expect(await messageFor(world, 'moved.example')).toMatch(/on to another site/)
    world.server.apiEnabled = false
    expect(await messageFor(world)).toMatch(/API is turned off/)
    expect(world.requests.filter((request) => isCall(request, /Passwd/))).toEqual([])
    world.server.apiEnabled = true
    world.interfere = (request) =>
      world.server.answer({ ...request, headers: { ...request.headers, authorization: '' } })
    expect(await messageFor(world)).toMatch(/Authorization header/)
    expect(await world.rig.reader.getSync()).toBeNull()
  })

  test('warns of plain http to a public host alone', async ({ world: { rig, login } }) => {
    const urls = ['http://reader.example', 'reader.example', 'http://nas.local:8080', 'nas:8080', 'http://']
    const checks = await Promise.all(urls.map((url) => rig.reader.checkSyncAddress({ url })))
    expect(checks.map(({ insecure }) => insecure)).toEqual([true, false, false, false, false])
    await rig.reader.connectSync({ ...login, url: 'http://reader.example' })
    expect(await rig.reader.getSync()).toMatchObject({ insecure: true })
  })

  test('uses https where the server redirects to it', async ({ world }) => {
    world.interfere = ({ url }, pass) =>
      url.startsWith('http:') ? redirect(301, url.replace('http', 'https')) : pass()
    expect(await messageFor(world, 'http://reader.example/')).toBe('connected')
    expect(world.requests.filter(({ url }) => url.startsWith('http:'))).toHaveLength(1)
  })

  test('again with a changed password keeps what was waiting', async ({ world }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    await world.sync()
    world.server.password = world.login.password = 'a newer one'
    world.server.expireTokens()
    await world.mark('Tides 1', 'starred', false)
    await world.rig.pass(HOUR)
    expect(await world.rig.reader.getSync()).toMatchObject({ needsPassword: true, pending: 1 })
    expect(world.requests.filter((request) => isCall(request, /Passwd/))).toHaveLength(2)
    await world.connect()
    await world.expectMarks({})
  })
})

test('the password and the token stay out of logs, files and events, and go to no other origin', async ({ world }) => {
  const { rig, server } = world
  await world.start('Tides')
  const elsewhere: unknown[] = []
  rig.web.serve({ 'elsewhere.example': (request) => (elsewhere.push(request), status(401)) })
  world.interfere = ({ url }) => redirect(307, url.replace('reader.example', 'elsewhere.example'))
  await world.mark('Tides 1', 'read')
  await rig.pass(3 * SECOND)
  await rig.reader.sync()
  const files = readdirSync(rig.directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1'))
  const seen = JSON.stringify([rig.logged, rig.events, elsewhere, stored, await rig.reader.exportOpml()])
  expect(elsewhere).not.toEqual([])
  for (const secret of [
    server.password,
    server.password.replaceAll(' ', '+'),
    server.googleReader.token.slice(6),
    'ZZZZZZZZ',
  ]) {
    expect(seen).not.toContain(secret)
  }
})

test('signing out leaves no password or token in the catalogue’s files, though changes wait', async ({ world }) => {
  const { rig, server } = world
  await world.start('Tides')
  await rig.restart()
  const holds = (secret: string) =>
    readdirSync(rig.directory)
      .filter((name) => name.startsWith('catalogue'))
      .some((name) => readFileSync(join(rig.directory, name)).includes(Buffer.from(secret).toString('hex')))
  const secrets = [server.password, server.googleReader.token]
  expect(secrets.map(holds)).toEqual([true, true])
  world.interfere = () => CUT
  await world.mark('Tides 1', 'starred')
  await rig.reader.disconnectSync()
  expect(secrets.map(holds)).toEqual([false, false])
})

test('feeds that FreshRSS is told not to show stay, and Homing polls them itself', async ({ world }) => {
  const { rig, server } = world
  const [tides] = await world.start('Tides', 'Winds')
  await rig.reader.refresh({})
  for (const feed of server.feeds) feed.hidden = true
  server.purge(({ title }) => title.startsWith('Winds'))
  await world.sync()
  world.blog('Tides', { to: 6 })
  await rig.sleep(2 * HOUR)
  expect([(await world.outline()).length, await world.notices(), server.feeds.length]).toEqual([2, [], 2])
  expect(await rig.titles({ feedId: (await world.feedAt(tides)).id })).toContain('Tides 6')
})

testOn('miniflux 2.2')('a user name outside ASCII signs in', async ({ world }) => {
  world.server.username = world.login.username = 'josé日本'
  await world.connect()
})

testOn('feedbin')('Feedbin is known by its address, and asked at that of its API', async ({ world }) => {
  world.rig.web.serve({ 'api.feedbin.com': (request) => world.server.answer(request) })
  const { username, password } = world.login
  expect(await world.rig.reader.connectSync({ url: 'feedbin.com', username, password })).toEqual({
    status: 'connected',
  })
  await world.sync()
})

testOn('feedbin')(
  'Feedbin’s stars in feeds that it no longer follows arrive, and can be taken off',
  async ({ world }) => {
    const url = world.blog('Winds')
    await world.phone.subscribe(url)
    await world.phone.mark(['Winds 1', 'Winds 2'], 'starred')
    await world.phone.unsubscribe(url)
    const [tides] = await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    await world.rig.reader.unsubscribe({ feedIds: [(await world.feedAt(tides)).id] })
    await world.sync()
    await world.sync()
    expect([await world.phone.feeds(), await world.rig.titles({ view: 'starred' })]).toMatchObject([[], { length: 3 }])
    await world.mark(['Winds 1', 'Tides 1'], 'starred', false)
    await world.sync()
    expect((await world.marks(world.phone)).starred).toEqual(['Winds 2'])
  },
)

test('a round runs at launch, on waking, on refresh and every 15 minutes', async ({ world }) => {
  const { rig } = world
  await world.start('Tides')
  const causes = [
    () => rig.restart(),
    async () => rig.engine.wake(),
    () => rig.reader.refresh({}),
    () => rig.pass(16 * MINUTE),
  ]
  for (const cause of causes) {
    world.requests = []
    await cause()
    await rig.settle()
    expect(rounds(world)).toBe(1)
  }
})

test('`sync` waits for a round that began after it was called', async ({ world }) => {
  await world.start('Tides')
  let later: Promise<void> | undefined
  world.interfere = async (request, pass) => {
    const page = await pass()
    if (!later && isCall(request, /ids.*starred/)) {
      await world.phone.mark('Tides 1', 'starred')
      later = world.rig.reader.sync()
    }
    return page
  }
  await world.rig.reader.sync()
  await later
  await world.expectMarks({ starred: ['Tides 1'] })
})

test('quitting waits three seconds at most for a server that does not answer', async ({ world }) => {
  const { rig } = world
  await world.start('Tides')
  await world.mark('Tides 1', 'read')
  const asked = Promise.withResolvers<void>()
  world.interfere = () => (asked.resolve(), new Promise(() => {}))
  const closed = rig.engine.close()
  await asked.promise
  await rig.clock.advance(3 * SECOND)
  await closed
  world.interfere = null
  await rig.open()
  await world.expectMarks({ read: ['Tides 1'] })
})

test('a synced feed is polled daily, and as usual once the server has been away for hours', async ({ world }) => {
  const { rig } = world
  // While the server brings nothing, the three busiest feeds are polled to see whether it should.
  for (const topic of ['Winds', 'Stars', 'Dunes']) await world.phone.subscribe(world.blog(topic, { to: 9 }))
  const [url] = await world.start('Tides')
  const pollsIn = async (hours: number) => {
    const before = rig.web.hits(url).length
    for (let hour = 0; hour < hours; hour++) await rig.sleep(HOUR + 10 * MINUTE)
    return rig.web.hits(url).length - before
  }
  expect(await pollsIn(1)).toBe(1)
  expect(await pollsIn(19)).toBe(0)
  expect(await pollsIn(4)).toBe(1)
  world.interfere = () => CUT
  expect(await pollsIn(2)).toBe(0)
  expect(await pollsIn(6)).toBeGreaterThan(3)
})

test('the first sync stores unread and starred posts first, and announces none', async ({ world }) => {
  const { rig, phone } = world
  const url = world.blog('Tides', { to: 2 })
  await rig.reader.updateFeeds({ feedIds: [await rig.subscribe(url)], notify: true })
  await phone.subscribe(world.blog('Tides', { to: 6 }))
  await phone.mark(['Tides 4', 'Tides 5', 'Tides 6'], 'read')
  await phone.mark('Tides 4', 'starred')
  let early: string[] | undefined
  world.interfere = async (request, pass) => {
    if (isCall(request, /s=feed/)) early ??= await rig.titles()
    return pass()
  }
  await world.connect()
  expect([early, rig.announced]).toEqual([['Tides 4', 'Tides 3', 'Tides 2', 'Tides 1'], []])
  world.blog('Tides', { to: 8 })
  await world.server.poll()
  await phone.mark('Tides 8', 'read')
  await world.sync()
  expect(rig.announced.map(({ title }) => title)).toEqual(['Tides 7'])
})

test('a public server’s subscription in a private network is not polled, nor are its pages and pictures fetched', async ({
  world,
}) => {
  await world.phone.subscribe(world.blog('Tides'))
  const url = 'http://bridge.internal/tides.xml'
  for (const feed of world.server.feeds) feed.url = url
  for (const item of world.server.items.values()) {
    item.url = `http://bridge.internal/${item.id}`
    item.html = `<p>It begins […]</p><img src="http://bridge.internal/${item.id}.png">`
  }
  await world.connect()
  await world.rig.sleep(2 * HOUR)
  const inside = world.rig.web.requests.filter((request) => request.url.includes('.internal'))
  expect([inside, (await world.rig.articles()).length]).toEqual([[], 5])
})

test('a feed that only the server can fetch has its new posts announced', async ({ world }) => {
  const { rig } = world
  const url = world.blog('Tides')
  await world.phone.subscribe(url)
  rig.web.serve({ [url]: status(403) })
  await world.connect()
  await rig.reader.updateFeeds({ feedIds: [(await world.feedAt(url)).id], notify: true })
  world.blog('Tides', { to: 6 })
  await world.server.poll()
  await world.sync()
  expect(rig.announced.map(({ title }) => title)).toEqual(['Tides 6'])
})
