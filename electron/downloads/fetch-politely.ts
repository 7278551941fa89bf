import type { HttpClient } from '../http/http-client'
import type { Clock } from '../runtime/clock'
import type { Catalogue } from '../storage/catalogue/catalogue'
import type { WebDocument } from '../text/web-document'
import { MINUTE, WEEK } from '../../shared/time'
import type { Words } from '../../shared/translate'
import { pageTitle } from '../http/signs'
import { looksPrivate } from '../text/private-addresses'
import { KEYRING_WAIT } from '../http/credentials'
import { failureWords, isBlameless } from '../http/failure-words'
import { ACCEPT } from '../http/headers'
import type { HttpFailure, WebRequest } from '../http/model'
import { subscriptions } from '../storage/catalogue/feeds'

export interface FetchNeeds {
  http: HttpClient
  catalogue: Catalogue
  clock: Clock
}

export type Setback =
  /** Trying again would change nothing. */
  | { kind: 'hopeless'; message: Words; status?: number }
  | { kind: 'later'; message: Words; notBefore: number | null; awaitsKeyring?: true }
  /** Offline or stopped, which does not count as an attempt. */
  | { kind: 'interrupted'; message: Words }

export type Saving = { kind: 'saved' } | Setback

export const awaitsKeyring = (saving: Saving): boolean => saving.kind === 'later' && saving.awaitsKeyring === true

const DOUBTFUL_WAIT = 30 * MINUTE

/** With a time given, the attempt is not counted. */
export const keyringSetback = (clock: Clock): Setback => ({
  kind: 'later',
  message: { id: 'polling.keyringLocked' },
  notBefore: clock.now() + KEYRING_WAIT,
  awaitsKeyring: true,
})

/** Over http, a captive portal may have answered in the site's place. */
const isInterceptable = (url: string): boolean => url.startsWith('http:') && !looksPrivate(url)

export function setbackOf(failure: HttpFailure, url: string): Setback {
  const message = failureWords(failure)
  if (isBlameless(failure)) return { kind: 'interrupted', message }
  if (failure.problem === 'status') {
    const passing = failure.status >= 500 || [408, 429].includes(failure.status) || failure.retryAt !== null
    return passing
      ? { kind: 'later', message, notBefore: failure.retryAt }
      : { kind: 'hopeless', message, status: failure.status }
  }
  if (failure.problem === 'private' && isInterceptable(url)) return { kind: 'later', message, notBefore: null }
  const lasting = ['too-large', 'private', 'not-web', 'redirects'].includes(failure.problem)
  return lasting ? { kind: 'hopeless', message } : { kind: 'later', message, notBefore: null }
}

/** A library too small to test the network by shows an outage only in that its feeds have lately begun to fail. */
function isNetworkInDoubt(catalogue: Catalogue, now: number): boolean {
  const feeds = subscriptions(catalogue).filter(({ paused, lastSuccessAt }) => !paused && lastSuccessAt !== null)
  return feeds.every(({ failure }) => failure) && feeds.some(({ lastSuccessAt }) => now - (lastSuccessAt ?? 0) < WEEK)
}

/** Fetches a page or a picture, and says whether a failure is worth another try. */
export async function fetchPolitely(
  { http, catalogue, clock }: FetchNeeds,
  request: WebRequest,
): Promise<{ kind: 'fetched'; document: WebDocument } | Setback> {
  const fetched = await http.fetch(request)
  if (fetched.kind === 'not-modified') return { kind: 'hopeless', message: { id: 'network.garbled' } }
  if (fetched.kind === 'ok') {
    const mayBePortal = request.accept === ACCEPT.picture && isInterceptable(request.url)
    if (!mayBePortal || pageTitle(fetched.document.bytes) === null)
      return { kind: 'fetched', document: fetched.document }
  }
  const setback: Setback =
    fetched.kind === 'ok'
      ? { kind: 'later', message: { id: 'library.notAPicture' }, notBefore: null }
      : setbackOf(fetched.failure, request.url)
  if (setback.kind !== 'later' || setback.notBefore !== null || !isNetworkInDoubt(catalogue, clock.now()))
    return setback
  // With a time given, the attempt is not counted.
  return { ...setback, notBefore: clock.now() + DOUBTFUL_WAIT }
}
