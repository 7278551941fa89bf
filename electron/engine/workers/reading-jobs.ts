import { readImport } from '../../exports/importing/read-job'
import { extractLaterPage, extractPage, prepareAgain } from '../../markup/prepare-items'
import { readVisited } from '../../sources/discovery/read-visited'
import { pageJobs } from '../../sources/page/page-jobs'
import { readPolled } from '../../sources/read-polled'
import { readPings } from '../../polling/read-pings'
import { classifyPosts } from '../../articles/identity/classify-posts'
import { matchPosts } from '../../articles/identity/match-posts'
import { matchPassages } from '../../articles/highlights/match-passages'
import { readOpml } from '../../subscriptions/opml/read-opml'
import { replyJobs } from '../../sync/reply-jobs'
import { preparePosts } from '../../articles/prepare-posts'

/** All jobs that parse untrusted input from the web or a file, and so might take long or run out of memory. */
export const readingJobs = {
  ...replyJobs,
  readPolled,
  readVisited,
  readPings,
  readOpml,
  readImport,
  matchPosts,
  matchPassages,
  classifyPosts,
  preparePosts,
  prepareAgain,
  extractPage,
  extractLaterPage,
  ...pageJobs,
}

export type ReadingJobs = typeof readingJobs
