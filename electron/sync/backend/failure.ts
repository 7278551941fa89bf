import type { SyncProblem } from '../../../shared/sync'
import { t } from '../../../shared/translate'
import type { HttpFailure } from '../../http/model'

/** Ends a round. Finished steps are kept, and the rest wait for the next round. */
export class SyncFailure extends Error {
  constructor(
    readonly problem: SyncProblem,
    readonly status: number | null = null,
    readonly retryAt: number | null = null,
  ) {
    super(t(`syncProblem.${problem}`))
  }
}

function problemOfStatus(status: number): SyncProblem {
  if (status === 401) return 'password'
  if (status === 429) return 'throttled'
  if (status >= 500) return 'trouble'
  return status < 400 ? 'redirected' : 'refused'
}

export function failureOf(failure: HttpFailure): SyncFailure {
  switch (failure.problem) {
    case 'status':
      return new SyncFailure(problemOfStatus(failure.status), failure.status, failure.retryAt)
    case 'certificate':
    case 'unknown-host':
    case 'offline':
    case 'stopped':
    case 'garbled':
      return new SyncFailure(failure.problem)
    case 'redirects':
    case 'private':
    case 'not-web':
      return new SyncFailure('redirected')
    case 'too-large':
    case 'cut-short':
      return new SyncFailure('garbled')
    default:
      return new SyncFailure('unreachable')
  }
}

/**
 * Returns `null` if the server refuses this one request. Miniflux refuses with a 500, and Feedbin with a 300 or a 403.
 */
export async function unlessRefused<Reply>(call: Promise<Reply>): Promise<Reply | null> {
  try {
    return await call
  } catch (error) {
    if (error instanceof SyncFailure && [300, 400, 403, 404, 500].includes(error.status ?? 0)) return null
    throw error
  }
}
