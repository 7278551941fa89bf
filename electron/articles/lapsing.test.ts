import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import { posts, rss, START } from '../testing/samples'

// A feed can be set to mark its unread posts as read after some days. Such posts have lapsed.
const unread = (rig) => rig.titles({ view: 'unread' })

test('unread posts lapse unless kept or marked unread, and become unread again when the setting changes', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog(rss(posts(1, 4)))
  const [, , kept, reopened] = await rig.articles()
  await rig.reader.setStarred({ ids: [kept.id], starred: true })
  for (const read of [true, false]) await rig.reader.setRead({ ids: [reopened.id], read })
  await rig.reader.updateFeeds({ feedIds: [feedId], lapseDays: 7 })
  expect(await unread(rig)).toHaveLength(4)
  await rig.sleep(4 * DAY)
  expect(await unread(rig)).toEqual(['Grafting 2', 'Grafting 1'])
  await rig.reader.updateFeeds({ feedIds: [feedId], lapseDays: null })
  expect(await unread(rig)).toHaveLength(4)
})

test.for(['Undo', 'another device'])('a post left unread by %s does not lapse again', async (by, { rig }) => {
  const feedId = await rig.subscribeToBlog(rss(posts(1, 2)))
  const ids = [(await rig.articles())[0].id]
  await rig.reader.setRead({ ids, read: true })
  await rig.reader.updateFeeds({ feedIds: [feedId], lapseDays: 7 })
  if (by === 'Undo') {
    await rig.reader.setRead({ ids, read: false })
    const { seen } = await rig.reader.listArticles({ limit: 1 })
    const { undoId } = await rig.reader.markAllRead({ feedId, seen })
    await rig.reader.undo({ undoId })
  } else await rig.workers.articlesWriter.write('setMarks', [{ ids, read: false, origin: 'server' }], START)
  await rig.reader.updateFeeds({ feedIds: [feedId], lapseDays: 1 })
  expect(await unread(rig)).toEqual(['Grafting 2'])
})
