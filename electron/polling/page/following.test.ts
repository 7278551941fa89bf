import { describe, expect, onTestFinished } from 'vitest'
import { DAY, HOUR } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { test } from '../../testing/engine-test'
import { Rig } from '../../testing/rig'
import { countDown, FEED, HOME } from '../../testing/samples'
import { Site, titles } from '../../testing/site'

const feedless = (rig: Rig, fields: Partial<Site> = {}) =>
  Object.assign(new Site(rig.web), { hasFeed: false, ...fields })

async function readAll(rig: Rig) {
  await rig.settle()
  await rig.reader.setRead({ ids: (await rig.articles()).map(({ id }) => id), read: true })
}

async function follow(rig: Rig) {
  const result = await rig.reader.subscribe({ url: HOME, source: 'page', homepage: HOME })
  if (result.status !== 'subscribed') throw new Error(JSON.stringify(result))
  await readAll(rig)
  return result.feedId
}

async function refresh(rig: Rig, feedId: number) {
  await rig.reader.refresh({ feedId })
  await rig.settle()
  return rig.titles({ unreadOnly: true })
}

const SCRIPT_SHELL = { body: '<title>Orchard Diary</title><div id="root"></div><script src="/app.js"></script>' }

const STRANGER = {
  body: `<title>Best Casinos</title>${[1, 2, 3, 4]
    .map(
      (n) =>
        `<article><h2><a href="/posts/bonus-${n}/">A bonus for you, part ${n}</a></h2><time>2026-06-0${n}</time></article>`,
    )
    .join('')}`,
}

describe('a site with no feed', () => {
  test('is offered with the posts on its page, from the address of a post too', async ({ rig }) => {
    const site = feedless(rig)
    const posts = [35, 34, 33, 32, 31].map(site.post).map(({ title, date }) => ({ title, publishedAt: date }))
    const offer = {
      status: 'choose',
      homepage: HOME,
      candidates: [{ url: HOME, source: 'page', title: site.title, posts }],
    }
    expect(await rig.reader.subscribe({ url: HOME })).toEqual(offer)
    expect(await rig.reader.subscribe({ url: site.post(3).link })).toEqual(offer)
    expect(await rig.reader.listFeeds()).toEqual([])
  })

  test('starts with its latest ten posts in full, and then fetches only new ones', async ({ rig }) => {
    const site = feedless(rig, { perPage: 50, showsDates: false })
    const feedId = await follow(rig)
    expect(await rig.feed(feedId)).toMatchObject({ source: 'page', title: site.title, error: null, standIn: null })
    expect(await rig.titles()).toEqual(titles(26, 35))
    site.count = 37
    rig.web.requests = []
    expect(await refresh(rig, feedId)).toEqual(titles(36, 37))
    expect(await rig.titles({ search: 'scion37x' })).toEqual(['Grafting 37'])
    await refresh(rig, feedId)
    expect(site.asked).toEqual(['/', '/posts/grafting-37/', '/posts/grafting-36/', '/'])
    expect(await rig.reader.subscribe({ url: HOME })).toEqual({ status: 'already-subscribed', feedId })
  })

  for (const showsDates of [true, false]) {
    test(`can be followed when it lists its oldest post first (dates listed: ${showsDates})`, async ({ rig }) => {
      const site = feedless(rig, { perPage: 50, oldestFirst: true, showsDates })
      const feedId = await follow(rig)
      site.count = 36
      expect(await refresh(rig, feedId)).toEqual(['Grafting 36'])
      expect(await rig.titles()).toEqual(titles(26, 36))
    })
  }

  /** A list with no dates and no pager, of these posts in this order. */
  function listOnly(site: Site, numbers: number[]) {
    const entries = numbers.map(site.post).map(({ title, link }) => `<li><a href="${link}">${title}</a></li>`)
    site.overrides.set('/', { body: `<title>${site.title}</title><main><ul>${entries.join('')}</ul></main>` })
  }
  const shuffled = (count: number) => Array.from({ length: count }, (_, n) => ((n * 37) % count) + 1).toReversed()

  test.for([
    ['at the end of a short one', 8, 8],
    ['at the end of a long one', 150, 150],
    ['deep in a long one', 150, 130],
  ] as const)('finds a new post in a list with no dates or order: %s', async ([, count, place], { rig }) => {
    const site = feedless(rig, { count })
    listOnly(site, shuffled(count))
    const feedId = await follow(rig)
    site.count += 1
    listOnly(site, shuffled(count).toSpliced(place, 0, site.count))
    expect(await refresh(rig, feedId)).toEqual(titles(site.count, site.count))
    expect((await rig.feed(feedId)).error).toBeNull()
  })

  test('does not mistake an old post for a new one when it reappears at the end of a list with no dates', async ({
    rig,
  }) => {
    const site = feedless(rig)
    listOnly(site, [35, 34, 33, 32, 31, 30, 29, 28, 27])
    const feedId = await follow(rig)
    listOnly(site, [35, 34, 32, 31, 30, 29, 28, 27, 26])
    expect(await refresh(rig, feedId)).toEqual([])
    expect(await rig.titles()).toEqual(titles(26, 35))
  })

  function removeDatesFromPages(site: Site) {
    for (const { title, link, html } of countDown(site.count, 1).map(site.post))
      site.overrides.set(new URL(link).pathname, {
        body: `<title>${title}</title><article><h1>${title}</h1>${html}</article>`,
      })
  }

  test('finds no news when a list with no dates is whole again after being cut short', async ({ rig }) => {
    const site = feedless(rig, { count: 25 })
    removeDatesFromPages(site)
    listOnly(site, countDown(25, 1))
    const feedId = await follow(rig)
    for (const oldest of [14, 1]) {
      listOnly(site, countDown(25, oldest))
      expect(await refresh(rig, feedId)).toEqual([])
    }
  })

  test('finds no news among the older posts of a list with no dates that replaces a feed', async ({ rig }) => {
    const site = Object.assign(new Site(rig.web), { count: 25 })
    removeDatesFromPages(site)
    const feedId = await rig.subscribe(HOME)
    await readAll(rig)
    site.hasFeed = false
    site.count = 26
    listOnly(site, countDown(26, 1))
    await rig.passDays(10)
    expect(await refresh(rig, feedId)).toEqual(titles(26, 26))
  })

  test('has its gaps closed, and its archive fetched on request', async ({ rig }) => {
    const site = feedless(rig)
    const feedId = await follow(rig)
    site.count = 60
    expect(await refresh(rig, feedId)).toEqual(titles(36, 60))
    await rig.reader.fetchArchive({ feedId })
    await rig.settle()
    expect(await rig.titles()).toEqual(titles(1, 60))
  })

  for (const showsDates of [true, false]) {
    test(`shows no old post as new when a redesign changes every address (dates listed: ${showsDates})`, async ({
      rig,
    }) => {
      const site = feedless(rig)
      const feedId = await follow(rig)
      Object.assign(site, {
        count: 36,
        perPage: 50,
        showsDates,
        title: 'The Orchard',
        pathOf: (n: number) => `blog/a/${n}.html`,
      })
      expect(await refresh(rig, feedId)).toEqual(['Grafting 36'])
      site.count = 37
      expect(await refresh(rig, feedId)).toEqual(titles(36, 37))
      const all = await rig.titles()
      expect(all).toEqual([...new Set(all)])
    })
  }

  test('says when its page has no posts any more, builds them with scripts, or is a stranger’s', async ({ rig }) => {
    const site = feedless(rig)
    const feedId = await follow(rig)
    const errorAfter = async (change: () => unknown) => {
      change()
      expect(await refresh(rig, feedId)).toEqual([])
      return (await rig.feed(feedId)).error
    }
    expect(await errorAfter(() => (site.hasList = false))).toBe(t('pageProblem.no-posts'))
    expect(await errorAfter(() => site.overrides.set('/', SCRIPT_SHELL))).toBe(t('pageProblem.scripts'))
    expect(await errorAfter(() => site.overrides.set('/', STRANGER))).toBe(t('move.stranger'))
    expect(await errorAfter(() => ((site.hasList = true), site.overrides.clear()))).toBeNull()
  })

  test('is refused, with the reason, if it needs scripts or robots.txt forbids it', async ({ rig }) => {
    const site = feedless(rig)
    site.overrides.set('/', SCRIPT_SHELL)
    expect(await rig.reader.subscribe({ url: HOME })).toMatchObject({
      status: 'failed',
      message: t('pageProblem.scripts'),
    })
    site.overrides.set('/robots.txt', { body: 'User-agent: *\nDisallow: /' })
    await rig.restart()
    expect(await rig.reader.subscribe({ url: HOME, source: 'page' })).toMatchObject({
      message: t('pageProblem.forbidden'),
    })
  })

  test('lists a post by its title alone where robots.txt forbids its page', async ({ rig }) => {
    const site = feedless(rig)
    site.overrides.set('/robots.txt', { body: 'User-agent: *\nDisallow: /posts/' })
    await follow(rig)
    expect(await rig.titles()).toEqual(titles(26, 35))
    expect(site.asked.filter((path) => path.startsWith('/posts/'))).toEqual([])
  })

  test('switches to a feed that appears, with no duplicate posts, and goes back to the page on Undo', async ({
    rig,
  }) => {
    const site = feedless(rig)
    const feedId = await follow(rig)
    Object.assign(site, { hasFeed: true, count: 36 })
    expect(await refresh(rig, feedId)).toEqual(['Grafting 36'])
    expect(await rig.feed(feedId)).toMatchObject({ source: 'feed', url: FEED, error: null })
    expect(await rig.titles()).toEqual(titles(26, 36))
    const [move] = await rig.reader.listMoves()
    await rig.reader.undoMove({ id: move!.id })
    site.count = 37
    expect(await refresh(rig, feedId)).toEqual(titles(36, 37))
    expect(await rig.feed(feedId)).toMatchObject({ source: 'page', url: HOME, error: null })
  })

  test('stays a followed page through an OPML export and import', async ({ rig }) => {
    feedless(rig)
    await follow(rig)
    const bytes = new TextEncoder().encode(await rig.reader.exportOpml({}))
    const other = new Rig()
    onTestFinished(() => other.dispose())
    await other.open(rig.web)
    await other.reader.importOpml({ bytes })
    await other.settle()
    expect(await other.reader.listFeeds({})).toMatchObject([{ source: 'page', url: HOME, error: null, unread: 10 }])
  })
})

describe('a blog whose feed dies', () => {
  async function dropFeed(rig: Rig) {
    const site = new Site(rig.web)
    const feedId = await rig.subscribe(HOME)
    await readAll(rig)
    Object.assign(site, { hasFeed: false, count: 37 })
    return { site, feedId }
  }

  test('is read from its page, at its usual pace, until the feed returns', async ({ rig }) => {
    const { site, feedId } = await dropFeed(rig)
    expect(await refresh(rig, feedId)).toEqual(titles(36, 37))
    const standIn = { url: HOME, dismissed: false }
    expect(await rig.feed(feedId)).toMatchObject({ source: 'page', url: FEED, error: null, attention: null, standIn })
    await rig.reader.dismissStandIn({ feedId })
    await rig.reader.updateFeeds({ feedIds: [feedId], intervalMinutes: 60 })
    await rig.pass(12 * HOUR)
    site.count = 38
    await rig.pass(1.5 * HOUR)
    expect(await rig.titles({ unreadOnly: true })).toEqual(titles(36, 38))
    expect((await rig.feed(feedId)).standIn?.dismissed).toBe(true)

    Object.assign(site, { hasFeed: true, count: 39 })
    await rig.sleep(DAY)
    expect(await rig.feed(feedId)).toMatchObject({ source: 'feed', standIn: null, unread: 4 })
    expect(await rig.titles()).toEqual(titles(26, 39))
  })

  test('is recognised further down its pager, after a long absence', async ({ rig }) => {
    const { site, feedId } = await dropFeed(rig)
    site.count = 52
    expect(await refresh(rig, feedId)).toEqual(titles(36, 52))
  })

  test('is never read from a stranger’s page or a parked one', async ({ rig }) => {
    const { site, feedId } = await dropFeed(rig)
    for (const page of [STRANGER, { body: '<title>Orchard Diary</title><h1>This domain is for sale</h1>' }]) {
      site.overrides.set('/', page)
      expect(await refresh(rig, feedId)).toEqual([])
      expect(await rig.feed(feedId)).toMatchObject({ source: 'feed', error: expect.any(String) })
    }
  })

  test('is reported as broken again once its page changes owner', async ({ rig }) => {
    const { site, feedId } = await dropFeed(rig)
    await refresh(rig, feedId)
    site.overrides.set('/', STRANGER)
    expect(await refresh(rig, feedId)).toEqual(titles(36, 37))
    expect(await rig.feed(feedId)).toMatchObject({ source: 'feed', standIn: null, error: expect.any(String) })
  })
})
