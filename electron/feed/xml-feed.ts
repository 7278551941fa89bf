import { readAuthors } from './authors'
import { readHints } from './hints'
import type { ParsedFeed } from './model'
import { dayOrderOfEntries } from '../text/read-date'
import { lineOf } from './text-construct'
import { siteAddress, webAddress } from '../text/web-address'
import { alternateLink, readXmlItem, writtenDate } from './xml-item'
import { attribute, child, firstOf, textOf, type XmlElement } from './xml/element'

/** RSS of any version, or Atom; null for other XML with a root of the same name. */
export function readXmlFeed(root: XmlElement, url: string): ParsedFeed | null {
  if (root.name === 'feed') moveIntoAtom(root)
  const entries = entriesIn(root)
  const found = root.name === 'atom:feed' || root.name === 'channel' ? root : child(root, 'channel')
  if (!found && entries.length === 0 && root.whole) return null
  // An element that was cut short may hold half an address.
  const channel = found && { ...found, children: found.children.filter((element) => element.whole) }
  // Once its channel has closed, an RSS 2.0 feed lacks nothing but an end tag.
  const lacksOnlyEndTag = root.name === 'rss' && channel?.whole === true && entries.every((entry) => entry.whole)

  const homepage = readHomepage(channel)
  const language = firstOf(channel, ['language', 'dc:language'], textOf)
  const dayOrder = dayOrderOfEntries(entries.map(writtenDate), language ?? root.language)
  const hasSubtitles = /^substack\b/i.test(textOf(child(channel, 'generator')))
  const defaults = { url, homepage, author: readAuthors(channel), language, dayOrder, hasSubtitles }
  return {
    title: firstOf(channel, ['title', 'atom:title', 'dc:title', 'itunes:title'], lineOf) ?? '',
    homepage,
    selfUrl: linkedAs(channel, 'self'),
    olderUrl: linkedAs(channel, 'next') ?? linkedAs(channel, 'prev-archive'),
    id: firstOf(channel, ['podcast:guid', 'atom:id'], textOf),
    newUrl: firstOf(channel, ['itunes:new-feed-url'], (element) => siteAddress(textOf(element))),
    icon:
      firstOf(channel, ['atom:icon', 'webfeeds:icon'], addressIn) ??
      firstOf(child(channel, 'image'), ['url'], addressIn) ??
      firstOf(child(root, 'image'), ['url'], addressIn) ??
      firstOf(channel, ['itunes:image', 'atom:logo'], addressIn),
    hints: readHints(channel),
    items: entries.filter((entry) => entry.whole && !isBlank(entry)).map((entry) => readXmlItem(entry, defaults)),
    truncated: !root.whole && !lacksOnlyEndTag,
  }
}

/** RSS 1.0 puts items beside the channel, RSS 1.1 in a list, and an unclosed tag puts them inside itself. */
function entriesIn(element: XmlElement): XmlElement[] {
  return element.name === 'item' || element.name === 'atom:entry' ? [element] : element.children.flatMap(entriesIn)
}

const isBlank = (element: XmlElement): boolean =>
  element.attributes.size === 0 && !textOf(element) && element.children.every(isBlank)

const addressIn = (element: XmlElement): string | null =>
  webAddress(attribute(element, 'href') || textOf(element), element.base)

const linkedAs = (channel: XmlElement | undefined, relation: string): string | null =>
  firstOf(channel, ['atom:link'], (link) => (attribute(link, 'rel') === relation ? addressIn(link) : null))

/** For Atom that declares no namespace, or a misspelt one. */
function moveIntoAtom(element: XmlElement): void {
  if (!element.name.includes(':')) element.name = `atom:${element.name}`
  element.children.forEach(moveIntoAtom)
}

function readHomepage(channel: XmlElement | undefined): string | null {
  const alternate = alternateLink(channel)
  return (
    firstOf(channel, ['link'], (link) => siteAddress(textOf(link), link.base)) ??
    (alternate ? siteAddress(attribute(alternate, 'href') || alternate.base, alternate.base) : null) ??
    firstOf(channel, ['atom:link'], (link) => siteAddress(textOf(link), link.base))
  )
}
