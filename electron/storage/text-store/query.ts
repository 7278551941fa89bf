import { type Filter, parseMentions, parseSearch } from '../../../shared/search'
import { isCharacterWord, wordsOf } from '../../text/words'

/** Words that must stand together, in this order. */
export interface Term {
  words: string[]
  /** Whether the last word may be the beginning of a longer one. */
  isPrefix: boolean
}

/** A quotation, closed or still being typed, or a run without spaces. */
const PART = /["“”„«»「」]([^"“”„«»「」]*)(["“”„«»「」]?)|[^\s"“”„«»「」]+/g
const ENDS_IN_WORD = /[\p{L}\p{N}\p{M}*]$/u

/** The words that a search asks for, without its operators. */
export function parseQuery(search: string): Term[] {
  const terms = new Map<string, Term>()
  for (const [part, quoted, closing] of parseSearch(search).text.matchAll(PART)) {
    const words = wordsOf(quoted ?? part)
    const last = words.at(-1)
    if (!last) continue
    // A one-letter prefix matches too many words to be useful.
    const mayBePrefix = last.length > 1 && !isCharacterWord(last)
    const term = { words, isPrefix: mayBePrefix && !closing && ENDS_IN_WORD.test(part) }
    // A pasted paragraph repeats the commonest words, which are the slowest to look up.
    terms.set(patternOf(term), term)
  }
  return [...terms.values()]
}

/** The substring to look for in folded words that are joined, and surrounded, by spaces. */
export const patternOf = ({ words, isPrefix }: Term): string => ` ${words.join(' ')}${isPrefix ? '' : ' '}`

/** Words hold no punctuation, so nothing that was typed can act as FTS5 syntax. */
export const matchExpression = (terms: Term[]): string =>
  terms.map(({ words, isPrefix }) => `"${words.join(' ')}"${isPrefix ? '*' : ''}`).join(' AND ')

const anyOf = (expressions: string[]): string => expressions.join(' OR ')

/** Every word that a search may have matched in a text, with those that `OR` joins. */
export const termsToMark = (search: string): Term[] => parseQuery(parseMentions(search).text)

/** `termsToMark`, plus the words that `title:` asks for. */
export const termsToMarkInTitle = (search: string): Term[] => [
  ...termsToMark(search),
  ...parseMentions(search)
    .filters.flatMap((filter) => (filter.operator === 'title' && !filter.not ? [wordsOf(filter.value)] : []))
    .filter((words) => words.length > 0)
    .map((words) => ({ words, isPrefix: true })),
]

function phrase(typed: string, column: string, isPrefix: boolean): string[] {
  const words = wordsOf(typed)
  return words.length > 0 ? [column + matchExpression([{ words, isPrefix }])] : []
}

const phrasesIn = (filters: Filter[], column: 'author' | 'title', not: boolean): string[] =>
  filters.flatMap((filter) =>
    filter.operator === column && filter.not === not ? phrase(filter.value, `${column}:`, !not) : [],
  )

/** Two FTS5 expressions, either of which may be '': the `title:` and `author:` conditions, and the negated terms. */
export function parseRestrictions(search: string): { fields: string; unwanted: string } {
  const { filters, without } = parseSearch(search)
  // An article has one author, so of several any will do.
  const authors = anyOf(phrasesIn(filters, 'author', false))
  const fields = [...phrasesIn(filters, 'title', false), ...(authors ? [`(${authors})`] : [])]
  const unwanted = [
    ...phrasesIn(filters, 'author', true),
    ...phrasesIn(filters, 'title', true),
    ...without.flatMap((words) => phrase(words, '', false)),
  ]
  return { fields: fields.join(' AND '), unwanted: anyOf(unwanted) }
}

/** The FTS5 expression that results are scored against, or ''. */
export const rankingExpression = (search: string): string =>
  anyOf([
    ...termsToMark(search).map((term) => matchExpression([term])),
    ...phrasesIn(parseMentions(search).filters, 'title', false),
  ])
