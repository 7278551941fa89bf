import { limits } from '../../../shared/limits'
import { baseOf, pageDocument } from '../../markup/full-text/page-document'
import { decodeDocument } from '../../text/decode'
import { type DayOrder, dayOrderOf } from '../../text/read-date'
import { webAddress } from '../../text/web-address'
import type { WebDocument } from '../../text/web-document'
import { isSameSite, pageKey } from './addresses'
import { lineOf } from '../../markup/full-text/dom'

const INVISIBLE =
  'script:not([type^="math/"], [type="application/ld+json"]), style, template:not([id^="B:"], [id^="P:"])'
const MAX_LINKS = 20_000
const POST_TYPE = /^(?:\w*Article|\w*Posting|Review|Recipe|PodcastEpisode)$/

const NUMERIC_DATE = /(?<!\d)\d\d?[/.-]\d\d?[/.-](?:19|20)\d\d/g

export interface SiteLink {
  anchor: Element
  url: string
}

type Fields = Record<string, unknown>

/** A page of a site, parsed, with what it declares about itself. */
export class SiteDocument {
  readonly base: string
  /** What JSON-LD says of the page, if it describes exactly one post. */
  readonly linkedData: Fields | null
  /** What JSON-LD calls the site, or ''. */
  readonly siteName: string
  readonly hasScripts: boolean
  /** Whether 04/06/2026 is in June, as far as the page's other dates and its language tell. */
  readonly dayOrder: DayOrder | undefined

  private constructor(
    readonly document: Document,
    readonly url: string,
  ) {
    this.base = baseOf(document, url)
    const described = [...document.querySelectorAll('script[type="application/ld+json"]')].flatMap(jsonLdNodes)
    const ofType = (wanted: RegExp): Fields[] =>
      described.filter((node) => [node['@type']].flat().some((type) => wanted.test(String(type))))
    const posts = ofType(POST_TYPE)
    const { name } = ofType(/^WebSite$/)[0] ?? {}
    this.siteName = typeof name === 'string' ? name : ''
    this.linkedData = new Set(posts.map(({ headline }) => headline)).size === 1 ? (posts[0] ?? null) : null
    this.hasScripts = document.querySelector('script[src], script[type="module"]') !== null
    // JSON-LD and React's streaming placeholders are kept, because the extractor needs them.
    for (const data of document.body.querySelectorAll('script[type="application/ld+json"]')) document.head.append(data)
    for (const invisible of document.querySelectorAll(INVISIBLE)) invisible.remove()
    const dates = document.body.innerHTML.match(NUMERIC_DATE) ?? []
    this.dayOrder = dayOrderOf(dates, document.documentElement.getAttribute('lang'))
  }

  /** Null if the document is not a web page, is too large, or nests too deeply. */
  static parse(page: WebDocument): SiteDocument | null {
    if (!/^$|html|xml/i.test(page.contentType ?? '') || page.bytes.length > limits.pageBytes) return null
    const document = pageDocument(decodeDocument(page, 'html'))
    return document && new SiteDocument(document, page.url)
  }

  get title(): string {
    const title = this.document.querySelector('title')
    return title ? lineOf(title) : ''
  }

  get canonical(): string | null {
    return webAddress(this.document.querySelector('link[rel~="canonical"]')?.getAttribute('href'), this.base)
  }

  meta(name: string): string {
    const tag = this.document.querySelector(`meta[property="${name}"], meta[name="${name}"]`)
    return tag?.getAttribute('content')?.replace(/\s+/g, ' ').trim() ?? ''
  }

  /** Links to other pages of the same site, without their fragments. */
  links(selector = 'a[href]'): SiteLink[] {
    const here = pageKey(this.url)
    // A site that is served under two host names links to its canonical one.
    const own = this.canonical ?? webAddress(this.meta('og:url')) ?? this.url
    return [...this.document.querySelectorAll(selector)].slice(0, MAX_LINKS).flatMap((anchor) => {
      const url = webAddress(anchor.getAttribute('href'), this.base)?.replace(/#.*/s, '')
      return url && (isSameSite(url, this.url) || isSameSite(url, own)) && pageKey(url) !== here
        ? [{ anchor, url }]
        : []
    })
  }
}

function jsonLdNodes(script: Element): Fields[] {
  try {
    const nodes = [JSON.parse(script.textContent) as Fields]
      .flat()
      .flatMap((node) => node['@graph'] ?? node) as Fields[]
    return nodes.filter((node) => typeof node === 'object' && node !== null)
  } catch {
    // Templates often write JSON without escaping it.
    return []
  }
}
