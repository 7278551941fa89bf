import { escapeUTF8 } from 'entities'
import { isTag, type Node, textOf } from '../../markup/tree'

// oxlint-disable-next-line no-control-regex -- XML has no way to write these
const ILLEGAL_IN_XML = /[\u0000-\u0008\u000b\u000c\u000e-\u001f\ufffe\uffff]/g
const VOID_ELEMENTS = new Set(['br', 'hr', 'img', 'link', 'meta'])

export const xmlText = (text: string): string => escapeUTF8(text.toWellFormed().replace(ILLEGAL_IN_XML, ''))

/** Writes markup that parses the same as XML and as HTML. */
export function serialise(node: Node): string {
  if (!isTag(node)) return xmlText(textOf(node))
  const attributes = Object.entries(node.attribs)
    .map(([name, value]) => ` ${name}="${xmlText(value)}"`)
    .join('')
  if (VOID_ELEMENTS.has(node.name) && node.children.length === 0) return `<${node.name}${attributes}/>`
  return `<${node.name}${attributes}>${node.children.map(serialise).join('')}</${node.name}>`
}

export function languageTag(written: string | null | undefined): string | undefined {
  const tag = written?.trim().replaceAll('_', '-')
  return tag && /^[a-z]{2,3}(?:-[a-z]{4})?(?:-[a-z]{2}|-\d{3})?$/i.test(tag) ? tag : undefined
}

/** Escapes an address to satisfy RFC 3986, which EPUB requires and browsers do not. Undefined if that is impossible. */
export function strictAddress(address: string | null | undefined): string | undefined {
  const url = URL.parse(address ?? '')
  if (!url) return undefined
  const strict = (part: string): string =>
    part.replace(/[^\w\-.~!$&'()*+,;=:@/?%]|%(?![\da-f]{2})/giu, (character) =>
      encodeURIComponent(character.toWellFormed()),
    )
  const rest = strict(url.pathname + url.search) + (url.hash && `#${strict(url.hash.slice(1))}`)
  if (url.protocol === 'mailto:') return url.pathname ? `mailto:${rest}` : undefined
  const isHost = /^(?:(?:[a-z\d](?:[a-z\d-]*[a-z\d])?\.)*[a-z](?:[a-z\d-]*[a-z\d])?\.?|[\d.]+|\[.+\])$/.test(
    url.hostname,
  )
  return isHost && /^https?:$/.test(url.protocol) ? url.origin + rest : undefined
}
