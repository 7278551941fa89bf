import { limits } from '../../../shared/limits'
import type { Message } from '../../../shared/translate'
import { decodeDocument } from '../../text/decode'
import type { Unreadable } from '../../feed/model'
import { tooLarge, unreadable } from '../../feed/unreadable'
import { clip, LONGEST } from '../../text/clip'
import { siteAddress } from '../../text/web-address'
import { attribute, type XmlElement } from '../../feed/xml/element'
import type { Grammar } from '../../feed/xml/read-tree'
import { parseXml } from '../../feed/xml/parse-xml'
import type { Opml } from './model'

const OPML_GRAMMAR: Grammar = { roots: ['opml'], isProse: () => false, leaves: new Set(['title']), records: new Set() }
const FEED_TYPE = /^(?:rss|atom|feed|json|rdf|podcast)/i

/** Reads a subscription list. It never throws. */
export function readOpml(bytes: Uint8Array): Opml | Unreadable {
  if (bytes.length > limits.documentBytes) return tooLarge()
  const text = decodeDocument({ bytes, url: '', contentType: null }, 'xml')
  if (!text.trim()) return unreadable('empty', { id: 'reading.opmlEmpty' })
  const xml = parseXml(text, '', OPML_GRAMMAR)
  if (xml.kind === 'unreadable') return xml
  if (xml.kind !== 'xml')
    return unreadable(xml.kind === 'web-page' ? 'web-page' : 'wrong-format', { id: 'reading.notOpml' })

  const opml: Opml = { kind: 'opml', feeds: [], folders: [], skipped: [] }
  collect(xml.root, [], opml)
  opml.folders = [...new Map(opml.folders.map((path) => [JSON.stringify(path), path])).values()]
  if (xml.root.whole || xml.root.children.some((part) => part.name === 'body' && part.whole)) return opml
  if (opml.feeds.length === 0) return unreadable('cut-short', { id: 'reading.opmlCutShort' })
  opml.skipped.push({ title: { id: 'reading.restOfFile' }, reason: { id: 'reading.skippedCutShort' } })
  return opml
}

const holdsFeed = (element: XmlElement): boolean => element.attributes.has('xmlurl') || element.children.some(holdsFeed)

/** Tiny Tiny RSS exports its preferences, labels and filters as outlines beside the folders. */
const isSettings = (outline: XmlElement): boolean =>
  (outline.attributes.has('schema-version') || attribute(outline, 'text').startsWith('tt-rss-')) && !holdsFeed(outline)

function collect(parent: XmlElement, folder: string[], opml: Opml): void {
  for (const element of parent.children) {
    if (isSettings(element)) continue
    const name = /(?:^|:)outline$/.test(element.name) ? readOutline(element, folder, opml) : ''
    const path = name ? [...folder, name] : folder
    if (name) opml.folders.push(path)
    collect(element, path, opml)
  }
}

/** Records an outline as a feed, or as skipped with a reason. Returns its name if it is a folder, and '' otherwise. */
function readOutline(outline: XmlElement, folder: string[], opml: Opml): string {
  // `text` is what the user saw and may have renamed; `title` is the feed's own.
  const title = clip(attribute(outline, 'text') || attribute(outline, 'title'), LONGEST.name)
  const isFeedType = FEED_TYPE.test(attribute(outline, 'type'))
  const address = attribute(outline, 'xmlurl') || (isFeedType ? attribute(outline, 'url') : '')
  const page = attribute(outline, 'htmlurl') || attribute(outline, 'url')
  if (!address && (outline.children.length > 0 || !(isFeedType || page || outline.attributes.has('xmlurl'))))
    return title

  const url = siteAddress(address.replace(/^\/\//, ''))
  const kind = attribute(outline, 'type') === 'page' && { isPage: true }
  if (url) opml.feeds.push({ url, title, homepage: siteAddress(attribute(outline, 'htmlurl')), folder, ...kind })
  else {
    const reason: Message = address
      ? { id: 'reading.skippedBadAddress', values: { address } }
      : { id: 'reading.skippedNoAddress' }
    opml.skipped.push({ title: title || address || page, reason })
  }
  return ''
}
