import type { ReadingPlace } from '../../../../shared/reading'
import { matchQuote, quoteOf, type Span } from '../../../../shared/text-quote'
import { articleScroller } from '../scrolling'
import { elementAt } from '../text/reveal'
import { useShownText } from '../text/shown-text'
import type { TextMap } from '../text/text-map'
import { firstIndex } from '../../../ui/first-index'

const QUOTE_LENGTH = 64

/** How far below the top of the pane the line with this offset is. */
export function lineTop(scroller: HTMLElement, map: TextMap, offset: number): number {
  // Two characters, since the first may be the space between blocks, which has no DOM node.
  const range = map.rangeOf({ start: offset, end: offset + 2 })
  const element = range && elementAt(range)
  const box = element?.closest('details:not([open])') ?? range
  return (box?.getClientRects()[0]?.top ?? Number.NaN) - scroller.getBoundingClientRect().top
}

/** The index of the first of these spans of the shown text that begins in view, or below it. */
export function firstInView(spans: Span[]): number {
  const [scroller, { map }] = [articleScroller(), useShownText.getState()]
  if (!scroller || !map) return 0
  return firstIndex(spans.length, (at) => lineTop(scroller, map, (spans[at] as Span).start) >= 0)
}

/** The offset of the first visible line or, if only pictures are visible, of the last line above them. */
function nearestLine(scroller: HTMLElement, map: TextMap): number {
  const { length } = map.text
  const below = firstIndex(length, (offset) => lineTop(scroller, map, offset) >= 0)
  const isInView = below < length && lineTop(scroller, map, below) < scroller.clientHeight
  return isInView ? below : Math.max(0, below - QUOTE_LENGTH)
}

/** How many pixels are still to be scrolled before `end` is wholly in view. */
const distanceTo = (scroller: HTMLElement, end: number): number =>
  Math.max(0, end - scroller.getBoundingClientRect().bottom)

export function shareRead(scroller: HTMLElement, end: number): number {
  const whole = scroller.scrollTop + distanceTo(scroller, end)
  return whole > 0 ? scroller.scrollTop / whole : 0
}

/** An article is not half read if the user has barely started it or has nearly finished it. */
const isHalfRead = (scroller: HTMLElement, end: number): boolean =>
  scroller.scrollTop > scroller.clientHeight / 2 && distanceTo(scroller, end) > scroller.clientHeight / 3

/** The current reading place, or `null` at the top. `end` is the viewport y coordinate at which the text ends. */
export function measurePlace(
  scroller: HTMLElement,
  map: TextMap,
  end: number,
): { place: ReadingPlace; offset: number | null } | null {
  if (scroller.scrollTop < 1) return null
  const start = nearestLine(scroller, map)
  const top = lineTop(scroller, map, start)
  const hasLine = Number.isFinite(top)
  const place = {
    quote: hasLine ? quoteOf(map.text, { start, end: start + QUOTE_LENGTH }) : null,
    top: hasLine ? top : 0,
    fraction: Math.min(1, scroller.scrollTop / scroller.scrollHeight),
    progress: isHalfRead(scroller, end) ? shareRead(scroller, end) : null,
  }
  return { place, offset: hasLine ? start : null }
}

/** The offset of a place in a text, or `null` if its words have gone. */
export const offsetOf = ({ quote, fraction }: ReadingPlace, text: string): number | null =>
  (quote && matchQuote(text, quote, { near: fraction * text.length })?.start) ?? null
