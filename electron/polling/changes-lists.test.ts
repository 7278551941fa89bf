import { expect } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../shared/time'
import { test } from '../testing/engine-test'
import { FEED, HOME, posts, rss, status } from '../testing/samples'

const SHORT = 'https://pings.example/shortChanges.xml'
const HOURLY = 'https://pings.example/changes.xml'

const list = (updated, ...entries) => ({
  body: `<weblogUpdates updated="${new Date(updated).toUTCString()}">${entries.map((entry) => `<weblog name="A" ${entry}/>`).join('')}</weblogUpdates>`,
})
const polls = (rig) => rig.web.hits(FEED).length - 1

async function useLists(rig, feed) {
  const feedId = await rig.subscribeToBlog(feed)
  rig.web.serve({ [SHORT]: list(rig.clock.now()), [HOURLY]: list(rig.clock.now()) })
  await rig.reader.updateSettings({ changes: { shortUrl: SHORT, hourlyUrl: HOURLY } })
  await rig.settle()
  await rig.pass(2 * MINUTE)
  return feedId
}

test('the short list is read every five minutes, and the hourly list every hour and after sleep', async ({ rig }) => {
  await useLists(rig)
  await rig.pass(2 * HOUR)
  expect([rig.web.hits(SHORT).length, rig.web.hits(HOURLY).length]).toEqual([25, 3])
  await rig.sleep(20 * MINUTE)
  expect(rig.web.hits(HOURLY)).toHaveLength(4)
})

test.for([`url="http://www.orchard.example"`, `url="https://other.example/" rssUrl="${FEED}"`])(
  'a blog named by %s in both lists, again and again, is polled once',
  async (entry, { rig }) => {
    await useLists(rig, rss(posts(1, 5), { head: '<ttl>600</ttl>' }))
    const pingAt = rig.clock.now()
    const named = () => list(rig.clock.now(), `${entry} when="${(rig.clock.now() - pingAt) / 1000}"`)
    rig.web.serve({ [SHORT]: named, [HOURLY]: named })
    await rig.pass(3 * HOUR)
    expect(polls(rig)).toBe(1)
  },
)

test('a list whose clock runs fast causes one poll for an entry, across a restart', async ({ rig }) => {
  await useLists(rig)
  rig.web.serve({ [SHORT]: { ...list(rig.clock.now() + 5 * HOUR, `url="${HOME}" when="1"`), unconditional: true } })
  await rig.pass(15 * MINUTE)
  await rig.restart()
  await rig.pass(15 * MINUTE)
  expect(polls(rig)).toBe(1)
})

test('an entry older than the last poll causes no poll, and the scheduled poll still happens', async ({ rig }) => {
  await useLists(rig)
  rig.web.serve({ [SHORT]: list(rig.clock.now(), `url="${HOME}" when="600"`) })
  await rig.pass(50 * MINUTE)
  expect(polls(rig)).toBe(0)
  await rig.pass(15 * MINUTE)
  expect(polls(rig)).toBe(1)
})

test('a list never overrides Retry-After', async ({ rig }) => {
  const feedId = await useLists(rig)
  rig.web.serve({
    [FEED]: status(429, { 'retry-after': '7200' }),
    [SHORT]: () => list(rig.clock.now(), `url="${HOME}" when="0"`),
  })
  await rig.reader.refresh({ feedId })
  await rig.pass(HOUR)
  expect(polls(rig)).toBe(1)
})

test('a feed may name its own list', async ({ rig }) => {
  rig.web.serve({ [HOURLY]: list(rig.clock.now()) })
  await rig.subscribeToBlog(rss(posts(1, 5), { head: `<blogChannel:changes>${HOURLY}</blogChannel:changes>` }))
  await rig.pass(MINUTE)
  rig.web.serve({ [HOURLY]: list(rig.clock.now(), `url="${HOME}" when="0"`) })
  await rig.pass(6 * MINUTE)
  expect(polls(rig)).toBe(1)
  expect(await rig.reader.listChangesLists()).toMatchObject([
    { url: HOURLY, kind: 'named-by-feed', entries: 1, problem: null },
  ])
})

test.for([
  ['down', () => status(500), /trouble/],
  ['malformed', () => ({ body: '<html>Parked</html>' }), /list/],
  ['stale', (now) => list(now - 3 * DAY), /not been updated/],
])('a list that is %s says so, and polling goes on', async ([, reply, problem], { rig }) => {
  await useLists(rig)
  rig.web.serve({ [SHORT]: reply(rig.clock.now()) })
  await rig.pass(70 * MINUTE)
  expect((await rig.reader.listChangesLists())[0].problem).toMatch(problem)
  expect(polls(rig)).toBe(1)
})

test('a subscribed blog is found among 100,000 entries', async ({ rig }) => {
  await useLists(rig)
  const others = Array.from({ length: 99_999 }, (_, n) => `<weblog name="B" url="https://b${n}.example/" when="1"/>`)
  rig.web.serve({
    [SHORT]: {
      body: list(rig.clock.now(), `url="${HOME}" when="0"`).body.replace('<weblog ', `${others.join('')}<weblog `),
    },
  })
  await rig.pass(4 * MINUTE)
  expect(polls(rig)).toBe(1)
  expect((await rig.reader.listChangesLists())[0].entries).toBe(100_000)
})

test('a list’s address must be a web address', async ({ rig }) => {
  await expect(rig.reader.updateSettings({ changes: { shortUrl: 'file:///list.xml' } })).rejects.toThrow(/web address/)
  expect((await rig.reader.getSettings()).changes).toEqual({ shortUrl: null, hourlyUrl: null })
})
