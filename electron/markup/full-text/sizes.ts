import { isBlock, isElement, isHeading, isText } from './dom'

/** What an element holds. Lengths are in characters, without white space. */
export interface Size {
  text: number
  /** The text inside links. */
  linked: number
  /** The text of code blocks, and of paragraphs that are at least a sentence long and are not mostly links. */
  prose: number
  links: number
  /** Pictures and players. */
  media: number
  codeBlocks: number
  headings: number
  /** Text inputs. */
  fields: number
}

const EMPTY: Size = { text: 0, linked: 0, prose: 0, links: 0, media: 0, codeBlocks: 0, headings: 0, fields: 0 }
const KEYS = Object.keys(EMPTY) as (keyof Size)[]
const MEDIA = /^(?:img|video|audio|iframe|object|embed|math|mjx-container|amp-img)$/
export const SHORTEST_SENTENCE = 50

/** Length without white space. A Chinese, Japanese or Korean character counts as three letters. */
export const lengthOf = (text: string): number =>
  text.replace(/\s+/g, '').length + 2 * (text.match(/[\u3040-\u9fff\uac00-\ud7af]/g)?.length ?? 0)

/**
 * `loose` is the inline text that has not yet been counted as part of a paragraph, and `looseLinked` the part of it in
 * links.
 */
interface Measured extends Size {
  loose: number
  looseLinked: number
}

/** Measures elements and caches the results. Use a new instance after changing the page. */
export class Sizes {
  private readonly known = new Map<Element, Measured>()

  of(element: Element): Size {
    return this.measure(element)
  }

  private measure(element: Element): Measured {
    const known = this.known.get(element)
    if (known) return known
    const size: Measured = { ...EMPTY, loose: 0, looseLinked: 0 }
    const name = element.localName
    for (let child = name === 'svg' ? null : element.firstChild; child; child = child.nextSibling) {
      if (isText(child)) {
        const length = lengthOf(child.data)
        size.text += length
        size.loose += length
      } else if (isElement(child)) {
        const inner = this.measure(child)
        for (const key of KEYS) size[key] += inner[key]
        size.loose += inner.loose
        size.looseLinked += inner.looseLinked
      }
    }
    if (name === 'a' && element.hasAttribute('href'))
      Object.assign(size, { links: 1, linked: size.text, looseLinked: size.loose, prose: 0 })
    if (MEDIA.test(name)) size.media = 1
    if (name === 'pre') Object.assign(size, { codeBlocks: 1, prose: size.text, loose: 0, looseLinked: 0 })
    if (name === 'textarea' || (name === 'input' && /^(?:text|email|search|password)$/.test(typeOf(element))))
      size.fields++
    if (isHeading(element)) size.headings++
    else if (isParagraph(element) && size.loose - size.looseLinked >= SHORTEST_SENTENCE) size.prose += size.loose
    if (isParagraph(element)) size.loose = size.looseLinked = 0
    this.known.set(element, size)
    return size
  }
}

const typeOf = (input: Element): string => input.getAttribute('type') ?? 'text'
const isParagraph = (element: Element): boolean => isBlock(element) || element.localName === 'body'

export const linkShare = ({ text, linked }: Size): number => (text === 0 ? 0 : linked / text)
