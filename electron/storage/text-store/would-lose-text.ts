import type { PreparedText } from '../../markup/model'
import { readPrepared } from '../../markup/read-prepared'
import { isCharacterWord, wordsOf } from '../../text/words'

const ENDING_WORDS = 20
const STEM_LENGTH = 5
/** An ellipsis or a link says that there is more, whatever the wording. */
const LEADS_ON = /…|\.{3}|<a /

const stemsOf = (words: string[]): Set<string> => new Set(words.map((word) => word.slice(0, STEM_LENGTH)))

/** A summary may be written apart from its post, but uses its words. */
function sharesSubject(edited: string[], stored: string[]): boolean {
  const telling = stemsOf(edited.filter((word) => word.length > 3 || isCharacterWord(word)))
  return telling.intersection(stemsOf(stored)).size >= telling.size / 4
}

/** Whether `edit` is nothing, or only an excerpt of the stored text. A rewrite is neither, however short. */
export function wouldLoseText(storedHtml: string, edit: PreparedText): boolean {
  if (!edit.html) return true
  const [stored, edited] = [wordsOf(readPrepared(storedHtml).text), wordsOf(edit.text)]
  if (edited.length >= stored.length) return false
  const isMuchShorter = edited.length < stored.length / 2
  if (edit.looksLikeExcerpt && isMuchShorter && (LEADS_ON.test(edit.html) || sharesSubject(edited, stored))) return true
  if (!edit.looksLikeExcerpt && edited.length > stored.length * 0.8) return false
  if (edited.length >= stored.length * 0.9) return false
  const whole = stored.join(' ')
  // What keeps most of the post and its ending has only had a passage taken out.
  const keepsEnding = edited.length > stored.length / 2 && whole.endsWith(edited.slice(-ENDING_WORDS).join(' '))
  if (keepsEnding && !edit.looksLikeExcerpt && !whole.includes(edited.join(' '))) return false
  // An excerpt may begin with a label, and end in half a word and an invitation to read on.
  return whole.includes(edited.slice(Math.floor(edited.length * 0.15), Math.ceil(edited.length * 0.6)).join(' '))
}
