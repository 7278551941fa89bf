import { foldText } from '../../shared/fold'

/** From a folded name to its month, 0 to 11. */
type Months = Map<string, number>

/** In order of priority, for words that name different months in different languages. */
const COMMON_LOCALES =
  'en de fr es it pt nl sv da nb pl cs sk ru uk bg tr el hu ro fi ca id hr sl et lt lv ar he'.split(' ')
/** Locales with no two-letter code. The Levant and the Maghreb, for example, have their own names for the months. */
const EXTRA_LOCALES = 'ar-SY ar-DZ ar-MA fa-AF sr-Latn uz-Cyrl bs-Cyrl fil ckb ast ceb kab'.split(' ')
const EXTRA_SPELLINGS: Months = new Map(Object.entries({ mrz: 2, maerz: 2, mrt: 2, fev: 1, fevr: 1, sept: 8 }))

const STYLES: Intl.DateTimeFormatOptions[] = [
  { month: 'long' },
  { month: 'short' },
  { month: 'long', day: 'numeric' },
  { month: 'short', day: 'numeric' },
]

/**
 * The words under which a month's name is looked up: the whole phrase joined, for names such as "ต.ค." and "Meán
 * Fómhair", and then each word, last first.
 */
function spellingsOf(phrase: string): string[] {
  const words = phrase.match(/[\p{L}\p{M}]+/gu) ?? []
  // Two Latin or Cyrillic letters are a preposition or a weekday, unless they stand alone as the Catalan "ag." does.
  if (/^\s*\p{L}{2}\.\s*$/u.test(phrase)) return words
  const isTooShort = /^(?:.|[\p{sc=Latin}\p{sc=Cyrillic}]{2})?$/u
  return [words.join(''), ...words.toReversed()].filter((word) => !isTooShort.test(word))
}

function loadMonths(locale: string): Months {
  const names = STYLES.flatMap((style) => {
    const format = new Intl.DateTimeFormat(locale, { ...style, calendar: 'gregory', timeZone: 'UTC' })
    return Array.from({ length: 12 }, (_, month) => {
      const name = format.formatToParts(Date.UTC(2001, month, 15)).find(({ type }) => type === 'month')
      return spellingsOf(foldText(name?.value ?? '')).map((word) => ({ word, month }))
    }).flat()
  })
  // A word that is in the names of several months, such as "month", is dropped.
  const unshared = names.filter((one) => names.every(({ word, month }) => word !== one.word || month === one.month))
  return new Map(unshared.map(({ word, month }) => [word, month]))
}

const loaded = new Map<string, Months>()

/** Loading a locale's names is slow, so it is done on first use. */
function monthsIn(locale: string): Months {
  const months = loaded.get(locale) ?? loadMonths(locale)
  loaded.set(locale, months)
  return months
}

let allLocales: string[] | undefined

/** `Intl` cannot list its languages, so it is asked about every two-letter code. */
function everyLocale(): string[] {
  const letters = 'abcdefghijklmnopqrstuvwxyz'.split('')
  return (allLocales ??= Intl.DateTimeFormat.supportedLocalesOf([
    ...letters.flatMap((first) => letters.map((second) => first + second)),
    ...EXTRA_LOCALES,
  ]))
}

function localeOf(language: string | null | undefined): string[] {
  const code = /^[a-z]{2,3}(?![a-z])/.exec(language?.trim().toLowerCase() ?? '')?.[0]
  return code ? Intl.DateTimeFormat.supportedLocalesOf(code) : []
}

/**
 * Some servers abbreviate more than `Intl` does, such as "Lok" for "lokakuu". The prefix must match exactly one month.
 */
function monthWithPrefix(word: string, locales: string[]): number | undefined {
  const names = locales.flatMap((locale) => [...monthsIn(locale)])
  const [month, other] = new Set(names.filter(([name]) => name.startsWith(word)).map(([, each]) => each))
  return other === undefined ? month : undefined
}

function monthNamed(word: string, locales: string[]): number | undefined {
  return locales
    .values()
    .map((locale) => monthsIn(locale).get(word))
    .find((month) => month !== undefined)
}

/** 0 to 11, for a folded word in English or another common language. */
export const commonMonth = (word: string): number | undefined =>
  EXTRA_SPELLINGS.get(word) ?? monthNamed(word, COMMON_LOCALES)

const WEEKDAY = /^\s*([\p{L}\p{M}.' -]+)[,،]\s*(?=\d\d?\W+\p{L})/u
const ENGLISH_WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)/
const DAY_AND_YEAR = /^\D*(?:\d\d?\D+\d{4}|\d{4}\D+\d\d?)\D*$/

/**
 * The month that a folded date names, 0 to 11. `language` is the one that its document declares, which tells the
 * Croatian "listopad" from the Polish one.
 */
export function monthIn(date: string, language?: string | null): number | undefined {
  const weekday = WEEKDAY.exec(date)?.[1]
  // "mar" is also Tuesday in several languages, so the weekday is left out, and a later word wins.
  const words = date.replace(WEEKDAY, '').split(/\d+/).toReversed().flatMap(spellingsOf)
  const firstFound = (monthOf: (word: string) => number | undefined): number | undefined =>
    words
      .values()
      .map(monthOf)
      .find((month) => month !== undefined)

  const inEnglish = (word: string): number | undefined => monthNamed(word, ['en'])
  const inOwnLanguage = (word: string): number | undefined =>
    monthNamed(word, localeOf(language)) ?? monthWithPrefix(word, localeOf(language))
  // Most feeds in any language have English dates. "Mar" is November only after a Finnish weekday.
  const [first, second] =
    weekday && !ENGLISH_WEEKDAY.test(weekday) ? [inOwnLanguage, inEnglish] : [inEnglish, inOwnLanguage]
  const likely = firstFound((word) => first(word) ?? second(word) ?? commonMonth(word))
  // Nearly any word is the start of a month's name in some language, so rarer languages are tried only if the text has
  // a day and a year.
  if (likely !== undefined || !DAY_AND_YEAR.test(date)) return likely
  return (
    firstFound((word) => monthNamed(word, everyLocale())) ??
    (weekday
      ? firstFound((word) => monthWithPrefix(word, COMMON_LOCALES) ?? monthWithPrefix(word, everyLocale()))
      : undefined)
  )
}
