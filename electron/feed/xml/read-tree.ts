import { limits } from '../../../shared/limits'
import type { XmlElement } from './element'
import { ProseScanner } from './prose'
import { readStartTag, type StartTag } from './start-tag'
import { TreeBuilder } from './tree-builder'

/** The rules for reading a format whose tags may be unbalanced. Names are in lower case, with their prefix. */
export interface Grammar {
  /** Local names that the root may have. */
  roots: readonly string[]
  /** Whether an element's content is text or HTML, which is kept as written. */
  isProse(tag: StartTag): boolean
  /** Elements that have no children, so the next start tag closes them. */
  leaves: ReadonlySet<string>
  /** Elements that never nest, such as `item`, so the next one of the same name closes them. */
  records: ReadonlySet<string>
}

const END_TAG = /<\/\s*([^\s<>]+)\s*>/y

const escapeText = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

/**
 * Reads the element that `text` starts with, in one pass. Real feeds have unclosed tags, stray brackets and raw HTML,
 * which XML libraries either refuse or misread: in a lenient one, a single `<br>` shifts every later post.
 */
export function readTree(
  text: string,
  url: string,
  grammar: Grammar,
): XmlElement | null | 'too-deep' | 'too-many-records' {
  const scanner = new ProseScanner(text)
  const tree = new TreeBuilder(url)
  let at = 0
  let records = 0
  do {
    const start = text.indexOf('<', at)
    if (start < 0) break
    if (start > at) tree.addText(text.slice(at, start))
    const second = text[start + 1]

    if (second === '/') {
      END_TAG.lastIndex = start
      const name = END_TAG.exec(text)?.[1]
      if (name) tree.close(name.toLowerCase())
      at = name ? END_TAG.lastIndex : start + 2
    } else if (text.startsWith('<![CDATA[', start)) {
      at = scanner.afterSection(start, tree.innermost)
      if (at < 0) at = start + '<![CDATA['.length
      else tree.addText(escapeText(text.slice(start + '<![CDATA['.length, at - ']]>'.length)))
    } else if (second === '!' || second === '?') {
      at = scanner.after(text.startsWith('<!--', start) ? '-->' : '>', start)
      if (at < 0) at = start + 2
    } else {
      const tag = readStartTag(text, start)
      if (tag === 'cut-short') break
      if (tag === 'text') {
        tree.addText('&lt;')
        at = start + 1
        continue
      }
      at = tag.end
      if (grammar.leaves.has(tree.innermost)) tree.close(tree.innermost)
      if (grammar.records.has(tag.name)) {
        if (++records > limits.posts) return 'too-many-records'
        tree.close(tag.name)
      }
      const element = tree.open(tag)
      if (tree.depth > limits.nesting) return 'too-deep'
      if (tag.selfClosing) tree.close(tag.name)
      else if (grammar.isProse(tag)) {
        const end = scanner.endOf(tag.name, at, tree.depth)
        if (end === 'too-deep') return end
        if (end === 'cut-short') break
        element.source = text.slice(at, end.contentEnd)
        tree.close(tag.name)
        at = end.next
      }
    }
  } while (tree.depth > 0)
  return tree.root
}
