import type { SourceListing } from '../articles/ingest-model'
import { siteOf } from '../http/addresses'
import type { Clock } from '../runtime/clock'
import { previewOf } from '../sources/discovery/profile'
import type { CatalogueView, Transaction } from '../storage/catalogue/catalogue'
import { unmoved } from '../storage/catalogue/feeds'
import type { MoveEvidence } from '../storage/catalogue/move-records'
import type { FeedRecord, MoveRecord, Ownership } from '../storage/catalogue/records'
import { standInOf } from '../storage/catalogue/sources'
import type { Stores } from '../storage/stores'
import { type KnownFeed, knownFeed } from '../subscriptions/moves/known-feed'
import { movesOf, suggest } from '../subscriptions/moves/moves'
import { mayBeStranger, strangerRejections } from '../subscriptions/moves/past-moves'
import { failureFrom } from '../subscriptions/poll-failures'
import { isSameName } from './feed-titles'
import { judge } from './judge'
import { disownRelayed } from './relayed-posts'

// Records that a subscription's source seems to be a stranger, and puts the question to the reader.

type DisputeNeeds = Pick<Stores, 'catalogue' | 'articles' | 'textStore'> & { clock: Clock }

export interface Comparison {
  old: KnownFeed
  evidence: MoveEvidence
  finding: 'related' | 'renamed' | 'unrelated'
}

export const isRenamed = (feed: FeedRecord, { title }: SourceListing): boolean =>
  feed.title !== '' && title !== '' && !isSameName(feed.title, title)

export function updateOwnership(tx: Transaction, feed: FeedRecord, learnt: Partial<Ownership>): void {
  const current = unmoved(tx, feed)
  if (current) tx.feeds.update(feed.id, { ownership: { ...current.ownership, ...learnt } })
}

const failsAsStranger = ({ failure }: FeedRecord): boolean =>
  failure !== null && ['stranger', 'leads-elsewhere'].includes(failure.cause.problem)

/**
 * Whether the source has stopped giving the blog's posts, and a move to a stranger there is suggested or was
 * rejected.
 */
export function isInDispute(catalogue: CatalogueView, feed: FeedRecord): boolean {
  if (!feed.failure || standInOf(feed)) return false
  const sites = new Set([feed.url, feed.homepage].map(siteOf))
  const replacesSource = ({ from, to, situation }: MoveRecord): boolean =>
    from === feed.url && (situation === 'points' || sites.has(siteOf(to)))
  // A rejection from before the feed last worked no longer counts.
  const isOpen = ({ status, at }: MoveRecord): boolean =>
    status === 'suggested' || (status !== 'applied' && (at >= (feed.lastSuccessAt ?? 0) || failsAsStranger(feed)))
  return movesOf(catalogue, feed.id).some(
    (move) => move.evidence && mayBeStranger(move.evidence) && replacesSource(move) && isOpen(move),
  )
}

export async function compareSource(
  needs: DisputeNeeds,
  feed: FeedRecord,
  listing: SourceListing,
): Promise<Comparison> {
  const old = await knownFeed(needs, feed, feed.ownership.confirmedId)
  const { evidence } = judge({ ...old, situation: 'broken' }, { ...listing, pointsTo: null, url: feed.url })
  const isRelated = evidence.neverRead || evidence.shared > 0 || evidence.sameId
  return { old, evidence, finding: isRelated ? 'related' : isRenamed(feed, listing) ? 'renamed' : 'unrelated' }
}

/** Keeps a stranger's posts out, and suggests accepting them, unless the reader has already rejected that site. */
export async function holdBack(
  needs: DisputeNeeds,
  feed: FeedRecord,
  listing: SourceListing,
  { old, evidence }: Comparison,
  foundBy?: MoveRecord['foundBy'],
): Promise<'stranger'> {
  await disownRelayed(needs.articles, feed, listing)
  if (listing.posts.length > 0)
    await needs.catalogue.record((tx) =>
      updateOwnership(tx, feed, { stranger: { leftAt: null }, verifiedAt: null, isVouchedFor: false }),
    )
  // A finding from a sync server's posts alone is too uncertain to act on unasked, whatever was once rejected there.
  const isRejected = !foundBy && strangerRejections(movesOf(needs.catalogue, feed.id), [listing.url]).length > 0
  // An empty feed gives nothing to suggest. It still counts as a stranger, so that its title does not replace the
  // stored one.
  if (listing.posts.length === 0 || isRejected) return 'stranger'
  await suggest(needs, {
    feedId: feed.id,
    from: feed.url,
    to: feed.url,
    toKind: feed.source.kind,
    situation: 'points',
    source: 'same-address',
    foundBy,
    oldWorked: false,
    evidence: { ...evidence, sameFeed: false, doubts: ['unrelated'] },
    listedOn: null,
    dismissed: false,
    before: previewOf(feed.url, old),
    after: previewOf(listing.url, listing),
  })
  return 'stranger'
}

/** Records the failure as a poll would. Homing polls a failing feed itself, even if a sync server brings its posts. */
export async function recordStrangerFailure(needs: DisputeNeeds, feed: FeedRecord): Promise<void> {
  const { catalogue, clock } = needs
  const failure = { ...failureFrom({ problem: 'stranger' }), since: feed.failure?.since ?? clock.now(), count: 1 }
  await catalogue.record((tx) => unmoved(tx, feed) && tx.feeds.update(feed.id, { failure }))
}
