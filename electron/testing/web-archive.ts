import { hash } from 'node:crypto'
import type { Page } from './fake-web'

export const ARCHIVE_HOST = 'archive.example'

interface Row {
  urlkey: string
  timestamp: string
  original: string
  mimetype: string
  statuscode: string
  digest: string
  page: Page
}
type Field = Exclude<keyof Row, 'page'>

const stampOf = (at: number) => new Date(at).toISOString().replace(/\D/g, '').slice(0, 14)
const timeOf = (stamp: string) => Date.parse(stamp.replace(/(.{4})(..)(..)(..)(..)(..)/, '$1-$2-$3T$4:$5:$6Z'))

/** The index knows an address without its scheme, `www.`, case or final slash. */
function keyOf(address: string) {
  const { hostname, pathname, search } = new URL(address)
  const host = hostname
    .replace(/^www\./, '')
    .split('.')
    .toReversed()
    .join()
  return `${host})${pathname.replace(/(?<=.)\/$/, '')}${search}`.toLowerCase()
}

const BLOCKED = 'org.archive.wayback.exception.AdministrativeAccessControlException: Blocked Site Error'

/** Stands in for the Wayback Machine: its CDX search, and the replay of captures. */
export class WebArchiveStandIn {
  readonly asked: { url: string; kind: 'search' | 'capture'; at: number }[] = []
  /** Hosts whose owners have had their captures hidden. */
  readonly blocked = new Set<string>()
  /** Overrides the service's answer for each address for which it returns a page. */
  trouble: ((url: string) => Page | undefined) | null = null
  /** The real service has sent `Location` as a path, without a scheme, and as a full address. */
  locationPrefix = ''
  private readonly rows = new Map<string, Row[]>()

  constructor(private readonly now: () => number = Date.now) {}

  capture(url: string, at: number, page: Page) {
    const body = Buffer.from(page.body ?? '')
    const guessed = body.subarray(0, 200).includes('<rss') ? 'application/rss+xml' : 'text/html'
    const row = {
      urlkey: keyOf(url),
      timestamp: stampOf(at),
      original: url,
      mimetype: page.headers?.['content-type']?.split(';')[0] ?? guessed,
      statuscode: String(page.status ?? 200),
      digest: hash('sha1', body),
      page,
    }
    const others = (this.rows.get(row.urlkey) ?? []).filter(({ timestamp }) => timestamp !== row.timestamp)
    this.rows.set(
      row.urlkey,
      [...others, row].toSorted((a, b) => Number(a.timestamp) - Number(b.timestamp)),
    )
  }

  answer = ({ url }: { url: string }): Page => {
    const { pathname, search, searchParams } = new URL(url)
    const isSearch = pathname === '/cdx/search/cdx'
    this.asked.push({ url, kind: isSearch ? 'search' : 'capture', at: this.now() })
    const [, stamp, mode = '', original] = /^\/web\/(\d{14})(id_)?\/(.+)/.exec(pathname + search) ?? []
    const trouble = this.trouble?.(url)
    const address = isSearch ? searchParams.get('url') : original
    if (trouble || !address) return trouble ?? { status: 400 }
    if (this.blocked.has(new URL(address).hostname))
      return isSearch
        ? { status: 403, headers: { 'x-archive-wayback-runtime-error': BLOCKED } }
        : { body: '<html><p>That URL has been excluded.' }
    return isSearch ? this.search(address, searchParams) : this.replay(address, stamp!, mode)
  }

  private search(address: string, query: URLSearchParams): Page {
    const key = keyOf(address)
    const keys =
      query.get('matchType') === 'prefix' ? [...this.rows.keys()].filter((each) => each.startsWith(key)) : [key]
    const placeOf = ({ urlkey, timestamp }: Row) => `${urlkey} ${timestamp}`
    const resumeAfter = decodeURIComponent(query.get('resumeKey') ?? '')
    let rows = keys.toSorted().flatMap((each) => this.rows.get(each) ?? [])
    rows = rows.filter((row) => row.timestamp <= (query.get('to') ?? '9') && placeOf(row) > resumeAfter)
    for (const filter of query.getAll('filter')) {
      const [field, pattern] = filter.split(/:(.*)/)
      const whole = new RegExp(`^(?:${pattern})$`)
      rows = rows.filter((row) => whole.test(row[field as Field]))
    }
    for (const collapse of query.getAll('collapse')) {
      const [field, length = Infinity] = collapse.split(':')
      const valueOf = (row?: Row) => row?.[field as Field].slice(0, Number(length))
      rows = rows.filter((row, place, all) => valueOf(row) !== valueOf(all[place - 1]))
    }
    const limit = Number(query.get('limit') ?? Infinity)
    const page = limit < 0 ? rows.slice(limit) : rows.slice(0, limit)
    const fields = (query.get('fl') ?? 'urlkey,timestamp,original,mimetype,statuscode,digest').split(',') as Field[]
    const lines = page.map((row) => fields.map((field) => row[field]).join(' '))
    if (query.has('showResumeKey') && limit > 0 && rows.length > limit)
      lines.push('', encodeURIComponent(placeOf(page.at(-1)!)))
    return { headers: { 'content-type': 'text/plain' }, body: lines.map((line) => `${line}\n`).join('') }
  }

  private replay(address: string, stamp: string, mode: string): Page {
    const distanceOf = ({ timestamp }: Row) => Math.abs(timeOf(timestamp) - timeOf(stamp))
    const [nearest] = (this.rows.get(keyOf(address)) ?? []).toSorted((a, b) => distanceOf(a) - distanceOf(b))
    if (!nearest) return { status: 404, body: '<html><title>Wayback Machine</title>Not archived.' }
    const { timestamp, original, page, mimetype } = nearest
    const inArchive = (url: string) => `${this.locationPrefix}/web/${timestamp}${mode}/${new URL(url, original).href}`
    if (timestamp !== stamp) return { status: 302, headers: { location: inArchive(original) } }
    const { location } = page.headers ?? {}
    const headers = {
      'content-type': mimetype,
      'memento-datetime': new Date(timeOf(timestamp)).toUTCString(),
      ...(location && { location: inArchive(location) }),
    }
    const hasToolbar = mode === '' && mimetype === 'text/html'
    return {
      status: page.status,
      headers,
      body: hasToolbar ? `<div id="wm-ipp">Toolbar</div>${String(page.body)}` : page.body,
    }
  }
}
