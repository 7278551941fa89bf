import pLimit from 'p-limit'
import { limits } from '../../shared/limits'
import { MINUTE, SECOND } from '../../shared/time'
import { requestAddress } from '../http/addresses'
import { classifyFailure, retryTimeOf } from '../http/classify-failure'
import { ACCEPT, isHeld, retryAtOf } from '../http/headers'
import type { HttpClient } from '../http/http-client'
import type { Exchange, RequestOptions } from '../http/model'
import type { Clock } from '../runtime/clock'
import type { Catalogue } from '../storage/catalogue/catalogue'
import { looksPrivate } from '../text/private-addresses'
import type { WebDocument } from '../text/web-document'
import {
  readReplayAddress,
  readSearchPage,
  replayAddress,
  saysBlocked,
  type Search,
  searchAddress,
  type SearchPage,
  withoutToolbar,
} from './protocol'

/** Why the archive gave no answer. None of these says anything about the blog. */
export type Trouble =
  /** It is down or is throttling us. `until` is `null` if this computer is offline, or the work was stopped. */
  | { kind: 'wait'; until: number | null }
  | { kind: 'blocked' }
  /** It is up, and could not replay this capture. Another try may work. */
  | { kind: 'failed' }

/** `document.url` is the page's own address. */
export interface Copy {
  kind: 'copy'
  document: WebDocument
  at: number
}

/** There is no usable capture near the date. With `isUncaptured`, there is none of any date. */
export type Absent = { kind: 'absent'; isUncaptured?: boolean }
export type Replay = Copy | Absent | Trouble | { kind: 'redirect'; to: string; at: number }

type Reply = Extract<Exchange, { kind: 'reply' }>
type Wait = Extract<Trouble, { kind: 'wait' }>

export const ABSENT: Absent = { kind: 'absent' }

/** Between the starts of two requests: 24 searches a minute, and 8 captures a second. */
const REQUEST_INTERVALS = { search: MINUTE / 24, capture: SECOND / 8 }
const THROTTLED_DELAY = MINUTE
const FIRST_OUTAGE_DELAY = 30 * SECOND
const LONGEST_OUTAGE_DELAY = 30 * MINUTE
const MAX_REDIRECTS = 6
const NEVER_CAPTURED = 'http://nothing.invalid/'

/** Only a capture has this header, so it tells a captured error page from an error of the archive itself. */
const captureTimeOf = ({ headers }: Reply): number => Date.parse(headers['memento-datetime'] ?? '')
const isCapture = (reply: Reply): boolean => !Number.isNaN(captureTimeOf(reply))

const isBlocked = ({ headers, bytes }: Reply): boolean =>
  saysBlocked(`${headers['x-archive-wayback-runtime-error'] ?? ''} ${new TextDecoder().decode(bytes)}`)

/** Makes every request to the Wayback Machine. It keeps to the service's rate limits, and sends no login. */
export class ArchiveClient {
  private readonly turns = {
    search: { inTurn: pLimit(1), startedAt: -Infinity },
    capture: { inTurn: pLimit(1), startedAt: -Infinity },
  }
  private readonly closing = new AbortController()
  private throttledUntil: number | null = null
  private outages = 0

  constructor(private readonly parts: { http: Pick<HttpClient, 'fetch'>; clock: Clock; catalogue: Catalogue }) {}

  get base(): string {
    return this.parts.catalogue.settings().webArchiveUrl.replace(/\/?$/, '/')
  }

  close(): void {
    this.closing.abort()
  }

  async search(search: Search, options: RequestOptions): Promise<({ kind: 'found' } & SearchPage) | Trouble> {
    const url = requestAddress(search.url)
    if (!url || looksPrivate(url)) return { kind: 'found', captures: [], resumeKey: null }
    const reply = await this.ask('search', searchAddress(this.base, { ...search, url }), limits.documentBytes, options)
    if (reply.kind !== 'reply') return reply.kind === 'wait' ? reply : { kind: 'failed' }
    const page = reply.status === 200 ? readSearchPage(new TextDecoder().decode(reply.bytes)) : null
    if (page) return { kind: 'found', ...page }
    if (isBlocked(reply)) return { kind: 'blocked' }
    // It refuses some searches for good, such as one for the whole of a very large site.
    return reply.status >= 400 && reply.status < 500 && reply.status !== 408 ? { kind: 'failed' } : this.outage()
  }

  /** The capture of an address that is nearest to `at`, which may be years from it. */
  async replay(url: string, at: number, options: RequestOptions, maxBytes: number = limits.pageBytes): Promise<Replay> {
    let wanted = { url: requestAddress(url) ?? '', at }
    for (let hops = 0; hops < MAX_REDIRECTS && wanted.url && !looksPrivate(wanted.url); hops++) {
      const reply = await this.ask('capture', replayAddress(this.base, wanted.url, wanted.at), maxBytes, options)
      if (reply.kind !== 'reply') return reply.kind === 'broken' ? this.classifyReplayError(options) : reply
      if (isCapture(reply)) return readCapture(wanted.url, reply)
      const nearest = readReplayAddress(reply.headers.location ?? '')
      if (nearest) wanted = nearest
      else if (isBlocked(reply)) return { kind: 'blocked' }
      else
        return reply.status === 404 ? { kind: 'absent', isUncaptured: hops === 0 } : this.classifyReplayError(options)
    }
    return ABSENT
  }

  /** Like `replay`, but follows the redirects that the site gave. A redirect loop counts as absent. */
  async follow(url: string, at: number, options: RequestOptions, maxBytes?: number): Promise<Copy | Absent | Trouble> {
    const visited = new Set<string>()
    let wanted = { to: url, at }
    while (visited.size <= MAX_REDIRECTS && !visited.has(`${wanted.at} ${wanted.to}`)) {
      visited.add(`${wanted.at} ${wanted.to}`)
      const replay = await this.replay(wanted.to, wanted.at, options, maxBytes)
      if (replay.kind === 'absent' && visited.size > 1) break
      if (replay.kind !== 'redirect') return replay
      wanted = replay
    }
    return ABSENT
  }

  /**
   * Tells one damaged capture from an outage, so that it cannot hold up a job for ever. A working archive answers 404
   * for an address that it never captured.
   */
  private async classifyReplayError(options: RequestOptions): Promise<Trouble> {
    const address = replayAddress(this.base, NEVER_CAPTURED, this.parts.clock.now())
    const reply = await this.ask('capture', address, limits.pageBytes, options)
    if (reply.kind === 'wait') return reply
    return reply.kind === 'reply' && reply.status === 404 ? { kind: 'failed' } : this.outage()
  }

  private outage(): Wait {
    const delay = Math.min(LONGEST_OUTAGE_DELAY, FIRST_OUTAGE_DELAY * 2 ** this.outages++)
    return { kind: 'wait', until: this.parts.clock.now() + delay }
  }

  private backOff(retryAt: number | null): Wait {
    this.throttledUntil = Math.max(retryAt ?? 0, this.parts.clock.now() + THROTTLED_DELAY)
    return { kind: 'wait', until: this.throttledUntil }
  }

  /** One request, with no redirect followed, so that none leads out of the archive. */
  private async ask(
    kind: keyof typeof REQUEST_INTERVALS,
    url: string,
    maxBytes: number,
    requestOptions: RequestOptions,
  ): Promise<Reply | Wait | Absent | { kind: 'broken' }> {
    const { http, clock } = this.parts
    await this.awaitTurn(kind, requestOptions)
    if (isHeld(this.throttledUntil, clock.now())) return { kind: 'wait', until: this.throttledUntil }
    const replies: Reply[] = []
    const fetched = await http.fetch({
      url,
      from: null,
      requestOptions,
      maxBytes,
      accept: ACCEPT.anything,
      wantsErrorBody: true,
      async aroundHop({ send }) {
        const exchange = await send()
        if (exchange.kind === 'failed') return exchange
        replies.push(exchange)
        return { kind: 'failed', failure: { problem: 'stopped' } }
      },
    })
    const [reply] = replies
    if (reply) {
      const retryAt = reply.status >= 400 ? retryAtOf(reply.headers, clock.now()) : null
      if (!isCapture(reply) && (reply.status === 429 || retryAt !== null)) return this.backOff(retryAt)
      if (reply.status < 300) this.outages = 0
      return reply
    }
    if (fetched.kind !== 'failed') return this.outage()
    switch (classifyFailure(fetched.failure)) {
      case 'interrupted':
        return { kind: 'wait', until: null }
      case 'throttled':
        return { kind: 'wait', until: retryTimeOf(fetched.failure, clock.now()) ?? clock.now() + THROTTLED_DELAY }
      case 'transient':
        return kind === 'search' ? this.outage() : { kind: 'broken' }
      default:
        return ABSENT
    }
  }

  private awaitTurn(kind: keyof typeof REQUEST_INTERVALS, { signal }: RequestOptions): Promise<void> {
    const { clock } = this.parts
    const turn = this.turns[kind]
    return turn.inTurn(async () => {
      const left = Math.min(REQUEST_INTERVALS[kind], turn.startedAt + REQUEST_INTERVALS[kind] - clock.now())
      if (left > 0) await clock.pause(Math.ceil(left), AbortSignal.any([this.closing.signal, signal ?? []].flat()))
      turn.startedAt = clock.now()
    })
  }
}

function readCapture(url: string, reply: Reply): Replay {
  const { status, headers, bytes } = reply
  const at = captureTimeOf(reply)
  if (status >= 300 && status < 400 && headers.location) {
    const to = readReplayAddress(headers.location)?.url ?? requestAddress(headers.location, url)
    return to ? { kind: 'redirect', to, at } : ABSENT
  }
  if (status !== 200) return ABSENT
  const document = { url, bytes: withoutToolbar(bytes), contentType: headers['content-type'] ?? null }
  return { kind: 'copy', document, at }
}
