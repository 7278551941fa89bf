import pLimit, { type LimitFunction } from 'p-limit'
import robotsParser from 'robots-parser'
import { limits } from '../../shared/limits'
import { DAY, MINUTE, SECOND } from '../../shared/time'
import type { Clock } from '../runtime/clock'
import { webAddress } from '../text/web-address'
import type { WebDocument } from '../text/web-document'
import { hostOf } from './addresses'
import { classifyFailure, retryTimeOf } from './classify-failure'
import { ACCEPT } from './headers'
import type { HttpClient } from './http-client'
import type { Answer, Hop, Exchange, HttpFailure, WebRequest } from './model'

export type SiteFailure =
  /** Asking again would change nothing. */
  | { kind: 'missing'; failure: HttpFailure }
  /** Asking again may work. */
  | { kind: 'failed'; failure: HttpFailure }
  /** Offline, stopped, or asked to come back at `until`. It does not count as a try. */
  | { kind: 'wait'; failure: HttpFailure; until: number | null }

/** The reply to a request that ignores robots.txt. */
export type PageReply =
  | { kind: 'page'; document: WebDocument; answer: Answer }
  | { kind: 'unchanged'; answer: Answer }
  | SiteFailure

/** `forbidden` if robots.txt disallows the address, or an address that it redirects to. */
export type SiteReply = PageReply | { kind: 'forbidden' }

export interface SiteRequest
  extends
    Pick<
      WebRequest,
      'url' | 'from' | 'requestOptions' | 'login' | 'validators' | 'headers' | 'keepsPartial' | 'wantsErrorBody'
    >,
    Partial<Pick<WebRequest, 'maxBytes'>> {
  /** Decides the `Accept` header, and the size limit unless `maxBytes` is given. */
  expects: 'page' | 'feed'
  /**
   * Homing obeys robots.txt where it picks the pages itself, as a crawler does. It is not consulted for an address that
   * the reader or a feed gave: the search for a feed, and the full text of a post.
   */
  robots?: 'obey' | 'ignore'
  /** Called before the request waits for a `Crawl-delay`. */
  onCrawlDelay?: () => void
}

type Robots = ReturnType<typeof robotsParser>

const AGENT = 'Homing'
const ROBOTS_LIFE = DAY
/** RFC 9309 asks that this much be read. */
const ROBOTS_BYTES = 500 * 1024
const REMEMBERED_SITES = 100
/** Between the end of one request to a host and the start of the next, unless robots.txt asks for more. */
const PAUSE = SECOND / 4
const THROTTLED_WAIT = 15 * MINUTE
/** `Retry-After` may be zero, or a time that has passed. */
const SHORTEST_WAIT = 5 * SECOND

/** Fetches every page of a site that Homing reads: for discovery, full text, followed pages, gaps and archives. */
export class SiteClient {
  private readonly robots = new Map<string, { rules: Robots; at: number }>()
  private readonly hosts = new Map<string, { inTurn: LimitFunction; endedAt: number }>()
  private readonly closing = new AbortController()

  constructor(private readonly parts: { http: Pick<HttpClient, 'fetch'>; clock: Clock }) {}

  fetch(request: SiteRequest & { robots: 'ignore' }): Promise<PageReply>
  fetch(request: SiteRequest): Promise<SiteReply>
  async fetch(request: SiteRequest): Promise<SiteReply> {
    if (request.robots === 'ignore') return this.request(request)
    let refusal: SiteReply | undefined
    const reply = await this.request(request, async (hop) => {
      const rules = await this.rulesFor(hop, request)
      if (!('kind' in rules) && !rules.isDisallowed(hop.url, AGENT)) return this.paced(hop, request)
      refusal = 'kind' in rules ? rules : { kind: 'forbidden' }
      return { kind: 'failed', failure: { problem: 'stopped' } }
    })
    return refusal ?? reply
  }

  /** Ends every pause, so that a long Crawl-delay does not hold up quitting. */
  close(): void {
    this.closing.abort()
  }

  /** The sitemaps that a site's robots.txt names. None until a page of that site has been fetched. */
  sitemapsOf(url: string): string[] {
    return (this.knownRules(url)?.getSitemaps() ?? []).flatMap((sitemap) => webAddress(sitemap, url) ?? [])
  }

  /** The `Crawl-delay` in milliseconds, or 0. Known once a page of that site has been fetched. */
  crawlDelayOf(url: string): number {
    return Math.min(DAY, (this.knownRules(url)?.getCrawlDelay(AGENT) || 0) * SECOND)
  }

  private knownRules(url: string): Robots | undefined {
    return this.robots.get(new URL(url).origin)?.rules
  }

  private async request({ expects, ...request }: SiteRequest, aroundHop?: WebRequest['aroundHop']): Promise<PageReply> {
    const maxBytes = request.maxBytes ?? (expects === 'page' ? limits.pageBytes : limits.documentBytes)
    const fetched = await this.parts.http.fetch({ ...request, accept: ACCEPT[expects], maxBytes, aroundHop })
    if (fetched.kind === 'failed') return this.failureFrom(fetched.failure)
    if (fetched.kind === 'not-modified') return { kind: 'unchanged', answer: fetched }
    const { document, ...answer } = fetched
    return { kind: 'page', document, answer }
  }

  /** A robots.txt applies to one origin only, so `www.` and `https` each have their own. */
  private async rulesFor({ url, from }: Hop, request: SiteRequest): Promise<Robots | SiteFailure> {
    const { http, clock } = this.parts
    const { origin } = new URL(url)
    const known = this.robots.get(origin)
    if (known && Math.abs(clock.now() - known.at) < ROBOTS_LIFE) return known.rules

    const address = `${origin}/robots.txt`
    const fetched = await http.fetch({
      url: address,
      from,
      requestOptions: request.requestOptions,
      accept: ACCEPT.anything,
      maxBytes: limits.pageBytes,
      aroundHop: (hop) => this.paced(hop, request),
    })
    const trouble = fetched.kind === 'failed' ? this.failureFrom(fetched.failure) : null
    // By RFC 9309 a file that is absent allows everything, and one that fails to load allows nothing.
    if (trouble && (trouble.kind !== 'missing' || trouble.failure.problem === 'private')) return trouble
    const bytes = fetched.kind === 'ok' ? fetched.document.bytes.subarray(0, ROBOTS_BYTES) : undefined
    const rules = robotsParser(address, new TextDecoder().decode(bytes))
    this.robots.delete(origin)
    this.robots.set(origin, { rules, at: clock.now() })
    for (const oldest of this.robots.keys().take(Math.max(0, this.robots.size - REMEMBERED_SITES)))
      this.robots.delete(oldest)
    return rules
  }

  /** Sends one request at a time to a host, with a pause after the last. */
  private paced({ url, isRedirect, send }: Hop, { requestOptions, onCrawlDelay }: SiteRequest): Promise<Exchange> {
    const { clock } = this.parts
    const host = this.hosts.get(hostOf(url)) ?? { inTurn: pLimit(1), endedAt: -Infinity }
    this.hosts.set(hostOf(url), host)
    const sendNow = (): Promise<Exchange> => send().finally(() => (host.endedAt = clock.now()))
    // The reader is waiting for the page whose address they have just given.
    if (requestOptions.priority === 'user') return sendNow()
    const pause = Math.max(isRedirect ? 0 : PAUSE, this.crawlDelayOf(url))
    if (pause > PAUSE) onCrawlDelay?.()
    return host.inTurn(async () => {
      const left = Math.min(pause, host.endedAt + pause - clock.now())
      if (left > 0) await clock.pause(left, AbortSignal.any([this.closing.signal, requestOptions.signal ?? []].flat()))
      return sendNow()
    })
  }

  private failureFrom(failure: HttpFailure): SiteFailure {
    switch (classifyFailure(failure)) {
      case 'interrupted':
        return { kind: 'wait', failure, until: null }
      case 'throttled': {
        const now = this.parts.clock.now()
        const retryAt = retryTimeOf(failure, now)
        return { kind: 'wait', failure, until: Math.max(retryAt ?? now + THROTTLED_WAIT, now + SHORTEST_WAIT) }
      }
      case 'transient':
        return { kind: 'failed', failure }
      default:
        return { kind: 'missing', failure }
    }
  }
}
