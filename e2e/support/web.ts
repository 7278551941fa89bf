import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'

export interface Reply {
  /** 200 unless given. A 200 carries an ETag, and becomes a 304 for a request that repeats it. */
  status?: number
  type?: string
  headers?: Record<string, string>
  body?: string | Uint8Array
}

/** Returns a reply, or returns nothing and writes to `response` itself. */
export type Handler = (request: IncomingMessage, response: ServerResponse) => Reply | void | Promise<Reply | void>

export interface RecordedRequest {
  url: string
  headers: IncomingHttpHeaders
  /** Set once the reply has been sent. */
  status?: number
}

function send(reply: Reply, request: IncomingMessage, response: ServerResponse): void {
  const { status = 200, type = 'text/html; charset=utf-8', body = '' } = reply
  const etag = `"${createHash('sha1').update(body).digest('base64url')}"`
  const headers: Record<string, string> = { 'content-type': type, ...(status === 200 && { etag }), ...reply.headers }
  if (status === 200 && request.headers['if-none-match'] === headers.etag) response.writeHead(304, headers).end()
  else response.writeHead(status, { 'content-length': Buffer.byteLength(body), ...headers }).end(body)
}

/** Any number of `http://*.example` sites on one loopback port. It also answers as an HTTP proxy for them. */
export class Web {
  port = 0
  readonly requests: RecordedRequest[] = []
  readonly #routes = new Map<string, Reply | Handler>()
  readonly #server = createServer((request, response) => void this.answer(request, response))

  /** After `stop`, listens on the same port again. */
  async start(): Promise<this> {
    await once(this.#server.listen(this.port, '127.0.0.1'), 'listening')
    this.port = (this.#server.address() as AddressInfo).port
    return this
  }

  /** Connections are refused from now on. */
  async stop(): Promise<void> {
    if (!this.#server.listening) return
    const closed = once(this.#server.close(), 'close')
    this.#server.closeAllConnections()
    await closed
  }

  /** A key is a whole address, a host name for the rest of that host, or `*` for the rest of the web. */
  serve(routes: Record<string, Reply | Handler>): void {
    for (const [key, route] of Object.entries(routes)) this.#routes.set(key, route)
  }

  /** These keys answer 404 again. */
  remove(...keys: string[]): void {
    for (const key of keys) this.#routes.delete(key)
  }

  /** Requests for this address get no answer, until the returned function is called. */
  hold(url: string): () => void {
    const route = this.#routes.get(url)!
    this.#routes.set(url, neverAnswers)
    return () => void this.#routes.set(url, route)
  }

  requestsFor(url: string): RecordedRequest[] {
    return this.requests.filter((request) => request.url === url)
  }

  async answer(request: IncomingMessage, response: ServerResponse, scheme = 'http'): Promise<void> {
    const url = new URL(request.url ?? '/', `${scheme}://${request.headers.host}`)
    const recorded: RecordedRequest = { url: url.href, headers: request.headers }
    this.requests.push(recorded)
    response.on('finish', () => (recorded.status = response.statusCode))
    const route = this.#routes.get(url.href) ?? this.#routes.get(url.hostname) ?? this.#routes.get('*') ?? status(404)
    const reply = typeof route === 'function' ? await route(request, response) : route
    if (reply) send(reply, request, response)
  }
}

export const startWeb = (): Promise<Web> => new Web().start()

export const status = (code: number, headers?: Record<string, string>): Reply => ({
  status: code,
  headers,
  body: `<h1>Status ${code}</h1>`,
})

export const neverAnswers: Handler = () => {}

export const redirect = (code: number, location: string): Reply => status(code, { location })

export const behindPassword =
  (username: string, password: string, reply: Reply): Handler =>
  ({ headers }) =>
    headers.authorization === `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`
      ? reply
      : status(401, { 'www-authenticate': 'Basic realm="Members"' })
