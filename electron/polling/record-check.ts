import type { FeedId } from '../../shared/model'
import { subscriptions, unmoved } from '../storage/catalogue/feeds'
import { describePollFailure, failureFrom, mayBeTheNetworks } from '../subscriptions/poll-failures'
import type { Outcome, PollParts } from './driver'
import { maxAgeMinutesOf } from '../http/headers'
import type { Answer } from '../http/model'
import { nextRoutineLook } from '../subscriptions/schedule/when-to-look'
import type { Transaction } from '../storage/catalogue/catalogue'
import type { Failure, FeedRecord } from '../storage/catalogue/records'
import { nextCheck, scheduleFacts } from './schedule/next-check'

/** Saves the result of a check together with the time of the next, since each update rewrites the whole record. */
function saveCheck(tx: Transaction, feed: FeedRecord, lastCheckedAt: number, fields: Partial<FeedRecord>): void {
  const facts = scheduleFacts({ ...feed, ...fields }, tx.settings())
  tx.feeds.update(feed.id, { ...fields, lastCheckedAt, nextCheckAt: nextCheck(facts, lastCheckedAt, Math.random()) })
}

/** Works out a feed's next check again, counting from its last. */
export function reschedule(tx: Transaction, id: FeedId): void {
  const feed = tx.feeds.get(id)
  if (feed && feed.lastCheckedAt !== null) saveCheck(tx, feed, feed.lastCheckedAt, {})
}

/** `learnt` has any other fields that the check changes. */
export function recordSuccess(
  tx: Transaction,
  now: number,
  id: FeedId,
  { headers, retryAt }: Answer,
  learnt: Partial<FeedRecord> = {},
): void {
  const feed = tx.feeds.get(id) as FeedRecord
  const homepage = learnt.homepage ?? feed.homepage
  saveCheck(tx, feed, now, {
    ...learnt,
    lastSuccessAt: now,
    holdUntil: retryAt,
    failure: null,
    fruitlessLooks: 0,
    ...(feed.ownership.stranger?.leftAt === null && { ownership: { ...feed.ownership, stranger: { leftAt: now } } }),
    // A 304 need not repeat the header.
    ...('cache-control' in headers && { maxAgeMinutes: maxAgeMinutesOf(headers) }),
    ...(feed.fruitlessLooks > 0 && { nextLookAt: nextRoutineLook(homepage, feed.lastLookAt ?? now) }),
  })
  // Replacements that were suggested while the feed was broken are no longer needed.
  const { pointsTo } = tx.feeds.get(id) as FeedRecord
  for (const move of feed.failure ? tx.moves.all() : []) {
    const stale = move.situation === 'broken' || (move.situation === 'points' && move.to !== pointsTo)
    if (move.feedId === feed.id && move.status === 'suggested' && stale) tx.moves.delete(move.id)
  }
}

export function recordFailure(
  tx: Transaction,
  now: number,
  feed: FeedRecord,
  failure: Failure,
  retryAt: number | null,
): void {
  const streak =
    feed.failure && (feed.failure.kind === 'throttled') === (failure.kind === 'throttled') ? feed.failure : null
  saveCheck(tx, tx.feeds.get(feed.id) ?? feed, now, {
    failure: { ...failure, since: streak?.since ?? now, count: (streak?.count ?? 0) + 1 },
    holdUntil: retryAt,
  })
}

/** Records a check that failed or was postponed. A successful check is recorded by its driver. */
export async function recordSetback(
  { catalogue, clock, log }: Pick<PollParts, 'catalogue' | 'clock' | 'log'>,
  feed: FeedRecord,
  outcome: Outcome,
): Promise<void> {
  if (outcome.kind !== 'held' && outcome.kind !== 'failed') return
  await catalogue.record((tx) => {
    const current = unmoved(tx, feed)
    if (!current) return
    if (outcome.kind === 'held') return tx.feeds.update(feed.id, { nextCheckAt: outcome.until })
    const { message, detail } = describePollFailure(outcome.failure)
    if (!current.failure) log.info(`${current.url} failed: ${detail ?? message}`)
    recordFailure(tx, clock.now(), current, outcome.failure, outcome.retryAt ?? null)
  })
}

/** The feed was not asked, because its password is in a locked keyring. It neither backs off nor counts as broken. */
export function recordLockedKeyring(tx: Transaction, now: number, id: FeedId): void {
  const since = tx.feeds.get(id)?.failure?.since ?? now
  tx.feeds.update(id, { failure: { ...failureFrom({ problem: 'locked-keyring' }), since, count: 1 } })
}

/** Clears the failures since `since` that the network may have caused, and makes those feeds due. */
export function forgiveFailures(tx: Transaction, now: number, since: number): void {
  for (const { id, failure } of subscriptions(tx)) {
    if (failure && failure.since >= since && mayBeTheNetworks(failure))
      tx.feeds.update(id, { failure: null, fruitlessLooks: 0, tried: [], nextCheckAt: now })
  }
}
