import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { HOME, post, posts, rss } from '../testing/samples'

const unread = (rig: Rig) => rig.titles({ view: 'unread' })
const READ_RULE = { field: 'title', contains: 'Grafting', action: 'read', scope: { kind: 'all' } } as const

const WAYS_TO_MARK_READ = {
  'a selection': async ({ reader }: Rig, ids) => reader.markRead({ ids, read: true }),
  'two steps of scrolling': async ({ reader }: Rig, [first, ...rest]) => {
    const { undoId } = await reader.markRead({ ids: [first], read: true })
    return reader.markRead({ ids: rest, read: true, joins: undoId })
  },
  'Mark all as read': async ({ reader }: Rig) => reader.markAllRead(await reader.listArticles({ limit: 1 })),
  'a rule': async ({ reader }: Rig) => (await reader.saveRule({ rule: READ_RULE, applyNow: true })).applied,
}

test.for(Object.keys(WAYS_TO_MARK_READ))(
  'after Undo of %s, only a post kept unread escapes lapsing',
  async (way, { rig }) => {
    const feedId = await rig.subscribeToBlog(rss(posts(1, 3)))
    const ids = await rig.ids()
    for (const read of [true, false]) await rig.reader.setRead({ ids: [ids[1]], read })
    const { undoId } = await WAYS_TO_MARK_READ[way](rig, ids)
    expect(await unread(rig)).toEqual([])
    await rig.reader.undo({ undoId })
    expect(await unread(rig)).toHaveLength(3)
    await rig.reader.updateFeeds({ feedIds: [feedId], lapseDays: 1 })
    expect(await unread(rig)).toEqual(['Grafting 2'])
  },
)

test('after Undo of marking them unread, lapsed posts still come back when lapsing is turned off', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog(rss(posts(1, 3)))
  const ids = await rig.ids()
  await rig.reader.setRead({ ids: [ids[0]], read: true })
  await rig.reader.updateFeeds({ feedIds: [feedId], lapseDays: 1 })
  await rig.reader.undo(await rig.reader.markRead({ ids, read: false }))
  await rig.reader.undo(await rig.reader.markAllUnread({ feedId }))
  expect(await unread(rig)).toEqual([])
  await rig.reader.updateFeeds({ feedIds: [feedId], lapseDays: null })
  expect(await unread(rig)).toEqual(['Grafting 2', 'Grafting 1'])
})

test('Undo of marking a post unread keeps the time when it was read', async ({ rig }) => {
  await rig.subscribeToBlog(rss(posts(1, 1)))
  const ids = await rig.ids()
  await rig.reader.setRead({ ids, read: true })
  await rig.sleep(40 * DAY)
  await rig.reader.undo(await rig.reader.markRead({ ids, read: false }))
  await rig.reader.updateSettings({ keepReadDays: 30 })
  await rig.settle()
  expect(await rig.titles()).toEqual([])
})

test('Undo leaves a story’s other copy read if it was read before', async ({ rig }) => {
  const main = await rig.subscribeToBlog(rss([post(1)]))
  rig.web.serve({ [`${HOME}section.xml`]: rss([post(2), post(1)], { title: 'Section' }) })
  const section = await rig.subscribe(`${HOME}section.xml`)
  const ids = await rig.ids({ feedId: main })
  await rig.reader.setRead({ ids, read: true })
  await rig.reader.markAllUnread({ feedId: main })
  await rig.reader.undo(await rig.reader.markRead({ ids, read: true }))
  expect([(await rig.feed(main)).unread, (await rig.feed(section)).unread]).toEqual([1, 1])
})
