import type { PostKey } from '../../feed/model'
import { comparableId, comparableLink, comparableSlug, comparableTitle } from '../../text/comparable'

const TRAITS = ['id', 'link', 'slug', 'title', 'time', 'text', 'opening'] as const
export type Trait = (typeof TRAITS)[number]

/** A post in comparable form. A trait that it lacks is ''. */
export interface PostTraits extends Record<Trait, string> {
  /** Its index in the list that it came from. */
  index: number
  date: number | null
  host: string
}

export function traitsOf(key: PostKey, index: number): PostTraits {
  const link = comparableLink(key.url ?? '')
  const id = (key.guid === key.url && link) || comparableId(key.guid ?? '')
  const { date } = key
  return {
    index,
    date,
    host: /\/\/(?:www\.)?([^/]*)/.exec(key.url ?? '')?.[1] ?? '',
    // Pelican's ids are the link with the date before it.
    id: link && comparableLink(id.replace(/^tag:[\d-]+:/, '')) === link ? link : id,
    link,
    slug: comparableSlug(link),
    // Engines differ on the spaces in Chinese and Japanese titles, and around punctuation.
    title: comparableTitle(key.title).replace(/ (?=[^\0-\u2e7f])|(?<=[^\0-\u2e7f]) /g, ''),
    time: date === null ? '' : String(Math.floor(date / 1000)),
    text: key.textHash,
    opening: key.opening,
  }
}

const timeOf = (post: PostTraits): number => post.date ?? Number.MIN_SAFE_INTEGER

/** Binary search: the index of the first post at or after `time`, in a list sorted by date. */
function lowerBound(posts: readonly PostTraits[], time: number): number {
  let [low, high] = [0, posts.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (timeOf(posts[middle] as PostTraits) < time) low = middle + 1
    else high = middle
  }
  return low
}

function nearest(posts: readonly PostTraits[], post: PostTraits, reach: number): PostTraits[] {
  const place = lowerBound(posts, timeOf(post))
  return posts.slice(Math.max(0, place - reach), place + reach)
}

/** Bounds the comparisons for one post, however many others have its title or its link. */
const SHARING_REACH = 4
const DATE_REACH = 2

/** The posts of one feed, by each of their traits. */
export class TraitIndex {
  private readonly posts: PostTraits[]
  private readonly groups = new Map<Trait, Map<string, PostTraits[]>>()

  constructor(posts: readonly PostTraits[]) {
    this.posts = posts.toSorted((a, b) => timeOf(a) - timeOf(b))
  }

  /** The posts with the same value of a trait as this one, oldest first. */
  sharing(post: PostTraits, trait: Trait): readonly PostTraits[] {
    if (post[trait] === '') return []
    const groups = this.groups.get(trait) ?? Map.groupBy(this.posts, (each) => each[trait])
    this.groups.set(trait, groups)
    return groups.get(post[trait]) ?? []
  }

  /** How many have this post's title within `distance` of its date. */
  countSameTitleNear(post: PostTraits, distance: number): number {
    const group = this.sharing(post, 'title')
    return lowerBound(group, timeOf(post) + distance + 1) - lowerBound(group, timeOf(post) - distance)
  }

  /** The possible matches for a post: the nearest in time that share each trait, and the nearest in time overall. */
  candidatesFor(post: PostTraits): Set<PostTraits> {
    return new Set([
      ...TRAITS.flatMap((trait) => nearest(this.sharing(post, trait), post, SHARING_REACH)),
      ...(post.date === null ? [] : nearest(this.posts, post, DATE_REACH)),
    ])
  }
}
