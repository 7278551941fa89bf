import type { Enclosure } from '../../shared/model'
import { attachmentsOf, withSubject } from './attachments'
import { isPicture, readDuration, readSize } from './enclosures'
import { readHints } from './hints'
import type { ParsedFeed, ParsedItem } from './model'
import { firstWords, htmlFromText, isBlankHtml, oneLine } from './plain-text'
import { dayOrderOfEntries, readDate } from '../text/read-date'
import { openingHash } from './opening'
import { textHash } from './text-hash'
import { siteAddress, webAddress } from '../text/web-address'
import { decodeEntities } from './xml/element'
import type { FeedDefaults } from './xml-item'

type Fields = Record<string, unknown>

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value])
const text = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''
/** Titles are plain text by the specification, but WordPress leaves its entities in them. */
const line = (value: unknown): string => oneLine(decodeEntities(text(value)))

export const countItems = (feed: unknown): number => (isFields(feed) ? list(feed.items).length : 0)

/** JSON Feed 1 and 1.1; null for any other JSON. */
export function readJsonFeed(feed: unknown, url: string, truncated: boolean): ParsedFeed | null {
  if (!isFields(feed)) return null
  const items = list(feed.items).filter(isFields)
  const hasFeedFields =
    Array.isArray(feed.items) &&
    ('home_page_url' in feed ||
      'feed_url' in feed ||
      items.some((item) => 'content_html' in item || 'content_text' in item))
  if (!text(feed.version).includes('jsonfeed.org') && !hasFeedFields) return null

  const homepage = siteAddress(text(feed.home_page_url), url)
  const language = text(feed.language) || null
  const dayOrder = dayOrderOfEntries(
    items.map((item) => text(item.date_published)),
    language,
  )
  const defaults = { url, homepage, author: readAuthors(feed), language, dayOrder }
  return {
    title: line(feed.title),
    homepage,
    selfUrl: webAddress(text(feed.feed_url), url),
    olderUrl: webAddress(text(feed.next_url), url),
    id: null,
    newUrl: null,
    icon: webAddress(text(feed.favicon), url) ?? webAddress(text(feed.icon), url),
    hints: readHints(undefined),
    items: items
      .map((item) => readItem(item, defaults))
      .filter((item) => item.guid || item.url || item.title || item.html || item.attached?.length),
    truncated,
  }
}

function readItem(item: Fields, feed: FeedDefaults): ParsedItem {
  const markup = text(item.content_html)
  const html = isBlankHtml(markup) ? htmlFromText(text(item.content_text) || text(item.summary)) || markup : markup
  const files = list(item.attachments)
    .filter(isFields)
    .flatMap((attachment) => readAttachment(attachment, feed.url))
  const image = webAddress(text(item.image), feed.url) ?? webAddress(text(item.banner_image), feed.url)
  const pictures = files
    .filter(({ file }) => isPicture(file))
    .map(({ file, title }) => ({ url: file.url, description: title }))
  if (image && !pictures.some((picture) => picture.url === image)) pictures.unshift({ url: image, description: '' })
  const subject = webAddress(text(item.external_url), feed.url)
  const url = webAddress(text(item.url), feed.url) ?? subject ?? webAddress(text(item.id))
  return {
    guid: text(item.id) || null,
    url,
    title: line(item.title) || firstWords(html),
    date:
      readDate(text(item.date_published), feed.dayOrder, feed.language) ??
      readDate(text(item.date_modified), feed.dayOrder, feed.language),
    textHash: textHash(html),
    opening: openingHash(html),
    html: withSubject(html, subject === url ? null : subject),
    attached: attachmentsOf(pictures, line(item.title) !== ''),
    baseUrl: webAddress(text(item.url), feed.url) ?? feed.homepage ?? feed.url,
    author: readAuthors(item) || feed.author,
    categories: [...new Set(list(item.tags).map(line))].filter(Boolean),
    language: text(item.language) || feed.language,
    enclosures: files.map(({ file }) => file),
    image,
  }
}

function readAuthors(parent: Fields): string {
  const names = (people: unknown): string =>
    list(people)
      .map((person) => line(isFields(person) ? person.name : person))
      .filter(Boolean)
      .join(', ')
  return names(parent.authors) || names(parent.author)
}

function readAttachment(attachment: Fields, base: string): { file: Enclosure; title: string }[] {
  const url = webAddress(text(attachment.url), base)
  if (!url) return []
  const file = {
    url,
    type: text(attachment.mime_type).toLowerCase(),
    bytes: readSize(text(attachment.size_in_bytes)),
    seconds: readDuration(text(attachment.duration_in_seconds)),
  }
  return [{ file, title: line(attachment.title) }]
}
