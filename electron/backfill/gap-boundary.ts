import type { Gap } from '../../shared/backfill'
import { DAY } from '../../shared/time'
import { newestOnTop } from '../articles/coverage/latest-run'
import type { KnownPosts, PostReference } from '../sources/page/known-posts'

/** The time that a search for gaps has to cover. */
export interface GapTarget {
  /** The date of the newest stored post from before the oldest gap. */
  after: number
  /** Where that gap ends. */
  before: number
  /**
   * The date of the third newest post before the gap. Any stored post from then on marks the gap's start, in case the
   * newest was deleted.
   */
  edgeFrom: number
  /** How many posts are stored from before the gap. */
  storedBefore: number
  /** Where the feed's coverage begins. Older posts are left to the archive job. */
  coveredFrom: number
}

const EDGE_POSTS = 3
/** A list gives dates to the day, in a zone that it does not name. */
export const DATE_SLACK = DAY
/** This many old entries in a row are more than a site would pin. */
export const OLD_RUN_LENGTH = 4
/** A list with this many old entries is the blog's whole index, and not a selection of favourites. */
const WHOLE_INDEX = 10
/** If the covered time has more unknown posts than this, the feed omits them on purpose. */
export const MAX_BACKDATED = 3

/** `storedDates` are the dates of all the feed's stored posts. */
export function gapTarget({ after, before }: Gap, coveredFrom: number, storedDates: number[]): GapTarget {
  const earlier = storedDates.filter((date) => date <= after).toSorted((a, b) => b - a)
  const edgeFrom = earlier.slice(0, EDGE_POSTS).at(-1) ?? after
  return { after, before, coveredFrom, storedBefore: earlier.length, edgeFrom }
}

interface Entry<Post> {
  post: Post
  isStored: boolean
  /** Which side of `after` it lies on. An undated post that is not stored may be on either. */
  side: 'newer' | 'older' | 'unknown'
  /** It is one of the last posts stored from before the gap. */
  isEdge: boolean
}

export interface ListPlace {
  /** It is a list's first page, and no newer page led to it. */
  isFirst: boolean
  isLast: boolean
}

/** The index from which a page has only posts from before the gap, or -1 if the page does not reach that far back. */
function boundaryIndex<Post>(entries: Entry<Post>[], { isFirst, isLast }: ListPlace, storedBefore: number): number {
  const isOlder = ({ side }: Entry<Post>): boolean => side === 'older'
  const olderFrom = (index: number, count: number): boolean =>
    entries.slice(index, index + count).filter(isOlder).length === count
  const lastNewer = entries.findLastIndex(({ side }) => side === 'newer')
  if (!isFirst && entries.length > 0 && olderFrom(0, Math.min(OLD_RUN_LENGTH, entries.length))) return 0
  // Pinned old posts come singly or in pairs, while the real boundary is followed by a run of older posts.
  const edge = entries.findIndex(({ isEdge }, index) => {
    if (!isEdge) return false
    if (index < lastNewer) return !isLast && index > 0 && olderFrom(index, OLD_RUN_LENGTH)
    const endsPager = isLast && !isFirst
    return olderFrom(index, Math.min(OLD_RUN_LENGTH - 1, endsPager ? entries.length - index : storedBefore))
  })
  if (edge >= 0) return edge
  // The newest stored posts may all have been deleted, or have come from an address that the feed has left.
  if (!isFirst && lastNewer >= 0 && olderFrom(lastNewer + 1, isLast ? OLD_RUN_LENGTH - 1 : OLD_RUN_LENGTH))
    return lastNewer + 1
  // An index by topic is not in date order, so all of it has to be read.
  const isWholeIndex = isLast && entries.some(({ isEdge }) => isEdge) && entries.filter(isOlder).length >= WHOLE_INDEX
  return isWholeIndex ? entries.length : -1
}

/**
 * The missed posts on one page of a list or feed, newest first, and whether the page reaches back to the start of the
 * gap.
 */
export function missedOn<Post extends PostReference>(
  { after, edgeFrom, storedBefore, coveredFrom }: GapTarget,
  known: KnownPosts,
  posts: Post[],
  place: ListPlace,
): { posts: Post[]; closes: boolean } {
  const listed = posts.map((post): Entry<Post> => {
    const stored = known.find(post)
    const isOlder = stored ? (stored.date ?? after) <= after : (post.date ?? after) < after - DATE_SLACK
    const isNewer = stored ? !isOlder : (post.date ?? after) > after
    const isEdge = stored !== undefined && isOlder && (stored.date ?? after) >= edgeFrom
    return { post, isStored: stored !== undefined, isEdge, side: isOlder ? 'older' : isNewer ? 'newer' : 'unknown' }
  })
  const entries = newestOnTop(listed, ({ post }) => post.date ?? known.find(post)?.date ?? null)
  const end = boundaryIndex(entries, place, storedBefore)
  const backdated = entries.filter(
    ({ post, isStored, side }) => !isStored && side === 'older' && (post.date ?? 0) > coveredFrom,
  )
  const wanted = entries.filter((entry, index) => {
    if (entry.isStored) return false
    if (entry.side === 'older') return backdated.length <= MAX_BACKDATED && backdated.includes(entry)
    return end < 0 || index < end || (entry.post.date ?? 0) > coveredFrom
  })
  return { posts: wanted.map(({ post }) => post), closes: end >= 0 }
}
