import { describe, expect } from 'vitest'
import { DAY } from '../../shared/time'
import { test } from '../testing/engine-test'
import { Site, titles } from '../testing/site'
import { FEED, HOME, homepage, opml, posts, redirect, rss, START, status } from '../testing/samples'
import {
  NEW,
  NEW_HOME,
  lastMove,
  rediscovered,
  refreshed,
  stranger,
  successor,
  suggested,
  untouched,
} from './scenes.test-data'

const page = (body: string) => ({ body: `<!doctype html><html><body>${body}</body></html>` })
const NAV = '<a href="/cv">CV</a><a href="/talks">Talks</a><a href="/hire">Hire me</a>'

describe.for([
  [
    'under /blog/, behind a landing page',
    `${HOME}blog/x.rss`,
    { [HOME]: page(`${NAV}<a href="/blog/">Blog</a>`), [`${HOME}blog/`]: homepage('x.rss') },
  ],
  [
    'under /blog/, with no link to its feed',
    `${HOME}blog/index.xml`,
    { [HOME]: page('<a href="/blog/">Blog</a>'), [`${HOME}blog/`]: page('') },
  ],
  [
    'where its homepage says that it went',
    NEW,
    { [HOME]: page(`This blog now lives at <a href="${NEW_HOME}">cider</a>.`), [NEW_HOME]: homepage(NEW) },
  ],
  [
    'where its homepage’s script leads',
    NEW,
    { [HOME]: page(`<script>location.replace('${NEW_HOME}')</script>`), [NEW_HOME]: homepage(NEW) },
  ],
  [
    'beside Quarto’s list, behind a link in French',
    `${HOME}carnet.xml`,
    {
      [HOME]: page(`${NAV}<a href="/carnet.html">Mon blog</a>`),
      [`${HOME}carnet.html`]: page('<meta name="generator" content="quarto-1.6">'),
    },
  ],
  [
    'at Pelican’s path',
    `${HOME}feeds/all.rss.xml`,
    { [HOME]: page(`${NAV}<a href="https://getpelican.com/">Pelican</a>`) },
  ],
  ['at Blogger’s path', `${HOME}feeds/posts/default`, { [HOME]: page('') }],
  ['at SPIP’s path', `${HOME}spip.php?page=backend`, { [HOME]: page('') }],
  ['beside an empty feed', `${HOME}posts/index.xml`, { [HOME]: homepage('/index.xml'), [`${HOME}index.xml`]: rss([]) }],
  ['while its homepage answers 403', `${HOME}atom.xml`, { [HOME]: status(403) }],
  ['while its homepage answers 404', `${HOME}atom.xml`, { [HOME]: status(404) }],
] as const)('a blog %s', ([, url, routes]) => {
  test('is found again', async ({ rig }) => {
    const feed = await refreshed(rig, await rig.subscribeToBlog(), { ...routes, [FEED]: status(404), [url]: successor })
    expect(feed).toMatchObject({ url, articles: 6, moves: [`applied ${url}`] })
  })

  test('can be subscribed to', async ({ rig }) => {
    rig.web.serve({ ...routes, [url]: successor })
    expect(await rig.feed(await rig.subscribe(HOME))).toMatchObject({ url, unread: 5 })
  })
})

test.for([stranger, rss(posts(11, 15))])(
  'a feed on a linked site is ignored if it shares no post (%#)',
  async (feed, { rig }) => {
    const routes = {
      [HOME]: page(`We have moved to <a href="${NEW_HOME}">here</a>`),
      [NEW_HOME]: homepage(NEW),
      [NEW]: feed,
    }
    expect(await refreshed(rig, await rig.subscribeToBlog(), { ...routes, [FEED]: status(404) })).toMatchObject(
      untouched,
    )
  },
)

test('a feed is found at its engine’s path, on a site that a bare link leads to', async ({ rig }) => {
  const url = `${NEW_HOME}index.xml`
  const routes = {
    [FEED]: status(404),
    [HOME]: page(`Find me at <a href="${NEW_HOME}">cider</a>`),
    [NEW_HOME]: page('<meta name="generator" content="Hugo">'),
    [url]: successor,
  }
  expect(await refreshed(rig, await rig.subscribeToBlog(), routes)).toMatchObject({ url, articles: 6 })
})

test.for([
  [NEW_HOME, 'applied'],
  ['https://museum.example/', 'suggested'],
])(
  'a feed that rolled over and changed domain is adopted only if an old post redirects to that domain (to %s)',
  async ([home, move], { rig }) => {
    const routes = {
      [FEED]: status(404),
      [HOME]: redirect(301, NEW_HOME),
      [NEW_HOME]: homepage('/rss'),
      [`${NEW_HOME}rss`]: rss(posts(11, 15)),
      [posts(5, 5)[0].link]: redirect(301, `${home}five`),
      [`${home}five`]: page(`<title>${posts(5, 5)[0].title}</title>`),
    }
    const feedId = await rig.subscribeToBlog()
    expect(await refreshed(rig, feedId, routes)).toMatchObject({ moves: [`${move} ${NEW_HOME}rss`] })
  },
)

test('a dormant feed’s successor is found though the homepage lists no feed', async ({ rig }) => {
  const old = posts(1, 5, { at: START - 200 * DAY })
  const feedId = await rig.subscribeToBlog(rss(old))
  const routes = { [HOME]: page(''), [`${HOME}index.xml`]: rss([...posts(6, 6), ...old]) }
  expect(await rediscovered(rig, feedId, routes)).toMatchObject({ url: `${HOME}index.xml`, articles: 6 })
})

test('a feed that is still listed but has been emptied is replaced by the full one beside it', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  expect(await rediscovered(rig, feedId, { [FEED]: rss([]) })).toMatchObject(untouched)
  const url = `${HOME}posts/index.xml`
  const routes = { [url]: rss(posts(1, 6), { title: 'Posts on Orchard Diary' }) }
  expect(await rediscovered(rig, feedId, routes)).toMatchObject({ url, title: 'Orchard Diary', articles: 6 })
})

test('the homepage follows a domain’s permanent redirect', async ({ rig }) => {
  const moved = `${NEW_HOME}feed.xml`
  const routes = {
    [FEED]: redirect(301, moved),
    [HOME]: redirect(301, NEW_HOME),
    [NEW_HOME]: homepage(moved),
    [moved]: successor,
  }
  expect(await refreshed(rig, await rig.subscribeToBlog(), routes)).toMatchObject({ url: moved, homepage: NEW_HOME })
})

test('a working feed keeps its folder and name when an imported duplicate merges into it', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  const folder = await rig.reader.createFolder({ name: 'Fruit' })
  await rig.reader.updateFeeds({ feedIds: [feedId], folderId: folder.id })
  rig.web.serve({ [`${HOME}old`]: redirect(301, FEED) })
  const text = new TextDecoder().decode(opml({ url: `${HOME}old`, title: 'Orchard Diary' }).bytes)
  const bytes = new TextEncoder().encode(text.replace(/<outline.*\/>/, '<outline text="Imported">$&</outline>'))
  await rig.reader.importOpml({ bytes })
  await rig.settle()
  expect(await rig.reader.listFeeds()).toMatchObject([{ url: FEED, title: 'Orchard Diary', folderId: folder.id }])
})

describe('a blog where only the posts’ pages redirect', () => {
  const forwarded = (feed) => ({
    [FEED]: status(404),
    [HOME]: page(NAV),
    ...Object.fromEntries(posts(1, 5).map(({ link }, place) => [link, redirect(301, `${NEW_HOME}p/${place}`)])),
    'cider.example': page(''),
    [NEW_HOME]: homepage(NEW),
    [NEW]: feed,
  })

  test('is found again', async ({ rig }) => {
    const feed = await refreshed(rig, await rig.subscribeToBlog(), forwarded(successor))
    expect(feed).toMatchObject({ url: NEW, homepage: NEW_HOME, articles: 6 })
  })

  test('is not led into a private network by the page that a post ends at', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    const post = page(`<title>${posts(5, 5)[0].title}</title><link rel="home" href="http://192.168.1.1/">`)
    const routes = { ...forwarded(status(404)), [NEW_HOME]: page(NAV), 'cider.example': post }
    await refreshed(rig, feedId, routes)
    expect(await rediscovered(rig, feedId)).toMatchObject({ homepage: NEW_HOME })
    expect(rig.web.requests.filter(({ url }) => url.includes('192.168'))).toEqual([])
  })

  test('is not moved to a stranger’s feed', async ({ rig }) => {
    expect(await refreshed(rig, await rig.subscribeToBlog(), forwarded(stranger))).toMatchObject(untouched)
  })
})

test('a blog whose 404 page redirects every path is found again', async ({ rig }) => {
  const stub = {
    ...page(`<script>location.replace('https://cider.example' + location.pathname)</script>`),
    status: 404,
  }
  const routes = { [FEED]: stub, [HOME]: stub, [NEW_HOME]: homepage(NEW), [NEW]: successor }
  expect(await refreshed(rig, await rig.subscribeToBlog(), routes)).toMatchObject({ url: NEW, homepage: NEW_HOME })
})

test.for(['http://192.168.1.1/', 'http://intranet.example/'])(
  'no link or redirect makes Homing fetch %s',
  async (url, { rig }) => {
    rig.web.dns.set('intranet.example', ['10.0.0.7'])
    const html = `This blog has moved <a href="${url}">here</a>.`
    const feedId = await rig.subscribeToBlog(rss(posts(1, 5).map((post) => ({ ...post, html }))))
    const script = page(`<script>location = '${url}'</script>`)
    const sitemap = page(
      `<meta name=generator content=Astro><link rel=sitemap href="${url}"><script src=a.js></script>`,
    )
    for (const stub of [script, { ...script, status: 404 }, page(html), sitemap]) {
      rig.clock.jump(DAY)
      await refreshed(rig, feedId, { [FEED]: status(404), [HOME]: stub })
      expect(await rediscovered(rig, feedId)).toMatchObject(untouched)
    }
    expect(rig.web.requests.filter((request) => request.url.startsWith(url))).toEqual([])
  },
)

describe('a blog whose new site has no feed', () => {
  const newSite = (rig, fields = {}) =>
    Object.assign(new Site(rig.web, NEW_HOME), { hasFeed: false, count: 36, pathOf: (n) => `n/${n}.html` }, fields)
  const casino = { title: 'Lucky Spins', topic: 'Casino' }
  const stub = { ...page(`<script>location = 'https://cider.example' + location.pathname</script>`), status: 404 }
  async function subscribed(rig) {
    const site = new Site(rig.web)
    return { site, feedId: await rig.subscribe(HOME) }
  }

  test.for([
    [{}, titles(26, 36)],
    [casino, titles(26, 35)],
    [{ ...casino, showsDates: false, pathOf: (n) => `posts/grafting-${n}/` }, titles(26, 35)],
  ])(
    'is read from the site that its 404 page redirects to, unless that is a stranger’s: %o',
    async ([fields, expected], { rig }) => {
      const { feedId } = await subscribed(rig)
      newSite(rig, fields)
      await refreshed(rig, feedId, { 'orchard.example': stub })
      expect(await rig.titles()).toEqual(expected)
    },
  )

  test.for([
    [{}, [`suggested ${NEW_HOME}`]],
    [casino, []],
  ])(
    'is suggested if the old homepage links to it, unless it is a stranger’s: %o',
    async ([fields, moves], { rig }) => {
      const { feedId } = await subscribed(rig)
      newSite(rig, fields)
      const routes = { 'orchard.example': status(404), [HOME]: page(`Find me at <a href="${NEW_HOME}">cider</a>`) }
      expect(await refreshed(rig, feedId, routes)).toMatchObject({ url: FEED, articles: 10, moves })
    },
  )

  test('is suggested while the old feed’s file is still served, and followed once accepted', async ({ rig }) => {
    const { site, feedId } = await subscribed(rig)
    site.overrides.set('/', { ...stub, status: 200 })
    newSite(rig, casino)
    expect(await rediscovered(rig, feedId)).toMatchObject({ moves: [] })
    newSite(rig)
    expect(await rediscovered(rig, feedId)).toMatchObject({ url: FEED, articles: 10, moves: [`suggested ${NEW_HOME}`] })
    await rig.reader.acceptMove(await lastMove(rig))
    expect(await refreshed(rig, feedId)).toMatchObject({ url: NEW_HOME, homepage: NEW_HOME, error: null })
    expect(await rig.titles()).toEqual(titles(26, 36))
    await rig.reader.undoMove(await lastMove(rig))
    expect(await rediscovered(rig, feedId)).toMatchObject({ url: FEED, moves: [`undone ${NEW_HOME}`] })
  })

  test.for([
    ['cider.example', [`suggested ${NEW_HOME}`]],
    ['Hugo', []],
  ])(
    'is suggested by a link in the last post only if the link’s text names the site: "%s"',
    async ([label, moves], { rig }) => {
      const html = `I have moved this blog to <a href="${NEW_HOME}">${String(label)}</a>.`
      const feedId = await rig.subscribeToBlog(rss(posts(1, 5).map((post) => ({ ...post, html }))))
      newSite(rig, { title: 'The Press', topic: 'Cider' })
      expect(await rediscovered(rig, feedId)).toMatchObject({ url: FEED, articles: 5, moves })
    },
  )
})

describe('a blog whose old feed still works', () => {
  const endingWith = (html: string) => rss(posts(1, 5).map((post, place) => (place === 0 ? { ...post, html } : post)))
  const farewell = endingWith(`<p>I have moved this blog to <a href="${NEW_HOME}">cider.example</a>.</p>`)
  const newSite = (feed) => ({ [NEW_HOME]: homepage(NEW), [NEW]: feed })

  test.for([successor, rss(posts(1, 2, { topic: 'Cider' }), { title: 'The Press' })])(
    'gets a suggestion if its last post says where it went, until the reader rejects it (%#)',
    async (feed, { rig }) => {
      const feedId = await rig.subscribeToBlog(farewell)
      expect(await rediscovered(rig, feedId, newSite(feed))).toMatchObject(suggested)
      expect(await rediscovered(rig, feedId)).toMatchObject(suggested)
      await rig.reader.rejectMove(await lastMove(rig))
      expect(await rediscovered(rig, feedId)).toMatchObject({ moves: [`rejected ${NEW}`], error: null })
    },
  )

  test('loses the suggestion when it posts again', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(farewell)
    expect(await rediscovered(rig, feedId, newSite(successor))).toMatchObject(suggested)
    await refreshed(rig, feedId, { [FEED]: rss(posts(6, 6)) })
    expect(await rediscovered(rig, feedId)).toMatchObject({ moves: [] })
  })

  test('gets no suggestion if its last post only names new blogging software', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(endingWith(`This blog has moved to <a href="${NEW_HOME}">Hugo</a>.`))
    expect(await rediscovered(rig, feedId, newSite(stranger))).toMatchObject(untouched)
  })
})
