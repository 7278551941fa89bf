import { limits } from '../../../shared/limits'
import { decodeDocument } from '../../text/decode'
import type { WebDocument } from '../../text/web-document'
import { oneLine } from '../../feed/plain-text'
import { refreshAddress, webAddress } from '../../text/web-address'
import { blogLinks } from './blog-links'
import { engineOf } from './engines'
import { feedLinks, relations } from './feed-links'
import { primaryLanguage } from './languages'
import type { Page } from './model'
import { type PageTag, pageTags } from './page-tags'
import { isWithinSite } from '../../http/addresses'
import { scriptRedirect } from './script-redirect'
import { feedInText } from './site-patterns'
import { clip, LONGEST } from '../../text/clip'

/** A page with more links has content of its own, and its script may run only on a click or for some visitors. */
const MAX_LINKS_IN_STUB = 3
const MAX_SITEMAPS = 5

const DAY_IN_TEXT = /\b(\d{4})[-/](\d\d)[-/](\d\d)(?!\d)/

function newestDateIn(tags: PageTag[], url: string): number | undefined {
  let newest = 0
  for (const { name, attributes } of tags) {
    const written = attributes.get(name === 'a' ? 'href' : 'datetime') ?? ''
    const [, year, month, day] = DAY_IN_TEXT.exec(written) ?? []
    if (year && (name !== 'a' || isWithinSite(url, webAddress(written, url) ?? url)))
      newest = Math.max(newest, Date.parse(`${year}-${month}-${day}`) || 0)
  }
  return newest || undefined
}

/** What a web page declares about its feeds and its site. Anything that is not a page gives an empty result. */
export function readPage(document: WebDocument, linkHeader: string | null): Page {
  const bytes = document.bytes.subarray(0, limits.pageBytes)
  const text = decodeDocument({ ...document, bytes }, 'html')
  const tags = pageTags(text)
  const baseTag = tags.find((tag) => tag.name === 'base' && tag.attributes.has('href'))
  const base = webAddress(baseTag?.attributes.get('href'), document.url) ?? document.url

  const linked = (relation: string, ...names: string[]): string | null =>
    tags
      .filter((tag) => names.includes(tag.name) && relations(tag).includes(relation))
      .filter((tag) => !/rss|atom|json/i.test(tag.attributes.get('type') ?? ''))
      .map((tag) => webAddress(tag.attributes.get('href'), base))
      .find((url) => url !== null) ?? null
  const elsewhere = (url: string | null): string | null => (url === document.url ? null : url)

  const language = primaryLanguage(tags.find(({ name }) => name === 'html')?.attributes.get('lang'))
  const feeds = feedLinks(tags, linkHeader, { url: document.url, base, language })
  const inText = feeds.some(({ via }) => via === 'link') ? null : webAddress(feedInText(document.url, text))
  const meta = (name: string): string =>
    tags
      .find(
        (tag) =>
          tag.name === 'meta' && (tag.attributes.get('name') ?? tag.attributes.get('property'))?.toLowerCase() === name,
      )
      ?.attributes.get('content') ?? ''
  const refresh = tags.find((tag) => tag.name === 'meta' && /^refresh$/i.test(tag.attributes.get('http-equiv') ?? ''))
  const linkCount = tags.filter(({ name }) => name === 'a').length
  const scripts = tags.flatMap((tag) => (tag.name === 'script' ? tag.text : (tag.attributes.get('onload') ?? [])))
  const scripted = scriptRedirect(scripts, document.url)
  // A copy of a site left at its old address may name the new one in a script or in a canonical link.
  const newHomes = [scripted, linked('canonical', 'link')].flatMap((url) =>
    url && !isWithinSite(document.url, url) ? { url, trusted: false, saysMoved: true } : [],
  )
  const sitemaps = tags.filter((tag) => tag.name === 'link' && relations(tag).includes('sitemap'))

  return {
    language,
    sitemaps: sitemaps.slice(0, MAX_SITEMAPS).flatMap((tag) => webAddress(tag.attributes.get('href'), base) ?? []),
    title: clip(oneLine(tags.find((tag) => tag.name === 'title')?.text ?? ''), LONGEST.title),
    feeds: inText ? [{ url: inText, title: '', via: 'link', comments: false }, ...feeds] : feeds,
    refresh:
      elsewhere(refreshAddress(refresh?.attributes.get('content'), base)) ??
      (linkCount <= MAX_LINKS_IN_STUB ? scripted : null),
    icon: linked('icon', 'link') ?? linked('apple-touch-icon', 'link'),
    home: elsewhere(linked('home', 'link', 'a') ?? linked('index', 'link')),
    isArticle: meta('og:type') === 'article',
    engine: engineOf(meta('generator'), text),
    blogLinks: [...blogLinks(tags, document.url, base), ...newHomes.slice(0, 1)],
    linkCount,
    newestDate: newestDateIn(tags, document.url),
  }
}
