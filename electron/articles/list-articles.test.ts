import { expect } from 'vitest'
import { test } from '../testing/engine-test'
import { post, posts, rss, START } from '../testing/samples'

const OTHER = 'https://apiary.example/feed'

async function twoFeeds(rig) {
  rig.web.serve({
    [OTHER]: rss(posts(1, 3, { home: 'https://apiary.example/', topic: 'Swarming' }), { title: 'Apiary' }),
  })
  return [await rig.subscribeToBlog(), await rig.subscribe(OTHER)]
}

async function inPages(rig, request) {
  const ids = []
  let cursor
  do {
    const page = await rig.reader.listArticles({ ...request, cursor })
    ids.push(...page.articles.map(({ id }) => id))
    cursor = page.cursor
  } while (cursor)
  return ids
}

test('pages give every article once, in either order, though dates are equal', async ({ rig }) => {
  await twoFeeds(rig)
  const all = await rig.ids()
  expect(all).toHaveLength(8)
  expect(await inPages(rig, { limit: 1 })).toEqual(all)
  expect(await inPages(rig, { limit: 3, order: 'oldest' })).toEqual(all.toReversed())
  expect(await rig.reader.listArticles({ limit: 8 })).not.toHaveProperty('cursor')
  await expect(rig.reader.listArticles({ limit: 8, cursor: 'x' })).rejects.toThrow(/cursor/)
})

test('a search pages in order of date, whether it has few matches or thousands', async ({ rig }) => {
  const many = Array.from({ length: 2500 }, (_, n) => ({
    ...post(-n),
    html: `<p>I saw ${n % 10 ? 'apples' : 'pears'}, ${n}.</p>`,
  }))
  await rig.subscribeToBlog(rss(many))
  const all = await rig.articles()
  for (const search of ['apples', 'pears']) {
    const expected = all.filter(({ excerpt }) => excerpt.includes(search)).map(({ id }) => id)
    for (const limit of [1000, 70]) expect(await inPages(rig, { search, limit })).toEqual(expected)
    expect(await inPages(rig, { search: search.slice(0, 4), limit: 1000, order: 'oldest' })).toEqual(
      expected.toReversed(),
    )
  }
})

test('a folder’s list includes its subfolders, and a search in it finds nothing outside', async ({ rig }) => {
  const [, other] = await twoFeeds(rig)
  const outer = await rig.reader.createFolder({ name: 'Outdoors' })
  const inner = await rig.reader.createFolder({ name: 'Bees', parentId: outer.id })
  await rig.reader.updateFeeds({ feedIds: [other], folderId: inner.id })
  expect(await rig.titles({ folderId: outer.id })).toEqual(['Swarming 3', 'Swarming 2', 'Swarming 1'])
  const [found, ...rest] = await rig.articles({ folderId: outer.id, search: '"week 2"' })
  expect([found.title, rest]).toEqual(['Swarming 2', []])
  expect(found.snippet.some(({ match }) => match)).toBe(true)
})

test('counts and views follow marks, and events carry only the feed that changed', async ({ rig }) => {
  rig.clock.jump(new Date(START).setHours(12) - START)
  const [first] = await twoFeeds(rig)
  await rig.publish(rss([{ ...post(6), date: rig.clock.now() }]))
  const [, second] = await rig.articles()
  await rig.reader.setStarred({ ids: [second.id], starred: true })
  await rig.reader.setRead({ ids: [second.id], read: true })
  const counts = { today: 1, unread: 8, starred: 1, saved: 0, later: 0 }
  expect(await rig.reader.getCounts()).toEqual(counts)
  expect(rig.events.findLast(({ type }) => type === 'feeds')).toMatchObject({
    changed: [{ id: first, unread: 5 }],
    counts,
  })
  expect([await rig.titles({ view: 'today' }), await rig.titles({ view: 'starred' })]).toEqual([
    ['Grafting 6'],
    ['Grafting 5'],
  ])
})

test('Mark all as read skips posts that arrived after the list was shown, and its Undo skips those read before', async ({
  rig,
}) => {
  await rig.subscribeToBlog()
  const { seen, articles } = await rig.reader.listArticles({ limit: 1 })
  await rig.reader.setRead({ ids: [articles[0].id], read: true })
  await rig.publish(rss(posts(0, 5)))
  const { count, undoId } = await rig.reader.markAllRead({ seen })
  expect([count, await rig.titles({ view: 'unread' })]).toEqual([4, ['Grafting 0']])
  await rig.reader.undo({ undoId })
  expect((await rig.articles()).map(({ read }) => read)).toEqual([true, false, false, false, false, false])
  await expect(rig.reader.undo({ undoId })).rejects.toThrow(/no longer/)
})

test('Mark older as read leaves the article itself and newer ones unread', async ({ rig }) => {
  await rig.subscribeToBlog()
  const { seen, articles } = await rig.reader.listArticles({ limit: 2 })
  await rig.reader.markAllRead({ seen, olderThan: articles[1].id })
  expect(await rig.titles({ unreadOnly: true })).toEqual(['Grafting 5', 'Grafting 4'])
})
