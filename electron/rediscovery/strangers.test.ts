import { describe, expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import { atom, FEED, HOME, homepage, opml, posts, redirect, rss, status } from '../testing/samples'
import { isSameName } from './feed-titles'
import { lastMove, NEW, rediscovered, refreshed, standing, stranger, successor } from './scenes.test-data'

const onlySuggested = { url: FEED, title: 'Orchard Diary', articles: 5, moves: [`suggested ${FEED}`] }
const namesake = rss(posts(11, 19, { topic: 'Casino' }))

describe.for([
  ['at the old address', { [FEED]: stranger }],
  ['behind a 302', { [FEED]: redirect(302, NEW), [HOME]: homepage(NEW), [NEW]: stranger }],
] as const)('a stranger %s', ([, routes]) => {
  test('is suggested once, and none of its posts is stored', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    expect(await refreshed(rig, feedId, routes)).toMatchObject(onlySuggested)
    await rig.sleep(9 * DAY)
    expect(await rediscovered(rig, feedId)).toMatchObject(onlySuggested)
  })

  test('stores nothing once rejected, and the blog resumes when it is back', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    await refreshed(rig, feedId, routes)
    await rig.reader.rejectMove(await lastMove(rig))
    expect(await rediscovered(rig, feedId)).toMatchObject({ ...onlySuggested, moves: [`rejected ${FEED}`] })
    expect(await refreshed(rig, feedId, { [FEED]: successor })).toMatchObject({ articles: 6, error: null })
  })

  test('has its posts stored when accepted, and all but the starred ones removed on Undo', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    await refreshed(rig, feedId, routes)
    const move = await lastMove(rig)
    await rig.reader.acceptMove(move)
    expect(await standing(rig, feedId)).toMatchObject({ articles: 14, error: null })
    await rig.reader.setStarred({ ids: [(await rig.articles())[0].id], starred: true })
    await rig.reader.undoMove(move)
    expect(await refreshed(rig, feedId)).toMatchObject({ ...onlySuggested, articles: 6, moves: [`undone ${FEED}`] })
  })
})

test('a feed id that is just the feed’s address does not make the domain’s next owner the same blog', async ({
  rig,
}) => {
  const head = `<id>${FEED}</id>`
  const feedId = await rig.subscribeToBlog(atom(posts(1, 5), { head }))
  const theirs = atom(posts(11, 19, { topic: 'Casino' }), { title: 'Lucky Spins', head })
  expect(await refreshed(rig, feedId, { [FEED]: theirs })).toMatchObject(onlySuggested)
})

test('a renamed blog that keeps a post is not a stranger', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const feed = await refreshed(rig, feedId, { [FEED]: rss(posts(5, 9), { title: 'Cider Notes' }) })
  expect(feed).toMatchObject({ title: 'Cider Notes', articles: 9, moves: [] })
})

test('a feed that has rolled over, with the date in its title, is not a stranger', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog(rss(posts(1, 5), { title: 'Orchard for Monday 1st June' }))
  const feed = await refreshed(rig, feedId, { [FEED]: rss(posts(11, 15), { title: 'Orchard for Friday 3rd July' }) })
  expect(feed).toMatchObject({ articles: 10, moves: [] })
})

test.for([
  ['Orchard Diary', 'Orchard Diary: notes from two acres', true],
  ['Inbox (3)', 'Inbox (12)', true],
  ['Orchard Diary', 'Orchard Casino', false],
  ['Blog', 'Lucky Spins', false],
] as const)('"%s" and "%s" count as the same name: %s', ([a, b, expected]) => expect(isSameName(a, b)).toBe(expected))

describe('a matching title with no shared post', () => {
  const relisted = { [FEED]: status(404), [HOME]: homepage('/rss'), [`${HOME}rss`]: namesake }

  test('is only a suggestion', async ({ rig }) => {
    const feed = await refreshed(rig, await rig.subscribeToBlog(), relisted)
    expect(feed).toMatchObject({ ...onlySuggested, moves: [`suggested ${HOME}rss`] })
  })

  test('is enough to move if the site still shows the stored posts', async ({ rig }) => {
    const page = { [`${HOME}grafting/5`]: { body: '<!doctype html><title>Grafting 5 | Orchard Diary</title>' } }
    const feed = await refreshed(rig, await rig.subscribeToBlog(), { ...relisted, ...page })
    expect(feed).toMatchObject({ moves: [`applied ${HOME}rss`] })
  })

  test('is enough to move behind a permanent redirect, and Undo removes the new posts', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    expect(await refreshed(rig, feedId, { [FEED]: redirect(301, NEW), [NEW]: namesake })).toMatchObject({
      url: NEW,
      articles: 14,
    })
    await rig.reader.undoMove(await lastMove(rig))
    const feed = await refreshed(rig, feedId, { [NEW]: rss(posts(11, 25, { topic: 'Casino' })) })
    expect(feed).toMatchObject({ url: FEED, articles: 5 })
  })
})

test('Undo removes the posts that a mistyped address brought', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW]: stranger })
  await rig.reader.updateFeed({ feedId, url: NEW })
  expect(await standing(rig, feedId)).toMatchObject({ articles: 14 })
  await rig.reader.undoMove(await lastMove(rig))
  expect(await standing(rig, feedId)).toMatchObject({ url: FEED, articles: 5 })
})

test('rejecting one of a stranger’s feeds rejects its others too, but the blog’s own feed is still adopted', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog()
  const slots = rss(posts(1, 3, { topic: 'Slots' }), { title: 'Slots' })
  await refreshed(rig, feedId, {
    [FEED]: status(404),
    [HOME]: homepage('/a', '/b'),
    [`${HOME}a`]: stranger,
    [`${HOME}b`]: slots,
  })
  await rig.reader.rejectMove(await lastMove(rig))
  expect((await rediscovered(rig, feedId)).moves).toHaveLength(1)
  expect(await rediscovered(rig, feedId, { [`${HOME}index.xml`]: successor })).toMatchObject({
    url: `${HOME}index.xml`,
  })
})

test('the reason for a suggestion says so when there were no stored posts to compare', async ({ rig }) => {
  rig.web.serve({ [HOME]: homepage(NEW), [NEW]: stranger })
  await rig.reader.importOpml(opml({ url: FEED, title: 'Orchard Diary', homepage: HOME }))
  await rig.settle()
  expect((await rig.reader.listMoves())[0].reason).toMatch(/no earlier posts to compare\.$/)
})
