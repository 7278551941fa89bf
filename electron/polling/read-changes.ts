import { limits } from '../../shared/limits'
import { decodeDocument } from '../text/decode'
import type { Unreadable } from '../feed/model'
import type { WebDocument } from '../text/web-document'
import { readDate } from '../text/read-date'
import { tooLarge, unreadable } from '../feed/unreadable'
import { siteAddress } from '../text/web-address'
import { attribute, childrenNamed, type XmlElement } from '../feed/xml/element'
import type { Grammar } from '../feed/xml/read-tree'
import { parseXml } from '../feed/xml/parse-xml'

export interface ChangesEntry {
  url: string | null
  rssUrl: string | null
  /** Before the list's `updatedAt`. */
  secondsAgo: number
}

export interface Changes {
  kind: 'changes'
  updatedAt: number | null
  entries: ChangesEntry[]
}

const CHANGES_GRAMMAR: Grammar = {
  roots: ['weblogupdates'],
  isProse: () => false,
  leaves: new Set(['weblog']),
  records: new Set(),
}

/** Reads a changes list in the Weblogs.com format. It never throws. */
export function readChanges(document: WebDocument): Changes | Unreadable {
  if (document.bytes.length > limits.documentBytes) return tooLarge()
  const text = decodeDocument(document, 'xml')
  if (!text.trim()) return unreadable('empty', { id: 'reading.empty' })
  const xml = parseXml(text, document.url, CHANGES_GRAMMAR)
  if (xml.kind === 'unreadable') return xml
  if (xml.kind !== 'xml')
    return unreadable(xml.kind === 'web-page' ? 'web-page' : 'wrong-format', { id: 'reading.notChanges' })

  const entries = childrenNamed(xml.root, 'weblog')
    .map(readEntry)
    .filter((entry) => entry.url ?? entry.rssUrl)
  if (!xml.root.whole && entries.length === 0) return unreadable('cut-short', { id: 'reading.changesCutShort' })
  return { kind: 'changes', updatedAt: readDate(attribute(xml.root, 'updated')), entries }
}

function readEntry(weblog: XmlElement): ChangesEntry {
  const when = attribute(weblog, 'when')
  return {
    url: siteAddress(attribute(weblog, 'url')),
    rssUrl: siteAddress(attribute(weblog, 'rssurl')),
    secondsAgo: /^\d{1,10}$/.test(when) ? Number(when) : 0,
  }
}
