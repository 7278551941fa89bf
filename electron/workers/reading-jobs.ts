import { extractPage, prepareItems } from '../article/prepare-items'
import { readVisited } from '../discovery/read-visited'
import { readPolled } from '../polling/read-polled'
import { readPings } from '../polling/read-pings'
import { sortPosts } from '../library/sort-posts'
import { readOpml } from '../library/opml/read-opml'

/** Everything that reads what the web or a file supplied, and so might take long or run out of memory. */
export const readingJobs = { readPolled, readVisited, readPings, readOpml, sortPosts, prepareItems, extractPage }

export type ReadingJobs = typeof readingJobs
