import { describe, expect } from 'vitest'
import { test } from '../testing/engine-test'
import { FEED, HOME, post, posts, rss } from '../testing/samples'

const unread = (rig) => rig.titles({ view: 'unread' })

async function readBlog(rig) {
  const feedId = await rig.subscribeToBlog(rss(posts(1, 3)))
  await rig.readAll()
  return feedId
}

test('a daily pace serves the next post only once the last is read, and retention skips the posts still to come', async ({
  rig,
}) => {
  const feedId = await readBlog(rig)
  await rig.reader.updateSettings({ keepReadDays: 1 })
  await rig.reader.setPace({ feedId, everyDays: 1 })
  await rig.passDays(3)
  expect(await unread(rig)).toEqual(['Grafting 1'])
  await rig.readAll()
  await rig.restart()
  await rig.passDays(1)
  expect(await unread(rig)).toEqual(['Grafting 2'])
})

test('Continue gives the waiting post, then the next, and ends at the latest', async ({ rig }) => {
  const feedId = await readBlog(rig)
  await rig.reader.setPace({ feedId, everyDays: 7 })
  for (const { id } of (await rig.articles()).toReversed()) {
    for (const _ of ['served', 'waiting']) expect(await rig.reader.continueReading({ feedId })).toBe(id)
    await rig.readAll()
  }
  expect(await rig.reader.continueReading({ feedId })).toBeNull()
  expect((await rig.feed(feedId)).paceDays).toBeNull()
})

test('starting and stopping a pace can be undone', async ({ rig }) => {
  const feedId = await readBlog(rig)
  const started = await rig.reader.setPace({ feedId, everyDays: 1 })
  await rig.reader.undo(await rig.reader.setPace({ feedId, everyDays: null }))
  expect((await rig.feed(feedId)).paceDays).toBe(1)
  await rig.reader.undo(started)
  expect([await unread(rig), (await rig.feed(feedId)).paceDays]).toEqual([[], null])
})

async function blogWithArchive(rig) {
  rig.web.serve({ [`${HOME}older`]: rss(posts(1, 2)) })
  const feedId = await rig.subscribeToBlog(rss(posts(3, 5), { head: `<atom:link rel="next" href="${HOME}older"/>` }))
  await rig.readAll()
  return { feedId, started: await rig.reader.setPace({ feedId, everyDays: 1 }) }
}

test('a pace goes back for older posts that arrive later, and serves none twice', async ({ rig }) => {
  const { feedId } = await blogWithArchive(rig)
  await rig.readAll()
  await rig.fetchArchive(feedId)
  const served = []
  while (await rig.reader.continueReading({ feedId })) {
    served.push(...(await unread(rig)))
    await rig.readAll()
  }
  expect(served).toEqual(['Grafting 1', 'Grafting 2', 'Grafting 4', 'Grafting 5'])
})

test('an older post replaces the unread served one, and Undo reverses that', async ({ rig }) => {
  const { feedId, started } = await blogWithArchive(rig)
  expect(await unread(rig)).toEqual(['Grafting 3'])
  await rig.fetchArchive(feedId)
  await rig.reader.continueReading({ feedId })
  expect(await unread(rig)).toEqual(['Grafting 1'])
  await rig.reader.undo(started)
  expect(await unread(rig)).toEqual([])
})

test('a pace does not end while the archive is being fetched', async ({ rig }) => {
  const { feedId } = await blogWithArchive(rig)
  const older = Promise.withResolvers()
  rig.web.serve({ [`${HOME}older`]: () => older.promise })
  await rig.reader.fetchArchive({ feedId })
  do await rig.readAll()
  while (await rig.reader.continueReading({ feedId }))
  expect(await rig.feed(feedId)).toMatchObject({ paceDays: 1, archive: { state: 'running' } })
  older.resolve(rss(posts(1, 2)))
  await rig.settle()
  await rig.reader.continueReading({ feedId })
  expect(await unread(rig)).toEqual(['Grafting 1'])
})

describe('a paced feed whose posts were all unread', () => {
  const ALL = ['Grafting 4', 'Grafting 3', 'Grafting 2', 'Grafting 1']

  test('has one post in All unread, and Undo brings back the rest', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(rss(posts(1, 4)))
    const { count, undoId } = await rig.reader.setPace({ feedId, everyDays: 1 })
    expect([count, await unread(rig)]).toEqual([3, ['Grafting 1']])
    await rig.reader.undo({ undoId })
    expect(await unread(rig)).toEqual(ALL)
  })

  test('gets back the posts that were not reached when the pace is stopped, also after a restart', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(rss(posts(1, 4)))
    await rig.reader.updateSettings({ keepReadDays: 1 })
    await rig.reader.setPace({ feedId, everyDays: 1 })
    await rig.readAll()
    await rig.restart()
    await rig.passDays(3)
    const { count, undoId } = await rig.reader.setPace({ feedId, everyDays: null })
    expect([count, await unread(rig)]).toEqual([2, ALL.slice(0, 3)])
    await rig.reader.undo({ undoId })
    expect(await unread(rig)).toEqual(['Grafting 2'])
  })

  test('leaves its stories unread in other feeds', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(rss(posts(1, 4)))
    await rig.reader.setPace({ feedId, everyDays: 1 })
    rig.web.serve({ [`${HOME}section.xml`]: rss([post(9), post(3)], { title: 'Section' }) })
    await rig.subscribe(`${HOME}section.xml`)
    expect(await unread(rig)).toEqual(['Grafting 9', 'Grafting 3', 'Grafting 1'])
  })

  test('keeps its pace when it is merged into another feed, until that is undone', async ({ rig }) => {
    const paced = await rig.subscribeToBlog(rss(posts(1, 4)))
    await rig.reader.setPace({ feedId: paced, everyDays: 1 })
    rig.web.serve({ [`${HOME}old.xml`]: rss([post(9), post(3)], { title: 'Old' }) })
    const feedId = await rig.subscribe(`${HOME}old.xml`)
    await rig.reader.updateFeed({ feedId, url: FEED })
    const stopped = await rig.reader.setPace({ feedId, everyDays: null })
    expect(await unread(rig)).toEqual(['Grafting 9', ...ALL])
    await rig.reader.undo(stopped)
    await rig.reader.undoMove((await rig.reader.listMoves())[0])
    expect([(await rig.feed(feedId)).paceDays, (await rig.feed(paced)).paceDays]).toEqual([null, 1])
  })

  test('keeps a post that was marked unread from lapsing after Undo', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(rss(posts(1, 4)))
    const ids = [(await rig.articles())[1].id]
    for (const read of [true, false]) await rig.reader.setRead({ ids, read })
    await rig.reader.undo(await rig.reader.setPace({ feedId, everyDays: 1 }))
    await rig.reader.updateFeeds({ feedIds: [feedId], lapseDays: 1 })
    expect(await unread(rig)).toEqual(['Grafting 3'])
  })
})

describe('two feeds that are merged', () => {
  const ALL = [8, 7, 6, 4, 3, 2, 1].map((n) => `Grafting ${n}`)

  async function subscribeToBoth(rig) {
    const absorbed = await rig.subscribeToBlog(rss(posts(1, 4)))
    rig.web.serve({ [`${HOME}old.xml`]: rss([...posts(6, 8), post(3)], { title: 'Old' }) })
    const feedId = await rig.subscribe(`${HOME}old.xml`)
    return { feedId, absorbed, merge: () => rig.reader.updateFeed({ feedId, url: FEED }) }
  }

  test('give back the posts that both their paces set aside', async ({ rig }) => {
    const { feedId, absorbed, merge } = await subscribeToBoth(rig)
    for (const id of [feedId, absorbed]) await rig.reader.setPace({ feedId: id, everyDays: 1 })
    await merge()
    expect(await unread(rig)).toEqual(['Grafting 3', 'Grafting 1'])
    await rig.reader.setPace({ feedId, everyDays: null })
    expect(await unread(rig)).toEqual(ALL)
  })

  test('leave no post set aside in the one that has no pace after Undo', async ({ rig }) => {
    const { feedId, absorbed, merge } = await subscribeToBoth(rig)
    await merge()
    await rig.reader.setPace({ feedId, everyDays: 1 })
    await rig.reader.undoMove((await rig.reader.listMoves())[0])
    expect(await rig.titles({ feedId: absorbed, unreadOnly: true })).toEqual(ALL.slice(3))
  })
})
