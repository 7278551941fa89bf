import { expect, test } from 'vitest'
import { DAY } from '../../../shared/time'
import { matchPosts } from './match-posts'
import { findHistory } from './news'

const START = Date.UTC(2024, 0, 1, 9, 17)
const post = (n, fields = {}) => {
  const date = START + n * 7 * DAY
  const url = `https://quay.example/log/${n}`
  return { guid: url, url, title: `Tide ${n}`, date, publishedAt: date, textHash: `t${n}`, opening: '', ...fields }
}
const posts = (...numbers) => numbers.map((n) => post(n))
const page = (name, date = null) =>
  post(0, { guid: name, url: `https://quay.example/${name}/`, title: name, textHash: name, date })

/** The titles of the entries that count as history. */
const historyOf = (stored, listed, moved = false) =>
  findHistory(stored, listed, matchPosts(stored, listed, { moved }), moved).map(({ place }) => listed[place].title)

test('after a move, only what is newer than the newest stored post is news', () => {
  expect(historyOf(posts(2, 4), posts(5, 4, 3, 2, 1), true)).toEqual(['Tide 3', 'Tide 1'])
})

test('a feed that reaches further back brings history', () => {
  expect(historyOf(posts(3, 4), posts(5, 4, 3, 2, 1))).toEqual(['Tide 2', 'Tide 1'])
  expect(historyOf(posts(2, 3, 4), posts(4, 2, 1))).toEqual(['Tide 1'])
})

test('each entry that counts as history has a reason', () => {
  const [stored, listed] = [posts(3, 4), [...posts(5, 4, 3, 2, 1), page('about')]]
  expect(findHistory(stored, listed, matchPosts(stored, listed), false).map(({ reason }) => reason)).toEqual([
    'older than the newest stored',
    'older than the newest stored',
    'undated page after the posts',
  ])
})

test('a backdated post is news', () => expect(historyOf(posts(2, 4), posts(4, 3, 2))).toEqual([]))

test('old posts are news in a feed that is sorted by rank', () => {
  expect(historyOf(posts(7, 8), posts(2, 8, 1, 7, 3, 9, 4))).toEqual([])
})

test('where every date is the build time, the position in the feed decides', () => {
  const built = [5, 4, 3, 2].map((n) => post(n, { date: START + 900 * DAY }))
  expect(historyOf(posts(3, 4), built, true)).toEqual(['Tide 2'])
})

test('pages such as About are history, even on the first fetch or with a date', () => {
  expect(historyOf([], [...posts(2, 1), page('workshop')])).toEqual(['workshop'])
  expect(historyOf(posts(1, 2), [page('about', START + 900 * DAY), ...posts(2, 1)], true)).toEqual(['about'])
})

test('a new post is news though it has no date', () => {
  expect(historyOf(posts(1, 2), [post(3, { date: null }), ...posts(2, 1)])).toEqual([])
})

test('a post pinned by a date in the future does not turn new posts into history', () => {
  const pinned = post(1, { date: START + 900 * DAY })
  expect(historyOf([pinned, post(2)], [pinned, post(3), post(2)], true)).toEqual([])
})

test('a new blog engine at the same address brings history, in whatever order it lists posts', () => {
  const relinked = [2, 8, 1, 7, 3, 9].map((n) => post(n, { guid: null, url: `https://quay.example/posts/tide-${n}` }))
  expect(historyOf(posts(7, 8), relinked)).toEqual(['Tide 2', 'Tide 1', 'Tide 3'])
})

test('a feed that starts to list all its old posts brings history, in whatever order', () => {
  const shuffled = Array.from({ length: 22 }, (_, n) => ((n * 9) % 22) + 1)
  expect(historyOf(posts(20, 21), posts(...shuffled))).toHaveLength(19)
})

test('one old date on most posts is not taken for a build time', () => {
  const imported = [3, 2, 1].map((n) => post(n, { date: START }))
  expect(historyOf(posts(4), [...imported, post(4)], true)).toHaveLength(3)
})

test('posts that were stored with no date take the new feed’s dates', () => {
  const stored = [3, 4].map((n) => post(n, { date: null, publishedAt: post(4).date + DAY }))
  expect(historyOf(stored, posts(5, 4, 3, 2), true)).toEqual(['Tide 2'])
})
