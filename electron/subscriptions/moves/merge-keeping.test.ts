import { expect, vi } from 'vitest'
import { DAY, MINUTE } from '../../../shared/time'
import { lastMove, NEW, refreshed } from '../../rediscovery/scenes.test-data'
import { test } from '../../testing/engine-test'
import type { Rig } from '../../testing/rig'
import { FEED, HOME, type Post, post, posts, redirect, rss } from '../../testing/samples'

const EPISODE = `${HOME}episode.mp3`
const withEpisode = (each: Post) => ({ ...each, extra: `<enclosure url="${EPISODE}" type="audio/mpeg" length="5"/>` })
const textOf = async (rig: Rig, id: number) => (await rig.reader.getArticle({ id })).html
const newest = async (rig: Rig, feedId: number) => (await rig.articles({ feedId }))[0].id
const episodeOf = async (rig: Rig, id: number) => (await rig.reader.getArticle({ id })).enclosures[0]

/** Two subscriptions to one blog; `merge` moves the first onto the second. */
async function subscribeTwice(rig: Rig, firstPosts = posts(1, 5), secondPosts = posts(1, 5)) {
  const feedId = await rig.subscribeToBlog(rss(firstPosts))
  rig.web.serve({ [NEW]: rss(secondPosts), [EPISODE]: { body: 'sound' } })
  const otherId = await rig.subscribe(NEW)
  const [survivor, twin] = [await newest(rig, feedId), await newest(rig, otherId)]
  return { feedId, otherId, survivor, twin, merge: () => rig.reader.updateFeed({ feedId, url: NEW }) }
}

test.for(['kept', 'absorbed'])('a merge shows the full copy when the %s feed has excerpts', async (which, { rig }) => {
  const excerpts = posts(1, 5).map((each) => ({ ...each, html: `${each.html.slice(0, 90)}…</p>` }))
  const { merge } = await (which === 'kept'
    ? subscribeTwice(rig, excerpts, posts(1, 5))
    : subscribeTwice(rig, posts(1, 5), excerpts))
  await merge()
  const texts = await Promise.all((await rig.articles()).map(({ id }) => textOf(rig, id)))
  expect(texts).toEqual(posts(1, 5).map(({ html }) => expect.stringContaining(html.slice(3, 1200))))
})

test.for(['before', 'after'])(
  'a merge that is interrupted %s its articles are written is completed at the next launch',
  async (when, { rig }) => {
    const { feedId, otherId, twin, merge } = await subscribeTwice(rig, posts(1, 5), posts(2, 6))
    await rig.reader.setStarred({ ids: [twin, twin - 1], starred: true })
    const { articlesWriter } = rig.workers
    const write = articlesWriter.write.bind(articlesWriter)
    let wasInterrupted = false
    vi.spyOn(articlesWriter, 'write').mockImplementation(async (...input) => {
      if (input[0] !== 'mergeFeeds') return write(...input)
      if (when === 'after') await write(...input)
      wasInterrupted = true
      throw new Error('stopped')
    })
    await merge().catch(() => {})
    expect(wasInterrupted).toBe(true)
    await rig.restart()
    expect(await rig.titles({ feedId })).toEqual(posts(1, 6).map(({ title }) => title))
    expect(await rig.reader.getCounts()).toMatchObject({ unread: 6, starred: 2 })
    await rig.reader.undoMove(await lastMove(rig))
    expect(await rig.titles({ feedId: otherId, view: 'starred' })).toEqual(['Grafting 6', 'Grafting 5'])
  },
)

test('a month after a merge the second copies have gone, and every post is still there', async ({ rig }) => {
  const { merge } = await subscribeTwice(rig, posts(1, 5), posts(2, 6))
  await merge()
  await rig.passDays(32)
  const shown = (await rig.articles()).map(({ id }) => id).toSorted((a, b) => a - b)
  expect([shown.length, [...(await rig.workers.textStoreReads.articleIds())]]).toEqual([6, shown])
})

test('a starred copy that a merge hid still has its text when the merge is undone', async ({ rig }) => {
  const { twin, merge } = await subscribeTwice(rig)
  await rig.reader.setRead({ ids: [twin], read: true })
  await rig.reader.setStarred({ ids: [twin], starred: true })
  await rig.reader.updateSettings({ keepReadDays: 1 })
  await merge()
  await rig.passDays(11)
  await rig.reader.undoMove(await lastMove(rig))
  expect(await rig.articles({ view: 'starred' })).toMatchObject([{ id: twin }])
  expect(await textOf(rig, twin)).toContain('week 5')
})

test('a star on a copy that two merges in a row hid goes to the visible copy', async ({ rig }) => {
  const { twin, merge } = await subscribeTwice(rig)
  await merge()
  rig.web.serve({ [`${HOME}third`]: rss(posts(1, 5)) })
  await rig.reader.updateFeed({ feedId: await rig.subscribe(`${HOME}third`), url: NEW })
  await rig.reader.setStarred({ ids: [twin], starred: true })
  expect((await rig.articles()).map(({ starred }) => starred)).toEqual([true, false, false, false, false])
})

test('an episode that is played and saved through its hidden copy belongs to the visible copy', async ({ rig }) => {
  const items = [withEpisode(post(5)), ...posts(1, 4)]
  const { survivor, twin, merge } = await subscribeTwice(rig, items, items)
  await merge()
  await rig.reader.setPlaybackPosition({ articleId: twin, url: EPISODE, seconds: 90 })
  await rig.reader.saveEnclosure({ articleId: twin, url: EPISODE })
  expect(await rig.articles()).toHaveLength(5)
  expect(await episodeOf(rig, survivor)).toMatchObject({ position: 90, saved: 'yes' })
})

test('undoing a merge leaves a saved episode with the copy that saved it', async ({ rig }) => {
  const items = [withEpisode(post(5)), ...posts(1, 4)]
  const { survivor, twin, merge } = await subscribeTwice(rig, items, items)
  await rig.reader.saveEnclosure({ articleId: survivor, url: EPISODE })
  await rig.reader.setPlaybackPosition({ articleId: twin, url: EPISODE, seconds: 5 })
  await merge()
  await rig.reader.undoMove(await lastMove(rig))
  expect([await episodeOf(rig, survivor), await episodeOf(rig, twin)]).toMatchObject([
    { saved: 'yes' },
    { saved: 'no', position: 5 },
  ])
})

test('after a merge is undone, an episode that both copies saved stays saved until both remove it', async ({ rig }) => {
  const items = [withEpisode(post(5)), ...posts(1, 4)]
  const { survivor, twin, merge } = await subscribeTwice(rig, items, items)
  for (const articleId of [survivor, twin]) await rig.reader.saveEnclosure({ articleId, url: EPISODE })
  await merge()
  await rig.passDays(1)
  await rig.reader.undoMove(await lastMove(rig))
  expect(await rig.reader.getSpaceUsed()).toMatchObject({ media: 5 })
  await rig.reader.removeEnclosure({ articleId: survivor, url: EPISODE })
  expect([await episodeOf(rig, survivor), await episodeOf(rig, twin)]).toMatchObject([
    { saved: 'no' },
    { saved: 'yes' },
  ])
})

test('a merge of feeds with no post in common can be undone after the clock has been wrong', async ({ rig }) => {
  const { otherId, merge } = await subscribeTwice(rig, posts(1, 5), posts(6, 8))
  await merge()
  for (const days of [7000, -7000]) {
    rig.clock.jump(days * DAY)
    await rig.pass(5 * MINUTE)
  }
  await rig.reader.undoMove(await lastMove(rig))
  expect([(await rig.reader.listFeeds()).length, (await rig.titles({ feedId: otherId })).length]).toEqual([2, 3])
})

test('a rule for the absorbed feed applies to the merged one, and returns to its own feed on Undo', async ({ rig }) => {
  const { feedId, otherId, merge } = await subscribeTwice(rig)
  const scope = { kind: 'feed', id: otherId } as const
  await rig.reader.saveRule({ rule: { field: 'title', contains: '6', scope, action: 'star' } })
  await merge()
  await refreshed(rig, feedId, { [NEW]: rss(posts(1, 6)) })
  expect(await rig.titles({ view: 'starred' })).toEqual(['Grafting 6'])
  await rig.reader.undoMove(await lastMove(rig))
  expect(await rig.reader.listRules()).toMatchObject([{ scope }])
})

test('a post that an undone move took away comes back when the old address lists it', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { [FEED]: redirect(301, NEW), [NEW]: rss(posts(11, 12)) })
  await rig.reader.undoMove(await lastMove(rig))
  expect(await rig.titles()).toHaveLength(5)
  await refreshed(rig, feedId, { [FEED]: rss([post(11), ...posts(1, 5)]) })
  expect(await rig.titles()).toEqual([post(11), ...posts(1, 5)].map(({ title }) => title))
})
