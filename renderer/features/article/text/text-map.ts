import { ADDED, isOutsideText, separatesWords } from '../../../../shared/text-rules'
import type { Span } from '../../../../shared/text-quote'
import { firstIndex } from '../../../ui/first-index'

const standIns = new WeakMap<Node, string>()

/** Makes an element count as `text` in the map. For example, a typeset formula counts as its TeX source. */
export function countAs(element: Element, text: string): void {
  standIns.set(element, text)
}

/** Leaves something that the window has added, such as a Copy button, out of the article's text. */
export function leaveOutOfText<Added extends Element>(element: Added): Added {
  element.setAttribute(ADDED, '')
  return element
}

/** A stretch of the plain text that one node shows. */
interface Run extends Span {
  node: Node
  /** Where the stretch begins in its text node. `null` for a `countAs` element, which cannot be split. */
  offset: number | null
}

/** Words with single spaces between them, which read the same in a node and in the plain text. */
const UNCOLLAPSED = /\S+(?: \S+)*/g

function readRuns(root: Node): { text: string; runs: Run[] } {
  const runs: Run[] = []
  let text = ''
  let isSpaceDue = false
  const write = (node: Node, source: string, isText: boolean): void => {
    let written = 0
    for (const { 0: words, index } of source.matchAll(UNCOLLAPSED)) {
      if (text && (isSpaceDue || index > written)) text += ' '
      runs.push({ node, offset: isText ? index : null, start: text.length, end: text.length + words.length })
      text += words
      written = index + words.length
      isSpaceDue = false
    }
    isSpaceDue ||= written < source.length
  }
  const visit = (node: Node): void => {
    const standIn = standIns.get(node)
    if (standIn !== undefined) return write(node, standIn, false)
    if (node instanceof Text) return write(node, node.data, true)
    if (!(node instanceof Element) || isOutsideText(node.localName, node.hasAttribute(ADDED))) return
    const isApart = separatesWords(node.localName, node.getAttribute('class') ?? undefined)
    isSpaceDue ||= isApart
    for (let child = node.firstChild; child; child = child.nextSibling) visit(child)
    isSpaceDue ||= isApart
  }
  visit(root)
  return { text, runs }
}

/**
 * Converts between offsets in an article's plain text and DOM ranges. It reads the nodes on first use, and is valid
 * only until they change.
 */
export class TextMap {
  #read: ReturnType<typeof readRuns> | undefined

  constructor(readonly root: HTMLElement) {}

  get text(): string {
    return (this.#read ??= readRuns(this.root)).text
  }

  get #runs(): Run[] {
    return (this.#read ??= readRuns(this.root)).runs
  }

  /** `null` for a span that holds nothing but the space between two blocks. */
  rangeOf({ start, end }: Span): Range | null {
    const runs = this.#runs
    const first = runs[firstIndex(runs.length, (at) => (runs[at] as Run).end > start)]
    const last = runs[firstIndex(runs.length, (at) => (runs[at] as Run).start >= end) - 1]
    if (!first || !last || first.start > last.start) return null
    const range = new Range()
    if (first.offset === null) range.setStartBefore(first.node)
    else range.setStart(first.node, first.offset + Math.max(0, start - first.start))
    if (last.offset === null) range.setEndAfter(last.node)
    else range.setEnd(last.node, last.offset + Math.min(end, last.end) - last.start)
    return range
  }

  /** The article's text within a range, such as a selection, without space at its ends. `null` if there is none. */
  spanOf(range: Range): Span | null {
    const runs = this.#runs
    const sideOf = (at: number): number => {
      const { node } = runs[at] as Run
      return range.intersectsNode(node) ? 0 : range.comparePoint(node, 0)
    }
    const touched = runs.slice(
      firstIndex(runs.length, (at) => sideOf(at) >= 0),
      firstIndex(runs.length, (at) => sideOf(at) > 0),
    )
    const parts = touched
      .map(({ node, offset, start, end }) => ({
        start:
          offset !== null && node === range.startContainer
            ? Math.max(start, start + range.startOffset - offset)
            : start,
        end: offset !== null && node === range.endContainer ? Math.min(end, start + range.endOffset - offset) : end,
      }))
      .filter(({ start, end }) => start < end)
    const [first, last] = [parts[0], parts.at(-1)]
    if (!first || !last) return null
    const start = first.start + Number(this.text[first.start] === ' ')
    const end = last.end - Number(this.text[last.end - 1] === ' ')
    return start < end ? { start, end } : null
  }
}
