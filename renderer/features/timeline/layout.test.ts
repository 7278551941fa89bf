import { expect, test } from 'vitest'
import { articlesBetween, articlesPassed, layOut, linesOf, rowHeights } from './layout'

const articles = ['2020-03-02T00:00', '2020-03-01T23:59', '2020-03-01T00:00'].map((time, id) => ({
  id,
  publishedAt: new Date(time).getTime(),
}))
const today = new Date('2020-03-03T00:00').getTime()
const drawn = (rows: ReturnType<typeof layOut>) =>
  rows.map(({ key, day }) => (day === null ? key : `March ${new Date(day).getDate()}`))

test('each local day gets one heading, in either order', () => {
  expect(drawn(layOut(articles, 100, { today }))).toEqual(['March 2', 0, 'March 1', 1, 2])
  expect(drawn(layOut(articles.toReversed(), 100, { today }))).toEqual(['March 1', 2, 1, 'March 2', 0])
})

test('an article counts as scrolled past only once all of it is', () => {
  const rows = layOut(articles, 100, { today })
  expect(articlesPassed(rows, 0, rowHeights.day + 99, 200)).toEqual([])
  expect(articlesPassed(rows, 0, rowHeights.day + 100, 200)).toEqual([0])
})

test('only visible rows count as scrolled past, and none after a jump', () => {
  const rows = layOut(
    Array.from({ length: 300 }, (_, id) => ({ id, publishedAt: 0 })),
    100,
    { today },
  )
  expect(articlesPassed(rows, 0, 600, 300)).toEqual([0, 1, 2])
  expect(articlesPassed(rows, 0, 29_000, 300)).toEqual([])
  expect(articlesPassed(rows, 600, 0, 300)).toEqual([])
})

test('an article has been on screen once half of it has', () => {
  const rows = layOut(articles, 100, { today })
  expect(articlesBetween(rows, 0, rowHeights.day + 49)).toEqual([])
  expect(articlesBetween(rows, 0, rowHeights.day + 50)).toEqual([0])
})

test('posts older than a week share a heading for each year', () => {
  const rarePosts = ['2020-03-02', '2020-02-01', '2020-01-05', '2015-12-31', '2015-01-01'].map((day, id) => ({
    id,
    publishedAt: new Date(`${day}T12:00`).getTime(),
  }))
  const shape = (posts) => layOut(posts, 100, { today }).map(({ key, day, period }) => (day === null ? key : period))
  expect(shape(rarePosts)).toEqual(['day', 0, 'year', 1, 2, 'year', 3, 4])
  expect(shape(rarePosts.toReversed())).toEqual(['year', 4, 3, 'year', 2, 1, 'day', 0])
})

test('a grid fills its lines, and the cells of a line are displayed or scrolled past together', () => {
  const rows = layOut(articles, 100, { columns: 2 })
  expect(linesOf(rows).map(({ cells }) => cells.map(({ key }) => key))).toEqual([[0, 1], [2]])
  expect(articlesPassed(rows, 0, 110, 200)).toEqual([0, 1])
})
