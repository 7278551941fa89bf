import { readAuthors } from './authors'
import { readHints } from './hints'
import type { ParsedFeed } from './model'
import { lineOf } from './text-construct'
import { siteAddress, webAddress } from './web-address'
import { alternateLink, readXmlItem } from './xml-item'
import { attribute, child, firstOf, textOf, type XmlElement } from './xml/element'

/** RSS of any version, or Atom; null for other XML with a root of the same name. */
export function readXmlFeed(root: XmlElement, url: string): ParsedFeed | null {
  if (root.name === 'feed') moveIntoAtom(root)
  const isOwnChannel = root.name === 'atom:feed' || root.name === 'channel'
  const channel = isOwnChannel ? root : child(root, 'channel')
  // RSS 1.0 puts items beside the channel, and RSS 1.1 in a list inside it.
  const holders = new Set([channel, child(channel, 'items'), root])
  const entries =
    root.name === 'atom:entry' ? [root] : [...holders].flatMap((holder) => holder?.children.filter(isItem) ?? [])
  if (!channel && entries.length === 0 && root.whole) return null

  const homepage = readHomepage(channel)
  const language = firstOf(channel, ['language', 'dc:language'], textOf)
  const defaults = { url, homepage, author: readAuthors(channel), language }
  const address = (element: XmlElement): string | null =>
    element.whole ? webAddress(attribute(element, 'href') || textOf(element), element.base) : null
  return {
    title: firstOf(channel, ['title', 'atom:title', 'dc:title', 'itunes:title'], lineOf) ?? '',
    homepage,
    selfUrl: firstOf(channel, ['atom:link'], (link) => (attribute(link, 'rel') === 'self' ? address(link) : null)),
    id: firstOf(channel, ['podcast:guid', 'atom:id'], textOf),
    newUrl: firstOf(channel, ['itunes:new-feed-url'], (element) =>
      element.whole ? siteAddress(textOf(element)) : null,
    ),
    icon:
      firstOf(channel, ['atom:icon', 'webfeeds:icon'], address) ??
      firstOf(child(channel, 'image'), ['url'], address) ??
      firstOf(child(root, 'image'), ['url'], address) ??
      firstOf(channel, ['itunes:image', 'atom:logo'], address),
    hints: readHints(channel),
    items: entries
      .filter((entry) => entry.whole)
      .map((entry) => readXmlItem(entry, defaults))
      .filter((item) => item !== null),
    // Once its channel has closed, an RSS 2.0 feed lacks nothing but an end tag.
    truncated:
      !root.whole && !(root.name === 'rss' && channel?.whole === true && entries.every((entry) => entry.whole)),
  }
}

const isItem = (element: XmlElement): boolean => element.name === 'item' || element.name === 'atom:entry'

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
