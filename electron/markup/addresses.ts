import { localId } from '../../shared/local-addresses'
import { percentDecoded } from '../../shared/percent-decode'
import { leadsIntoPrivate } from '../text/private-addresses'
import type { RawText } from './model'

const isWeb = (url: URL): boolean => url.protocol === 'https:' || url.protocol === 'http:'

/** Every relative address repeats the base, so an enormous one would multiply the text's size. */
const LONGEST_BASE = 2048
const usable = (base: string | null): string | undefined => (base && base.length <= LONGEST_BASE ? base : undefined)

export const resolve = (address: string, raw: RawText): URL | null =>
  URL.parse(address, usable(raw.baseUrl)) ?? URL.parse(address)

/** The address of something that is loaded or played, if the post may name it. */
export function resourceUrl(address: string | undefined, raw: RawText): URL | null {
  if (!address?.trim() || address.startsWith('#')) return null
  const url = resolve(address, raw)
  return url && isWeb(url) && !leadsIntoPrivate(raw.source, url.href) ? url : null
}

/**
 * What else a relative address may have been written against: a link often lacks the final slash that its page has,
 * and templates copy paths that are meant from the site's root, or from the feed.
 */
export function otherResolutions(address: string, raw: RawText): string[] {
  if (/^\s*(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(address)) return []
  const page = usable(raw.postUrl) ?? usable(raw.baseUrl) ?? ''
  const folder = page.replace(/[?#].*/, '').replace(/(?<!\/|\.(?:[sx]?html?|php|aspx?))$/, '/')
  return [folder, page, URL.parse('/', page)?.href ?? '', raw.source].flatMap(
    (baseUrl) => resourceUrl(address, { ...raw, baseUrl })?.href ?? [],
  )
}

const fragmentOf = (url: URL): string => percentDecoded(url.hash.slice(1))

/** Feeds add campaign parameters to a post's address, but not to the links within it. */
function pageOf(url: URL): string {
  const query = [...url.searchParams].filter(([name]) => !name.startsWith('utm_'))
  return `${url.host.replace(/^www\./, '')}${url.pathname.replace(/\/$/, '')}?${query.join('&')}`
}

export function isSamePage(first: string, second: string | null): boolean {
  const [one, other] = [URL.parse(first), URL.parse(usable(second) ?? '')]
  return one !== null && other !== null && pageOf(one) === pageOf(other)
}

/** Where a link leads: to a place in the text if the text has it, else to the web. */
export function linkTarget(href: string, raw: RawText, hasAnchor: (id: string) => boolean): string | null {
  const address = href.trim()
  const isFragment = address.startsWith('#')
  const url = isFragment ? URL.parse(address, 'about:blank') : resolve(address, raw)
  if (!url || !address) return null
  if (url.hash && (isFragment || isSamePage(url.href, raw.postUrl)) && hasAnchor(fragmentOf(url))) {
    return `#${localId(fragmentOf(url))}`
  }
  const target = isFragment ? URL.parse(address, usable(raw.postUrl ?? raw.baseUrl)) : url
  return target && (isWeb(target) || target.protocol === 'mailto:') ? target.href : null
}
