import { expect, onTestFinished } from 'vitest'
import { DAY, HOUR, MINUTE, SECOND } from '../../../shared/time'
import { test } from '../../testing/engine-test'
import { FEED, HOME, posts, rss, START } from '../../testing/samples'
import { Site, titles } from '../../testing/site'
import { deadBlog, from, listOf, pageOf, PARKED, PICTURE, serveArchive } from '../scenes.test-data'
import { revivalLimits } from './plan'

test('a dead blog’s posts are recovered as read, with their addresses, dates, pictures and capture times', async ({
  rig,
}) => {
  const { archive, site, capturePosts, revive } = await deadBlog(rig)
  const first = site.post(1)
  const toolbar = '<!-- BEGIN WAYBACK TOOLBAR INSERT --><p>12 captures</p><!-- END WAYBACK TOOLBAR INSERT -->'
  capturePosts(2, 15)
  archive.capture(
    first.link,
    first.date! + DAY,
    pageOf({ ...first, html: `${toolbar}${first.html}<img src="/bud.png">` }),
  )
  archive.capture(`${HOME}bud.png`, START - 900 * DAY, PICTURE)
  await rig.passDays(2)
  expect(archive.asked).toEqual([])

  expect(await revive()).toMatchObject({ state: 'done', fetched: 5, from })
  expect(await rig.titles()).toEqual(titles(1, 15))
  const article = await rig.reader.getArticle((await rig.articles()).at(-1)!)
  expect(article).toMatchObject({ url: first.link, publishedAt: first.date, read: true, capturedAt: first.date! + DAY })
  expect(article.html).toContain('scion1x')
  expect(article.html).not.toContain('12 captures')
  expect(await rig.workers.textStoreReads.picture(`${HOME}bud.png`)).toMatchObject({ kind: 'stored' })
  expect(await rig.reader.getArticle((await rig.articles())[0])).not.toHaveProperty('capturedAt')
})

test('captures of the feed and of lists give posts that have no page, or one at another kind of address', async ({
  rig,
}) => {
  const { archive, site, run, revive } = await deadBlog(rig)
  const odd = { ...site.post(1), link: `${HOME}old/first.html` }
  archive.capture(FEED, site.post(7).date!, rss(run(4, 7)))
  archive.capture(HOME, site.post(7).date!, listOf([...run(2, 7), odd]))
  archive.capture(odd.link, odd.date!, pageOf(odd))
  expect(await revive()).toMatchObject({ state: 'done', failed: 2 })
  expect(await rig.titles()).toEqual(titles(1, 15))
})

test('parked pages, soft 404s and a later owner’s pages are not stored', async ({ rig }) => {
  const { archive, site, capturePosts, revive } = await deadBlog(rig)
  capturePosts(3, 15)
  // The first capture is of an outage, and a later one is good.
  archive.capture(site.post(2).link, site.post(2).date!, {
    body: '<title>Page not found | Orchard Diary</title><p>Sorry.',
  })
  archive.capture(site.post(2).link, site.post(9).date!, pageOf(site.post(2)))
  archive.capture(site.post(1).link, site.post(9).date!, PARKED)
  const theirs = posts(1, 4, { topic: 'Casino', at: site.post(3).date! }).map((post, n) => ({
    ...post,
    link: `${HOME}posts/luck-${n}/`,
  }))
  for (const post of theirs) archive.capture(post.link, START - DAY, pageOf(post, 'Lucky Spins'))
  archive.capture(HOME, START - DAY, listOf(theirs, 'Lucky Spins'))
  archive.capture(FEED, START - DAY, rss(theirs, { title: 'Lucky Spins' }))
  // A buyer who keeps the name.
  archive.capture(FEED, START + 9 * DAY, rss(theirs.slice(1)))
  await revive()
  expect(await rig.titles()).toEqual(titles(2, 15))
})

test('a blog is revived while a stranger holds its domain', async ({ rig }) => {
  const { capturePosts, revive, feedId } = await deadBlog(rig)
  capturePosts(1, 15)
  rig.web.serve({ [FEED]: rss(posts(1, 3, { topic: 'Casino' }), { title: 'Lucky Spins' }) })
  await rig.reader.refresh({ feedId })
  await expect(rig.reader.fetchArchive({ feedId })).rejects.toThrow(/Nothing from it is stored/)
  await revive()
  expect(await rig.titles()).toEqual(titles(1, 15))
})

test('a domain that the blog has left gives its old posts, and not its next owner’s', async ({ rig }) => {
  const { archive, site, run, capturePosts, revive, feedId } = await deadBlog(rig)
  const grove = 'https://grove.example/'
  const newPosts = posts(1, 2, { topic: 'Pears', home: grove })
  rig.web.serve({ [`${grove}feed`]: rss([...newPosts, ...run(12, 15)], { home: grove }) })
  await rig.reader.updateFeed({ feedId, url: `${grove}feed`, homepage: grove })
  await rig.settle()
  capturePosts(1, 15)
  const theirs = { ...site.post(99), title: 'Casino 1' }
  archive.capture(theirs.link, theirs.date!, pageOf(theirs, 'Lucky Spins'))
  archive.capture(FEED, theirs.date!, rss([theirs], { title: 'Lucky Spins' }))
  await revive()
  expect(await rig.titles()).toEqual(['Pears 2', 'Pears 1', ...titles(1, 15)])
})

test('a post in another category’s folder is found by its neighbour’s link', async ({ rig }) => {
  const { archive, site, capturePosts, revive } = await deadBlog(rig)
  const [first, second] = [{ ...site.post(1), link: `${HOME}pears/first-graft/` }, site.post(2)]
  capturePosts(3, 15)
  archive.capture(first.link, second.date!, pageOf(first))
  archive.capture(`${HOME}shop/ladders/`, second.date!, pageOf({ ...site.post(77), title: 'Ladders' }))
  archive.capture(second.link, second.date!, {
    body: `${String(pageOf(second).body)}<a rel="prev" href="${first.link}">Before</a>`,
  })
  await revive()
  expect(await rig.titles()).toEqual(titles(1, 15))
})

test.for([
  ['an earlier owner’s posts, from before the domain was parked, are not stored', true],
  ['the posts from before a change of name are stored', false],
] as const)('%s', async ([, wasParked], { rig }) => {
  const { archive, capturePosts, revive } = await deadBlog(rig)
  capturePosts(1, 15)
  const at = START - 4000 * DAY
  const old = posts(1, 3, { topic: 'Cider', at }).map((post, n) => ({ ...post, link: `${HOME}posts/cider-${n}/` }))
  for (const post of old) archive.capture(post.link, at + 9 * DAY, pageOf(post, 'Press House'))
  archive.capture(HOME, at + 9 * DAY, listOf(old, 'Press House'))
  archive.capture(FEED, at + 9 * DAY, rss(old, { title: 'Press House' }))
  if (wasParked) archive.capture(HOME, at + 400 * DAY, PARKED)
  await revive()
  expect(await rig.titles()).toHaveLength(wasParked ? 15 : 18)
})

test.for([
  ['Orchard Diary', 'Grafting'],
  ['A name of my own', 'Cider'],
  ['Diary', 'Cider'],
  ['Orchard', 'Cider'],
  ['orchard.example', 'Cider'],
])('a blog that was dead when it was imported as “%s” gets the posts on %s', async ([name, topic], { rig }) => {
  const archive = await serveArchive(rig)
  rig.web.serve({ 'orchard.example': { status: 410 } })
  const opml = `<opml><body><outline text="${name}" xmlUrl="${FEED}" htmlUrl="${HOME}"/></body></opml>`
  await rig.reader.importOpml({ bytes: Buffer.from(opml) })
  await rig.settle()
  for (const [title, about, at] of [
    ['Press House', 'Cider', START - 4000 * DAY],
    ['Orchard Diary', 'Grafting', START - 1000 * DAY],
  ] as const) {
    const own = posts(1, 3, { topic: about, at }).map((post, n) => ({ ...post, link: `${HOME}posts/${about}-${n}/` }))
    archive.capture(HOME, at + 9 * DAY, listOf(own, title))
    archive.capture(FEED, at + 9 * DAY, rss(own, { title }))
    archive.capture(HOME, at + 400 * DAY, PARKED)
  }
  archive.capture(HOME, START - 300 * DAY, listOf([], 'orchard.example'))
  const [{ id: feedId }] = await rig.reader.listFeeds()
  await rig.reader.fetchArchive({ feedId, from })
  await rig.settle()
  expect(await rig.titles()).toEqual([3, 2, 1].map((n) => `${topic} ${n}`))
})

test('a live blog gives the posts that it still has, and the archive gives the rest', async ({ rig }) => {
  const archive = await serveArchive(rig)
  const site = Object.assign(new Site(rig.web), { count: 12 })
  const feedId = await rig.subscribe(HOME)
  const [lost, kept] = [site.post(1), site.post(2)]
  rig.web.serve({ [lost.link]: { status: 404 } })
  for (const post of [lost, kept]) archive.capture(post.link, post.date! + DAY, pageOf(post))
  await rig.reader.fetchArchive({ feedId, from })
  await rig.settle()
  const [second, first] = await Promise.all((await rig.articles()).slice(-2).map((each) => rig.reader.getArticle(each)))
  expect([first.url, first.capturedAt]).toEqual([lost.link, lost.date! + DAY])
  expect([second.url, second.capturedAt]).toEqual([kept.link, undefined])
})

test('a recovered post’s secret or private pictures are not looked up', async ({ rig }) => {
  const { archive, site, revive } = await deadBlog(rig)
  const post = site.post(1)
  rig.web.dns.set('files.firm.example', ['10.0.0.7'])
  const pictures = ['/map.png?token=abc', 'https://files.firm.example/a.png', '/bud.png']
  const html = post.html + pictures.map((url) => `<img src="${url}">`).join('')
  archive.capture(post.link, post.date!, pageOf({ ...post, html }))
  await revive()
  expect(archive.asked.flatMap(({ url }) => /\w+\.png/.exec(url) ?? [])).toEqual(['bud.png'])
})

test('a stored post keeps its text', async ({ rig }) => {
  const { archive, site, revive } = await deadBlog(rig)
  const draft = { ...site.post(15), html: `<p>${'An early draft. '.repeat(200)}</p>` }
  archive.capture(FEED, draft.date!, rss([draft]))
  archive.capture(draft.link, draft.date!, pageOf(draft))
  await revive()
  expect((await rig.reader.getArticle((await rig.articles())[0])).html).toContain('scion15x')
})

test('a gap closes only once captures of the feed reach across it', async ({ rig }) => {
  const archive = await serveArchive(rig)
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [FEED]: rss(posts(21, 25)) })
  await rig.reader.refresh({ feedId })
  await rig.settle()
  for (const [first, last, gaps] of [
    [4, 13, 1],
    [13, 22, 0],
  ]) {
    archive.capture(FEED, posts(first, last)[0].date!, rss(posts(first, last)))
    await rig.reader.fetchArchive({ feedId, from })
    await rig.settle()
    expect((await rig.feed(feedId)).gaps).toHaveLength(gaps)
  }
  expect(await rig.titles()).toEqual(titles(1, 25))
})

test('Add a blog revives a site that is gone, and stores none of its next owner’s posts', async ({ rig }) => {
  const archive = await serveArchive(rig)
  const all = [9, 8, 7, 6, 5, 4, 3, 2, 1].map(new Site(rig.web).post)
  const theirs = posts(1, 5, { topic: 'Casino' })
  rig.web.serve({ 'orchard.example': listOf(theirs, 'Lucky Spins') })
  expect(await rig.reader.subscribe({ url: 'orchard.example', from })).toMatchObject({
    message: expect.stringContaining('no usable copy'),
  })
  archive.capture(HOME, START - 900 * DAY, PARKED)
  archive.capture(HOME, all[0].date! + 2 * DAY, listOf(all.slice(0, 5)))
  archive.capture(HOME, START, listOf(theirs, 'Lucky Spins'))
  for (const post of all) archive.capture(post.link, post.date! + DAY, pageOf(post))
  for (const post of theirs) archive.capture(post.link, START, pageOf(post, 'Lucky Spins'))
  expect(await rig.reader.subscribe({ url: 'orchard.example', from })).toMatchObject({ status: 'subscribed' })
  await rig.passDays(2)
  expect(await rig.reader.listFeeds()).toMatchObject([
    { title: 'Orchard Diary', paused: true, archive: { state: 'done' } },
  ])
  expect(await rig.titles()).toEqual(titles(1, 9))
})

test('a revival keeps to the service’s rate limits, and pages through results up to its own limit', async ({ rig }) => {
  const usual = { ...revivalLimits }
  onTestFinished(() => void Object.assign(revivalLimits, usual))
  const { archive, capturePosts, revive } = await deadBlog(rig)
  capturePosts(1, 15)
  Object.assign(revivalLimits, { addressesAPage: 4, addresses: 8 })
  expect(await revive()).toMatchObject({ state: 'incomplete', limited: true, fetched: 2 })
  revivalLimits.addresses = 100
  expect(await revive()).toMatchObject({ state: 'done', fetched: 3 })
  for (const [kind, pause] of [
    ['search', MINUTE / 24],
    ['capture', SECOND / 8],
  ] as const) {
    const times = archive.asked.filter((each) => each.kind === kind).map(({ at }) => at)
    expect(Math.min(...times.slice(1).map((at, place) => at - times[place]))).toBeGreaterThanOrEqual(pause)
  }
})

test.for([
  ['a 429', { status: 429 }, MINUTE],
  ['a 429 that names a time', { status: 429, headers: { 'retry-after': '600' } }, 10 * MINUTE],
  ['a 503', { status: 503 }, 30 * SECOND],
  ['a page that says it is offline', { body: '<html><h1>Temporarily Offline</h1>' }, 30 * SECOND],
  ['a broken connection', { error: 'net::ERR_EMPTY_RESPONSE' }, 30 * SECOND],
] as const)(
  '%s pauses the job, counts no post as failed, and the job resumes after a restart',
  async ([, trouble, wait], { rig }) => {
    const { archive, capturePosts, revive, feedId } = await deadBlog(rig)
    capturePosts(1, 15)
    // A working feed shows Homing that the network is up.
    rig.web.serve({ 'https://other.example/feed': rss([], { home: 'https://other.example/' }) })
    await rig.subscribe('https://other.example/feed')
    let isDown = false
    archive.trouble = (url) => {
      isDown ||= url.includes('grafting-3/')
      return isDown ? trouble : undefined
    }
    const paused = await revive()
    expect(paused).toMatchObject({ state: 'running', fetched: 2, failed: 0 })
    expect(paused.resumesAt! - archive.asked.at(-1)!.at).toBeGreaterThanOrEqual(wait)
    await rig.pass(HOUR)
    archive.trouble = null
    await rig.restart()
    await rig.pass(HOUR)
    expect((await rig.feed(feedId)).archive).toMatchObject({ state: 'done', fetched: 5, failed: 0 })
  },
)

test('archived errors and redirect loops are skipped, and one failing capture is not treated as an outage', async ({
  rig,
}) => {
  const { archive, site, run, revive, feedId } = await deadBlog(rig)
  const [five, four, three, two, one] = run(1, 5)
  archive.capture(HOME, site.post(7).date!, listOf(run(1, 7)))
  archive.capture(one.link, one.date!, { status: 429 })
  archive.capture(two.link, two.date!, { status: 302, headers: { location: '/login' } })
  archive.capture(`${HOME}login`, three.date!, { status: 302, headers: { location: two.link } })
  for (const post of [three, four, five]) archive.capture(post.link, post.date!, pageOf(post))
  archive.trouble = (url) => (url.includes(`id_/${three.link}`) ? { status: 502 } : undefined)
  await revive()
  await rig.pass(5 * MINUTE)
  expect((await rig.feed(feedId)).archive).toMatchObject({ state: 'incomplete' })
  expect(await rig.titles({ search: 'graft cold' })).toEqual(titles(4, 15))
})

test('a blocked site says so, and one that was never captured ends with nothing', async ({ rig }) => {
  const { archive, revive } = await deadBlog(rig)
  expect(await revive()).toMatchObject({ state: 'done', fetched: 0 })
  archive.blocked.add('orchard.example')
  expect(await revive()).toMatchObject({ state: 'incomplete', isBlocked: true })
})

test('a revival can be stopped, and resumes without searching again', async ({ rig }) => {
  const { archive, capturePosts, revive, feedId } = await deadBlog(rig)
  capturePosts(1, 15)
  archive.trouble = (url) => void (url.includes('grafting-3/') && rig.reader.stopArchive({ feedId }))
  expect(await revive()).toMatchObject({ state: 'stopped' })
  archive.trouble = null
  archive.asked.length = 0
  expect(await revive()).toMatchObject({ state: 'done', fetched: 5 })
  expect(archive.asked.filter(({ kind }) => kind === 'search')).toEqual([])
})

test('no private or secret address, and no feed with a password, is looked up', async ({ rig }) => {
  const archive = await serveArchive(rig)
  rig.web.dns.set('wiki.corp.example', ['10.0.0.7'])
  const locked = 'https://club.example/feed'
  for (const url of [`${FEED}?token=abc`, 'https://wiki.corp.example/feed', 'http://nas.local/feed', locked]) {
    rig.web.serve({ [url]: rss(posts(1, 2, { topic: new URL(url).hostname })) })
    const credentials = url === locked ? { username: 'ada', password: 'sesame' } : undefined
    await rig.reader.subscribe({ url, credentials })
    expect(await rig.reader.subscribe({ url, credentials, from })).toMatchObject({ status: 'failed' })
  }
  const feeds = await rig.reader.listFeeds()
  expect(feeds).toHaveLength(4)
  for (const { id: feedId } of feeds) {
    const [{ id }] = await rig.articles({ feedId })
    await expect(rig.reader.fetchArchive({ feedId, from })).rejects.toThrow(/private/)
    await expect(rig.reader.rediscover({ feedId, from })).rejects.toThrow(/private/)
    await expect(rig.reader.fetchFullText({ id, from })).rejects.toThrow(/private/)
  }
  expect(archive.asked).toEqual([])
})

test.for(['?feed=rss2&cat=3', 'topics/pears/feed.xml', 'feeds/pears.atom.xml'])(
  'reviving the category feed %s does not bring the posts of the whole site',
  async (path, { rig }) => {
    const archive = await serveArchive(rig)
    const site = new Site(rig.web)
    rig.web.serve({ [HOME + path]: rss([30, 20].map(site.post)) })
    const feedId = await rig.subscribe(HOME + path)
    archive.capture(HOME + path, site.post(20).date!, rss([20, 10].map(site.post)))
    archive.capture(site.post(5).link, site.post(5).date!, pageOf(site.post(5)))
    await rig.reader.fetchArchive({ feedId, from })
    await rig.settle()
    expect(await rig.titles()).toEqual(['Grafting 30', 'Grafting 20', 'Grafting 10'])
  },
)

test('a revival that starts just as the site’s own archive job ends still runs', async ({ rig }) => {
  const archive = await serveArchive(rig)
  const site = Object.assign(new Site(rig.web), { count: 12 })
  const feedId = await rig.subscribe(HOME)
  const deleted = { ...site.post(0), link: `${HOME}posts/deleted/` }
  archive.capture(FEED, site.post(3).date!, rss([site.post(3), deleted]))
  const { articlesReader } = rig.workers
  const { read } = articlesReader
  // The job reads the feed's ids just before it records its end.
  articlesReader.read = async (name, input) => {
    if (name === 'selectIds') {
      articlesReader.read = read
      await rig.reader.fetchArchive({ feedId, from })
    }
    return read(name, input)
  }
  await rig.reader.fetchArchive({ feedId })
  await rig.settle()
  expect((await rig.feed(feedId)).archive).toMatchObject({ from, state: 'done' })
  expect(await rig.titles()).toContain('Grafting 0')
})
