import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { DAY, HOUR, MINUTE } from '../../../shared/time'
import { START } from '../../testing/samples'
import { explainSchedule } from './explain-schedule'
import { nextCheck } from './next-check'

const factsWith = ({ hints, ...rest } = {}) => ({
  maxAgeMinutes: null,
  ownMinutes: null,
  defaultMinutes: 60,
  lastPostAt: START,
  failures: 0,
  holdUntil: null,
  overrun: null,
  ...rest,
  hints: { ttlMinutes: null, updateMinutes: null, skipHours: [], skipDays: [], ...hints },
})
const range = (count) => Array.from({ length: count }, (_, n) => n)
const daysAgo = (days) => START - days * DAY

describe('the interval', () => {
  test.for([
    ['is an hour by default', {}, 60],
    ['follows the default setting', { defaultMinutes: 20 }, 20],
    ['is set by ttl', { hints: { ttlMinutes: 200 } }, 200],
    ['is at least 15 minutes by ttl', { hints: { ttlMinutes: 2 } }, 15],
    ['is at most a day by ttl', { hints: { ttlMinutes: 9000 } }, 1440],
    ['is lengthened by the update period', { hints: { updateMinutes: 480 } }, 480],
    ['is not shortened by the update period', { hints: { updateMinutes: 10 } }, 60],
    ['is lengthened by max-age, up to a day', { maxAgeMinutes: 500_000 }, 1440],
    ['is not shortened by max-age', { maxAgeMinutes: 5 }, 60],
    ['takes the longest of several hints', { maxAgeMinutes: 120, hints: { ttlMinutes: 30, updateMinutes: 90 } }, 120],
    [
      'is the reader’s own choice, whatever the feed’s hints',
      { ownMinutes: 10, hints: { ttlMinutes: 600, skipHours: [12] } },
      10,
    ],
    ['stays after 29 quiet days', { lastPostAt: daysAgo(29) }, 60],
    ['slows after a quiet month', { lastPostAt: daysAgo(31) }, 180],
    ['slows to daily after a quiet year', { lastPostAt: daysAgo(365), maxAgeMinutes: 5 }, 1440],
    ['does not slow where the feed gives a ttl', { lastPostAt: daysAgo(365), hints: { ttlMinutes: 60 } }, 60],
    ['doubles with each further failure', { failures: 3 }, 240],
    ['backs off to a day and no further', { failures: 5000 }, 1440],
    ['waits for Retry-After', { holdUntil: START + 5 * HOUR }, 300],
    ['is a day when every hour is skipped', { hints: { skipHours: range(24) } }, 1440],
    ['is a day when every day is skipped', { hints: { skipDays: range(7) } }, 1440],
    ['runs to the end of skipped hours', { hints: { skipHours: [13, 14] } }, 180],
    ['runs to the end of a skipped day', { hints: { skipDays: [3] } }, 720],
  ])('%s', ([, facts, minutes]) => {
    expect((nextCheck(factsWith(facts), START, 0) - START) / MINUTE).toBe(minutes)
  })

  test('gains at most a tenth by jitter', () => {
    expect(nextCheck(factsWith(), START, 0.999_999_9) - START).toBe(66 * MINUTE)
  })
})

test('the next check is in the future, within eight days, after Retry-After, and outside skipped times', () => {
  const minutes = fc.option(fc.double({ min: 0.001, max: 1e9, noNaN: true }))
  const allBut = (count) => fc.nat(count - 1).map((allowed) => range(count).filter((n) => n !== allowed))
  const skipped = (count) => fc.oneof(fc.subarray(range(count)), allBut(count))
  const hints = fc.record({ ttlMinutes: minutes, updateMinutes: minutes, skipHours: skipped(24), skipDays: skipped(7) })
  const near = fc.integer({ min: START - 900 * DAY, max: START + 900 * DAY })
  const facts = fc.record({
    hints,
    maxAgeMinutes: minutes,
    ownMinutes: fc.option(fc.integer({ min: 5, max: 10_080 }), { freq: 2 }),
    defaultMinutes: fc.integer({ min: 5, max: 10_080 }),
    lastPostAt: fc.option(near),
    failures: fc.nat(3000),
    holdUntil: fc.option(near),
  })
  const property = fc.property(
    facts,
    near,
    fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true }),
    (given, now, chance) => {
      const at = nextCheck(given, now, chance)
      expect(at).toBeGreaterThan(now)
      expect(at).toBeLessThanOrEqual(now + 8 * DAY)
      expect(at).toBeGreaterThanOrEqual(Math.min(given.holdUntil ?? 0, now + DAY))
      const { skipHours, skipDays } = given.hints
      if (given.ownMinutes !== null || skipHours.length === 24 || skipDays.length === 7) return
      expect(skipHours).not.toContain(new Date(at).getUTCHours())
      expect(skipDays).not.toContain(new Date(at).getUTCDay())
    },
  )
  fc.assert(property, { seed: 4, numRuns: 3000 })
})

test.for([
  [{}, 'Homing checks every hour.'],
  [
    { hints: { ttlMinutes: 180, skipDays: [0] } },
    'The feed asks for every 3 hours. The feed asks not to be checked on these days: Sunday.',
  ],
  [
    { hints: { skipHours: [23, 0, 1, 12] } },
    'Homing checks every hour. The feed asks not to be checked in these hours (GMT): 12:00–13:00 and 23:00–02:00.',
  ],
  [{ ownMinutes: 30, hints: { skipDays: [0] } }, 'You chose every 30 minutes.'],
  [{ lastPostAt: daysAgo(400) }, 'The feed has been quiet, so Homing checks every day.'],
  [{ holdUntil: START + HOUR }, 'The site asked Homing to wait.'],
])('the schedule %j is explained as "%s"', ([facts, words]) => {
  expect(explainSchedule(factsWith(facts), false, START)).toBe(words)
})
