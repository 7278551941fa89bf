import { inMegabytes, limits } from '../../shared/limits'
import { networkWords } from '../../shared/strings/network'
import { MINUTE, SECOND } from '../../shared/time'
import type { HttpFailure } from './model'

function statusWords(status: number): string {
  if (status === 401) return networkWords.needsPassword
  if (status === 403) return networkWords.forbidden
  if (status === 404) return networkWords.notFound
  if (status === 410) return networkWords.gone
  if (status === 429) return networkWords.throttled
  return status >= 500 ? networkWords.serverTrouble : networkWords.refused
}

/** A sentence for the reader, and the technical detail that goes under it. */
export function describeFailure(failure: HttpFailure): { message: string; detail: string | null } {
  const detail = 'detail' in failure ? failure.detail : null
  switch (failure.problem) {
    case 'status': {
      const message = failure.retryAt === null ? statusWords(failure.status) : networkWords.throttled
      return { message, detail: `HTTP ${failure.status}` }
    }
    case 'too-large':
      return { message: networkWords.tooLarge(inMegabytes(failure.maxBytes)), detail }
    case 'silent':
      return { message: networkWords.silent(limits.silenceMs / SECOND), detail }
    case 'too-slow':
      return { message: networkWords.tooSlow(limits.requestMs / MINUTE), detail }
    case 'redirects':
      return { message: networkWords.redirects(limits.redirects), detail }
    default:
      return { message: networkWords[failure.problem], detail }
  }
}

/** Nothing was learnt about the site. */
export const isBlameless = ({ problem }: HttpFailure): boolean => problem === 'offline' || problem === 'stopped'

export const isThrottling = (failure: HttpFailure): boolean =>
  failure.problem === 'status' && (failure.status === 429 || failure.retryAt !== null)

export const wantsPassword = (failure: HttpFailure): boolean => failure.problem === 'status' && failure.status === 401
