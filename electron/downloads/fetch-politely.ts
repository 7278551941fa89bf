import type { HttpClient } from '../http/http-client'
import type { Clock } from '../runtime/clock'
import type { Catalogue } from '../storage/catalogue/catalogue'
import type { WebDocument } from '../text/web-document'
import { MINUTE, WEEK } from '../../shared/time'
import type { Words } from '../../shared/translate'
import { pageTitle } from '../http/signs'
import { looksPrivate } from '../text/private-addresses'
import { classifyFailure, retryTimeOf } from '../http/classify-failure'
import { failureWords } from '../http/failure-words'
import type { PageReply } from '../http/site-client'
import type { HttpFailure, WebRequest } from '../http/model'
import { subscriptions } from '../storage/catalogue/feeds'

export interface FetchNeeds {
  http: HttpClient
  catalogue: Catalogue
  clock: Clock
}

export type Setback =
  /** Trying again at once would change nothing. `isPartial` if an article's first pages were stored all the same. */
  | { kind: 'hopeless'; message: Words; status?: number; isPartial?: true; isTooLarge?: true }
  /** With `notBefore`, the attempt is not counted. `wasNotSent` if the request never left this computer. */
  | { kind: 'later'; message: Words; notBefore: number | null; wasNotSent?: boolean }
  /** Offline or stopped, which does not count as an attempt. */
  | { kind: 'interrupted'; message: Words }

export type Saving = { kind: 'saved' } | Setback

const SUSPECTED_OUTAGE_WAIT = 30 * MINUTE
const GARBLED: Setback = { kind: 'hopeless', message: { id: 'network.garbled' } }

/** Over http, a captive portal may have answered in the site's place. */
const isInterceptable = (url: string): boolean => url.startsWith('http:') && !looksPrivate(url)

export function setbackOf(failure: HttpFailure, url: string, now: number): Setback {
  const message = failureWords(failure)
  const kind = classifyFailure(failure)
  if (kind === 'interrupted') return { kind: 'interrupted', message }
  const mayBePortal = failure.problem === 'private' && isInterceptable(url)
  if (kind === 'throttled' || kind === 'transient' || mayBePortal)
    return {
      kind: 'later',
      message,
      notBefore: retryTimeOf(failure, now),
      wasNotSent: failure.problem === 'locked-keyring',
    }
  if (failure.problem === 'too-large') return { kind: 'hopeless', message, isTooLarge: true }
  return { kind: 'hopeless', message, ...(failure.problem === 'status' && { status: failure.status }) }
}

/** In a library too small to test the network, the only sign of an outage is that all its feeds have lately failed. */
function isOutageSuspected(catalogue: Catalogue, now: number): boolean {
  const feeds = subscriptions(catalogue).filter(({ paused, lastSuccessAt }) => !paused && lastSuccessAt !== null)
  return feeds.every(({ failure }) => failure) && feeds.some(({ lastSuccessAt }) => now - (lastSuccessAt ?? 0) < WEEK)
}

/** While an outage is suspected, a transient failure does not use up an attempt. */
function excusedByOutage({ catalogue, clock }: Pick<FetchNeeds, 'catalogue' | 'clock'>, setback: Setback): Setback {
  const isExcused = setback.kind === 'later' && setback.notBefore === null && isOutageSuspected(catalogue, clock.now())
  return isExcused ? { ...setback, notBefore: clock.now() + SUSPECTED_OUTAGE_WAIT } : setback
}

/** Tells the download queue whether to retry a page that could not be fetched. */
export const pageSetback = (needs: FetchNeeds, reply: Exclude<PageReply, { kind: 'page' }>, url: string): Setback =>
  reply.kind === 'unchanged' ? GARBLED : excusedByOutage(needs, setbackOf(reply.failure, url, needs.clock.now()))

/** Fetches a picture, and says whether a failure is worth another try. */
export async function fetchPolitely(
  needs: FetchNeeds,
  request: WebRequest,
): Promise<{ kind: 'fetched'; document: WebDocument } | Setback> {
  const fetched = await needs.http.fetch(request)
  if (fetched.kind === 'not-modified') return GARBLED
  if (fetched.kind === 'failed')
    return excusedByOutage(needs, setbackOf(fetched.failure, request.url, needs.clock.now()))
  const mayBePortal = isInterceptable(request.url) && pageTitle(fetched.document.bytes) !== null
  if (!mayBePortal) return { kind: 'fetched', document: fetched.document }
  return excusedByOutage(needs, { kind: 'later', message: { id: 'library.notAPicture' }, notBefore: null })
}
