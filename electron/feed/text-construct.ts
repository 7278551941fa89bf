import { escapeText } from 'entities'
import { htmlFromText, htmlFromUnknown, lineFromHtml, lineFromUnknown, looksLikeHtml, oneLine } from './plain-text'
import { attribute, decodeEntities, mapSections, parsedText, textOf, type XmlElement } from './xml/element'

const asIs = (text: string): string => text
const typeOf = (element: XmlElement): string => attribute(element, 'type').toLowerCase()
const isAtom = (element: XmlElement): boolean => element.name.startsWith('atom:')
const isXhtml = (element: XmlElement): boolean => typeOf(element).includes('xhtml') || element.name === 'xhtml:body'
const isPlain = (type: string): boolean => type === 'text' || type === 'plain' || type === 'text/plain'
const isBase64 = (element: XmlElement): boolean => attribute(element, 'mode') === 'base64'
const fromBase64 = (element: XmlElement): string => Buffer.from(textOf(element), 'base64').toString()

/** A title or a name, as plain text. */
export function lineOf(element: XmlElement): string {
  const type = typeOf(element)
  if (type.includes('html')) return lineFromHtml(markupOf(element))
  const text = isBase64(element) ? fromBase64(element) : textOf(element)
  if (isPlain(type)) return oneLine(text)
  // Atom's default is text, but an entity in a CDATA section is still meant as one.
  if (isAtom(element)) return oneLine(mapSections(element.source, parsedText, decodeEntities))
  return lineFromUnknown(text)
}

/** A description or content field. `written` differs from `html` where text that named no type had to be escaped. */
export function htmlOf(element: XmlElement): { html: string; written: string } {
  const unchanged = (html: string): { html: string; written: string } => ({ html, written: html })
  const type = typeOf(element)
  if (type.includes('html') || element.name === 'xhtml:body') return unchanged(markupOf(element))
  if (/^(?:image|audio|video|application)\//.test(type) && !type.endsWith('xml')) return unchanged('')
  if (isPlain(type)) return unchanged(htmlFromText(isBase64(element) ? fromBase64(element) : textOf(element)))
  const markup = markupOf(element)
  const isTextByDefault = isAtom(element) || /^(?:media|itunes):/.test(element.name)
  if (isTextByDefault && !looksLikeHtml(markup)) return unchanged(htmlFromText(textOf(element)))
  const written = unescapedOnceMore(markup)
  return { html: htmlFromUnknown(written), written }
}

/** Whether XHTML content has an `xml:base` inside it, which is relative to the field's own base. */
export const hasInnerBase = (element: XmlElement): boolean => isXhtml(element) && element.source.includes('xml:base')

/** HTML that was escaped once too often, as by a template that also wraps it in a CDATA section. */
function unescapedOnceMore(html: string): string {
  const isEscaped = /^&lt;(?:p|div|img|figure)\b/i.test(html) && html.endsWith('&gt;') && !html.includes('<')
  return isEscaped ? decodeEntities(html) : html
}

function markupOf(element: XmlElement): string {
  if (isBase64(element)) return fromBase64(element)
  const outside = mapSections(element.source, asIs, () => '')
  const written = outside.includes('<') ? count(outside, /<\/?[a-z][^<>]*>/gi) : 0
  if (written === 0) return textOf(element)
  if (isXhtml(element)) return fromXhtml(mapSections(element.source, asIs, escapeText))
  // Escaped HTML with a stray tag in it is escaped HTML; written HTML that quotes a tag is not.
  const isEscaped = count(outside, /&lt;\/?[a-z]/gi) > written && !/<(?:pre|code)\b/i.test(outside)
  return isEscaped ? textOf(element) : fromXhtml(mapSections(element.source, asIs, asIs))
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0

const VOID_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/i

/** An HTML parser knows no prefixes, and would leave `<iframe/>` open to the end of the post. */
function fromXhtml(xhtml: string): string {
  return xhtml
    .replace(/(<\/?)[a-z][\w-]*:(?=[a-z][\w-]*[\s/>])/gi, '$1')
    .replace(/<([a-z][\w-]*)(\s[^<>]*)?\/>/gi, (tag, name: string, attributes: string | undefined) =>
      VOID_ELEMENT.test(name) ? tag : `<${name}${attributes ?? ''}></${name}>`,
    )
    .trim()
}
