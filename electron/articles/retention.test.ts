import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import { posts, rss } from '../testing/samples'

test('nothing is removed unless the user asks', async ({ rig }) => {
  await rig.subscribeToBlog()
  await rig.readAll()
  await rig.sleep(900 * DAY)
  await rig.pass(DAY / 100)
  expect(await rig.titles({ search: 'week' })).toHaveLength(5)
})

test('expired articles are hidden at once and lose their text a week later, while starred and unread ones stay', async ({
  rig,
}) => {
  await rig.subscribeToBlog()
  const [starred, ...read] = (await rig.articles()).slice(0, 4).map(({ id }) => id)
  await rig.reader.setRead({ ids: [starred, ...read], read: true })
  await rig.reader.setStarred({ ids: [starred], starred: true })
  await rig.reader.updateSettings({ keepReadDays: 30 })
  await rig.sleep(31 * DAY)
  await rig.pass(DAY / 100)
  await rig.publish(rss(posts(1, 6)))
  expect(await rig.titles()).toEqual(['Grafting 6', 'Grafting 5', 'Grafting 1'])
  await rig.passDays(7)
  expect(await rig.workers.textStoreReads.articleIds()).toHaveLength(6)
  await rig.passDays(2)
  expect(await rig.workers.textStoreReads.articleIds()).toHaveLength(3)
})

test('a month after unsubscribing, only starred articles keep their text', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const [{ id }] = await rig.articles()
  await rig.reader.setStarred({ ids: [id], starred: true })
  await rig.reader.unsubscribe({ feedIds: [feedId] })
  await rig.passDays(29)
  expect(await rig.workers.textStoreReads.articleIds()).toHaveLength(5)
  await rig.passDays(2)
  expect([...(await rig.workers.textStoreReads.articleIds())]).toEqual([id])
})

test('retention counts from when an article was read, and an edit does not bring an expired article back', async ({
  rig,
}) => {
  await rig.subscribeToBlog()
  const ids = await rig.ids()
  await rig.reader.setRead({ ids: ids.slice(0, 3), read: true })
  await rig.reader.setStarred({ ids: [ids[0]], starred: true })
  await rig.sleep(40 * DAY)
  expect(await rig.titles()).toHaveLength(5)
  await rig.reader.setRead({ ids: [ids[3]], read: true })
  await rig.reader.updateSettings({ keepReadDays: 30 })
  await rig.settle()
  await rig.publish(rss(posts(1, 5).map((each) => ({ ...each, html: `${each.html}<p>Edited.</p>` }))))
  expect(await rig.titles()).toEqual(['Grafting 5', 'Grafting 2', 'Grafting 1'])
})
