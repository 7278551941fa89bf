import { looksPrivate } from '../text/private-addresses'
import { domainOf } from './addresses'
import { ACCEPT } from './headers'
import type { Fetched, HttpFailure, Outage, WebRequest } from './model'

/** What the outcome of a request suggests about the network between this computer and the web. */
export type Sign =
  /** The site itself answered. */
  | { kind: 'reached' }
  | { kind: 'unclear' }
  /** A server on the local network answered, as it may whether or not the web does. */
  | { kind: 'local' }
  /** A page over http, which a captive portal could have sent as well as the site. */
  | { kind: 'page' }
  | { kind: 'offline' }
  | { kind: 'unresolved' }
  /** `page` is the same for every copy of one portal's page. `isCertain` if no other cause is likely. */
  | { kind: 'blocked'; outage: Outage; isCertain: boolean; page?: string }

const REACHED: Sign = { kind: 'reached' }
const UNCLEAR: Sign = { kind: 'unclear' }
const PORTAL: Outage = { kind: 'portal' }
const NETWORK_AUTHENTICATION_REQUIRED = 511
const SNIFFED_BYTES = 4096

function signOfFailure(failure: HttpFailure, stayedOnSite: boolean): Sign {
  if ('held' in failure) return UNCLEAR
  switch (failure.problem) {
    case 'proxy': {
      const { trouble, proxy } = failure
      return { kind: 'blocked', outage: { kind: 'proxy', trouble, proxy }, isCertain: trouble !== 'no-way-through' }
    }
    case 'unknown-host':
      return { kind: 'unresolved' }
    case 'unreachable':
    case 'silent':
      return { kind: 'blocked', outage: { kind: 'offline' }, isCertain: false }
    case 'certificate':
    case 'private':
      return { kind: 'blocked', outage: PORTAL, isCertain: false }
    case 'status':
      if (failure.status === NETWORK_AUTHENTICATION_REQUIRED)
        return { kind: 'blocked', outage: PORTAL, isCertain: true }
      if (failure.proxy && failure.retryAt === null) {
        const outage: Outage = { kind: 'proxy', trouble: 'no-way-through', proxy: failure.proxy }
        return { kind: 'blocked', outage, isCertain: false }
      }
      return stayedOnSite ? REACHED : UNCLEAR
    case 'too-large':
      return REACHED
    default:
      return UNCLEAR
  }
}

/** The title of a web page, or `null` for anything else. Feeds are often served as `text/html`, so the bytes decide. */
export function pageTitle(bytes: Uint8Array): string | null {
  const start = new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES))
  const root = /<(html|!doctype html|head|meta|script|title|body|rss|feed|rdf:rdf|svg)\b|^\s*\{/i.exec(start)?.[1]
  if (!root || /^(?:rss|feed|rdf:rdf|svg)$/i.test(root)) return null
  return /<title>([^<]*)/i.exec(start)?.[1] ?? ''
}

/** `hops` are the addresses that were asked. */
export function signOf(request: WebRequest, hops: string[], fetched: Fetched): Sign {
  if (fetched.kind === 'failed' && fetched.failure.problem === 'offline') return { kind: 'offline' }
  const [first, last] = [hops[0], hops.at(-1)]
  if (!first || !last) return UNCLEAR
  if (looksPrivate(first)) {
    if (fetched.kind !== 'failed' || fetched.failure.problem === 'status') return { kind: 'local' }
    if (fetched.failure.problem !== 'proxy') return UNCLEAR
  }
  // A portal cannot forge an https reply, so a redirect proves that the site was reached.
  const isSecure = first.startsWith('https:')
  if (isSecure && hops.length > 1) return REACHED
  const stayedOnSite = domainOf(first) === domainOf(last)
  if (fetched.kind === 'failed') return signOfFailure(fetched.failure, stayedOnSite)
  if (isSecure || fetched.kind === 'not-modified') return REACHED
  if (request.sink) return UNCLEAR
  const title = pageTitle(fetched.document.bytes)
  if (title === null) return REACHED
  if (stayedOnSite && !request.expectsNoPage && request.accept !== ACCEPT.picture) return { kind: 'page' }
  return { kind: 'blocked', outage: PORTAL, isCertain: false, page: title }
}
