import type { PostKey } from '../../feed/model'
import { comparableTitle } from '../../text/comparable'
import { ENGINE_SHIFT } from './likeness'
import { matchPosts } from './match-posts'
import { isStandingPage, reliableDates } from './news'

/** Markup differs between feed formats, so a text with this share of the words still counts as the same length. */
const SAME_LENGTH = 0.9
/** A post that loses half of its words, and this many at least, has been cut. */
const CUT_WORDS = 50
/** Feeds of different names and lengths that share fewer posts may be a blog and one of its categories. */
const TWIN_POSTS = 5
/** The first post of a new WordPress, Jekyll, Hexo, Hugo or Ghost site. */
const SAMPLE_POST = /^(?:hello world|welcome to (?:jekyll|ghost)|my first post|first post|coming soon)$/

export interface ComparedPost extends PostKey {
  /** `null` where it was not counted. */
  words: number | null
  /** The feed once had it, and has dropped it. */
  withdrawn?: boolean
}

export interface Comparison {
  /** How many of the candidate's `total` posts the old feed has too. */
  shared: number
  total: number
  /** The candidate's posts that the old feed never had, from the period that it covers. */
  extra: number
  /** Posts of the old feed, newer than the candidate's oldest, that the candidate does not have. */
  lacking: number
  /** The shared posts have less text. */
  shorter: boolean
  newer: boolean
}

interface Pair {
  post: ComparedPost
  twin: ComparedPost
}

function isCut({ post, twin }: Pair): boolean {
  const [has, had] = [post.words ?? 0, twin.words ?? 0]
  return has * 2 < had && had - has >= CUT_WORDS
}

/**
 * Whether a match proves nothing: unrelated sites may both have an "About" or a "Hello world", though rarely with the
 * same date.
 */
export function isGenericMatch({ post, twin }: Record<keyof Pair, PostKey>): boolean {
  const sameDate = post.date !== null && twin.date !== null && Math.abs(post.date - twin.date) <= ENGINE_SHIFT
  return !sameDate && (isStandingPage(post) || SAMPLE_POST.test(comparableTitle(post.title)))
}

/** One feed's side of a comparison. */
function sideOf(posts: ComparedPost[], paired: Set<ComparedPost>) {
  const dates = reliableDates(posts)
  const known = dates.filter((date) => date !== null)
  const [first, last] = [posts.findIndex((post) => paired.has(post)), posts.findLastIndex((post) => paired.has(post))]
  const unpaired = posts
    .map((post, place) => ({ post, date: dates[place] ?? null, between: place > first && place < last }))
    .filter(({ post }) => !paired.has(post) && !post.withdrawn && !isStandingPage(post))
  return {
    oldest: known.reduce((a, b) => Math.min(a, b), Infinity),
    newest: known.reduce((a, b) => Math.max(a, b), -Infinity),
    /**
     * Counts the posts in a period that the other feed lacks. An undated post counts if it is listed between two shared
     * ones.
     */
    countUnpaired: (inPeriod: (date: number) => boolean): number =>
      unpaired.filter(({ date, between }) => (date === null ? between : inPeriod(date))).length,
    hasUnpairedAfter: (time: number): boolean => unpaired.some(({ date }) => date !== null && date > time),
  }
}

/** Compares two feeds, pairing their posts as ingest would. `oldPosts` has no gaps from `coveredSince` on. */
export function comparePosts(
  oldPosts: ComparedPost[],
  newPosts: ComparedPost[],
  coveredSince: number | null,
): Comparison {
  const matches = matchPosts(oldPosts, newPosts, { moved: true })
  const posts = newPosts.filter((_, place) => matches[place] !== 'repeat')
  const found = newPosts.flatMap((post, place): Pair[] => {
    const match = matches[place]
    return typeof match === 'number' ? [{ post, twin: oldPosts[match] as ComparedPost }] : []
  })
  const pairs = found.every(isGenericMatch) ? [] : found
  const old = sideOf(oldPosts, new Set(pairs.map(({ twin }) => twin)))
  const candidate = sideOf(posts, new Set(pairs.map(({ post }) => post)))

  const counted = pairs.filter(({ post, twin }) => post.words !== null && twin.words !== null)
  const words = (side: keyof Pair): number => counted.reduce((sum, pair) => sum + (pair[side].words ?? 0), 0)
  const from = Math.max(old.oldest, coveredSince ?? -Infinity)
  return {
    shared: pairs.length,
    total: posts.length,
    extra: candidate.countUnpaired((date) => date >= from && date <= old.newest),
    lacking:
      posts.length === 0
        ? oldPosts.filter((post) => !post.withdrawn).length
        : old.countUnpaired((date) => date > candidate.oldest),
    shorter: words('post') < words('twin') * SAME_LENGTH || counted.some(isCut),
    newer: candidate.hasUnpairedAfter(old.newest),
  }
}

type Titled = { title: string; posts: ComparedPost[] }

/** The same posts in two formats, such as a blog's RSS and Atom feeds. One may reach further back. */
export function areTwins(a: Titled, b: Titled): boolean {
  if (a.posts.length === 0 || b.posts.length === 0) return a.posts.length === b.posts.length && a.title === b.title
  const { shared, extra, lacking, newer } = comparePosts(a.posts, b.posts, null)
  const alike = a.posts.length === b.posts.length || comparableTitle(a.title) === comparableTitle(b.title)
  return shared >= (alike ? 1 : TWIN_POSTS) && extra === 0 && !newer && lacking === 0
}
