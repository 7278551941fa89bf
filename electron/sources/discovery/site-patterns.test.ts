import { expect } from 'vitest'
import { test } from '../../testing/engine-test'
import { FEED, HOME, homepage, posts, redirect, rss, status } from '../../testing/samples'
import { patternFor } from './site-patterns'

const CHANNEL = 'https://www.youtube.com/feeds/videos.xml?channel_id=UC1'
const feed = rss(posts(1, 3))
const other = rss(posts(1, 3, { topic: 'Hay' }), { title: 'Meadow' })
const subscribedAt = async (rig, url: string) => (await rig.feed(await rig.subscribe(url))).url

test.for([
  ['https://m.youtube.com/channel/UC1/videos', 'https://www.youtube.com/feeds/videos.xml?channel_id=UC1'],
  ['https://www.youtube.com/playlist?list=PL1', 'https://www.youtube.com/feeds/videos.xml?playlist_id=PL1'],
  ['https://www.youtube.com/@quay', undefined],
  ['https://github.com/ann/tides.js', 'https://github.com/ann/tides.js/releases.atom'],
  ['https://github.com/ann', 'https://github.com/ann.atom'],
  ['https://old.reddit.com/r/sailing/', 'https://www.reddit.com/r/sailing/.rss'],
  ['https://social.example/@ann/1234', 'https://social.example/@ann.rss'],
  ['https://bsky.app/profile/ann.example/post/1', 'https://bsky.app/profile/ann.example/rss'],
  ['https://medium.com/@ann/low-tide-1a2b', 'https://medium.com/feed/@ann'],
  ['https://quay.substack.com/p/low-tide', 'https://quay.substack.com/feed'],
  ['https://github.com/ann/tides/discussions/12', 'https://github.com/ann/tides/discussions.atom'],
  [
    'https://github.com/orgs/sea/discussions/categories/news',
    'https://github.com/orgs/sea/discussions/categories/news.atom',
  ],
  ['https://github.com/ann/tides/tree/release/2.0', 'https://github.com/ann/tides/commits/release/2.0.atom'],
  ['https://bsky.app/profile/ann.example/feed/boats', undefined],
  ['https://quay.substack.com/s/recipes', undefined],
  ['https://quay.example/', undefined],
])('derives the feed address of %s', ([page, feed]) => expect(patternFor(page).feeds[0]).toBe(feed))

test('a page’s own link outranks a pattern', async ({ rig }) => {
  rig.web.serve({ [`${HOME}tags/pears`]: homepage(FEED), [FEED]: feed, [`${HOME}tags/pears.rss`]: other })
  expect(await subscribedAt(rig, `${HOME}tags/pears`)).toBe(FEED)
})

test('the feed of a section is offered before the wider feed that its page lists', async ({ rig }) => {
  const [page, commits] = ['https://github.com/ann/tides/discussions', 'https://github.com/ann/tides/commits.atom']
  rig.web.serve({ [page]: homepage(commits), [commits]: other, [`${page}.atom`]: feed })
  expect(await rig.reader.subscribe({ url: page })).toMatchObject({
    candidates: [{ url: `${page}.atom` }, { url: commits }],
  })
})

test('a Substack section gets its own feed', async ({ rig }) => {
  const site = 'https://quay.substack.com'
  const section = `${site}/feed?sectionId=7`
  rig.web.serve({ [`${site}/s/recipes`]: homepage(section), [section]: feed, [`${site}/feed`]: other })
  expect(await subscribedAt(rig, `${site}/s/recipes`)).toBe(section)
})

test('an Apple Podcasts page leads to the publisher’s feed', async ({ rig }) => {
  const body = JSON.stringify({ resultCount: 1, results: [{ feedUrl: FEED }] }).replaceAll('/', '\\/')
  rig.web.serve({ 'https://itunes.apple.com/lookup?id=42': { body }, [FEED]: feed })
  expect(await subscribedAt(rig, 'https://podcasts.apple.com/gb/podcast/orchard/id42?i=7')).toBe(FEED)
})

test.for(['https://youtu.be/abc?si=1', 'youtube.com/shorts/abc', 'https://m.youtube.com/@quay'])(
  '%s leads past the consent page to its channel',
  async (url, { rig }) => {
    const page = { body: '<html><script>var a = {"channelId":"UC1","externalId":"UC1"}</script>' }
    const consent = redirect(302, 'https://consent.youtube.com/m')
    rig.web.serve({ 'www.youtube.com': ({ headers }) => (headers.cookie ? page : consent), [CHANNEL]: feed })
    expect(await subscribedAt(rig, url)).toBe(CHANNEL)
    expect(rig.web.hits(CHANNEL)[0].headers.cookie).toBeUndefined()
  },
)

test.for([
  ['https://bsky.app/profile/ann.example/feed/boats', 'Bluesky'],
  ['https://www.reddit.com/r/sailing/', 'Reddit'],
  ['https://www.reddit.com/r/sailing/.rss', 'Reddit'],
])('%s gets a message that explains why it has no feed', async ([url, name], { rig }) => {
  const profile = 'https://bsky.app/profile/ann.example/rss'
  rig.web.serve({ 'www.reddit.com': status(403), 'bsky.app': homepage(), [profile]: feed })
  rig.web.serve({ 'https://bsky.app/profile/ann.example/': homepage(profile) })
  expect(await rig.reader.subscribe({ url })).toMatchObject({ message: expect.stringContaining(name) })
})

test('an address that serves a page or a feed, depending on the Accept header, can be subscribed to', async ({
  rig,
}) => {
  rig.web.serve({ [HOME]: ({ headers }) => (headers.accept.startsWith('text/html') ? homepage(HOME) : feed) })
  expect(await subscribedAt(rig, HOME)).toBe(HOME)
})

test('the usual feed paths are not tried when a YouTube feed breaks', async ({ rig }) => {
  const home = 'https://www.youtube.com/'
  rig.web.serve({ [CHANNEL]: rss(posts(1, 3, { home }), { home }) })
  const feedId = await rig.subscribe(CHANNEL)
  rig.web.serve({ [CHANNEL]: status(404), [home]: homepage() })
  rig.web.requests = []
  await rig.reader.refresh({ feedId })
  expect(rig.web.requests.map(({ url }) => url)).toEqual([CHANNEL, home])
})
