import { expect } from 'vitest'
import { HOUR, SECOND } from '../../shared/time'
import { posts, redirect, rss } from '../testing/samples'
import { CALLS, isCall, testOn, TIDES, type World } from '../testing/sync/world'

const test = testOn('freshrss')
const SECRET = { path: 'feed.xml?token=4f9c2d7e1ab84c03' }

const reasonsToStayLocal = async ({ rig }: World) =>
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
  expect(await reasonsToStayLocal(world)).toEqual({
    Nas: 'private',
    Wiki: 'private',
    'Paid log': 'secret',
    'Tides log': null,
  })
  expect(world.requests.filter((request) => isCall(request, /nas\.|wiki\.|4f9c/))).toEqual([])
  expect(await world.rig.reader.getSync()).toMatchObject({ pending: 0, notices: [] })
})

test('nothing is sent while the reader reviews the feeds, and the review’s choices are followed', async ({ world }) => {
  const { rig } = world
  const { paid, tides } = await subscribeToAllKinds(world)
  await rig.reader.connectSync({ ...world.login, review: true })
  world.requests = []
  expect(await reasonsToStayLocal(world)).toMatchObject({ Wiki: 'private', 'Tides log': null })
  await rig.reader.setFeedsSent({ feedIds: [paid], sent: true })
  await rig.reader.setFeedsSent({ feedIds: [tides], sent: false })
  await rig.reader.refresh({})
  await rig.restart()
  await rig.sleep(HOUR)
  expect([world.requests, await rig.reader.getSync()]).toMatchObject([[], { reviewing: true }])
  await world.sync()
  expect(await world.outline(world.phone)).toEqual([`/Paid log at /paid/${SECRET.path}`])

  // Consent to send a secret address ends at sign-out, but the choice to keep a feed local does not.
  await rig.reader.disconnectSync()
  await rig.reader.connectSync({ ...world.login, review: true })
  expect(await reasonsToStayLocal(world)).toMatchObject({ 'Paid log': 'secret', 'Tides log': 'chosen' })
})

test('a feed whose host did not resolve is sent once it does', async ({ world }) => {
  await world.rig.subscribe(world.blog('Tides'))
  world.rig.web.dns.set('blogs.example', [])
  await world.connect()
  expect(await world.phone.feeds()).toEqual([])
  world.rig.web.dns.clear()
  await world.sync()
  await world.expectOutline([TIDES])
})

test('when a feed moves to a secret address, that address is not sent to the server', async ({ world }) => {
  const [old] = await world.start('Tides')
  await world.rig.reader.updateFeed({ feedId: (await world.feedAt(old)).id, url: world.blog('Tides', SECRET) })
  await world.sync()
  expect([await world.outline(world.phone), await world.notices()]).toEqual([[TIDES], []])
})

test.for([true, false])(
  'a secret address that the server has is removed only if the reader agrees (agrees: %s)',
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

test('an intranet feed stays local even if the server’s host does not resolve, as behind a proxy', async ({
  world,
}) => {
  await subscribeToAllKinds(world)
  const { web, engine } = world.rig
  const resolve = async (host: string) => web.dns.get(host) ?? []
  await engine.close()
  await world.rig.open(Object.assign(Object.create(web) as typeof web, { send: web.send.bind(web), resolve }))
  await world.connect()
  expect(await reasonsToStayLocal(world)).toMatchObject({ Wiki: 'private', 'Tides log': null })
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

test('the target of a secret address’s redirect stays local too, until the reader sends it', async ({ world }) => {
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
