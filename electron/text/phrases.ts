import { foldText } from '../../shared/fold'
import { wordsOf } from './words'

/** Commas separate the phrases, except inside quotation marks or a number. */
const PHRASE = /(?:["“”„«»][^"“”„«»]*["“”„«»]|(?<=\d),(?=\d{3}(?!\d))|[^,，、،\n])+/g

/** A text to search. It caches its folded form and its words, because several rules may search it. */
export class Haystack {
  #folded: string | undefined
  #words: string | undefined

  constructor(readonly text: string) {}

  get folded(): string {
    return (this.#folded ??= foldText(this.text))
  }

  /** The words, each with a space on both sides. */
  get words(): string {
    return (this.#words ??= ` ${wordsOf(this.text).join(' ')} `)
  }
}

export type Finder = (text: Haystack) => boolean

/** Finds these characters anywhere, without regard to case or accents. */
export function substringFinder(part: string): Finder {
  const wanted = foldText(part)
  return ({ folded }) => folded.includes(wanted)
}

/**
 * The definite article, alone or after "and", "so", "with", "like" or "for". Arabic writes all of these as prefixes.
 */
const ARABIC_ARTICLE = '[وف]?(?:[بك]?ال|لل)'
/** The Hebrew definite article, alone or after "and", "that", "from" or "when". */
const HEBREW_ARTICLE = 'ו?(?:ש|מ|כש)?ה'

/** A pattern that matches a folded word with or without the definite article as its prefix. */
function withArticle(word: string): string {
  if (/^\p{sc=Arabic}{2}/u.test(word)) {
    // The rule's word may have the article already, or only begin with the same letters.
    const afterPreposition = word.startsWith('ال') ? `|${ARABIC_ARTICLE}${word.slice(2)}` : ''
    return `(?:(?:${ARABIC_ARTICLE})?${word}${afterPreposition})`
  }
  // Adding the article to a two-letter word would too often spell a different word.
  return /^\p{sc=Hebrew}{3}/u.test(word) ? `(?:${HEBREW_ARTICLE})?${word}` : word
}

/** Symbols that are part of a name, as in .NET, #rust, @ada, $5, Disney+ and 100%. */
const SYMBOL_BEFORE = /^[.#@\p{Sc}](?=[\p{L}\p{N}])/u
const SYMBOL_AFTER = /(?<=[\p{L}\p{N}])[+%\p{Sc}]$/u

/** Splitting a phrase into words drops its symbols, so these patterns check for them in the folded text. */
function symbolPatterns(phrase: string, words: string[]): RegExp[] {
  const [before, after] = [SYMBOL_BEFORE, SYMBOL_AFTER].map((sign) => sign.exec(foldText(phrase))?.[0])
  const end = phrase.endsWith('*') && words.length === 1 ? '' : '(?![a-z\\d])'
  return [
    ...(before ? [new RegExp(`[${before}]${words[0]}${/^[a-z\d]/.test(words[0] ?? '') ? end : ''}`, 'u')] : []),
    ...(after ? [new RegExp(`(?<![a-z\\d])${words.at(-1)}${after === '+' ? '' : ' ?'}[${after}]`, 'u')] : []),
  ]
}

/**
 * Makes ".NET" match ASP.NET but not example.net: after a letter, the name must be in capitals or spelled as in the
 * rule.
 */
function dottedNameFinder(phrase: string): Finder {
  const name = /^\.[\p{L}\p{N}]+/u.exec(phrase)?.[0]
  if (!name) return () => true
  const alone = new RegExp(`(?<![a-z\\d])[.]${wordsOf(name)[0] ?? ''}`)
  return ({ text, folded }) => alone.test(folded) || text.includes(name) || text.includes(name.toUpperCase())
}

function phraseFinder(written: string): Finder {
  const phrase = written.replace(/^["“”„«»](.+)["“”„«»]$/, '$1')
  const words = wordsOf(phrase)
  // A phrase with no words, such as "$", is searched for as a substring.
  if (words.length === 0) return substringFinder(phrase)
  // Words hold no ASCII punctuation, so they need no escaping.
  const wanted = new RegExp(` ${words.map(withArticle).join(' ')}${phrase.endsWith('*') ? '' : ' '}`)
  const symbols = symbolPatterns(phrase, words)
  const hasDottedName = dottedNameFinder(phrase)
  const stem = (words[0] ?? '').replace(/^ال/, '')
  // The substring test comes first, because splitting a text into words is far slower.
  return (text) =>
    text.folded.includes(stem) &&
    symbols.every((word) => word.test(text.folded)) &&
    hasDottedName(text) &&
    wanted.test(text.words)
}

/** Finds any of a list of words and phrases, as whole words. A final `*` matches any ending. */
export function phrasesFinder(list: string): Finder {
  const phrases = (list.match(PHRASE) ?? []).map((phrase) => phrase.trim()).filter(Boolean)
  const finders = (phrases.length > 0 ? phrases : [list]).map(phraseFinder)
  return (text) => finders.some((finds) => finds(text))
}
