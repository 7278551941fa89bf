import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type Listing, mergePage } from './merge'

type Row = { id: number; publishedAt: number }

const rows = (...ids: number[]): Row[] => ids.map((id) => ({ id, publishedAt: id }))
const ids = ({ articles }: Listing<Row>) => articles.map(({ id }) => id)
const fromTop = (articles: Row[]) => ({ articles, freshCount: 0 })
const nothingStays = () => false

test('new posts go on top, and rows beyond the page stay until their own page loads', () => {
  const merged = mergePage(
    fromTop(rows(5, 4, 3, 2)),
    { articles: rows(7, 6, 5), isLast: false },
    'newest',
    nothingStays,
  )
  expect(ids(merged)).toEqual([7, 6, 5, 4, 3, 2])
  expect(merged.freshCount).toBe(3)
})

test('a row that is missing from the page is removed, unless `stays` keeps it', () => {
  const merged = mergePage(
    fromTop(rows(5, 4, 3, 2)),
    { articles: rows(5, 2), isLast: true },
    'newest',
    ({ id }) => id === 3,
  )
  expect(ids(merged)).toEqual([5, 3, 2])
})

test('with the oldest first, new posts go below a row that stays', () => {
  const merged = mergePage(fromTop(rows(1, 2)), { articles: rows(1, 3), isLast: true }, 'oldest', () => true)
  expect(ids(merged)).toEqual([1, 2, 3])
})

test('an article whose date changed between two pages is listed once', () => {
  const page = { articles: [...rows(3), { id: 5, publishedAt: 2 }], isLast: true }
  expect(ids(mergePage({ articles: rows(5, 4), freshCount: 2 }, page, 'newest', nothingStays))).toEqual([4, 3, 5])
})

test('read rows keep their order through any paging, even among posts of one date', () => {
  const post = fc.record({ publishedAt: fc.integer({ min: 0, max: 3 }), read: fc.boolean() })
  fc.assert(
    fc.property(fc.array(post, { maxLength: 30 }), fc.integer({ min: 1, max: 8 }), (posts, size) => {
      const all = posts.map((each, id) => ({ ...each, id })).toSorted((a, b) => b.publishedAt - a.publishedAt)
      const unread = all.filter(({ read }) => !read)
      let listing = { articles: all, freshCount: 0 }
      for (let start = 0; start === 0 || start < unread.length; start += size) {
        const page = { articles: unread.slice(start, start + size), isLast: start + size >= unread.length }
        listing = mergePage(listing, page, 'newest', ({ read }) => read)
        expect(listing.articles).toEqual(all)
      }
      expect(listing.freshCount).toBe(all.length)
    }),
    { seed: 7, numRuns: 500 },
  )
})
