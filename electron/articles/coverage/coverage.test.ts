import { describe, expect, test } from 'vitest'
import { DAY, HOUR } from '../../../shared/time'
import type { Coverage } from '../../storage/catalogue/coverage-record'
import { countDown } from '../../testing/samples'
import { afterDelivery, afterSearch, coveredSince, isRetryDue, openGaps, retried, withGapsDismissed } from './coverage'
import type { Sighting } from './latest-run'

const NOW = 400 * DAY
// Post `n` is dated day `n`.
const unseen = (n: number): Sighting => ({ date: n * DAY, stored: null })
const stored = (n: number): Sighting => ({ date: n * DAY, stored: { date: n * DAY, isEdited: false } })
const edited = (n: number, to = n): Sighting => ({ date: to * DAY, stored: { date: n * DAY, isEdited: true } })
const undated = (sighting: Sighting): Sighting => ({
  date: null,
  stored: sighting.stored && { ...sighting.stored, date: null },
})
const newPosts = (last: number, first: number) => countDown(last, first).map(unseen)

const deliver = (coverage: Coverage | null, sightings: Sighting[], now = NOW, previousAt = now - 30 * DAY) =>
  afterDelivery(coverage, { sightings, previousAt }, now) as Coverage
const gapsOf = (coverage: Coverage) => openGaps(coverage).map(({ after, before }) => [after / DAY, before / DAY])
const upTo12 = deliver(null, newPosts(12, 3))

describe('a gap is found', () => {
  test.each<[string, Sighting[]]>([
    ['when the feed lists no stored post', newPosts(37, 29)],
    ['below a pinned post', [stored(5), ...newPosts(37, 29)]],
    ['below the newest stored post, pinned', [stored(12), ...newPosts(37, 29)]],
    ['above the newest stored post, kept at the end', [...newPosts(37, 29), stored(12)]],
    ['above three old posts, kept at the end', [...newPosts(37, 29), stored(9), stored(5), stored(4)]],
    ['below a pinned post from within the gap', [unseen(20), ...newPosts(37, 29)]],
    ['below a post that is pinned by a date in the future', [unseen(9000), ...newPosts(37, 29)]],
    ['around an edited post with a new date', [...newPosts(37, 33), edited(12, 32.5), ...newPosts(32, 29)]],
    ['around a backdated post', [...newPosts(37, 33), unseen(1), ...newPosts(32, 29)]],
    ['above a backdated post', [...newPosts(37, 29), unseen(11.5)]],
    ['in a feed that runs from its oldest post', [stored(5), ...newPosts(37, 29).toReversed()]],
  ])('%s', (_, sightings) => {
    const coverage = deliver(upTo12, sightings)
    expect(gapsOf(coverage)).toEqual([[12, 29]])
    expect([coverage.to, coveredSince(coverage)]).toEqual([37 * DAY, 29 * DAY])
    expect(deliver(coverage, sightings)).toEqual(coverage)
  })

  test('in a feed with no dates', () => {
    const first = deliver(null, newPosts(12, 3).map(undated), 100 * DAY)
    expect(gapsOf(deliver(first, [stored(5), ...newPosts(37, 29)].map(undated)))).toEqual([[100, 400]])
  })

  test('even when the delivery’s posts are already stored, as after a crash', () => {
    expect(gapsOf(deliver(upTo12, countDown(37, 28).map(stored)))).toEqual([[12, 28]])
  })
})

describe('there is no gap', () => {
  test.each<[string, Sighting[]]>([
    ['where the new posts reach back to the newest stored post', [...newPosts(21, 13), stored(12)]],
    ['where the new posts reach back that far, below a pinned post', [stored(5), ...newPosts(20, 13), stored(12)]],
    ['after a long silence', [...newPosts(200, 194), ...countDown(12, 10).map(stored)]],
    ['where the newest stored post was deleted', [...newPosts(18, 13), ...countDown(11, 8).map(stored)]],
    [
      'where a rebuild has edited every post',
      [...newPosts(206, 201), ...countDown(12, 9).map((n) => edited(n, n + 0.2))],
    ],
    ['in a stale copy of the feed', countDown(10, 1).map(stored)],
    [
      'on a page that is sorted by rank',
      [15, 9, 20, 4, 14, 19, 7, 13, 5, 18, 16].map((n) => (n > 12 ? unseen(n) : stored(n))),
    ],
  ])('%s', (_, sightings) => expect(openGaps(deliver(upTo12, sightings))).toEqual([]))

  test('in a feed of one entry that is polled more often than it changes', () => {
    const first = deliver(null, [unseen(12)])
    expect(deliver(first, [unseen(13)], NOW, NOW - HOUR).gaps).toEqual([])
    expect(gapsOf(deliver(first, [unseen(19)], NOW, NOW - 7 * DAY))).toEqual([[12, 19]])
  })
})

test('a new gap does not replace an open one, and the oldest are merged to keep the list short', () => {
  let coverage = upTo12
  for (let n = 1; n <= 15; n++) coverage = deliver(coverage, newPosts(n * 20 + 9, n * 20))
  expect(coverage.gaps).toHaveLength(12)
  expect([gapsOf(coverage)[0], gapsOf(coverage).at(-1)]).toEqual([
    [12, 80],
    [289, 300],
  ])
})

test('a delivery that spans a whole gap closes it', () => {
  const open = deliver(upTo12, newPosts(20, 18))
  expect(gapsOf(open)).toEqual([[12, 18]])
  expect(
    deliver(open, [...countDown(20, 18).map(stored), ...newPosts(17, 13), stored(12), stored(11), stored(10)]).gaps,
  ).toEqual([])
})

test('a stored post at the very end starts a silent search, which shows a gap only if it finds missed posts', () => {
  const suspected = deliver(upTo12, [...newPosts(22, 14), stored(12)])
  expect([suspected.gaps.length, gapsOf(suspected), suspected.overrun]).toEqual([1, [], null])
  const searched = (metMissedPosts: boolean) =>
    afterSearch(suspected, NOW, { outcome: 'no-source', metMissedPosts }, NOW)
  expect(searched(false).gaps).toEqual([])
  expect(gapsOf(searched(true))).toEqual([[12, 14]])
})

test('three stored posts at the end start a search too, if the new ones begin long after them', () => {
  const suspects = (oldest: number) =>
    deliver(upTo12, [...newPosts(oldest + 6, oldest), stored(12), stored(5), stored(4)]).gaps
  expect([suspects(13), suspects(29)]).toMatchObject([[], [{ after: 12 * DAY, before: 29 * DAY, isSuspected: true }]])
})

test('after an inconclusive search, a gap shows once the post at the end proves to be pinned', () => {
  const suspected = deliver(upTo12, [...newPosts(22, 14), stored(12)])
  const unsettled = afterSearch(suspected, NOW, { outcome: 'no-source', metMissedPosts: false }, NOW)
  const next = (...end: Sighting[]) => deliver(unsettled, [unseen(23), ...countDown(22, 15).map(stored), ...end])
  expect([gapsOf(next(stored(12))), gapsOf(next(stored(14)))]).toEqual([[[12, 14]], []])
})

test('a feed that is empty once does not clear a suspected gap', () => {
  const suspected = deliver(upTo12, [...newPosts(22, 14), stored(12)])
  const unsettled = afterSearch(suspected, NOW, { outcome: 'no-source', metMissedPosts: false }, NOW)
  expect(gapsOf(deliver(deliver(unsettled, []), [unseen(23), ...countDown(22, 15).map(stored), stored(12)]))).toEqual([
    [12, 14],
  ])
})

test('dismissing two gaps dismisses the next only while the feed often misses posts', () => {
  const dismissed = withGapsDismissed(deliver(deliver(upTo12, newPosts(37, 28)), newPosts(57, 48)))
  const isDismissedAfter = (days: number) =>
    deliver(dismissed, newPosts(77, 68), NOW + days * DAY).gaps.at(-1)?.dismissed
  expect([1, 30].map(isDismissedAfter)).toEqual([true, false])
})

test('a failed search is retried after a day, and then after two', () => {
  const fail = (coverage: Coverage) =>
    afterSearch(coverage, coverage.search?.startedAt ?? 0, { outcome: 'no-source', metMissedPosts: false }, NOW)
  const once = fail(deliver(upTo12, newPosts(37, 28)))
  expect([HOUR, DAY].map((wait) => isRetryDue(once, NOW + wait))).toEqual([false, true])
  const twice = fail(retried(once, NOW + DAY))
  expect([2, 3].map((days) => isRetryDue(twice, NOW + days * DAY))).toEqual([false, true])
})
