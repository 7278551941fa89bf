import { MINUTE } from '../../shared/time'

/** How long a job waits after a full disk or an unexpected error. */
export const FAULT_DELAY = 15 * MINUTE

export const crawlLimits = {
  archivePosts: 20_000,
  gapPosts: 200,
  /** Lists, feed pages and sitemaps. */
  archiveLists: 2500,
  gapLists: 50,
  sitemaps: 50,
  /** Consecutive addresses that looked like posts and were not. */
  nonPostsInARow: 25,
  /** Consecutive pages of a feed that have nothing new, though each links to another. */
  stalePages: 5,
  /** Attempts at a page whose failure may be temporary. */
  tries: 3,
}
