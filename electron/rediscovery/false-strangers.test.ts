import { describe, expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import type { Page } from '../testing/fake-web'
import type { Rig } from '../testing/rig'
import { FEED, HOME, type Post, posts, redirect, rss, status } from '../testing/samples'
import { Site } from '../testing/site'
import { refreshed } from './scenes.test-data'

// Each blog has rolled over: its feed has posts 51 to 60, and none of the posts 26 to 35 that Homing has stored.

const titled = (title: string): Page => ({ body: `<!doctype html><title>${title}</title><p>Hello</p>` })
const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => to - index)

function listOf(entries: Post[], more = ''): Page {
  const entry = ({ title, link, date }: Post) =>
    `<article><h2><a href="${link}">${title}</a></h2><time datetime="${new Date(date ?? 0).toISOString()}">then</time></article>`
  return { body: `<!doctype html><title>Orchard Diary</title>${more}<main>${entries.map(entry).join('')}</main>` }
}

/** The front page has the latest ten posts and no pager, so the list seems to end. */
const removePager = (site: Site) => site.overrides.set('/', listOf(range(51, 60).map(site.post)))
const answerPosts = (site: Site, numbers: number[], page: Page) => {
  for (const n of numbers) site.overrides.set(`/${site.pathOf(n)}`, page)
}
const changePostAddresses = (site: Site) => (site.pathOf = (n) => `${n}.html`)

async function rolledOver(rig: Rig, change: (site: Site) => unknown) {
  const site = new Site(rig.web)
  const feedId = await rig.subscribe(HOME)
  await rig.settle()
  site.count = 60
  change(site)
  return refreshed(rig, feedId)
}

const BLOGS: Record<string, (site: Site) => unknown> = {
  'has a new name': (site) => Object.assign(site, { title: 'Cider Notes', hasList: false }),
  'has a new name, and new addresses': (site) => (changePostAddresses(site), (site.title = 'Cider Notes')),
  'has new addresses, and five posts on its front page': (site) => {
    changePostAddresses(site)
    site.overrides.set('/', listOf(range(56, 60).map(site.post)))
  },
  'has new addresses, and its older posts on an archive page': (site) => {
    changePostAddresses(site)
    site.overrides.set('/', listOf(range(51, 60).map(site.post), '<nav><a href="/archive/">Archive</a></nav>'))
    site.overrides.set('/archive/', listOf(range(1, 60).map(site.post)))
  },
  'has new addresses, and a soft 404 at the old ones': (site) => {
    answerPosts(site, [34, 35], titled('Not found'))
    changePostAddresses(site)
  },
  'builds its posts’ pages by script': (site) => (
    removePager(site),
    answerPosts(site, range(1, 60), titled('Orchard Diary'))
  ),
  'sends every post to a consent page': (site) => {
    removePager(site)
    answerPosts(site, range(1, 60), redirect(302, `${HOME}consent`))
    site.overrides.set('/consent', titled('Before you continue'))
  },
  'answers 403 for older posts': (site) => (removePager(site), answerPosts(site, [34, 35], status(403))),
  'answers 403 for every page': (site) => {
    removePager(site)
    answerPosts(site, range(1, 60), status(403))
    site.missing = status(403)
  },
  'is down behind a cache that has only its newest pages': (site) => {
    removePager(site)
    answerPosts(site, range(1, 50), status(502))
    site.overrides.set('/robots.txt', { body: '' })
    site.missing = status(502)
  },
  'answers 500 for older posts': (site) => (removePager(site), answerPosts(site, [34, 35], status(500))),
}

test.for(Object.keys(BLOGS))('a blog that has rolled over and %s is not a stranger', async (name, { rig }) => {
  expect(await rolledOver(rig, BLOGS[name])).toMatchObject({ error: null, moves: [] })
  expect(await rig.titles()).toContain('Grafting 60')
})

test('a stored post counts as still on the site even if its page’s title differs from its headline', async ({
  rig,
}) => {
  const stored = posts(1, 1).map((post) => ({ ...post, title: 'Council votes to close the harbour bridge' }))
  const feedId = await rig.subscribeToBlog(rss(stored))
  await refreshed(rig, feedId, { [FEED]: status(404) })
  rig.clock.jump(8 * DAY)
  const routes = {
    [FEED]: rss(posts(11, 15)),
    [stored[0].link]: titled('Harbour bridge closure: what the council decided'),
  }
  expect(await refreshed(rig, feedId, routes)).toMatchObject({ articles: 6, moves: [] })
})

describe('a stranger is still detected', () => {
  const takeOver = (site: Site) => Object.assign(site, { topic: 'Casino', pathOf: (n) => `casino/${n}/` })
  const onlySuggested = { articles: 10, moves: [`suggested ${FEED}`] }

  test('when it redirects the old posts’ addresses to its front page', async ({ rig }) => {
    const change = (site: Site) => (answerPosts(site, [34, 35], redirect(301, HOME)), takeOver(site))
    expect(await rolledOver(rig, change)).toMatchObject(onlySuggested)
  })

  test.for([403, 500])('when its host answers %i for every unknown address', async (code, { rig }) => {
    const change = (site: Site) => {
      takeOver(site).missing = status(code)
      site.overrides.set('/robots.txt', { body: '' })
    }
    expect(await rolledOver(rig, change)).toMatchObject(onlySuggested)
  })

  test('when an outage interrupts the request for a made-up address', async ({ rig }) => {
    const change = (site: Site) => {
      answerPosts(site, [34], status(403))
      answerPosts(site, [35], status(404))
      takeOver(site).missing = { error: 'net::ERR_INTERNET_DISCONNECTED' }
    }
    expect(await rolledOver(rig, change)).toMatchObject({ articles: 10 })
  })

  test('when it has taken only the feed’s address, and the blog’s pages remain', async ({ rig }) => {
    const casinoFeed = rss(posts(1, 9, { topic: 'Casino' }), { title: 'Lucky Spins' })
    // Homing reads the homepage instead of the feed, and gets posts 36 to 60 from it.
    const feed = await rolledOver(rig, (site) => site.overrides.set('/feed.xml', casinoFeed))
    expect(feed).toMatchObject({ ...onlySuggested, articles: 35 })
    expect(await rig.titles()).not.toContain('Casino 9')
  })
})

describe('a link blog', () => {
  const links = (from: number) => rss(posts(from, from + 4, { home: 'https://elsewhere.example/' }))

  test('may roll over, even after a week of failures', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(links(1))
    await refreshed(rig, feedId, { [FEED]: status(404) })
    rig.clock.jump(8 * DAY)
    expect(await refreshed(rig, feedId, { [FEED]: links(11) })).toMatchObject({ articles: 10, moves: [] })
  })

  test('is not replaced by a site of the same name whose list lacks its posts', async ({ rig }) => {
    const site = new Site(rig.web)
    site.overrides.set('/feed.xml', links(1))
    const feedId = await rig.subscribe(FEED)
    site.overrides.clear()
    site.topic = 'Casino'
    expect(await refreshed(rig, feedId)).toMatchObject({ articles: 5, moves: [`suggested ${FEED}`] })
  })
})
