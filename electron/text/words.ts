import { foldText } from '../../shared/fold'

/**
 * Characters that each count as a word: emoji, and the scripts that put no spaces between words. A longer word in such
 * a script is searched for as a phrase.
 */
const CHARACTER_WORD = String.raw`[[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]&&[\p{L}\p{N}\p{M}]]\p{Emoji_Presentation}]`
const WORD_CHARACTER = String.raw`[[\p{L}\p{N}\p{M}]--${CHARACTER_WORD}]`

const BEYOND_ASCII = /[\u0080-\uffff]+/g
const CHARACTER_WORD_OR_SEPARATOR = new RegExp(String.raw`(${CHARACTER_WORD})|[^\p{L}\p{N}\p{M}]`, 'gv')
const ONE_CHARACTER_WORD = new RegExp(`^${CHARACTER_WORD}$`, 'v')

/** The endings of C++ and C# are replaced by placeholder words, so that a search can tell them from C. */
const ENDINGS: Record<string, string> = { '++': ' ⧺ ', '#': ' ♯ ' }
const ENDING = /(?:\+\+|#)(?<=[a-z](?:\+\+|#))(?![a-z])/g

/** Matches a word in text that has not been folded. */
export const WRITTEN_WORD = new RegExp(
  String.raw`${CHARACTER_WORD}[\u3099\u309a\uff9e\uff9f]?|${WORD_CHARACTER}[${WORD_CHARACTER}\u00ad\u200c\u200d]{0,1000}(?:(?:\+\+|#)(?![a-zA-Z]))?`,
  'gv',
)

export const isCharacterWord = (word: string): boolean => ONE_CHARACTER_WORD.test(word)

const spaceRun = (run: string): string =>
  run.replace(CHARACTER_WORD_OR_SEPARATOR, (_, character?: string) => (character ? ` ${character} ` : ' '))

/** Folds text so that only ASCII punctuation and spaces separate its words, as SQLite's `ascii` tokenizer expects. */
export function spaceWords(text: string): string {
  const isAscii = Buffer.byteLength(text) === text.length
  const spaced = isAscii ? text.toLowerCase() : foldText(text).replace(BEYOND_ASCII, spaceRun)
  return spaced.includes('++') || spaced.includes('#') ? spaced.replace(ENDING, (end) => ENDINGS[end] ?? end) : spaced
}

/** The folded words of a text. */
export const wordsOf = (text: string): string[] => spaceWords(text).match(/[a-z0-9\u0080-\uffff]+/g) ?? []
