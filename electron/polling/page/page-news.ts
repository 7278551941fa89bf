import { crc32 } from 'node:zlib'
import { DAY } from '../../../shared/time'
import { MAX_STRAYS } from '../../articles/coverage/latest-run'
import { pageKey } from '../../sources/page/addresses'
import type { KnownPosts } from '../../sources/page/known-posts'
import type { ListedPost } from '../../sources/page/model'
import { isDated, newestFirst } from '../../sources/page/list-order'

/** A list gives dates to the day, in a zone that it does not name. */
const DATE_SLACK = 2 * DAY
/** How many posts are fetched when a page is first followed. */
export const FIRST_POSTS = 10
export const MAX_AT_ONCE = 200
const MAX_PASSED_OVER = 100
/** A list with no dates may be in any order, such as by title, so a new post can be anywhere in it. */
const MAX_PASSED_OVER_UNDATED = 2000
/** If no post is recognised, the end of the new ones is unknown. Each costs a request, so only this many are taken. */
const MAX_UNANCHORED = 20

export const hashOf = ({ url }: Pick<ListedPost, 'url'>): number => crc32(pageKey(url))

export interface AlreadySeen {
  known: KnownPosts
  /** The date of the newest stored post; `null` with none. */
  newest: number | null
  passedOver: number[]
}

export interface ListNews {
  /** The posts that are worth fetching. */
  posts: ListedPost[]
  /** The list also has some posts that were seen before. */
  anchored: boolean
  /** Those of `posts` that are as likely to be old as new. The dates on their pages decide. */
  doubtful?: ListedPost[]
}

/** `mayGrowAtEnd`: the list has no pager and has been read before, so an unseen entry at its end was added since. */
export function newsIn(
  listed: ListedPost[],
  mayGrowAtEnd: boolean,
  { known, newest, passedOver }: AlreadySeen,
): ListNews {
  const ordered = newestFirst(listed)
  const skipped = new Set(passedOver)
  const seen = ordered.map((post) => known.find(post) !== undefined || skipped.has(hashOf(post)))
  const anchored = seen.includes(true)
  if (newest === null && !anchored) return { posts: ordered.slice(0, FIRST_POSTS), anchored }
  // Entries below the last known post are old posts, as when a redesign lists more than before.
  // In a list with no dates, a few known posts may only be pinned, with the news below them.
  const mayBePinned = !isDated(listed) && seen.filter(Boolean).length <= MAX_STRAYS
  const end = Math.max(seen.lastIndexOf(true), anchored && !mayBePinned ? 0 : MAX_UNANCHORED)
  const isRecent = ({ date }: ListedPost): boolean => date !== null && date >= (newest ?? 0) - DATE_SLACK
  const posts = ordered.filter((post, place) => !seen[place] && (place < end || (!anchored && isRecent(post))))
  const beyond = ordered.filter((post, place) => !seen[place] && !posts.includes(post) && isRecent(post))
  // A whole list with no dates may grow at its end. Many more entries at once are a redesign's old posts.
  const last = ordered.filter((post, place) => !seen[place] && place >= end && !isRecent(post))
  const doubtful = anchored && mayGrowAtEnd && !isDated(listed) && last.length <= MAX_UNANCHORED ? last : []
  return { posts: [...posts, ...beyond, ...doubtful].slice(0, MAX_AT_ONCE), anchored, doubtful }
}

/** A single post that is older than the newest stored post was backdated, and is news. Several such posts are history. */
export function splitNews<Post extends { date: number | null }>(
  posts: Post[],
  newest: number | null,
  anchored: boolean,
  doubtful: Post[],
): { news: Post[]; past: Post[] } {
  const older = posts.filter(({ date }) => date !== null && newest !== null && date < newest - DATE_SLACK)
  const past = anchored && older.length === 1 ? older.filter((post) => doubtful.includes(post)) : older
  return { news: posts.filter((post) => !past.includes(post)), past }
}

/** Hashes of the links near the top of a list that were not stored, and should not be tried again. */
export function passedOverIn(
  listed: ListedPost[],
  { known, passedOver }: AlreadySeen,
  toRetry: ListedPost[],
): number[] {
  const most = isDated(listed) ? MAX_PASSED_OVER : MAX_PASSED_OVER_UNDATED
  const hashes = newestFirst(listed)
    .slice(0, most)
    .filter((post) => !known.at(post.url) && !toRetry.includes(post))
    .map(hashOf)
  // With no dates, an entry that leaves the list and comes back could not be told from a new one.
  return isDated(listed) ? hashes : [...new Set([...hashes, ...passedOver])].slice(0, most)
}
