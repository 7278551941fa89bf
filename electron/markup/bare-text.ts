import { find } from 'linkifyjs'
import { element, type Element, findElement, isText, type Node, textNode, textOf, withChildren } from './tree'
import { BLOCKS } from './vocabulary'

/** Up to white space, a bracket or the punctuation of scripts that put no space after an address. */
const ADDRESS = /(?<![\w.@/=-])(?:https?:\/\/|www\.)[^\s<>"“”’…\u3000-\u30ff\uff00-\uffef]{1,2000}/gi

/** A run of text in pieces, of which the web addresses have an `href`. */
export function splitAtAddresses(text: string): { text: string; href?: string }[] {
  const pieces: { text: string; href?: string }[] = []
  let done = 0
  for (const { 0: written, index } of text.matchAll(ADDRESS)) {
    const [link] = find(written, 'url', { defaultProtocol: 'https' })
    const end = index + (link?.end ?? 0)
    // An address that a summary has cut short leads nowhere.
    if (link?.start !== 0 || /^(?:…|\.{3})/.test(text.slice(end, end + 3))) continue
    pieces.push({ text: text.slice(done, index) }, { text: link.value, href: link.href })
    done = end
  }
  return [...pieces, { text: text.slice(done) }].filter((piece) => piece.text)
}

const SHORTEST_WRAPPED_LINE = 40
const LIST_ITEM = /^(?:[-*•–—]\s|\d+[.):]|https?:)/

/** An editor that wraps at some column breaks lines in mid-sentence; an author does not. */
function isWrapped(lines: string[]): boolean {
  const midSentence = lines.filter(
    (line, at) =>
      /^\p{Ll}/u.test(line) && !LIST_ITEM.test(line) && (lines[at - 1]?.length ?? 0) >= SHORTEST_WRAPPED_LINE,
  )
  return midSentence.length * 2 >= lines.length - 1
}

/** Text with no markup, as the paragraphs and lines that it was written in. */
export function paragraphsOf(text: string): Node[] {
  if (!text.trim().includes('\n')) return [textNode(text)]
  return text
    .replaceAll('\r', '')
    .split(/\n[ \t]*\n/)
    .filter((paragraph) => paragraph.trim())
    .map((paragraph) => {
      const lines = paragraph
        .trim()
        .split('\n')
        .map((line) => line.trim())
      const wraps = isWrapped(lines)
      const breakBefore = (line: string): Node | string => (wraps && !LIST_ITEM.test(line) ? ' ' : element('br'))
      return element(
        'p',
        {},
        lines.flatMap((line, at) => (at === 0 ? [line] : [breakBefore(line), line])),
      )
    })
}

/** Show notes are often plain text with a few links. With no paragraph or break in them, their lines are the author's. */
export function withTypedLines(root: Element): Element {
  if (findElement(root, ({ name }) => BLOCKS.has(name))) return root
  const text = textOf(root).replaceAll('\r', '').trim()
  const lines = text.split('\n').filter((line) => line.trim())
  // A template indents its lines.
  if (lines.length < 2 || lines.some((line) => /^(?:\t| {2})/.test(line))) return root
  const isLaidOut = /\n[ \t]*\n/.test(text) || lines.filter((line) => LIST_ITEM.test(line)).length > 1
  if (!isLaidOut) return root
  const breaking = isWrapped(lines) ? /\n\s*\n/ : /\n/
  const last = root.children.length - 1
  const children = root.children.flatMap((child, place): (Node | string)[] => {
    if (!isText(child)) return [child]
    const own = place === 0 ? child.data.trimStart() : place === last ? child.data.trimEnd() : child.data
    return own
      .split(/\n[ \t\r]*\n\s*/)
      .flatMap((paragraph, at) => [
        ...(at > 0 ? [element('br'), element('br')] : []),
        ...withBreaksAt(paragraph, breaking),
      ])
  })
  return withChildren(root, children)
}

const withBreaksAt = (text: string, at: RegExp): (Element | string)[] =>
  text.split(at).flatMap((line, place) => (place === 0 ? [line] : [element('br'), line]))

/** Matches a bracket as in `$x<y$` and `Option<T>`. It matches whole scripts and styles too, so as to skip them. */
const STRAY_BRACKET =
  /<(script|style|SCRIPT|STYLE)\b[^]*?(?:<\/\1|$)|<(?=[a-zA-Z]{1,3}[$<\\,)^}]|[a-zA-Z]_[\w{}]{1,9}[$<\\,)^ ]|[EKTV]>)/g

/** Publishers forget to escape these, and a parser would take the words up to the next `>` for a tag. */
export const withStrayBracketsEscaped = (html: string): string =>
  html.replace(STRAY_BRACKET, (found) => (found === '<' ? '&lt;' : found))

/** A run of text under `white-space: pre` or its like, in markup that shows the same with no style. */
export function withLinesKept(text: string, keepsSpaces: boolean): (Element | string)[] {
  return text.split(/\r?\n/).flatMap((line, at) => {
    const indentation = at > 0 ? /^ +| {2,}/g : / {2,}/g
    const kept = keepsSpaces ? line.replace(indentation, (spaces) => '\u00a0'.repeat(spaces.length)) : line
    return at === 0 ? [kept] : [element('br'), kept]
  })
}
