import { hash } from 'node:crypto'
import type { ParsedFeed, ParsedItem } from '../feed/model'
import type { Attachment } from '../text/attachment'
import type { PackedText } from '../text/packed-text'

export interface IncomingPost extends Omit<ParsedItem, 'html'> {
  html: PackedText
  /** Distinguishes an edited post from an unchanged one. */
  contentHash: string
}

export interface PolledFeed extends Omit<ParsedFeed, 'items'> {
  items: IncomingPost[]
}

// Not taken from a library: the output is part of the stored hash, so an update must not be able to change it.
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' }
const escape = (text: string): string => text.replace(/[&<>"']/g, (character) => ESCAPES[character] as string)

const figureHtml = ({ url, description }: Attachment): string =>
  `<figure data-attached><img src="${escape(url)}" alt="${escape(description)}"></figure>`

/** The hash is stored, so changing its inputs would make every stored post look edited. */
export function withHash(item: ParsedItem): IncomingPost & ParsedItem {
  const { title, author, categories, language, enclosures, image, html, attached = [] } = item
  const [cover, others] = [attached.filter(({ isCover }) => isCover), attached.filter(({ isCover }) => !isCover)]
  const fields = JSON.stringify([title, author, categories, language, enclosures, image])
  const content = [fields, ...cover.map(figureHtml), html, ...others.map(figureHtml)].join('')
  return { ...item, contentHash: hash('sha1', content, 'base64url').slice(0, 11) }
}
