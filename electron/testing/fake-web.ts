import { hash } from 'node:crypto'
import type { Transport, TransportReply, TransportRequest } from '../http/transport'

export interface Page {
  status?: number
  headers?: Record<string, string>
  body?: string | Uint8Array
  /** In place of `body`, for replies that trickle or never end. */
  stream?: AsyncIterable<Uint8Array>
  /** Chromium's name for a failure, such as `net::ERR_CONNECTION_RESET`. */
  error?: string
  /** Sends no ETag, and so ignores conditional requests. */
  unconditional?: boolean
}

export type Route = Page | ((request: TransportRequest) => Page | Promise<Page>)

/** Stands for any public address. Nothing is ever sent to it. */
const PUBLIC_IP = '1.2.3.4'

/** A web that exists only in memory. An address that is not served answers 404. */
export class FakeWeb implements Transport {
  online = true
  /** What the operating system reports, if that differs from `online`. */
  claimsOnline: boolean | null = null
  /** Hosts that resolve to something other than a public address; an empty list means that they do not resolve. */
  readonly dns = new Map<string, string[]>()
  requests: { url: string; headers: Record<string, string>; method?: string; body?: string; status?: number }[] = []
  private readonly routes = new Map<string, Route>()

  /** Keys are whole addresses, or a host name for everything else on that host. */
  serve(routes: Record<string, Route>) {
    for (const [key, route] of Object.entries(routes)) this.routes.set(key, route)
  }

  hits = (url: string) => this.requests.filter((request) => request.url === url)

  isOnline = () => this.claimsOnline ?? this.online

  resolve = async (host: string) => (this.online ? (this.dns.get(host) ?? [PUBLIC_IP]) : [])

  async send(request: TransportRequest): Promise<TransportReply> {
    const { url, headers } = request
    const { hostname } = new URL(url)
    if (!this.isOnline() && !this.online) throw new Error('net::ERR_INTERNET_DISCONNECTED')
    if ((await this.resolve(hostname)).length === 0) throw new Error('net::ERR_NAME_NOT_RESOLVED')
    const seen: (typeof this.requests)[number] = { url, headers }
    if (request.method && request.method !== 'GET')
      Object.assign(seen, { method: request.method, body: Buffer.from(request.body ?? '').toString() })
    this.requests.push(seen)
    const route = this.routes.get(url) ?? this.routes.get(hostname) ?? { status: 404 }
    const page = typeof route === 'function' ? await route(request) : route
    if (page.error) throw new Error(page.error)

    const bytes = Buffer.from(page.body ?? '')
    const status = page.status ?? 200
    const tagged = status === 200 && !page.unconditional && !page.stream
    const replyHeaders = { ...(tagged && { etag: `"${hash('md5', bytes)}"` }), ...page.headers }
    seen.status = tagged && headers['if-none-match'] === replyHeaders.etag ? 304 : status
    return { status: seen.status, headers: replyHeaders, body: page.stream ?? (seen.status === 304 ? [] : [bytes]) }
  }
}
