import { describe, expect } from 'vitest'
import { DAY, HOUR } from '../../shared/time'
import { test } from '../testing/engine-test'
import { importLinks } from '../testing/import-links'
import { HOME, post, posts, redirect, rss, START, status } from '../testing/samples'
import { open, page, PNG, prose, save, URL_OF_PAGE } from './pages.test-data'

function threadPage(authors: string[], pager: string) {
  const message = (name: string) =>
    `<div class="post"><a href="/members/${name}">${name}</a><div class="postbody">${prose(`apples of ${name}`)}</div></div>`
  return { body: `<title>Pressing</title><h1>Pressing</h1>${authors.map(message).join('')}${pager}` }
}

describe('a saved page', () => {
  test('has its title, author, date, text and pictures, and outlives its site and retention', async ({ rig }) => {
    const picture = 'https://cider.example/press.png'
    const body = `${prose('russets')}<img src="/press.png" width="600" height="400">${prose('pippins')}`
    rig.web.serve({ [`${URL_OF_PAGE}?utm_source=mail`]: page({ body }), [picture]: { body: PNG } })
    const id = await save(rig, `${URL_OF_PAGE}?utm_source=mail#press`)
    await rig.reader.setLater({ ids: [id], later: false })
    await rig.reader.setRead({ ids: [id], read: true })
    await rig.reader.updateSettings({ keepReadDays: 1 })
    await rig.restart(() => (rig.web.online = false))
    await rig.passDays(10)

    expect(await open(rig, id)).toMatchObject({
      title: 'Pressing apples by hand',
      author: 'Ada Lind',
      feedTitle: 'Cider Notes',
      url: URL_OF_PAGE,
      publishedAt: Date.UTC(2019, 9, 5, 9),
      savedAt: START,
      missingText: null,
    })
    expect(await rig.titles({ search: 'pippins' })).toEqual(['Pressing apples by hand'])
    expect(await rig.engine.picture(picture)).not.toBeNull()
    expect(await rig.reader.getCounts()).toMatchObject({ unread: 0, later: 0, saved: 1 })
    expect(await rig.reader.listFeeds()).toEqual([])
  })

  test('is one article across forms of its address and redirects, and keeps the marks of each', async ({ rig }) => {
    const [short, amp] = ['https://sho.example/x1', `${URL_OF_PAGE}amp/`]
    rig.web.serve({
      [URL_OF_PAGE]: page(),
      [short]: status(503),
      [amp]: page({ head: `<link rel="canonical" href="${URL_OF_PAGE}">` }),
    })
    const id = await save(rig, URL_OF_PAGE)
    const second = await save(rig, short)
    await rig.reader.setStarred({ ids: [second], starred: true })
    rig.web.serve({ [short]: redirect(301, URL_OF_PAGE) })
    await rig.pass(HOUR)

    expect(await open(rig, second)).toMatchObject({ id, starred: true })
    for (const url of [short, amp, 'http://www.cider.example/2019/pressing-apples-by-hand?fbclid=1#top'])
      expect(await save(rig, url)).toBe(id)
    await rig.passDays(10)
    expect([await save(rig, short), await rig.titles()]).toEqual([id, ['Pressing apples by hand']])
  })

  test('is not merged with another by a canonical address or a landing page that they share', async ({ rig }) => {
    const head = '<link rel="canonical" href="https://cider.example/the-first-post-ever">'
    const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((name) => `https://cider.example/post-${name}`)
    const landing = 'https://shop.example/welcome'
    rig.web.serve({ [a]: page({ head }), [b]: page({ head }), [landing]: page({ title: 'Welcome to our shop' }) })
    rig.web.serve({ [c]: redirect(302, landing), [d]: redirect(302, landing) })
    await importLinks(rig, [{ url: a }, { url: b }, { url: c, title: 'On perry' }, { url: d, title: 'On mead' }])
    await rig.settle()
    expect(new Set((await rig.articles()).map(({ url }) => url))).toEqual(new Set([a, b, c, d]))
  })

  test('is the same article as a subscription’s post, whichever came first', async ({ rig }) => {
    const [newest, older] = [post(5), post(4)]
    rig.web.serve({
      [newest.link]: redirect(301, `${HOME}moved/on`),
      [`${HOME}moved/on`]: page({ title: newest.title }),
    })
    const id = await save(rig, newest.link)
    const feedId = await rig.subscribeToBlog()
    await save(rig, `${older.link}?utm_medium=x`)
    expect((await rig.articles()).length).toBe(5)
    expect(await open(rig, id)).toMatchObject({ feedId, saved: true, later: true })

    await rig.reader.unsubscribe({ feedIds: [feedId] })
    await rig.passDays(10)
    expect(await rig.titles({ view: 'later' })).toEqual([older.title, newest.title])
  })

  test('is tried again though its blog is set to fetch no pages, or is unsubscribed', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(rss([{ ...post(1), html: '<p>The first words…</p>' }]))
    await rig.reader.updateFeeds({ feedIds: [feedId], fullText: 'never' })
    rig.web.serve({ [post(1).link]: status(503) })
    const id = await save(rig, post(1).link)
    await rig.reader.unsubscribe({ feedIds: [feedId] })
    rig.web.serve({ [post(1).link]: page({ title: post(1).title, body: `<p>The first words</p>${prose('russets')}` }) })
    await rig.sleep(DAY)
    expect(await rig.articles({ search: 'russets' })).toMatchObject([{ id }])
  })

  test('has its own text, though a feed of links had listed it', async ({ rig }) => {
    await rig.subscribeToBlog(
      rss([{ ...post(1), link: URL_OF_PAGE, html: '<a href="https://orchard.example/1">Comments</a>' }]),
    )
    rig.web.serve({ [URL_OF_PAGE]: page() })
    const id = await save(rig, URL_OF_PAGE)
    expect(await rig.articles({ search: 'russets' })).toMatchObject([{ id, title: post(1).title }])
  })

  test('gets its text back if retention had removed the post’s', async ({ rig }) => {
    await rig.subscribeToBlog(rss(posts(1, 1)))
    const [{ id }] = await rig.articles()
    await rig.reader.setRead({ ids: [id], read: true })
    await rig.reader.updateSettings({ keepReadDays: 1 })
    await rig.passDays(12)
    expect(await rig.articles()).toEqual([])
    rig.web.serve({ [post(1).link]: page({ title: post(1).title }) })
    expect(await save(rig, post(1).link)).toBe(id)
    expect((await open(rig, id)).html).toContain('russets')
  })

  test('is joined from its several pages', async ({ rig }) => {
    const next = `<a rel="next" href="${URL_OF_PAGE}2/">Next page</a>`
    rig.web.serve({
      [URL_OF_PAGE]: page({ body: prose('russets') + next }),
      [`${URL_OF_PAGE}2/`]: page({ body: prose('pippins') }),
    })
    expect((await open(rig, await save(rig, URL_OF_PAGE))).html).toMatch(/russets.*pippins/s)
  })

  test.for([
    ['https://forum.example/viewtopic.php?t=7', '&start=15'],
    ['https://forum.example/threads/pressing.7/', 'page-2'],
  ])('has every page of the thread %s', async ([url, ending], { rig }) => {
    const pager = `<div class="pagination"><a href="${url}">1</a> <a href="${url}${ending}">2</a></div>`
    rig.web.serve({ [url]: threadPage(['Ann', 'Bo'], pager), [url + ending]: threadPage(['Cy', 'Di'], pager) })
    const { html } = await open(rig, await save(rig, url))
    expect(html.match(/(?<=<b>)\w+|\[…\]/g)).toEqual(['Ann', 'Bo', 'Cy', 'Di'])
  })

  test.for(['t=7&page=3', 'p=512'])(
    'that is a later page of a thread, at %s, gets no earlier one',
    async (query, { rig }) => {
      const saved = `https://forum.example/showthread.php?${query}`
      const url = (page: number) => `https://forum.example/showthread.php?t=7&page=${page}`
      const pager = `<div class="pagination">${[1, 2, 3].map((page) => `<a href="${url(page)}">${page}</a>`).join(' ')}</div>`
      rig.web.serve({ [url(2)]: threadPage(['Cy', 'Di'], pager), [saved]: threadPage(['Ed', 'Flo'], pager) })
      const { html } = await open(rig, await save(rig, saved))
      expect(html.match(/(?<=<b>)\w+|\[…\]/g)).toEqual(['Ed', 'Flo'])
    },
  )

  test('is found over http when the reader named no scheme', async ({ rig }) => {
    rig.web.serve({ 'https://old.example/a': { error: 'net::ERR_CONNECTION_REFUSED' }, 'http://old.example/a': page() })
    expect(await open(rig, await save(rig, 'old.example/a'))).toMatchObject({
      url: 'http://old.example/a',
      hasFullText: true,
    })
  })

  test('is deleted with its star and tags, which Undo brings back', async ({ rig }) => {
    rig.web.serve({ [URL_OF_PAGE]: page() })
    const id = await save(rig, URL_OF_PAGE)
    const tag = await rig.reader.createTag({ name: 'cider' })
    await rig.reader.setTagged({ ids: [id], tagId: tag.id, tagged: true })
    await rig.reader.setStarred({ ids: [id], starred: true })
    const before = await rig.articles()
    const { undoId } = await rig.reader.deleteSavedPages({ ids: [id] })
    expect([await rig.titles(), await rig.titles({ search: 'russets' })]).toEqual([[], []])
    await rig.reader.undo({ undoId })
    expect(await rig.articles()).toEqual(before)
  })
})

test('Later lists the most recently added first, through paging, a redirect and Undo', async ({ rig }) => {
  const [short, imported] = ['https://sho.example/x1', 'https://perry.example/pears']
  await rig.subscribeToBlog()
  const [newest, older] = await rig.articles()
  const later = () => rig.titles({ view: 'later' })
  rig.web.serve({ [URL_OF_PAGE]: page({ title: 'Old essay' }), [short]: redirect(301, newest.url) })
  rig.web.serve({ [newest.url]: page({ title: newest.title }) })
  await rig.reader.setLater({ ids: [newest.id], later: true })
  const id = await save(rig, URL_OF_PAGE)
  await rig.reader.setLater({ ids: [older.id], later: true })
  await importLinks(rig, [{ url: imported, title: 'Pears', savedAt: START - DAY, later: true }])
  await rig.reader.undo(await rig.reader.deleteSavedPages({ ids: [id] }))
  expect(await later()).toEqual([older.title, 'Old essay', newest.title, 'Pears'])

  await save(rig, URL_OF_PAGE)
  await save(rig, short)
  const first = await rig.reader.listArticles({ view: 'later', limit: 2 })
  const rest = await rig.reader.listArticles({ view: 'later', limit: 2, cursor: first.cursor })
  expect([...first.articles, ...rest.articles].map(({ title }) => title)).toEqual([
    newest.title,
    'Old essay',
    older.title,
    'Pears',
  ])
  expect(await rig.reader.markAllRead({ view: 'later', seen: first.seen, olderThan: id })).toMatchObject({ count: 2 })
  expect((await rig.titles({ search: 'is:later' })).at(-1)).toBe('Old essay')
})

describe('a page that cannot be fetched', () => {
  test('keeps its reason across a restart, and is tried again', async ({ rig }) => {
    rig.web.serve({ [URL_OF_PAGE]: status(503) })
    const { id, missingText } = await rig.reader.savePage({ url: URL_OF_PAGE })
    await rig.reader.updateSettings({ downloadsPaused: true })
    await rig.restart()
    expect(missingText.reason).toMatch(/trouble/)
    expect((await open(rig, id)).missingText).toEqual(missingText)
    expect(await rig.reader.listFailedLinks()).toMatchObject([{ id, savedAt: START, isDead: false }])

    rig.web.serve({ [URL_OF_PAGE]: page() })
    await rig.reader.updateSettings({ downloadsPaused: false })
    await rig.sleep(DAY)
    expect([await rig.titles({ view: 'later' }), await rig.reader.listFailedLinks()]).toEqual([
      ['Pressing apples by hand'],
      [],
    ])
  })

  test('is fetched when the connection is back', async ({ rig }) => {
    rig.web.serve({ [URL_OF_PAGE]: page() })
    rig.web.online = false
    await save(rig, URL_OF_PAGE)
    expect(await rig.titles()).toEqual(['cider.example/2019/pressing-apples-by-hand'])
    rig.web.online = true
    await rig.pass(HOUR)
    expect(await rig.titles()).toEqual(['Pressing apples by hand'])
  })

  for (const [name, route] of Object.entries({
    'a 404': status(404),
    'a redirect to the front page': redirect(301, 'https://cider.example/'),
    'an error page with status 200': page({ title: 'Page not found', body: '<p>Sorry, that page does not exist.</p>' }),
    'a page that scripts fill': page({ body: '<div id="root"></div>' }),
  })) {
    test(`is listed as dead after ${name}, and keeps its own address`, async ({ rig }) => {
      rig.web.serve({ [URL_OF_PAGE]: route, 'https://cider.example/': page({ title: 'Cider Notes' }) })
      const id = await save(rig, URL_OF_PAGE)
      expect(await rig.reader.listFailedLinks()).toMatchObject([{ id, url: URL_OF_PAGE, isDead: true }])
      expect((await open(rig, id)).html).toBe('')
    })
  }
})

test('a saved page cannot lead into a private network by a redirect, a refresh or its canonical address', async ({
  rig,
}) => {
  const inside = URL_OF_PAGE.replace('//', '//www.')
  const [hop, refresh] = ['https://sho.example/a', 'https://sho.example/b']
  const next = `<a rel="next" href="${URL_OF_PAGE}2/">Next page</a>`
  rig.web.dns.set('www.cider.example', ['10.0.0.7'])
  rig.web.serve({
    [inside]: page(),
    [hop]: redirect(302, inside),
    [refresh]: page({ head: `<meta http-equiv="refresh" content="0; url=${inside}">`, body: '' }),
    [URL_OF_PAGE]: page({ head: `<link rel="canonical" href="${inside}">`, body: prose('russets') + next }),
  })
  await save(rig, hop, 'web')
  await save(rig, refresh, 'web')
  const id = await save(rig, URL_OF_PAGE)
  await rig.pass(HOUR)
  expect(rig.web.requests.filter(({ url }) => url.startsWith(inside))).toEqual([])
  expect((await open(rig, id)).html).toContain('russets')
})

test('a link from a page, a post or an import cannot lead into a private network, though a typed address may', async ({
  rig,
}) => {
  const inside = 'https://wiki.example/notes'
  rig.web.dns.set('wiki.example', ['10.0.0.7'])
  rig.web.serve({ [inside]: page(), [URL_OF_PAGE]: redirect(302, inside) })
  await rig.subscribeToBlog()
  const [linking] = await rig.articles()
  await expect(save(rig, 'http://10.0.0.7/notes', 'web')).rejects.toThrow('private network')
  await save(rig, inside, 'web')
  await save(rig, `${inside}/2`, linking.id)
  await save(rig, URL_OF_PAGE)
  await importLinks(rig, [{ url: `${inside}/3` }])
  await rig.pass(HOUR)
  expect(rig.web.requests.filter(({ url }) => url.startsWith(inside))).toEqual([])

  await rig.reader.savePage({ url: inside })
  expect(await rig.titles({ search: 'russets' })).toHaveLength(1)
})

test('an invalid address is refused, and a password in an address is not stored', async ({ rig }) => {
  for (const url of ['', 'file:///notes.txt', 'javascript:void(0)', 'two words'])
    await expect(rig.reader.savePage({ url })).rejects.toThrow(/address/i)
  expect((await open(rig, await save(rig, 'https://ada:secret@cider.example/a'))).url).toBe('https://cider.example/a')
})

describe('many links', () => {
  test('are imported with their titles, dates and marks, and add nothing the second time', async ({ rig }) => {
    const savedAt = Date.UTC(2015, 1, 1)
    const links = [
      { url: URL_OF_PAGE, title: 'My own title', savedAt, later: true },
      { url: `${HOME}read`, html: prose('quinces') },
      { url: `${URL_OF_PAGE}?utm_campaign=x` },
      { url: 'place:sort=8' },
      { url: `${HOME}${'ü'.repeat(2000)}` },
    ]
    rig.web.online = false
    const { ids, ...report } = await importLinks(rig, links)
    expect(report).toMatchObject({ articles: 2, added: 2, skipped: 3 })
    expect(await open(rig, ids[0])).toMatchObject({ publishedAt: savedAt, savedAt, later: true, read: false })
    expect(await rig.articles({ search: 'quinces' })).toMatchObject([{ read: true, later: false }])

    await rig.reader.setLater({ ids: [ids[0]], later: false })
    expect(await importLinks(rig, links)).toMatchObject({ ids, added: 0 })
    rig.web.serve({ [URL_OF_PAGE]: page() })
    await rig.restart(() => (rig.web.online = true))
    await rig.pass(HOUR)
    expect(await open(rig, ids[0])).toMatchObject({ title: 'My own title', hasFullText: true, savedAt, later: false })
    expect(rig.web.hits(`${HOME}read`)).toEqual([])
  })

  test('are fetched once each, one at a time from a host, and three at a time in all', async ({ rig }) => {
    const hosts = ['a', 'b', 'c', 'd', 'e'].map((name) => `${name}.example`)
    const running: string[] = []
    const seen: string[][] = []
    const threeAreRunning = Promise.withResolvers<void>()
    const route = async ({ url }) => {
      seen.push([...running, new URL(url).host])
      running.push(new URL(url).host)
      if (running.length === 3) threeAreRunning.resolve()
      await threeAreRunning.promise
      // Gives a fourth request time to start, if the limit were broken.
      await new Promise((resolve) => setTimeout(resolve, 30))
      running.splice(running.indexOf(new URL(url).host), 1)
      return page()
    }
    rig.web.serve(Object.fromEntries(hosts.map((host) => [host, route])))
    await importLinks(
      rig,
      hosts.flatMap((host) => [1, 2, 3].map((n) => ({ url: `https://${host}/${n}` }))),
    )
    await rig.settle()
    expect([seen.length, Math.max(...seen.map(({ length }) => length))]).toEqual([15, 3])
    expect(seen.filter((some) => new Set(some).size < some.length)).toEqual([])
  })
})

test.for([
  ['<link rel="next" href="?page=2"><section id="d-splash"></section><div><span></span></div>', false],
  ['<p>Skip to the content</p><div id="root"></div>', false],
  ['<main><p>Cider Notes</p><p>Loading…</p></main>', false],
  ['<main><p>This site does not work without JavaScript.</p></main>', false],
  ['<article><p>Please wait, the page is loading. Loading…</p></article><div id="app"></div>', false],
  ['<article><p>A heron stood on the press this morning.</p></article><div id="app"></div>', true],
  ['<article><p>A heron stood on the press this morning.</p><div>Loading…</div></article>', true],
  ['<article><p>Loading the press took all day.</p></article>', true],
  ['<div id="root"><article><p>Wrote some JavaScript.</p></article></div>', true],
] as const)('a saved page of %s has a text: %s', async ([body, hasText], { rig }) => {
  rig.web.serve({ [URL_OF_PAGE]: { body: `<!doctype html><title>Pressing</title><body>${body}</body>` } })
  const { html, missingText } = await open(rig, await save(rig, URL_OF_PAGE))
  expect([html !== '', !missingText]).toEqual([hasText, hasText])
})
