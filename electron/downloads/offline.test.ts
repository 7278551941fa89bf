import { describe, expect } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, HOME, opml, post, posts, rss, START, status } from '../testing/samples'

const SENTENCE = 'I cut the scion in winter and keep it cold, until the sap rises in the stock and the buds swell.'
const paragraphs = (count) => `<p>${SENTENCE} See <a href="/tools">my tools</a>.</p>`.repeat(count)
const pageOf = ({ title }, html = `${paragraphs(20)}<p>Seal with beeswax.</p>`) => ({
  body: `<title>${title}</title><article><h1>${title}</h1>${html}</article>`,
})
const withText = (html, items) => items.map((item) => ({ ...item, html }))
const excerpts = (...range) => withText(`<p>${SENTENCE} […]</p>`, posts(...range))
const PICTURE = { body: '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' }

function servePages(rig, items, html?) {
  for (const item of items) rig.web.serve({ [item.link]: pageOf(item, html) })
  return rss(items)
}
const pagesAsked = (rig) => rig.web.requests.filter(({ url }) => /grafting\/\d+/.test(url)).length
const incomplete = async (rig) => (await rig.settle(), (await rig.reader.getStatus()).incomplete)
const open = async (rig, place = 0) => rig.reader.getArticle({ id: (await rig.articles())[place].id })

async function importOldExcerpts(rig, count) {
  rig.web.serve({ [FEED]: servePages(rig, excerpts(1, count, { at: START - 200 * DAY })) })
  await rig.reader.importOpml(opml({ url: FEED }))
  await rig.settle()
}

describe('summaries that read as whole posts', () => {
  test('are found out by one page, and fetched in full from then on', async ({ rig }) => {
    await rig.subscribeToBlog(servePages(rig, withText(paragraphs(4), posts(1, 5))))
    expect([pagesAsked(rig), (await rig.titles({ search: 'beeswax' })).length]).toEqual([5, 5])
    await rig.restart(() => rig.web.serve({ [FEED]: servePages(rig, withText(paragraphs(4), posts(1, 6))) }))
    await rig.pass(2 * HOUR)
    expect(await rig.titles({ search: 'beeswax' })).toHaveLength(6)
  })

  test('cost a blog of short posts one page', async ({ rig }) => {
    await rig.subscribeToBlog(servePages(rig, withText(paragraphs(4), posts(1, 5)), paragraphs(4)))
    rig.web.serve({ [FEED]: rss(withText(paragraphs(4), posts(1, 6))) })
    await rig.pass(2 * HOUR)
    expect([pagesAsked(rig), await incomplete(rig), (await open(rig)).missingText]).toEqual([1, 0, null])
  })

  test('are looked for again after a move that brought no new post', async ({ rig }) => {
    const short = (count) => withText(paragraphs(4), posts(1, count))
    await rig.subscribeToBlog(servePages(rig, short(5), paragraphs(4)))
    const [{ id: feedId }] = await rig.reader.listFeeds()
    const url = `${HOME}moved.xml`
    rig.web.serve({ [url]: rss(short(5)) })
    await rig.reader.updateFeed({ feedId, url })
    await rig.settle()
    rig.web.serve({ [url]: servePages(rig, short(6)) })
    await rig.pass(2 * HOUR)
    expect(await rig.titles({ search: 'beeswax' })).toHaveLength(6)
  })

  test('are not suspected in a blog of long posts', async ({ rig }) => {
    await rig.subscribeToBlog(servePages(rig, withText(paragraphs(15), posts(1, 5))))
    expect(pagesAsked(rig)).toBe(0)
  })
})

describe('an excerpt that is opened', () => {
  test('is completed, however old', async ({ rig }) => {
    await importOldExcerpts(rig, 2)
    expect((await open(rig)).missingText).toEqual({ isFetching: true, reason: null })
    expect(await incomplete(rig)).toBe(1)
    expect(await open(rig)).toMatchObject({ version: 'full', missingText: null })
  })

  test('says why it cannot be, and does not ask again at every look', async ({ rig }) => {
    await importOldExcerpts(rig, 1)
    rig.web.serve({ [post(1).link]: status(403) })
    await open(rig)
    await rig.settle()
    expect((await open(rig)).missingText).toEqual({ isFetching: false, reason: expect.any(String) })
    await rig.settle()
    expect(pagesAsked(rig)).toBe(1)
  })

  test('stops being called one when its page has no more', async ({ rig }) => {
    await rig.subscribeToBlog(
      servePages(
        rig,
        withText('<p>The frost came early to the lower orchard this year.</p>', posts(1, 1)),
        '<p>The frost came early to the lower orchard this year.</p>',
      ),
    )
    expect([pagesAsked(rig), (await open(rig)).missingText, await incomplete(rig)]).toEqual([1, null, 0])
  })
})

describe('a page', () => {
  test('that is published after its feed is tried again', async ({ rig }) => {
    await rig.subscribeToBlog(rss(excerpts(1, 1)))
    expect(await rig.reader.getStatus()).toMatchObject({ incomplete: 1, downloads: { waiting: 0 } })
    await rig.restart(() => servePages(rig, posts(1, 1)))
    await rig.pass(HOUR + MINUTE)
    expect(await incomplete(rig)).toBe(0)
  })

  test('that stays refused is asked for three times', async ({ rig }) => {
    await rig.subscribeToBlog(rss(excerpts(1, 1)))
    await rig.passDays(5)
    expect([pagesAsked(rig), await incomplete(rig)]).toEqual([3, 1])
  })

  test('is followed through a refresh, but not round a circle', async ({ rig }) => {
    const refresh = (to) => ({ body: `<meta http-equiv="refresh" content="0;url=${to}">` })
    rig.web.serve({ [post(1).link]: refresh('/real'), [`${HOME}real`]: pageOf(post(1)) })
    rig.web.serve({ [post(2).link]: refresh('/round'), [`${HOME}round`]: refresh(post(2).link) })
    await rig.subscribeToBlog(rss(excerpts(1, 2)))
    expect(await rig.titles({ search: 'beeswax' })).toEqual(['Grafting 1'])
    expect(rig.web.hits(`${HOME}round`)).toHaveLength(2)
  })
})

describe('what is not saved', () => {
  test('is counted among the unread and the starred, across a restart, and one call fetches it', async ({ rig }) => {
    await importOldExcerpts(rig, 20)
    const ids = (await rig.articles()).map(({ id }) => id)
    await rig.reader.setRead({ ids: ids.slice(0, 10), read: true })
    expect(await incomplete(rig)).toBe(10)
    await rig.reader.setRead({ ids: ids.slice(0, 1), read: false })
    await rig.restart()
    expect([await incomplete(rig), pagesAsked(rig)]).toEqual([11, 0])
    expect(await rig.reader.saveForOffline()).toEqual({ count: 11 })
    expect([await incomplete(rig), pagesAsked(rig)]).toEqual([0, 11])
  })

  test('includes a starred article’s picture, which is asked for at once however it failed', async ({ rig }) => {
    rig.web.serve({ [`${HOME}a.svg`]: status(500) })
    await rig.subscribeToBlog(rss(withText(`${paragraphs(15)}<img src="/a.svg">`, posts(1, 1))))
    const ids = [(await rig.articles())[0].id]
    await rig.reader.setStarred({ ids, starred: true })
    await rig.reader.setRead({ ids, read: true })
    expect(await incomplete(rig)).toBe(1)
    rig.web.serve({ [`${HOME}a.svg`]: PICTURE })
    await rig.reader.saveForOffline()
    expect(await incomplete(rig)).toBe(0)
  })

  test('is told from what cannot be: a dead picture and a paywall, until they are tried again', async ({ rig }) => {
    const counts = async () => (await rig.settle(), rig.reader.getStatus())
    const [whole] = withText(`${paragraphs(15)}<img src="/gone.svg">`, posts(1, 1))
    rig.web.serve({ [post(2).link]: pageOf(post(2), '<p>Subscribe to continue reading. Already a subscriber?</p>') })
    rig.web.serve({ [post(3).link]: status(503) })
    await rig.subscribeToBlog(rss([whole, ...excerpts(2, 3)]))
    expect(await counts()).toMatchObject({ incomplete: 3, unavailable: 2, downloads: { waiting: 1 } })
    await rig.passDays(7)
    await rig.restart()
    expect(await counts()).toMatchObject({ incomplete: 3, unavailable: 3, downloads: { waiting: 0 } })
    expect(rig.web.hits(`${HOME}gone.svg`)).toHaveLength(1)

    rig.web.serve({ [`${HOME}gone.svg`]: PICTURE, [post(3).link]: pageOf(post(3)) })
    await rig.reader.saveForOffline()
    expect(await counts()).toMatchObject({ incomplete: 1, unavailable: 1 })
  })

  test('leaves out a feed that is set to fetch no pages, and one that is gone', async ({ rig }) => {
    await importOldExcerpts(rig, 2)
    const feedIds = [(await rig.articles())[0].feedId]
    await rig.reader.updateFeeds({ feedIds, fullText: 'never' })
    expect(await incomplete(rig)).toBe(0)
    await rig.reader.updateFeeds({ feedIds, fullText: 'automatic' })
    expect(await incomplete(rig)).toBe(2)
    await rig.reader.unsubscribe({ feedIds })
    expect(await incomplete(rig)).toBe(0)
  })
})

describe('an excerpt that is hidden', () => {
  const rule = { field: 'title', contains: 'grafting', scope: { kind: 'all' }, action: 'hide' } as const

  test.for(['on arrival', 'while it waits'])('%s gets its page when it comes back', async (when, { rig }) => {
    await rig.reader.updateSettings({ downloadsPaused: true })
    const early = when === 'on arrival' && (await rig.reader.saveRule({ rule, applyNow: true }))
    await rig.subscribeToBlog(servePages(rig, excerpts(1, 2)))
    const { id } = early || (await rig.reader.saveRule({ rule, applyNow: true }))
    await rig.settle()
    await rig.reader.updateSettings({ downloadsPaused: false })
    await rig.passDays(3)
    expect([pagesAsked(rig), (await rig.reader.getStatus()).downloads.waiting]).toEqual([0, 0])
    await rig.reader.deleteRule({ id })
    expect([await incomplete(rig), pagesAsked(rig)]).toEqual([0, 2])
  })
})

describe('a picture', () => {
  test('comes from its next address when the first has none', async ({ rig }) => {
    rig.web.serve({ [`${HOME}big.svg`]: { body: '<html>Home</html>' }, [`${HOME}small.svg`]: PICTURE })
    await rig.subscribeToBlog(
      rss(withText(`${paragraphs(15)}<img src="/small.svg" srcset="/big.svg 2x">`, posts(1, 1))),
    )
    rig.web.online = false
    expect(await rig.engine.picture(`${HOME}big.svg`)).toMatchObject({ type: 'image/svg+xml' })
  })

  test('is asked for with the blog’s origin as its referer, only after a 403', async ({ rig }) => {
    const url = 'https://cdn.example/a.svg'
    rig.web.serve({ [url]: ({ headers }) => (headers.referer ? PICTURE : status(403)) })
    await rig.subscribeToBlog(rss(withText(`${paragraphs(15)}<img src="${url}">`, posts(1, 1))))
    expect(rig.web.hits(url).map(({ headers }) => headers.referer)).toEqual([undefined, HOME])
    expect(await incomplete(rig)).toBe(0)
  })
})
