import { EMBED_CLASS } from '../../shared/text-rules'
import { isSamePage, resourceUrl } from './addresses'
import type { Anchors } from './anchors'
import type { Draft } from './draft'
import { drawingAddress, isFormula, withSharedShapes } from './drawings'
import { embedCard } from './embeds'
import type { RawText } from './model'
import { type Chosen, choosePicture, emojiOf, isThumbnail, pictureName, pixels } from './pictures'
import { asFrame } from './player-elements'
import { floatSideOf } from './styles'
import {
  type Attributes,
  childrenNamed,
  element as newElement,
  type Element,
  forEachElement,
  textOf,
  withAttributes,
} from './tree'

const GIST = /^https?:\/\/gist\./
const PICTURE_FILE = /\.(?:svg|png|jpe?g|gif|webp)(?:[?#]|$)/i

const dimensionOf = (length: string | undefined): string | undefined =>
  (pixels(length) ?? 0) > 1 ? String(pixels(length)) : undefined

/** The text around a picture or a player, at the place that is being written. */
interface Surroundings {
  readonly raw: RawText
  readonly link: string | undefined
  writeChildren(parent: Element): void
}

/** Writes a post's pictures, drawings and players. */
export class MediaWriter {
  /** The last picture or player, if a script was to load it: `noscript` may repeat it. */
  private lazy: { contentCount: number; blocks: number; alt: string } | undefined
  private readonly pictureNames = { lazy: new Set<string>(), noscript: new Set<string>() }
  private isInNoscript = false
  /** The `source` elements of the `picture` that is being written. */
  private sources: Element[] = []

  constructor(
    private readonly draft: Draft,
    private readonly anchors: Anchors,
    private readonly text: Surroundings,
  ) {}

  /** Gives false, and writes nothing, for an element that is none of them. */
  write(original: Element): boolean {
    const element = asFrame(original) ?? original
    switch (element.name) {
      case 'picture':
        this.sources = childrenNamed(element, 'source')
        this.text.writeChildren(element)
        this.sources = []
        break
      case 'img':
      case 'amp-img':
      case 'amp-anim':
        this.writePicture(element)
        break
      case 'svg':
        this.writeDrawing(element)
        break
      case 'noscript':
        this.writeFallback(element)
        break
      case 'iframe':
      case 'embed':
      case 'object':
        this.writeEmbed(element)
        break
      case 'audio':
      case 'video':
        this.writeRecording(element)
        break
      default:
        return false
    }
    return true
  }

  private writePicture(image: Element): void {
    const { attribs } = image
    const emoji = emojiOf(attribs)
    if (emoji) return this.draft.addText(emoji)
    const chosen = choosePicture(attribs, this.sources.splice(0), this.text.raw)
    if (!chosen || this.isRepeated(chosen)) return
    const isFirst = this.draft.contentCount === 0
    const { kind, address, fallbacks, wasLazy } = chosen
    if (kind === 'web') this.draft.pictureAddresses.push(address, ...fallbacks)
    const src = kind === 'web' ? this.draft.localPicture(address) : address
    this.writeImage(image, { src, align: floatSideOf(image), 'data-fallbacks': fallbacks.join(' ') || undefined })
    if (isFirst && (isThumbnail(attribs) || isSamePage(this.text.link ?? '', this.text.raw.postUrl)))
      this.draft.thumbnails++
    if (wasLazy) this.noteLazy(image)
  }

  /** A lazy picture and its copy in `noscript` come in either order. */
  private isRepeated({ kind, address, wasLazy }: Chosen): boolean {
    if (kind !== 'web' || !(wasLazy || this.isInNoscript)) return false
    const { lazy, noscript } = this.pictureNames
    const [own, other] = this.isInNoscript ? [noscript, lazy] : [lazy, noscript]
    if (other.delete(pictureName(address))) return true
    own.add(pictureName(address))
    return false
  }

  private noteLazy({ attribs }: Element): void {
    this.lazy = { contentCount: this.draft.contentCount, blocks: this.draft.blocks, alt: attribs.alt ?? '' }
  }

  private writeImage(original: Element, given: Attributes): void {
    const { width, height, alt = '' } = original.attribs
    this.draft.addElement('img', original, {
      src: given.src,
      alt,
      width: dimensionOf(width),
      height: dimensionOf(height),
      ...given,
    })
    this.draft.media++
  }

  private writeDrawing(svg: Element): void {
    const src = drawingAddress(withSharedShapes(svg, this.anchors.named))
    const alt = svg.attribs['aria-label'] ?? childrenNamed(svg, 'title').map(textOf)[0] ?? ''
    if (src) this.writeImage(svg, { src, alt, class: isFormula(svg) ? 'formula' : undefined })
  }

  /** Takes only pictures, players, code and links to gists. The text in `noscript` just asks to turn scripts on. */
  private writeFallback(noscript: Element): void {
    const { lazy, draft } = this
    let lazyAlt = lazy?.contentCount === draft.contentCount && lazy.blocks === draft.blocks ? lazy.alt : undefined
    this.lazy = undefined
    this.isInNoscript = true
    forEachElement(noscript, (element) => {
      const isGist = element.name === 'a' && GIST.test(element.attribs.href ?? '')
      if (element.name === 'pre' || isGist) return this.text.writeChildren(newElement('', {}, [element]))
      if (element.name === 'code' && element.parent === noscript)
        return this.text.writeChildren(newElement('', {}, [newElement('pre', {}, [element])]))
      if (!/^(?:img|iframe|video|audio)$/.test(element.name)) return
      if (lazyAlt === undefined || (lazyAlt && element.attribs.alt && element.attribs.alt !== lazyAlt))
        this.write(element)
      lazyAlt = undefined
    })
    this.isInNoscript = false
  }

  private writeEmbed(player: Element): void {
    const { type, data, src } = player.attribs
    if (type ? type.startsWith('image/') : player.name !== 'iframe' && PICTURE_FILE.test(data ?? src ?? '')) {
      return this.writePicture(withAttributes(player, { src: data ?? src }))
    }
    const card = embedCard(player, this.text.raw)
    if (!card) return player.name === 'object' ? this.text.writeChildren(player) : undefined
    this.draft.asides.add(this.draft.text.push(' '))
    this.draft.addElement('a', newElement('a'), { class: EMBED_CLASS, href: card.href }, () => {
      this.draft.addText(card.label)
      this.draft.contentCount++
    })
    this.draft.text.push(' ')
    this.draft.media++
    if ('data-src' in player.attribs || 'data-lazy-src' in player.attribs) this.noteLazy(player)
  }

  private writeRecording(media: Element): void {
    const playable = ({ attribs }: Element): string | undefined =>
      resourceUrl(attribs.src ?? attribs['data-src'], this.text.raw)?.href
    const sources = childrenNamed(media, 'source').filter(playable)
    const src = playable(media)
    if (!src && sources.length === 0) return this.text.writeChildren(media)
    const still = media.name === 'video' ? resourceUrl(media.attribs.poster, this.text.raw) : null
    const poster = still ? this.draft.localPicture(still.href) : undefined
    this.draft.addElement(media.name, media, { src, controls: '', preload: 'none', poster }, () => {
      for (const source of sources) this.draft.addElement('source', source, { src: playable(source) })
    })
    this.draft.media++
  }
}
