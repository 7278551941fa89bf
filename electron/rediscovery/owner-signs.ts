import { foldText } from '../../shared/fold'
import { DAY } from '../../shared/time'
import type { PostKey } from '../feed/model'
import { siteOf } from '../http/addresses'
import { type PackedText, unpack } from '../text/packed-text'

// Compares a blog's new posts with its earlier ones, for signs that someone else wrote them. No single sign is proof:
// blogs fall silent, change their engine and have guests.

export type SignedPost = Pick<PostKey, 'url' | 'title' | 'date'> & { author: string; html?: PackedText }

/** Fewer posts do not show what is usual for a blog. */
const MIN_EARLIER_POSTS = 3
/** With fewer, a blog may not yet have used all its sections or languages. */
const MIN_SETTLED_POSTS = 10
/** The share of posts that makes a habit, or a break with one. */
const MOST = 0.8
/** A domain that has lapsed takes about this long to reach a new owner. */
export const MIN_SILENCE = 60 * DAY
const MIN_FLOOD_POSTS = 3
/** How many times the blog's usual rate makes a flood. */
const FLOOD_FACTOR = 10

/** What blog engines call an author who has given no name. */
const NO_NAME = /^(?:|admin(?:istrator)?|editor|unknown|anonymous)$/i

const SCRIPTS = [
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u,
  /\p{sc=Hangul}/u,
  /\p{sc=Cyrillic}/u,
  /\p{sc=Arabic}/u,
  /\p{sc=Hebrew}/u,
  /\p{sc=Thai}/u,
  /\p{sc=Devanagari}/u,
]

const holdsForMost = <Item>(items: Item[], test: (item: Item) => boolean): boolean =>
  items.length > 0 && items.filter(test).length >= items.length * MOST

/** Whether a post breaks one of the blog's habits. */
type HabitTest = (post: SignedPost) => boolean

/** `/2024/05/tides.html` has the form `/0/0/a.html`. Nested categories count as one name. */
function formOf(url: string): string {
  const { pathname, searchParams } = new URL(url)
  const parts = pathname.replace(/\/index\.html?$/, '').match(/[^/]+/g) ?? []
  const form = parts.map((part) => (/^\d+$/.test(part) ? '/0' : '/a')).join('')
  const extension = /\.(?:html?|php|aspx?)$/.exec(parts.at(-1) ?? '')?.[0] ?? ''
  return form.replace(/(?:\/a)+/g, '/a') + extension + (parts.length === 0 && searchParams.size > 0 ? '?' : '')
}

/** The first part of a post's path, such as `blog`, unless that is a year or the post's own name. */
const sectionOf = (url: string): string => /^\/([^/\d]+)\/./.exec(new URL(url).pathname)?.[1] ?? ''

function linkHabit(earlier: SignedPost[]): HabitTest {
  const urls = earlier.flatMap(({ url }) => url ?? [])
  const sites = new Set(urls.map(siteOf))
  // A link blog's posts lead anywhere.
  if (urls.length < MIN_EARLIER_POSTS || sites.size > Math.max(2, urls.length / 10)) return () => false
  const [forms, sections] = [new Set(urls.map(formOf)), new Set(urls.map(sectionOf))]
  const hasOneSection = sections.size === 1 && urls.length >= MIN_SETTLED_POSTS
  return ({ url }) =>
    url !== null &&
    (!sites.has(siteOf(url)) || !forms.has(formOf(url)) || (hasOneSection && !sections.has(sectionOf(url))))
}

/** Servers spell an author in their own ways, such as with or without an address, so one shared word is a match. */
const nameWords = ({ author }: SignedPost): string[] => foldText(author).match(/[\p{L}\p{M}\d]{2,}/gu) ?? []

function authorHabit(earlier: SignedPost[]): HabitTest {
  const signed = earlier.filter((post) => nameWords(post).length > 0)
  const writers = new Set(signed.map(({ author }) => author))
  // Where many people write, a new name is no surprise.
  if (signed.length < MIN_EARLIER_POSTS || writers.size > Math.max(1, signed.length / 5)) return () => false
  const known = new Set(signed.flatMap(nameWords))
  return (post) => nameWords(post).length > 0 && !nameWords(post).some((word) => known.has(word))
}

/** Blogs in every language have some titles in Latin letters, so the text must lack their script too. */
function scriptHabit(earlier: SignedPost[]): HabitTest {
  if (earlier.length < MIN_SETTLED_POSTS) return () => false
  const uses = (script: RegExp): number => earlier.filter(({ title }) => script.test(title)).length
  const unused = SCRIPTS.filter((script) => uses(script) === 0)
  const usual = SCRIPTS.filter((script) => uses(script) >= earlier.length * MOST)
  return ({ title, html = '' }) => {
    const letters = title.match(/\p{L}/gu) ?? []
    const isTitleIn = (script: RegExp): boolean =>
      letters.filter((each) => script.test(each)).length * 2 > letters.length
    return unused.some(isTitleIn) || usual.some((script) => !script.test(title + unpack(html)))
  }
}

const habitsOf = (earlier: SignedPost[]): HabitTest[] => [linkHabit, authorHabit, scriptHabit].map((of) => of(earlier))

/** The posts that break any of the blog's habits. */
export function unlikeEarlier<Post extends SignedPost>(earlier: SignedPost[], posts: Post[]): Post[] {
  const habits = habitsOf(earlier)
  return posts.filter((post) => habits.some((isBrokenBy) => isBrokenBy(post)))
}

const datesOf = (posts: SignedPost[]): number[] => posts.flatMap(({ date }) => date ?? []).toSorted((a, b) => a - b)
const intervalsOf = (dates: number[]): number[] => dates.slice(1).map((date, place) => date - (dates[place] as number))
const meanInterval = (dates: number[]): number => ((dates.at(-1) ?? 0) - (dates[0] ?? 0)) / (dates.length - 1)

/** Whether the posts follow a silence longer than any before, come in a flood, or claim a past that the blog lacks. */
function isOddlyTimed(earlier: SignedPost[], posts: SignedPost[]): boolean {
  const [before, dates] = [datesOf(earlier), datesOf(posts)]
  const [first, last] = [before[0], before.at(-1)]
  if (first === undefined || last === undefined || before.length < MIN_EARLIER_POSTS) return false
  const later = dates.filter((date) => date > last)
  const longest = intervalsOf(before).reduce((a, b) => Math.max(a, b), MIN_SILENCE)
  const followsSilence = (later[0] ?? last) - last > longest
  const isFlood = later.length >= MIN_FLOOD_POSTS && meanInterval(later) * FLOOD_FACTOR < meanInterval(before)
  const isBackdated = dates.filter((date) => date > first && date < last).length >= MIN_FLOOD_POSTS
  return followsSilence || isFlood || isBackdated
}

export interface OwnerSigns<Post> {
  /** The posts that the signs apply to. Any others came before them, and are the blog's. */
  suspects: Post[]
  /** How many of the blog's habits they break: the form of its links, its authors, and the script of its titles. */
  brokenHabits: number
  isOddlyTimed: boolean
  /** They are signed by one of the blog's authors, which speaks against a new owner. */
  hasKnownAuthor: boolean
}

/**
 * A sync server may bring the blog's last posts together with a new owner's, so the posts after the longest pause
 * among `fresh` are judged on their own too.
 */
export function ownerSigns<Post extends SignedPost>(earlier: SignedPost[], fresh: Post[]): OwnerSigns<Post> {
  const signsOf = (before: SignedPost[], suspects: Post[]): OwnerSigns<Post> => {
    const habits = before.length < MIN_EARLIER_POSTS ? [] : habitsOf(before)
    const brokenHabits = habits.filter((isBrokenBy) => holdsForMost(suspects, isBrokenBy)).length
    const authors = new Set(before.map(({ author }) => author).filter((author) => !NO_NAME.test(author)))
    const hasKnownAuthor = holdsForMost(suspects, ({ author }) => authors.has(author))
    return { suspects, brokenHabits, isOddlyTimed: isOddlyTimed(before, suspects), hasKnownAuthor }
  }
  const whole = signsOf(earlier, fresh)
  const dates = datesOf(fresh)
  const pauses = intervalsOf(dates)
  const resumedAt = dates[pauses.indexOf(pauses.reduce((a, b) => Math.max(a, b), 0)) + 1] ?? -Infinity
  const { before = [], after = [] } = Object.groupBy(fresh, ({ date }) =>
    date !== null && date < resumedAt ? 'before' : 'after',
  )
  if (before.length === 0) return whole
  const latest = signsOf([...earlier, ...before], after)
  const isOwnFirst = latest.brokenHabits > 0 && unlikeEarlier(earlier, before).length === 0
  return isOwnFirst || latest.brokenHabits > whole.brokenHabits ? latest : whole
}

/** Whether the signs are enough, when the site itself cannot be asked. */
export const pointToStranger = (signs: OwnerSigns<unknown>): boolean =>
  signs.brokenHabits + Number(signs.isOddlyTimed) - Number(signs.hasKnownAuthor) >= 2
