import type { RawText } from './model'
import { linkTarget, resolve } from './addresses'
import { Anchors } from './anchors'
import { paragraphsOf, splitAtAddresses, withLinesKept, withStrayBracketsEscaped, withTypedLines } from './bare-text'
import { plainBox } from './boxes'
import { isLineNumber, languageOf, listingIn, withPlainLines } from './code-blocks'
import { anchorOf, Draft } from './draft'
import { formulaIn, withFences } from './formulas'
import { MediaWriter } from './media-writer'
import {
  alignmentOf,
  withCellsAligned,
  asCollapsedSection,
  isHidden,
  type WhiteSpace,
  whiteSpaceOf,
  withStyleAsMarkup,
} from './styles'
import {
  type Attributes,
  childrenNamed,
  element as newElement,
  type Element,
  findElement,
  isBlank,
  isNamed,
  isTag,
  isText,
  type Node,
  parseMarkup,
  renamed,
  textOf,
} from './tree'
import { ALLOWED, DROPPED, RENAMED } from './vocabulary'

/** KaTeX gives each formula twice: as MathML, and as spans that make no sense without its style sheet. */
const DUPLICATE_CLASS = 'katex-html'

const FOOTNOTE_MARK = /^\P{L}{1,6}$/u

/** Generators put one beside each heading, and show it only under the pointer. */
function isPermalinkSign(link: Element): boolean {
  const sign = textOf(link).trim()
  const isSign =
    sign === '¶' || (/^(?:#|§|🔗)$/u.test(sign) && isNamed(link.parent, 'h1', 'h2', 'h3', 'h4', 'h5', 'h6'))
  return isSign && !anchorOf(link) && !!link.attribs.href?.includes('#')
}

/** These have rules of their own for being hidden: a lazy picture is, until it loads. */
const MAY_BE_HIDDEN = new Set(['img', 'audio', 'video', 'source'])
const CODE = new Set(['pre', 'code', 'kbd', 'samp', 'math'])
const CELLS = new Set(['td', 'th'])

/** What an element passes down to those inside it. */
interface Inherited {
  raw: RawText
  whiteSpace: WhiteSpace
  isCode: boolean
  language: string | undefined
}

/** Turns a publisher's markup into what can be shown offline. */
class Rewriter {
  readonly draft = new Draft()
  /** The target of the link that is being written. */
  link: string | undefined
  private readonly anchors: Anchors
  private readonly media: MediaWriter
  private inherited: Inherited
  private isInListing = false

  constructor(root: Element, raw: RawText) {
    this.anchors = new Anchors(root)
    this.media = new MediaWriter(this.draft, this.anchors, this)
    this.inherited = { raw, whiteSpace: 'collapsed', isCode: false, language: undefined }
  }

  get raw(): RawText {
    return this.inherited.raw
  }

  writeChildren({ children }: { children: Node[] }): void {
    for (const child of children) {
      if (!isTag(child)) this.writeText(textOf(child))
      // A footnote may be hidden until its mark is clicked.
      else if (!isHidden(child) || MAY_BE_HIDDEN.has(child.name) || this.anchors.isLinkedTo(child)) this.enter(child)
      else this.writeHidden(child)
    }
  }

  private writeHidden(hidden: Element): void {
    const folded = asCollapsedSection(hidden)
    if (folded) this.enter(folded)
  }

  private enter(original: Element): void {
    const outer = this.inherited
    if (outer.isCode && original.name === 'span' && isLineNumber(original)) return
    const element = outer.isCode ? original : (plainBox(original) ?? withStyleAsMarkup(original))
    const base = element.attribs['xml:base']
    this.inherited = {
      raw: base ? { ...outer.raw, baseUrl: resolve(base, outer.raw)?.href ?? outer.raw.baseUrl } : outer.raw,
      whiteSpace: whiteSpaceOf(element) ?? outer.whiteSpace,
      isCode: outer.isCode || CODE.has(RENAMED.get(element.name) ?? element.name),
      language: outer.isCode ? undefined : (languageOf(element) ?? outer.language),
    }
    this.writeElement(element)
    this.inherited = outer
  }

  private writeText(text: string): void {
    const { whiteSpace, isCode } = this.inherited
    if (!text) return
    if (isCode) return this.draft.addText(text)
    for (const node of whiteSpace === 'collapsed' ? [text] : withLinesKept(text, whiteSpace === 'all')) {
      if (typeof node !== 'string') this.writeElement(node)
      else if (this.link || !(node.includes('://') || node.includes('www.'))) this.draft.addText(node)
      else for (const piece of splitAtAddresses(node)) this.writePiece(piece)
    }
  }

  private writePiece({ text, href }: { text: string; href?: string }): void {
    const target = href && linkTarget(href, this.raw, this.anchors.has)
    if (target) this.draft.addElement('a', newElement('a'), { href: target }, () => this.draft.addText(text))
    else this.draft.addText(text)
  }

  private writeElement(element: Element): void {
    const { name, attribs } = element
    switch (name) {
      case 'a':
        return this.writeLink(element)
      case 'input':
        if (attribs.type === 'checkbox') this.draft.addText('checked' in attribs ? '☑' : '☐')
        return
      case 'script':
        return this.media.write(element) ? undefined : this.writeTex(element)
      case 'mjx-container':
        return this.writeChildren({
          children: [findElement(element, (part) => part.name === 'math') ?? renamed(element, 'span')],
        })
      case 'img':
        return this.writePicture(element)
      case 'aside':
      case 'small':
        return this.writeAs(name, element, { class: attribs['data-box'] })
      case 'mfenced':
        return this.writeElement(withFences(element))
      case 'pre':
        return this.writeListing(element)
      case 'table': {
        const listing = listingIn(element, this.isInListing)
        return listing ? this.writeChildren({ children: listing }) : this.writeAs(name, withCellsAligned(element))
      }
      default:
        if ('data-tex' in attribs && name === 'code') return this.writeTex(element)
        if (CELLS.has(name)) return this.writeAs(name, element, { align: alignmentOf(element) })
        if (this.media.write(element)) return
        if (!DROPPED.has(name) && attribs.class !== DUPLICATE_CLASS) this.writeAs(RENAMED.get(name) ?? name, element)
    }
  }

  private writeAs(name: string, element: Element, given: Attributes = {}): void {
    if (ALLOWED.has(name)) this.draft.addElement(name, element, given, () => this.writeChildren(element))
    else this.writeChildren(element)
  }

  private writePicture(picture: Element): void {
    const formula = formulaIn(picture)
    if (formula) this.writeTex(formula)
    else this.media.write(picture)
  }

  private writeTex(script: Element): void {
    const type = script.attribs['data-tex'] ?? script.attribs.type
    if (!type?.startsWith('math/tex')) return
    // Kramdown hides a formula from XML parsers in TeX comments.
    const tex = textOf(script)
      .replace(/%\s*<!\[CDATA\[|%\s*\]\]>/g, '')
      .trim()
    this.draft.addElement('code', script, { class: type.includes('display') ? 'tex-display' : 'tex' }, () =>
      this.draft.addText(tex),
    )
  }

  private writeListing(pre: Element): void {
    // Rouge and Zola put their table of numbered lines inside the listing.
    if (this.isInListing) return this.writeChildren(withPlainLines(pre))
    const language = childrenNamed(pre, 'code').map(languageOf)[0] ?? this.inherited.language
    this.isInListing = true
    this.writeAs('pre', withPlainLines(pre), { class: language && `language-${language}` })
    this.isInListing = false
  }

  private writeLink(link: Element): void {
    if (isPermalinkSign(link)) return
    const href = this.link ? null : linkTarget(link.attribs.href ?? '', this.raw, this.anchors.has)
    if (!href) return anchorOf(link) ? this.writeAs('span', link) : this.writeChildren(link)
    const start = this.draft.text.length
    this.link = href
    this.writeAs('a', link, { href })
    this.link = undefined
    const label = this.draft.text.slice(start).join('')
    this.draft.links.push({ href, label })
    if (!href.startsWith('#') || !FOOTNOTE_MARK.test(label)) return
    for (let place = start; place < this.draft.text.length; place++) this.draft.asides.add(place)
  }
}

export function rewrite(raw: RawText): Draft {
  const root = parseMarkup(withStrayBracketsEscaped(raw.html))
  const rewriter = new Rewriter(root, raw)
  const [text] = root.children
  rewriter.draft.wasBare = !!text && isText(text) && root.children.length === 1
  rewriter.writeChildren(rewriter.draft.wasBare ? { children: paragraphsOf(textOf(root)) } : withTypedLines(root))
  // A page may hide the whole of a post until a script has run.
  const [only, ...others] = root.children.filter((child) => !isBlank(child))
  if (rewriter.draft.contentCount === 0 && isNamed(only, 'div') && others.length === 0 && isHidden(only)) {
    rewriter.writeChildren(only)
  }
  return rewriter.draft
}
