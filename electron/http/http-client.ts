import { limits } from '../../shared/limits'
import { MINUTE } from '../../shared/time'
import type { Clock } from '../runtime/clock'
import type { Secrets } from '../runtime/secrets'
import { hostOf, mayFollow, requestAddress } from './addresses'
import type { FetchProbe, Connectivity } from './connectivity'
import { ChainCookies } from './cookies'
import { loginToSend } from './credentials'
import { exchange } from './exchange'
import { describeFailure } from './failure-words'
import { ACCEPT, isHeld, requestHeaders, retryAtOf, staysAtOrigin, validatorsOf } from './headers'
import type { Exchange, Fetched, HttpFailure, Route, WebRequest } from './model'
import { RequestQueue } from './request-queue'
import { signOf } from './signs'
import type { Transport } from './transport'
import { wallIn } from './walls'

const REDIRECTS = [301, 302, 303, 307, 308]
const PERMANENT = [301, 308]
const GATEWAY_ERRORS = [502, 503, 504]
/** Enough of a probe feed's reply to tell a feed from a portal's page. */
const PROBE_BYTES = 1024 * 1024
/** How long background requests avoid a host after a 429 without `Retry-After`. */
const BACKOFF_AFTER_429 = MINUTE
/** How long downloads from a host that has timed out fail at once, so that they hold up no others. */
const BACKOFF_AFTER_TIMEOUT = 10 * MINUTE

/** The hosts that have asked, by `Retry-After`, to be left alone. */
export interface HostHolds {
  until(host: string): number | null
  hold(host: string, until: number): void
}

interface Parts {
  transport: Transport
  clock: Clock
  connectivity: Connectivity
  holds: HostHolds
  secrets: Secrets
  version: string
  /** Where large replies wait until there is room for them in memory. */
  spoolFolder: string
}

/** The state of one request, across its redirects. */
interface Chain extends Route {
  leftMs: number
  cookies: ChainCookies
}

const newChain = (): Chain => ({ hops: [], permanentUrl: null, leftMs: limits.requestMs, cookies: new ChainCookies() })

const failed = (failure: HttpFailure): Fetched & Exchange => ({ kind: 'failed', failure })

/** Makes all of the engine's requests. */
export class HttpClient {
  readonly queue: RequestQueue
  private readonly underWay = new Set<AbortController>()
  private isClosed = false
  private readonly backoffs = new Map<string, number>()
  private readonly timedOut = new Map<string, { problem: 'silent' | 'too-slow'; until: number }>()

  constructor(private readonly parts: Parts) {
    this.queue = new RequestQueue(parts.clock)
  }

  /** Network failures are returned, never thrown. A failure that an outage explains is reported as `offline`. */
  async fetch(request: WebRequest): Promise<Fetched> {
    const chain = newChain()
    const fetched = await this.follow(request, chain)
    const sign = signOf(request, chain.hops, fetched)
    const review = this.parts.connectivity.review(request.url, sign, this.fetchProbe)
    const outage = await unlessAborted(review, request.requestOptions.signal)
    if (outage === 'aborted')
      return fetched.kind === 'failed' || sign.kind === 'blocked' ? failed({ problem: 'stopped' }) : fetched
    if (!outage) return fetched
    this.timedOut.clear()
    const detail = fetched.kind === 'failed' ? describeFailure(fetched.failure).detail : chain.hops.at(-1)
    return failed({ problem: 'offline', outage, detail: detail ?? '' })
  }

  /** Finds out whether an outage is over. */
  testConnection(): Promise<void> {
    return this.parts.connectivity.recheck(this.fetchProbe)
  }

  /** Forgets the timeouts and outages that the old proxy may have caused. */
  proxyChanged(): void {
    this.timedOut.clear()
    this.parts.connectivity.startAfresh()
  }

  /** Stops every request, now and from now on. */
  close(): void {
    this.isClosed = true
    for (const controller of this.underWay) controller.abort()
  }

  private readonly fetchProbe: FetchProbe = async ({ url, validators }) => {
    const request: WebRequest = {
      url,
      from: null,
      requestOptions: { priority: 'user' },
      accept: ACCEPT.feed,
      maxBytes: PROBE_BYTES,
      validators,
      expectsNoPage: true,
    }
    const chain = newChain()
    const fetched = await this.follow(request, chain)
    return signOf(request, chain.hops, fetched)
  }

  /** Follows redirects one guarded hop at a time. */
  private async follow(first: WebRequest, chain: Chain): Promise<Fetched> {
    let request = first
    let url = requestAddress(request.url)
    let allPermanent = true
    while (url) {
      if (chain.hops.length > limits.redirects) return failed({ problem: 'redirects' })
      const source = chain.hops.at(-1) ?? request.from
      if (source && !(await mayFollow(this.parts.transport, source, url))) return failed({ problem: 'private' })
      chain.hops.push(url)
      let reply = await this.hop(url, source, request, chain)
      if (reply.kind === 'reply' && reply.status === 406 && request.accept !== ACCEPT.anything) {
        reply = await this.hop(url, source, { ...request, accept: ACCEPT.anything }, chain)
      }
      if (reply.kind === 'failed') return reply
      const { location } = reply.headers
      if (!REDIRECTS.includes(reply.status) || !location) {
        const route = { hops: chain.hops, permanentUrl: chain.permanentUrl }
        return this.conclude(url, request, reply, route, await this.suspectedProxy(url, reply.status))
      }
      await chain.cookies.take(url, reply.headers['set-cookie'])
      const asked: string = url
      url = requestAddress(location, url)
      if (reply.status === 303) request = { ...request, method: 'GET', body: undefined }
      if (url && (request.method ?? 'GET') !== 'GET' && !staysAtOrigin(request, url)) {
        return failed({ problem: 'status', status: reply.status, retryAt: null })
      }
      // Chromium answers for a site that has asked for https alone (HSTS) with a 307 of its own.
      const isUpgrade = reply.status === 307 && url !== asked && url === asked.replace(/^http:/, 'https:')
      const isPermanent =
        PERMANENT.includes(reply.status) || (isUpgrade && reply.headers['non-authoritative-reason'] === 'HSTS')
      allPermanent &&= isPermanent || isUpgrade
      if (allPermanent && isPermanent) chain.permanentUrl = url
      // A chain that returns to its start, as when it sets a cookie, is not a move.
      if (url === chain.hops[0]) chain.permanentUrl = null
    }
    return failed({ problem: 'not-web' })
  }

  private hop(url: string, from: string | null, request: WebRequest, chain: Chain): Promise<Exchange> {
    const send = (): Promise<Exchange> =>
      this.untilStopped(request.requestOptions.signal, (signal) => this.ask(url, request, chain, signal))
    return request.aroundHop ? request.aroundHop({ url, from, isRedirect: chain.hops.length > 1, send }) : send()
  }

  /**
   * Gives `work` a signal that aborts with the caller's, or on closing. `AbortSignal.any` would do that too, but its
   * clean-up in Node takes quadratic time when many signals depend on one.
   */
  private async untilStopped(
    caller: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<Exchange>,
  ): Promise<Exchange> {
    if (this.isClosed || caller?.aborted) return failed({ problem: 'stopped' })
    const controller = new AbortController()
    const abort = (): void => controller.abort()
    this.underWay.add(controller)
    caller?.addEventListener('abort', abort)
    try {
      return await work(controller.signal)
    } finally {
      this.underWay.delete(controller)
      caller?.removeEventListener('abort', abort)
    }
  }

  /** Sends one request. Time spent waiting in the queue does not count towards its time limit. */
  private async ask(url: string, request: WebRequest, chain: Chain, signal: AbortSignal): Promise<Exchange> {
    const { transport, clock, version, spoolFolder } = this.parts
    const { requestOptions, method, body, sink } = request
    const login = await loginToSend(this.parts.secrets, request.login, url)
    if (login === 'locked-keyring') return failed({ problem: login })
    const headers = { ...(await chain.cookies.headerFor(url)), ...requestHeaders(url, { ...request, login }, version) }
    const leave = await this.queue.enter(hostOf(url), requestOptions, signal, sink !== undefined)
    if (!leave) return failed({ problem: 'stopped' })
    try {
      if (signal.aborted) return failed({ problem: 'stopped' })
      // Checked after the queue, since the host may have sent `Retry-After` while this request waited.
      const retryAt = this.heldUntil(hostOf(url), request)
      if (retryAt !== null) return failed({ problem: 'status', status: 429, retryAt, held: true })
      const timeout = requestOptions.priority === 'download' ? this.timedOut.get(hostOf(url)) : undefined
      if (timeout && isHeld(timeout.until, clock.now())) return failed({ problem: timeout.problem, held: true })
      const began = clock.now()
      const parts = { transport, clock, spool: { intake: this.queue.intake(requestOptions), directory: spoolFolder } }
      const reply = await exchange(parts, { url, method, body, headers, signal }, request, chain.leftMs)
      chain.leftMs -= Math.max(0, clock.now() - began)
      this.recordBackoff(hostOf(url), reply)
      return await this.withProxyNamed(url, reply)
    } finally {
      leave()
    }
  }

  private heldUntil(host: string, { requestOptions: { priority } }: WebRequest): number | null {
    const isAwaited = priority === 'user' || priority === 'refresh'
    const untils = [this.parts.holds.until(host), isAwaited ? null : this.backoffs.get(host)]
    return untils.find((until) => isHeld(until, this.parts.clock.now())) ?? null
  }

  private recordBackoff(host: string, reply: Exchange): void {
    const now = this.parts.clock.now()
    if (reply.kind === 'failed') {
      const { problem } = reply.failure
      if (problem === 'silent' || problem === 'too-slow')
        this.timedOut.set(host, { problem, until: now + BACKOFF_AFTER_TIMEOUT })
      return
    }
    this.timedOut.delete(host)
    const { status, headers } = reply
    // A web archive replays the errors that other sites once gave, and marks them so.
    if (status < 400 || headers['memento-datetime']) return
    const retryAt = retryAtOf(headers, now)
    if (retryAt !== null) this.parts.holds.hold(host, retryAt)
    else if (status === 429) this.backoffs.set(host, now + BACKOFF_AFTER_429)
  }

  private async withProxyNamed(url: string, reply: Exchange): Promise<Exchange> {
    if (reply.kind === 'reply' ? reply.status !== 407 : reply.failure.problem !== 'proxy') return reply
    const proxy = await this.proxyFor(url)
    if (reply.kind === 'failed') return reply.failure.problem === 'proxy' ? failed({ ...reply.failure, proxy }) : reply
    return failed({ problem: 'proxy', trouble: 'password', proxy, detail: 'HTTP 407' })
  }

  /** Over http, a proxy that cannot reach the site says so with a status, as the site itself might. */
  private async suspectedProxy(url: string, status: number): Promise<string | null> {
    return url.startsWith('http:') && GATEWAY_ERRORS.includes(status) ? this.proxyFor(url) : null
  }

  private async proxyFor(url: string): Promise<string | null> {
    return (await this.parts.transport.proxyFor?.(url).catch(() => null)) ?? null
  }

  private conclude(
    url: string,
    request: WebRequest,
    reply: Exchange & { kind: 'reply' },
    route: Route,
    proxy: string | null,
  ): Fetched {
    const { status, headers, bytes } = reply
    const retryAt = retryAtOf(headers, this.parts.clock.now())
    const answer = { ...route, status, headers, retryAt, ...(reply.cutShort && { cutShort: reply.cutShort }) }
    if (status === 304 && request.validators?.url === url) {
      return { kind: 'not-modified', ...answer, validators: validatorsOf(url, headers, request.validators) }
    }
    const wall = wallIn(reply, route.hops)
    if (wall) return failed({ problem: 'status', status, retryAt, wall })
    if (status < 200 || status >= 300) {
      const errorBody = request.wantsErrorBody && { body: new TextDecoder().decode(bytes) }
      const asker = status === 401 && { askedBy: new URL(url).origin }
      return failed({ problem: 'status', status, retryAt, ...errorBody, ...asker, ...(proxy && { proxy }) })
    }
    const document = { bytes, url, contentType: headers['content-type'] ?? null }
    return { kind: 'ok', ...answer, validators: validatorsOf(url, headers), document }
  }
}

/** Stops waiting when `signal` aborts. The work itself goes on, since other requests may share it. */
async function unlessAborted<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result | 'aborted'> {
  if (!signal) return work
  const aborted = Promise.withResolvers<'aborted'>()
  const onAbort = (): void => aborted.resolve('aborted')
  signal.addEventListener('abort', onAbort)
  return Promise.race([work, aborted.promise]).finally(() => signal.removeEventListener('abort', onAbort))
}
