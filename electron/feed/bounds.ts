import { hash } from 'node:crypto'
import { clip, LONGEST } from '../text/clip'
import { withoutLogin } from '../text/web-address'
import type { ParsedFeed, ParsedItem } from './model'

const MAX_CATEGORIES = 50
/** One post may carry every chapter of an audiobook, or a whole album of photographs. */
const MAX_ENCLOSURES = 2000

/** Long ids may differ only at their ends, so they are hashed and not cut. */
const boundedId = (id: string | null): string | null =>
  id !== null && id.length > LONGEST.id ? `sha1:${hash('sha1', id)}` : id

export function boundedItem<Item extends ParsedItem>(item: Item): Item {
  const { guid, title, author, categories, language, enclosures } = item
  return {
    ...item,
    guid: boundedId(guid),
    title: clip(title, LONGEST.title),
    author: clip(author, LONGEST.name),
    categories: categories.slice(0, MAX_CATEGORIES).map((category) => clip(category, LONGEST.category)),
    language: language !== null && language.length > LONGEST.language ? null : language,
    enclosures: enclosures
      .slice(0, MAX_ENCLOSURES)
      .map((enclosure) => (enclosure.type.length > LONGEST.mediaType ? { ...enclosure, type: '' } : enclosure)),
  }
}

/** Limits the length of every field but a post's text. Addresses are limited when they are read. */
export function bounded(feed: ParsedFeed): ParsedFeed {
  return {
    ...feed,
    title: clip(feed.title, LONGEST.name),
    id: boundedId(feed.id),
    // A private feed may repeat its password in its own links, which are shown and exported.
    homepage: feed.homepage && withoutLogin(feed.homepage),
    selfUrl: feed.selfUrl && withoutLogin(feed.selfUrl),
    newUrl: feed.newUrl && withoutLogin(feed.newUrl),
    items: feed.items.map(boundedItem),
  }
}
