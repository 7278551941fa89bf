import { DAY, MINUTE } from '../../../shared/time'
import { readDate } from '../../text/read-date'
import { dateInAddress } from './addresses'
import { dateIn, revisionDates } from './dates'
import type { SiteDocument } from './site-document'
import { lineOf } from '../../markup/full-text/dom'

/** Pages show dates without a time zone, so dates this close count as the same day. */
const ZONE_TOLERANCE = 2 * DAY

const isSameDay = (a: number, b: number | null): boolean => b !== null && Math.abs(a - b) < ZONE_TOLERANCE

/** What the date would be if its day and month had been read the other way round. */
function swapped(time: number): number | null {
  const date = new Date(time)
  return date.getUTCDate() > 12 ? null : Date.UTC(date.getUTCFullYear(), date.getUTCDate() - 1, date.getUTCMonth() + 1)
}

/** Looks for a date just above or below the heading, nearest first. */
function dateNear({ dayOrder }: SiteDocument, heading: Element | undefined): number | null {
  let at: Element | null | undefined = heading
  for (let height = 0; at && at.tagName !== 'BODY' && height < 4; at = at.parentElement, height++) {
    const after = at.nextElementSibling
    const beside = [after, at.previousElementSibling, after?.nextElementSibling].filter((one) => one != null)
    const date = dateIn(
      beside.filter((one) => lineOf(one).length < 400 && !one.matches('nav, aside')),
      dayOrder,
    )
    if (date !== null) return date
  }
  return null
}

/** A dateline may open the element that holds the text. */
function dateBelow({ dayOrder }: SiteDocument, heading: Element | undefined): number | null {
  const next = heading?.nextElementSibling ?? heading?.parentElement?.nextElementSibling
  const opening = [...(next?.children ?? [])].slice(0, 3)
  return dateIn(
    opening.filter((one) => lineOf(one).length < 60),
    dayOrder,
  )
}

/** Some themes declare the site's build time as every post's date, while the page shows the true, earlier date. */
function isBuildStamp(declared: number, near: number | null, listed: number | null): boolean {
  const shown = near ?? listed
  if (shown === null || declared - shown < ZONE_TOLERANCE || isSameDay(declared, swapped(shown))) return false
  if (near !== null && isSameDay(near, listed)) return true
  // A single shown date may be that of an event, so more evidence is needed: a second source, or a declared time with
  // seconds.
  return !isSameDay(declared, listed) && (near !== null || declared % MINUTE !== 0)
}

/** When a post was published. `listed` is the date beside the link that led to it. */
export function dateOf(page: SiteDocument, heading: Element | undefined, listed: number | null): number | null {
  const { document, dayOrder } = page
  const written = dateNear(page, heading)
  // A list has many dates, and so shows better than one page whether the day comes first.
  const near = written !== null && listed !== null && swapped(written) === listed ? listed : written
  const marked = document.querySelector('.dt-published, [itemprop~="datePublished"], .published, time[pubdate]')
  const { datePublished } = page.linkedData ?? {}
  // Some themes declare the last revision as the day of publication, and show both.
  const isRevision = (date: number): boolean =>
    near !== null && date - near >= ZONE_TOLERANCE && revisionDates(document).includes(date)
  const declared = [
    readDate(typeof datePublished === 'string' ? datePublished : ''),
    readDate(page.meta('article:published_time')),
    dateIn(marked ? [marked] : [], dayOrder),
  ].filter((date) => date !== null && !isBuildStamp(date, near, listed) && !isRevision(date))
  const article = heading?.closest('article, main') ?? document.querySelector('article')
  const stamps = article?.querySelectorAll('time, [class*="date"], [class*="meta"]') ?? []
  const found = [...declared, near, listed, dateIn([...stamps], dayOrder), dateBelow(page, heading)].filter(
    (date) => date !== null,
  )

  const inAddress = dateInAddress(page.url)
  if (!inAddress) return found[0] ?? null
  // The address settles 04/06 against 06/04, and exposes a theme that prints the day of the build.
  const agrees = (date: number): boolean =>
    date > inAddress.date - ZONE_TOLERANCE && date < inAddress.date + (inAddress.exact ? ZONE_TOLERANCE : 33 * DAY)
  // An address may have the day on which the draft was begun. It is overruled if two other sources agree on another
  // day.
  const isConfirmed = near !== null && [listed, ...declared].some((date) => isSameDay(near, date))
  if (isConfirmed && Math.abs(near - inAddress.date) < 33 * DAY && !agrees(near) && !agrees(swapped(near) ?? near))
    return near
  return found.find(agrees) ?? (inAddress.exact ? inAddress.date : (found[0] ?? inAddress.date))
}
