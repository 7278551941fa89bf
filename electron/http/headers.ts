import { DAY, SECOND } from '../../shared/time'
import { isDowngrade, staysWithin } from './addresses'
import type { Login, Validators, WebRequest } from './model'

export const ACCEPT = {
  // Some servers answer 406 to any client that does not name `text/html`.
  feed: 'application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, text/xml;q=0.9, text/html;q=0.8, */*;q=0.7',
  page: 'text/html, application/xhtml+xml, application/xml;q=0.9, */*;q=0.8',
  picture: 'image/*, */*;q=0.8',
  anything: '*/*',
}

type Headers = Record<string, string>

export const staysAtOrigin = (request: WebRequest, url: string): boolean =>
  staysWithin(URL.parse(request.url)?.origin ?? '', url)

export const isMeantFor = ({ origin, alsoAt }: Pick<Login, 'origin' | 'alsoAt'>, url: string): boolean =>
  staysWithin(origin, url) || (alsoAt !== undefined && staysWithin(alsoAt, url))

export const authorizationFor = (login: Login | null | undefined, url: string): string | null =>
  login && isMeantFor(login, url)
    ? `Basic ${Buffer.from(`${login.username}:${login.password}`).toString('base64')}`
    : null

export function requestHeaders(url: string, request: WebRequest & { login?: Login | null }, version: string): Headers {
  const { accept, validators, login, referer, range } = request
  const headers: Headers = { accept, 'user-agent': `Homing/${version} (desktop feed reader)` }
  if (validators?.url === url) {
    if (validators.etag) headers['if-none-match'] = validators.etag
    if (validators.lastModified) headers['if-modified-since'] = validators.lastModified
  }
  const authorization = authorizationFor(login, url)
  if (authorization) headers.authorization = authorization
  if (referer && !isDowngrade(referer, url)) headers.referer = referer
  if (range) {
    headers.range = `bytes=${range.from}-`
    // Offsets count the bytes as they are sent.
    headers['accept-encoding'] = 'identity'
    if (range.ifRange) headers['if-range'] = range.ifRange
  }
  return request.headers && staysAtOrigin(request, url) ? { ...headers, ...request.headers } : headers
}

/** A value that could not be sent back would make every later request fail. */
const sendable = (value: string | undefined): string | null => (value && /^[ -~]{1,1000}$/.test(value) ? value : null)

/** A 304 may renew either validator, and leaves the other as it was. */
export function validatorsOf(url: string, headers: Headers, kept?: Validators | null): Validators | null {
  const etag = sendable(headers.etag) ?? kept?.etag ?? null
  const lastModified = sendable(headers['last-modified']) ?? kept?.lastModified ?? null
  return etag || lastModified ? { url, etag, lastModified } : null
}

function httpDate(text: string): number {
  if (text.length > 100 || !/[a-z]{3}.*\d\d:\d\d/i.test(text)) return Number.NaN
  return Date.parse(/(GMT|UTC?|[+-]\d{4})$/i.test(text) ? text : `${text} GMT`)
}

/** The time that `Retry-After` names, capped at a day from now. */
export function retryAtOf(headers: Headers, now: number): number | null {
  const value = headers['retry-after']?.trim()
  if (!value) return null
  const at = /^\d+$/.test(value) ? now + Number(value) * SECOND : httpDate(value)
  return Number.isNaN(at) ? null : Math.min(Math.max(at, now), now + DAY)
}

/** A hold lasts a day at most, so one that seems longer was set before the clock went back. */
export const isHeld = (until: number | null | undefined, now: number): boolean =>
  typeof until === 'number' && until > now && until <= now + DAY

export function maxAgeMinutesOf(headers: Headers): number | null {
  const control = headers['cache-control'] ?? ''
  if (/\bno-(cache|store)\b(?!=)/i.test(control)) return null
  const seconds = Number(/(?:^|[\s,;])max-age\s*=\s*"?(\d{1,12})\b/i.exec(control)?.[1])
  return seconds > 0 ? seconds / 60 : null
}
