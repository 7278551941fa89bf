import { readKeptList } from '../../kept/kept-format'
import { readStarredItem, readStarredList } from '../../starred/read-starred'
import { type Fields, fieldsOf, listOf, textOf, timeOf } from '../fields'
import { addLink, type Findings } from '../findings'
import { readBrowserJson } from './browser-json'
import { fromFeedly, fromNextcloud, isFeedlyEntry, isNextcloudEntry } from './feed-readers'
import { isOmnivoreEntry, omnivoreLink } from './omnivore'
import { isPinboardEntry, pinboardLink } from './pinboard'
import { fromTinyTiny, isTinyTinyEntry } from './tiny-tiny-rss'
import { isWallabagEntry, wallabagLink } from './wallabag'
import { siteAddress } from '../../../text/web-address'

/**
 * Recognises which app wrote a JSON file by the fields of its entries. `readSibling` reads another file of the same
 * ZIP.
 */
export function readJsonList(json: unknown, found: Findings, readSibling: (path: string) => string): boolean {
  const top = fieldsOf(json)
  if (readKeptList(top, found) || readBrowserJson(top, found)) return true
  const entries = listOf(top.items ?? top.articles ?? json).map(fieldsOf)
  const addStar = (item: Fields): void => readStarredItem(item, false, found)
  const formats: [recognises: (entry: Fields) => boolean, read: (entry: Fields) => void][] = [
    [isWallabagEntry, (entry) => addLink(found, wallabagLink(entry))],
    [isOmnivoreEntry, (entry) => addLink(found, omnivoreLink(entry, readSibling))],
    [isPinboardEntry, (entry) => addLink(found, pinboardLink(entry))],
    [isFeedlyEntry, (entry) => addStar(fromFeedly(entry, textOf(top.id)))],
    [isNextcloudEntry, (entry) => addStar(fromNextcloud(entry))],
    [isTinyTinyEntry, (entry) => addStar(fromTinyTiny(entry))],
  ]
  const [, read] = formats.find(([recognises]) => entries.some(recognises)) ?? []
  if (read) for (const entry of entries) read(entry)
  else if (entries.some(isPocketAnnotation)) readPocketHighlights(entries, found)
  // The last batch of a Tiny Tiny RSS export may be empty.
  else return 'schema-version' in top || readStarredList(json, found)
  return true
}

const isPocketAnnotation = (entry: Fields): boolean => 'url' in entry && Array.isArray(entry.highlights)

/** Pocket's ZIP has the highlights in files of their own, which are read after its tables. */
function readPocketHighlights(entries: Fields[], found: Findings): void {
  const links = new Map(found.links.map((link) => [link.url, link]))
  for (const entry of entries) {
    const highlights = listOf(entry.highlights)
      .map(fieldsOf)
      .map(({ quote, created_at }) => ({ exact: textOf(quote), createdAt: timeOf(created_at) ?? undefined }))
    const link = links.get(siteAddress(textOf(entry.url)) ?? '')
    if (link) link.highlights = [...link.highlights, ...highlights]
    else addLink(found, { url: textOf(entry.url), title: textOf(entry.title), highlights })
  }
}
