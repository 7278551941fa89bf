import { limits } from '../../../shared/limits'
import { requestAddress, staysWithin } from '../../http/addresses'
import { ACCEPT } from '../../http/headers'
import type { HttpClient } from '../../http/http-client'
import { looksPrivate } from '../../text/private-addresses'
import { failureOf, SyncFailure } from './failure'
import type { FoundServer } from './model'
import { request } from './request'

const MAX_FOLDERS = 4

/** The addresses that the typed text may mean. With no scheme, plain `http` is tried only inside a private network. */
export function serverAddresses(typed: string): string[] {
  const text = typed.trim()
  if (/\s/.test(text)) return []
  const schemes = text.includes('://') ? [''] : looksPrivate(`http://${text}`) ? ['https://', 'http://'] : ['https://']
  return schemes.flatMap((scheme) => (/^https?:\/\//i.test(scheme + text) && requestAddress(scheme + text)) || [])
}

/** Whether the password would cross the internet for anyone to read. */
export const isInsecure = (url: string): boolean => url.startsWith('http:') && !looksPrivate(url)

/** The folders that a page is in. The deepest goes first, for hosts that have several servers. */
export function foldersAbove(url: string): string[] {
  const { origin, pathname } = new URL(url)
  const folders = pathname.split('/').filter((name) => name && !/\.(?:php|html)$/.test(name))
  return folders.slice(0, MAX_FOLDERS).reduce((found, name) => [`${found[0]}/${name}`, ...found], [origin])
}

/**
 * Follows the page's redirects within its origin, so that a server which upgrades to `https` never gets the password
 * over `http`.
 */
async function openPage(http: HttpClient, urls: string[]): Promise<{ url: string; redirectsAway: boolean }> {
  let failure = new SyncFailure('no-address')
  for (const url of urls) {
    const requestOptions = { priority: 'user' } as const
    const page = await http.fetch({ url, from: null, requestOptions, accept: ACCEPT.page, maxBytes: limits.pageBytes })
    if (page.kind !== 'failed') {
      const end = page.hops.at(-1) ?? url
      const redirectsAway = !staysWithin(new URL(url).origin, end)
      return { url: redirectsAway ? url : new URL(end).origin + new URL(url).pathname, redirectsAway }
    }
    if (page.failure.problem === 'status') return { url, redirectsAway: false }
    failure = failureOf(page.failure)
    // Fall back to `http` if the port has no TLS, but never after a bad certificate.
    if ('detail' in page.failure && /ERR_CERT/.test(page.failure.detail)) break
  }
  throw failure
}

/** The status with which an address answers a request that has no token. */
async function probe(http: HttpClient, url: string): Promise<number> {
  try {
    return (await request(http, url)).status
  } catch (error) {
    if (!(error instanceof SyncFailure) || error.problem === 'throttled') throw error
    if (error.status === null && error.problem !== 'redirected' && error.problem !== 'garbled') throw error
    return error.status ?? 0
  }
}

interface Search {
  /** Where the API may be, given a page of the server. */
  bases(url: string): string[]
  /** A path below the base that answers 401 without a token. */
  guardedPath: string
  signInAt(base: string): Promise<FoundServer>
  /** May throw a more exact failure for a base that answered with a server error. */
  explain?(base: string): Promise<void>
}

/** Signs in at the first base that asks for a password. */
export async function findServer(http: HttpClient, typed: string, search: Search): Promise<FoundServer> {
  const { url, redirectsAway } = await openPage(http, serverAddresses(typed))
  const failing: string[] = []
  for (const base of search.bases(url)) {
    const status = await probe(http, base + search.guardedPath)
    if (status >= 500) failing.push(base)
    if (status !== 401) continue
    try {
      return await search.signInAt(base)
    } catch (error) {
      const isOtherPage = error instanceof SyncFailure && ['refused', 'garbled'].includes(error.problem)
      if (!isOtherPage) throw error
    }
  }
  for (const base of failing) await search.explain?.(base)
  throw new SyncFailure(failing.length > 0 ? 'trouble' : redirectsAway ? 'redirected' : 'no-server')
}
