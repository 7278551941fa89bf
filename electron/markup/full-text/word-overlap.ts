import { isCharacterWord, wordsOf } from '../../text/words'
import { shareFound } from './page-titles'

const STEM_LENGTH = 5
/** Japanese writes its grammar in hiragana, so any two texts share those. */
const HIRAGANA = /\p{sc=Hiragana}/u

/** The beginnings of a text's longer words, or its pairs of characters in a script that has no spaces. */
function stemsOf(text: string): string[] {
  const words = wordsOf(text)
  return words.flatMap((word, at) => {
    if (!isCharacterWord(word)) return word.length >= STEM_LENGTH ? [word.slice(0, STEM_LENGTH)] : []
    const next = words[at + 1] ?? ''
    return isCharacterWord(next) && !HIRAGANA.test(word + next) ? [word + next] : []
  })
}

/** The share of `text`'s vocabulary that is also in `other`, from 0 to 1. Works in any language. */
export const sharedSubject = (text: string, other: string): number => shareFound(stemsOf(text), stemsOf(other))
