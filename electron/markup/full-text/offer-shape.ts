// Recognises an offer to subscribe in any language by its shape: a few lines after the teaser, on a different subject.
import { wordsOf } from '../../text/words'
import type { PreparedText } from '../model'
import { countWords } from '../plain-text'
import { type Element, findElement, isNamed, parseMarkup, textOf } from '../tree'
import { sharedSubject } from './word-overlap'

const SHORTEST_TEASER = 8
const LONGEST_OFFER = 175
/** The limit if neither paywall markup nor an account link identifies the offer. */
const LONGEST_UNMARKED_OFFER = 100
const MAX_SHARED_SUBJECT = 0.1
const LAST_WORDS = 3
const MAX_ADDED_WORDS = 20

/** Addresses are mostly in English, whatever the site's language. */
const ACCOUNT_ADDRESS =
  /(?<![a-z])(?:log-?in|sign-?(?:in|up)|register|account|subscri\w+|abo|abonn?\w+|checkout|paywall|membership|offers?)(?![a-z])/i
/** As in "Already a subscriber? Sign in." */
const QUESTION_AND_CALL = /[?？؟][^?？؟.。]{3,40}[.。!！]?$/

/** The words of `text` that follow the end of `teaser`, or null if that ending is not found. */
function wordsAfter(teaser: string, text: string): string | null {
  const [known, words] = [wordsOf(teaser), ` ${wordsOf(text).join(' ')} `]
  // A feed may end its teaser with words of its own, such as "Read more".
  for (let end = known.length; end >= Math.max(LAST_WORDS, known.length - MAX_ADDED_WORDS); end--) {
    const ending = ` ${known.slice(end - LAST_WORDS, end).join(' ')} `
    const place = words.indexOf(ending)
    if (place >= 0) return words.slice(place + ending.length).trim()
  }
  return null
}

/** Whether all that a page's text adds to the feed's teaser is shaped like an offer to subscribe. */
export function endsInOffer(
  { html, text, words }: PreparedText,
  post: { title: string; text: string },
  hasPaywall: boolean,
): boolean {
  const gained = words - countWords(post.text)
  if (countWords(post.text) < SHORTEST_TEASER || gained > LONGEST_OFFER) return false
  const rest = wordsAfter(post.text, text)
  if (!rest || sharedSubject(`${post.title} ${post.text}`, rest) > MAX_SHARED_SUBJECT) return false

  const root = parseMarkup(html)
  const leadsToAccount = ({ name, attribs }: Element): boolean =>
    name === 'a' && ACCOUNT_ADDRESS.test(attribs.href ?? '')
  if (hasPaywall || findElement(root, leadsToAccount)) return true
  // The rest of a real post would be in the same container as its first paragraph; an offer has a box of its own.
  const letters = rest.replaceAll(' ', '')
  const holdsRest = (box: Element): boolean =>
    isNamed(box, 'div', 'section', 'aside') &&
    wordsOf(textOf(box)).join('') === letters &&
    !findElement(box, ({ name }) => /^(?:img|pre|table|blockquote|audio|video)$/.test(name))
  return gained <= LONGEST_UNMARKED_OFFER && (QUESTION_AND_CALL.test(text) || !!findElement(root, holdsRest))
}
