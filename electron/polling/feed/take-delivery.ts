import type { FeedId } from '../../../shared/model'
import { afterHiddenPosts } from '../../articles/coverage/coverage'
import { updateCoverage } from '../../articles/coverage/record-coverage'
import { isStandingPage } from '../../articles/identity/news'
import type { Ingest, Ingested, SourceListing } from '../../articles/ingest-model'
import { addressKey } from '../../http/addresses'
import { maxAgeMinutesOf } from '../../http/headers'
import type { Answer } from '../../http/model'
import type { Clock } from '../../runtime/clock'
import { profileOf } from '../../sources/discovery/profile'
import type { Delivery } from '../../sources/discovery/visit-model'
import type { Transaction } from '../../storage/catalogue/catalogue'
import { unmoved } from '../../storage/catalogue/feeds'
import type { FeedRecord } from '../../storage/catalogue/records'
import type { FeedSource, Source, SubscriptionTo } from '../../storage/catalogue/sources'
import { failureFrom } from '../../subscriptions/poll-failures'
import { leadsIntoPrivate } from '../../text/private-addresses'
import { recordFailure, recordSuccess } from '../record-check'
import { usualGapOf, validatorsLied } from './validators'

/** Does nothing if the subscription has since become a followed page. */
export function updateFeedSource(
  tx: Transaction,
  id: FeedId,
  change: (source: FeedSource) => Partial<FeedSource>,
): void {
  const source = tx.feeds.get(id)?.source
  if (source?.kind === 'feed') tx.feeds.update(id, { source: { ...source, ...change(source) } })
}

/** The fields that a feed's own document sets. */
function selfDescription(feed: FeedRecord, { feed: polled, answer }: Delivery): Partial<FeedRecord> {
  const ownAddresses = [feed.url, ...answer.hops].map(addressKey)
  const { homepage } = polled
  const usable = homepage && !ownAddresses.includes(addressKey(homepage)) && !leadsIntoPrivate(feed.url, homepage)
  const ownLink = usable ? homepage : null
  const isHomepageGuessed = feed.homepageSource === 'root' || feed.homepageSource === 'opml'
  const title = polled.title || feed.title
  return {
    title,
    customTitle: feed.customTitle === title ? null : feed.customTitle,
    ownLink,
    ...(ownLink && isHomepageGuessed && { homepage: ownLink, homepageSource: 'feed' }),
    uid: polled.id,
    isEmpty: polled.items.every(isStandingPage),
    pointsTo: polled.newUrl === feed.url ? null : polled.newUrl,
    hints: polled.hints,
    maxAgeMinutes: maxAgeMinutesOf(answer.headers),
    ...(polled.icon && feed.lastSuccessAt === null && { iconChoices: [...feed.iconChoices, polled.icon] }),
  }
}

/** The feed's source after a successful reply. */
function sourceAfter(
  { source, lastSuccessAt }: FeedRecord,
  now: number,
  answer: Answer,
  body: Partial<FeedSource> = {},
): Source {
  if (source.kind !== 'feed') return source
  const unmodifiedSince = answer.status === 304 ? (source.unmodifiedSince ?? lastSuccessAt ?? now) : null
  const homepageNews = source.homepageNews && 'misleading'
  return { ...source, ...body, homepageNews, validators: answer.validators, unmodifiedSince, standIn: null }
}

/** Records a 304, or a reply with the same bytes as the last. */
export function recordUnchanged(tx: Transaction, now: number, polled: FeedRecord, answer: Answer): void {
  const feed = unmoved(tx, polled)
  if (feed) recordSuccess(tx, now, feed.id, answer, { source: sourceAfter(feed, now, answer) })
}

function recordDelivery(tx: Transaction, now: number, id: FeedId, delivery: Delivery): void {
  const feed = tx.feeds.get(id) as FeedRecord
  if (delivery.feed.truncated) {
    // If the validators were kept, the missing posts would never be fetched.
    updateFeedSource(tx, id, () => ({ validators: null, bodyHash: null }))
    tx.feeds.update(id, { title: feed.title || delivery.feed.title })
    return recordFailure(tx, now, feed, failureFrom({ problem: 'posts-missing' }), null)
  }
  const { answer, bodyHash } = delivery
  const source = sourceAfter(feed, now, answer, { bodyHash, usualGapMs: usualGapOf(delivery.feed.items) })
  recordSuccess(tx, now, id, answer, { ...selfDescription(feed, delivery), source })
}

/** Called after a poll that sent no validators. `before` is the feed as it was before that poll. */
export function recordIfValidatorsLied(tx: Transaction, now: number, before: SubscriptionTo<FeedSource>): void {
  const after = tx.feeds.get(before.id)
  if (after?.url !== before.url) return
  const { source } = after
  if (source.kind !== 'feed') return
  const hasLied = validatorsLied(before, { ...after, source })
  const wasHomepageRight = before.source.homepageNews === 'unchecked' && after.newestPostAt !== before.newestPostAt
  updateFeedSource(tx, before.id, () => ({
    ...(hasLied && { validatorsLiedAt: now }),
    ...(wasHomepageRight && { homepageNews: undefined }),
  }))
  // A feed that lists one post is taken to have lost none if it was polled often, but these polls saw nothing.
  const coveredTo = before.coverage?.to
  if (hasLied && source.usualGapMs === 0 && coveredTo !== undefined)
    updateCoverage(tx, before.id, (coverage) => afterHiddenPosts(coverage, coveredTo, now))
}

export const listingOf = ({ feed, answer }: Delivery): SourceListing => {
  return { ...profileOf(feed), url: answer.hops.at(-1) as string }
}

/** Stores a feed that was fetched from `feed.url`, and records the poll with its posts. */
export function takeDelivery(
  { ingest, clock }: { ingest: Ingest; clock: Clock },
  feed: Pick<FeedRecord, 'id' | 'url'>,
  delivery: Delivery,
): Promise<Ingested> {
  const { items, truncated, olderUrl } = delivery.feed
  const batch = { feed, items, truncated, olderUrl, readFrom: 'feed', listing: listingOf(delivery) } as const
  return ingest(batch, 'poll', (tx) => recordDelivery(tx, clock.now(), feed.id, delivery))
}
