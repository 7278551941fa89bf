import { isPrivateIp, leadsIntoPrivate, looksPrivate } from '../text/private-addresses'
import { webAddress } from '../text/web-address'
import type { Transport } from './transport'

/** The address as it is requested, with no fragment or password; `null` unless it is on the web. */
export function requestAddress(text: string, base?: string): string | null {
  const url = URL.parse(webAddress(text, base) ?? '')
  if (!url) return null
  url.hash = url.username = url.password = ''
  return url.href
}

/** The same for addresses that differ only in scheme, `www.` or a final slash. */
export function addressKey(text: string): string {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`)
  return url ? url.host.replace(/^www\./, '') + url.pathname.replace(/(?<!\/)\/+$/, '') + url.search : text
}

export const hostOf = (url: string): string => URL.parse(url)?.hostname ?? ''

export const rootOf = (url: string): string => new URL('/', url).href

export const isDowngrade = (from: string, to: string): boolean => from.startsWith('https:') && to.startsWith('http:')

/** Whether credentials given for `origin` may go to `url`: the same origin, or its own upgrade to `https`. */
export function staysWithin(origin: string, url: string): boolean {
  const target = URL.parse(url)?.origin
  return target === origin || target === origin.replace(/^http:/, 'https:')
}

/** The last two labels of the host. Too coarse under `co.uk`, so use it only to tell that two sites are unrelated. */
export const domainOf = (url: string): string => hostOf(url).split('.').slice(-2).join('.')

/** Whether something fetched from `source` may send the app to `target`. A public address may not lead to a private one. */
export async function mayFollow(transport: Transport, source: string, target: string): Promise<boolean> {
  if (hostOf(source) === hostOf(target) || looksPrivate(source)) return true
  if (leadsIntoPrivate(source, target)) return false
  const resolve = (url: string): Promise<string[]> => transport.resolve(hostOf(url)).catch(() => [])
  if (!(await resolve(target)).some(isPrivateIp)) return true
  const own = await resolve(source)
  return own.length > 0 && own.every(isPrivateIp)
}

export const siteOf = (url: string): string => hostOf(url).replace(/^www\./, '')

/** Whether `url` is on the host of `site`, or on a subdomain of it. */
export const isWithinSite = (site: string, url: string): boolean => `.${siteOf(url)}`.endsWith(`.${siteOf(site)}`)
