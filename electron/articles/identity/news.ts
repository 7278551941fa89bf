import type { PostKey } from '../../feed/model'
import { comparableId, comparableLink, comparableSlug } from '../../text/comparable'
import type { Match } from './match-posts'

const PAGE_NAMES =
  /^(?:about(?:me|us|this(?:blog|site))?|apropos|archives?|blogroll|categories|colophon|contact(?:me|us)?|cv|imprint|impressum|kontakt|links|now|privacy(?:policy)?|projects|resume|samplepage|search|tags|uses)$/
const SEVERAL = 3
const MANY = 10

/** A page such as "About", directly under the site's root or its `page` folder. */
export function isStandingPage({ url }: Pick<PostKey, 'url'>): boolean {
  const link = comparableLink(url ?? '')
  return /^(?:\/pages?)?\/[^/]+$/.test(link) && PAGE_NAMES.test(comparableSlug(link))
}

/** Each post's date, or `null` if most posts share it: such a date is the site's build time, not the post's. */
export function reliableDates(posts: readonly Pick<PostKey, 'date'>[]): (number | null)[] {
  const dates = posts.map(({ date }) => date)
  const counts = new Map<number | null, number>()
  for (const date of dates) counts.set(date, (counts.get(date) ?? 0) + 1)
  const isBuildTime = (count = 0): boolean => count >= SEVERAL && count * 2 > dates.length
  return dates.map((date) => (isBuildTime(counts.get(date)) ? null : date))
}

type StoredPost = PostKey & { publishedAt: number }

const earliest = (dates: (number | null)[]): number =>
  dates.reduce<number>((least, date) => Math.min(least, date ?? Infinity), Infinity)

const isRelinked = (old: PostKey, post: PostKey): boolean =>
  comparableLink(old.url ?? '') !== comparableLink(post.url ?? '')

/** Whether the date, link or id has changed, as happens after a change of blog engine, theme or time zone. */
const isRewritten = (old: PostKey, post: PostKey): boolean =>
  old.date !== post.date || isRelinked(old, post) || comparableId(old.guid ?? '') !== comparableId(post.guid ?? '')

/** Whether the dates are sorted in either direction, apart from a few pinned or revised posts. */
function isInOrder(dates: number[]): boolean {
  const steps = dates.slice(1).map((date, place) => Math.sign(date - (dates[place] as number)))
  const against = Math.min(...[1, -1].map((sign) => steps.filter((step) => step === sign).length))
  return against * 5 <= steps.length
}

/** A stored post, and its index in the feed. */
interface Known {
  place: number
  old: StoredPost
}

/** A feed's current posts, together with its stored ones. */
interface Listed {
  stored: StoredPost[]
  posts: PostKey[]
  /** One for each post; `null` if the post has no date, or only the site's build time. */
  dates: (number | null)[]
  fresh: number[]
  known: Known[]
  moved: boolean
}

const holdsForMost = ({ known, posts }: Listed, test: typeof isRewritten): boolean =>
  known.filter(({ place, old }) => test(old, posts[place] as PostKey)).length >= Math.max(2, known.length / 2)

/** Whether the feed has started to list older posts than it did before. */
function listsOlderPosts(listed: Listed, isRebuilt: boolean): boolean {
  const { stored, posts, dates, fresh, known, moved } = listed
  const freshBefore = (time: number): number =>
    Number.isFinite(time) ? fresh.filter((place) => (dates[place] ?? Infinity) < time).length : 0
  const beforeAllStored = freshBefore(earliest(stored.map(({ date }) => date)))
  const beforeAllListed = freshBefore(earliest(known.map(({ place }) => dates[place] ?? null)))
  // A single post older than all others is just backdated, unless it moved up into the feed because another was
  // deleted.
  const reachesBack = beforeAllStored > (known.length === stored.length ? 1 : 0) || beforeAllListed >= SEVERAL
  const hasGrown = beforeAllStored >= MANY && posts.length > stored.length * 1.5
  // A ranked feed, such as the week's best, brings old posts as news. It is out of order, and keeps its length and links.
  const isChronological = isInOrder(posts.flatMap((post) => post.date ?? []))
  return moved || holdsForMost(listed, isRelinked) || hasGrown || (isChronological && (isRebuilt || reachesBack))
}

/**
 * A future date is replaced by the time of arrival. If the feed has changed a post's date, the earlier of the two is
 * used.
 */
function newestStoredDate({ stored, known, dates }: Listed): number {
  const redated = new Map(known.map(({ place, old }) => [old, dates[place] ?? null]))
  return stored.reduce((newest, old) => {
    const date = old.date ?? redated.get(old) ?? null
    return date === null ? newest : Math.max(newest, earliest([date, old.publishedAt, redated.get(old) ?? null]))
  }, -Infinity)
}

/** Whether the post at this index is listed on the older side of a stored post, in either sort order. */
function isListedAsOlder({ known }: Listed, place: number): boolean {
  const [first, last] = [known[0], known.at(-1)]
  if (!first || !last) return false
  return (first.old.date ?? 0) < (last.old.date ?? 0) ? place < last.place : place > first.place
}

export type HistoryReason =
  | 'undated page after the posts'
  | 'standing page'
  | 'undated, and listed among old posts'
  | 'older than the newest stored'

/**
 * Finds the new entries that should be stored as read: pages such as "About", and old posts that the feed has started
 * to list.
 */
export function findHistory(
  stored: StoredPost[],
  posts: PostKey[],
  matches: Match[],
  moved: boolean,
): { place: number; reason: HistoryReason }[] {
  const fresh = [...matches.keys()].filter((place) => matches[place] === 'new')
  if (fresh.length === 0) return []
  const known = matches.flatMap((match, place) =>
    typeof match === 'number' ? [{ place, old: stored[match] as StoredPost }] : [],
  )
  const listed = { stored, posts, dates: reliableDates(posts), fresh, known, moved }
  const isRebuilt = moved || holdsForMost(listed, isRewritten)
  const historyEndsAt = listsOlderPosts(listed, isRebuilt) ? newestStoredDate(listed) : -Infinity
  const dated = posts.flatMap((post) => post.date ?? [])
  const lastDated = posts.findLastIndex((post) => post.date !== null)
  const isNewestFirst = dated.length * 2 >= posts.length && (dated[0] ?? 0) >= (dated.at(-1) ?? 0)

  const rules: [HistoryReason, (post: PostKey, place: number) => boolean][] = [
    // Hugo lists a site's pages after its posts, with no date.
    [
      'undated page after the posts',
      (post, place) => post.date === null && isNewestFirst && (place > lastDated || isRebuilt),
    ],
    ['standing page', (post) => isStandingPage(post) && (isRebuilt || post.date === null)],
    [
      'undated, and listed among old posts',
      (_, place) => listed.dates[place] === null && isRebuilt && isListedAsOlder(listed, place),
    ],
    // A date that is only the build's time may be used here, since it is later than every stored post.
    ['older than the newest stored', (post) => (post.date ?? Infinity) < historyEndsAt],
  ]
  return fresh.flatMap((place) => {
    const [reason] = rules.find(([, holds]) => holds(posts[place] as PostKey, place)) ?? []
    return reason ? [{ place, reason }] : []
  })
}
