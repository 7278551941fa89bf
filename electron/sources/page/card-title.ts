import { dateInText, isDayWithoutYear } from './dates'
import { HEADINGS, lineOf } from '../../markup/full-text/dom'

export const SUBTITLE = '[class*="subtitle" i], [class*="sub-title" i], [class*="subheading" i]'
const TITLE = '[class*="title" i], [class*="headline" i], .p-name'
/** Inline elements, which do not start a new line of a card. */
const INLINE_MARKUP = 'a, abbr, b, code, em, i, img, kbd, mark, q, s, strong, sub, sup, svg, u, wbr'
const LABEL_CLASS =
  /(?:^|[\s_-])(?:tags?|badges?|chips?|pills?|categor\w+|date|meta|author|uppercase|text-xs)(?:$|[\s_-])/i
/** A year, a rank, a tag or a reading time. */
const LABEL_TEXT = /^[^\p{L}]*$|^#\S+$|^\W*\d+ ?min\w*(?: read)?\W*$/iu
const LONGEST_DATE = 24

const hasOwnWords = (element: Element): boolean =>
  [...element.childNodes].some((node) => node.nodeType === node.TEXT_NODE && /\p{L}/u.test(node.textContent ?? ''))

function isDate(element: Element): boolean {
  const line = lineOf(element)
  return (
    element.matches('time') || isDayWithoutYear(element) || (line.length < LONGEST_DATE && dateInText(line) !== null)
  )
}

/** The separate lines of text in a card, without its dates and labels. */
function linesOf(element: Element, depth = 0): string[] {
  const isLabel = depth > 0 && (isDate(element) || LABEL_CLASS.test(element.getAttribute('class') ?? ''))
  if (isLabel && element.querySelector('div, p') === null && !element.matches('div:has(span + span)')) return []
  const children = [...element.children]
  if (!hasOwnWords(element) && !children.every((child) => child.matches(INLINE_MARKUP)))
    return children.flatMap((child) => linesOf(child, depth + 1))
  const isSeparate = (node: Node): boolean =>
    node.nodeType === node.ELEMENT_NODE && ((node as Element).matches('div, p, small') || isDate(node as Element))
  const words = [...element.childNodes].map((node) => (isSeparate(node) ? ' ' : node.textContent)).join('')
  const line = words.replace(/\s+/g, ' ').trim()
  return depth > 0 && LABEL_TEXT.test(line) ? [] : [line]
}

/** The element within a link that is marked as its title. */
export const markedTitle = (anchor: Element): Element | undefined =>
  [HEADINGS, TITLE]
    .flatMap((selector) => [...anchor.querySelectorAll(selector)])
    .find((element) => !element.matches(SUBTITLE) && lineOf(element) !== '')

/** The title of each link in a list. A card's link may also contain its date, tags and summary. */
export function cardTitles(anchors: Element[]): string[] {
  const cards = anchors.map((anchor) => {
    const marked = markedTitle(anchor)
    return marked ? [lineOf(marked)] : linesOf(anchor)
  })
  const uses = Map.groupBy(cards.flat(), (line) => line)
  // If the cards' first lines repeat, they are a category or an author, and not the title.
  const firsts = new Set(cards.map(([first]) => first))
  const opensWithLabel = firsts.size * 4 <= cards.length * 3
  return cards.map((lines, index) => {
    const own = lines.slice(opensWithLabel ? 1 : 0).find((line) => uses.get(line)?.length === 1)
    return own ?? lines[0] ?? lineOf(anchors[index] as Element)
  })
}
