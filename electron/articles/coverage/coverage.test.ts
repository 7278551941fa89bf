import { describe, expect, test } from 'vitest'
import { DAY, HOUR } from '../../../shared/time'
import type { Coverage } from '../../storage/catalogue/coverage-record'
import { afterDelivery, afterSearch, coveredSince, isRetryDue, openGaps, retried, withGapsDismissed } from './coverage'
import type { Sighting } from './latest-run'

const NOW = 400 * DAY
const down = (last: number, first: number) => Array.from({ length: last - first + 1 }, (_, index) => last - index)
const fresh = (n: number): Sighting => ({ date: n * DAY, held: null })
const held = (n: number): Sighting => ({ date: n * DAY, held: { date: n * DAY, isEdited: false } })
const edited = (n: number, to = n): Sighting => ({ date: to * DAY, held: { date: n * DAY, isEdited: true } })
const undated = ({ held: was }: Sighting): Sighting => ({ date: null, held: was && { ...was, date: null } })
const run = (last: number, first: number) => down(last, first).map(fresh)

const deliver = (coverage: Coverage | null, sightings: Sighting[], now = NOW, previousAt = now - 30 * DAY) =>
  afterDelivery(coverage, { sightings, previousAt }, now) as Coverage
const gapsOf = (coverage: Coverage) => openGaps(coverage).map(({ after, before }) => [after / DAY, before / DAY])
const upTo12 = deliver(null, run(12, 3))

describe('a gap is found', () => {
  test.each<[string, Sighting[]]>([
    ['with no old entry', run(37, 29)],
    ['below a pinned post', [held(5), ...run(37, 29)]],
    ['below the newest held post, pinned', [held(12), ...run(37, 29)]],
    ['above the newest held post, kept at the end', [...run(37, 29), held(12)]],
    ['above three old posts, kept at the end', [...run(37, 29), held(9), held(5), held(4)]],
    ['below a pinned post from within the gap', [fresh(20), ...run(37, 29)]],
    ['below a post that is pinned by a date in the future', [fresh(9000), ...run(37, 29)]],
    ['around an edited post with a new date', [...run(37, 33), edited(12, 32.5), ...run(32, 29)]],
    ['around a backdated post', [...run(37, 33), fresh(1), ...run(32, 29)]],
    ['above a backdated post', [...run(37, 29), fresh(11.5)]],
    ['in a feed that runs from its oldest post', [held(5), ...run(37, 29).toReversed()]],
  ])('%s', (_, sightings) => {
    const coverage = deliver(upTo12, sightings)
    expect(gapsOf(coverage)).toEqual([[12, 29]])
    expect([coverage.to, coveredSince(coverage)]).toEqual([37 * DAY, 29 * DAY])
    expect(deliver(coverage, sightings)).toEqual(coverage)
  })

  test('in a feed with no dates', () => {
    const first = deliver(null, run(12, 3).map(undated), 100 * DAY)
    expect(gapsOf(deliver(first, [held(5), ...run(37, 29)].map(undated)))).toEqual([[100, 400]])
  })

  test('even when the delivery’s posts are already stored, as after a crash', () => {
    expect(gapsOf(deliver(upTo12, down(37, 28).map(held)))).toEqual([[12, 28]])
  })
})

describe('there is no gap', () => {
  test.each<[string, Sighting[]]>([
    ['where the run reaches the newest held post', [...run(21, 13), held(12)]],
    ['where a pinned post heads such a run', [held(5), ...run(20, 13), held(12)]],
    ['after a long silence', [...run(200, 194), ...down(12, 10).map(held)]],
    ['where the newest held post was deleted', [...run(18, 13), ...down(11, 8).map(held)]],
    ['where a rebuild has edited every post', [...run(206, 201), ...down(12, 9).map((n) => edited(n, n + 0.2))]],
    ['in a stale copy of the feed', down(10, 1).map(held)],
    ['on a ranked page', [15, 9, 20, 4, 14, 19, 7, 13, 5, 18, 16].map((n) => (n > 12 ? fresh(n) : held(n)))],
  ])('%s', (_, sightings) => expect(openGaps(deliver(upTo12, sightings))).toEqual([]))

  test('in a feed of one entry that is polled more often than it changes', () => {
    const first = deliver(null, [fresh(12)])
    expect(deliver(first, [fresh(13)], NOW, NOW - HOUR).gaps).toEqual([])
    expect(gapsOf(deliver(first, [fresh(19)], NOW, NOW - 7 * DAY))).toEqual([[12, 19]])
  })
})

test('a new gap does not replace an open one, and the oldest are merged to keep the list short', () => {
  let coverage = upTo12
  for (let n = 1; n <= 15; n++) coverage = deliver(coverage, run(n * 20 + 9, n * 20))
  expect(coverage.gaps).toHaveLength(12)
  expect([gapsOf(coverage)[0], gapsOf(coverage).at(-1)]).toEqual([
    [12, 80],
    [289, 300],
  ])
})

test('a delivery that spans a whole gap closes it', () => {
  const open = deliver(upTo12, run(20, 18))
  expect(deliver(open, [...down(20, 18).map(held), ...run(17, 13), held(12), held(11), held(10)]).gaps).toEqual([])
})

test('a stored post at the very end starts a silent search, which shows a gap only if it finds missed posts', () => {
  const suspected = deliver(upTo12, [...run(22, 14), held(12)])
  expect([suspected.gaps.length, gapsOf(suspected), suspected.overrun]).toEqual([1, [], null])
  const searched = (metMissedPosts: boolean) =>
    afterSearch(suspected, NOW, { outcome: 'no-source', metMissedPosts }, NOW)
  expect(searched(false).gaps).toEqual([])
  expect(gapsOf(searched(true))).toEqual([[12, 14]])
})

test('three stored posts at the end start a search too, if the new ones begin long after them', () => {
  const suspects = (oldest: number) => deliver(upTo12, [...run(oldest + 6, oldest), held(12), held(5), held(4)]).gaps
  expect([suspects(13), suspects(29)]).toMatchObject([[], [{ after: 12 * DAY, before: 29 * DAY, isSuspected: true }]])
})

test('after an inconclusive search, a gap shows once the post at the end proves to be pinned', () => {
  const suspected = deliver(upTo12, [...run(22, 14), held(12)])
  const unsettled = afterSearch(suspected, NOW, { outcome: 'no-source', metMissedPosts: false }, NOW)
  const next = (...end: Sighting[]) => deliver(unsettled, [fresh(23), ...down(22, 15).map(held), ...end])
  expect([gapsOf(next(held(12))), gapsOf(next(held(14)))]).toEqual([[[12, 14]], []])
})

test('a feed that is empty once does not clear a suspected gap', () => {
  const suspected = deliver(upTo12, [...run(22, 14), held(12)])
  const unsettled = afterSearch(suspected, NOW, { outcome: 'no-source', metMissedPosts: false }, NOW)
  expect(gapsOf(deliver(deliver(unsettled, []), [fresh(23), ...down(22, 15).map(held), held(12)]))).toEqual([[12, 14]])
})

test('dismissing two gaps dismisses the next only while the feed often misses posts', () => {
  const quiet = withGapsDismissed(deliver(deliver(upTo12, run(37, 28)), run(57, 48)))
  const isQuietAfter = (days: number) => deliver(quiet, run(77, 68), NOW + days * DAY).gaps.at(-1)?.dismissed
  expect([1, 30].map(isQuietAfter)).toEqual([true, false])
})

test('a failed search is retried after a day, and then after two', () => {
  const fail = (coverage: Coverage) =>
    afterSearch(coverage, coverage.search?.startedAt ?? 0, { outcome: 'no-source', metMissedPosts: false }, NOW)
  const once = fail(deliver(upTo12, run(37, 28)))
  expect([HOUR, DAY].map((wait) => isRetryDue(once, NOW + wait))).toEqual([false, true])
  const twice = fail(retried(once, NOW + DAY))
  expect([2, 3].map((days) => isRetryDue(twice, NOW + days * DAY))).toEqual([false, true])
})
