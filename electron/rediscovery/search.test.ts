import { describe, expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import { atom, FEED, HOME, homepage, opml, posts, redirect, rss, START, status } from '../testing/samples'
import {
  adopted,
  goneAndRelisted,
  NEW,
  NEW_HOME,
  rediscovered,
  refreshed,
  refreshTo,
  relisted,
  standing,
  stranger,
  successor,
  suggested,
  untouched,
} from './scenes.test-data'

const staleLink = `<link rel="alternate" type="application/rss+xml" href="${FEED}">`

describe('a homepage that moves', () => {
  const WAYS = [
    ['a 301', redirect(301, NEW_HOME)],
    ['a meta refresh', refreshTo(NEW_HOME)],
    ['a meta refresh beside its old link', refreshTo(NEW_HOME, staleLink)],
  ]

  test.for(WAYS)('by %s leads to the new feed', async ([, reply], { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const feed = await refreshed(rig, feedId, { ...goneAndRelisted, [HOME]: reply, [NEW_HOME]: homepage(NEW) })
    expect(feed).toMatchObject({ ...adopted, homepage: NEW_HOME })
  })

  test.for(WAYS)('by %s is saved once it lists the working feed', async ([, reply], { rig }) => {
    const feedId = await rig.subscribeToBlog()
    const feed = await rediscovered(rig, feedId, { [HOME]: reply, [NEW_HOME]: homepage(FEED) })
    expect(feed).toMatchObject({ ...untouched, homepage: NEW_HOME })
  })

  test('by a 302 is followed and not saved', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const routes = { ...goneAndRelisted, [HOME]: redirect(302, NEW_HOME), [NEW_HOME]: homepage(NEW) }
    expect(await refreshed(rig, feedId, routes)).toMatchObject({ ...adopted, homepage: HOME })
  })

  test('to a stranger’s site is not saved', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const routes = { [FEED]: status(404), [HOME]: redirect(301, NEW_HOME), [NEW_HOME]: homepage(NEW), [NEW]: stranger }
    expect(await refreshed(rig, feedId, routes)).toMatchObject({ ...suggested, homepage: HOME })
  })

  test('has its own feed links used when its meta refresh leads to a page with none', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const page = refreshTo(`${HOME}no-script`, staleLink.replace(FEED, NEW))
    const routes = { ...goneAndRelisted, [HOME]: page, [`${HOME}no-script`]: homepage() }
    expect(await refreshed(rig, feedId, routes)).toMatchObject({ ...adopted, homepage: HOME })
  })
})

describe('when the saved homepage yields nothing', () => {
  const PAGE = `${HOME}diary/`
  const subscribeAtPage = (rig, feed) => {
    rig.web.serve({ [PAGE]: homepage(FEED), [FEED]: feed })
    return rig.subscribe(PAGE)
  }

  test.for([
    ['the feed’s own link', rss(posts(1, 5), { home: NEW_HOME }), NEW_HOME],
    ['the site that its posts link to', rss(posts(1, 5, { home: NEW_HOME }), { home: FEED }), NEW_HOME],
    ['the root', rss(posts(1, 5), { home: PAGE }), HOME],
  ])('%s is tried', async ([, feed, place], { rig }) => {
    const feedId = await subscribeAtPage(rig, feed)
    const routes = { [PAGE]: status(404), [FEED]: status(404), [place]: homepage(NEW), [NEW]: successor }
    expect(await refreshed(rig, feedId, routes)).toMatchObject({ ...adopted, homepage: place })
  })

  test('the page that the old address now leads to is tried', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const routes = { [HOME]: status(404), [FEED]: redirect(301, NEW_HOME), [NEW_HOME]: homepage(NEW), [NEW]: successor }
    expect(await refreshed(rig, feedId, routes)).toMatchObject({ ...adopted, homepage: NEW_HOME })
  })

  test('the usual paths are tried, even if it lists some other feed', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const routes = { ...goneAndRelisted, [NEW]: stranger, [`${HOME}index.xml`]: successor }
    expect(await refreshed(rig, feedId, routes)).toMatchObject({ moves: [`applied ${HOME}index.xml`] })
  })

  test('for a working feed, other pages are tried if the homepage is gone, but not if it is only failing', async ({
    rig,
  }) => {
    const feedId = await subscribeAtPage(rig, rss(posts(1, 5)))
    expect(await rediscovered(rig, feedId, { ...relisted, [PAGE]: status(503) })).toMatchObject({
      url: FEED,
      moves: [],
    })
    expect(await rediscovered(rig, feedId, { [PAGE]: status(404) })).toMatchObject(adopted)
  })

  test('the feed’s details tell what was tried', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    await refreshed(rig, feedId, { [FEED]: status(410), [HOME]: homepage() })
    expect(await rig.feed(feedId)).toMatchObject({
      attention: 'failing',
      lastLookAt: START,
      tried: [{ url: HOME, outcome: 'It lists no feed.' }, { outcome: 'There is no feed in the usual places.' }],
    })
  })
})

describe('a feed that is imported dead', () => {
  const imported = async (rig, entry, routes) => {
    rig.web.serve(routes)
    await rig.reader.importOpml(opml({ url: FEED, ...entry }))
    return standing(rig, (await rig.reader.listFeeds())[0].id)
  }
  const title = 'Orchard Diary'

  test('is found from its htmlUrl, by its title', async ({ rig }) => {
    const feed = await imported(rig, { title, homepage: NEW_HOME }, { [NEW_HOME]: homepage(NEW), [NEW]: successor })
    expect(feed).toMatchObject({ ...adopted, articles: 5 })
  })

  test('is found from the root when it has no htmlUrl', async ({ rig }) => {
    expect(await imported(rig, { title }, relisted)).toMatchObject({ ...adopted, articles: 5 })
  })

  test.for([
    ['another title', 'Pear Tree', title],
    ['a generic title', 'Blog', 'Blog'],
    ['no title', '', title],
  ])('gets only a suggestion if it has %s', async ([, ours, theirs], { rig }) => {
    const feed = await imported(rig, { title: ours }, { ...relisted, [NEW]: rss(posts(2, 6), { title: theirs }) })
    expect(feed).toMatchObject({ ...suggested, articles: 0 })
  })

  test('follows its own redirect to www, whatever the user called it', async ({ rig }) => {
    const www = FEED.replace('//', '//www.')
    expect(await imported(rig, { title: 'Aunt May' }, { [FEED]: redirect(301, www), [www]: successor })).toMatchObject({
      url: www,
      title: 'Aunt May',
    })
  })

  test('only suggests a redirect to another site when it has no title or posts to compare', async ({ rig }) => {
    expect(await imported(rig, {}, { [FEED]: redirect(301, NEW), [NEW]: stranger })).toMatchObject({
      ...suggested,
      articles: 0,
    })
  })
})

describe('a feed that works but has stopped posting', () => {
  const before = (days) => posts(1, 5, { at: START - days * DAY })
  const renamed = (items) => rss([...posts(50, 50), ...items], { title: 'Cider Notes' })
  const subscribeUnlisted = (rig, items) => {
    rig.web.serve({ [FEED]: rss(items) })
    return rig.subscribe(FEED)
  }

  test('moves to its successor at the weekly look, and says why', async ({ rig }) => {
    const feedId = await subscribeUnlisted(rig, before(85))
    rig.web.serve({ [HOME]: homepage(NEW), [NEW]: renamed(before(85)) })
    await rig.sleep(8 * DAY)
    expect(await standing(rig, feedId)).toMatchObject(adopted)
    expect((await rig.reader.listMoves())[0].reason).toContain('no post for over 90 days')
  })

  test('is not replaced before 90 days', async ({ rig }) => {
    const feedId = await subscribeUnlisted(rig, before(80))
    expect(await rediscovered(rig, feedId, { [HOME]: homepage(NEW), [NEW]: renamed(before(80)) })).toMatchObject(
      untouched,
    )
  })

  test('gets a suggestion if the newer feed shares no post', async ({ rig }) => {
    const feedId = await subscribeUnlisted(rig, before(200))
    expect(await rediscovered(rig, feedId, { [HOME]: homepage(NEW), [NEW]: rss(posts(50, 55)) })).toMatchObject(
      suggested,
    )
  })

  test('stays while the homepage lists it', async ({ rig }) => {
    const feedId = await subscribeUnlisted(rig, before(200))
    expect(await rediscovered(rig, feedId, { [HOME]: homepage(NEW, FEED), [NEW]: renamed(before(200)) })).toMatchObject(
      untouched,
    )
  })
})

test('of an Atom and an RSS feed with the same posts, the first on the page is taken', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const routes = {
    [FEED]: status(404),
    [HOME]: homepage(NEW, `${HOME}rss`),
    [NEW]: atom(posts(2, 6)),
    [`${HOME}rss`]: successor,
  }
  expect(await refreshed(rig, feedId, routes)).toMatchObject(adopted)
})

test('a matching podcast:guid identifies a feed whose title and posts have all changed', async ({ rig }) => {
  const head = '<podcast:guid>5d1f0c52-8a41-5b7e-9c33-2e6b7a90d4f1</podcast:guid>'
  const feedId = await rig.subscribeToBlog(rss(posts(1, 5), { head }))
  const routes = { ...goneAndRelisted, [NEW]: rss(posts(9, 9), { title: 'Cider Hour', head }) }
  expect(await refreshed(rig, feedId, routes)).toMatchObject(adopted)
})

test('a post pinned in the future does not make the successor look wider', async ({ rig }) => {
  const pinned = posts(1, 1, { topic: 'Welcome', at: START + 900 * DAY })
  const feedId = await rig.subscribeToBlog(rss([...pinned, ...posts(1, 5)]))
  expect(await refreshed(rig, feedId, goneAndRelisted)).toMatchObject({ ...adopted, articles: 7 })
})

test('a category’s successor is found through an <a> link, though the page’s <link> is the whole blog’s feed', async ({
  rig,
}) => {
  const pears = posts(1, 9).filter((_, index) => index % 3 === 0)
  const feedId = await rig.subscribeToBlog(rss(pears))
  const page = { body: homepage(`${HOME}all`).body.replace('Hello', `<a href="${NEW}">RSS</a>`) }
  const routes = { [FEED]: status(404), [HOME]: page, [`${HOME}all`]: rss(posts(1, 9)), [NEW]: rss(pears) }
  expect(await refreshed(rig, feedId, routes)).toMatchObject({ ...adopted, articles: 3 })
})
