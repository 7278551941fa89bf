// Maps spans of an article's plain text onto its markup, in order to mark or extract them.
import { ADDED, isOutsideText, separatesWords } from '../../../shared/text-rules'
import { findTex, mayHoldTex } from '../../../shared/tex'
import type { Span } from '../../../shared/text-quote'
import { element, type Element, isNamed, isTag, type Node, textNode, textOf, withChildren } from '../../markup/tree'
import { isTexElement, joinFormulaLines } from '../formulas'

/**
 * Maps each offset in a text node to its offset in the plain text. White space is counted once, when the next word
 * begins.
 */
type Offsets = Map<Node, Uint32Array>

function offsetsIn(root: Element): Offsets {
  const offsets: Offsets = new Map()
  let length = 0
  let hasPendingSpace = false
  const visit = (node: Node): void => {
    if (isTag(node)) {
      if (isOutsideText(node.name, ADDED in node.attribs)) return
      const separates = separatesWords(node.name, node.attribs.class)
      hasPendingSpace ||= separates
      node.children.forEach(visit)
      hasPendingSpace ||= separates
      return
    }
    const text = textOf(node)
    const own = new Uint32Array(text.length)
    for (let at = 0; at < text.length; at++) {
      const isSpace = /\s/.test(text.charAt(at))
      if (!isSpace && hasPendingSpace && length > 0) length++
      own[at] = isSpace ? length : length++
      hasPendingSpace = isSpace
    }
    offsets.set(node, own)
  }
  visit(root)
  return offsets
}

const isCode = ({ name }: Element): boolean => name === 'pre' || name === 'code'

/** A formula is never split. It may be a block whose lines are separated by `br` elements. */
const isFormula = (node: Element): boolean =>
  node.name === 'math' || isTexElement(node) || (!isCode(node) && joinFormulaLines(node.children) !== node.children)

/** Splits an article's tree at the boundaries of spans, without modifying the original. */
export class TextCutter {
  private readonly offsets: Offsets

  constructor(private readonly root: Element) {
    this.offsets = offsetsIn(root)
  }

  /**
   * A copy of the tree with each span wrapped in `mark`, and with the nodes of `after(index)` inserted where that span
   * ends.
   */
  marked(spans: Span[], after: (index: number) => Node[]): Element {
    const open = new Set(spans.keys())
    const insertionsUpTo = (offset: number): Node[] =>
      [...open].filter((index) => (spans[index] as Span).end <= offset && open.delete(index)).flatMap(after)
    let reached = 0
    // If a span ends inside code, the inserted nodes go after the code, so that they do not read as part of it.
    const convert = (node: Node, isInCode: boolean): Node[] => {
      const insertions = (): Node[] => (isInCode ? [] : insertionsUpTo(reached))
      if (isTag(node) && !isFormula(node)) {
        const opensCode = isCode(node)
        const children = node.children.flatMap((child) => convert(child, isInCode || opensCode))
        return [withChildren(node, children), ...(opensCode ? insertions() : [])]
      }
      return this.pieces(node, spans).flatMap(({ piece, isInside, end }) => {
        reached = Math.max(reached, end)
        if (!isInside || !textOf(piece).trim()) return [piece]
        // The mark goes inside a block that holds one formula.
        if (isTag(piece) && piece.name !== 'math' && !isCode(piece))
          return [withChildren(piece, [element('mark', {}, piece.children), ...insertions()])]
        return [element('mark', {}, [piece]), ...insertions()]
      })
    }
    return withChildren(
      this.root,
      this.root.children.flatMap((child) => convert(child, false)),
    )
  }

  /** The text of a span, inside copies of the elements that contain it. Pictures and players are left out. */
  passage(span: Span): Element {
    let reached = 0
    const convert = (node: Node): Node[] => {
      if (reached >= span.end) return []
      if (isTag(node) && node.name === 'br') return reached > span.start ? [node] : []
      if (isTag(node) && !isFormula(node)) {
        const children = node.children.flatMap(convert)
        const isEmptyCell = isNamed(node, 'td', 'th') && reached > span.start
        return children.length > 0 || isEmptyCell ? [withChildren(node, children)] : []
      }
      const pieces = this.pieces(node, [span])
      reached = Math.max(reached, pieces.at(-1)?.end ?? 0)
      return pieces.flatMap(({ piece, isInside }) => (isInside ? [piece] : []))
    }
    return withChildren(this.root, this.root.children.flatMap(convert))
  }

  private offsetsBelow(node: Node): number[] {
    return isTag(node)
      ? node.children.flatMap((child) => this.offsetsBelow(child))
      : [...(this.offsets.get(node) ?? [])]
  }

  /**
   * Splits a text node where spans begin or end; a formula stays whole. `end` is the plain-text offset at which a piece
   * ends.
   */
  private pieces(node: Node, spans: Span[]): { piece: Node; isInside: boolean; end: number }[] {
    const offsets = this.offsets.get(node) ?? this.offsetsBelow(node)
    const text = textOf(node)
    const endAt = (at: number): number => (offsets[at - 1] ?? 0) + Number(/\S/.test(text.charAt(at - 1)))
    const [first = 0, last] = [offsets[0], endAt(offsets.length)]
    const overlapping = offsets.length > 0 ? spans.filter(({ start, end }) => start <= last && end > first) : []
    if (overlapping.length === 0 || isTag(node))
      return [{ piece: node, isInside: overlapping.some(({ start }) => start < last), end: last }]

    const inside = Array.from(offsets, (offset) =>
      overlapping.some(({ start, end }) => offset >= start && offset < end),
    )
    const cuts = new Set([text.length])
    const formulas = mayHoldTex(text) ? findTex(text) : []
    for (const { start, end } of formulas) if (inside.slice(start, end).includes(true)) inside.fill(true, start, end)
    for (let at = 1; at < text.length; at++) {
      const endsSpan = overlapping.some(({ end }) => end === offsets[at] && end > (offsets[at - 1] ?? 0))
      const isInFormula = formulas.some(({ start, end }) => at > start && at < end)
      if (!isInFormula && (endsSpan || inside[at] !== inside[at - 1])) cuts.add(at)
    }
    return [...cuts]
      .toSorted((a, b) => a - b)
      .map((to, index, all) => {
        const from = all[index - 1] ?? 0
        return { piece: textNode(text.slice(from, to)), isInside: inside[from] === true, end: endAt(to) }
      })
  }
}
