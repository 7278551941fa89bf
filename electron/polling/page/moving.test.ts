import { expect } from 'vitest'
import { DAY } from '../../../shared/time'
import { lastMove, NEW_HOME, refreshed, standing } from '../../rediscovery/scenes.test-data'
import { test } from '../../testing/engine-test'
import type { Rig } from '../../testing/rig'
import { HOME, redirect, rss } from '../../testing/samples'
import { Site, titles } from '../../testing/site'

const feedless = (rig: Rig, home = HOME, count = 35) =>
  Object.assign(new Site(rig.web, home), { hasFeed: false, count })

async function follow(rig: Rig, url = HOME) {
  const result = await rig.reader.subscribe({ url, source: 'page' })
  await rig.settle()
  return result as { status: string; feedId: number }
}

const redirectAll = (rig: Rig, to: string) =>
  rig.web.serve({ [new URL(HOME).hostname]: ({ url }) => redirect(301, url.replace(HOME, to)) })

test('a followed page that redirects permanently moves with a notice, and stays put after Undo', async ({ rig }) => {
  feedless(rig)
  const { feedId } = await follow(rig)
  feedless(rig, NEW_HOME, 36)
  redirectAll(rig, NEW_HOME)
  const moved = { url: NEW_HOME, homepage: NEW_HOME, articles: 11, error: null, moves: [`applied ${NEW_HOME}`] }
  expect(await refreshed(rig, feedId)).toMatchObject(moved)
  expect(await rig.reader.listMoves()).toMatchObject([{ dismissed: false, reason: expect.stringContaining('9 match') }])
  expect((await rig.articles()).filter(({ url }) => !url?.startsWith(NEW_HOME))).toEqual([])

  await rig.reader.undoMove(await lastMove(rig))
  expect(await standing(rig, feedId)).toMatchObject({ url: HOME, homepage: HOME })
  expect(await refreshed(rig, feedId)).toMatchObject({
    url: HOME,
    articles: 11,
    error: null,
    moves: [`undone ${NEW_HOME}`],
  })
})

test('a followed page moves when its 404 page redirects to a path that the new site lacks', async ({ rig }) => {
  const site = feedless(rig)
  site.overrides.set('/diary/', () => site.list(1))
  const { feedId } = await follow(rig, `${HOME}diary/`)
  feedless(rig, NEW_HOME, 36)
  const body = `<html><script>location = 'https://cider.example' + location.pathname</script>`
  const after = await refreshed(rig, feedId, { 'orchard.example': { status: 404, body } })
  expect(after).toMatchObject({ url: NEW_HOME, articles: 11, error: null, moves: [`applied ${NEW_HOME}`] })
})

test('when the menu links only to a section, the list of the whole blog is followed', async ({ rig }) => {
  const site = Object.assign(feedless(rig), { pathOf: (n) => `blog/grafting-${n}/` })
  const menu = '<a href="/">Ada’s Blog</a><nav><a href="/blog/trees/">Blog</a></nav>'
  site.overrides.set('/', { body: menu })
  site.overrides.set('/blog/trees/', { body: `${menu}<a href="/archives/">By year</a>${String(site.list(1).body)}` })
  site.perPage = 35
  site.overrides.set('/archives/', site.list(1))
  const { feedId } = await follow(rig)
  expect(await rig.feed(feedId)).toMatchObject({ url: `${HOME}archives/` })
})

test('a dead feed is replaced by the page in its own <link>, if the homepage does not lead there', async ({ rig }) => {
  const site = new Site(rig.web)
  const items = [33, 34, 35].map(site.post)
  site.overrides.set('/feed.xml', rss(items, { home: `${HOME}en.html` }))
  const feedId = await rig.subscribe(HOME)
  Object.assign(site, { hasFeed: false, count: 36 })
  site.overrides.set('/en.html', site.list(1)).set('/', { body: '<html><p>Bienvenue</p>' }).delete('/feed.xml')
  await refreshed(rig, feedId)
  expect(await rig.titles()).toEqual(titles(33, 36))
})

test('a followed page that redirects to a stranger gets only a suggestion, and stores none of its posts', async ({
  rig,
}) => {
  feedless(rig)
  const { feedId } = await follow(rig)
  Object.assign(feedless(rig, NEW_HOME), { title: 'Lucky Spins', topic: 'Casino', pathOf: (n) => `casino/${n}/` })
  redirectAll(rig, NEW_HOME)
  expect(await refreshed(rig, feedId)).toMatchObject({
    url: HOME,
    articles: 10,
    moves: [expect.stringMatching(/^suggested/)],
  })
})

test('Edit address accepts a page, and Undo goes back to the feed', async ({ rig }) => {
  new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  feedless(rig, NEW_HOME, 37)
  await rig.reader.updateFeed({ feedId, url: NEW_HOME })
  await rig.settle()
  expect(await rig.feed(feedId)).toMatchObject({ url: NEW_HOME, source: 'page', error: null })
  expect(await rig.titles()).toEqual(titles(26, 37))
  await rig.reader.undoMove(await lastMove(rig))
  expect(await refreshed(rig, feedId)).toMatchObject({ articles: 12, error: null })
  expect(await rig.feed(feedId)).toMatchObject({ source: 'feed' })
})

test('Undo removes the posts that a mistyped page address brought', async ({ rig }) => {
  feedless(rig)
  const { feedId } = await follow(rig)
  Object.assign(feedless(rig, NEW_HOME, 60), { title: 'Lucky Spins', topic: 'Casino', pathOf: (n) => `casino/${n}/` })
  await rig.reader.updateFeed({ feedId, url: NEW_HOME })
  await rig.settle()
  expect(await rig.titles()).toContain('Casino 60')
  await rig.reader.undoMove(await lastMove(rig))
  expect(await refreshed(rig, feedId)).toMatchObject({ url: HOME, title: 'Orchard Diary', error: null })
  expect(await rig.titles()).toEqual(titles(26, 35))
})

test('a followed blog that changes its name and domain while Homing is away moves too', async ({ rig }) => {
  feedless(rig)
  const { feedId } = await follow(rig)
  feedless(rig, NEW_HOME, 80).title = 'Cider Notes'
  redirectAll(rig, NEW_HOME)
  expect(await refreshed(rig, feedId)).toMatchObject({ url: NEW_HOME, error: null, moves: [`applied ${NEW_HOME}`] })
  expect(await rig.titles()).toEqual(titles(26, 80))
})

test('the www. form of a followed page counts as already subscribed', async ({ rig }) => {
  const www = HOME.replace('//', '//www.')
  for (const home of [HOME, www]) feedless(rig, home)
  const { feedId } = await follow(rig)
  const already = { status: 'already-subscribed', feedId }
  expect([await rig.reader.subscribe({ url: www }), await follow(rig, www)]).toEqual([already, already])
})

test('when a page stands in for a feed, stored posts get their new addresses, and a retitled one shows once', async ({
  rig,
}) => {
  const site = new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  const ids = (await rig.articles()).map(({ id }) => id)
  const { post } = site
  Object.assign(site, { hasFeed: false, count: 36, pathOf: (n) => `notes/${n}.html` })
  site.post = (n) => ({ ...post(n), ...(n === 33 && { title: 'Whip and tongue' }) })
  rig.clock.jump(DAY)
  await refreshed(rig, feedId)
  const [, ...stored] = await rig.articles()
  expect(stored.map(({ id }) => id)).toEqual(ids)
  expect(stored.slice(0, 9).map(({ url }) => url)).toEqual(titles(27, 35).map((_, place) => site.post(35 - place).link))
  expect(stored[2].title).toBe('Whip and tongue')
})
