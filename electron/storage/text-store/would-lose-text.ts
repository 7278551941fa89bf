import type { PreparedText } from '../../markup/model'
import { readPrepared } from '../../markup/read-prepared'
import { isCharacterWord, wordsOf } from '../../text/words'

const ENDING_WORDS = 20
const STEM_LENGTH = 5
/** An ellipsis or a link says that there is more, whatever the wording. */
const POINTS_TO_MORE = /…|\.{3}|<a /

const stemsOf = (words: string[]): Set<string> => new Set(words.map((word) => word.slice(0, STEM_LENGTH)))

/** A summary may be worded differently from its post, but it shares much of its vocabulary. */
function sharesSubject(edited: string[], stored: string[]): boolean {
  const keywords = stemsOf(edited.filter((word) => word.length > 3 || isCharacterWord(word)))
  return keywords.intersection(stemsOf(stored)).size >= keywords.size / 4
}

/** Whether `edit` is empty, or only an excerpt of the stored text. A rewrite is neither, however short. */
export function wouldLoseText(storedHtml: string, edit: PreparedText): boolean {
  if (!edit.html) return true
  const [stored, edited] = [wordsOf(readPrepared(storedHtml).text), wordsOf(edit.text)]
  if (edited.length >= stored.length) return false
  const isMuchShorter = edited.length < stored.length / 2
  if (edit.looksLikeExcerpt && isMuchShorter && (POINTS_TO_MORE.test(edit.html) || sharesSubject(edited, stored)))
    return true
  if (!edit.looksLikeExcerpt && edited.length > stored.length * 0.8) return false
  if (edited.length >= stored.length * 0.9) return false
  const whole = stored.join(' ')
  // An edit that keeps most of the post and its ending has only had a passage removed.
  const keepsEnding = edited.length > stored.length / 2 && whole.endsWith(edited.slice(-ENDING_WORDS).join(' '))
  if (keepsEnding && !edit.looksLikeExcerpt && !whole.includes(edited.join(' '))) return false
  // An excerpt may begin with a label, and end in half a word and an invitation to read on.
  return whole.includes(edited.slice(Math.floor(edited.length * 0.15), Math.ceil(edited.length * 0.6)).join(' '))
}
