import { type ChildNode, DomHandler, Element, isTag, isText, Text } from 'domhandler'
import { findOne } from 'domutils'
import { decodeHTML, decodeHTMLAttribute } from 'entities'
import { type Handler, Parser } from 'htmlparser2'
import { limits } from '../../shared/limits'

export { type ChildNode as Node, type Element, isTag, isText } from 'domhandler'
export { textContent as textOf } from 'domutils'

export type Attributes = Record<string, string | undefined>

/** These hold no elements, so they cannot deepen the tree by more than one. */
const LEAVES = new Set(['script', 'style', 'textarea', 'img', 'br'])

/** An `&` in these is just an `&`. */
const RAW_TEXT = ['script', 'xmp', 'iframe', 'plaintext']

/**
 * Builds a tree of elements and text alone, and knows how deep it is. It decodes entities itself, because the parser
 * reads text twice as fast when it need not look for them.
 */
class ContentHandler extends DomHandler {
  get depth(): number {
    return this.tagStack.length - 1
  }

  override onopentag(name: string, attribs: Record<string, string>): void {
    for (const key in attribs) if (attribs[key]?.includes('&')) attribs[key] = decodeHTMLAttribute(attribs[key])
    super.onopentag(name, attribs)
  }

  override ontext(text: string): void {
    super.ontext(text.includes('&') && !isNamed(this.tagStack.at(-1), ...RAW_TEXT) ? decodeHTML(text) : text)
  }

  override oncomment(): void {}
  override oncommentend(): void {}
  override onprocessinginstruction(): void {}
}

/** Ignores tags beyond the nesting limit, keeping their text: the parser's cost for each tag grows with the depth. */
class ShallowParser extends Parser {
  constructor(
    handler: Partial<Handler>,
    private readonly admits: (nameStart: number, nameEnd: number) => boolean,
  ) {
    // XHTML content closes any element with a slash.
    super(handler, { recognizeSelfClosing: true, decodeEntities: false })
  }

  override onopentagname(start: number, end: number): void {
    if (this.admits(start, end)) super.onopentagname(start, end)
  }
}

/** A fragment of HTML, as the children of a nameless element. */
export function parseMarkup(markup: string): Element {
  const html = markup.replaceAll('\0', '')
  const handler = new ContentHandler()
  const admits = (start: number, end: number): boolean =>
    handler.depth < limits.nesting ||
    (handler.depth === limits.nesting && LEAVES.has(html.slice(start, end).toLowerCase()))
  new ShallowParser(handler, admits).end(html)
  return new Element('', {}, handler.dom)
}

export const textNode = (text: string): Text => new Text(text)

/** Leaves the children's `parent` and siblings as they were, so that a changed copy can share them with its original. */
export function element(name: string, attributes: Attributes = {}, children: (ChildNode | string)[] = []): Element {
  const attribs: Record<string, string> = {}
  for (const [key, value] of Object.entries(attributes)) if (value !== undefined) attribs[key] = value
  const nodes = children.map((child) => (typeof child === 'string' ? new Text(child) : child))
  return new Element(name, attribs, nodes)
}

export const withChildren = ({ name, attribs }: Element, children: (ChildNode | string)[]): Element =>
  element(name, attribs, children)

export const withAttributes = ({ name, attribs, children }: Element, changed: Attributes): Element =>
  element(name, { ...attribs, ...changed }, children)

export const renamed = ({ attribs, children }: Element, name: string): Element => element(name, attribs, children)

export const isBlank = (node: ChildNode): boolean => isText(node) && !/\S/.test(node.data)

export const isNamed = (node: ChildNode | null | undefined, ...names: string[]): node is Element =>
  !!node && isTag(node) && names.includes(node.name)

export const childrenNamed = (parent: Element, name: string): Element[] =>
  parent.children.filter((child) => isNamed(child, name))

export function forEachElement(parent: Element, visit: (element: Element) => void): void {
  for (const child of parent.children) {
    if (!isTag(child)) continue
    visit(child)
    forEachElement(child, visit)
  }
}

export const findElement = (parent: Element, isWanted: (element: Element) => boolean): Element | undefined =>
  findOne(isWanted, parent.children) ?? undefined
