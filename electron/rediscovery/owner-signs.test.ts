import { expect, test } from 'vitest'
import { DAY, HOUR } from '../../shared/time'
import { ownerSigns, pointToStranger } from './owner-signs'

const weekly = (n: number, more = {}) => ({
  url: `https://orchard.example/2026/${n}/grafting.html`,
  title: `Grafting ${n}`,
  author: 'Ann Reed',
  date: n * 7 * DAY,
  ...more,
})
const range = (from: number, count: number) => Array.from({ length: count }, (_, index) => from + index)
const BLOG = range(1, 20).map((n) => weekly(n))
const newLink = { url: 'https://orchard.example/best-slots/' }
const unsigned = { author: '' }

test.for([
  ['the next post', false, [weekly(21)]],
  ['a post after a year', false, [weekly(80)]],
  ['a guest post', false, [weekly(21, { author: 'Bo Lind' })]],
  ['another form of link', false, [weekly(21, { ...newLink, ...unsigned })]],
  ['the same author on a new engine after a year', false, [weekly(80, newLink)]],
  ['the author as a server spells her, after a year', false, [weekly(80, { author: 'ann@orchard.example (Ann)' })]],
  ['another form of link after a year', true, [weekly(80, { ...newLink, ...unsigned })]],
  ['another author after a year', true, [weekly(80, { author: 'admin' })]],
  ['another author and form of link', true, [weekly(21, { ...newLink, author: 'admin' })]],
  ['another script after a year', true, [weekly(80, { title: 'สล็อตเว็บตรง', ...unsigned })]],
  [
    'a flood by another author',
    true,
    range(0, 5).map((n) => weekly(21, { author: 'admin', date: 150 * DAY + n * HOUR })),
  ],
  ['a past by another author', true, range(5, 5).map((n) => weekly(n + 0.5, { url: BLOG[0].url, author: 'admin' }))],
] as const)('%s points to a stranger: %s', ([, expected, fresh]) => {
  expect(pointToStranger(ownerSigns(BLOG, [...fresh]))).toBe(expected)
})

test('a link blog with many writers has no habit to break', () => {
  const links = range(1, 20).map((n) => weekly(n, { url: `https://site${n}.example/a`, author: `writer${n}` }))
  expect(ownerSigns(links, [weekly(80, { ...newLink, author: 'admin' })]).brokenHabits).toBe(0)
})

test('the blog’s last posts are told from a stranger’s in the same batch', () => {
  const theirs = range(80, 10).map((n) => weekly(n, { ...newLink, author: 'admin' }))
  const signs = ownerSigns(BLOG, [...theirs, weekly(21)])
  expect([signs.suspects, pointToStranger(signs)]).toEqual([theirs, true])
})
