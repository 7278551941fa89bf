import { describe, expect } from 'vitest'
import { HOUR } from '../../../shared/time'
import { test } from '../../testing/engine-test'
import { atom, FEED, HOME, homepage, posts, redirect, rss, status } from '../../testing/samples'
import {
  adopted,
  announcing,
  goneAndRelisted,
  lastMove,
  NEW,
  NEW_HOME,
  rediscovered,
  refreshed,
  relisted,
  standing,
  stranger,
  successor,
  untouched,
} from '../../rediscovery/scenes.test-data'

const THIRD = 'https://third.example/feed'

describe('moving', () => {
  test('keeps articles, marks, folder and name, and records the addresses', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const { id: folderId } = await rig.reader.createFolder({ name: 'Fruit' })
    await rig.reader.updateFeeds({ feedIds: [feedId], folderId })
    const [five, four] = await rig.articles()
    await rig.reader.setRead({ ids: [five.id], read: true })
    await rig.reader.setStarred({ ids: [four.id], starred: true })
    await refreshed(rig, feedId, { ...goneAndRelisted, [NEW]: rss(posts(2, 6), { title: 'Cider Notes' }) })
    await rig.restart()
    expect(await rig.feed(feedId)).toMatchObject({
      title: 'Orchard Diary',
      folderId,
      unread: 5,
      addresses: [{ url: FEED }, { url: NEW }],
    })
    expect((await rig.articles()).slice(1, 3)).toMatchObject([
      { id: five.id, read: true },
      { id: four.id, starred: true },
    ])
  })

  test('drops the validators of the old address', async ({ rig }) => {
    const headers = { etag: '"1"' }
    const feedId = await rig.subscribeToBlog({ ...rss(posts(1, 5)), headers })
    expect(
      await refreshed(rig, feedId, { [FEED]: redirect(301, NEW), [NEW]: { ...successor, headers } }),
    ).toMatchObject(adopted)
    expect(rig.web.hits(NEW)[0].headers).not.toHaveProperty('if-none-match')
  })

  const reworded = { html: '<p>Set in another type.</p>' }
  test.for([
    [
      'title',
      (post, n) => ({
        ...post,
        ...reworded,
        link: `${NEW_HOME}?p=${n}`,
        guid: `urn:${n}`,
        date: post.date + 22 * HOUR,
      }),
    ],
    [
      'link',
      (post, n) => ({ ...post, ...reworded, title: `Episode ${n + 40}`, guid: `urn:${n}`, date: post.date + HOUR / 2 }),
    ],
    [
      'id',
      (post, n) => ({
        ...post,
        ...reworded,
        title: `Episode ${n + 40}`,
        link: `${NEW_HOME}?p=${n}`,
        guid: post.link,
        date: post.date + HOUR / 2,
      }),
    ],
  ])('does not duplicate a post that keeps only its %s and roughly its date', async ([, change], { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const items = posts(2, 6).map(change)
    expect(await refreshed(rig, feedId, { ...goneAndRelisted, [NEW]: atom(items) })).toMatchObject(adopted)
    expect(await refreshed(rig, feedId, { [NEW]: atom(items.slice(0, 4)) })).toMatchObject(adopted)
  })

  test('never replaces stored text with an excerpt of it', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const [{ id }] = await rig.articles()
    const { html } = await rig.reader.getArticle({ id })
    const cut = posts(2, 6).map((post) => ({ ...post, html: `${post.html.slice(0, 90)} […]</p>` }))
    expect(await refreshed(rig, feedId, { ...goneAndRelisted, [NEW]: rss(cut) })).toMatchObject(adopted)
    expect(await rig.reader.getArticle({ id })).toMatchObject({ html })
  })
})

describe('an undone move', () => {
  const undone = { url: FEED, moves: [`undone ${NEW}`] }
  async function moveAndUndo(rig, routes) {
    const feedId = await rig.subscribeToBlog()
    expect(await rediscovered(rig, feedId, { [NEW]: successor, ...routes })).toMatchObject(adopted)
    await rig.reader.undoMove(await lastMove(rig))
    return feedId
  }

  test.for([
    ['the homepage', relisted],
    ['a broken feed’s homepage', goneAndRelisted],
    ['a 301', { [FEED]: redirect(301, NEW) }],
    ['an announcement', { [FEED]: announcing(NEW) }],
  ])('is not made again by %s', async ([, routes], { rig }) => {
    const feedId = await moveAndUndo(rig, routes)
    await rig.restart()
    expect(await rediscovered(rig, feedId)).toMatchObject(undone)
  })

  test('still gets its posts through the redirect', async ({ rig }) => {
    const feedId = await moveAndUndo(rig, { [FEED]: redirect(301, NEW) })
    expect(await refreshed(rig, feedId, { [NEW]: rss(posts(3, 7)) })).toMatchObject({
      ...undone,
      articles: 7,
      error: null,
    })
  })

  test.for([
    ['the same feed in another format', { [HOME]: homepage(THIRD, NEW), [THIRD]: atom(posts(2, 6)) }],
    ['the address that it now redirects to', { [NEW]: redirect(301, THIRD), [THIRD]: successor }],
  ])('is not made to %s instead', async ([, routes], { rig }) => {
    expect(await rediscovered(rig, await moveAndUndo(rig, relisted), routes)).toMatchObject(undone)
  })

  test('gives back the old homepage', async ({ rig }) => {
    const feedId = await moveAndUndo(rig, { [HOME]: redirect(301, NEW_HOME), [NEW_HOME]: homepage(NEW) })
    expect(await standing(rig, feedId)).toMatchObject({ ...undone, homepage: HOME })
  })

  test('is suggested once more if the feed breaks later, and never again once rejected', async ({ rig }) => {
    const feedId = await moveAndUndo(rig, relisted)
    expect((await refreshed(rig, feedId, goneAndRelisted)).moves).toEqual([`undone ${NEW}`, `suggested ${NEW}`])
    await rig.reader.rejectMove(await lastMove(rig))
    await refreshed(rig, feedId, { [FEED]: successor })
    expect((await refreshed(rig, feedId, goneAndRelisted)).moves).toEqual([`undone ${NEW}`, `rejected ${NEW}`])
  })

  test('does not block a move elsewhere', async ({ rig }) => {
    const feedId = await moveAndUndo(rig, relisted)
    expect(await refreshed(rig, feedId, { [FEED]: redirect(301, THIRD), [THIRD]: successor })).toMatchObject({
      url: THIRD,
    })
  })

  test('also undoes the moves made after it', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    await rediscovered(rig, feedId, relisted)
    const first = await lastMove(rig)
    await refreshed(rig, feedId, { [NEW]: redirect(301, THIRD), [THIRD]: successor })
    await rig.reader.undoMove(first)
    expect(await rediscovered(rig, feedId)).toMatchObject({ url: FEED, moves: [`undone ${NEW}`, `undone ${THIRD}`] })
  })
})

test('undoing is refused while another subscription has the old address', async ({ rig }) => {
  await rediscovered(rig, await rig.subscribeToBlog(), relisted)
  await rig.subscribe(FEED)
  await expect(rig.reader.undoMove(await lastMove(rig))).rejects.toThrow('another subscription')
})

describe('a suggestion', () => {
  const parked = { ...goneAndRelisted, [NEW]: stranger }
  const rejected = { ...untouched, moves: [`rejected ${NEW}`] }

  test.for([
    ['from the homepage', parked],
    ['from a redirect that the homepage lists too', { ...parked, [FEED]: redirect(301, NEW) }],
  ])('%s stays rejected', async ([, routes], { rig }) => {
    const feedId = await rig.subscribeToBlog()
    await refreshed(rig, feedId, routes)
    await rig.reader.rejectMove(await lastMove(rig))
    await rig.restart()
    expect(await rediscovered(rig, feedId)).toMatchObject(rejected)
  })

  test('that was made for a working feed stays rejected if the feed had broken before the rejection', async ({
    rig,
  }) => {
    const feedId = await rig.subscribeToBlog()
    await rediscovered(rig, feedId, { ...relisted, [NEW]: stranger })
    await refreshed(rig, feedId, parked)
    await rig.reader.undoMove(await lastMove(rig))
    expect(await refreshed(rig, feedId)).toMatchObject(rejected)
  })

  test('brings its posts once accepted, loses the unstarred ones on Undo, and regains them if accepted again', async ({
    rig,
  }) => {
    const feedId = await rig.subscribeToBlog()
    await refreshed(rig, feedId, parked)
    const move = await lastMove(rig)
    await rig.reader.acceptMove(move)
    expect(await standing(rig, feedId)).toMatchObject({ ...adopted, articles: 14 })
    await rig.reader.setStarred({ ids: [(await rig.articles())[0].id], starred: true })
    await rig.reader.undoMove(move)
    expect(await standing(rig, feedId)).toMatchObject({ url: FEED, title: 'Orchard Diary', articles: 6 })
    await rig.reader.acceptMove(move)
    expect(await standing(rig, feedId)).toMatchObject({ ...adopted, articles: 14 })
  })

  test('that was accepted and undone does not let the same stranger be adopted at another address', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    await refreshed(rig, feedId, parked)
    await rig.reader.acceptMove(await lastMove(rig))
    await rig.settle()
    await rig.reader.undoMove(await lastMove(rig))
    const feed = await refreshed(rig, feedId, { [NEW]: status(404), [HOME]: homepage(THIRD), [THIRD]: stranger })
    expect(feed).toMatchObject({ url: FEED, moves: [`undone ${NEW}`, `suggested ${THIRD}`] })
  })
})
