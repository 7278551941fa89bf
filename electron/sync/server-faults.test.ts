// Faults that cannot be caused through the API, and so are tested only on the stand-ins.
import { cpSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time'
import { repair } from '../storage/articles/repair'
import { ARTICLES } from '../storage/articles/schema'
import { stageRestore } from '../storage/backup'
import { articlesCopyPath, articlesPath } from '../storage/library-files'
import { Connection } from '../storage/sqlite/connection'
import { scratchFolder } from '../testing/faulty-disk'
import { redirect } from '../testing/samples'
import { STAND_INS, testOn, TIDES, type World } from '../testing/sync/world'

/** Runs a round, and copies the library and the server each time that either changes. Each copy is what a kill would leave. */
async function snapshotsOfRound(world: World) {
  const { rig, server } = world
  const folder = scratchFolder()
  const snapshots = new Map<string, { library: string; serverState: ReturnType<typeof server.backUp> }>()
  const snapshot = () => {
    const files = readdirSync(rig.directory).filter((name) => !name.endsWith('-shm'))
    const sizes = files.map((name) => statSync(join(rig.directory, name), { throwIfNoEntry: false })?.size)
    const key = JSON.stringify([
      sizes,
      server.feeds,
      [...server.items.values()].map(({ read, starred }) => [read, starred]),
    ])
    if (snapshots.has(key)) return
    const library = join(folder, String(snapshots.size))
    cpSync(rig.directory, library, { recursive: true, filter: (path) => !path.endsWith('-shm') })
    snapshots.set(key, { library, serverState: server.backUp() })
  }
  const { articlesReader, articlesWriter, textStoreWrites } = rig.workers
  for (const jobs of [articlesReader, articlesWriter, textStoreWrites] as Record<
    string,
    (...input: never[]) => unknown
  >[]) {
    for (const [name, job] of Object.entries(jobs)) {
      jobs[name] = async (...input) => (snapshot(), Promise.resolve(job(...input)).finally(snapshot))
    }
  }
  world.interfere = (_, pass) => (snapshot(), pass().finally(snapshot))
  await world.sync()
  const taken = [...snapshots.values()]
  world.interfere = null
  await world.discard(rig)
  return taken
}

// Miniflux 2.3 differs from 2.2 only in calls that the suite in servers/ covers.
describe.each(STAND_INS.filter((kind) => kind !== 'miniflux 2.3 API'))('%s', (kind) => {
  const test = testOn(kind)

  test(
    'a kill at any point of a round that also repairs a move loses nothing',
    { timeout: 180_000 },
    async ({ world, skip }) => {
      skip(
        kind !== 'freshrss' && kind !== 'miniflux 2.2 API',
        'This test is slow, so it runs on one server for each way of moving a feed',
      )
      const { rig, phone } = world
      const [tides, winds, stars, dunes] = await world.start('Tides', 'Winds', 'Stars', 'Dunes')
      await world.mark(['Tides 1', 'Winds 1'], 'starred')
      await world.sync()
      await world.move(tides, 'Tides', { to: 6 })
      await world.mark('Tides 2', 'read')
      await world.mark('Winds 1', 'starred', false)
      await rig.reader.updateFeed({ feedId: (await world.feedAt(winds)).id, title: 'Gales' })
      await rig.reader.unsubscribe({ feedIds: [(await world.feedAt(stars)).id] })
      await phone.unsubscribe(dunes)
      await phone.subscribe(world.blog('Reefs', { to: 2 }), 'Sea')
      await phone.mark(['Tides 3', 'Reefs 1'], 'starred')
      await phone.mark(['Winds 2', 'Reefs 2'], 'read')
      const snapshots = await snapshotsOfRound(world)
      expect(snapshots.length).toBeGreaterThan(25)
      for (const { library, serverState } of snapshots) {
        world.server.restore(serverState)
        const relaunched = await world.newHoming(library)
        // A removal is not sent while it can still be undone.
        if (serverState.feeds.some(({ url }) => url === stars)) await relaunched.pass(15 * SECOND)
        await world.expectOutline(
          ['/Gales at /winds/feed.xml', '/Tides log at /tides/index.xml', 'Sea/Reefs log at /reefs/feed.xml'],
          relaunched,
        )
        await world.expectMarks(
          { read: ['Reefs 2', 'Tides 2', 'Winds 2'], starred: ['Reefs 1', 'Tides 1', 'Tides 3'] },
          relaunched,
        )
        expect(await relaunched.articles()).toHaveLength(13)
        expect(await relaunched.reader.getSync()).toMatchObject({ pending: 0, error: null })
        await world.discard(relaunched)
      }
    },
  )

  test('items that the server has purged keep their articles and marks in Homing', async ({ world }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    await world.sync()
    world.server.purge(({ title }) => ['Tides 1', 'Tides 2', 'Tides 3'].includes(title))
    await world.sync()
    await world.mark('Tides 3', 'read')
    await world.sync()
    expect(await world.marks()).toEqual({ read: ['Tides 3'], starred: ['Tides 1'] })
    expect(await world.rig.articles()).toHaveLength(5)
    expect(await world.rig.reader.getSync()).toMatchObject({ pending: 0 })
  })

  test('a server that was reset is filled again, and its new ids mark nothing wrongly', async ({ world }) => {
    await world.start('Tides', 'Winds')
    await world.mark('Winds 1', 'starred')
    await world.sync()
    world.server.reset()
    await world.phone.subscribe(world.blog('Reefs'))
    await world.mark('Tides 2', 'read')
    // A new installation has new API keys too.
    if (world.login.protocol !== 'google-reader') world.server.password = world.login.password = 'another'
    await world.rig.pass(3 * SECOND)
    if (world.login.protocol !== 'google-reader') await world.connect()
    await world.sync()
    expect(await world.notices()).toEqual(['missing: Tides log: Winds log'])
    expect(await world.marks(world.phone)).toEqual({ read: [], starred: [] })
    await world.rig.reader.answerSync({ kind: 'missing', keep: true })
    await world.sync()
    await world.expectOutline(['/Reefs log at /reefs/feed.xml', TIDES, '/Winds log at /winds/feed.xml'])
    await world.expectMarks({ read: ['Tides 2'], starred: ['Winds 1'] })
  })

  test('a reinstalled server with the same feeds gets the marks back, with no notice', async ({ world }) => {
    const urls = await world.start('Tides', 'Winds')
    await world.mark('Winds 1', 'starred')
    await world.mark('Tides 2', 'read')
    await world.sync()
    world.server.reset()
    for (const url of urls.toReversed()) await world.phone.subscribe(url)
    await world.sync()
    await world.expectMarks({ read: ['Tides 2'], starred: ['Winds 1'] })
    expect([await world.notices(), (await world.rig.articles()).length]).toEqual([[], 10])
  })

  test('a server that was restored from a backup gets the later marks back', async ({ world }) => {
    await world.phone.subscribe(world.blog('Tides', { to: 12 }))
    await world.connect()
    const [backup, read] = [world.server.backUp(), (await world.rig.titles()).toSorted()]
    world.blog('Tides', { to: 13 })
    await world.server.poll()
    await world.mark('Tides 1', 'starred')
    await world.mark(read, 'read')
    await world.sync()
    world.server.restore(backup)
    await world.sync()
    await world.expectMarks({ read, starred: ['Tides 1'] })
  })

  test('a server restore that loses a single star is detected, because the newest posts are missing too', async ({
    world,
  }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'read')
    await world.sync()
    const backup = world.server.backUp()
    world.blog('Tides', { to: 7 })
    await world.server.poll()
    await world.mark('Tides 2', 'starred')
    await world.sync()
    world.server.restore(backup)
    await world.sync()
    await world.expectMarks({ read: ['Tides 1'], starred: ['Tides 2'] })
  })

  test('a server whose history was cleared is not mistaken for a restored one', async ({ world }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    await world.mark(['Tides 1', 'Tides 2'], 'read')
    await world.sync()
    await world.phone.mark(['Tides 4', 'Tides 5'], 'read')
    world.server.purge(({ read, starred }) => read && !starred)
    await world.phone.mark('Tides 1', 'starred', false)
    await world.sync()
    expect((await world.marks()).starred).toEqual([])
  })

  test('marks removed on the server are removed in Homing, even if the server has dropped its newest item', async ({
    world,
  }) => {
    await world.start('Tides')
    for (const mark of ['read', 'starred'] as const) await world.mark('Tides 1', mark)
    await world.sync()
    world.server.purge(({ title }) => title === 'Tides 5')
    for (const mark of ['read', 'starred'] as const) await world.phone.mark('Tides 1', mark, false)
    await world.sync()
    await world.expectMarks({})
  })

  test('a server that answers but has stopped polling raises a notice, and Homing polls meanwhile', async ({
    world,
  }) => {
    const { rig } = world
    const topics = ['Tides', 'Winds', 'Stars', 'Dunes', 'Reefs']
    await world.start(...topics)
    await rig.reader.refresh({})
    for (const topic of topics) world.blog(topic, { to: 6 })
    for (let hour = 0; hour < 6; hour++) await rig.sleep(HOUR + MINUTE)
    expect(await rig.articles()).toHaveLength(30)
    expect(await world.notices()).toEqual([expect.stringMatching(/^stalled/)])
    await world.server.poll()
    await world.sync()
    expect([await world.notices(), (await rig.articles()).length]).toEqual([[], 30])
  })

  test('a move by a redirect that was undone is not made again when the server polls', async ({ world }) => {
    const { rig } = world
    const [old] = await world.start('Tides')
    world.pages.set(old, redirect(301, world.blog('Tides', { path: 'index.xml' })))
    await rig.reader.refresh({})
    await world.undoMove()
    await rig.reader.refresh({})
    for (let round = 0; round < 2; round++) {
      await world.server.poll()
      await world.sync()
    }
    expect(await world.outline()).toEqual([TIDES])
    expect(await world.unreadOnPhone()).toContain('Tides 1')
  })

  test('a feed that stayed on the server for its stars does not come back once Homing has purged it', async ({
    world,
  }) => {
    const [url] = await world.start('Tides')
    await world.rig.reader.unsubscribe({ feedIds: [(await world.feedAt(url)).id] })
    world.blog('Tides', { to: 6 })
    await world.server.poll()
    await world.phone.mark('Tides 6', 'starred')
    await world.rig.passDays(9)
    expect([await world.outline(), (await world.marks(world.phone)).starred]).toEqual([[], ['Tides 6']])
  })

  test('signing in to another account syncs it afresh, and sends none of the first account’s ids', async ({
    world,
  }) => {
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    world.server.reset()
    world.server.username = world.login.username = 'bob'
    await world.phone.subscribe(world.blog('Winds'))
    await world.connect()
    await world.expectOutline([TIDES, '/Winds log at /winds/feed.xml'])
    await world.expectMarks({ starred: ['Tides 1'] })
  })

  test('a restored library catches up, and undoes nothing that was done since', async ({ world }) => {
    const { rig } = world
    const [tides, winds] = await world.start('Tides', 'Winds', 'Stars')
    await world.mark('Tides 1', 'starred')
    await world.sync()
    const backup = join(scratchFolder(), 'backup')
    await rig.engine.backUp(backup)
    await world.mark('Tides 1', 'starred', false)
    await world.mark('Tides 2', 'starred')
    await rig.reader.unsubscribe({ feedIds: [(await world.feedAt(winds)).id] })
    await rig.subscribe(world.blog('Reefs'))
    await world.move(tides, 'Tides')
    await world.sync()
    const outline = await world.outline()
    await rig.restart(await stageRestore(backup, rig.directory))
    await world.expectOutline(outline)
    await world.expectMarks({ starred: ['Tides 2'] })
  })

  test('a library that was repaired gets the marks that it lost from the server', async ({ world }) => {
    const { rig } = world
    await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    await rig.restart(() => {
      const db = new Connection(articlesPath(rig.directory), ARTICLES)
      db.run('UPDATE articles SET starred = 0')
      db.close()
      repair(articlesPath(rig.directory), [articlesPath(rig.directory), articlesCopyPath(rig.directory)])
    })
    await world.expectMarks({ starred: ['Tides 1'] })
  })

  test('an address that the server has changed itself is followed', async ({ world, skip }) => {
    skip(world.server.software === 'miniflux', 'Miniflux keeps the address')
    const [old] = await world.start('Tides')
    await world.mark('Tides 1', 'starred')
    world.pages.set(old, redirect(301, world.blog('Tides', { path: 'index.xml' })))
    await world.server.poll()
    await world.sync()
    await world.expectOutline(['/Tides log at /tides/index.xml'])
    await world.expectMarks({ starred: ['Tides 1'] })
  })

  test('a feed that the server stores under another address is still one feed', async ({ world }) => {
    const url = world.blog('Tides')
    await world.rig.subscribe(url)
    world.pages.set(url, redirect(301, world.blog('Tides', { path: 'index.xml' })))
    await world.connect()
    await world.sync()
    expect([await world.outline(), await world.notices()]).toEqual([[TIDES], []])
    await world.rig.reader.refresh({})
    await world.sync()
    await world.expectOutline(['/Tides log at /tides/index.xml'])
  })

  test('new posts come with the server’s marks, backdated ones too, over many pages of ids', async ({ world }) => {
    world.server.mostIds = 4
    const url = world.blog('Tides', { from: 5, to: 14 })
    await world.phone.subscribe(url)
    await world.connect()
    world.blog('Tides', { from: 3, to: 16 })
    await world.server.poll()
    await world.phone.mark(['Tides 3', 'Tides 16'], 'read')
    await world.rig.sleep(DAY + SECOND)
    // On Miniflux's Google Reader API, only the daily listing finds a backdated post that is read, and it takes a round
    // for every few pages.
    for (let round = 0; round < 3; round++) await world.sync()
    await world.expectMarks({ read: ['Tides 16', 'Tides 3'] })
    expect(await world.rig.articles()).toHaveLength(14)
  })

  test('a backdated post that is unread on the server arrives unread', async ({ world }) => {
    await world.phone.subscribe(world.blog('Tides', { from: 90, to: 95 }))
    await world.connect()
    world.blog('Tides', { from: 1, to: 3 })
    await world.server.poll()
    await world.sync()
    await world.expectMarks({})
    expect(await world.rig.articles()).toHaveLength(9)
  })
})
