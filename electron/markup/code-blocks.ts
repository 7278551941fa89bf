import {
  childrenNamed,
  element,
  findElement,
  isBlank,
  isNamed,
  isTag,
  textOf,
  type Element,
  type Node,
  withChildren,
} from './tree'

/** How Markdown, Rouge, Pandoc, SyntaxHighlighter, Hexo, Sphinx, Jupyter and Org name a listing's language. */
const LANGUAGE_CLASS =
  /(?:^|\s)(?:lang(?:uage)?-|highlight-(?:source-)?(?!(?:rouge|default|wrap))|brush:\s*|src-|(?:sourceCode|highlight) +(?!highlight|notranslate)(?:hl-)?)([a-z][\w+#-]{0,20})/i
const LINE_NUMBER_CLASS = /(?:^|\s)(?:ln|lnt|line-number|lineno|linenos|linenr|line-numbers-rows)(?:\s|$)/

/** The language that an element names for the code that it is or holds. */
export function languageOf({ attribs }: Element): string | undefined {
  const named = attribs['data-lang'] ?? attribs['data-language'] ?? LANGUAGE_CLASS.exec(attribs.class ?? '')?.[1]
  return named && /^[a-z][\w+#-]{0,20}$/i.test(named) ? named.toLowerCase() : undefined
}

/** Highlighters number lines in a way that only their style sheets keep out of the code. */
export const isLineNumber = (span: Element): boolean =>
  (LINE_NUMBER_CLASS.test(span.attribs.class ?? '') || /user-select:\s*none/.test(span.attribs.style ?? '')) &&
  /^[\s\d:]*$/.test(textOf(span))

/** What a highlighter puts inside a listing for its own controls. */
const isControl = (node: Node): boolean =>
  isTag(node) &&
  (node.name === 'button' ||
    (node.name === 'div' && /\bgutter\b/.test(node.attribs.class ?? '') && /^[\s\d]*$/.test(textOf(node))))

/** The content of a block that is one line, without the blocks inside it and without its own line break. */
function lineIn(block: Element): (Node | string)[] {
  const parts = block.children.flatMap((child) => {
    if (isControl(child) || (isTag(child) && isLineNumber(child))) return []
    return isNamed(child, 'div') ? lineIn(child) : [child]
  })
  const last = parts.at(-1)
  if (last === undefined || (typeof last !== 'string' && isNamed(last, 'br'))) return parts.slice(0, -1)
  // Zola puts the line break inside the last word's span.
  const keepsMarkup = typeof last !== 'string' && isTag(last) && /\S/.test(textOf(last)) && !textOf(last).endsWith('\n')
  const text = typeof last === 'string' ? last : keepsMarkup ? null : textOf(last)
  return text === null ? parts : [...parts.slice(0, -1), text.replace(/\r?\n$/, '')]
}

const isLine = (node: Node): node is Element =>
  isNamed(node, 'div') && /line|row/i.test(node.attribs.class ?? '') && !node.children.some(isLine)

/** A listing whose lines are blocks, as Expressive Code and Prism write them, with line breaks in their place. */
export function withPlainLines(listing: Element): Element {
  const hasLines = listing.children.some(isLine)
  const children = listing.children.flatMap((child): (Node | string)[] => {
    if (isControl(child)) return []
    if (isLine(child)) return [...lineIn(child), '\n']
    if (isNamed(child, 'code', 'div')) return [withPlainLines(child)]
    return hasLines && !isTag(child) && !textOf(child).trim() ? [] : [child]
  })
  return withChildren(listing, children)
}

const holdsOnlyListing = ({ children }: Element): boolean =>
  children.some((child) => isNamed(child, 'pre')) && children.every((child) => isNamed(child, 'pre') || isBlank(child))

const CODE_CELL = /code|line-content|\bsrc\b/i

/** The code of a table that has a row for each line, as GitHub's gists do, or null for any other table. */
function linesInRows(rows: Element[][], isInListing: boolean): Element | null {
  const isNumber = (cell: Element): boolean => /^[\s\d]*$/.test(textOf(cell))
  const lines = rows.flatMap((cells, place) => {
    const [first, code] = [cells[0], cells.at(-1)]
    if (!first || !code) return []
    const hasCodeClasses =
      CODE_CELL.test(code.attribs.class ?? '') && /num|gutter|\bln\b|line/i.test(first.attribs.class ?? '')
    const isNumberedLine =
      holdsOnlyListing(code) && Number(textOf(first)) === place + 1 && !/\n./.test(textOf(code).trim())
    return (isInListing || hasCodeClasses || isNumberedLine) && cells.length > 1 && cells.slice(0, -1).every(isNumber)
      ? [code]
      : []
  })
  if (lines.length === 0 || lines.length < rows.length) return null
  const content = (cell: Element): (Node | string)[] =>
    lineIn(cell.children.find((child) => isNamed(child, 'pre')) ?? cell)
  return element('pre', {}, [
    element(
      'code',
      {},
      lines.flatMap((cell) => [...content(cell), '\n']),
    ),
  ])
}

/** The code of a table that only lays out a listing, with or without line numbers, or null for any other table. */
export function listingIn(table: Element, isInListing: boolean): Node[] | null {
  const rows = [table, ...childrenNamed(table, 'tbody')].flatMap((parent) => childrenNamed(parent, 'tr'))
  const lines = linesInRows(
    rows.map((each) => childrenNamed(each, 'td')),
    isInListing,
  )
  const [row] = rows
  const [numbers, code, more] = row && rows.length === 1 ? childrenNamed(row, 'td') : []
  if (numbers && !code && holdsOnlyListing(numbers)) return numbers.children
  if (!numbers || !code || more || !/^\s*\d[\s\d]*$/.test(textOf(numbers))) return lines && [lines]
  const isListing = (cell: Element): boolean => findElement(cell, ({ name }) => name === 'pre') !== undefined
  if (isListing(code) && (isListing(numbers) || /gutter|line|num/.test(numbers.attribs.class ?? '')))
    return code.children
  return /gutter|line.?num|nums/.test(numbers.attribs.class ?? '')
    ? [element('pre', {}, code.children)]
    : lines && [lines]
}
