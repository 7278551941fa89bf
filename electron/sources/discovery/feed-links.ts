import LinkHeader from 'http-link-header'
import { oneLine } from '../../feed/plain-text'
import { webAddress } from '../../text/web-address'
import { isCommentsFeed } from './comments-feed'
import { languageInAddress, ownLanguageFirst, primaryLanguage } from './languages'
import type { FeedLink } from './model'
import type { PageTag } from './page-tags'

const FEED_TYPE = /^(?:application|text)\/(?:x[.-])?(?:rss|atom|rdf|feed)(?:\+(?:xml|json))?$/
const VAGUE_TYPE = /^(?:application|text)\/(?:xml|json)$/
const NOT_A_FEED = /\/wp-json\/|[?&]rest_route=|oembed|sitemap|\/xmlrpc\.php|opensearch|\.opml\b|\bfoaf\b/i
const FEED_ADDRESS =
  /\.(?:rss2?|atom|rdf)$|\/(?:feed|rss2?|atom)(?:\.\w{3,4})?\/?(?:\?|$)|(?:feed|rss|atom|index)[^/]{0,40}\.xml(?:\?|$)|\/(?:feeds?|rss)\/[^?]{0,200}\.(?:xml|json)$|\/feeds\/posts\/default|[?&](?:feed|format|type)=(?:rss|atom|feed)|^https?:\/\/feeds\d?\.feed(?:burner|blitz)\.com\/./i
const FEED_WORDS = /\b(?:rss|atom|feed|syndicate)\b/i
/** A longer anchor text is a headline that happens to mention feeds. */
const LONGEST_LABEL = 32
/** Buttons that hand a feed's address to another reader. */
const OTHER_READER =
  /^https?:\/\/[^/]*\b(?:feedly|netvibes|bloglines|inoreader|newsblur|my\.yahoo|validator\.w3|feedvalidator|wikipedia)\.|[?&=/]https?(?::|%3a)/i
const MAX_ANCHORS = 12

export const relations = (tag: PageTag): string[] =>
  tag.attributes
    .get('rel')
    ?.toLowerCase()
    .split(/[\s,]+/) ?? []

/** A page's feeds: those that it declares, then those that its anchors suggest, its own site's first. */
export function feedLinks(
  tags: PageTag[],
  linkHeader: string | null,
  page: { url: string; base: string; language: string | null },
): FeedLink[] {
  const { url: pageUrl, base } = page
  const declared = [
    ...tags.filter((tag) => tag.name === 'link').flatMap((tag) => declaredFeed(tag, base)),
    ...headerTags(linkHeader).flatMap((tag) => declaredFeed(tag, pageUrl)),
  ]
  const host = URL.parse(pageUrl)?.host
  const rank = (link: FeedLink): number =>
    (URL.parse(link.url)?.host === host ? 0 : 2) + (FEED_ADDRESS.test(link.url) ? 0 : 1)
  const anchors = tags
    .filter((tag) => tag.name === 'a' || tag.name === 'area')
    .flatMap((tag) => anchoredFeed(tag, base))
    .filter((link) => link.url !== pageUrl)
    .map((link) => ({ link, rank: rank(link) }))
    .toSorted((a, b) => a.rank - b.rank)
  const inOrder = (links: FeedLink[]): FeedLink[] =>
    ownLanguageFirst(links, ({ url, language }) => language ?? languageInAddress(url), page)
  return distinct([...inOrder(declared), ...inOrder(distinct(anchors.map(({ link }) => link)).slice(0, MAX_ANCHORS))])
}

function distinct(links: FeedLink[]): FeedLink[] {
  const seen = new Set<string>()
  return links.filter(({ url }) => !seen.has(url) && seen.add(url))
}

function headerTags(header: string | null): PageTag[] {
  try {
    return LinkHeader.parse(header ?? '').refs.map(({ uri, ...parameters }) => {
      const plain = Object.entries(parameters).filter(([, value]) => typeof value === 'string')
      return { name: 'link', attributes: new Map([...plain, ['href', uri]]), text: '', before: '' }
    })
  } catch {
    return []
  }
}

const typeOf = (tag: PageTag): string => tag.attributes.get('type')?.split(';')[0]?.trim().toLowerCase() ?? ''

const addressOf = (tag: PageTag, base: string): string | undefined =>
  webAddress(tag.attributes.get('href'), base)?.replace(/#.*/, '')

function declaredFeed(tag: PageTag, base: string): FeedLink[] {
  const rels = relations(tag)
  const type = typeOf(tag)
  const url = addressOf(tag, base)
  if (!url || rels.includes('stylesheet')) return []
  const title = oneLine(tag.attributes.get('title') ?? '')
  const isAlternate = rels.includes('alternate') || rels.includes('alternative')
  const isFeed = FEED_TYPE.test(type)
    ? isAlternate || rels.every((rel) => ['', 'feed', 'home', 'rss'].includes(rel))
    : !NOT_A_FEED.test(url) &&
      (rels.includes('feed') || (isAlternate && (VAGUE_TYPE.test(type) || (!type && FEED_ADDRESS.test(url)))))
  const language = primaryLanguage(tag.attributes.get('hreflang'))
  return isFeed
    ? [{ url, title, via: 'link', comments: isCommentsFeed({ url, title }), ...(language && { language }) }]
    : []
}

function anchoredFeed(tag: PageTag, base: string): FeedLink[] {
  const url = addressOf(tag, base)
  if (!url || NOT_A_FEED.test(url) || OTHER_READER.test(url)) return []
  const title = oneLine(tag.text) || oneLine(tag.attributes.get('title') ?? tag.attributes.get('aria-label') ?? '')
  const isFeed =
    FEED_TYPE.test(typeOf(tag)) ||
    /^feed:/i.test(tag.attributes.get('href') ?? '') ||
    FEED_ADDRESS.test(url) ||
    (title.length <= LONGEST_LABEL && FEED_WORDS.test(title))
  return isFeed ? [{ url, title, via: 'anchor', comments: isCommentsFeed({ url, title }) }] : []
}
