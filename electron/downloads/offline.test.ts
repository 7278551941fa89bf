import { describe, expect, vi } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, HOME, opml, post, posts, rss, START, status, SVG } from '../testing/samples'
import { excerpts, pageOf, pagesAsked, paragraphs, servePages, withText } from './samples.test-data'

const incomplete = async (rig) => (await rig.settle(), (await rig.reader.getStatus()).incomplete)
const open = async (rig, place = 0) => rig.reader.getArticle({ id: (await rig.articles())[place].id })

async function importOldExcerpts(rig, count) {
  rig.web.serve({ [FEED]: servePages(rig, excerpts(1, count, { at: START - 200 * DAY })) })
  await rig.reader.importOpml(opml({ url: FEED }))
  await rig.settle()
}

describe('summaries that read as whole posts', () => {
  test('are detected by fetching one page, and fetched in full from then on', async ({ rig }) => {
    await rig.subscribeToBlog(servePages(rig, withText(paragraphs(4), posts(1, 5))))
    expect([pagesAsked(rig).length, (await rig.titles({ search: 'beeswax' })).length]).toEqual([5, 5])
    await rig.restart(() => rig.web.serve({ [FEED]: servePages(rig, withText(paragraphs(4), posts(1, 6))) }))
    await rig.pass(2 * HOUR)
    expect(await rig.titles({ search: 'beeswax' })).toHaveLength(6)
  })

  test('are ruled out after one page in a blog of short posts', async ({ rig }) => {
    await rig.subscribeToBlog(servePages(rig, withText(paragraphs(4), posts(1, 5)), paragraphs(4)))
    rig.web.serve({ [FEED]: rss(withText(paragraphs(4), posts(1, 6))) })
    await rig.pass(2 * HOUR)
    expect([pagesAsked(rig).length, await incomplete(rig), (await open(rig)).missingText]).toEqual([1, 0, null])
  })

  test('are checked for again after a move that brought no new post', async ({ rig }) => {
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
    expect(pagesAsked(rig)).toEqual([])
  })
})

describe('an excerpt that is opened', () => {
  test('gets its full text, however old it is', async ({ rig }) => {
    await importOldExcerpts(rig, 2)
    expect((await open(rig)).missingText).toEqual({ isFetching: true, reason: null })
    expect(await incomplete(rig)).toBe(1)
    expect(await open(rig)).toMatchObject({ version: 'full', missingText: null })
  })

  test('says why its page failed, and is not fetched again each time', async ({ rig }) => {
    await importOldExcerpts(rig, 1)
    rig.web.serve({ [post(1).link]: status(403) })
    await open(rig)
    await rig.settle()
    expect((await open(rig)).missingText).toEqual({ isFetching: false, reason: expect.any(String) })
    await rig.settle()
    expect(pagesAsked(rig)).toEqual([1])
  })

  test('counts as complete when its page has no more text', async ({ rig }) => {
    await rig.subscribeToBlog(
      servePages(
        rig,
        withText('<p>The frost came early to the lower orchard this year.</p>', posts(1, 1)),
        '<p>The frost came early to the lower orchard this year.</p>',
      ),
    )
    expect([pagesAsked(rig).length, (await open(rig)).missingText, await incomplete(rig)]).toEqual([1, null, 0])
  })
})

describe('a page', () => {
  test('that appears later than its feed entry is tried again', async ({ rig }) => {
    await rig.subscribeToBlog(rss(excerpts(1, 1)))
    expect(await rig.reader.getStatus()).toMatchObject({ incomplete: 1, downloads: { waiting: 0 } })
    await rig.restart(() => servePages(rig, posts(1, 1)))
    await rig.pass(HOUR + MINUTE)
    expect(await incomplete(rig)).toBe(0)
  })

  test('that keeps answering 404 is requested three times', async ({ rig }) => {
    await rig.subscribeToBlog(rss(excerpts(1, 1)))
    await rig.passDays(5)
    expect([pagesAsked(rig).length, await incomplete(rig)]).toEqual([3, 1])
  })

  test('that redirects by a meta refresh is followed, but not in a loop', async ({ rig }) => {
    const refresh = (to) => ({ body: `<meta http-equiv="refresh" content="0;url=${to}">` })
    rig.web.serve({ [post(1).link]: refresh('/real'), [`${HOME}real`]: pageOf(post(1)) })
    rig.web.serve({ [post(2).link]: refresh('/round'), [`${HOME}round`]: refresh(post(2).link) })
    await rig.subscribeToBlog(rss(excerpts(1, 2)))
    expect(await rig.titles({ search: 'beeswax' })).toEqual(['Grafting 1'])
    expect(rig.web.hits(`${HOME}round`)).toHaveLength(2)
  })
})

describe('the count of articles that are not saved for offline', () => {
  test('covers unread articles, survives a restart, and falls to zero after Save all', async ({ rig }) => {
    await importOldExcerpts(rig, 20)
    const ids = await rig.ids()
    await rig.reader.setRead({ ids: ids.slice(0, 10), read: true })
    expect(await incomplete(rig)).toBe(10)
    await rig.reader.setRead({ ids: ids.slice(0, 1), read: false })
    await rig.restart()
    expect([await incomplete(rig), pagesAsked(rig).length]).toEqual([11, 0])
    expect(await rig.reader.saveForOffline()).toEqual({ count: 11 })
    expect([await incomplete(rig), pagesAsked(rig).length]).toEqual([0, 11])
  })

  test('includes a starred article’s failed picture, which Save all retries at once', async ({ rig }) => {
    rig.web.serve({ [`${HOME}a.svg`]: status(500) })
    await rig.subscribeToBlog(rss(withText(`${paragraphs(15)}<img src="/a.svg">`, posts(1, 1))))
    const ids = [(await rig.articles())[0].id]
    await rig.reader.setStarred({ ids, starred: true })
    await rig.reader.setRead({ ids, read: true })
    expect(await incomplete(rig)).toBe(1)
    rig.web.serve({ [`${HOME}a.svg`]: SVG })
    await rig.reader.saveForOffline()
    expect(await incomplete(rig)).toBe(0)
  })

  test('tells apart those that are unavailable, such as a dead picture or a paywall, until they are tried again', async ({
    rig,
  }) => {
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

    rig.web.serve({ [`${HOME}gone.svg`]: SVG, [post(3).link]: pageOf(post(3)) })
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
    expect([pagesAsked(rig).length, (await rig.reader.getStatus()).downloads.waiting]).toEqual([0, 0])
    await rig.reader.deleteRule({ id })
    expect([await incomplete(rig), pagesAsked(rig).length]).toEqual([0, 2])
  })
})

describe('a picture', () => {
  test('comes from its next address when the first does not give a picture', async ({ rig }) => {
    rig.web.serve({ [`${HOME}big.svg`]: { body: '<html>Home</html>' }, [`${HOME}small.svg`]: SVG })
    await rig.subscribeToBlog(
      rss(withText(`${paragraphs(15)}<img src="/small.svg" srcset="/big.svg 2x">`, posts(1, 1))),
    )
    rig.web.online = false
    expect(await rig.engine.picture(`${HOME}big.svg`)).toMatchObject({ type: 'image/svg+xml' })
  })

  test('is asked for with the blog’s origin as its referer, only after a 403', async ({ rig }) => {
    const url = 'https://cdn.example/a.svg'
    rig.web.serve({ [url]: ({ headers }) => (headers.referer ? SVG : status(403)) })
    await rig.subscribeToBlog(rss(withText(`${paragraphs(15)}<img src="${url}">`, posts(1, 1))))
    expect(rig.web.hits(url).map(({ headers }) => headers.referer)).toEqual([undefined, HOME])
    expect(await incomplete(rig)).toBe(0)
  })
})

test('a new post updates the offline count without rereading its whole feed', async ({ rig }) => {
  await rig.reader.updateSettings({ downloadsPaused: true })
  const pictured = (last: number) => posts(1, last).map((each) => ({ ...each, html: `<img src="${each.link}.png">` }))
  const feedId = await rig.subscribeToBlog(rss(pictured(40)))
  await rig.settle()
  const read = vi.spyOn(rig.workers.textStoreWrites, 'lacking')
  rig.web.serve({ [FEED]: rss(pictured(41)) })
  await rig.reader.refresh({ feedId })
  await rig.settle()
  expect(read.mock.calls.flat(2)).toEqual([(await rig.articles())[0].id])
  expect((await rig.reader.getStatus()).incomplete).toBe(41)
})

test('a post that an edit gives a picture is counted as not yet saved', async ({ rig }) => {
  await rig.reader.updateSettings({ downloadsPaused: true })
  const feedId = await rig.subscribeToBlog(rss([post(1)]))
  await rig.settle()
  expect((await rig.reader.getStatus()).incomplete).toBe(0)
  rig.web.serve({ [FEED]: rss([{ ...post(1), html: `${post(1).html}<img src="/scion.png">` }]) })
  await rig.reader.refresh({ feedId })
  await rig.settle()
  expect((await rig.reader.getStatus()).incomplete).toBe(1)
})
