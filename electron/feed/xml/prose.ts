import { limits } from '../../../shared/limits'

/** Where the content of a text field ends, and where reading resumes. */
export type ProseEnd = { contentEnd: number; next: number } | 'cut-short' | 'too-deep'

const TAG = /<(\/?)([a-z][\w.:-]{0,200})(?:\s[^<>]*|\/)?>/iy
const CONTAINER = /^(?:[\w-]+:)?(?:item|entry|channel|feed)$/
const NEXT_FIELD =
  /^(?:link|guid|id|pubdate|updated|published|description|content:encoded|enclosure|dc:\w+|item|entry)$/
const NESTS = /^(?!(?:p|br|hr|img|li|dd|dt|tr|td|th|wbr|input|option|source|track|meta|link|col|area|param|embed)$)/

/**
 * Finds the end of fields such as `description`, whose content may be any HTML, escaped or not.
 * It keeps state for one document, so that looking ahead stays linear however broken that is.
 */
export class ProseScanner {
  private readonly text: string
  private readonly lastSearches = new Map<string, { from: number; at: number }>()
  private rereadBudget: number

  constructor(text: string) {
    this.text = text
    this.rereadBudget = text.length * 4
  }

  /** The position after `closer`, or -1. */
  after(closer: string, from: number): number {
    let last = this.lastSearches.get(closer)
    if (!last || from < last.from || (last.at >= 0 && from > last.at)) {
      last = { from, at: this.text.indexOf(closer, from) }
      this.lastSearches.set(closer, last)
    }
    return last.at < 0 ? -1 : last.at + closer.length
  }

  /** The position after the CDATA section at `start` in the element `name`, or -1 if it was never closed. */
  afterSection(start: number, name: string): number {
    const end = this.after(']]>', start)
    const nextSection = this.text.indexOf('[CDATA[', start + '<![CDATA['.length)
    if (nextSection < 0 || nextSection > end) return end
    // If the element closes before the next section opens, the `]]>` is that section's. A post that only quotes the
    // element has its start tag first.
    const between = this.text.slice(start, nextSection).toLowerCase()
    const close = between.indexOf(`</${name}>`)
    return close >= 0 && between.lastIndexOf(`<${name}`, close) < 0 ? -1 : end
  }

  endOf(name: string, start: number, depth: number): ProseEnd {
    const { text } = this
    let nestedSameName = 0
    let nextField = -1
    let firstClose: ProseEnd | null = null
    for (let at = text.indexOf('<', start); at >= 0; at = text.indexOf('<', at + 1)) {
      if (text.startsWith('<![CDATA[', at)) {
        at = Math.max(at, this.afterSection(at, name) - 1)
        continue
      }
      TAG.lastIndex = at
      const match = TAG.exec(text)
      if (!match) continue
      const tag = match[2]?.toLowerCase() ?? ''
      if (match[1]) {
        if (tag === name) {
          const close = { contentEnd: at, next: TAG.lastIndex }
          if (nestedSameName-- === 0) return close
          if (nextField < 0) firstClose ??= close
        } else if (CONTAINER.test(tag)) {
          // The field was never closed, or only mentions its own tag.
          this.rereadBudget -= at - start
          const contentEnd = nextField >= 0 && this.rereadBudget > 0 ? nextField : at
          return firstClose && this.rereadBudget > 0 ? firstClose : { contentEnd, next: contentEnd }
        }
        if (NESTS.test(tag)) depth--
        continue
      }
      if (nextField < 0 && NEXT_FIELD.test(tag)) nextField = at
      if (match[0].endsWith('/>')) continue
      if (tag === name) nestedSameName++
      if (NESTS.test(tag) && ++depth > limits.nesting) return 'too-deep'
    }
    return 'cut-short'
  }
}
