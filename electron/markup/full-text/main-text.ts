import { escapeUTF8 as escape } from 'entities'
import { isElement, isText, selfAndAncestors } from './dom'
import { lengthOf } from './sizes'
import { Readability } from '@mozilla/readability'
import { parseHTML } from 'linkedom'

const ATTRIBUTES_READABILITY_USES = ['class', 'id', 'role', 'href', 'hidden', 'style', 'aria-hidden']
const CHILDLESS = /^(?:img|br|hr|input)$/
const WORDLESS = /^(?:svg|math|source|wbr|meta|link|col|track|param|area|embed)$/

/** How much of each element's text Readability takes for the article. Elements with none are left out. */
export type MainText = Map<Element, number>

/**
 * Runs Readability on a copy of `scope`, since it modifies its input. Layout wrappers are copied without their
 * attributes, or it would drop a whole article for being inside a `layout-sidebar-left`.
 */
export function mainTextOf(scope: Element, isLayoutWrapper: (element: Element) => boolean): MainText {
  const runs: { container: Element; length: number }[] = []
  const run = (text: string, container: Element): string =>
    /\S/.test(text)
      ? `<span data-run="${runs.push({ container, length: lengthOf(text) }) - 1}">${escape(text)}</span>`
      : ' '
  const inside = (element: Element): string =>
    [...element.childNodes]
      .map((child) => (isText(child) ? run(child.data, element) : isElement(child) ? outline(child) : ''))
      .join('')
  function outline(element: Element): string {
    const name = element.localName
    if (WORDLESS.test(name)) return ''
    if (CHILDLESS.test(name)) return `<${name}>`
    // Syntax highlighters use classes such as `comment` and `meta`, for which Readability would drop the code.
    if (name === 'pre' || name === 'code') return `<${name}>${run(element.textContent, element)}</${name}>`
    const attributes = (isLayoutWrapper(element) ? [] : ATTRIBUTES_READABILITY_USES)
      .filter((key) => element.hasAttribute(key))
      .map((key) => ` ${key}="${escape(element.getAttribute(key)?.slice(0, 200) ?? '')}"`)
      .join('')
    // Some sites put the whole page in a form.
    const tag = name === 'form' ? 'div' : name
    return `<${tag}${attributes}>${inside(element)}</${tag}>`
  }

  const main: MainText = new Map()
  for (const { container, length } of runsKept(inside(scope)).flatMap((number) => runs[number] ?? [])) {
    for (const element of selfAndAncestors(container)) main.set(element, (main.get(element) ?? 0) + length)
  }
  return main
}

/**
 * Runs Readability on markup in which each run of text is a `span` with a `data-run` number, and returns the numbers
 * that it keeps.
 */
function runsKept(outline: string): number[] {
  const { document } = parseHTML(`<html><head></head><body>${outline}</body></html>`)
  // With its default threshold, Readability would reject a short post and try again with the comments and sidebars
  // included.
  const options = { charThreshold: 1, disableJSONLD: true, serializer: (node: Node) => node as Element }
  const runs = new Readability(document, options).parse()?.content?.querySelectorAll('[data-run]') ?? []
  return [...runs].map((run) => Number(run.getAttribute('data-run')))
}
