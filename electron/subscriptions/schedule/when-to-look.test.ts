import { expect } from 'vitest'
import { DAY, HOUR, WEEK } from '../../../shared/time'
import { test } from '../../testing/engine-test'
import { FEED, HOME, homepage, posts, redirect, rss, START, status } from '../../testing/samples'
import {
  adopted,
  NEW,
  rediscovered,
  refreshed,
  relisted,
  standing,
  untouched,
} from '../../rediscovery/scenes.test-data'
import { nextLookWhileBroken, nextRoutineLook } from './when-to-look'

test.for([
  ['a 404', status(404)],
  ['a 410', status(410)],
  ['a web page', homepage()],
  ['an empty reply', { body: '' }],
  ['XML that is not a feed', { body: '<?xml version="1.0"?><Error><Code>NoSuchKey</Code></Error>' }],
  ['a refused connection', { error: 'net::ERR_CONNECTION_REFUSED' }],
  ['a reset connection', { error: 'net::ERR_CONNECTION_RESET' }],
  ['an unknown host', { error: 'net::ERR_NAME_NOT_RESOLVED' }],
])('%s starts a look at the homepage at once', async ([, reply], { rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ ...relisted, [FEED]: reply })
  await rig.sleep(1.2 * HOUR)
  expect(await standing(rig, feedId)).toMatchObject(adopted)
})

test.for([
  ['a 500', status(500)],
  ['a 403', status(403)],
  ['a time-out', { error: 'net::ERR_TIMED_OUT' }],
  ['a bad certificate', { error: 'net::ERR_CERT_DATE_INVALID' }],
  ['a redirect loop', redirect(301, FEED)],
])('%s starts a look at the homepage only the third time in a row', async ([, reply], { rig }) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { ...relisted, [FEED]: reply })
  expect(await refreshed(rig, feedId)).toMatchObject(untouched)
  expect(rig.web.hits(HOME)).toHaveLength(1)
  expect(await refreshed(rig, feedId)).toMatchObject(adopted)
})

test('a success starts the count of failures again', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  for (const reply of [status(500), status(500), rss(posts(1, 5)), status(500), status(500)]) {
    expect(await refreshed(rig, feedId, { ...relisted, [FEED]: reply })).toMatchObject(untouched)
  }
})

test('looks that find nothing back off, and the feed is still found a month later', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [FEED]: status(404) })
  for (let hour = 0; hour < 24; hour++) await rig.sleep(HOUR)
  const looks = rig.web.hits(HOME).length - 1
  expect(looks).toBeGreaterThanOrEqual(3)
  expect(looks).toBeLessThanOrEqual(4)
  rig.web.serve(relisted)
  await rig.sleep(30 * DAY)
  expect(await standing(rig, feedId)).toMatchObject(adopted)
})

test('the wait between looks doubles up to a day, and becomes a week after 14 looks', () => {
  const waits = [1, 2, 3, 5, 14].map((looks) => (nextLookWhileBroken(HOME, looks, START) - START) / HOUR)
  expect(waits).toEqual([2, 4, 8, 24, 24])
  expect(nextLookWhileBroken(HOME, 15, START)).toBe(nextRoutineLook(HOME, START))
})

test('refreshing everything keeps to the back-off, and refreshing the one feed does not', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  await refreshed(rig, feedId, { [FEED]: status(404) })
  rig.web.serve(relisted)
  await rig.reader.refresh({})
  expect(await standing(rig, feedId)).toMatchObject(untouched)
  expect(await refreshed(rig, feedId)).toMatchObject(adopted)
})

test.for([
  ['a 429', status(429)],
  ['a 503 with Retry-After', status(503, { 'retry-after': '3600' })],
  ['a 404 with Retry-After', status(404, { 'retry-after': '3600' })],
])('%s starts a look only after a week', async ([, reply], { rig }) => {
  const feedId = await rig.subscribeToBlog()
  await rig.sleep(3 * DAY)
  await refreshed(rig, feedId, { ...relisted, [FEED]: reply })
  for (let day = 0; day < 6; day++) await rig.sleep(1.1 * DAY)
  expect(rig.web.hits(HOME)).toHaveLength(1)
  await rig.sleep(1.2 * DAY)
  expect(await standing(rig, feedId)).toMatchObject(adopted)
})

test('a homepage’s Retry-After delays the next look', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog(undefined, NEW)
  await refreshed(rig, feedId, { [NEW]: status(404), [HOME]: status(429, { 'retry-after': '72000' }) })
  for (let step = 0; step < 6; step++) await rig.sleep(3 * HOUR)
  expect(rig.web.hits(HOME)).toHaveLength(2)
})

test('offline, no feed is marked as failing, and the weekly look waits for the network', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.online = false
  await rig.sleep(9 * DAY)
  expect(await rediscovered(rig, feedId, relisted)).toMatchObject({ ...untouched, error: null })
  rig.web.online = true
  await rig.sleep(HOUR)
  expect(await standing(rig, feedId)).toMatchObject(adopted)
})

test('a working feed’s homepage is consulted once a week', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  for (let day = 0; day < 8; day++) await rig.sleep(DAY)
  expect(rig.web.hits(HOME)).toHaveLength(2)
  rig.web.serve(relisted)
  await rig.sleep(4 * DAY)
  expect(await standing(rig, feedId)).toMatchObject(untouched)
  await rig.restart(() => rig.clock.jump(4 * DAY))
  expect(await standing(rig, feedId)).toMatchObject(adopted)
})

test('weekly looks are spread out, and never later than eight days', () => {
  const waits = Array.from({ length: 200 }, (_, n) => nextRoutineLook(`https://blog${n}.example/`, START) - START)
  expect(Math.min(...waits)).toBeGreaterThan(WEEK - DAY)
  expect(Math.max(...waits)).toBeLessThan(8 * DAY)
  expect(new Set(waits.map((wait) => Math.floor(wait / HOUR))).size).toBeGreaterThan(20)
})
