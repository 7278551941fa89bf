import { isSectionFeed } from '../discovery/section-feeds'
import type { KnownPosts } from './known-posts'
import type { ListedPost } from './model'

export const isDated = (listed: ListedPost[]): boolean =>
  listed.filter(({ date }) => date !== null).length * 4 >= listed.length * 3

/** Newest first, where the list gives dates. Some lists run from the oldest, and some pin a post on top. */
export const newestFirst = (listed: ListedPost[]): ListedPost[] =>
  isDated(listed) ? listed.toSorted((a, b) => (b.date ?? 0) - (a.date ?? 0)) : listed

/** Newest first. If the list has no dates, its direction is worked out from the dates of the stored posts in it. */
function orderByKnownPosts(listed: ListedPost[], known: KnownPosts): ListedPost[] {
  if (isDated(listed)) return newestFirst(listed)
  const dates = listed.flatMap((post) => known.find(post)?.date ?? [])
  const rises = dates.filter((date, place) => date > (dates[place - 1] ?? Infinity)).length
  return rises > 1 && rises * 2 > dates.length ? listed.toReversed() : listed
}

/**
 * `own` if the list has the feed's posts and few others between them; `wider` if it has many others, as when the feed
 * covers one category; `unknown` if it has none of them.
 */
export function compareListToFeed(
  { known, feedUrl, gap }: { known: KnownPosts; feedUrl: string; gap?: { after: number } | null },
  listed: ListedPost[],
): 'unknown' | 'own' | 'wider' {
  const found = orderByKnownPosts(listed, known).map((post) => known.find(post))
  if (!found.some(Boolean)) return 'unknown'
  // Posts that were missed in a gap lie between the stored ones, and are no sign of a wider list.
  const sinceGap = found.map((post) => (post?.date ?? -Infinity) > (gap?.after ?? Infinity))
  const isStored = sinceGap.includes(true) ? sinceGap : found.map(Boolean)
  const isSection = isSectionFeed(feedUrl)
  const span = isStored.slice(isSection ? 0 : isStored.indexOf(true), isStored.lastIndexOf(true) + 1).slice(0, 20)
  const lacking = span.filter((is) => !is).length
  return lacking * 2 > span.length && (isSection || lacking > 3) ? 'wider' : 'own'
}
