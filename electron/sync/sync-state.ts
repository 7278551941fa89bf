import type { FeedId } from '../../shared/model'
import type { SyncFeed, SyncProblem, SyncProtocol, SyncState } from '../../shared/sync'
import { t } from '../../shared/translate'
import { isInsecure } from './backend/find-server'
import { isSubscribed } from './links'
import { findPrivateNames } from './local-feeds'
import { noticesOf } from './notices'
import { waitingChanges } from './plan'
import type { SyncParts } from './session'
import { readSides } from './sides'

// The state of sync as the window shows it.

export const describeProblem = (problem: SyncProblem, protocol: SyncProtocol = 'google-reader'): string =>
  problem === 'password' && protocol !== 'google-reader'
    ? t(`sync.turnedDown.${protocol}`)
    : t(`syncProblem.${problem}`)

/** Marks, tags and changes to subscriptions that the server has yet to get. */
export async function countWaiting({ catalogue, articles }: SyncParts): Promise<number> {
  const account = catalogue.syncAccount.get('account')
  if (!account || account.reviewing) return 0
  const changes = waitingChanges(readSides(catalogue)).length
  const tags = account.hasLabels ? await articles.reads.countWaitingTags() : 0
  return changes + tags + (await articles.reads.countWaitingMarks())
}

export async function describeSync(parts: SyncParts, running: boolean): Promise<SyncState | null> {
  const { catalogue, clock } = parts
  const pending = await countWaiting(parts)
  const account = catalogue.syncAccount.get('account')
  if (!account) return null
  const { url, protocol, base, username, reviewing, lastSyncedAt, failure } = account
  return {
    url,
    protocol,
    username,
    reviewing,
    lastSyncedAt,
    pending,
    error: failure && describeProblem(failure.problem, protocol),
    needsPassword: failure?.problem === 'password' || failure?.problem === 'lost-password',
    keyringLocked: failure?.problem === 'locked-keyring',
    running,
    insecure: isInsecure(base),
    notices: noticesOf(catalogue, clock.now()),
  }
}

/** Every subscription, or one, with whether it goes to the server. */
export async function listSyncFeeds(parts: SyncParts, feedId?: FeedId): Promise<SyncFeed[]> {
  const { catalogue } = parts
  const account = catalogue.syncAccount.get('account')
  if (!account) return []
  if (account.reviewing) await findPrivateNames(parts, account.base)
  // The reader may have cancelled meanwhile.
  if (!catalogue.syncAccount.get('account')) return []
  return readSides(catalogue)
    .feeds.filter((feed) => isSubscribed(feed) && (feedId === undefined || feed.id === feedId))
    .map(({ id, name, url, staysLocal }) => ({ id, title: name, url, staysLocal }))
}
