import type { BlockContent, Heading, List, ListItem, TableCell } from 'mdast'
import { type Element, findElement, isNamed, isTag, type Node, textOf, withChildren } from '../../markup/tree'
import { BLOCKS } from '../../../shared/text-rules'
import { joinFormulaLines } from '../formulas'
import { phrasingOf } from './phrasing'
import { contextInside, leafRuns, type Run, type RunContext, textRuns } from './runs'
import { gridOf } from './table-grid'

/** Highlighters end a line of code with a `br` or a `div` as often as with a line break. */
function codeOf(node: Node): string {
  if (!isTag(node)) return textOf(node)
  if (node.name === 'br') return '\n'
  const code = node.children.map(codeOf).join('')
  return BLOCKS.has(node.name) && !code.endsWith('\n') ? `${code}\n` : code
}

/** Calls back for each run of inline content and each block element, in document order. */
function walk(
  parent: Element,
  context: RunContext,
  onRun: (run: Run) => void,
  onBlock: (block: Element, context: RunContext) => void,
): void {
  for (const node of joinFormulaLines(parent.children)) {
    if (!isTag(node)) textRuns(textOf(node), context).forEach(onRun)
    else {
      const leaf = leafRuns(node, context)
      if (leaf) leaf.forEach(onRun)
      else if (BLOCKS.has(node.name)) onBlock(node, context)
      else walk(node, contextInside(node, context), onRun, onBlock)
    }
  }
}

/** The runs of a heading or a table cell. Markdown allows no blocks there, so each block becomes a line. */
function runsOf(parent: Element, context: RunContext, runs: Run[] = []): Run[] {
  const endLine = (): void => {
    if (runs.findLast(({ kind }) => kind !== 'space')?.kind !== 'break') runs.push({ kind: 'break', marks: [] })
  }
  const onBlock = (block: Element, inner: RunContext): void => {
    endLine()
    runsOf(block, inner, runs)
    endLine()
  }
  walk(parent, context, (run) => runs.push(run), onBlock)
  return runs
}

function itemOf(nodes: Element, context: RunContext): ListItem {
  const children = blocksOf(nodes, context)
  const [first, second, third] = children
  // Only a list that starts at 1, and with some text, can follow a paragraph with no blank line between.
  const isSublist = second?.type === 'list' && (second.start ?? 1) === 1 && !!second.children[0]?.children.length
  return { type: 'listItem', spread: !(first?.type === 'paragraph' && isSublist && !third), children }
}

function listOf(list: Element, context: RunContext): List[] {
  // Content between two items, such as a misplaced sublist, belongs to the earlier item.
  const items: Node[][] = []
  for (const child of list.children) {
    if (isNamed(child, 'li')) items.push([...child.children])
    else if (items.length > 0) items.at(-1)?.push(child)
    else if (isTag(child) || textOf(child).trim()) items.push([child])
  }
  const ordered = list.name === 'ol'
  const start = ordered && /^\d{1,8}$/.test(list.attribs.start ?? '') ? Number(list.attribs.start) : undefined
  const children = items.map((nodes) => itemOf(withChildren(list, nodes), context))
  return children.some((item) => item.children.length > 0)
    ? [{ type: 'list', ordered, start, spread: false, children }]
    : []
}

/** A table that contains one of these is used for layout or for line numbers, and is not written as a table. */
const NOT_ALLOWED_IN_CELL = new Set(['table', 'pre', 'blockquote', 'ul', 'ol', 'h1', 'h2', 'h3'])

function tableOf(table: Element, context: RunContext): BlockContent[] {
  const grid = findElement(table, ({ name }) => NOT_ALLOWED_IN_CELL.has(name)) ? null : gridOf(table)
  if (!grid) return blocksOf(table, context)
  const cellOf = (cell: Element | null): TableCell => ({
    type: 'tableCell',
    children: cell ? phrasingOf(runsOf(cell, context), 'cell') : [],
  })
  return [
    ...blocksOf(withChildren(table, grid.outside), context),
    { type: 'table', children: grid.rows.map((row) => ({ type: 'tableRow', children: row.map(cellOf) })) },
  ]
}

function convert(block: Element, context: RunContext): BlockContent[] {
  const { name, attribs } = block
  if (name === 'ul' || name === 'ol') return listOf(block, context)
  if (name === 'table') return tableOf(block, context)
  if (name === 'hr') return [{ type: 'thematicBreak' }]
  if (name === 'pre') {
    const lang = /^language-([\w+#-]+)$/.exec(attribs.class ?? '')?.[1]
    return [{ type: 'code', lang, value: codeOf(block).replace(/\r\n?/g, '\n').trimEnd() }]
  }
  if (/^h[1-6]$/.test(name)) {
    const children = phrasingOf(runsOf(block, context), 'heading')
    return children.length > 0 ? [{ type: 'heading', depth: Number(name[1]) as Heading['depth'], children }] : []
  }
  const children = blocksOf(block, context)
  return name === 'blockquote' && children.length > 0 ? [{ type: 'blockquote', children }] : children
}

/** Converts an element's content to the blocks of a Markdown syntax tree. */
export function blocksOf(parent: Element, context: RunContext): BlockContent[] {
  const blocks: BlockContent[][] = []
  const runs: Run[] = []
  const endParagraph = (): void => {
    const children = phrasingOf(runs.splice(0), 'paragraph')
    if (children.length > 0) blocks.push([{ type: 'paragraph', children }])
  }
  const onBlock = (block: Element, inner: RunContext): void => {
    endParagraph()
    blocks.push(convert(block, inner))
  }
  walk(parent, context, (run) => runs.push(run), onBlock)
  endParagraph()
  return blocks.flat()
}
