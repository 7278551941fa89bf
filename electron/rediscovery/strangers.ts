import type { FeedId } from '../../shared/model'
import { HOUR, WEEK } from '../../shared/time'
import type {
  Screened,
  Screening,
  SourceListing,
  SourceVerdict,
  StrangerCheck,
  Unverified,
  Verification,
} from '../articles/ingest-model'
import type { RequestOptions } from '../http/model'
import type { CatalogueView } from '../storage/catalogue/catalogue'
import type { FeedRecord, MoveRecord } from '../storage/catalogue/records'
import { knownFeed } from '../subscriptions/moves/known-feed'
import { movesOf } from '../subscriptions/moves/moves'
import { askRenamedSite, askSite } from './ask-site'
import {
  compareSource,
  type Comparison,
  holdBack,
  isInDispute,
  isRenamed,
  recordStrangerFailure,
  updateOwnership,
} from './disputes'
import { doubtfulPosts, unlistedIn } from './relayed-posts'
import { isOffLimits, openDispute, UnreachableFeeds, type UnreachableNeeds } from './unreachable-feeds'

export type StrangerNeeds = UnreachableNeeds & {
  /** What the subscription's own address lists now; `null` if it lists nothing. */
  peek(feed: FeedRecord, requestOptions: RequestOptions): Promise<SourceListing | 'interrupted' | null>
}

/** How long the finding that a rolled-over source is still the same blog holds. */
const VERDICT_LIFE = WEEK
/** How long posts from a site's pages are trusted after its source was last checked. */
const PEEK_LIFE = HOUR

const isWithin = (time: number | null | undefined, life: number, now: number): boolean =>
  typeof time === 'number' && Math.abs(now - time) < life

const sharesPost = ({ ownership }: FeedRecord, { oldestShared }: Screened): boolean =>
  oldestShared !== null && oldestShared <= (ownership.confirmedId ?? Infinity)

/** A move is vouched for until the source next delivers, which one that Homing cannot reach never does. */
function hasOnlyRelayedSinceMove(catalogue: CatalogueView, { id, failure, newestPostAt }: FeedRecord): boolean {
  const move = movesOf(catalogue, id).findLast(({ status }) => status === 'applied')
  return failure !== null && newestPostAt !== move?.undo?.fields.newestPostAt
}

/**
 * Whether a source that shares no post was recently verified as the same blog, under this name, and has not failed
 * since.
 */
function isVerified({ ownership, failure, lastCheckedAt }: FeedRecord, newName: string | null, now: number): boolean {
  const { verifiedAt, verifiedName } = ownership
  const hasFailedSince = failure !== null && (verifiedAt ?? 0) < (lastCheckedAt ?? 0)
  return isWithin(verifiedAt, VERDICT_LIFE, now) && !hasFailedSince && (newName === null || newName === verifiedName)
}

/**
 * Tells whether a subscription's site has passed into other hands. A stranger is a source that shares no post and no
 * feed id with what is stored, and either has lost the stored posts, or has another name and does not show them.
 */
export class Strangers implements StrangerCheck {
  private readonly peekedAt = new Map<FeedId, number>()
  /** For each sync round, what came of asking each feed's source. */
  private readonly peekedIn = new WeakMap<object, Map<FeedId, 'own' | 'unreachable'>>()
  private readonly unreachable: UnreachableFeeds

  constructor(private readonly needs: StrangerNeeds) {
    this.unreachable = new UnreachableFeeds(needs)
  }

  async screen(feed: FeedRecord, screened: Screened): Promise<Screening> {
    const { batch, speaker } = screened
    if (speaker === 'reader' || feed.newestPostAt === null) return 'own'
    const { listing } = batch
    if (speaker !== 'source' || !listing) return this.screenOtherRoute(feed, screened)
    if (feed.ownership.isVouchedFor || listing.hasStoredPost) return 'own'
    const newName = isRenamed(feed, listing) ? listing.title : null
    if (newName === null && (sharesPost(feed, screened) || listing.posts.length === 0)) return 'own'
    if (isVerified(feed, newName, this.needs.clock.now())) return 'own'
    return (await compareSource(this.needs, feed, listing)).finding === 'related' ? 'own' : 'unverified'
  }

  private screenOtherRoute(feed: FeedRecord, screened: Screened): Screening {
    const { batch, speaker, fresh, isSourceVerified } = screened
    const { catalogue, clock } = this.needs
    // A web archive's copy from before the blog was last seen cannot be a later owner's.
    if ((batch.servedAt ?? Infinity) <= (feed.lastSuccessAt ?? 0) || fresh.length === 0) return 'own'
    // Only a sync server's posts can show that a blog which Homing cannot reach is back.
    if (batch.round && openDispute(catalogue, feed)) return isSourceVerified ? 'own' : 'unverified'
    if (isInDispute(this.needs.catalogue, feed)) return 'stranger'
    if (isSourceVerified) return 'own'
    if (speaker === 'relay' && doubtfulPosts(catalogue, feed, batch, fresh).length > 0) return 'unverified'
    if (feed.ownership.isVouchedFor && !(batch.round && hasOnlyRelayedSinceMove(catalogue, feed))) return 'own'
    // A sync server keeps a stranger's posts beside the blog's, so a shared post proves nothing there.
    if (batch.round) return this.peekedIn.get(batch.round)?.get(feed.id) === 'own' ? 'own' : 'unverified'
    const isTied = sharesPost(feed, screened) || batch.isNearStoredPosts === true
    return isTied || isWithin(this.peekedAt.get(feed.id), PEEK_LIFE, clock.now()) ? 'own' : 'unverified'
  }

  async verify(feed: FeedRecord, listing: SourceListing, requestOptions: RequestOptions): Promise<Verification> {
    const { catalogue, clock } = this.needs
    if (listing.hasStoredPost || feed.ownership.isVouchedFor) return 'own'
    const comparison = await compareSource(this.needs, feed, listing)
    if (comparison.finding === 'related') return 'own'
    const newName = comparison.finding === 'renamed' ? listing.title : null
    if (listing.posts.length === 0) return newName === null ? 'own' : this.holdBack(feed, listing, comparison)
    if (!feed.failure && isVerified(feed, newName, clock.now())) return 'own'
    const verdict =
      newName === null
        ? await askSite(this.needs, feed, comparison.old, listing, requestOptions)
        : await askRenamedSite(
            this.needs,
            feed,
            { stored: comparison.old.posts, offers: listing.posts },
            newName,
            requestOptions,
          )
    if (verdict === 'stranger') return this.holdBack(feed, listing, comparison)
    if (verdict === 'interrupted') return verdict
    this.peekedAt.set(feed.id, clock.now())
    await catalogue.record((tx) => updateOwnership(tx, feed, { verifiedAt: clock.now(), verifiedName: listing.title }))
    return verdict
  }

  async verifySource(feed: FeedRecord, { batch, speaker, fresh }: Unverified): Promise<SourceVerdict> {
    const { articles, catalogue, clock, peek } = this.needs
    const requestOptions = { priority: 'background' } as const
    const { round } = batch
    const isUnreachable =
      round && (this.peekedIn.get(round)?.get(feed.id) === 'unreachable' || isOffLimits(feed, batch))
    const listing = isUnreachable ? null : await peek(feed, requestOptions)
    if (listing === 'interrupted') return { verdict: listing, withheld: [] }
    if (round && !listing) {
      this.recordPeek(round, feed, 'unreachable')
      return this.verifyUnreachable(feed, { batch, speaker, fresh })
    }
    let verdict: Verification = 'own'
    if (listing) verdict = await this.verify(feed, listing, requestOptions)
    // The feed lists nothing, so check the site itself before trusting posts from its pages.
    else if (speaker === 'site') {
      const posts = batch.items.map((post) => ({ ...post, words: null }))
      verdict = await askSite(this.needs, feed, await knownFeed(this.needs, feed), { posts }, requestOptions)
    }
    if (verdict === 'stranger' && listing) await recordStrangerFailure(this.needs, feed)
    if (verdict !== 'own') return { verdict, withheld: [] }

    this.peekedAt.set(feed.id, clock.now())
    if (round) this.recordPeek(round, feed, 'own')
    // Confirm the posts stored so far. Otherwise a busy feed would soon share only unconfirmed ones, and seem to have
    // rolled over.
    if (listing?.posts.length)
      await catalogue.record((tx) => updateOwnership(tx, feed, { confirmedId: articles.totals.lastId }))
    const doubtful = speaker === 'relay' ? doubtfulPosts(catalogue, feed, batch, fresh) : []
    return { verdict, withheld: unlistedIn(listing, doubtful), sourceLength: listing?.posts.length }
  }

  private async verifyUnreachable(feed: FeedRecord, unverified: Unverified): Promise<SourceVerdict> {
    const finding = await this.unreachable.judge(feed, unverified)
    if (finding === 'interrupted') return { verdict: finding, withheld: [] }
    const { withheld, stranger } = finding
    if (stranger) {
      const posts = stranger.posts.map((post) => ({ ...post, words: null }))
      const listing = { url: feed.url, title: '', uid: null, posts }
      await this.holdBack(feed, listing, await compareSource(this.needs, feed, listing), stranger.foundBy)
      await recordStrangerFailure(this.needs, feed)
    }
    return { verdict: 'own', withheld }
  }

  private holdBack(
    feed: FeedRecord,
    listing: SourceListing,
    comparison: Comparison,
    foundBy?: MoveRecord['foundBy'],
  ): Promise<'stranger'> {
    this.peekedAt.delete(feed.id)
    return holdBack(this.needs, feed, listing, comparison, foundBy)
  }

  private recordPeek(round: object, { id }: FeedRecord, result: 'own' | 'unreachable'): void {
    this.peekedIn.set(round, (this.peekedIn.get(round) ?? new Map()).set(id, result))
  }
}
