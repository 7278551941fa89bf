import { escapeUTF8 as escape } from 'entities'
import { localId, pictureAddress } from '../../shared/local-addresses'
import { TEXT_SLOT } from './sanitise'
import type { Attributes, Element } from './tree'
import { BLOCKS, PLAIN_ATTRIBUTES, POINTLESS_WHEN_EMPTY, READINGS, VOID } from './vocabulary'

const RIGHT_TO_LEFT_STYLE = /direction\s*:\s*rtl/i

export const anchorOf = ({ name, attribs }: Element): string | undefined =>
  attribs.id || (name === 'a' ? attribs.name : undefined)

const attribute = (name: string, value: string | undefined): string =>
  value === undefined ? '' : ` ${name}="${escape(value)}"`

function openingTag(name: string, original: Element, given: Attributes): string {
  const { attribs } = original
  const anchor = anchorOf(original)
  let tag = `<${name}`
  for (const key in given) tag += attribute(key, given[key])
  for (const key of PLAIN_ATTRIBUTES.get(name) ?? []) tag += attribute(key, attribs[key])
  if (anchor) tag += attribute('id', localId(anchor))
  const isRightToLeft = attribs.style !== undefined && RIGHT_TO_LEFT_STYLE.test(attribs.style)
  tag += attribute('dir', attribs.dir ?? (isRightToLeft ? 'rtl' : undefined))
  return `${tag}${attribute('lang', attribs.lang ?? attribs['xml:lang'])}>`
}

/** The rewriter's output before it is sanitised, with facts about the text. */
export class Draft {
  /** With a slot for each of `runs`. */
  readonly tags: string[] = []
  readonly runs: string[] = []
  /** The runs, with a break around each block. */
  readonly text: string[] = []
  /** Places in `text` that are not the post's own words: footnote marks and the labels of link cards. */
  readonly asides = new Set<number>()
  readonly pictures = new Set<string>()
  /** Every address that the text gives for those pictures, in other sizes too. */
  readonly pictureAddresses: string[] = []
  /** Whether the post came as text with no markup. */
  wasBare = false
  readonly links: { href: string; label: string }[] = []
  /** The number of pictures and players, and of those that are only a summary's thumbnail. */
  media = 0
  thumbnails = 0
  /** Counts the runs and elements so far that take up room or can be linked to. */
  contentCount = 0
  blocks = 0

  addText(run: string): void {
    this.tags.push(TEXT_SLOT)
    this.runs.push(run)
    this.text.push(run)
    if (/\S/.test(run)) this.contentCount++
  }

  addElement(name: string, original: Element, given: Attributes, addContent?: () => void): void {
    const [start, contentCount, isBlock] = [this.tags.length, this.contentCount, BLOCKS.has(name)]
    this.tags.push(openingTag(name, original, given))
    if (isBlock) {
      this.text.push(' ')
      this.blocks++
    }
    const textStart = this.text.length
    if (!VOID.has(name)) {
      addContent?.()
      this.tags.push(`</${name}>`)
      if (READINGS.has(name)) this.text.fill('', textStart)
      if (isBlock) this.text.push(' ')
    }
    if (anchorOf(original) || !POINTLESS_WHEN_EMPTY.has(name)) {
      if (name !== 'br') this.contentCount++
    } else if (this.contentCount === contentCount) {
      // Only the tags go: highlighted code keeps its indentation in spans and its blank lines in divs.
      this.tags[start] = isBlock ? '\n' : ''
      this.tags[this.tags.length - 1] = ''
    }
  }

  /** Notes that a picture is needed, and gives the address by which it loads offline. */
  localPicture(url: string): string {
    const [address = url] = url.split('#', 1)
    this.pictures.add(address)
    return pictureAddress(address)
  }
}
