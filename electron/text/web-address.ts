import { LONGEST } from './clip'

/** An absolute `http` or `https` address, or null if `reference` is blank, too long, or names anything else. */
export function webAddress(reference: string | null | undefined, base?: string): string | null {
  const trimmed = reference?.trim()
  if (!trimmed || trimmed.length > LONGEST.address) return null
  const plain = withoutFeedScheme(trimmed)
  // Parsing the base doubles the cost, and absolute addresses do not need it.
  const url =
    /^https?:\/\//.test(plain) || (base?.length ?? 0) > LONGEST.baseAddress ? URL.parse(plain) : URL.parse(plain, base)
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return null
  // Escaping can make an address several times longer.
  return url.href.length > LONGEST.address ? null : url.href
}

/** Turns `feed://host`, `feed:https://host` and the podcast schemes into plain web addresses. */
export function withoutFeedScheme(address: string): string {
  return address.replace(/^(?:feed|itpc|pcast|podcast):(?:\/*(?=https?:)|(\/\/))/i, (_, slashes?: string) =>
    slashes ? 'http://' : '',
  )
}

/** Like `webAddress`, but reads `example.com` as a site and not as a relative path. */
export function siteAddress(reference: string | null | undefined, base?: string): string | null {
  const trimmed = reference?.trim() ?? ''
  const host = /^[a-z\d][a-z\d.-]{0,250}\.([a-z]{2,24})(?::\d+)?(?:\/|$)/i.exec(trimmed)
  const isFile = /^(?:[sx]?html?|php|aspx?|jsp|cgi|cfm|xml|rss|rdf|atom|json|txt|md|pdf)$/i.test(host?.[1] ?? '')
  return webAddress(host && !isFile ? `http://${trimmed}` : trimmed, base)
}

/** The address without `user:password@`. */
export const withoutLogin = (address: string): string => address.replace(/^(https?:\/\/)[^/?#]*@/i, '$1')

/** A page that waits longer before it refreshes is reloading or logging out, and has not moved. */
const LONGEST_WAIT_SECONDS = 30

/** Where the `content` of a `<meta http-equiv="refresh">` leads. */
export function refreshAddress(content: string | null | undefined, base: string): string | null {
  const parts = /^([\d.]*)[\s;,]+(?:url\s*=\s*)?(.*)$/is.exec(content?.trim() ?? '')
  if (!parts || Number(parts[1]) > LONGEST_WAIT_SECONDS) return null
  return webAddress(parts[2]?.replace(/^["']|["']$/g, ''), base)
}
