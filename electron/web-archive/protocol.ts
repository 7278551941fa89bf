import { requestAddress } from '../http/addresses'

// The Wayback Machine's two kinds of address: a search of its index (CDX), and the replay of one capture.

/** A row of the index. */
export interface Capture {
  url: string
  at: number
  /** `null` for a revisit, which repeats an earlier capture. */
  status: number | null
  /** The same for captures with the same body. */
  digest: string
}

export interface Search {
  url: string
  /** Every address that begins with `url`, and not that one alone. */
  isPrefix?: boolean
  /** Each is `field:pattern`, and all must hold. */
  filters?: string[]
  /** Of neighbouring rows that agree in such a field, or in its first characters, only the first is given. */
  collapse?: string[]
  until?: number
  /** A negative limit gives the last rows. */
  limit: number
  resumeKey?: string
}

export interface SearchPage {
  captures: Capture[]
  resumeKey: string | null
}

export const ONLY_OK = 'statuscode:200'

const timestampOf = (at: number): string => new Date(Math.max(0, at)).toISOString().replace(/\D/g, '').slice(0, 14)

/** Some old rows have a second or a day that is out of range, which `Date.UTC` carries over. */
function timeOf(timestamp: string): number | null {
  const [year, month = 1, ...rest] =
    /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/.exec(timestamp)?.slice(1).map(Number) ?? []
  return year ? Date.UTC(year, month - 1, ...rest) : null
}

export function searchAddress(base: string, search: Search): string {
  const { url, isPrefix, filters = [], collapse = [], until, limit, resumeKey } = search
  const query = new URLSearchParams({ url, fl: 'timestamp,original,statuscode,digest', limit: String(limit) })
  if (isPrefix) query.set('matchType', 'prefix')
  for (const filter of filters) query.append('filter', filter)
  for (const field of collapse) query.append('collapse', field)
  if (until !== undefined) query.set('to', timestampOf(until))
  if (limit > 0) query.set('showResumeKey', 'true')
  if (resumeKey) query.set('resumeKey', resumeKey)
  return `${base}cdx/search/cdx?${query}`
}

/** A blank line comes before the key of the next page. `null` for a reply that is no list of rows, such as an error page. */
export function readSearchPage(text: string): SearchPage | null {
  const [rows = '', resumeKey] = text.split(/(?:^|\r?\n)\r?\n/, 2)
  const lines = rows.split('\n').filter((line) => line.trim())
  const fields = lines.map((line) => line.trim().split(' '))
  const captures = fields.flatMap(([timestamp = '', original = '', status, digest = '']): Capture[] => {
    const [at, url] = [timeOf(timestamp), requestAddress(original)]
    return at !== null && url ? [{ url, at, status: Number(status) || null, digest }] : []
  })
  const hasRows = fields.some(([timestamp = '']) => /^\d{14}$/.test(timestamp))
  if (/^\s*</.test(text) || (lines.length > 0 && !hasRows)) return null
  return { captures, resumeKey: resumeKey?.trim() || null }
}

/** `id_` asks for the bytes as they were captured, with no toolbar and no rewritten links. */
export const replayAddress = (base: string, url: string, at: number): string =>
  `${base}web/${timestampOf(at)}id_/${url}`

/**
 * The address and time of the capture that a `Location` header leads to. The header may be absolute, lack its scheme,
 * or be a path.
 */
export function readReplayAddress(location: string): { url: string; at: number } | null {
  const [, timestamp = '', original = ''] = /\/(\d{14})(?:[a-z]{2}_)?\/(https?:.+)/.exec(location) ?? []
  const [at, url] = [timeOf(timestamp), requestAddress(original)]
  return at !== null && url ? { url, at } : null
}

/** Whether a reply says that the site's captures are hidden, at its owner's request or by its robots.txt. */
export const saysBlocked = (text: string): boolean =>
  /(?:Administrative|Robot)AccessControlException|URL has been excluded|Blocked Site Error/i.test(text)

const TOOLBAR = ['<!-- BEGIN WAYBACK TOOLBAR INSERT -->', '<!-- END WAYBACK TOOLBAR INSERT -->'] as const

/** A site that was once restored from the archive may have the toolbar in its own pages. */
export function withoutToolbar(bytes: Uint8Array): Uint8Array {
  const page = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const start = page.indexOf(TOOLBAR[0])
  const end = start < 0 ? -1 : page.indexOf(TOOLBAR[1], start)
  if (end < 0) return bytes
  return new Uint8Array(Buffer.concat([page.subarray(0, start), page.subarray(end + TOOLBAR[1].length)]))
}

/** At most `most` of the items, evenly spaced, with the first and the last. */
export function spread<Item>(items: Item[], most: number): Item[] {
  if (items.length <= most) return items
  return Array.from(
    { length: most },
    (_, index) => items[Math.round((index * (items.length - 1)) / (most - 1))] as Item,
  )
}
