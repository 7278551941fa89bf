import { webAddress } from '../../text/web-address'
import type { XmlElement } from './element'
import { isForeign, prefixFor, qualify, type Scope } from './namespaces'
import { type StartTag, withUnixLines } from './start-tag'

/** What an element passes down to those inside it. */
interface Inherited {
  scope: Scope | null
  base: string
  language: string | null
}

interface OpenElement {
  /** As written, which is how its end tag names it. */
  tagName: string
  element: XmlElement
  inherited: Inherited
}

function inherit({ name, attributes }: StartTag, outer: Inherited, isRoot: boolean): Inherited {
  if (attributes.size === 0) return outer
  let prefixes: Map<string, string> | undefined
  for (const [key, uri] of attributes) {
    if (!key.startsWith('xmlns')) continue
    const prefix = prefixFor(uri)
    // Feeds put all sorts of things in the root's default namespace, and are feeds all the same.
    if (isRoot && key === 'xmlns' && (name === 'rss' || isForeign(prefix))) continue
    prefixes ??= new Map()
    prefixes.set(key.slice('xmlns:'.length), prefix)
  }
  return {
    scope: prefixes ? { prefixes, outer: outer.scope } : outer.scope,
    base: webAddress(attributes.get('xml:base'), outer.base) ?? outer.base,
    language: attributes.get('xml:lang')?.trim() || outer.language,
  }
}

/** Builds a tree from tags that need not be balanced. */
export class TreeBuilder {
  root: XmlElement | null = null
  private readonly stack: OpenElement[] = []
  /** Spares a search of the stack for each end tag that closes nothing. */
  private readonly openCounts = new Map<string, number>()

  constructor(private readonly url: string) {}

  get depth(): number {
    return this.stack.length
  }

  /** The tag name of the innermost open element. */
  get innermost(): string {
    return this.stack.at(-1)?.tagName ?? ''
  }

  addText(text: string): void {
    const parent = this.stack.at(-1)
    if (parent && text.trim()) parent.element.source += withUnixLines(text)
  }

  open(tag: StartTag): XmlElement {
    const parent = this.stack.at(-1)
    const inherited = inherit(tag, parent?.inherited ?? { scope: null, base: this.url, language: null }, !parent)
    const element: XmlElement = {
      name: qualify(tag.name, inherited.scope),
      attributes: tag.attributes,
      children: [],
      source: '',
      base: inherited.base,
      language: inherited.language,
      whole: false,
    }
    parent?.element.children.push(element)
    this.root ??= element
    this.stack.push({ tagName: tag.name, element, inherited })
    this.openCounts.set(tag.name, (this.openCounts.get(tag.name) ?? 0) + 1)
    return element
  }

  /** Closes `tagName` and all that is open inside it, or nothing if it is not open. */
  close(tagName: string): void {
    if (!this.openCounts.get(tagName)) return
    for (let top = this.stack.pop(); top; top = this.stack.pop()) {
      top.element.whole = true
      this.openCounts.set(top.tagName, (this.openCounts.get(top.tagName) ?? 1) - 1)
      if (top.tagName === tagName) return
    }
  }
}
