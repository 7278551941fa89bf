import { isCharacterWord, wordsOf } from '../../text/words'

/** The share of the distinct `wanted` items that are in `among`, from 0 to 1. */
export function shareFound(wanted: string[], among: string[]): number {
  const [distinct, present] = [new Set(wanted), new Set(among)]
  return distinct.size === 0 ? 0 : distinct.intersection(present).size / distinct.size
}

export const pairsOf = (words: string[]): string[] => words.slice(1).map((word, at) => `${words[at]} ${word}`)

/** The share of `part` that is in `whole`, from 0 to 1. Words are compared in pairs, so their order matters. */
export const shareContained = (part: string[], whole: string[]): number =>
  part.length < 2 ? shareFound(part, whole) : shareFound(pairsOf(part), pairsOf(whole))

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
