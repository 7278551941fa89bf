import type { PreparedText } from '../model'
import { pictureName } from '../pictures'
import { titlesMatch } from './page-titles'
import { isWall } from './walls'
import { wordsOf } from '../../text/words'
import { pairsOf, shareContained, shareFound } from './word-overlap'

export interface FoundPost {
  text: PreparedText
  /** Every title that the page gives itself. */
  titles: string[]
  listsPosts: boolean
  /** Whether the page marks some of itself as for subscribers. */
  hasPaywall: boolean
  /** Whether the post's address redirected to a page with another slug, as often happens with deleted posts. */
  wasRedirectedAway: boolean
}

/** What is known of a post before its page is read. */
export interface KnownPost {
  title: string
  text: string
  pictures: string[]
  /** Whether it is a link post: its address is on another site, and its title and text comment on that page. */
  isLink: boolean
  /** Whether the feed gives no text, or only links such as "Comments". */
  isOnlyLink: boolean
}

const MIN_WORDS = 30
const OPENING_WORDS = 80
/** A feed text longer than this is the post or its opening, and not a separately written summary. */
const LONGEST_SUMMARY = 150

const significantWords = (words: string[]): string[] => words.filter((word) => word.length > 3 || word > '\u0e00')

/**
 * Whether a page is the target of a post that has none of its text. Titles are not compared, because link blogs reword
 * them.
 */
function isLinkedPage({ text: found, listsPosts, wasRedirectedAway }: FoundPost, post: KnownPost): boolean {
  const [known, words] = [wordsOf(post.text), wordsOf(found.text)]
  if (wasRedirectedAway || (listsPosts && !post.isLink) || (words.length < MIN_WORDS && found.pictures.length === 0))
    return false
  if (post.isOnlyLink) return true
  // A link post's comments share the page's subject, and may quote it.
  return (
    post.isLink &&
    shareContained(words, known) < 0.5 &&
    shareFound(significantWords([...wordsOf(post.title), ...known]), words) >= 0.25
  )
}

/** Whether the text found on a page is the post, and more of it than the feed gave. */
export function isBetterText(page: FoundPost, post: KnownPost): boolean {
  const { text: found, titles, listsPosts, hasPaywall } = page
  const [known, words, title] = [wordsOf(post.text), wordsOf(found.text), wordsOf(post.title)]
  if (isWall(found.text, post, hasPaywall)) return false
  const hasMorePictures = found.pictures.length > post.pictures.length && words.length >= known.length * 0.9
  if (isLinkedPage(page, post)) return true
  if (words.length < known.length * 1.1 + 10 && !hasMorePictures) return false
  if (known.length > LONGEST_SUMMARY && shareContained(known, words) < 0.7) return false

  const opening = known.slice(0, OPENING_WORDS)
  const start = words.slice(0, 5 * OPENING_WORDS)
  const continuesExcerpt = opening.length >= 5 && shareFound(pairsOf(opening), pairsOf(start)) >= 0.5
  // A separately written summary shares only its subject with the post.
  const topic = significantWords([...title, ...opening])
  const onTopic = shareFound(topic, start)

  if (!titles.some((pageTitle) => titlesMatch(pageTitle, post.title))) {
    return !listsPosts && (continuesExcerpt || (topic.length >= 6 && onTopic >= 0.6))
  }
  if (continuesExcerpt) return true
  if (known.length < 15) {
    // If the page lacks the feed's picture, as of a comic, its text may be only boilerplate.
    const names = new Set(found.pictures.map(pictureName))
    if (post.pictures.length === 0 || post.pictures.some((url) => names.has(pictureName(url)))) return true
    return onTopic >= 0.5 && (found.pictures.length > 0 || found.words >= 100)
  }
  return onTopic >= 0.15
}
