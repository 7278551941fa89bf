import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect } from 'vitest'
import { DAY } from '../../../shared/time'
import { unwatched } from '../../runtime/progress'
import { anotherRig, test } from '../../testing/engine-test'
import type { Rig } from '../../testing/rig'
import { FEED, post, rss } from '../../testing/samples'
import { feedbinItem, freshRss, freshRssItem, inoreader, inoreaderItem, jsonBytes } from './lists.test-data'

const importJson = (rig: Rig, json: unknown, progress = unwatched) => rig.engine.importFile(jsonBytes(json), progress)
const starred = (rig: Rig) => rig.articles({ view: 'starred' })

test('a star of a feed that is not subscribed comes with its text, marks and tags, and is never removed', async ({
  rig,
}) => {
  const file = freshRss(freshRssItem({ content: { content: '<p>Fried.</p><script>alert(1)</script>' } }))
  expect(await importJson(rig, file)).toMatchObject({ articles: 1, skipped: 0, later: 1 })
  await importJson(rig, file)
  for (let week = 0; week < 15; week++) await rig.sleep(7 * DAY)
  await rig.restart()
  const [article, ...others] = await rig.articles()
  expect([others, await rig.reader.listFeeds()]).toEqual([[], []])
  expect(await rig.reader.getArticle(article!)).toMatchObject({
    feedTitle: 'Harbour & Quay',
    html: '<p>Fried.</p>',
    starred: true,
    read: false,
  })
  expect(await rig.reader.listTags()).toMatchObject([{ name: 'Food', count: 1 }])
})

test('a stored post gains the star, and keeps its text and its unread mark', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const { link, title, date } = post(5)
  const stored = feedbinItem({ url: link, title, published: new Date(date!).toISOString(), content: '<p>Older.</p>' })
  await importJson(rig, [stored, feedbinItem({ url: post(-50).link, title: 'Long ago' }), feedbinItem()])
  const [fifth, ...older] = await starred(rig)
  expect(await rig.reader.getArticle(fifth!)).toMatchObject({
    feedId,
    read: false,
    html: post(5).html,
    earlierTexts: 0,
  })
  expect(Object.fromEntries(older.map((each) => [each.feedTitle, each.read]))).toEqual({
    'Orchard Diary': true,
    'lamp.example': true,
  })
  expect(await rig.titles({ feedId })).toHaveLength(6)
})

test('subscribing later adopts the imported posts, and Inoreader’s folders make no tags', async ({ rig }) => {
  await rig.reader.createFolder({ name: 'Sea' })
  const { link, title, date } = post(3)
  const origin = { streamId: `feed/${FEED}`, title: 'Orchard' }
  const item = inoreaderItem({ origin, title, canonical: [{ href: link }], published: date! / 1000 })
  expect(await importJson(rig, inoreader(item))).toMatchObject({ remarks: [{ entries: ['Sea'] }] })
  const feedId = await rig.subscribeToBlog()
  expect(await rig.titles()).toHaveLength(5)
  expect(await starred(rig)).toMatchObject([{ feedId, title }])
  expect(await rig.reader.listTags()).toEqual([])
})

test('an imported post whose link is a private address may not load pictures from there', async ({ rig }) => {
  await importJson(rig, [feedbinItem({ url: 'http://192.168.1.1/a', content: '<p>A</p><img src="/reboot">' })])
  const article = await rig.reader.getArticle((await starred(rig))[0]!)
  expect(article).toMatchObject({ feedTitle: 'Imported articles', html: '<p>A</p>' })
})

test('a cancelled import keeps what it has stored, and a second one completes it', async ({ rig }) => {
  const file = Array.from({ length: 203 }, (_, n) => feedbinItem({ url: `https://lamp.example/fog/${n}` }))
  const control = new AbortController()
  await expect(importJson(rig, file, { signal: control.signal, report: () => control.abort() })).rejects.toThrow(
    /abort/,
  )
  expect(await starred(rig)).toHaveLength(200)
  await importJson(rig, file)
  expect(await starred(rig)).toHaveLength(203)
  await expect(importJson(rig, { name: 'homing' })).rejects.toThrow(/nothing to import/)
})

test('stars and tags survive an export and an import into another library', async ({ rig }) => {
  const path = join(dirname(rig.directory), 'starred.json')
  await expect(rig.engine.exportStarred(path, unwatched)).rejects.toThrow(/nothing to export/)
  await rig.subscribeToBlog(rss([post(3), post(2), post(1)]))
  await importJson(rig, [feedbinItem()])
  const [third, second] = await rig.articles()
  await rig.reader.setStarred({ ids: [third!.id], starred: true })
  await rig.reader.setTagged({
    ids: [second!.id],
    tagId: (await rig.reader.createTag({ name: 'A/B' })).id,
    tagged: true,
  })
  expect(await rig.engine.exportStarred(path, unwatched)).toBe(3)

  const other = await anotherRig()
  await other.engine.importFile(readFileSync(path), unwatched)
  const contents = async (library: Rig) => {
    const articles = await Promise.all((await library.articles()).map((each) => library.reader.getArticle(each)))
    return articles
      .map(({ id: _, feedId: __, later: ___, ...rest }) => rest)
      .filter(({ title }) => title !== 'Grafting 1')
  }
  const imported = await contents(other)
  expect(imported).toHaveLength(3)
  expect(imported).toEqual(await contents(rig))
})
