// Trims the title and the credits (date, byline, tags) from the start and end of an article.
import { countWords } from '../plain-text'
import {
  classPattern,
  classWordsOf,
  isBlock,
  isElement,
  isHeading,
  isText,
  lineOf,
  nodesBeside,
  selfAndAncestors,
} from './dom'
import { titlesMatch } from './page-titles'
import { lengthOf, linkShare, Sizes } from './sizes'

/** A paragraph, heading, list or run of loose text, which is kept or removed as a unit. */
interface Line {
  nodes: ChildNode[]
  container: Element
  text: string
}

const INDIVISIBLE_BLOCK = /^(?:p|pre|table|ul|ol|dl|blockquote|figure|details|h[1-6]|hr)$/
const BLOCK_INSIDE = 'p, div, ul, ol, h1, h2, h3, h4, pre, table, figure'

function* linesOf(parent: Element, from: 'start' | 'end'): Generator<Line> {
  const children = [...parent.childNodes]
  let run: ChildNode[] = []
  function* flush(): Generator<Line> {
    const nodes = from === 'start' ? run : run.toReversed()
    run = []
    const text = nodes.map(lineOf).join(' ').trim()
    if (text || nodes.some(hasMedia)) yield { nodes, container: parent, text }
  }
  for (const child of from === 'start' ? children : children.toReversed()) {
    if (isText(child)) run.push(child)
    else if (!isElement(child)) continue
    else if (!isBlock(child) && (child.localName === 'a' || !child.querySelector(BLOCK_INSIDE))) run.push(child)
    else {
      yield* flush()
      if (!INDIVISIBLE_BLOCK.test(child.localName)) yield* linesOf(child, from)
      else if (lineOf(child) || hasMedia(child)) yield { nodes: [child], container: child, text: lineOf(child) }
    }
  }
  yield* flush()
}

const MEDIA = 'img, video, audio, iframe, object, embed, math, [videoid]'
const hasMedia = (node: Node): boolean => isElement(node) && (node.matches(MEDIA) || node.querySelector(MEDIA) !== null)
const has = ({ nodes }: Line, selector: string): boolean =>
  nodes.some((node) => isElement(node) && (node.matches(selector) || node.querySelector(selector) !== null))

const CREDITS =
  classPattern(`date|dateline|time|timestamp|published|updated|posted|byline|authors?|avatar|meta|metadata|
  tags?|categor(?:y|ies)|reading time|read time|eyebrow|kicker|(?:post|article|entry) info`)
const DATE =
  /\b(?:19|20)\d\d(?:[-/.年] ?\d\d?[-/.月] ?\d)|\b\d\d?[-/.]\d\d?[-/.](?:19|20)?\d\d\b|(?:\p{L}{3,}\.? \d\d?(?:st|nd|rd|th)?,?|\b\d\d?(?:st|nd|rd|th|\.)? (?:de )?\p{L}{3,}[.,]? (?:de )?'?)\s?(?:19|20)\d\d\b/u
const BYLINE =
  /^(?:(?:written|posted|published|reviewed|edited) by|authors?|published|posted|(?:last )?(?:updated|modified)|tags?|tagged|categor(?:y|ies)|filed under|share(?: this)?)\b(?::|\s|$)|\b\d+[ -]min(?:ute)?s?\.? (?:read|to read)|reading time/i
const BY_NAME = /^(?:[Bb]y|[Vv]on|[Pp][ao]r):? \p{Lu}/u
const LONGEST_CREDIT = 120
const SENTENCE_END = /[\p{Ll}\p{Lo}\d)][.!?。！？…:]["”’)]?$/u

const isSentence = (text: string): boolean => SENTENCE_END.test(text) && countWords(text) > 5

/** Whether a short text reads as a date, a byline, a reading time or a row of tags. */
export const readsAsCredit = (text: string): boolean =>
  lengthOf(text) <= LONGEST_CREDIT &&
  !isSentence(text) &&
  !text.includes('://') &&
  [DATE, BYLINE, BY_NAME].some((pattern) => pattern.test(text))

/** Whether a line, or a small box around it, is marked up as a credit. */
function isMarkedAsCredit(line: Line, root: Element): boolean {
  const around = selfAndAncestors(line.container)
  const boxes = [
    ...around.slice(0, around.indexOf(root)),
    ...(line.nodes.length === 1 ? line.nodes.filter(isElement) : []),
  ]
  const isNamed = (box: Element): boolean =>
    CREDITS.test(classWordsOf(box)) && lengthOf(box.textContent) < LONGEST_CREDIT * 2
  return boxes.some(isNamed) || (has(line, 'time, [rel~="author"], [rel~="tag"]') && !isSentence(line.text))
}

function isCredit(line: Line, root: Element): boolean {
  const { text, container } = line
  if (lengthOf(text) > LONGEST_CREDIT || has(line, 'pre, table, blockquote, figure')) return false
  if (isMarkedAsCredit(line, root)) return true
  // A diary's entries are headed by their dates.
  return /^h[1-3]$/.test(container.localName) ? DATE.test(text) && BYLINE.test(text) : readsAsCredit(text)
}

/**
 * Whether a line is a direct child of the article and has no class, which suggests the author wrote it and not the
 * theme.
 */
const isAuthorsText = ({ container }: Line, root: Element): boolean =>
  container.parentElement === root && INDIVISIBLE_BLOCK.test(container.localName) && !container.hasAttribute('class')

function remove({ nodes }: Line): void {
  for (const node of nodes) node.remove()
}

const MAX_PROSE_BEFORE_TITLE = 400

const MAX_LINES = 20
const BACK_LINK = /^\W*back to\b|^[←«‹]/i

/** Removes the title and everything above it, unless that includes article text. Returns whether it did. */
function removeTitle(root: Element, title: Element): boolean {
  const sizes = new Sizes()
  const above = nodesBeside(title, 'previousSibling', root)
  const proseOf = (node: Node): number => (isElement(node) ? sizes.of(node).prose : lengthOf(lineOf(node)))
  const prose = above.reduce((sum, node) => sum + proseOf(node), 0)
  const followsParagraph = above.some((node) => isElement(node) && node.matches('p:not([class])') && proseOf(node) > 0)
  if (followsParagraph || prose > Math.min(MAX_PROSE_BEFORE_TITLE, sizes.of(root).prose / 2)) return false
  for (const node of [title, ...above]) node.remove()
  return true
}

/** Removes the title, what is above it, and the credits before the first paragraph. The window shows these itself. */
export function trimOpening(root: Element, title: Element | undefined, titles: string[]): void {
  const isTitle = (text: string): boolean => titles.some((each) => titlesMatch(each, text))
  const isTitleOutside = title !== undefined && !root.contains(title)
  // The heading must match a known title, because a page's only `h1` may be a section heading.
  let isTitleRemoved =
    isTitleOutside || (title !== undefined && title !== root && isTitle(lineOf(title)) && removeTitle(root, title))
  for (const line of linesOf(root, 'start').take(MAX_LINES).toArray()) {
    const { container, text } = line
    if (isTitleOutside && isAuthorsText(line, root) && text && !isMarkedAsCredit(line, root)) return
    if (!isTitleRemoved && isHeading(container) && isTitle(text)) {
      isTitleRemoved = true
      remove(line)
    } else if (isCredit(line, root) || (has(line, 'a[href]') && !isSentence(text) && BACK_LINK.test(text))) remove(line)
    else if (startsBodyText(line)) return
  }
}

/**
 * Whether the article's text starts at this line. A subtitle does not count: it is short, and has a class or is in a
 * header.
 */
function startsBodyText(line: Line): boolean {
  const { container, text } = line
  if (lengthOf(text) > LONGEST_CREDIT * 1.5 || has(line, 'pre, table')) return true
  return container.matches('p:not([class])') && SENTENCE_END.test(text) && !container.closest('header')
}

/**
 * Removes the tags and credits after the last paragraph, and the `emptied` headings, whose sections were boilerplate.
 */
export function trimEnding(root: Element, emptied: Set<Element>): void {
  const sizes = new Sizes()
  for (const line of linesOf(root, 'end').take(MAX_LINES).toArray()) {
    const { container, text } = line
    const isPaging = has(line, '[rel~="prev"], [rel~="next"]') && linkShare(sizes.of(container)) > 0.5
    // An author may sign off with a name and a date.
    const isSignature = isAuthorsText(line, root) || DATE.test(text)
    const isTrailer = isCredit(line, root) && (!isSignature || isMarkedAsCredit(line, root))
    if (!emptied.has(container) && !isPaging && !isTrailer) return
    remove(line)
  }
}
