import { describe, expect } from 'vitest'
import { HOUR } from '../../shared/time'
import { test } from '../testing/engine-test'
import { HOME, post, posts, rss, START } from '../testing/samples'

const SECTION = `${HOME}section.xml`
const unread = (rig) => rig.titles({ view: 'unread' })

async function twoFeeds(rig, section = [post(9), post(2)]) {
  const main = await rig.subscribeToBlog(rss(posts(1, 3)))
  rig.web.serve({ [SECTION]: rss(section, { title: 'Section' }) })
  return [main, await rig.subscribe(SECTION)]
}

describe('a story that two feeds carry', () => {
  test('is one row in All unread that names the other feed, counts once, and is listed in each feed', async ({
    rig,
  }) => {
    const [main, section] = await twoFeeds(rig)
    const rows = await rig.articles({ view: 'unread' })
    expect(rows.map(({ title }) => title)).toEqual(['Grafting 9', 'Grafting 3', 'Grafting 2', 'Grafting 1'])
    expect(rows[2]).toMatchObject({ feedId: main, alsoIn: [section] })
    expect((await rig.reader.getCounts()).unread).toBe(4)
    expect(await rig.titles({ feedIds: [section] })).toEqual(['Grafting 9', 'Grafting 2'])
    await rig.reader.unsubscribe({ feedIds: [main] })
    expect(await rig.articles({ view: 'unread' })).toMatchObject([{}, { title: 'Grafting 2', alsoIn: [] }])
  })

  test('is not repeated on a later page', async ({ rig }) => {
    await twoFeeds(rig)
    const first = await rig.reader.listArticles({ view: 'unread', order: 'oldest', limit: 2 })
    const rest = await rig.reader.listArticles({ view: 'unread', order: 'oldest', limit: 9, cursor: first.cursor })
    expect(rest.articles.map(({ title }) => title)).toEqual(['Grafting 3', 'Grafting 9'])
  })

  test('is read in both, and Undo reverts both', async ({ rig }) => {
    const [main, section] = await twoFeeds(rig)
    const { seen } = await rig.reader.listArticles({ limit: 1 })
    const { count, undoId } = await rig.reader.markAllRead({ feedId: main, seen })
    expect([count, await unread(rig)]).toEqual([3, ['Grafting 9']])
    await rig.reader.undo({ undoId })
    expect((await rig.feed(section)).unread).toBe(2)
  })

  test('arrives read in the second feed if the reader has read it, but not if a rule has', async ({ rig }) => {
    const [main] = await twoFeeds(rig)
    const rule = { field: 'link', contains: '/grafting/11', action: 'read', scope: { kind: 'feed', id: main } } as const
    await rig.reader.saveRule({ rule })
    await rig.publish(rss([post(11), post(10), ...posts(1, 3)]))
    await rig.readAll()
    await rig.publish(rss([post(11), post(10), post(9), post(2)]), SECTION)
    expect(await unread(rig)).toEqual(['Grafting 11'])
  })

  describe('read on another device', () => {
    const fromServer = (rig, id, read) =>
      rig.workers.articlesWriter.write('setMarks', [{ ids: [id], read, origin: 'server' }], START)
    const copies = async (rig) => (await rig.articles()).filter(({ title }) => title === 'Grafting 2')

    test('is read in both feeds, but a remote unread mark applies to that copy only', async ({ rig }) => {
      await twoFeeds(rig)
      const [one, other] = await copies(rig)
      await fromServer(rig, one.id, true)
      expect(await copies(rig)).toMatchObject([{ read: true }, { read: true }])
      await fromServer(rig, other.id, false)
      await fromServer(rig, one.id, true)
      expect(await copies(rig)).toMatchObject([{ read: true }, { read: false }])
    })

    test('leaves a copy unread if only that copy was marked unread, but not if the whole story was', async ({
      rig,
    }) => {
      const [, section] = await twoFeeds(rig)
      const [one, other] = await copies(rig)
      expect(one.feedId).toBe(section)
      for (const read of [true, false]) await fromServer(rig, one.id, read)
      await rig.workers.articlesWriter.write('setMarks', [{ ids: [other.id], read: false, origin: 'undo' }], START)
      await fromServer(rig, other.id, true)
      expect(await copies(rig)).toMatchObject([{ read: false }, { read: true }])
      for (const read of [true, false]) await rig.reader.setRead({ ids: [one.id], read })
      await fromServer(rig, other.id, true)
      expect(await copies(rig)).toMatchObject([{ read: true }, { read: true }])
    })
  })

  test('notifies once', async ({ rig }) => {
    await rig.reader.updateFeeds({ feedIds: await twoFeeds(rig), notify: true })
    const news = { ...post(20), date: START }
    await rig.publish(rss([news, ...posts(1, 3)]))
    await rig.publish(rss([news, post(9), post(2)]), SECTION)
    expect(rig.announced.map(({ title }) => title)).toEqual(['Grafting 20'])
  })

  test('is not assumed for two posts that share a link but not their text', async ({ rig }) => {
    const remark = {
      ...post(2),
      date: post(2).date + HOUR / 2,
      html: '<p>I would never graft like this, and here is why.</p>',
    }
    await twoFeeds(rig, [remark])
    expect(await unread(rig)).toEqual(['Grafting 3', 'Grafting 2', 'Grafting 2', 'Grafting 1'])
  })
})

test('a quiet folder keeps its counts, and stays out of the views and notifications', async ({ rig }) => {
  const [main, section] = await twoFeeds(rig)
  const { id } = await rig.reader.createFolder({ name: 'Noise' })
  await rig.reader.updateFeeds({ feedIds: [main], folderId: id, notify: true })
  await rig.reader.updateFolder({ id, quiet: true })
  await rig.reader.updateFolder({ id, name: 'Chatter' })
  await rig.publish(rss([{ ...post(20), date: START }, ...posts(1, 3)]))
  await rig.restart()
  expect(await rig.articles({ view: 'unread' })).toMatchObject([{ feedId: section }, { feedId: section }])
  expect(await rig.reader.getCounts()).toMatchObject({ today: 0, unread: 2 })
  expect([(await rig.feed(main)).unread, rig.announced]).toEqual([4, []])
  await rig.reader.updateFolder({ id, quiet: false })
  expect(await rig.reader.getCounts()).toMatchObject({ today: 1, unread: 5 })
})
