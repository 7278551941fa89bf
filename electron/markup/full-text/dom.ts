import { collapseSpace } from '../plain-text'
import { BLOCKS, RENAMED } from '../vocabulary'

export const HEADINGS = 'h1, h2, h3, h4, h5, h6'

export const isElement = (node: Node): node is Element => node.nodeType === node.ELEMENT_NODE
export const isText = (node: Node): node is Text => node.nodeType === node.TEXT_NODE
export const isHeading = ({ localName }: Element): boolean => /^h[1-6]$/.test(localName)
export const isBlock = ({ localName }: Element): boolean => BLOCKS.has(RENAMED.get(localName) ?? localName)

/** A node's text on one line, with its white space collapsed. */
export const lineOf = (node: Node): string => collapseSpace(node.textContent ?? '')

/** Whether a picture is a link to anything but a larger copy of itself. */
export function linksToOtherPage(picture: Element): boolean {
  const link = picture.closest('a')
  return link !== null && !/^[^?]*\.(?:jpe?g|png|gif|webp|avif)(?:\?|$)/i.test(link.getAttribute('href') ?? '')
}

/** An element and its ancestors up to the body, innermost first. */
export function selfAndAncestors(element: Element): Element[] {
  const elements: Element[] = []
  for (let at: Element | null = element; at && at.localName !== 'html'; at = at.parentElement) elements.push(at)
  return elements
}

export function commonAncestor(one: Element, other: Element): Element {
  const around = new Set(selfAndAncestors(other))
  return selfAndAncestors(one).find((each) => around.has(each)) ?? one.ownerDocument.body
}

/**
 * Visits the elements inside `root` in document order. If `visit` returns false, that element's children are skipped.
 */
export function walk(root: Element, visit: (element: Element) => boolean): void {
  for (const child of Array.from(root.children)) if (visit(child)) walk(child, visit)
}

/** The outermost elements inside `root` that pass a test. */
export function outermost(root: Element, isWanted: (element: Element) => boolean): Element[] {
  const found: Element[] = []
  walk(root, (element) => !(isWanted(element) && found.push(element)))
  return found
}

/** The nodes inside `root` that lie wholly before or after `place`, nearest first. */
export function nodesBeside(place: Node, side: 'previousSibling' | 'nextSibling', root: Element): ChildNode[] {
  const nodes: ChildNode[] = []
  for (let at: Node | null = place; at && at !== root; at = at.parentNode) {
    for (let node = at[side]; node; node = node[side]) nodes.push(node)
  }
  return nodes
}

/** Classes that do not name a part of the page: a post's tags, an element's state, and Tailwind's utilities. */
const IGNORED_CLASS = /^(?:tag|category|has|no|with|is|js-has|not|hide|show|enable)[-_]|--|[:[/]/

/** An element's classes as lower-case words, so that `postMeta` and `post_meta` both give ` post meta `. */
export const classWordsOf = (element: Element): string =>
  nameWords((element.getAttribute('class') ?? '').split(/\s+/).filter((name) => !IGNORED_CLASS.test(name)))

export const nameWords = (names: string[]): string =>
  ` ${names
    .join(' , ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-zA-Z,]+/g, ' ')
    .toLowerCase()} `

/** A pattern that matches any of the `|`-separated names in the output of `classWordsOf`. */
export const classPattern = (names: string): RegExp => new RegExp(` (?:${names.replace(/\s*\n\s*/g, '')}) `)

/** An element's tag and first class, without digits. Elements made by the same part of a template share it. */
export const templateKeyOf = (element: Element): string =>
  `${element.localName}.${(element.getAttribute('class') ?? '').trim().split(/\s+/, 1)[0]?.replace(/\d+/g, '')}`

/** Creates a paragraph that is all bold or all italic. */
export function paragraphOf(document: Document, style: 'b' | 'em', text: string): Element {
  const [paragraph, styled] = [document.createElement('p'), document.createElement(style)]
  styled.textContent = text
  paragraph.append(styled)
  return paragraph
}
