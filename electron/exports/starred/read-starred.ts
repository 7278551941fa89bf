import { withHash } from '../../articles/batch'
import { boundedItem } from '../../feed/bounds'
import type { ParsedItem } from '../../feed/model'
import { openingHash } from '../../feed/opening'
import { firstWords, lineFromUnknown, oneLine } from '../../feed/plain-text'
import { textHash } from '../../feed/text-hash'
import { decodeEntities } from '../../feed/xml/element'
import { clip, LONGEST } from '../../text/clip'
import { webAddress, withoutLogin } from '../../text/web-address'
import { type Fields, fieldsOf, listOf, textOf, timeOf } from '../importing/fields'
import { type Findings, noteOnTitle, type Quote, refuseIfFull, addRemark } from '../importing/findings'
import type { NamedSite } from './post-origins'

const firstLink = (links: unknown): string | null => webAddress(textOf(fieldsOf(listOf(links)[0]).href))

function originOf(item: Fields): NamedSite {
  const { feedUrl, streamId, htmlUrl, title } = fieldsOf(item.origin)
  // FreshRSS's stream is `feed/12`, and Inoreader's `feed/` and the address.
  const address = webAddress(textOf(feedUrl)) ?? webAddress(/^feed\/(https?:.*)/.exec(textOf(streamId))?.[1])
  return {
    feedUrl: address && withoutLogin(address),
    homepage: webAddress(textOf(htmlUrl)),
    title: clip(lineFromUnknown(textOf(title)), LONGEST.name),
  }
}

function postOf(item: Fields, origin: NamedSite, categories: string[]): ParsedItem {
  const html = textOf(fieldsOf(item.content).content) || textOf(fieldsOf(item.summary).content) || textOf(item.content)
  const url = firstLink(item.canonical) ?? firstLink(item.alternate) ?? webAddress(textOf(item.url))
  return {
    // The `id` field is not used, since it is the service's own and not the feed's.
    guid: decodeEntities(textOf(item.guid)) || null,
    url,
    title: lineFromUnknown(textOf(item.title)) || firstWords(html),
    date: timeOf(item.published) ?? timeOf(item.timestampUsec) ?? timeOf(item.created_at),
    textHash: textHash(html),
    opening: openingHash(html),
    html,
    baseUrl: url ?? origin.homepage ?? origin.feedUrl ?? 'about:blank',
    author: lineFromUnknown(textOf(item.author)).replaceAll('; ', ', '),
    categories,
    language: null,
    enclosures: listOf(item.enclosure).flatMap((entry) => {
      const { href, type, length } = fieldsOf(entry)
      const address = webAddress(textOf(href))
      const kind = textOf(type).toLowerCase()
      if (!address || kind.startsWith('image')) return []
      const bytes = /^[1-9]\d{0,14}$/.test(textOf(length)) ? Number(length) : null
      return [{ url: address, type: kind.includes('/') ? kind : '', bytes, seconds: null }]
    }),
    image: null,
  }
}

/** Inoreader's annotations have `text` and `note`, and Feedly's `highlight.text` and `comment`. Either may be a note alone. */
function quotesOf(item: Fields, title: string): Quote[] {
  return listOf(item.annotations).flatMap((entry) => {
    const { text, highlight, note: ownNote, comment, added_on, created } = fieldsOf(entry)
    const [exact, note] = [textOf(text ?? fieldsOf(highlight).text), textOf(ownNote ?? comment)]
    const createdAt = timeOf(added_on ?? created) ?? undefined
    return exact ? [{ exact, note, createdAt }] : noteOnTitle(title, note, createdAt)
  })
}

/** Adds one entry of Google Reader's JSON, if it is starred, labelled, highlighted or has a note. */
export function readStarredItem(item: Fields, isListOfStars: boolean, found: Findings): void {
  const categories = listOf(item.categories).map((category) => oneLine(textOf(category)))
  const captured = (kind: RegExp): string[] => categories.flatMap((category) => kind.exec(category)?.[1] ?? [])
  const states = captured(/^user\/[^/]+\/state\/com\.google\/(.+)/)
  const labels = [...new Set(captured(/^user\/[^/]+\/label\/ *(.+)/))]
  // Only FreshRSS writes a guid. Its list of starred posts also includes posts that only have a label.
  const isFreshRss = 'guid' in item
  const isJustLabelled = isFreshRss && labels.length > 0
  const starred = states.includes('starred') || (isListOfStars && !isJustLabelled)
  const origin = originOf(item)
  const post = withHash(boundedItem(postOf(item, origin, captured(/^(?!user\/)(.+)/))))
  const title = post.title || (post.url ?? '')
  const highlights = [...quotesOf(item, title), ...noteOnTitle(title, textOf(item.note), post.date)]
  const isKept = starred || isJustLabelled || highlights.length > 0
  if (!isKept || !(post.url || post.title || post.html)) return addRemark(found, 'notKept', post.title, post.url)
  refuseIfFull(found)
  const later = states.includes('unread')
  const marks = { read: !later, later, starred, tags: labels, highlights }
  found.posts.push({ ...marks, post, origin, tagsMayBeFolders: !isFreshRss })
}

const isGoogleReaderItem = (item: Fields): boolean => 'origin' in item || 'alternate' in item || 'canonical' in item
const isFeedbinItem = (item: Fields): boolean => 'url' in item && 'content' in item && 'published' in item

/**
 * Reads Google Reader's JSON, as FreshRSS and Inoreader write it, or Feedbin's list. Returns false for any other JSON.
 */
export function readStarredList(json: unknown, found: Findings): boolean {
  const isFeedbin = Array.isArray(json)
  const entries = isFeedbin ? json : fieldsOf(json).items
  if (!Array.isArray(entries)) return false
  const items = entries.map(fieldsOf)
  if (items.length > 0 && !items.some(isFeedbin ? isFeedbinItem : isGoogleReaderItem)) return false
  const stream = textOf(fieldsOf(json).id)
  // If a file names no stream and gives no post a state, all its posts are taken to be starred.
  const hasNoStates =
    stream === '' && items.every((item) => listOf(item.categories).every((each) => !textOf(each).startsWith('user/')))
  const isListOfStars = isFeedbin || hasNoStates || stream.endsWith('/starred')
  for (const item of items) readStarredItem(item, isListOfStars, found)
  return true
}
