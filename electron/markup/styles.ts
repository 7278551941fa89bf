import {
  childrenNamed,
  element,
  findElement,
  isTag,
  renamed,
  textOf,
  type Element,
  withAttributes,
  withChildren,
} from './tree'
import { BLOCKS } from './vocabulary'

const declares = (property: string, value: string): RegExp =>
  new RegExp(String.raw`(?:^|[;\s])${property}\s*:\s*${value}`, 'i')

const HIDING = [declares('display', 'none'), declares('visibility', '(?:hidden|collapse)')]
/** How newsletters hide the line that is meant for an inbox's preview. */
const NO_HEIGHT = declares('max-height', String.raw`0(?:px)?\s*(?:[;!]|$)`)
const CLIPPING = declares('overflow', 'hidden')
const WHITE_SPACE = declares('white-space(?:-collapse)?', '(pre[\\w-]*|break-spaces|normal|nowrap)')
const MONOSPACE = declares('font-family', '[^;]{0,200}(?:monospace|courier|consolas|menlo)')
const ALIGNMENT = declares('text-align', '(left|center|right)')
const FLOAT = declares('float', '(left|right)')
const ALIGNING_CLASS = /(?:^|\s)(?:has-text-align|text|org|align|halign)-(left|center|right)(?:\s|$)/

/** Styles, and the elements that mean the same. Word processors use nothing but styles. */
const MEANINGS: [style: RegExp, name: string][] = [
  [declares('text-decoration(?:-line)?', '[^;]{0,60}line-through'), 's'],
  [declares('vertical-align', 'super'), 'sup'],
  [declares('vertical-align', 'sub'), 'sub'],
  [declares('font-style', 'italic'), 'i'],
  [declares('font-weight', '(?:bold|[6-9]00)'), 'b'],
]
const TEXT_ELEMENTS = new Set(
  'span font a p div li dd dt td th h1 h2 h3 h4 h5 h6 blockquote code em strong b i u small mark time'.split(' '),
)

export function isHidden({ attribs: { hidden, style } }: Element): boolean {
  if (hidden !== undefined && hidden !== 'until-found') return true
  if (!style) return false
  return HIDING.some((hiding) => hiding.test(style)) || (NO_HEIGHT.test(style) && CLIPPING.test(style))
}

const LONGEST_HIDDEN = 1500

/** Hidden code, or a long hidden passage, is behind a tab or a button whose script will not run. */
export function asCollapsedSection(hidden: Element): Element | null {
  const hasCode = hidden.name === 'pre' || findElement(hidden, ({ name }) => name === 'pre')
  const isLong = hidden.name === 'div' && textOf(hidden).replace(/[\s\p{C}\p{M}]+/gu, '').length > LONGEST_HIDDEN
  if (!hasCode && !isLong) return null
  const shown = withAttributes(hidden, { hidden: undefined, style: undefined })
  // An empty summary is labelled when it is shown, in the reader's language.
  return element('details', {}, [element('summary'), shown])
}

export type WhiteSpace = 'collapsed' | 'lines' | 'all'

export function whiteSpaceOf({ attribs: { style } }: Element): WhiteSpace | undefined {
  const value = style && WHITE_SPACE.exec(style)?.[1]?.toLowerCase()
  if (!value) return undefined
  if (value === 'normal' || value === 'nowrap') return 'collapsed'
  return value === 'pre-line' || value === 'preserve-breaks' ? 'lines' : 'all'
}

export const alignmentOf = ({ attribs }: Element): string | undefined =>
  (ALIGNMENT.exec(attribs.style ?? '') ?? ALIGNING_CLASS.exec(attribs.class ?? ''))?.[1]?.toLowerCase() ??
  /^(?:left|center|right)$/i.exec(attribs.align ?? '')?.[0].toLowerCase()

const MAX_SPANNED = 100
const spanOf = (written: string | undefined): number => Math.min(MAX_SPANNED, Math.max(1, Number(written) | 0))

/** Copies the alignment of a table's rows and columns on to each of its cells. */
export function withCellsAligned(table: Element): Element {
  const columns = [table, ...childrenNamed(table, 'colgroup')]
    .flatMap((parent) => childrenNamed(parent, 'col'))
    .slice(0, MAX_SPANNED)
    .flatMap((column) => Array.from({ length: spanOf(column.attribs.span) }, () => alignmentOf(column)))
  const align = (part: Element): Element => {
    let column = 0
    const children = part.children.map((child) => {
      if (!isTag(child)) return child
      if (/^(?:thead|tbody|tfoot|tr)$/.test(child.name)) return align(child)
      if (part.name !== 'tr') return child
      const side = alignmentOf(child) ?? alignmentOf(part) ?? columns[column]
      column += spanOf(child.attribs.colspan)
      return side ? withAttributes(child, { align: side }) : child
    })
    return withChildren(part, children)
  }
  return align(table)
}

export const floatSideOf = ({
  attribs: { align = '', style = '', class: classes = '' },
}: Element): string | undefined =>
  (
    /^(left|right)$/i.exec(align) ??
    FLOAT.exec(style) ??
    /(?:^|\s)align(left|right)(?:\s|$)/.exec(classes)
  )?.[1]?.toLowerCase()

/** Turns styles such as bold and italic into elements, since the `style` attribute is dropped. */
export function withStyleAsMarkup(styled: Element): Element {
  const { style } = styled.attribs
  if (!style || !TEXT_ELEMENTS.has(styled.name)) return styled
  // Code pasted from an editor.
  if (styled.name === 'div' && whiteSpaceOf(styled) === 'all' && MONOSPACE.test(style)) return renamed(styled, 'pre')
  const holdsBlocks = styled.children.some((child) => isTag(child) && child.name !== 'br' && BLOCKS.has(child.name))
  let { children } = styled
  for (const [pattern, name] of MEANINGS) {
    if (name !== styled.name && (name === 's' || !holdsBlocks) && pattern.test(style))
      children = [element(name, {}, children)]
  }
  return withChildren(styled, children)
}
