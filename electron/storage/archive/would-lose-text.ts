import type { PreparedText } from '../../article/model'
import { readPrepared } from '../../article/plain-text'
import { wordsOf } from '../../article/words'

/** Whether `edit` is nothing, or only an excerpt of the stored text. A rewrite is neither, however short. */
export function wouldLoseText(storedHtml: string, edit: PreparedText): boolean {
  if (!edit.html) return true
  const [stored, edited] = [wordsOf(readPrepared(storedHtml).text), wordsOf(edit.text)]
  if (edited.length >= stored.length) return false
  // A summary need share no wording with its post.
  if (edit.looksLikeExcerpt && edited.length < stored.length / 2) return true
  if (!edit.looksLikeExcerpt && edited.length > stored.length * 0.8) return false
  // An excerpt may end in half a word and an invitation to read on.
  const opening = edited.slice(0, Math.ceil(edited.length * 0.6))
  return edited.length < stored.length * 0.9 && stored.join(' ').includes(opening.join(' '))
}
