import { type DayOrder, readDate } from '../../text/read-date'
import { lineOf } from '../../markup/full-text/dom'

const YEAR = String.raw`(?:19|20)\d\d`
const MONTH = String.raw`\p{L}[\p{L}\p{M}]{2,11}\.?`
const DAY = String.raw`\d\d?(?:st|nd|rd|th|er|º|\.)?`
const WRITTEN = new RegExp(
  [
    String.raw`${YEAR} ?[-/.年년] ?\d\d? ?[-/.月월] ?\d\d?`,
    String.raw`\d\d?[-/.] ?\d\d?[-/.] ?${YEAR}`,
    String.raw`${DAY}[ -](?:de |of )?${MONTH},?[ -](?:del? )?${YEAR}`,
    String.raw`${MONTH} ${DAY} ?,? ${YEAR}`,
    String.raw`${YEAR},? ${MONTH} \d\d?`,
  ]
    .map((form) => String.raw`(?<!\d)${form}(?!\d)`)
    .join('|'),
  'gu',
)
/** A longer line is prose, and a date in it is not the post's. */
const LONGEST_DATELINE = 160
const UPDATE = /updat|modif|edited/i
/** A date inside these elements is part of the post's content, and not its publication date. */
const QUOTED = 'pre, code, blockquote, q'

export function dateInText(text: string, order?: DayOrder): number | null {
  if (text.length > LONGEST_DATELINE) return null
  for (const [written] of text.matchAll(WRITTEN)) {
    const date = readDate(
      written.replace(/ ?[年년月월] ?/g, '-').replace(/(?<=\d)(?:st|nd|rd|th|er|º)| (?:del?|of)(?= )/g, ''),
      order,
    )
    if (date !== null) return date
  }
  return null
}

/** An archive puts the year in a heading, and only the day beside each title. */
export function isDayWithoutYear(element: Element): boolean {
  const line = lineOf(element)
  return line.length < 16 && (/^\d\d[-/.]\d\d$/.test(line) || dateInText(`${line} 2000`) !== null)
}

function markedDate(element: Element): number | null {
  const isStamp = element.matches('time, abbr.published, .dt-published, [itemprop~="datePublished"]')
  const value = isStamp && ['datetime', 'content', 'title'].map((name) => element.getAttribute(name)).find(Boolean)
  // A duration or a bare year is also written in a `time` element.
  return value && /\d{4}/.test(value) && value.length > 7 ? readDate(value) : null
}

const isUpdate = (element: Element): boolean => {
  const names = `${element.getAttribute('class')} ${element.getAttribute('itemprop')}`
  return UPDATE.test(names) && !/publish/i.test(names)
}

/** The dates that a page gives after a word such as "Updated". */
export function revisionDates(document: Document): number[] {
  const isLabelled = (time: Element): boolean =>
    [time.parentElement, time.parentElement?.parentElement].some((up) => up && UPDATE.test(lineOf(up).slice(0, 14)))
  const stamps = [...document.querySelectorAll('time')].slice(0, 4)
  return stamps.filter(isLabelled).flatMap((time) => markedDate(time) ?? [])
}

const ownWords = (element: Element): string =>
  [...element.childNodes].map((node) => (node.nodeType === node.TEXT_NODE ? lineOf(node) : '')).join(' ')

/**
 * The first date in some markup, whether in an attribute or in text. An "updated" date is used only if there is no
 * other.
 */
export function dateIn(roots: Element[], order?: DayOrder): number | null {
  let revised: number | null = null
  let budget = 400
  const search = (element: Element): number | null => {
    if (budget-- <= 0 || element.matches(QUOTED)) return null
    let date = markedDate(element)
    for (const child of date === null ? element.children : []) if ((date ??= search(child)) !== null) break
    date ??= dateInText(element.querySelector(QUOTED) ? ownWords(element) : lineOf(element), order)
    if (date === null || !isUpdate(element)) return date
    revised ??= date
    return null
  }
  for (const root of roots) {
    const date = search(root)
    if (date !== null) return date
  }
  return revised
}
