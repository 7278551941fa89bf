import { hash } from 'node:crypto'
import { messageOf } from '../../../shared/message-of'
import { limits } from '../../../shared/limits'
import { MINUTE, WEEK } from '../../../shared/time'
import { say, t } from '../../../shared/translate'
import type { HttpClient } from '../../http/http-client'
import type { Clock } from '../../runtime/clock'
import type { Catalogue } from '../../storage/catalogue/catalogue'
import type { Remote } from '../../workers/remote'
import type { readVisited } from './read-visited'
import { isDowngrade, siteOf } from '../../http/addresses'
import { describeFailure } from '../../http/failure-words'
import type { HttpFailure, RequestOptions, WebRequest } from '../../http/model'
import type { PageReply, SiteClient, SiteFailure } from '../../http/site-client'
import { leadsIntoPrivate } from '../../text/private-addresses'
import { headersFor } from './site-patterns'
import type { Page } from './model'
import type { Delivery, FailedVisit, Sight, Visit, VisitMemory } from './visit-model'
import type { WebDocument } from '../../text/web-document'

/** How many XML redirects and meta refreshes are followed in a row. */
const MAX_CLIENT_REDIRECTS = 3
/** Some servers answer 304 for ever, so a cached page is fetched in full again after this long. */
const LONGEST_CACHE_AGE = 4 * WEEK

export const hashOfBody = (bytes: Uint8Array): string => hash('sha1', bytes, 'base64url')

export interface VisitorParts {
  catalogue: Catalogue
  clock: Clock
  http: HttpClient
  site: SiteClient
  reading: Remote<{ readVisited: typeof readVisited }>
}

export interface VisitorOptions {
  requestOptions: RequestOptions
  login?: WebRequest['login']
  /** Whether to send conditional requests, and cache what is read. */
  remember: boolean
}

const unreadable = (url: string, message: string): FailedVisit => {
  return { kind: 'failed', url, message, detail: null, failure: null }
}

/** Fetches pages and feeds for one search, and reuses the result when an address is visited again. */
export class Visitor {
  private readonly visits = new Map<string, Promise<Visit>>()
  private invalidatedBefore = 0

  constructor(
    private readonly context: VisitorParts,
    private readonly options: VisitorOptions,
  ) {}

  /** The options and login to use for other requests of the same search. */
  get asking(): Pick<VisitorOptions, 'requestOptions' | 'login'> {
    return { requestOptions: this.options.requestOptions, login: this.options.login }
  }

  visit(url: string, from: string | null, expected: 'page' | 'feed'): Promise<Visit> {
    // The address guard's verdict depends on `from`, so a visit that it may block is never shared with another.
    if (from && leadsIntoPrivate(from, url)) return this.follow(url, from, expected, MAX_CLIENT_REDIRECTS)
    const known = this.visits.get(url)
    const askAgain = (visit: Visit): boolean =>
      wasBlockedAsPrivate(visit) || (expected === 'feed' && listsItself(visit))
    if (known)
      return known.then((visit) => (askAgain(visit) ? this.follow(url, from, expected, MAX_CLIENT_REDIRECTS) : visit))
    const visit = this.follow(url, from, expected, MAX_CLIENT_REDIRECTS)
    this.visits.set(url, visit)
    return visit
  }

  /** The result of an earlier visit, if there was one. */
  visited(url: string): Promise<Visit> | undefined {
    return this.visits.get(url)
  }

  /**
   * Ignores cached pages that were last fetched in full before `time`, so that they are requested without validators.
   */
  invalidateBefore(time: number): void {
    this.invalidatedBefore = Math.max(this.invalidatedBefore, time)
  }

  private cached(url: string): VisitMemory | undefined {
    const { catalogue, clock } = this.context
    const memory = this.options.remember ? (catalogue.visits.get(url) as VisitMemory | undefined) : undefined
    if (!memory || memory.readAt < this.invalidatedBefore) return undefined
    const longest = this.options.requestOptions.priority === 'user' ? MINUTE : LONGEST_CACHE_AGE
    return Math.abs(clock.now() - memory.readAt) < longest ? memory : undefined
  }

  private async follow(
    url: string,
    from: string | null,
    expected: 'page' | 'feed',
    redirectsLeft: number,
  ): Promise<Visit> {
    const { requestOptions, login, remember } = this.options
    const memory = this.cached(url)
    const fetched = await this.context.site.fetch({
      url,
      from,
      requestOptions,
      login,
      expects: expected,
      robots: 'ignore',
      headers: headersFor(url),
      keepsPartial: expected === 'feed',
      wantsErrorBody: expected === 'page',
      maxBytes: expected === 'page' && remember ? limits.pageBytes : limits.documentBytes,
      validators: memory?.validators,
    })
    if ('failure' in fetched) return this.afterFailure(url, fetched.failure, redirectsLeft)
    const { sight, delivery } = await this.read(url, fetched, memory)
    const { hops, permanentUrl } = fetched.answer
    const arrived = { hops, permanentUrl, url: permanentUrl ?? url }
    if (sight.kind === 'unreadable') return unreadable(url, say(sight.message))
    if (sight.kind === 'feed') return { ...sight, ...arrived, delivery }

    const target = sight.kind === 'moved' ? sight.url : refreshOf(sight.page, hops.at(-1) ?? url)
    if (!target || hops.includes(target) || redirectsLeft === 0) {
      return sight.kind === 'page'
        ? { ...sight, ...arrived }
        : unreadable(url, t('network.redirects', { count: MAX_CLIENT_REDIRECTS }))
    }
    const next = await this.follow(target, hops.at(-1) ?? url, expected, redirectsLeft - 1)
    if (sight.kind === 'page' && !prefersTarget(sight.page, next)) return { ...sight, ...arrived }
    if (next.kind === 'failed') return { ...next, url }
    // The move is permanent only if the HTTP redirects before it were permanent too.
    const permanentTarget = hops.at(-1) === arrived.url ? next.url : permanentUrl
    return { ...next, url: permanentTarget ?? url, permanentUrl: permanentTarget, hops: [...hops, ...next.hops] }
  }

  /** A 404 page that leads to another site counts as a redirect. */
  private async afterFailure(url: string, reported: HttpFailure, redirectsLeft: number): Promise<Visit> {
    const failure = withoutBody(reported)
    const failed: Visit = { kind: 'failed', url, ...describeFailure(failure), failure }
    const document = forwardingPage(url, reported)
    if (redirectsLeft === 0 || !document) return failed
    const read = await this.context.reading.readVisited(document, null).catch(() => null)
    const target = read?.sight.kind === 'page' ? read.sight.page.refresh : null
    if (!target || siteOf(target) === siteOf(url)) return failed
    const next = await this.follow(target, url, 'page', redirectsLeft - 1)
    return next.kind === 'page' ? { ...next, permanentUrl: next.url, hops: [url, ...next.hops] } : failed
  }

  private async read(
    url: string,
    fetched: Exclude<PageReply, SiteFailure>,
    remembered: VisitMemory | undefined,
  ): Promise<{ sight: Sight; delivery: Delivery | null }> {
    const { reading, catalogue, clock } = this.context
    let sight = remembered?.sight ?? { kind: 'unreadable', message: t('network.garbled') }
    let delivery: Delivery | null = null
    if (fetched.kind === 'page') {
      const { document, answer } = fetched
      const read = await reading.readVisited(document, answer.headers.link ?? null).catch((error: unknown) => {
        return { sight: { kind: 'unreadable' as const, message: messageOf(error) }, feed: null }
      })
      sight = read.sight
      delivery = read.feed && { feed: read.feed, answer, bodyHash: hashOfBody(document.bytes) }
    }
    const { validators } = fetched.answer
    if (this.options.remember && validators && sight.kind !== 'unreadable') {
      const memory: VisitMemory = {
        validators,
        sight,
        readAt: fetched.kind === 'page' ? clock.now() : (remembered?.readAt ?? 0),
      }
      await catalogue.record((tx) => tx.visits.put(url, clock.now(), memory))
    }
    return { sight, delivery }
  }
}

/** A page that lists feeds and refreshes to itself, with another query, is only reloading. */
function refreshOf({ refresh, feeds }: Page, here: string): string | null {
  const reloads = feeds.length > 0 && refresh?.split('?')[0] === here.split('?')[0]
  return reloads ? null : refresh
}

/**
 * Whether to use the target of a refresh instead of the page itself. A "we have moved" page often still has its theme's
 * old feed link.
 */
const prefersTarget = (page: Page, next: Visit): boolean =>
  next.kind === 'feed' || (next.kind === 'page' && (next.page.feeds.length > 0 || page.feeds.length === 0))

/** A page that lists its own address as a feed serves either one, depending on the Accept header. */
const listsItself = (visit: Visit): boolean =>
  visit.kind === 'page' && visit.page.feeds.some(({ url }) => visit.hops.includes(url))

const wasBlockedAsPrivate = (visit: Visit): boolean => visit.kind === 'failed' && visit.failure?.problem === 'private'

/** Whether the server refused or lacks this page in particular, so that its feed may still work. */
export const isPageMissing = ({ failure }: FailedVisit): boolean =>
  failure?.problem === 'status' && ([403, 404].includes(failure.status) || !!failure.wall) && failure.retryAt === null

/** The address to store after a visit to `asked`. A redirect from https to http is not kept. */
export const addressToKeep = (asked: string, visit: Visit): string =>
  isDowngrade(asked, visit.url) ? asked : visit.url

const MAY_FORWARD = /location|refresh/i

/**
 * The body of a 404, if it may redirect. On a static host, the 404 page is the only way to forward every path to a new
 * site.
 */
export function forwardingPage(url: string, failure: HttpFailure): WebDocument | null {
  const body = failure.problem === 'status' && failure.status === 404 ? (failure.body ?? '') : ''
  if (!MAY_FORWARD.test(body)) return null
  return { url, bytes: new TextEncoder().encode(body), contentType: 'text/html; charset=utf-8' }
}

/** Drops a failure's body, which is too large to store with it. */
export const withoutBody = (failure: HttpFailure): HttpFailure =>
  failure.problem === 'status' ? { ...failure, body: undefined } : failure
