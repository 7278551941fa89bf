import type { SubscribeResult } from '../../../shared/model'
import { sentences, t } from '../../../shared/translate'
import { type Finding, findFeeds, type FoundFeed } from './find-feeds'
import type { FailedVisit } from './visit-model'
import { Visitor, type VisitorParts } from './visitor'
import { isMeantFor } from '../../http/headers'
import { isThrottling, isWalled, passwordAsker, wantsPassword } from '../../http/failure-words'
import type { Credentials, Login } from '../../http/model'

export type Located = Extract<Finding, { kind: 'feeds' }> & { login: Login | null }
type NotLocated = Extract<SubscribeResult, { status: 'failed' }>

/** Whether the login was sent with the feed's own request. If only the page needed it, it is not stored. */
export const wasSentToFeed = (login: Login, { hops }: FoundFeed): boolean => hops.some((url) => isMeantFor(login, url))

/** `origin` is a second origin to which the reader has agreed to send the password. */
export type GivenCredentials = Credentials & { origin?: string }

export function loginFor({ username, password, origin: agreed }: GivenCredentials, url: string): Login {
  const { origin } = new URL(url)
  const alsoAt = URL.parse(agreed ?? '')?.origin
  return { username, password, origin, ...(alsoAt && alsoAt !== origin && { alsoAt }) }
}

/** Calls the password wrong only if it was sent to the origin that refused. */
export function describeLoginFailure({ failure, message }: FailedVisit, login: Login | null): string {
  const asker = passwordAsker(failure)
  if (!login || !asker) return message
  return isMeantFor(login, asker)
    ? t('discovery.wrongPassword')
    : t('discovery.otherHostAsks', { host: new URL(asker).host })
}

function adviceFor({ failure }: FailedVisit): string {
  if (failure?.problem === 'offline' && (failure.outage?.kind ?? 'offline') === 'offline')
    return t('discovery.tryOnline')
  if (failure?.problem === 'offline' || failure?.problem === 'proxy') return t('discovery.tryLater')
  const isTemporary =
    failure?.problem === 'status' ? failure.status >= 500 || isThrottling(failure) : failure?.problem === 'silent'
  if (isTemporary) return t('discovery.tryLater')
  return failure ? t('discovery.checkAddress') : t('discovery.tryHomepage')
}

function notLocated(finding: Exclude<Finding, { kind: 'feeds' }>, login: Login | null): NotLocated {
  if (finding.kind === 'none') {
    const { listed } = finding
    const message = listed
      ? sentences(t('discovery.listedFeedFails'), listed.message, t('discovery.tryLater'))
      : t(finding.explanation ?? 'discovery.noFeed')
    return { status: 'failed', message, detail: listed?.url ?? null, needsPassword: false }
  }
  const needsPassword = finding.failure !== null && wantsPassword(finding.failure)
  const advised = isWalled(finding.failure) ? finding.message : sentences(finding.message, adviceFor(finding))
  const message = needsPassword ? describeLoginFailure(finding, login) : advised
  const passwordOrigin = passwordAsker(finding.failure)
  return { status: 'failed', message, detail: finding.detail, needsPassword, ...(passwordOrigin && { passwordOrigin }) }
}

/**
 * Finds the feeds at an address that the user typed. `urls` are its possible forms, such as https and http, and are
 * tried in order.
 */
export async function locate(
  context: VisitorParts,
  urls: string[],
  credentials: GivenCredentials | null,
  signal?: AbortSignal,
): Promise<Located | NotLocated> {
  let failure: Exclude<Finding, { kind: 'feeds' }> = { kind: 'none', listed: null }
  let login: Login | null = null
  for (const [index, url] of urls.entries()) {
    login = credentials && loginFor(credentials, url)
    const finding = await findFeeds(
      new Visitor(context, { requestOptions: { priority: 'user', signal }, login, remember: false }),
      url,
    )
    if (finding.kind === 'feeds') return { ...finding, login }
    const answered = finding.kind === 'none' || finding.failure === null || finding.failure.problem === 'status'
    if (index === 0 || answered) failure = finding
    if (finding.kind === 'none' && !finding.explanation) return { ...notLocated(finding, login), feedlessPage: url }
    // Some sites answer on https with a 404 or a bad certificate, and have the blog on http.
    const conclusive =
      finding.kind === 'none' ||
      isWalled(finding.failure) ||
      (finding.failure && (wantsPassword(finding.failure) || isThrottling(finding.failure)))
    if (conclusive) break
  }
  return notLocated(failure, login)
}
