import { expect } from 'vitest'
import { DAY, HOUR } from '../../shared/time'
import { test } from '../testing/engine-test'
import { importLinks } from '../testing/import-links'
import { HOME, post, rss, START } from '../testing/samples'
import { from, pageOf, PARKED, PICTURE, serveArchive } from './scenes.test-data'

const YEAR = 365 * DAY
const essay = (n: number, words = 'As first written.') => ({
  title: `Winter pruning notes ${n}`,
  link: `${HOME}winter-pruning-notes-${n}`,
  date: START - 9 * YEAR,
  html: `<p>${words} ${`Cut branch ${n} back to an outward bud, on a dry day. `.repeat(30)}</p>`,
})

test('a dead link gets its title and text from before the domain was parked', async ({ rig }) => {
  const archive = await serveArchive(rig)
  const { link, title } = essay(1)
  const { id } = await rig.reader.savePage({ url: link })
  await expect(rig.reader.fetchFullText({ id, from })).rejects.toThrow(/no usable copy/)
  archive.capture(link, START - 5 * YEAR, pageOf(essay(1)))
  archive.capture(link, START - 2 * YEAR, { status: 301, headers: { location: '/' } })
  archive.capture(HOME, START - 2 * YEAR, pageOf(essay(2)))
  archive.capture(link, START - DAY, PARKED)
  expect(await rig.reader.fetchFullText({ id, from })).toMatchObject({ title, url: link, capturedAt: START - 5 * YEAR })
  expect(await rig.reader.listFailedLinks()).toEqual([])
})

test('an excerpt is completed, and a whole text is not replaced by a copy', async ({ rig }) => {
  const archive = await serveArchive(rig)
  const [whole, cut] = [essay(1), essay(2)]
  rig.web.serve({ [whole.link]: pageOf(essay(1, 'As revised.')) })
  await rig.subscribeToBlog(rss([whole, cut].map((each) => ({ ...each, html: `${each.html.slice(0, 150)} […]</p>` }))))
  for (const each of [whole, cut]) archive.capture(each.link, each.date, pageOf(each))
  const idOf = async ({ link }: typeof whole) => (await rig.articles()).find(({ url }) => url === link)!.id
  await rig.reader.fetchFullText({ id: await idOf(whole) })
  await expect(rig.reader.fetchFullText({ id: await idOf(whole), from })).rejects.toThrow(/no more than/)
  expect(await rig.reader.fetchFullText({ id: await idOf(cut), from })).toMatchObject({
    hasFullText: true,
    capturedAt: cut.date,
  })
})

test('a lost picture is looked up only when asked, and never one with a secret address', async ({ rig }) => {
  const archive = await serveArchive(rig)
  const [lost, secret] = [`${HOME}bud.png`, `${HOME}map.png?token=abc`]
  for (const url of [lost, secret]) archive.capture(url, START, PICTURE)
  await rig.subscribeToBlog(rss([{ ...post(1), html: `${post(1).html}<img src="${lost}"><img src="${secret}">` }]))
  expect(await rig.engine.picture(lost)).toBeNull()
  expect(archive.asked).toEqual([])
  await rig.reader.recoverPictures((await rig.articles())[0])
  expect(await rig.engine.picture(lost)).toMatchObject({ type: 'image/png' })
  expect(archive.asked.filter(({ url }) => url.includes('token'))).toEqual([])
})

test('after an import, all dead links are looked up at their dates, through an outage and a restart', async ({
  rig,
}) => {
  const archive = await serveArchive(rig)
  const savedAt = START - 6 * YEAR
  const { ids } = await importLinks(
    rig,
    [1, 2, 3].map((n) => ({ url: essay(n).link, savedAt })),
  )
  await rig.settle()
  for (const n of [1, 2]) {
    archive.capture(essay(n).link, savedAt - DAY, pageOf(essay(n)))
    archive.capture(essay(n).link, START, pageOf(essay(n, 'As revised.')))
  }
  archive.capture(essay(3).link, START, pageOf(post(3, { topic: 'Casino' }), 'Lucky Spins'))
  let isDown = false
  archive.trouble = (url) => {
    isDown ||= url.includes('notes-2')
    return isDown ? { status: 503 } : undefined
  }
  expect(await rig.reader.recoverDeadLinks()).toEqual({ count: 3 })
  await rig.settle()
  expect((await rig.reader.getStatus()).deadLinks).toMatchObject({ total: 3, resumesAt: expect.any(Number) })
  archive.trouble = null
  await rig.restart()
  await rig.pass(HOUR)
  expect((await rig.reader.getStatus()).deadLinks).toEqual({ total: 3, waiting: 0, recovered: 2, resumesAt: null })
  expect((await rig.reader.getArticle({ id: ids[1]! })).html).toContain('As first written')
  expect(await rig.reader.listFailedLinks()).toMatchObject([{ id: ids[2] }])
  await rig.reader.stopDeadLinks()
  expect((await rig.reader.getStatus()).deadLinks).toBeNull()
})

test.for([
  ['https://lapsed.example/a-post', true],
  ['https://blog.firm.example/a-post', true],
  ['https://ada.lapsed.example/a-post', true],
  ['https://medium.example/@ada/winter-pruning-notes-3f9a1c7e5b2d', true],
  ['https://plans.firm.example/a-post', false],
  ['https://wiki.lapsed.example/a-post', false],
  ['https://plans.corp/a-post', false],
  ['https://notes.example/Our-plans-3f9a1c7e5b2d4f9a1c7e5b2d3f9a1c7e', false],
  ['https://medium.example/@ada/winter-notes-3f9a1c7e5b2d?sk=3f9a1c7e5b2d4f9a', false],
] as const)('%s, which does not resolve, is looked up: %s', async ([url, isSent], { rig }) => {
  const archive = await serveArchive(rig)
  for (const host of ['lapsed.example', new URL(url).hostname]) rig.web.dns.set(host, [])
  const { id } = await rig.reader.savePage({ url })
  await expect(rig.reader.fetchFullText({ id, from })).rejects.toThrow(isSent ? /no usable copy/ : /private/)
  expect(archive.asked.length > 0).toBe(isSent)
})

test('an unresolvable subdomain of a working domain is looked up once the reader has marked it as public', async ({
  rig,
}) => {
  const archive = await serveArchive(rig)
  const [url, internal] = ['https://ada.firm.example/a-post', 'https://plans.corp/a-post']
  for (const host of ['ada.firm.example', 'plans.corp']) rig.web.dns.set(host, [])
  archive.capture(url, START - DAY, pageOf(essay(1)))
  const urls = [url, internal, 'ada.firm.example/feed', 'https://firm.example/', 'no address']
  expect(await rig.reader.listDoubtfulHosts({ urls })).toEqual(['ada.firm.example'])

  await rig.reader.updateSettings({ publicHosts: ['ada.firm.example', 'plans.corp'] })
  expect(await rig.reader.listDoubtfulHosts({ urls })).toEqual([])
  const recover = async (link: string) =>
    rig.reader.fetchFullText({ ...(await rig.reader.savePage({ url: link })), from })
  expect((await recover(url)).html).toContain('As first written')
  await expect(recover(internal)).rejects.toThrow(/private/)
})

test('a public post’s picture is looked up though its host is an unresolvable subdomain of a working domain', async ({
  rig,
}) => {
  const archive = await serveArchive(rig)
  const url = 'https://farm3.photos.example/press.png'
  rig.web.dns.set('farm3.photos.example', [])
  archive.capture(url, START, PICTURE)
  await rig.subscribeToBlog(rss([{ ...post(1), html: `${post(1).html}<img src="${url}">` }]))
  await rig.reader.recoverPictures((await rig.articles())[0])
  expect(await rig.engine.picture(url)).toMatchObject({ type: 'image/png' })
})

test('a public post’s picture is looked up though its name is a hash', async ({ rig }) => {
  const archive = await serveArchive(rig)
  const url = `${HOME}max/1024/1*aB3dE9fGh2JkL7mNp4QrSt.png`
  archive.capture(url, START, PICTURE)
  const link = `${HOME}p/3f9a1c7e5b2d?source=rss-3f9a1c7e5b2d------2`
  await rig.subscribeToBlog(rss([{ ...post(1), link, html: `${post(1).html}<img src="${url}">` }]))
  await rig.reader.recoverPictures((await rig.articles())[0])
  expect(await rig.engine.picture(url)).toMatchObject({ type: 'image/png' })
})

test('dead links include a 404 and a lapsed domain, and not a server error or a page that needs a password', async ({
  rig,
}) => {
  const archive = await serveArchive(rig)
  const [gone, busy, locked] = [1, 2, 3].map((n) => essay(n).link)
  const lapsed = 'https://lapsed.example/a-post'
  rig.web.serve({ [busy]: { status: 500 }, [locked]: { status: 401 } })
  rig.web.dns.set('lapsed.example', [])
  await rig.subscribeToBlog()
  await importLinks(
    rig,
    [gone, busy, locked, lapsed].map((url) => ({ url, savedAt: START })),
  )
  await rig.settle()
  expect(await rig.reader.recoverDeadLinks()).toEqual({ count: 2 })
  await rig.settle()
  expect(archive.asked.map(({ url }) => url.split('id_/')[1]).toSorted()).toEqual([lapsed, gone])
})

test('a parked second page is not joined to the first, which is recorded as incomplete', async ({ rig }) => {
  const archive = await serveArchive(rig)
  const { link, html } = essay(1)
  const { id } = await rig.reader.savePage({ url: link })
  const next = `<p>Pages: 1 <a rel="next" href="${link}/2">2</a></p>`
  archive.capture(link, START - YEAR, pageOf({ ...essay(1), html: html + next }))
  archive.capture(`${link}/2`, START, PARKED)
  const article = await rig.reader.fetchFullText({ id, from })
  expect(archive.asked.some(({ url }) => url.endsWith('/2'))).toBe(true)
  expect(article.html).not.toContain('this domain')
  expect(await rig.workers.textStoreReads.article(id)).toMatchObject({ hasFullText: true, hasWholeText: false })
})

test('a feed that once worked from a private network is not taken for a lapsed domain', async ({ rig }) => {
  const archive = await serveArchive(rig)
  rig.web.dns.set('orchard.example', ['10.0.0.7'])
  const feedId = await rig.subscribeToBlog()
  await rig.pass(HOUR)
  await rig.restart(() => rig.web.dns.set('orchard.example', []))
  await expect(rig.reader.fetchArchive({ feedId, from })).rejects.toThrow(/private/)
  expect(archive.asked).toEqual([])
})

test('a saved page is recovered if its long number is an id, and not if it may be a secret', async ({ rig }) => {
  const archive = await serveArchive(rig)
  const recover = async (path: string) => {
    const link = HOME + path
    archive.capture(link, START - YEAR, pageOf({ ...essay(1), link }))
    return rig.reader.fetchFullText({ id: (await rig.reader.savePage({ url: link })).id, from })
  }
  for (const path of ['share/738291046572839104', 'doc?token=7382910465', 'doc?id=Xk3pQz7L'])
    await expect(recover(path)).rejects.toThrow('looks secret')
  expect(archive.asked).toEqual([])
  for (const path of ['thread/738291046572839104.html', 'news.aspx?NewsID=7382910465'])
    expect(await recover(path)).toMatchObject({ capturedAt: START - YEAR })
})
