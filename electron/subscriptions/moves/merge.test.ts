import { expect } from 'vitest'
import { MINUTE } from '../../../shared/time'
import { test } from '../../testing/engine-test'
import { atom, FEED, HOME, posts, redirect, rss, status } from '../../testing/samples'
import { goneAndRelisted, lastMove, NEW, refreshed, successor } from '../../rediscovery/scenes.test-data'

/** A feed's posts by number, newest first: `*` is starred and `r` is read. */
const shown = async (rig, feedId) =>
  (await rig.articles({ feedId }))
    .map(({ title, starred, read }) => title.split(' ')[1] + (starred ? '*' : '') + (read ? 'r' : ''))
    .join(' ')
const urls = async (rig) => (await rig.reader.listFeeds()).map(({ url }) => url).toSorted()
const idsOf = async (rig, feedId, n) =>
  (await rig.articles({ feedId })).filter(({ title }) => title.endsWith(` ${n}`)).map(({ id }) => id)

async function merged(rig) {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW]: successor })
  const otherId = await rig.subscribe(NEW)
  await rig.reader.setStarred({
    ids: [...(await idsOf(rig, feedId, 2)), ...(await idsOf(rig, otherId, 4))],
    starred: true,
  })
  await rig.reader.setRead({ ids: await idsOf(rig, otherId, 6), read: true })
  await refreshed(rig, feedId, { [FEED]: redirect(301, NEW) })
  return { feedId, otherId, move: await lastMove(rig) }
}

test('a move onto another subscription leaves one, with each post once and the marks of both', async ({ rig }) => {
  const { feedId } = await merged(rig)
  await rig.restart()
  expect(await urls(rig)).toEqual([NEW])
  expect(await shown(rig, feedId)).toBe('6r 5 4* 3 2* 1')
  expect(await rig.reader.getCounts()).toMatchObject({ unread: 5, starred: 2 })
  expect(await rig.titles({ search: 'grafting' })).toHaveLength(6)
})

test('a post that was read in either subscription is read in the merged one', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW]: atom(posts(2, 6).map((post) => ({ ...post, guid: `urn:${post.date}` }))) })
  await rig.reader.setRead({ ids: await idsOf(rig, await rig.subscribe(NEW), 3), read: true })
  await refreshed(rig, feedId, { [FEED]: redirect(301, NEW) })
  expect(await shown(rig, feedId)).toBe('6 5 4 3r 2 1')
})

test('undoing a merge gives each subscription its own posts and marks back', async ({ rig }) => {
  const { feedId, otherId, move } = await merged(rig)
  await rig.reader.undoMove(move)
  expect(await urls(rig)).toEqual([FEED, NEW])
  expect([await shown(rig, feedId), await shown(rig, otherId)]).toEqual(['5 4 3 2* 1', '6r 5 4* 3 2'])
})

test('after undoing a merge, later posts go to the address that brought them, and stay read', async ({ rig }) => {
  const { feedId, otherId, move } = await merged(rig)
  await rig.pass(MINUTE)
  await refreshed(rig, feedId, { [NEW]: rss(posts(3, 7)), [FEED]: rss(posts(1, 5)) })
  await rig.reader.setRead({ ids: await idsOf(rig, feedId, 5), read: true })
  await rig.reader.undoMove(move)
  await rig.reader.refresh({})
  expect([await shown(rig, feedId), await shown(rig, otherId)]).toEqual(['5r 4 3 2* 1', '7 6r 5r 4* 3 2'])
})

test('undoing a merge after a later move restores both subscriptions at their old addresses', async ({ rig }) => {
  const { feedId, otherId, move } = await merged(rig)
  await refreshed(rig, feedId, { [NEW]: redirect(301, `${HOME}third`), [`${HOME}third`]: rss(posts(3, 7)) })
  await rig.reader.undoMove(move)
  expect(await urls(rig)).toEqual([FEED, NEW])
  expect([await shown(rig, feedId), await shown(rig, otherId)]).toEqual(['5 4 3 2* 1', '7 6r 5 4* 3 2'])
})

test('two formats of one feed that break together and find the same successor are merged', async ({ rig }) => {
  await rig.subscribeToBlog()
  rig.web.serve({ [`${HOME}atom`]: atom(posts(1, 5)) })
  await rig.subscribe(`${HOME}atom`)
  rig.web.serve({ ...goneAndRelisted, [`${HOME}atom`]: status(404) })
  await rig.reader.refresh({})
  expect(await urls(rig)).toEqual([NEW])
  expect(await shown(rig)).toBe('6 5 4 3 2 1')
})
