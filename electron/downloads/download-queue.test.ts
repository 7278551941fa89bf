import { describe, expect } from 'vitest'
import { pictureUrlOf } from '../../shared/local-addresses'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, HOME, opml, post, posts, rss, START, status, SVG } from '../testing/samples'
import { excerpts, pageOf, pagesAsked, paragraphs, SENTENCE, servePages } from './samples.test-data'

const illustrated = (n) => ({ ...post(n), html: `${post(n).html}<img src="/${n}.svg" alt="A graft">` })

const textOf = async (rig, version) => (await rig.reader.getArticle({ id: (await rig.articles())[0].id, version })).html
const waiting = async (rig) => (await rig.reader.getStatus()).downloads.waiting

describe('full text', () => {
  test('is fetched for excerpts, is searchable, and keeps the feed’s text as another version', async ({ rig }) => {
    await rig.subscribeToBlog(servePages(rig, excerpts(1, 1)))
    await rig.restart(() => (rig.web.online = false))
    expect(await textOf(rig)).toContain('beeswax')
    expect(await textOf(rig, 'feed')).not.toContain('beeswax')
    expect(await rig.titles({ search: 'beeswax' })).toEqual(['Grafting 1'])
  })

  test('is not fetched for one short post among full ones, until the feed is set to always', async ({ rig }) => {
    const full = posts(1, 4).map((each) => ({ ...each, html: `<p>${SENTENCE}</p>`.repeat(20) }))
    const feedId = await rig.subscribeToBlog(servePages(rig, [{ ...post(5), html: `<p>${SENTENCE}</p>` }, ...full]))
    expect(pagesAsked(rig)).toEqual([])
    await rig.reader.updateFeeds({ feedIds: [feedId], fullText: 'always' })
    await rig.settle()
    expect(pagesAsked(rig)).toEqual([5, 4, 3, 2, 1])
  })

  test('is fetched for the one post among full ones that ends in an ellipsis', async ({ rig }) => {
    const full = posts(1, 4).map((each) => ({ ...each, html: `<p>${SENTENCE}</p>`.repeat(20) }))
    await rig.subscribeToBlog(servePages(rig, [...excerpts(5, 5), ...full]))
    expect(pagesAsked(rig)).toEqual([5])
  })

  test('is not fetched for a feed set to never, unless the reader asks for it', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(servePages(rig, excerpts(1, 1)))
    await rig.reader.updateFeeds({ feedIds: [feedId], fullText: 'never' })
    rig.web.serve({ [FEED]: servePages(rig, excerpts(1, 2)) })
    await rig.pass(2 * HOUR)
    expect(pagesAsked(rig)).toEqual([1])
    expect(await rig.reader.fetchFullText({ id: (await rig.articles())[0].id })).toMatchObject({ version: 'full' })
  })

  test('is not taken from a paywall page', async ({ rig }) => {
    rig.web.serve({
      [post(1).link]: { body: `<p>${'Subscribe to continue reading. Already a subscriber? Sign in. '.repeat(12)}</p>` },
    })
    await rig.subscribeToBlog(rss(excerpts(1, 1)))
    expect(await textOf(rig)).toContain(SENTENCE)
    await expect(rig.reader.fetchFullText({ id: (await rig.articles())[0].id })).rejects.toThrow(
      /no more than the feed/,
    )
  })

  test('is decoded by the page’s own charset', async ({ rig }) => {
    const { body } = pageOf(
      post(1),
      paragraphs(20) + '<p>Une greffe réussie, déjà, au cœur du verger.</p>'.replace('œ', '\x9c'),
    )
    rig.web.serve({ [post(1).link]: { body: Buffer.from(`<meta charset="windows-1252">${body}`, 'latin1') } })
    await rig.subscribeToBlog(rss(excerpts(1, 1)))
    expect(await textOf(rig)).toContain('réussie, déjà, au cœur')
  })
})

describe('the queue', () => {
  test('can be paused, survives a restart, and takes starred and newest first', async ({ rig }) => {
    await rig.reader.updateSettings({ downloadsPaused: true })
    await rig.subscribeToBlog(servePages(rig, excerpts(1, 4)))
    await rig.reader.setStarred({ ids: [(await rig.articles())[2].id], starred: true })
    await rig.restart()
    expect((await rig.reader.getStatus()).downloads).toEqual({ waiting: 4, postponed: 0, paused: true })
    await rig.reader.updateSettings({ downloadsPaused: false })
    await rig.settle()
    expect(pagesAsked(rig)).toEqual([2, 4, 3, 1])
    expect(await waiting(rig)).toBe(0)
  })

  test('retries with back-off, and in the end gives up', async ({ rig }) => {
    rig.web.serve({ [post(1).link]: status(500) })
    await rig.subscribeToBlog(rss(excerpts(1, 1)))
    await rig.pass(11 * MINUTE)
    expect(pagesAsked(rig)).toHaveLength(3)
    expect((await rig.reader.getStatus()).downloads).toMatchObject({ waiting: 1, postponed: 1 })
    await rig.pass(DAY)
    expect([pagesAsked(rig).length, await waiting(rig)]).toEqual([6, 0])
  })

  test('observes a host’s Retry-After, across a restart', async ({ rig }) => {
    const items = excerpts(1, 3)
    const feed = servePages(rig, items)
    rig.web.serve({ [items[0].link]: status(429, { 'retry-after': '1800' }) })
    await rig.subscribeToBlog(feed)
    await rig.restart(() => servePages(rig, items))
    await rig.pass(29 * MINUTE)
    expect(pagesAsked(rig)).toEqual([3])
    await rig.pass(2 * MINUTE)
    expect(pagesAsked(rig)).toEqual([3, 3, 2, 1])
  })

  test('spends no attempts while offline', async ({ rig }) => {
    await rig.reader.updateSettings({ downloadsPaused: true })
    await rig.subscribeToBlog(servePages(rig, excerpts(1, 1)))
    rig.web.online = false
    await rig.reader.updateSettings({ downloadsPaused: false })
    await rig.pass(2 * DAY)
    rig.web.online = true
    await rig.pass(MINUTE)
    expect(await textOf(rig)).toContain('beeswax')
  })

  test('skips an imported feed’s old posts, until one is starred', async ({ rig }) => {
    rig.web.serve({ [FEED]: servePages(rig, [...excerpts(99, 99), ...excerpts(1, 40, { at: START - 200 * DAY })]) })
    await rig.reader.importOpml(opml({ url: FEED }))
    await rig.settle()
    await rig.reader.setStarred({ ids: [(await rig.articles()).at(-1).id], starred: true })
    await rig.settle()
    expect(pagesAsked(rig)).toEqual([99, 1])
  })
})

describe('pictures', () => {
  test('are saved in advance, with thumbnails and the site’s icon, and then cost no request', async ({ rig }) => {
    rig.web.serve({ [`${HOME}1.svg`]: SVG, [`${HOME}favicon.ico`]: SVG })
    const feedId = await rig.subscribeToBlog(rss([illustrated(1)]))
    await rig.restart(() => (rig.web.requests = []))
    for (const address of [(await rig.articles())[0].thumbnail, (await rig.feed(feedId)).icon]) {
      expect(await rig.engine.picture(pictureUrlOf(address))).toMatchObject({ type: 'image/svg+xml' })
    }
    expect(rig.web.requests).toEqual([])
  })

  test('are fetched on demand, unless no article has them or the reply is not a picture', async ({ rig }) => {
    await rig.reader.updateSettings({ downloadsPaused: true })
    rig.web.serve({
      [`${HOME}1.svg`]: SVG,
      [`${HOME}2.svg`]: { body: '<html>Sorry</html>' },
      [`${HOME}3.svg`]: SVG,
    })
    await rig.subscribeToBlog(rss([illustrated(2), illustrated(1)]))
    const shown = await Promise.all([1, 2, 3].map((n) => rig.engine.picture(`${HOME}${n}.svg`)))
    expect(shown.map(Boolean)).toEqual([true, false, false])
    expect(rig.web.hits(`${HOME}3.svg`)).toEqual([])
  })
})
