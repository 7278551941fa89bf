import type { PhrasingContent } from 'mdast'
import type { Mark, Run } from './runs'

export type Container = 'paragraph' | 'heading' | 'cell'

const DELIMITED = { strong: 'strong', em: 'emphasis', del: 'delete' } as const

const isGap = ({ kind }: Run): boolean => kind === 'space' || kind === 'break'
const isSameMark = (one: Mark, other: Mark): boolean =>
  one.tag === other.tag && (one.tag !== 'a' || (other.tag === 'a' && one.url === other.url))
const hasMark = (run: Run | undefined, mark: Mark): boolean => !!run?.marks.some((each) => isSameMark(each, mark))
const html = (value: string): PhrasingContent => ({ type: 'html', value })

/** Collapses the spaces and line breaks between two runs. The result keeps only the marks that continue across it. */
function gapBetween(before: Run, gaps: Run[], after: Run): Run[] {
  const marks = after.marks.filter((mark) => [before, ...gaps].every((run) => hasMark(run, mark)))
  const breaks = gaps.filter(({ kind }) => kind === 'break')
  if (gaps.length === 0 || breaks.length > 0) return breaks.map((each) => ({ ...each, marks }))
  const isInOneSpan =
    [before, after].every((run) => run.kind === 'code' && run.marks.length === marks.length) &&
    gaps.every((gap) => gap.kind === 'space' && gap.isCode)
  return [isInOneSpan ? { kind: 'code', value: ' ', marks } : { kind: 'space', isCode: false, marks }]
}

function collapseGaps(runs: Run[]): Run[] {
  const gaps: Run[] = []
  let last: Run | undefined
  return runs.flatMap((run) => {
    if (isGap(run)) {
      gaps.push(run)
      return []
    }
    const between = gaps.splice(0)
    const shown = last ? gapBetween(last, between, run) : []
    last = run
    return [...shown, run]
  })
}

/**
 * A Markdown parser without TeX support reads a formula as Markdown, so it must contain no tag, link or code span. The
 * changes do not affect TeX, which ignores the added spaces and prints a backtick as an opening quote.
 */
function formulaSource({ tex, isDisplay, marks }: Run & { kind: 'formula' }, container: Container): string {
  let source = tex
    .replace(/\\[^]|%.*\n|`/g, (found) => (found === '`' ? '‘' : found.startsWith('%') ? ' ' : found))
    .trim()
    .replace(/\s+/g, ' ')
    .replaceAll('\\`', '\\grave ')
    .replace(/<(?=\S)|\](?=\()|[<\\]$/g, '$& ')
  if (marks.some(({ tag }) => tag === 'a')) source = source.replaceAll('[', '\\lbrack ').replaceAll(']', '\\rbrack{}')
  if (container === 'cell') source = source.replaceAll('\\|', '\\Vert{}').replaceAll('|', '\\|')
  const delimiter = isDisplay ? '$$' : '$'
  return delimiter + source + delimiter
}

function nodeOf(run: Run, container: Container): PhrasingContent {
  switch (run.kind) {
    case 'space':
      return { type: 'text', value: ' ' }
    case 'break':
      return container === 'paragraph' ? { type: 'break' } : html('<br>')
    case 'picture':
      return { type: 'image', url: run.url, alt: run.alt }
    case 'formula':
      return html(formulaSource(run, container))
    default:
      return { type: run.kind === 'code' ? 'inlineCode' : 'text', value: run.value }
  }
}

/**
 * Merges adjacent nodes of one type: escaping depends on the text that follows, and the backticks of adjacent code
 * spans would run together.
 */
function append(nodes: PhrasingContent[], node: PhrasingContent): void {
  const last = nodes.at(-1)
  if ((node.type === 'text' || node.type === 'inlineCode') && last?.type === node.type) last.value += node.value
  else nodes.push(node)
}

const SPACE = /\s/
const LETTER = /[\p{L}\p{N}]/u
/** Punctuation, except the emphasis delimiters and the characters that get a backslash before them. */
const PUNCTUATION = /(?![*_~[\]!&#])\p{P}/u

/** The first or last character of a node, or one that CommonMark's emphasis rules treat alike. */
function edgeCharacter(node: PhrasingContent | undefined, end: 0 | -1): string {
  if (!node) return ' '
  if (node.type === 'text') return node.value.at(end) ?? ''
  if (node.type === 'break') return end === 0 ? '.' : ' '
  return Object.values<string>(DELIMITED).includes(node.type) ? '*' : '.'
}

/** Asterisks do not work between punctuation and a letter, as in `**注意：**今天`, nor next to other asterisks. */
const canDelimit = (outer: string, inner: string): boolean =>
  outer !== '*' &&
  inner !== '*' &&
  (SPACE.test(outer) || PUNCTUATION.test(outer) || (LETTER.test(inner) && LETTER.test(outer)))

/** Falls back to HTML tags for emphasis where Markdown's delimiters would not work. */
function withWorkingEmphasis(nodes: PhrasingContent[], isNested: boolean): PhrasingContent[] {
  return nodes.flatMap((node, at) => {
    const tag = Object.entries(DELIMITED).find(([, type]) => type === node.type)?.[0]
    if (!tag || !('children' in node)) return node
    const [before, after] = [edgeCharacter(nodes[at - 1], -1), edgeCharacter(nodes[at + 1], 0)]
    const [first, last] = [edgeCharacter(node.children[0], 0), edgeCharacter(node.children.at(-1), -1)]
    // Inside other emphasis, an opening delimiter that could also be a closing one would end the outer emphasis.
    const isAmbiguous = isNested && (at === 0 || at === nodes.length - 1 || !SPACE.test(before))
    const works = !isAmbiguous && canDelimit(before, first) && canDelimit(after, last)
    return works ? node : [html(`<${tag}>`), ...node.children, html(`</${tag}>`)]
  })
}

/**
 * Markdown parsers disagree about a backslash before a pipe in a cell's code span, so such a span is written as HTML.
 */
const safeInCell = (node: PhrasingContent): PhrasingContent[] =>
  node.type === 'inlineCode' && node.value.includes('\\|')
    ? [html('<code>'), { type: 'text', value: node.value }, html('</code>')]
    : [node]

/** Builds nested nodes from flat runs. `open` are the marks that already enclose them. */
function nest(runs: Run[], open: Mark[], container: Container): PhrasingContent[] {
  const nodes: PhrasingContent[] = []
  for (let at = 0, run = runs[0]; run; run = runs[at]) {
    // A mark never opens on a space or a line break; it opens at the next word.
    const mark = isGap(run) ? undefined : run.marks.find((own) => !open.some((each) => isSameMark(each, own)))
    if (!mark) {
      append(nodes, nodeOf(run, container))
      at++
      continue
    }
    let end = at + 1
    while (hasMark(runs[end], mark)) end++
    const children = nest(runs.slice(at, end), [...open, mark], container)
    if (mark.tag === 'a') nodes.push({ type: 'link', url: mark.url, children })
    else if (mark.tag === 'sup' || mark.tag === 'sub' || mark.tag === 'mark') {
      for (const node of [html(`<${mark.tag}>`), ...children, html(`</${mark.tag}>`)]) nodes.push(node)
    } else nodes.push({ type: DELIMITED[mark.tag], children })
    at = end
  }
  return withWorkingEmphasis(
    container === 'cell' ? nodes.flatMap(safeInCell) : nodes,
    open.some(({ tag }) => tag in DELIMITED),
  )
}

export const phrasingOf = (runs: Run[], container: Container): PhrasingContent[] =>
  nest(collapseGaps(runs), [], container)
