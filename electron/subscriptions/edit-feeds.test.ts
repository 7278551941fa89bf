import { expect } from 'vitest'
import { DAY } from '../../shared/time'
import {
  lastMove,
  NEW,
  NEW_HOME,
  rediscovered,
  refreshed,
  standing,
  stranger,
  successor,
  untouched,
} from '../rediscovery/scenes.test-data'
import { test } from '../testing/engine-test'
import { FEED, HOME, homepage, posts, rss, status } from '../testing/samples'
import { behindPassword, LOGIN } from './passwords.test-data'

test('a typed address is accepted without being judged, keeps the articles, and can be undone', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW]: stranger })
  await rig.reader.updateFeed({ feedId, url: NEW })
  expect(await standing(rig, feedId)).toMatchObject({ url: NEW, homepage: HOME, articles: 14 })
  expect(await rig.reader.listMoves()).toMatchObject([{ status: 'applied', dismissed: true }])
  await rig.reader.undoMove(await lastMove(rig))
  expect(await standing(rig, feedId)).toMatchObject({ url: FEED })
})

test('an edited address moves back to the homepage’s feed only once it breaks', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog(successor)
  rig.web.serve({ [NEW]: successor })
  await rig.reader.updateFeed({ feedId, url: NEW })
  expect(await rediscovered(rig, feedId)).toMatchObject({ url: NEW, moves: [`applied ${NEW}`] })
  expect(await refreshed(rig, feedId, { [NEW]: status(404) })).toMatchObject({ url: FEED })
})

test('a page given as the address yields its feed, and becomes the homepage', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW_HOME]: homepage(NEW), [NEW]: successor })
  await rig.reader.updateFeed({ feedId, url: 'cider.example' })
  expect(await standing(rig, feedId)).toMatchObject({ url: NEW, homepage: NEW_HOME, articles: 6 })
})

test('an edit with a bad address or homepage changes no field', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW_HOME]: homepage(NEW, FEED), [NEW]: stranger })
  for (const [fields, words] of [
    [{ url: `${HOME}nothing` }, 'nothing at this address'],
    [{ url: NEW_HOME }, 'several feeds'],
    [{ url: NEW, homepage: 'ftp://orchard.example/' }, 'ftp'],
  ]) {
    await expect(rig.reader.updateFeed({ feedId, title: 'Renamed', ...fields })).rejects.toThrow(words)
  }
  expect(await standing(rig, feedId)).toMatchObject({ ...untouched, title: 'Orchard Diary' })
})

test('the address of another subscription merges the two', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [NEW]: successor })
  await rig.subscribe(NEW)
  await rig.reader.updateFeed({ feedId, url: NEW })
  expect(await rig.reader.listFeeds()).toMatchObject([{ id: feedId, url: NEW, unread: 6 }])
})

test('the password goes to a new address only on the same origin', async ({ rig }) => {
  rig.web.serve({ 'orchard.example': rss(posts(1, 5)), [NEW]: successor })
  const feedId = await rig.subscribe(FEED.replace('//', '//ann:pippin@'))
  for (const url of [`${HOME}atom`, NEW]) await rig.reader.updateFeed({ feedId, url })
  await rig.reader.refresh({ feedId })
  expect(rig.web.hits(`${HOME}atom`)[0].headers).toHaveProperty('authorization')
  expect(rig.web.hits(NEW).map(({ headers }) => headers.authorization)).toEqual([undefined, undefined])
})

test('an edited homepage outranks the feed’s own link, and is searched when the feed breaks', async ({ rig }) => {
  rig.web.serve({ [FEED]: rss(posts(1, 4)) })
  const feedId = await rig.subscribe(FEED)
  await rig.reader.updateFeed({ feedId, homepage: 'cider.example' })
  expect(await refreshed(rig, feedId, { [FEED]: rss(posts(1, 5)) })).toMatchObject({ homepage: NEW_HOME })
  const routes = { [FEED]: status(404), [NEW_HOME]: homepage(NEW), [NEW]: successor }
  expect(await refreshed(rig, feedId, routes)).toMatchObject({ url: NEW })
})

test('a blank name gives the publisher’s title back', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await rig.reader.updateFeed({ feedId, title: ' Aunt May ' })
  expect(await refreshed(rig, feedId, { [FEED]: rss(posts(1, 5), { title: 'Cider Notes' }) })).toMatchObject({
    title: 'Aunt May',
  })
  await rig.reader.updateFeed({ feedId, title: '' })
  expect(await standing(rig, feedId)).toMatchObject({ title: 'Cider Notes' })
})

test('undoing an edited address brings back the password that it replaced', async ({ rig }) => {
  const credentials = { ...LOGIN, password: 'russet' }
  rig.web.serve({ [FEED]: behindPassword(rss(posts(1, 5))), [NEW]: behindPassword(successor, credentials) })
  const feedId = await rig.subscribe(FEED.replace('//', '//ann:pippin@'))
  await rig.reader.updateFeed({ feedId, url: NEW, credentials })
  await rig.reader.undoMove(await lastMove(rig))
  rig.web.serve({ [FEED]: behindPassword(rss(posts(1, 7))) })
  await rig.reader.refresh({ feedId })
  expect(await standing(rig, feedId)).toMatchObject({ url: FEED, articles: 7 })
})

test('a feed that is allowed to be silent needs no attention until it fails', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await rig.sleep(400 * DAY)
  expect((await rig.feed(feedId)).attention).toBe('silent')
  await rig.reader.updateFeeds({ feedIds: [feedId], mayBeSilent: true })
  await rig.restart()
  expect((await rig.feed(feedId)).attention).toBeNull()
  rig.web.serve({ [FEED]: status(410) })
  await rig.reader.refresh({ feedId })
  expect((await rig.feed(feedId)).attention).toBe('failing')
})
