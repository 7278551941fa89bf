import { describe, expect } from 'vitest'
import { MINUTE, SECOND } from '../../../shared/time'
import { status } from '../../testing/samples'
import { CALLS, isCall, SERVERS, testOn, TIDES } from '../../testing/sync/world'

describe.each(SERVERS)('%s: subscriptions', (kind) => {
  const test = testOn(kind)

  test('sync in both directions, with their names and nested folders', async ({ world }) => {
    const { rig, phone } = world
    const [tides, winds] = await world.start('Tides', 'Winds')
    const sea = await rig.reader.createFolder({ name: 'Sea' })
    const { id: folderId } = await rig.reader.createFolder({ name: 'Ebb & flow', parentId: sea.id })
    const feedId = (await world.feedAt(tides)).id
    await rig.reader.updateFeeds({ feedIds: [feedId], folderId })
    await rig.reader.updateFeed({ feedId, title: 'High, low?' })
    await rig.subscribe(world.blog('Stars'))
    await phone.rename(winds, 'Gales; <calms>')
    await phone.file(winds, 'Sky/North')
    await rig.pass(20 * SECOND)
    const others = ['/Stars log at /stars/feed.xml', 'Sky/North/Gales; <calms> at /winds/feed.xml']
    await world.expectOutline([...others, 'Sea/Ebb & flow/High, low? at /tides/feed.xml'].toSorted())
    await rig.reader.updateFeeds({ feedIds: [feedId], folderId: null })
    await world.sync()
    await world.sync()
    await world.expectOutline(['/High, low? at /tides/feed.xml', ...others])
  })

  test('keep their folder when it is renamed on the server', async ({ world }) => {
    const [url] = await world.start('Tides')
    await world.phone.file(url, 'Sea')
    await world.sync()
    const [folder] = await world.rig.reader.listFolders()
    await world.phone.file(url, 'Ocean')
    await world.sync()
    expect(await world.rig.reader.listFolders()).toEqual([{ ...folder, name: 'Ocean' }])
  })

  test('that are removed here leave the server, unless that is undone in time', async ({ world }) => {
    const { rig } = world
    const [, winds] = await world.start('Tides', 'Winds')
    const feedIds = [(await world.feedAt(winds)).id]
    const { undoId } = await rig.reader.unsubscribe({ feedIds })
    await rig.pass(8 * SECOND)
    await rig.reader.undo({ undoId })
    await rig.pass(20 * SECOND)
    expect(world.requests.filter((request) => isCall(request, CALLS.unsubscribe))).toEqual([])
    await rig.reader.unsubscribe({ feedIds })
    await rig.pass(20 * SECOND)
    await world.expectOutline([TIDES])
  })

  test('stay on the server while Undo is on offer, even if a round runs meanwhile', async ({ world }) => {
    const { rig } = world
    const [, winds] = await world.start('Tides', 'Winds')
    await rig.reader.unsubscribe({ feedIds: [(await world.feedAt(winds)).id] })
    await rig.reader.refresh({})
    expect(await world.phone.feeds()).toHaveLength(2)
    await rig.pass(20 * SECOND)
    await world.expectOutline([TIDES])
  })

  test('that have stars on the server leave it only when the reader agrees', async ({ world, skip }) => {
    skip(kind === 'feedbin', 'Feedbin keeps the stars')
    const { rig } = world
    const [, ...urls] = await world.start('Tides', 'Winds', 'Stars')
    const feedIds = await Promise.all(urls.map(async (url) => (await world.feedAt(url)).id))
    const { undoId } = await rig.reader.unsubscribe({ feedIds })
    await world.phone.mark(['Winds 1', 'Stars 1'], 'starred')
    await rig.pass(20 * SECOND)
    expect(await rig.reader.getSync()).toMatchObject({ pending: 0, notices: [{ kind: 'kept', posts: 2 }] })
    await rig.reader.undo({ undoId })
    await world.sync()
    expect(await world.notices()).toEqual([])
    await world.expectMarks({ starred: ['Stars 1', 'Winds 1'] })

    await rig.reader.unsubscribe({ feedIds })
    await world.sync()
    await rig.reader.removeFromServer({ kind: 'kept', feedIds: feedIds.slice(1) })
    await rig.reader.answerSync({ kind: 'kept', keep: true })
    await world.sync()
    expect(await world.outline(world.phone)).toEqual([TIDES, '/Winds log at /winds/feed.xml'])
    expect([await world.outline(), await world.notices()]).toEqual([[TIDES], []])
  })

  test('reach the server when their folder’s name has a comma, or differs only in case from one there', async ({
    world,
  }) => {
    const { reader } = world.rig
    const [tides] = await world.start('Tides')
    await world.phone.file(tides, 'Tech')
    for (const [topic, name] of Object.entries({ Winds: 'tech', Stars: 'Up, up' })) {
      const feedIds = [await world.rig.subscribe(world.blog(topic))]
      await reader.updateFeeds({ feedIds, folderId: (await reader.createFolder({ name })).id })
    }
    await world.sync()
    await world.sync()
    expect(await world.phone.feeds()).toHaveLength(3)
    expect(await world.outline()).toEqual(
      expect.arrayContaining(['Up, up/Stars log at /stars/feed.xml', 'tech/Winds log at /winds/feed.xml']),
    )
  })

  test('have their pictures fetched from the original address, and not from the server’s proxy', async ({ world }) => {
    const url = world.blog('Tides', { to: 1 })
    const page = world.pages.get(url)
    const picture = 'http://pictures.example/tide.png?w=1&h=2'
    const markup = `<description>&lt;img src="${picture.replace('&', '&amp;amp;')}">`
    world.pages.set(url, { ...page, body: String(page?.body).replace('<description>', markup) })
    await world.phone.subscribe(url)
    await world.connect()
    expect(world.rig.web.hits(picture)).not.toEqual([])
  })

  test('that are removed on the server can be brought back, with their marks', async ({ world }) => {
    const [, winds] = await world.start('Tides', 'Winds')
    await world.mark('Winds 1', 'starred')
    await world.mark('Winds 2', 'read')
    await world.phone.unsubscribe(winds)
    await world.sync()
    await world.expectOutline([TIDES])
    expect(await world.rig.titles({ view: 'starred' })).toEqual(['Winds 1'])
    expect(await world.notices()).toEqual(['removed: Winds log'])
    await world.rig.restart()
    await world.rig.reader.answerSync({ kind: 'removed', keep: true })
    await world.sync()
    await world.expectOutline([TIDES, '/Winds log at /winds/feed.xml'])
    await world.expectMarks({ read: ['Winds 2'], starred: ['Winds 1'] })
  })

  test('are not removed in bulk without asking', async ({ world }) => {
    const [, ...others] = await world.start('Tides', 'Winds', 'Stars')
    for (const url of others) await world.phone.unsubscribe(url)
    await world.sync()
    await world.sync()
    expect(await world.notices()).toEqual(['missing: Stars log: Winds log'])
    expect([await world.outline(), await world.phone.feeds()].map(({ length }) => length)).toEqual([3, 1])
    await world.rig.reader.answerSync({ kind: 'missing', keep: false })
    await world.sync()
    await world.expectOutline([TIDES])
  })

  test('that the server cannot fetch stay in Homing, and are not offered again in every round', async ({ world }) => {
    const url = world.blog('Winds')
    await world.rig.subscribe(url)
    world.pages.delete(url)
    await world.start('Tides')
    expect(await world.notices()).toEqual(['refused: Winds log'])
    world.requests = []
    await world.rig.pass(16 * MINUTE)
    expect(world.requests.filter((request) => isCall(request, CALLS.subscribe))).toEqual([])
    expect(await world.rig.reader.getSync()).toMatchObject({ pending: 0, error: null })
  })

  test('that time out on the server fail only one round', async ({ world }) => {
    await world.start('Tides')
    await world.rig.subscribe(world.blog('Winds'))
    await world.phone.mark('Tides 1', 'read')
    world.interfere = (request, pass) => (isCall(request, CALLS.subscribe) ? status(504) : pass())
    await world.rig.reader.sync()
    await world.sync()
    await world.expectMarks({ read: ['Tides 1'] })
    expect(await world.notices()).toEqual(['refused: Winds log'])
  })

  test('store an episode as an enclosure, without repeating it in the text', async ({ world }) => {
    const url = world.blog('Tides', { to: 1 })
    const page = world.pages.get(url)
    const episode = `${url}.mp3?a=1&b=2`
    const enclosure = `<enclosure url="${episode.replace('&', '&amp;')}" type="audio/mpeg" length="1000"/></item>`
    world.pages.set(url, { ...page, body: String(page?.body).replace('</item>', enclosure) })
    await world.phone.subscribe(url)
    await world.connect()
    const article = await world.rig.reader.getArticle({ id: (await world.rig.articles())[0]?.id ?? 0 })
    expect(article.enclosures).toMatchObject([{ url: episode, type: 'audio/mpeg' }])
    expect(article.html).not.toContain('.mp3')
  })

  test('show each post once, whether the server or the feed brought it', async ({ world }) => {
    await world.start('Tides')
    await world.mark('Tides 4', 'starred')
    world.blog('Tides', { from: 4, to: 8 })
    await world.rig.reader.refresh({})
    await world.sync()
    expect((await world.rig.titles()).toSorted()).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((n) => `Tides ${n}`))
    await world.expectMarks({ starred: ['Tides 4'] })
  })
})
