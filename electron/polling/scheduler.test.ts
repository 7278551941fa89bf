import { describe, expect, vi } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, HOME, opml, post, posts, rss, START, status } from '../testing/samples'
import { importFeeds } from './imported-feeds.test-data'

const minutesToNextPoll = async (rig, feedId) => ((await rig.feed(feedId)).nextCheckAt - rig.clock.now()) / MINUTE
const polls = (rig) => rig.web.hits(FEED).length - 1
const never = () => new Promise(() => {})

describe('while the app is open', () => {
  test('a feed is polled about hourly, and conditionally', async ({ rig }) => {
    await rig.subscribeToBlog()
    await rig.pass(11.5 * HOUR)
    expect(polls(rig)).toBeOneOf([10, 11])
    const [, ...later] = rig.web.hits(FEED)
    expect(new Set(later.map((hit) => hit.status))).toEqual(new Set([304]))
  })

  test('a feed’s ttl still applies after a 304 and a restart', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(rss(posts(1, 5), { head: '<ttl>240</ttl>' }))
    await rig.restart()
    await rig.reader.refresh({ feedId })
    expect(await minutesToNextPoll(rig, feedId)).toBeGreaterThanOrEqual(240)
  })

  test('a new post restores a quiet feed’s usual interval, even a post with an old date', async ({ rig }) => {
    const at = START - 400 * DAY
    const feedId = await rig.subscribeToBlog(rss(posts(1, 5, { at })))
    expect(await minutesToNextPoll(rig, feedId)).toBeGreaterThanOrEqual(1440)
    rig.web.serve({ [FEED]: rss(posts(1, 6, { at })) })
    await rig.reader.refresh({ feedId })
    expect(await minutesToNextPoll(rig, feedId)).toBeLessThanOrEqual(66)
  })

  test('a failing feed backs off, is never given up, and recovers', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    rig.web.serve({ [FEED]: status(500) })
    await rig.pass(5 * DAY)
    expect(polls(rig)).toBeOneOf([8, 9])
    rig.web.serve({ [FEED]: rss(posts(1, 6)) })
    await rig.pass(1.2 * DAY)
    expect(await rig.feed(feedId)).toMatchObject({ error: null, unread: 6 })
  })

  test('the same bytes again are not parsed, and write no article', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog({ ...rss(posts(1, 5)), unconditional: true })
    const spies = [vi.spyOn(rig.workers.reading, 'readPolled'), vi.spyOn(rig.workers.textStoreWrites, 'putArticles')]
    await rig.reader.refresh({ feedId })
    expect(rig.web.hits(FEED).at(-1).status).toBe(200)
    for (const spy of spies) expect(spy).not.toHaveBeenCalled()
  })

  test('the validators of a 304 replace the earlier ones', async ({ rig }) => {
    await rig.subscribeToBlog({ ...rss(posts(1, 5)), headers: { 'last-modified': 'Monday' } })
    rig.web.serve({ [FEED]: status(304, { etag: '"renewed"' }) })
    await rig.reader.refresh({})
    await rig.reader.refresh({})
    expect(rig.web.hits(FEED).at(-1).headers).toMatchObject({
      'if-none-match': '"renewed"',
      'if-modified-since': 'Monday',
    })
  })

  test('the user’s interval and pause take effect at once', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(rss(posts(1, 5), { head: '<ttl>600</ttl>' }))
    await rig.reader.updateFeeds({ feedIds: [feedId], intervalMinutes: 10 })
    await rig.pass(12 * MINUTE)
    expect(polls(rig)).toBe(1)
    await rig.reader.updateFeeds({ feedIds: [feedId], paused: true })
    await rig.reader.refresh({})
    await rig.pass(DAY)
    expect(polls(rig)).toBe(1)
    expect(await rig.feed(feedId)).toMatchObject({ nextCheckAt: null, scheduleReason: 'You paused this feed.' })
  })

  test('a new default interval reschedules every feed', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog()
    await rig.reader.updateSettings({ intervalMinutes: 360 })
    expect(await minutesToNextPoll(rig, feedId)).toBeGreaterThanOrEqual(360)
  })
})

test.for([
  ['in seconds', '7200', 2 * HOUR],
  ['as a date', new Date(START + 3 * HOUR).toUTCString(), 3 * HOUR],
  ['of a year, which is capped at a day,', '31536000', DAY],
])('Retry-After %s is obeyed despite a refresh and a restart', async ([, value, ms], { rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [FEED]: status(503, { 'retry-after': value }) })
  await rig.reader.refresh({ feedId })
  await rig.restart()
  await rig.pass(ms - MINUTE)
  await rig.reader.refresh({ feedId })
  expect(polls(rig)).toBe(1)
  await rig.pass(2 * MINUTE)
  expect(polls(rig)).toBe(2)
})

describe('catching up', () => {
  test('after sleep, every overdue feed is polled once, a few at a time', async ({ rig }) => {
    const urls = await importFeeds(rig, 40)
    let [open, most] = [0, 0]
    const counting = async () => {
      most = Math.max(most, ++open)
      await new Promise(setImmediate)
      open -= 1
      return status(304)
    }
    for (const url of urls) rig.web.serve({ [url]: counting })
    await rig.sleep(10 * HOUR)
    expect(urls.map((url) => rig.web.hits(url).length)).toEqual(urls.map(() => 2))
    expect(most).toBe(8)
  })

  test('a clock that is set back does not stop polling', async ({ rig }) => {
    await rig.subscribeToBlog()
    rig.clock.jump(-300 * DAY)
    await rig.pass(70 * MINUTE)
    expect(polls(rig)).toBe(2)
  })

  test('an overdue feed waits out its skipped hours', async ({ rig }) => {
    await rig.subscribeToBlog(rss(posts(1, 5), { head: '<skipHours><hour>17</hour></skipHours>' }))
    await rig.restart(() => rig.clock.jump(5 * HOUR))
    expect(polls(rig)).toBe(0)
    await rig.pass(67 * MINUTE)
    expect(polls(rig)).toBe(1)
  })

  test.for([
    ['as the system reports', null],
    ['while the system reports a connection', true],
  ])('offline %s, polling pauses, marks no feed as failing, and resumes', async ([, claim], { rig }) => {
    const urls = await importFeeds(rig, 6)
    Object.assign(rig.web, { online: false, claimsOnline: claim })
    await rig.pass(5 * HOUR)
    expect((await rig.reader.getStatus()).online).toBe(false)
    expect((await rig.reader.listFeeds()).filter((feed) => feed.error)).toEqual([])
    rig.web.online = true
    await rig.pass(MINUTE)
    expect((await rig.reader.getStatus()).online).toBe(true)
    expect(urls.map((url) => rig.web.hits(url).length)).toEqual(urls.map(() => 2))
  })

  test('feeds are polled even if the system wrongly reports being offline', async ({ rig }) => {
    const urls = await importFeeds(rig, 3)
    await rig.restart(() => ((rig.web.claimsOnline = false), rig.clock.jump(2 * HOUR)))
    expect(urls.map((url) => rig.web.hits(url).length)).toEqual([2, 2, 2])
  })

  test('one host that no longer resolves is the feed’s failure, not the network’s', async ({ rig }) => {
    await importFeeds(rig, 6)
    rig.web.dns.set('site0.example', [])
    await rig.reader.refresh({})
    expect((await rig.reader.listFeeds()).map((feed) => feed.error)).toEqual([
      'No site goes by this name.',
      ...Array(5).fill(null),
    ])
  })
})

describe('a refresh', () => {
  test('shows its progress, is not held up by a slow host, and can be stopped without marking feeds as failing', async ({
    rig,
  }) => {
    const urls = await importFeeds(rig, 30, (n) => `https://${n < 20 ? 'slow' : `site${n}`}.example/${n}.xml`)
    for (const url of urls.slice(0, 20)) rig.web.serve({ [url]: never })
    const refresh = rig.reader.refresh({})
    await vi.waitFor(
      async () => expect((await rig.reader.getStatus()).refresh).toEqual({ done: 10, total: 30 }),
      20_000,
    )
    await rig.reader.stopRefresh()
    await refresh
    const asked = rig.web.requests.length
    await rig.pass(5 * MINUTE)
    expect(rig.web.requests).toHaveLength(asked)
    expect((await rig.reader.getStatus()).refresh).toBeNull()
    expect((await rig.reader.listFeeds()).filter((feed) => feed.error)).toEqual([])
  })

  test('straight after an import shares the import’s polls', async ({ rig }) => {
    const reply = Promise.withResolvers()
    rig.web.serve({ [FEED]: () => reply.promise })
    await rig.reader.importOpml(opml({ url: FEED, homepage: HOME }))
    const refresh = rig.reader.refresh({})
    reply.resolve(rss([post(1)]))
    await refresh
    expect(rig.web.hits(FEED)).toHaveLength(1)
    expect(await rig.titles()).toEqual(['Grafting 1'])
  })
})
