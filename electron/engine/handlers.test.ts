import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, post, posts, rss } from '../testing/samples'

const dated = (n: number, date: number) => ({ ...post(n), date })

test('a feed’s figures cover its last three months', async ({ rig }) => {
  const now = rig.clock.now()
  const feedId = await rig.subscribeToBlog(
    rss([dated(1, now - 200 * DAY), dated(2, now - 9 * DAY), dated(3, now - 2 * DAY)]),
  )
  await rig.reader.setRead({ ids: [(await rig.articles())[0].id], read: true })
  const [figures] = await rig.reader.listFeedFigures({ withSpace: true })
  expect(figures).toMatchObject({ feedId, postsAWeek: 2 / 13, shareRead: 0.5 })
  expect(figures.bytes).toBeGreaterThan(100)
})

test('an old blog is not flagged as silent when added, and is flagged later with its last post’s date', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog(rss([dated(1, rig.clock.now() - 500 * DAY)]))
  const [{ publishedAt }] = await rig.articles()
  expect((await rig.feed(feedId)).attention).toBeNull()
  await rig.sleep(400 * DAY)
  expect(await rig.feed(feedId)).toMatchObject({ attention: 'silent', silentSince: publishedAt })
})

test('unsaved articles are listed with a reason, and Save all can be limited to some feeds', async ({ rig }) => {
  const [item] = posts(1, 1)
  const feedId = await rig.subscribeToBlog(
    rss([{ ...item, html: `${item.html}<img src="${new URL('lost.png', FEED).href}">` }]),
  )
  await expect
    .poll(() => rig.reader.listUnsaved(), { timeout: 20_000 })
    .toMatchObject([{ title: item.title, lacks: 'picture' }])
  expect(await rig.reader.saveForOffline({ feedIds: [feedId + 1] })).toEqual({ count: 0 })
  expect(await rig.reader.saveForOffline({ feedIds: [feedId] })).toEqual({ count: 1 })
})

test('Undo reverts the marks that saving a rule made, and no others', async ({ rig }) => {
  await rig.subscribeToBlog(rss(posts(1, 3)))
  await rig.reader.setStarred({ ids: [(await rig.articles())[0].id], starred: true })
  const rule = { field: 'title', contains: 'Grafting', scope: { kind: 'all' }, action: 'star' }
  const { applied } = await rig.reader.saveRule({ rule, applyNow: true })
  expect(applied.count).toBe(2)
  await rig.reader.undo({ undoId: applied.undoId })
  expect(await rig.titles({ view: 'starred' })).toEqual(['Grafting 3'])
})
