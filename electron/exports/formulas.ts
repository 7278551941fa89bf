import temml from 'temml'
import { findTex, mayHoldTex } from '../../shared/tex'
import { typesetAll } from '../../shared/typeset-all'
import { type Element, isNamed, isTag, type Node, parseMarkup, textNode, textOf, withChildren } from '../markup/tree'

const ELEMENTS_WITHOUT_TEX = new Set(['pre', 'code', 'kbd', 'samp', 'math'])

/** The form in which stored texts mark a formula. */
export const isTexElement = ({ name, attribs }: Element): boolean =>
  name === 'code' && (attribs.class === 'tex' || attribs.class === 'tex-display')

/** Parses an article's text, and converts its TeX to MathML. Invalid TeX is left as it is. */
export function parseWithFormulas(html: string): Element {
  const root = parseMarkup(html)
  // A formula may refer to one that comes later, so all are gathered first.
  const formulas: { tex: string; isDisplay: boolean }[] = []
  replaceFormulas(root, (tex, isDisplay) => {
    formulas.push({ tex, isDisplay })
    return null
  })
  const results = typesetAll(formulas, temml.renderToString).values()
  return replaceFormulas(root, () => {
    const mathml = results.next().value
    return mathml ? parseMarkup(mathml).children : null
  })
}

function replaceFormulas(root: Element, typeset: (tex: string, isDisplay: boolean) => Node[] | null): Element {
  function inText(text: string): Node[] {
    let at = 0
    const nodes = (mayHoldTex(text) ? findTex(text) : []).flatMap(({ start, end, tex, isDisplay }) => {
      const before = text.slice(at, start)
      at = end
      return [textNode(before), ...(typeset(tex, isDisplay) ?? [textNode(text.slice(start, end))])]
    })
    return [...nodes, textNode(text.slice(at))]
  }

  function convert(node: Node): Node[] {
    if (!isTag(node)) return inText(textOf(node))
    if (isTexElement(node)) return typeset(textOf(node), node.attribs.class === 'tex-display') ?? [node]
    return ELEMENTS_WITHOUT_TEX.has(node.name)
      ? [node]
      : [withChildren(node, joinFormulaLines(node.children).flatMap(convert))]
  }

  return withChildren(root, joinFormulaLines(root.children).flatMap(convert))
}

/**
 * Markdown processors turn the line breaks in a displayed formula into `br` elements. If `nodes` are one such formula,
 * this joins them into one text node; otherwise it returns the same array.
 */
export function joinFormulaLines(nodes: Node[]): Node[] {
  const text = nodes.map((node) => (!isTag(node) ? textOf(node) : isNamed(node, 'br') ? '\n' : '\0')).join('')
  const [formula] = nodes.length > 1 && !text.includes('\0') ? findTex(text) : []
  return formula && text.trim().length === formula.end - formula.start ? [textNode(text)] : nodes
}
