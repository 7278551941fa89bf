import { inMegabytes, limits } from '../../shared/limits'
import { type Message, say, t } from '../../shared/translate'
import type { Unreadable } from '../feed/model'
import { EXPANSION_LIMIT } from '../feed/xml/declared-entities'
import { describeFailure, isThrottling, wantsPassword } from '../http/failure-words'
import type { Cause, Failure, FeedRecord } from '../storage/catalogue/records'

const UNREADABLE: Record<Unreadable['problem'], Message> = {
  empty: { id: 'reading.empty' },
  'web-page': { id: 'polling.nowAPage' },
  'wrong-format': { id: 'reading.notFeed' },
  'cut-short': { id: 'reading.feedCutShort' },
  'too-large': { id: 'reading.tooLarge', values: { megabytes: inMegabytes(limits.documentBytes) } },
  'too-deep': { id: 'reading.tooDeep', values: { levels: limits.nesting } },
  'too-many-posts': { id: 'reading.tooManyPosts', values: { posts: limits.posts } },
  'too-many-entities': { id: 'reading.tooManyEntities', values: { characters: EXPANSION_LIMIT } },
}

function kindOf(cause: Cause): Failure['kind'] {
  if (cause.problem === 'unreadable')
    return ['web-page', 'empty', 'wrong-format'].includes(cause.why) ? 'gone' : 'trouble'
  if (cause.problem !== 'status')
    return ['unknown-host', 'unreachable', 'leads-elsewhere', 'stranger'].includes(cause.problem) ? 'gone' : 'trouble'
  if (isThrottling(cause)) return 'throttled'
  return [404, 410].includes(cause.status) ? 'gone' : 'trouble'
}

export const failureFrom = (cause: Cause): Failure => ({ kind: kindOf(cause), cause })

/** A sentence for the reader, and the technical detail that goes under it. */
export function describePollFailure(failure: Failure): { message: string; detail: string | null } {
  const { cause } = failure
  switch (cause.problem) {
    case 'unreadable':
      return { message: say(UNREADABLE[cause.why]), detail: null }
    case 'leads-elsewhere':
      return { message: t('polling.leadsElsewhere'), detail: cause.url }
    case 'stranger':
      return { message: t('move.stranger'), detail: null }
    case 'posts-missing':
      return { message: t('polling.cutShort'), detail: null }
    case 'page':
      return { message: t(`pageProblem.${cause.why}`), detail: null }
    case 'job-died':
      return { message: t('library.jobDied'), detail: null }
    case 'job-overran':
      return { message: t('library.jobOverran', { seconds: cause.seconds }), detail: null }
    case 'fault':
      return { message: t('polling.fault'), detail: cause.detail }
    default:
      return describeFailure(cause)
  }
}

/** Whether the address gives someone else's posts. */
export const isStrangerFailure = (failure: Failure | null): boolean => failure?.cause.problem === 'stranger'

export const needsPassword = (failure: Failure): boolean =>
  failure.cause.problem === 'status' && wantsPassword(failure.cause)

/**
 * The origin that a feed's password is for: the one that asked for it, else the one that it was saved for, else the
 * feed's own.
 */
export function passwordOriginOf({ failure, credentials, url }: FeedRecord): string {
  const asker = failure?.cause.problem === 'status' ? failure.cause.askedBy : undefined
  return asker ?? credentials?.alsoAt ?? new URL(url).origin
}

/** Whether the feed's address gives a web page, or leads to another address. */
export function leadsToSomethingElse(failure: Failure): boolean {
  const { cause } = failure
  return cause.problem === 'leads-elsewhere' || (cause.problem === 'unreadable' && cause.why === 'web-page')
}

/** Whether a network that is down, a captive portal or a proxy could have caused it. */
export function mayBeTheNetworks(failure: Failure): boolean {
  const problems = ['unknown-host', 'unreachable', 'silent', 'certificate', 'private', 'proxy', 'leads-elsewhere']
  return problems.includes(failure.cause.problem) || leadsToSomethingElse(failure)
}
