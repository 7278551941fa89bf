import { limits } from '../../shared/limits'
import { decodeDocument } from '../text/decode'
import { bounded } from './bounds'
import { parseJson } from './json-document'
import { countItems, readJsonFeed } from './json-feed'
import type { FeedReading, ParsedFeed } from './model'
import type { WebDocument } from '../text/web-document'
import { tooDeep, tooLarge, tooManyPosts, unreadable } from './unreadable'
import { webAddress } from '../text/web-address'
import { readXmlFeed } from './xml-feed'
import { firstOf, textOf } from './xml/element'
import type { Grammar } from './xml/read-tree'
import { parseXml } from './xml/parse-xml'

const PROSE =
  /(?:^|:)(?:title|subtitle|tagline|description|summary|encoded|content|body|full-?text|creator|rights|copyright)$/

const FEED_GRAMMAR: Grammar = {
  roots: ['rss', 'feed', 'rdf', 'channel', 'entry', 'redirect'],
  // Media RSS also has a `content`, which has an address and holds elements.
  isProse: ({ name, attributes }) => PROSE.test(name) && name !== 'media:content' && !attributes.has('url'),
  leaves: new Set([
    'link',
    'atom:link',
    'guid',
    'pubdate',
    'enclosure',
    'category',
    'comments',
    'itunes:image',
    'media:thumbnail',
    'cloud',
    'br',
    'hr',
    'img',
  ]),
  records: new Set(['item', 'entry']),
}

/** A JSON object at the start of a line, perhaps after a server's warning. */
const JSON_START = /^[ \t\ufeff]*\{\s*["}]/m
const WARNING_LENGTH = 4096

/** Reads RSS, Atom or JSON Feed, told apart by content. It never throws. */
export function readFeed(document: WebDocument): FeedReading {
  if (document.bytes.length > limits.documentBytes) return tooLarge()
  const text = decodeDocument(document, 'xml').trimStart()
  if (!text) return unreadable('empty', { id: 'reading.empty' })
  if (text.startsWith('{')) return fromJson(text, document.url)

  const reading = fromXml(text, document.url)
  const jsonStart = reading.kind === 'unreadable' ? text.slice(0, WARNING_LENGTH).search(JSON_START) : -1
  const afterWarning = jsonStart < 0 ? null : fromJson(text.slice(jsonStart).trimStart(), document.url)
  return afterWarning?.kind === 'feed' ? afterWarning : reading
}

function fromJson(text: string, url: string): FeedReading {
  const json = parseJson(text)
  if (json.kind === 'too-deep') return tooDeep()
  if (json.kind === 'cut-short' && text.includes('jsonfeed.org'))
    return unreadable('cut-short', { id: 'reading.feedCutShort' })
  if (json.kind === 'json' && countItems(json.value) > limits.posts) return tooManyPosts()
  return conclude(json.kind === 'json' ? readJsonFeed(json.value, url, json.truncated) : null)
}

function fromXml(text: string, url: string): FeedReading {
  const xml = parseXml(text, url, FEED_GRAMMAR)
  if (xml.kind === 'unreadable') return xml
  if (xml.kind === 'web-page') return unreadable('web-page', { id: 'reading.webPage' })
  if (xml.kind === 'none') return conclude(null)
  if (xml.root.name !== 'redirect') return conclude(readXmlFeed(xml.root, url))
  const target = firstOf(xml.root, ['newlocation'], (element) =>
    element.whole ? webAddress(textOf(element), url) : null,
  )
  return target ? { kind: 'moved', url: target } : conclude(null)
}

function conclude(feed: ParsedFeed | null): FeedReading {
  if (!feed) return unreadable('wrong-format', { id: 'reading.notFeed' })
  if (feed.truncated && feed.items.length === 0) return unreadable('cut-short', { id: 'reading.feedCutShort' })
  return { kind: 'feed', feed: bounded(feed) }
}
