import { inMegabytes, limits } from '../../shared/limits'
import { MINUTE, SECOND } from '../../shared/time'
import { type Message, say } from '../../shared/translate'
import { classifyFailure } from './classify-failure'
import type { HttpFailure, Outage, ProxyTrouble, Wall } from './model'

function statusWords({ status, askedBy }: HttpFailure & { problem: 'status' }): Message {
  if (status === 401)
    return askedBy
      ? { id: 'network.hostNeedsPassword', values: { host: new URL(askedBy).host } }
      : { id: 'network.needsPassword' }
  if (status === 403) return { id: 'network.forbidden' }
  if (status === 404) return { id: 'network.notFound' }
  if (status === 410) return { id: 'network.gone' }
  if (status === 429) return { id: 'network.throttled' }
  return status >= 500 ? { id: 'network.serverTrouble' } : { id: 'network.refused' }
}

function wallWords(wall: Wall): Message {
  if (wall.kind === 'login-scheme') return { id: 'network.loginScheme', values: { scheme: wall.scheme } }
  return { id: wall.kind === 'bot-check' ? 'network.botCheck' : 'network.loginPage' }
}

const proxyWords = ({ trouble, proxy }: { trouble: ProxyTrouble; proxy: string | null }): Message =>
  proxy ? { id: `network.proxyAt.${trouble}`, values: { host: proxy } } : { id: `network.proxy.${trouble}` }

export const outageWords = (outage: Outage): Message =>
  outage.kind === 'proxy' ? proxyWords(outage) : { id: `network.${outage.kind}` }

export function failureWords(failure: HttpFailure): Message {
  switch (failure.problem) {
    case 'status':
      if (failure.wall) return wallWords(failure.wall)
      return failure.retryAt === null ? statusWords(failure) : { id: 'network.throttled' }
    case 'offline':
      return outageWords(failure.outage ?? { kind: 'offline' })
    case 'proxy':
      return proxyWords(failure)
    case 'locked-keyring':
      return { id: 'polling.keyringLocked' }
    case 'too-large':
      return { id: 'network.tooLarge', values: { megabytes: inMegabytes(failure.maxBytes) } }
    case 'silent':
      return { id: 'network.silent', values: { seconds: limits.silenceMs / SECOND } }
    case 'too-slow':
      return { id: 'network.tooSlow', values: { minutes: limits.requestMs / MINUTE } }
    case 'redirects':
      return { id: 'network.redirects', values: { count: limits.redirects } }
    default:
      return { id: `network.${failure.problem}` }
  }
}

/** A sentence for the reader, and the technical detail that goes under it. */
export function describeFailure(failure: HttpFailure): { message: string; detail: string | null } {
  const detail = failure.problem === 'status' ? `HTTP ${failure.status}` : 'detail' in failure ? failure.detail : null
  return { message: say(failureWords(failure)), detail }
}

/** Whether the request was stopped or the network was down, which says nothing about the site. */
export const isBlameless = (failure: HttpFailure): boolean => classifyFailure(failure) === 'interrupted'

export const isThrottling = (failure: HttpFailure): boolean => classifyFailure(failure) === 'throttled'

export const isWalled = (failure: HttpFailure | null): boolean => failure?.problem === 'status' && !!failure.wall

export const wantsPassword = (failure: HttpFailure): boolean =>
  failure.problem === 'status' && failure.status === 401 && !failure.wall

/** The origin that asked for a password, if that is what failed. */
export const passwordAsker = (failure: HttpFailure | null): string | null =>
  (failure?.problem === 'status' && failure.askedBy) || null
