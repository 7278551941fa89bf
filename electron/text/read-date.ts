import { MINUTE, SECOND } from '../../shared/time'
import { zoneOffset } from './zone-abbreviations'
import { foldText } from '../../shared/fold'
import { monthIn } from './month-names'
import { namedOffset } from './named-zone'

type Day = [year: number, month: number, day: number]

const LONGEST_DATE = 100
/** The two spellings that `Date.parse` is specified to read, and that most feeds use. */
const STANDARD =
  /^(?:\d{4}-\d\d-(?:[01]\d|2[0-8])T\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)|[A-Z][a-z]{2}, (?:[01]\d|2[0-8]) (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) 2\d{3} \d\d:\d\d:\d\d (?:GMT|[+-]\d{4}))$/
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:t?(\d\d):?(\d\d):?(\d\d)?)?(?!\d)/
const TIME =
  /(?<!\d)(\d{1,2})[:h](\d{1,2})(?::(\d{1,2})(?:[.,:](\d+))?)?(?:\s*([ap])\.?m\b\.?)?|(?<!\d)(\d{1,2})\s*([ap])\.?m\b/
const OFFSET = /(?:^|[\sa-z])([+-])\s?(\d{1,2}):?(\d\d)?(?![\d-])/
/** A plus sign that went through a URL decoder is a space. */
const UNSIGNED_OFFSET = /(?<=\d:\d\d) +(?=(?:0\d|1[0-4]):?(?:00|30|45)$)/

/** Which comes first in a date such as 07/05/2024. */
export type DayOrder = 'day' | 'month'

const YEAR_LAST = /(?<![\d:/.-])(\d\d?)[/.-]\s?(\d\d?)[/.-]\s?(?:\d{4}|\d\d)(?![\d:])/
/** Plain `en` is not listed: many programs write it by default, whatever the author's country. */
const DAY_FIRST_LANGUAGE =
  /^(?:en[-_](?:gb|uk|au|nz|ie|in)|fr|de|es|it|pt|nl|ca|da|n[bno]|fi|pl|cs|sk|ro|bg|ru|uk|el|tr|ar|he|id|vi|th)(?:$|[-_](?!us))/i

/** The order of day and month in a document, judged by its unambiguous dates, or failing that by its language. */
export function dayOrderOf(dates: string[], language: string | null): DayOrder | undefined {
  let dayFirstVotes = 0
  for (const date of dates) {
    const [, first, second] = YEAR_LAST.exec(date.trim().slice(0, LONGEST_DATE)) ?? []
    dayFirstVotes += Number(Number(first) > 12) - Number(Number(second) > 12)
  }
  if (dayFirstVotes !== 0) return dayFirstVotes > 0 ? 'day' : 'month'
  return DAY_FIRST_LANGUAGE.test(language ?? '') ? 'day' : undefined
}

const MIN_DATES_TO_COMPARE = 3

/**
 * Like `dayOrderOf`, for a feed's entries. If nothing else settles it, it takes the order that puts successive posts
 * much closer together: 03/04, 02/04 and 01/04 are days in April, and not the fourth of three months.
 */
export function dayOrderOfEntries(dates: string[], language: string | null): DayOrder | undefined {
  const order = dayOrderOf(dates, language)
  if (order) return order
  const numeric = [...new Set(dates.flatMap((date) => YEAR_LAST.exec(date.slice(0, LONGEST_DATE))?.[0] ?? []))]
  // Many blogs do post on the first of each month, so 01/03, 01/02 and 01/01 could be either.
  const mayBeMonthly = [/^0?1\D/, /\D0?1\D/].some((one) => numeric.every((date) => one.test(date)))
  if (numeric.length < MIN_DATES_TO_COMPARE || mayBeMonthly) return undefined
  const [asDay, asMonth] = [totalGap(numeric, 'day'), totalGap(numeric, 'month')]
  return asDay * 2 < asMonth ? 'day' : asMonth * 2 < asDay ? 'month' : undefined
}

function totalGap(dates: string[], order: DayOrder): number {
  const times = dates.flatMap((date) => readDate(date, order) ?? [])
  return times.reduce((sum, time, place) => sum + Math.abs(time - (times[place - 1] ?? time)), 0)
}

/** Milliseconds since the epoch, or null. A time with no zone is GMT. `language` is the document's. */
export function readDate(written: string, order?: DayOrder, language?: string | null): number | null {
  // Drupal prints its dates as a `time` element.
  const trimmed = (/\s(?:datetime|content)="([^"]*)/.exec(written)?.[1] ?? written).trim()
  if (trimmed.length > LONGEST_DATE) return null
  const time = (STANDARD.test(trimmed) && Date.parse(trimmed)) || readSpelledOut(normalise(trimmed), order, language)
  // The epoch and the year 1 are what programs write when they have no date.
  return time === null || time === 0 || time < Date.UTC(1800, 0) ? null : time
}

/**
 * In Unicode, the digit zero of an Indic script has a code point that ends in hex 6. In the other scripts here it ends
 * in 0.
 */
function asciiDigit(digit: string): string {
  const code = digit.charCodeAt(0)
  return String((code & 0xf) - (code < 0xe00 ? 6 : 0))
}

const BUDDHIST_ERA = 543

function normalise(text: string): string {
  return (
    foldText(text)
      .replace(/[[\u0966-\u17e9]&&\p{Nd}]/gv, asciiDigit)
      .replace(/(?<=\p{sc=Thai}.*)\b25\d\d\b/u, (year) => String(Number(year) - BUDDHIST_ERA))
      // Vietnamese numbers its weekdays and months.
      .replace(/^(?:(?:thu|th|t) ?\d,)?\D*(\d\d?),? (?:thang|thg|th) ?(\d\d?)\D+(\d{4})/, '$3-$2-$1')
      .replace(/\u2212/g, '-')
      .replace(/(\d)\s*[時时]\s*(\d+)\s*分\s*/, '$1:$2:')
      .replace(/(?<=\dt|\d{4},? |-\d\d )(\d\d)\.(\d\d)\.(\d\d)/, '$1:$2:$3')
      .replace(/(?<=-\d\dt\d\d)(?=[z+-]|$)/, ':00')
      .replace(UNSIGNED_OFFSET, ' +')
      .replace(/^\/date\((\d{13})(?:[+-]\d{4})?\)\/$/, '$1')
      .replace(
        COMPACT,
        (_, year, month, day, hour = '00', minute = '00', second = '00') =>
          `${year}-${month}-${day} ${hour}:${minute}:${second}`,
      )
  )
}

function readSpelledOut(text: string, order?: DayOrder, language?: string | null): number | null {
  if (/^\d{9,10}(?:\.\d+)?$/.test(text)) return Math.round(Number(text) * SECOND)
  if (/^\d{13}$/.test(text)) return Number(text)

  const clock = TIME.exec(text)
  const before = clock ? text.slice(0, clock.index) : text
  const after = clock ? text.slice(clock.index + clock[0].length) : ''
  const offset = OFFSET.exec(after)
  const rest = after.replace(OFFSET, ' ').replace(/\(.*/, '')
  const day = readDay(`${before} ${rest}`, order, language)
  const sinceMidnight = clock ? readClock(clock, isAfternoon(before)) : 0
  // `Date.UTC` would take the year 1, Hugo's "no date", for 1901.
  if (!day || day[0] < 100 || sinceMidnight === null) return null

  const midnight = Date.UTC(...day)
  const check = new Date(midnight)
  if (check.getUTCMonth() !== day[1] || check.getUTCDate() !== day[2] || day[0] > 9999) return null
  const wallTime = midnight + sinceMidnight
  return wallTime - (offset ? numericOffset(offset) : namedOffset(after, wallTime)) * MINUTE
}

const isAfternoon = (text: string): boolean => ['下午', '午後', '오후'].some((word) => text.includes(word))

function readClock(clock: RegExpExecArray, afternoon: boolean): number | null {
  const [, , minute = '0', second = '0', fraction = '0'] = clock
  const half = clock[5] ?? clock[7] ?? (afternoon ? 'p' : undefined)
  const written = Number(clock[1] ?? clock[6])
  const hour = half && written <= 12 ? (written % 12) + (half === 'p' ? 12 : 0) : written
  if (hour > 24 || Number(minute) > 59 || Number(second) > 60) return null
  return (hour * 60 + Number(minute)) * MINUTE + Number(second) * SECOND + Math.floor(Number(`0.${fraction}`) * SECOND)
}

function numericOffset([, sign, hours = '0', minutes = '0']: RegExpExecArray): number {
  const total = Number(hours) * 60 + Number(minutes)
  return total > 15 * 60 ? 0 : sign === '-' ? -total : total
}

function readDay(text: string, order?: DayOrder, language?: string | null): Day | null {
  const numbers = text.match(/\d+/g) ?? []
  const [first = '', second = '', third = ''] = numbers
  const month =
    numbers.length < 3 || !/\d[-/.]\s?\d+[-/.]\s?\d/.test(text) ? monthIn(withoutZones(text), language) : undefined
  if (month !== undefined) {
    if (!second) return first.length === 4 ? [Number(first), month, 1] : null
    return first.length === 4 ? [Number(first), month, Number(second)] : [fullYear(second), month, Number(first)]
  }
  if (first.length === 4) {
    const isComplete = third !== '' || /^\d{4}(?:-\d\d)?\s*$/.test(text)
    return isComplete ? [Number(first), Number(second || 1) - 1, Number(third || 1)] : null
  }
  if (!third) return null
  // With nothing else to go by, 04.06.2024 is European and 06/04/2024 is American.
  const likely = order ?? (text.includes('/') ? 'month' : 'day')
  const isDayFirst = Number(first) > 12 || (likely === 'day' && Number(second) <= 12)
  return [fullYear(third), Number(isDayFirst ? second : first) - 1, Number(isDayFirst ? first : second)]
}

const withoutZones = (text: string): string =>
  text.replace(/\p{L}+/gu, (word) => (zoneOffset(word) === undefined ? word : ''))

function fullYear(digits: string): number {
  const year = Number(digits)
  return digits.length > 2 ? year : year + (year < 70 ? 2000 : 1900)
}
