import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, vi } from 'vitest'
import { DAY, HOUR, WEEK } from '../../../shared/time'
import { repliesFolder } from '../../storage/library-files'
import { behindPassword, LOGIN } from '../../subscriptions/passwords.test-data'
import { test } from '../../testing/engine-test'
import { FEED, post, posts, rss, START, status } from '../../testing/samples'

const withFixedEtag = (last: number) => ({ ...rss(posts(1, last)), headers: { etag: '"frozen"' } })

describe('a server that answers 304 though its feed has changed', () => {
  test('has its posts fetched within eight days, and at every poll from then on', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(withFixedEtag(5))
    rig.web.serve({ [FEED]: withFixedEtag(6) })
    for (let day = 0; day < 8; day++) await rig.sleep(DAY)
    expect((await rig.feed(feedId)).unread).toBe(6)
    rig.web.serve({ [FEED]: withFixedEtag(7) })
    await rig.restart()
    await rig.sleep(2 * HOUR)
    expect((await rig.feed(feedId)).unread).toBe(7)
  })

  test('has them fetched when the reader refreshes that feed', async ({ rig }) => {
    const feedId = await rig.subscribeToBlog(withFixedEtag(5))
    rig.web.serve({ [FEED]: withFixedEtag(6) })
    await rig.pass(HOUR / 6)
    await rig.reader.refresh({ feedId })
    expect((await rig.feed(feedId)).unread).toBe(6)
  })
})

describe('a feed that only answers 304 is fetched without validators', () => {
  const blog = (gap: number, silence: number) =>
    [0, 1, 2, 3, 4].map((age) => ({ ...post(5 - age), date: START - silence - age * gap }))

  /** The days on which the feed was asked for without validators, over two months. */
  async function daysFetchedInFull(rig, page) {
    await rig.subscribeToBlog(page)
    const days: number[] = []
    for (let day = 1; day <= 60; day++) {
      const before = rig.web.hits(FEED).length
      await rig.sleep(DAY + 3 * HOUR)
      const polls = rig.web.hits(FEED).slice(before)
      if (polls.some((hit) => hit.status === 200)) days.push((rig.clock.now() - START) / DAY)
    }
    return days.map(Math.floor)
  }

  test.for([
    ['after a week, and then ever less often, if it was posting daily', blog(DAY, 0), [7, 15, 31, 59]],
    ['after two weeks if it was posting weekly', blog(WEEK, 0), [14, 29, 57]],
    ['every four weeks if it was posting monthly', blog(30 * DAY, 0), [28, 56]],
    ['every four weeks if it has long been dormant', blog(DAY, 365 * DAY), [28, 56]],
  ] as const)('%s', async ([, items, days], { rig }) => {
    expect(await daysFetchedInFull(rig, rss([...items]))).toEqual(days)
  })

  test('every week if its Last-Modified is older than its posts', async ({ rig }) => {
    const headers = { 'last-modified': 'Tue, 01 Jan 1980 00:00:01 GMT' }
    expect(await daysFetchedInFull(rig, { ...rss(blog(DAY, 365 * DAY)), headers })).toHaveLength(8)
  })
})

test('correct validators are still sent after an unconditional refresh has found a new post', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [FEED]: rss(posts(1, 6)) })
  await rig.pass(HOUR / 6)
  await rig.reader.refresh({ feedId })
  await rig.sleep(2 * HOUR)
  expect(rig.web.hits(FEED).map((hit) => hit.status)).toEqual([200, 200, 304])
})

test('a feed too large to buffer in memory is stored whole, and a launch deletes leftover buffer files', async ({
  rig,
}) => {
  const feedId = await rig.subscribeToBlog()
  rig.web.serve({ [FEED]: rss(posts(1, 6), { head: `<!-- ${'padding '.repeat(700_000)} -->` }) })
  await rig.reader.refresh({})
  expect((await rig.feed(feedId)).unread).toBe(6)
  const folder = repliesFolder(rig.directory)
  expect(readdirSync(folder)).toEqual([])
  await rig.restart(() => writeFileSync(join(folder, 'left-over'), ''))
  expect(existsSync(folder)).toBe(false)
})

test('an exception while reading a feed is shown and logged, and the feed backs off', async ({ rig }) => {
  const feedId = await rig.subscribeToBlog()
  vi.spyOn(rig.workers.reading, 'readPolled').mockRejectedValue(new RangeError('Invalid string length'))
  rig.web.serve({ [FEED]: rss(posts(1, 6)) })
  await rig.pass(DAY)
  expect(await rig.feed(feedId)).toMatchObject({ attention: 'failing', errorDetail: 'Invalid string length' })
  expect(rig.faults.splice(0).length).toBeOneOf([4, 5])
})

test('a feed that wants text/html among the accepted types goes on updating', async ({ rig }) => {
  const needsHtmlAccepted = (last: number) => (request) =>
    request.headers.accept.includes('text/html') ? rss(posts(1, last)) : status(406)
  rig.web.serve({ [FEED]: needsHtmlAccepted(2) })
  const feedId = await rig.subscribe(FEED)
  rig.web.serve({ [FEED]: needsHtmlAccepted(3) })
  await rig.reader.refresh({ feedId })
  expect(await rig.feed(feedId)).toMatchObject({ unread: 3, error: null })
})

test('a feed whose password is in a locked keyring says so, makes no request, and resumes once it is unlocked', async ({
  rig,
}) => {
  rig.web.serve({ [FEED]: behindPassword(rss(posts(1, 2))) })
  const { feedId } = await rig.reader.subscribe({ url: FEED, credentials: LOGIN })
  await rig.pass(HOUR / 6)
  rig.web.serve({ [FEED]: behindPassword(rss(posts(1, 3))) })
  const asked = rig.web.hits(FEED).length

  rig.isKeyringLocked = true
  await rig.reader.refresh({ feedId })
  const locked = { error: expect.stringContaining('keyring is locked'), attention: 'failing', needsPassword: false }
  expect(await rig.feed(feedId)).toMatchObject(locked)
  for (let day = 0; day < 9; day++) await rig.sleep(DAY)
  expect(await rig.feed(feedId)).toMatchObject({ ...locked, username: 'ann' })
  expect(rig.web.hits(FEED)).toHaveLength(asked)

  rig.isKeyringLocked = false
  await rig.sleep(HOUR / 2)
  expect(await rig.feed(feedId)).toMatchObject({ error: null, unread: 3 })
})
