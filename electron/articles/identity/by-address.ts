import { DAY } from '../../../shared/time'
import type { PostKey } from '../../feed/model'
import type { StoredHeader } from '../../storage/articles/headers'
import { postAddress } from '../../storage/articles/standalone'
import { comparableTitle } from '../../text/comparable'

// Standalone articles share no feed ids with a subscription, so they are matched to its posts by address.

const hasSameTitle = (a: PostKey, b: PostKey): boolean => comparableTitle(a.title) === comparableTitle(b.title)

const hasOtherDay = (a: PostKey, b: PostKey): boolean =>
  a.date !== null && b.date !== null && Math.abs(a.date - b.date) >= DAY

const hasSameTitleAndDay = (a: PostKey, b: PostKey): boolean => hasSameTitle(a, b) && !hasOtherDay(a, b)

const mayBeRetitled = (a: PostKey, b: PostKey): boolean => a.date === null || b.date === null || a.date === b.date

/** Some feeds give all their posts the same link, so an address alone is a match only if just one post has it. */
function findAtAddress<Stored extends PostKey>(
  post: PostKey,
  there: Stored[],
  isOnlyPost: boolean,
): Stored | undefined {
  if (post.url === null)
    return there.find((stored) => hasSameTitleAndDay(stored, post) && stored.textHash === post.textHash)
  return there.find((stored) => hasSameTitleAndDay(stored, post)) ?? (isOnlyPost ? there[0] : undefined)
}

/** Matches a feed's new posts to standalone articles. The map's keys are indexes into `posts`. */
export function matchStandalone(
  posts: PostKey[],
  fresh: number[],
  { atAddress, fromFeed }: { atAddress: StoredHeader[]; fromFeed: StoredHeader[] },
): Map<number, StoredHeader> {
  const postsAt = Map.groupBy(posts, ({ url }) => postAddress(url))
  const storedAt = Map.groupBy(atAddress, ({ url }) => postAddress(url))
  // An imported link may go through a click tracker, while the feed has the post's real address.
  const byId = new Map(fromFeed.flatMap((stored) => (stored.guid ? [[stored.guid, stored]] : [])))
  const byTitle = Map.groupBy(fromFeed, ({ title }) => comparableTitle(title))
  const matches = new Map<number, StoredHeader>()
  const taken = new Set<number>()
  for (const place of fresh) {
    const post = posts[place] as PostKey
    const address = postAddress(post.url)
    const stored =
      findAtAddress(post, storedAt.get(address) ?? [], postsAt.get(address)?.length === 1) ??
      byId.get(post.guid ?? '') ??
      byTitle.get(comparableTitle(post.title))?.find((each) => hasSameTitleAndDay(each, post))
    if (!stored || taken.has(stored.id)) continue
    taken.add(stored.id)
    matches.set(place, stored)
  }
  return matches
}

/** For each post that has no subscription: its stored article, 'new', or 'repeat' if it came earlier in `posts`. */
export function matchByAddress(
  posts: PostKey[],
  stored: StoredHeader[],
  readFrom: 'feed' | 'pages',
): (StoredHeader | 'new' | 'repeat')[] {
  const shownFirst = stored.toSorted((a, b) => Number(b.shown) - Number(a.shown))
  const at = Map.groupBy<string, PostKey | StoredHeader>(shownFirst, ({ url }) => postAddress(url))
  return posts.map((post) => {
    const address = postAddress(post.url)
    const there = at.get(address) ?? []
    // A saved page is identified by its address. A feed entry with another title or day may be a different post with
    // the same link.
    const isOnlyPost = readFrom === 'pages' || there.every((each) => mayBeRetitled(each, post))
    const same = findAtAddress(post, there, isOnlyPost)
    if (same) return 'feedId' in same ? same : 'repeat'
    at.set(address, [...there, post])
    return 'new'
  })
}
