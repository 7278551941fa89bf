import { describe, expect, vi } from 'vitest'
import type { RuleDraft } from '../../shared/rules'
import { DAY, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Rig } from '../testing/rig'
import { post, posts, rss, START } from '../testing/samples'

const YEAR = 365 * DAY
const textOf = async (rig: Rig, id: number) => (await rig.reader.getArticle({ id })).html
const textCount = async (rig: Rig) => (await rig.workers.textStoreReads.articleIds()).length
const hide = (rig: Rig, contains: string, scope: RuleDraft['scope'] = { kind: 'all' }) =>
  rig.reader.saveRule({ rule: { field: 'title', contains, scope, action: 'hide' }, applyNow: true })

/** The clock is wrong for five minutes, in which upkeep runs. */
async function withWrongClock(rig: Rig, by: number, meanwhile?: () => Promise<unknown>) {
  rig.clock.jump(by)
  await meanwhile?.()
  await rig.pass(5 * MINUTE)
  rig.clock.jump(-by)
  await rig.pass(5 * MINUTE)
}

describe('shortening the retention time', () => {
  test('previews how many would be removed, and can be reversed for a week', async ({ rig }) => {
    await rig.subscribeToBlog()
    await rig.readAll()
    const [starred, plain] = await rig.ids()
    await rig.reader.setStarred({ ids: [starred], starred: true })
    await rig.sleep(10 * DAY)
    expect(await rig.reader.previewRemoval({ keepReadDays: 7 })).toMatchObject({ articles: 4 })
    await rig.reader.updateSettings({ keepReadDays: 7 })
    expect(await rig.ids()).toEqual([starred])
    await rig.passDays(7)
    await rig.reader.updateSettings({ keepReadDays: 30 })
    expect([(await rig.ids()).length, await textOf(rig, plain)]).toEqual([5, expect.stringContaining('week 4')])
  })

  test('waits a full week even for articles that were already hidden with their feed', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    await rig.readAll()
    const { undoId } = await rig.reader.unsubscribe({ feedIds: [feedId] })
    await rig.passDays(10)
    await rig.reader.updateSettings({ keepReadDays: 7 })
    await rig.passDays(1)
    await rig.reader.updateSettings({ keepReadDays: null })
    await rig.reader.undo({ undoId })
    expect([(await rig.ids()).length, await textCount(rig)]).toEqual([5, 5])
  })
})

describe('a clock that is wrong for five minutes', () => {
  const undated = posts(1, 5).map((each) => ({ ...each, date: null }))
  const cases = [20, -20].flatMap((years) => [
    { years, kind: 'dated', items: posts(1, 5) },
    { years, kind: 'undated', items: undated },
  ])

  test.for(cases)('by $years years removes and redates no $kind post', async ({ years, items }, { rig }) => {
    await rig.subscribeToBlog(rss(items))
    await rig.reader.updateSettings({ keepReadDays: 30 })
    await rig.readAll()
    const before = await rig.articles()
    await withWrongClock(rig, years * YEAR)
    await rig.passDays(10)
    expect([await rig.articles(), await textCount(rig)]).toEqual([before, 5])
  })

  test.for([20, -20])('by %i years does not misdate the posts that arrive meanwhile', async (years, { rig }) => {
    await rig.subscribeToBlog()
    await withWrongClock(rig, years * YEAR, () => rig.publish(rss([{ ...post(7), date: null }, ...posts(1, 6)])))
    const dates = (await rig.articles()).map(({ publishedAt }) => publishedAt)
    expect(dates.filter((date) => Math.abs(date - START) < 5 * DAY)).toHaveLength(7)
  })

  test.for([20, -20])(
    'by %i years neither shortens nor extends the retention of what is read meanwhile',
    async (years, { rig }) => {
      await rig.subscribeToBlog(rss(posts(1, 5, { at: START - 90 * DAY })))
      await rig.reader.updateSettings({ keepReadDays: 30 })
      await withWrongClock(rig, years * YEAR, () => rig.readAll())
      await rig.sleep(29 * DAY)
      expect(await rig.ids()).toHaveLength(5)
      await rig.sleep(2 * DAY)
      expect(await rig.ids()).toEqual([])
    },
  )

  test('does not cut short the month in which a feed can be restored', async ({ rig }) => {
    const { undoId } = await rig.reader.unsubscribe({ feedIds: [await rig.subscribeToBlog()] })
    await rig.passDays(10)
    await withWrongClock(rig, 20 * YEAR)
    await rig.reader.undo({ undoId })
    expect([(await rig.ids()).length, await textCount(rig)]).toEqual([5, 5])
  })

  test('does not affect retention or dates later, even if a post with a future date arrived meanwhile', async ({
    rig,
  }) => {
    await rig.subscribeToBlog()
    await rig.reader.updateSettings({ keepReadDays: 30 })
    await rig.readAll()
    const items = [{ ...post(6), date: START + 5 * YEAR }, ...posts(1, 5)]
    await withWrongClock(rig, 20 * YEAR, () => rig.publish(rss(items)))
    await rig.passDays(10)
    expect([(await rig.ids()).length, await textCount(rig)]).toEqual([6, 6])

    await rig.publish(rss([{ ...post(7), date: rig.clock.now() - MINUTE }, ...items]))
    await rig.passDays(1)
    expect((await rig.articles())[0].publishedAt).toBeLessThanOrEqual(rig.clock.now())
  })
})

describe('a star stays', () => {
  test('when the deletion of the rule that hid its article is undone', async ({ rig }) => {
    await rig.subscribeToBlog()
    const { undoId } = await rig.reader.deleteRule(await hide(rig, 'grafting'))
    const [id] = await rig.ids()
    await rig.reader.setStarred({ ids: [id], starred: true })
    await rig.reader.undo({ undoId })
    expect([await rig.ids(), await rig.titles({ view: 'starred' })]).toEqual([[id], ['Grafting 5']])
  })

  const removals = {
    retention: (rig: Rig) => rig.reader.updateSettings({ keepReadDays: 7 }),
    unsubscribing: (rig: Rig, feedId: number) => rig.reader.unsubscribe({ feedIds: [feedId] }),
  }
  test.for(['retention', 'unsubscribing'] as const)('on an article that %s has just hidden', async (cause, { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const [id] = await rig.ids()
    await rig.readAll()
    await rig.sleep(10 * DAY)
    await removals[cause](rig, feedId)
    await rig.reader.setStarred({ ids: [id], starred: true })
    await rig.passDays(32)
    expect(await rig.articles({ view: 'starred' })).toMatchObject([{ id, feedTitle: 'Orchard Diary' }])
    expect([await textCount(rig), await textOf(rig, id)]).toEqual([1, expect.stringContaining('week 5')])
  })
})

test('marking the kept article of a former feed does not tell the window again that the feed has gone', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog()
  const [id] = await rig.ids()
  await rig.reader.setStarred({ ids: [id], starred: true })
  await rig.reader.undo(await rig.reader.unsubscribe({ feedIds: [feedId] }))
  await rig.reader.unsubscribe({ feedIds: [feedId] })
  await rig.reader.setRead({ ids: [id], read: true })
  await rig.restart()
  await rig.reader.setStarred({ ids: [id], starred: false })
  expect(rig.events.flatMap((event) => (event.type === 'feeds' ? event.removed : []))).toEqual([feedId, feedId])
})

describe('no post stays hidden', () => {
  test('after its rule was deleted while its feed was unsubscribed', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const rule = await hide(rig, 'grafting')
    await rig.reader.unsubscribe({ feedIds: [feedId] })
    await rig.reader.deleteRule(rule)
    await rig.restart()
    await rig.subscribeToBlog()
    expect(await rig.ids()).toHaveLength(5)
  })

  test.for(['the feed leaves', 'its subfolder leaves'])('after %s a muted folder', async (how, { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const { id } = await rig.reader.createFolder({ name: 'Muted' })
    const inner = await rig.reader.createFolder({ name: 'Inner', parentId: id })
    await rig.reader.updateFeeds({ feedIds: [feedId], folderId: inner.id })
    await hide(rig, 'grafting', { kind: 'folder', id })
    expect(await rig.ids()).toEqual([])
    if (how === 'the feed leaves') await rig.reader.updateFeeds({ feedIds: [feedId], folderId: null })
    else await rig.reader.updateFolder({ id: inner.id, parentId: null })
    expect([(await rig.ids()).length, (await rig.reader.getCounts()).unread]).toEqual([5, 5])
  })

  test('when the app stops after deleting its rule, before the articles are updated', async ({ rig }) => {
    await rig.subscribeToBlog()
    const rule = await hide(rig, 'grafting')
    vi.spyOn(rig.workers.articlesWriter, 'write').mockRejectedValue(new Error('stopped'))
    await rig.reader.deleteRule(rule)
    await rig.restart()
    expect(await rig.ids()).toHaveLength(5)
  })
})
