import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { MINUTE, SECOND } from '../../../shared/time'
import { systemClock } from '../../runtime/clock'
import { batchAnnouncements, type Notice } from './announcement-batches'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const arrival = (feedId: number, articleId: number) => ({
  feedId,
  feedTitle: `Blog ${feedId}`,
  articleId,
  title: `Post ${articleId}`,
})

function setUp() {
  const shown: Notice[] = []
  return { shown, announce: batchAnnouncements(systemClock, (notice) => shown.push(notice)) }
}

test('one article is announced by its title, and later ones separately', () => {
  const { shown, announce } = setUp()
  announce([arrival(1, 1)])
  vi.advanceTimersByTime(MINUTE)
  announce([arrival(1, 2), arrival(1, 3)])
  vi.advanceTimersByTime(MINUTE)
  expect(shown).toEqual([
    { title: 'Blog 1', body: 'Post 1', first: arrival(1, 1) },
    { title: '2 new articles in Blog 1', body: 'Post 2\nPost 3', first: arrival(1, 2) },
  ])
})

test('a refresh of many feeds makes one notification', () => {
  const { shown, announce } = setUp()
  for (let feed = 1; feed <= 5; feed++) {
    announce([arrival(feed, feed)])
    vi.advanceTimersByTime(SECOND)
  }
  vi.runAllTimers()
  expect(shown).toMatchObject([
    { title: '5 new articles', body: 'Blog 1: Post 1\nBlog 2: Post 2\nBlog 3: Post 3\nand 2 more' },
  ])
})

test('a steady stream of articles is announced once a minute', () => {
  const { shown, announce } = setUp()
  for (let second = 0; second < 130; second++) {
    announce([arrival(1, second)])
    vi.advanceTimersByTime(SECOND)
  }
  expect(shown).toHaveLength(2)
})
