import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, vi } from 'vitest'
import { HOUR, SECOND } from '../../shared/time'
import { Database } from '../storage/catalogue/database'
import { posts, redirect, rss } from '../testing/samples'
import { CALLS, isCall, testOn, TIDES, type World } from '../testing/sync/world'

const test = testOn('freshrss')
const SECRET = { path: 'feed.xml?token=4f9c2d7e1ab84c03' }

const reasons = async ({ rig }: World) =>
  Object.fromEntries((await rig.reader.listSyncFeeds({})).map(({ title, staysLocal }) => [title, staysLocal]))

async function subscribeToAllKinds(world: World) {
  const { rig } = world
  rig.web.dns.set('wiki.corp.example', ['10.0.0.7'])
  for (const [title, url] of Object.entries({ Nas: 'http://nas.local/feed', Wiki: 'https://wiki.corp.example/feed' })) {
    rig.web.serve({ [url]: rss(posts(1, 2, { home: url, topic: title }), { title, home: url }) })
    await rig.subscribe(url)
  }
  return { paid: await rig.subscribe(world.blog('Paid', SECRET)), tides: await rig.subscribe(world.blog('Tides')) }
}

test('secret and private addresses do not reach a public server', async ({ world }) => {
  await subscribeToAllKinds(world)
  await world.connect()
  expect(await reasons(world)).toEqual({ Nas: 'private', Wiki: 'private', 'Paid log': 'secret', 'Tides log': null })
  expect(world.requests.filter((request) => isCall(request, /nas\.|wiki\.|4f9c/))).toEqual([])
  expect(await world.rig.reader.getSync()).toMatchObject({ pending: 0, notices: [] })
})

test('a review sends nothing until it ends, and its choices hold', async ({ world }) => {
  const { rig } = world
  const { paid, tides } = await subscribeToAllKinds(world)
  await rig.reader.connectSync({ ...world.login, review: true })
  world.requests = []
  expect(await reasons(world)).toMatchObject({ Wiki: 'private', 'Tides log': null })
  await rig.reader.setFeedsSent({ feedIds: [paid], sent: true })
  await rig.reader.setFeedsSent({ feedIds: [tides], sent: false })
  await rig.reader.refresh({})
  await rig.restart()
  await rig.sleep(HOUR)
  expect([world.requests, await rig.reader.getSync()]).toMatchObject([[], { reviewing: true }])
  await world.sync()
  expect(await world.outline(world.phone)).toEqual([`/Paid log at /paid/${SECRET.path}`])

  // Consent was for that server.
  await rig.reader.disconnectSync()
  await rig.reader.connectSync({ ...world.login, review: true })
  expect(await reasons(world)).toMatchObject({ 'Paid log': 'secret', 'Tides log': 'chosen' })
})

test('a name that did not resolve is sent once it does', async ({ world }) => {
  await world.rig.subscribe(world.blog('Tides'))
  world.rig.web.dns.set('blogs.example', [])
  await world.connect()
  expect(await world.phone.feeds()).toEqual([])
  world.rig.web.dns.clear()
  await world.sync()
  await world.expectOutline([TIDES])
})

test('a feed that moves to a secret address does not take it to the server', async ({ world }) => {
  const [old] = await world.start('Tides')
  await world.rig.reader.updateFeed({ feedId: (await world.feedAt(old)).id, url: world.blog('Tides', SECRET) })
  await world.sync()
  expect([await world.outline(world.phone), await world.notices()]).toEqual([[TIDES], []])
})

test.for([true, false])(
  'a secret address that the server has is removed only on request: %s',
  async (agrees, { world }) => {
    const url = world.blog('Paid', SECRET)
    await world.phone.subscribe(url)
    await world.phone.mark('Paid 1', 'starred')
    await world.rig.subscribe(url)
    await world.connect()
    expect([await world.notices(), (await world.phone.feeds()).length]).toEqual([['exposed: Paid log'], 1])
    await (agrees ? world.agree('exposed') : world.rig.reader.answerSync({ kind: 'exposed', keep: true }))
    await world.sync()
    expect([await world.notices(), (await world.phone.feeds()).length]).toEqual([[], agrees ? 0 : 1])
    expect([(await world.outline()).length, (await world.marks()).starred]).toEqual([1, ['Paid 1']])
  },
)

test('a secret address that came from the server raises no question', async ({ world }) => {
  await world.phone.subscribe(world.blog('Paid', SECRET))
  await world.connect()
  expect(await world.notices()).toEqual([])
})

test('keeping a synced feed local asks before it is removed from the server', async ({ world }) => {
  const [url] = await world.start('Tides')
  await world.rig.reader.setFeedsSent({ feedIds: [(await world.feedAt(url)).id], sent: false })
  await world.rig.pass(20 * SECOND)
  await world.sync()
  expect(world.requests.filter((request) => isCall(request, CALLS.unsubscribe))).toEqual([])
  await world.agree('exposed')
  expect([await world.outline(), await world.phone.feeds()]).toEqual([[TIDES], []])
})

test('an intranet’s name stays here though the server’s does not resolve, as behind a proxy', async ({ world }) => {
  await subscribeToAllKinds(world)
  const { web, engine } = world.rig
  const resolve = async (host: string) => web.dns.get(host) ?? []
  await engine.close()
  await world.rig.open(Object.assign(Object.create(web) as typeof web, { send: web.send.bind(web), resolve }))
  await world.connect()
  expect(await reasons(world)).toMatchObject({ Wiki: 'private', 'Tides log': null })
  expect(world.requests.filter((request) => isCall(request, /wiki\./))).toEqual([])
})

test('leaving a leaked address on the server does not send the one that has replaced it', async ({ world }) => {
  const url = world.blog('Paid', SECRET)
  await world.phone.subscribe(url)
  const feedId = await world.rig.subscribe(url)
  await world.connect()
  await world.rig.reader.updateFeed({ feedId, url: world.blog('Paid', { path: 'feed.xml?token=rotated' }) })
  await world.rig.reader.answerSync({ kind: 'exposed', keep: true })
  await world.sync()
  expect([await world.outline(world.phone), await world.notices()]).toEqual([[`/Paid log at /paid/${SECRET.path}`], []])
})

test('an address that a secret one redirects to stays here too, until the reader sends it', async ({ world }) => {
  const url = world.blog('Paid', SECRET)
  const feedId = await world.rig.subscribe(url)
  await world.connect()
  world.pages.set(url, redirect(301, world.blog('Paid', { path: 'x7kq.xml' })))
  await world.rig.reader.refresh({})
  await world.sync()
  expect([await world.outline(), await world.phone.feeds()]).toEqual([['/Paid log at /paid/x7kq.xml'], []])
  await world.rig.reader.setFeedsSent({ feedIds: [feedId], sent: true })
  await world.sync()
  await world.expectOutline(['/Paid log at /paid/x7kq.xml'])
})

test('an address that was kept local is not sent when another feed is merged into it', async ({ world }) => {
  const { reader } = world.rig
  const url = world.blog('Tides', { path: 'mine.xml' })
  await reader.setFeedsSent({ feedIds: [await world.rig.subscribe(url)], sent: false })
  const [old] = await world.start('Tides')
  await reader.updateFeed({ feedId: (await world.feedAt(old)).id, url })
  await world.sync()
  expect(await world.outline(world.phone)).toEqual([TIDES])
  await world.undoMove()
  await world.sync()
  expect([await world.outline(world.phone), await world.notices()]).toEqual([[TIDES], []])
})

test('signing out erases a renewed token from a journal that was set aside', async ({ world }) => {
  const { directory, reader } = world.rig
  await world.start('Tides')
  const damaged = join(directory, 'damaged')
  // The journal is copied before the erasure of the first token replaces it.
  const snapshot = vi.spyOn(Database.prototype, 'snapshot').mockRejectedValue(new Error('ENOSPC'))
  world.server.expireTokens()
  await world.sync()
  snapshot.mockRestore()
  for (const name of readdirSync(directory).filter((each) => each.endsWith('.journal')))
    cpSync(join(directory, name), join(damaged, name))
  const sealed = Buffer.from(world.server.googleReader.token).toString('hex')
  const holdsToken = () => readdirSync(damaged).some((name) => readFileSync(join(damaged, name)).includes(sealed))
  expect(holdsToken()).toBe(true)
  await reader.disconnectSync()
  expect(holdsToken()).toBe(false)
})
