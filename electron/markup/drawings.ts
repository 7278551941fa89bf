import { escapeUTF8 as escape } from 'entities'
import { foreignContent, type Token } from 'parse5'
import { pixels } from './pictures'
import {
  element,
  findElement,
  forEachElement,
  type Element,
  isNamed,
  isTag,
  type Node,
  textOf,
  withChildren,
} from './tree'

const LARGEST_ICON = 64
const MARKS = new Set(['path', 'rect', 'circle', 'ellipse', 'line', 'polyline', 'polygon', 'text', 'use'])
const PLAIN_NAME = /^[a-z][a-z\d-]*$/i
const NAMESPACE = { name: 'xmlns', value: 'http://www.w3.org/2000/svg' }

/** MathJax measures its drawings in `ex`, and marks the parts of each. */
export const isFormula = (svg: Element): boolean =>
  (svg.attribs.width ?? '').endsWith('ex') ||
  /vertical-align:\s*-?[\d.]{1,9}ex/.test(svg.attribs.style ?? '') ||
  findElement(svg, ({ attribs }) => 'data-mml-node' in attribs) !== undefined

const MAX_SHARED_SHAPES = 200

/** A drawing with the shapes that it borrows from elsewhere in the post, as MathJax's share their letters. */
export function withSharedShapes(svg: Element, byId: (id: string) => Element | undefined): Element {
  const wanted = new Set<string>()
  forEachElement(svg, ({ name, attribs }) => {
    const link = attribs['xlink:href'] ?? attribs.href
    if (name === 'use' && link?.startsWith('#')) wanted.add(link.slice(1))
  })
  forEachElement(svg, ({ attribs }) => wanted.delete(attribs.id ?? ''))
  const shapes = [...wanted].slice(0, MAX_SHARED_SHAPES).flatMap((id) => byId(id) ?? [])
  const letters = shapes.filter(({ name, attribs }) => name === 'path' && (attribs.d?.length ?? 0) < 4000)
  const copies = letters.map((letter) => withChildren(letter, []))
  return copies.length > 0 ? withChildren(svg, [element('defs', {}, copies), ...svg.children]) : svg
}

const SMALLEST_CHART = 200

/** Whether a drawing's style, its width in points or its coordinates make it wider than an icon, which is square. */
function isWide({ attribs: { width = '', style = '', viewbox = '', class: classes = '' }, parent }: Element): boolean {
  if (/icon|logo|divider|wave/i.test(classes) || isNamed(parent, 'a', 'button')) return false
  const stated = /^([\d.]+)p[tx]$/.exec(width)?.[1] ?? /(?<![-\w])width:\s*([\d.]+)p[tx]/.exec(style)?.[1]
  const [, , across = 0, down = 0] = viewbox
    .trim()
    .split(/[\s,]+/, 4)
    .map(Number)
  return stated ? Number(stated) >= SMALLEST_CHART : across >= SMALLEST_CHART && across > down * 1.3
}

function isIcon(svg: Element): boolean {
  if (isFormula(svg)) return false
  // A sheet of shapes for other drawings to use.
  if (svg.children.every((child) => !isTag(child) || /^(?:defs|symbol)$/.test(child.name))) return true
  if (svg.attribs['aria-hidden'] === 'true' || (pixels(svg.attribs.width) ?? Infinity) <= LARGEST_ICON) return true
  let marks = 0
  forEachElement(svg, ({ name }) => (marks += Number(MARKS.has(name))))
  // An icon leaves its size to a style sheet, and has no words.
  const isSized = pixels(svg.attribs.width) !== null && (pixels(svg.attribs.height) ?? Infinity) > LARGEST_ICON / 2
  const isChart =
    isSized || isNamed(svg.parent, 'figure') || findElement(svg, ({ name }) => name === 'text') !== undefined
  return marks < (isChart ? 1 : isWide(svg) ? 2 : 3)
}

function asXml(node: Node, isRoot = false): string {
  if (!isTag(node)) return escape(textOf(node))
  if (!PLAIN_NAME.test(node.name) || node.name === 'script') return ''
  const { 'xlink:href': link, xmlns: _, ...own } = node.attribs
  const attrs = Object.entries({ href: link, ...own }).flatMap(([name, value]) =>
    value !== undefined && PLAIN_NAME.test(name) && !name.startsWith('on') ? [{ name, value }] : [],
  )
  if (isRoot) attrs.push(NAMESPACE)
  // HTML has lowered the names' case, which XML minds.
  foreignContent.adjustTokenSVGAttrs({ attrs } as Token.TagToken)
  const written = attrs.map(({ name, value }) => ` ${name}="${escape(value)}"`).join('')
  return `<${node.name}${written}>${node.children.map((child) => asXml(child)).join('')}</${node.name}>`
}

/** An inline diagram as the address of a picture, in which form it can neither run nor load anything. */
export const drawingAddress = (svg: Element): string | null =>
  isIcon(svg) ? null : `data:image/svg+xml;base64,${Buffer.from(asXml(svg, true)).toString('base64')}`
