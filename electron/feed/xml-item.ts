import { escapeUTF8 as escape } from 'entities'
import { attachmentsOf } from './attachments'
import { readAuthors } from './authors'
import { mediaHolders, readMedia } from './enclosures'
import type { ParsedItem } from './model'
import { firstWords, isBlankHtml, lineFromHtml, lineFromUnknown } from './plain-text'
import { type DayOrder, readDate } from '../text/read-date'
import { hasInnerBase, htmlOf, lineOf } from './text-construct'
import { openingHash } from './opening'
import { textHash } from './text-hash'
import { siteAddress, webAddress } from '../text/web-address'
import { attribute, child, childrenNamed, firstOf, textOf, type XmlElement } from './xml/element'

/** What an item inherits from its feed. */
export interface FeedDefaults {
  url: string
  homepage: string | null
  author: string
  language: string | null
  dayOrder?: DayOrder
  /** Substack's `description` is a post's subtitle, which its text does not repeat. */
  hasSubtitles?: boolean
}

// RSS and Atom borrow each other's elements, so one list serves both, best first.
const TITLES = ['title', 'atom:title', 'dc:title', 'itunes:title', 'media:title']
const PUBLISHED = [
  'pubdate',
  'atom:published',
  'atom:issued',
  'dcterms:issued',
  'dc:date',
  'atom:created',
  'dcterms:created',
]
const MISPLACED = ['published', 'atom:pubdate', 'date']
const UPDATED = ['atom:updated', 'atom:modified', 'dcterms:modified', 'updated']
const DATES = [...PUBLISHED, ...MISPLACED, ...UPDATED]
const FULL_TEXTS = ['content:encoded', 'atom:content', 'xhtml:body', 'yandex:full-text', 'fulltext', 'content', 'body']
const SUMMARIES = ['description', 'atom:summary', 'atom:description', 'summary', 'dc:description']
const MEDIA_TEXTS = ['itunes:summary', 'media:description', 'itunes:subtitle']
/** Feed hosts put a click counter in `link`, and most of those have since closed. */
const ORIGINAL_LINKS = ['feedburner:origlink', 'pheedo:origlink']
const CAPTION_LENGTH = 500
const CATEGORIES = new Set(['category', 'atom:category', 'dc:subject'])

/** An RSS item or an Atom entry. */
export function readXmlItem(item: XmlElement, feed: FeedDefaults): ParsedItem {
  const guid =
    firstOf(item, ['guid', 'atom:id', 'id', 'dc:identifier'], textOf) ?? (attribute(item, 'rdf:about') || null)
  const url = readLink(item, feed)
  const body = readBody(item)
  const html = playerOf(item) + (body?.html ?? '')

  const { enclosures, image, pictures } = readMedia(item)
  const title = firstOf(item, TITLES, lineOf)
  const subtitle = feed.hasSubtitles ? subtitleOf(item, html, title) : ''
  return {
    guid,
    url,
    title: title ?? (firstWords(html) || fileName(enclosures[0]?.url)),
    date: firstOf(item, DATES, (element) => readDate(textOf(element), feed.dayOrder, feed.language)),
    // Stored posts are matched by this hash, so it must not depend on how the text is shown.
    textHash: textHash(playerOf(item) + (body?.written ?? '')),
    opening: openingHash(html),
    html: (enclosures.length > 0 ? '' : namedPlayer(item, html)) + subtitle + html,
    attached: attachmentsOf(pictures, title !== null),
    baseUrl: (body && declaredBase(body.element, feed)) ?? url ?? feed.homepage ?? feed.url,
    author: readAuthors(item) || readAuthors(child(item, 'atom:source')) || feed.author,
    categories: readCategories(item),
    language: firstOf(item, ['dc:language'], textOf) ?? body?.element.language ?? item.language ?? feed.language,
    enclosures,
    image,
  }
}

export const writtenDate = (item: XmlElement): string => firstOf(item, DATES, (element) => element.source) ?? ''

/** The page that Atom links lead a reader to. */
export function alternateLink(parent: XmlElement | undefined): XmlElement | undefined {
  const links = childrenNamed(parent, 'atom:link').filter(
    (link) => link.attributes.has('href') && /^$|\balternate$/i.test(attribute(link, 'rel')),
  )
  const pages = links.filter((link) => /^$|html/i.test(attribute(link, 'type')))
  return pages[0] ?? links.find((link) => !/rss|atom|json/i.test(attribute(link, 'type')))
}

function readLink(item: XmlElement, feed: FeedDefaults): string | null {
  const resolve = (element: XmlElement, reference: string): string | null => {
    // If the feed is hosted elsewhere, as on FeedBurner, relative links belong to the blog's site.
    const isHosted = element.base === feed.url && !element.name.startsWith('atom:') && !/^https?:/.test(reference)
    const base = isHosted && feed.homepage && !sameHost(feed.homepage, feed.url) ? feed.homepage : element.base
    return /^www\./i.test(reference) ? siteAddress(reference, base) : webAddress(reference, base)
  }
  const alternate = alternateLink(item)
  return (
    firstOf(item, ORIGINAL_LINKS, (link) => webAddress(textOf(link))) ??
    firstOf(item, ['link'], (link) => resolve(link, textOf(link) || attribute(link, 'href'))) ??
    (alternate ? resolve(alternate, attribute(alternate, 'href')) : null) ??
    firstOf(item, ['atom:link'], (link) => resolve(link, textOf(link))) ??
    firstOf(item, ['atom:content'], (content) => resolve(content, attribute(content, 'src'))) ??
    firstOf(item, ['guid', 'atom:id'], (id) =>
      /^false$/i.test(attribute(id, 'ispermalink')) ? null : webAddress(textOf(id)),
    ) ??
    webAddress(attribute(item, 'rdf:about'))
  )
}

/** Enough of a text's markup to hold its opening words, after a lead picture with all its sizes. */
const OPENING_MARKUP = 10_000

/** A post with no subtitle has its title or its opening words for a description. */
function subtitleOf(item: XmlElement, html: string, title: string | null): string {
  const subtitle = firstOf(item, ['description'], (element) => lineFromHtml(htmlOf(element).html)) ?? ''
  const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '')
  const letters = lettersOf(subtitle)
  const isRepeated =
    letters === lettersOf(title ?? '') || lettersOf(lineFromHtml(html.slice(0, OPENING_MARKUP))).startsWith(letters)
  return isRepeated ? '' : `<p><em>${escape(subtitle)}</em></p>`
}

/** YouTube's entries describe a video without showing it. */
function playerOf(item: XmlElement): string {
  const id = textOf(child(item, 'yt:videoid'))
  return /^[\w-]+$/.test(id) ? `<iframe src="https://www.youtube.com/embed/${id}"></iframe>` : ''
}

/** Vimeo's items have no file, and name a player that their text does not show. */
function namedPlayer(item: XmlElement, html: string): string {
  const url = mediaHolders(item)
    .map((holder) => firstOf(holder, ['media:player'], (player) => webAddress(attribute(player, 'url'), player.base)))
    .find(Boolean)
  return url && !/<(?:iframe|video|embed)/i.test(html) ? `<iframe src="${escape(url)}"></iframe>` : ''
}

const fileName = (url = ''): string => URL.parse(url)?.pathname.split('/').at(-1) ?? ''

const sameHost = (a: string, b: string): boolean => URL.parse(a)?.host === URL.parse(b)?.host

interface Body {
  element: XmlElement
  html: string
  written: string
}

function readBody(item: XmlElement): Body | null {
  let blank: Body | null = null
  const read = (element: XmlElement): Body | null => {
    const { html, written } = htmlOf(element)
    if (!isBlankHtml(html)) return { element, html, written }
    if (html) blank ??= { element, html, written }
    return null
  }
  const full = firstOf(item, FULL_TEXTS, read)
  const summary = firstOf(item, SUMMARIES, read)
  // Some feeds keep only a caption in the content field, and the post in the description.
  if (full && summary && summary.html.length > full.html.length * 2 + CAPTION_LENGTH) return summary
  const described = (): Body | null =>
    mediaHolders(item)
      .map((holder) => firstOf(holder, MEDIA_TEXTS, read))
      .find((body) => body !== null) ?? null
  return full ?? summary ?? described() ?? blank
}

function declaredBase(element: XmlElement, feed: FeedDefaults): string | null {
  return element.base !== feed.url || hasInnerBase(element) ? element.base : null
}

function readCategories(item: XmlElement): string[] {
  const names = item.children
    // Blogger and Google Reader file their own bookkeeping as categories.
    .filter(
      (element) => CATEGORIES.has(element.name) && !/#kind$|google\.com\/reader/.test(attribute(element, 'scheme')),
    )
    .map((element) => lineFromUnknown(attribute(element, 'label') || attribute(element, 'term') || textOf(element)))
  return [...new Set(names)].filter(Boolean)
}
