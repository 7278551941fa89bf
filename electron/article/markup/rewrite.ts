import { escapeUTF8 as escape } from 'entities'
import { pictureAddress } from '../../../shared/local-addresses'
import type { RawText } from '../model'
import { linkTarget, localId, resourceUrl } from './addresses'
import { EMBED_CLASS, embedCard } from './embeds'
import { choosePicture, emojiOf, pixels } from './pictures'
import { childrenNamed, forEachElement, parseMarkup, type Attributes, type Element } from './tree'
import { ALLOWED, BLOCKS, DROPPED, PLAIN_ATTRIBUTES, POINTLESS_WHEN_EMPTY, RENAMED, VOID } from './vocabulary'

export interface Rewritten {
  /** Not yet sanitised. */
  markup: string
  /** With its white space as it came. */
  text: string
  pictures: string[]
  /** Whether it shows or plays anything besides text. */
  hasMedia: boolean
  links: { href: string; label: string }[]
}

const HIDING_STYLE = /display\s*:\s*none/i
const RIGHT_TO_LEFT_STYLE = /direction\s*:\s*rtl/i

const anchorOf = ({ name, attributes }: Element): string | undefined =>
  attributes.id || (name === 'a' ? attributes.name : undefined)

/** Turns a publisher's markup into what can be shown offline, and gathers its text and pictures on the way. */
class Rewriter {
  readonly markup: string[] = []
  readonly text: string[] = []
  readonly pictures = new Set<string>()
  readonly links: Rewritten['links'] = []
  hasMedia = false
  /** Counts what has been written that takes up room or can be linked to. */
  private substance = 0
  private substanceAtLazyPicture = -1
  private isInLink = false
  private anchors: Set<string | undefined> | undefined

  constructor(
    private readonly root: Element,
    private readonly raw: RawText,
  ) {}

  writeChildren(parent: Element): void {
    const sources = parent.name === 'picture' ? childrenNamed(parent, 'source').slice(0, 10) : []
    for (const child of parent.children) {
      if (typeof child === 'string') this.writeText(child)
      else this.writeElement(child, sources)
    }
  }

  private writeText(text: string): void {
    this.markup.push(escape(text))
    this.text.push(text)
    if (/\S/.test(text)) this.substance++
  }

  private writeElement(element: Element, sources: Element[]): void {
    const { name, attributes } = element
    if (name === 'input' && attributes.type === 'checkbox') return this.writeText('checked' in attributes ? '☑' : '☐')
    if (DROPPED.has(name) || name === 'source') return
    switch (name) {
      case 'img':
      case 'amp-img':
        return this.writePicture(element, sources)
      case 'noscript':
        return this.writeFallback(element)
      case 'iframe':
      case 'embed':
      case 'object':
        return this.writeEmbed(element, sources)
      case 'audio':
      case 'video':
        return this.writeMedia(element)
      case 'a':
        return this.writeLink(element)
      default:
        return this.writeAs(RENAMED.get(name) ?? name, element, {})
    }
  }

  private writeAs(name: string, element: Element, given: Attributes): void {
    if (!ALLOWED.has(name)) return this.writeChildren(element)
    const [start, substance, isBlock] = [this.markup.length, this.substance, BLOCKS.has(name)]
    this.open(name, element, given)
    if (isBlock) this.text.push('\n')
    if (!VOID.has(name)) {
      this.writeChildren(element)
      this.markup.push(`</${name}>`)
      if (isBlock) this.text.push('\n')
    }
    if (!POINTLESS_WHEN_EMPTY.has(name)) {
      if (name !== 'br') this.substance++
    } else if (this.substance === substance) {
      // Only the tags go: highlighted code keeps its white space in spans and its blank lines in divs.
      this.markup[start] = ''
      this.markup[this.markup.length - 1] = ''
    }
  }

  private open(name: string, element: Element, given: Attributes): void {
    const { attributes } = element
    const anchor = anchorOf(element)
    const dir = attributes.dir ?? (attributes.style && RIGHT_TO_LEFT_STYLE.test(attributes.style) ? 'rtl' : undefined)
    const lang = attributes.lang ?? attributes['xml:lang']
    let tag = `<${name}`
    for (const key in given) if (given[key] !== undefined) tag += ` ${key}="${escape(given[key])}"`
    for (const key of PLAIN_ATTRIBUTES.get(name) ?? []) {
      if (attributes[key] !== undefined) tag += ` ${key}="${escape(attributes[key])}"`
    }
    if (anchor) tag += ` id="${escape(localId(anchor))}"`
    if (anchor) this.substance++
    if (dir) tag += ` dir="${escape(dir)}"`
    if (lang) tag += ` lang="${escape(lang)}"`
    this.markup.push(`${tag}>`)
  }

  private readonly hasAnchor = (id: string): boolean => {
    if (!this.anchors) {
      const anchors = (this.anchors = new Set())
      forEachElement(this.root, (element) => anchors.add(anchorOf(element)))
    }
    return this.anchors.has(id)
  }

  private writeLink(link: Element): void {
    if (this.isInLink) return this.writeChildren(link)
    const href = linkTarget(link.attributes.href ?? '', this.raw, this.hasAnchor) ?? undefined
    if (!href) return anchorOf(link) ? this.writeAs('span', link, {}) : this.writeChildren(link)
    const start = this.text.length
    this.isInLink = true
    this.writeAs('a', link, { href })
    this.isInLink = false
    this.links.push({ href, label: this.text.slice(start).join('').trim() })
  }

  private localPicture(url: string): string {
    const address = url.replace(/#.*/s, '')
    this.pictures.add(address)
    return pictureAddress(address)
  }

  private writePicture(image: Element, sources: Element[]): void {
    const { attributes } = image
    const emoji = emojiOf(attributes)
    if (emoji) return this.writeText(emoji)
    const chosen = choosePicture(attributes, sources, this.raw)
    if (!chosen || (!chosen.wasLazy && HIDING_STYLE.test(attributes.style ?? ''))) return
    const side = (length: string | undefined): string | undefined =>
      (pixels(length) ?? 0) > 1 ? String(pixels(length)) : undefined
    this.open('img', image, {
      src: chosen.kind === 'web' ? this.localPicture(chosen.address) : chosen.address,
      alt: attributes.alt ?? '',
      width: side(attributes.width),
      height: side(attributes.height),
    })
    this.hasMedia = true
    this.substance++
    if (chosen.wasLazy) this.substanceAtLazyPicture = this.substance
  }

  /** Only pictures and players are wanted from `noscript`: its words ask for scripts to be turned on. */
  private writeFallback(noscript: Element): void {
    if (this.substanceAtLazyPicture === this.substance) return
    const before = this.substance
    forEachElement(noscript, (element) => {
      if (element.name === 'img' || element.name === 'iframe') this.writeElement(element, [])
    })
    if (this.substance > before) this.substanceAtLazyPicture = -1
  }

  private writeEmbed(player: Element, sources: Element[]): void {
    const { type, data, src } = player.attributes
    if (type?.startsWith('image/')) {
      return this.writePicture({ ...player, attributes: { ...player.attributes, src: data ?? src } }, sources)
    }
    const card = embedCard(player, this.raw)
    if (!card) return player.name === 'object' ? this.writeChildren(player) : undefined
    this.markup.push(`<a class="${EMBED_CLASS}" href="${escape(card.href)}">${escape(card.label)}</a>`)
    this.text.push(`\n${card.label}\n`)
    this.hasMedia = true
    this.substance++
  }

  private writeMedia(media: Element): void {
    const playable = ({ attributes }: Element): string | undefined =>
      resourceUrl(attributes.src ?? attributes['data-src'], this.raw)?.href
    const sources = childrenNamed(media, 'source').filter(playable)
    const src = playable(media)
    if (!src && sources.length === 0) return this.writeChildren(media)
    const poster = media.name === 'video' ? resourceUrl(media.attributes.poster, this.raw) : null
    this.open(media.name, media, {
      src,
      controls: '',
      preload: 'none',
      poster: poster ? this.localPicture(poster.href) : undefined,
    })
    for (const source of sources) this.open('source', source, { src: playable(source) })
    this.markup.push(`</${media.name}>`)
    this.hasMedia = true
    this.substance++
  }
}

export function rewrite(raw: RawText): Rewritten {
  const root = parseMarkup(raw.html)
  const rewriter = new Rewriter(root, raw)
  rewriter.writeChildren(root)
  const { markup, text, pictures, hasMedia, links } = rewriter
  return { markup: markup.join(''), text: text.join(''), pictures: [...pictures], hasMedia, links }
}
