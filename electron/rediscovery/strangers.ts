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
import { previewOf } from '../sources/discovery/profile'
import { siteOf } from '../http/addresses'
import { Visitor } from '../sources/discovery/visitor'
import type { CatalogueView, Transaction } from '../storage/catalogue/catalogue'
import { unmoved } from '../storage/catalogue/feeds'
import type { MoveEvidence } from '../storage/catalogue/move-records'
import type { FeedRecord, MoveRecord, Ownership } from '../storage/catalogue/records'
import { standInOf } from '../storage/catalogue/sources'
import { type KnownFeed, knownFeed } from '../subscriptions/moves/known-feed'
import { movesOf, suggest } from '../subscriptions/moves/moves'
import { mayBeStranger, strangerRejections } from '../subscriptions/moves/past-moves'
import { failureFrom } from '../subscriptions/poll-failures'
import { comparableTitle } from '../text/comparable'
import { beforeTagline, isSameName } from './feed-titles'
import { judge } from './judge'
import { askForHeldPages, type HeldAndOffered, isOnOwnSite, searchSiteList } from './lost-posts'
import { disownRelayed, doubtfulPosts, unlistedIn } from './relayed-posts'
import { isOffLimits, openDispute, UnreachableFeeds, type UnreachableNeeds } from './unreachable-feeds'

export type StrangerNeeds = UnreachableNeeds & {
  /** What the subscription's own address lists now; `null` if it lists nothing. */
  peek(feed: FeedRecord, requestOptions: RequestOptions): Promise<SourceListing | 'interrupted' | null>
}

/** How long the finding that a rolled-over source is still the same blog holds. */
const VERDICT_LIFE = WEEK
/** How long posts from a site's pages are trusted after its source was last checked. */
const PEEK_LIFE = HOUR

interface Comparison {
  old: KnownFeed
  evidence: MoveEvidence
  finding: 'related' | 'renamed' | 'unrelated'
}

const isWithin = (time: number | null | undefined, life: number, now: number): boolean =>
  typeof time === 'number' && Math.abs(now - time) < life

const isRenamed = (feed: FeedRecord, { title }: SourceListing): boolean =>
  feed.title !== '' && title !== '' && !isSameName(feed.title, title)

const sharesPost = ({ ownership }: FeedRecord, { oldestShared }: Screened): boolean =>
  oldestShared !== null && oldestShared <= (ownership.confirmedId ?? Infinity)

/** A move is vouched for until the source next delivers, which one that Homing cannot reach never does. */
function hasOnlyRelayedSinceMove(catalogue: CatalogueView, { id, failure, newestPostAt }: FeedRecord): boolean {
  const move = movesOf(catalogue, id).findLast(({ status }) => status === 'applied')
  return failure !== null && newestPostAt !== move?.undo?.fields.newestPostAt
}

function updateOwnership(tx: Transaction, feed: FeedRecord, learnt: Partial<Ownership>): void {
  const current = unmoved(tx, feed)
  if (current) tx.feeds.update(feed.id, { ownership: { ...current.ownership, ...learnt } })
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
 * feed id with what Homing holds, and either has lost the held posts, or has another name and does not show them.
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
    if (feed.ownership.isVouchedFor || listing.hasHeldPost) return 'own'
    const newName = isRenamed(feed, listing) ? listing.title : null
    if (newName === null && (sharesPost(feed, screened) || listing.posts.length === 0)) return 'own'
    if (isVerified(feed, newName, this.needs.clock.now())) return 'own'
    return (await this.compare(feed, listing)).finding === 'related' ? 'own' : 'unverified'
  }

  private screenOtherRoute(feed: FeedRecord, screened: Screened): Screening {
    const { batch, speaker, fresh, isSourceVerified } = screened
    const { catalogue, clock } = this.needs
    // A web archive's copy from before the blog was last seen cannot be a later owner's.
    if ((batch.servedAt ?? Infinity) <= (feed.lastSuccessAt ?? 0) || fresh.length === 0) return 'own'
    // Only a sync server's posts can show that a blog which Homing cannot reach is back.
    if (batch.round && openDispute(catalogue, feed)) return isSourceVerified ? 'own' : 'unverified'
    if (this.isInDispute(feed)) return 'stranger'
    if (isSourceVerified) return 'own'
    if (speaker === 'relay' && doubtfulPosts(catalogue, feed, batch, fresh).length > 0) return 'unverified'
    if (feed.ownership.isVouchedFor && !(batch.round && hasOnlyRelayedSinceMove(catalogue, feed))) return 'own'
    // A sync server keeps a stranger's posts beside the blog's, so a shared post proves nothing there.
    if (batch.round) return this.peekedIn.get(batch.round)?.get(feed.id) === 'own' ? 'own' : 'unverified'
    const isTied = sharesPost(feed, screened) || batch.isNearHeldPosts === true
    return isTied || isWithin(this.peekedAt.get(feed.id), PEEK_LIFE, clock.now()) ? 'own' : 'unverified'
  }

  async verify(feed: FeedRecord, listing: SourceListing, requestOptions: RequestOptions): Promise<Verification> {
    const { catalogue, clock } = this.needs
    if (listing.hasHeldPost || feed.ownership.isVouchedFor) return 'own'
    const comparison = await this.compare(feed, listing)
    if (comparison.finding === 'related') return 'own'
    const newName = comparison.finding === 'renamed' ? listing.title : null
    if (listing.posts.length === 0) return newName === null ? 'own' : this.holdBack(feed, listing, comparison)
    if (!feed.failure && isVerified(feed, newName, clock.now())) return 'own'
    const verdict =
      newName === null
        ? await this.askSite(feed, comparison.old, listing, requestOptions)
        : await this.askRenamedSite(
            feed,
            { held: comparison.old.posts, offers: listing.posts },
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
      verdict = await this.askSite(feed, await knownFeed(this.needs, feed), { posts }, requestOptions)
    }
    if (verdict === 'stranger' && listing) await this.recordFailure(feed)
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
      await this.holdBack(feed, listing, await this.compare(feed, listing), stranger.foundBy)
      await this.recordFailure(feed)
    }
    return { verdict: 'own', withheld }
  }

  private recordPeek(round: object, { id }: FeedRecord, result: 'own' | 'unreachable'): void {
    this.peekedIn.set(round, (this.peekedIn.get(round) ?? new Map()).set(id, result))
  }

  /** Records the failure as a poll would. Homing polls a failing feed itself, even if a sync server brings its posts. */
  private async recordFailure(feed: FeedRecord): Promise<void> {
    const { catalogue, clock } = this.needs
    const failure = { ...failureFrom({ problem: 'stranger' }), since: feed.failure?.since ?? clock.now(), count: 1 }
    await catalogue.record((tx) => unmoved(tx, feed) && tx.feeds.update(feed.id, { failure }))
  }

  /**
   * Decides who owns a source that has the old name and none of the old posts, by looking for those posts on its site.
   */
  async askSite(
    feed: FeedRecord,
    { posts: held }: Pick<KnownFeed, 'posts'>,
    { posts: offers }: Pick<SourceListing, 'posts'>,
    requestOptions: RequestOptions,
  ): Promise<Verification> {
    const asking = { requestOptions, login: feed.credentials }
    const visitor = new Visitor(this.needs, { ...asking, remember: false })
    const { kind: pages } = await askForHeldPages(visitor, feed, { held, offers })
    if (pages === 'kept' || pages === 'interrupted') return pages === 'kept' ? 'own' : pages
    const isDisputed = this.isInDispute(feed)
    // A known stranger's list is read again only when the reader asks for a check.
    if (isDisputed && requestOptions.priority !== 'user') return 'stranger'
    const hasFailedForAWeek = feed.failure !== null && this.needs.clock.now() - feed.failure.since >= WEEK
    const isOwn = (post: HeldAndOffered['held'][number]): boolean => isOnOwnSite(feed, post)
    // A link blog has no pages of its own to check, so its list is read only if there is a second sign of a new owner.
    const isChangedLinkBlog = pages === 'none' && (hasFailedForAWeek || (!held.some(isOwn) && offers.every(isOwn)))
    const wasUndone = movesOf(this.needs.catalogue, feed.id).some(
      ({ status, from, to }) => status === 'undone' && from === feed.url && to === feed.url,
    )
    if (pages !== 'lost' && !isChangedLinkBlog && !isDisputed) return 'own'
    const { found } = await searchSiteList(this.needs, feed, { held, offers }, asking)
    if (found === 'has-held' || found === 'interrupted') return found === 'has-held' ? 'own' : found
    return found === 'ends' || (pages === 'lost' && hasFailedForAWeek) || isDisputed || wasUndone ? 'stranger' : 'own'
  }

  /**
   * Decides who owns a source with a new name and none of the old posts. A renamed blog still shows the held posts
   * under its new name, or lists them with the new ones.
   */
  private async askRenamedSite(
    feed: FeedRecord,
    posts: HeldAndOffered,
    newName: string,
    requestOptions: RequestOptions,
  ): Promise<Verification> {
    if (this.isInDispute(feed) && requestOptions.priority !== 'user') return 'stranger'
    const asking = { requestOptions, login: feed.credentials }
    const pages = await askForHeldPages(new Visitor(this.needs, { ...asking, remember: false }), feed, posts)
    if (pages.kind === 'interrupted') return pages.kind
    const name = comparableTitle(beforeTagline(newName))
    if (pages.kind === 'kept' && name !== '' && comparableTitle(pages.pageTitle).includes(name)) return 'own'
    const { found, hasOffers } = await searchSiteList(this.needs, feed, posts, asking)
    if (found === 'interrupted') return found
    return found === 'has-held' && hasOffers ? 'own' : 'stranger'
  }

  /**
   * Whether the source has stopped giving the blog's posts, and a move to a stranger there is suggested or was
   * rejected.
   */
  private isInDispute(feed: FeedRecord): boolean {
    if (!feed.failure || standInOf(feed)) return false
    const sites = new Set([feed.url, feed.homepage].map(siteOf))
    const replacesSource = ({ from, to, situation }: MoveRecord): boolean =>
      from === feed.url && (situation === 'points' || sites.has(siteOf(to)))
    // A rejection from before the feed last worked no longer counts.
    const isOpen = ({ status, at }: MoveRecord): boolean =>
      status === 'suggested' || (status !== 'applied' && (at >= (feed.lastSuccessAt ?? 0) || failsAsStranger(feed)))
    return movesOf(this.needs.catalogue, feed.id).some(
      (move) => move.evidence && mayBeStranger(move.evidence) && replacesSource(move) && isOpen(move),
    )
  }

  private async compare(feed: FeedRecord, listing: SourceListing): Promise<Comparison> {
    const old = await knownFeed(this.needs, feed, feed.ownership.confirmedId)
    const { evidence } = judge({ ...old, situation: 'broken' }, { ...listing, pointsTo: null, url: feed.url })
    const isRelated = evidence.neverRead || evidence.shared > 0 || evidence.sameId
    return { old, evidence, finding: isRelated ? 'related' : isRenamed(feed, listing) ? 'renamed' : 'unrelated' }
  }

  /** Keeps a stranger's posts out, and suggests accepting them, unless the reader has already rejected that site. */
  private async holdBack(
    feed: FeedRecord,
    listing: SourceListing,
    { old, evidence }: Comparison,
    foundBy?: MoveRecord['foundBy'],
  ): Promise<'stranger'> {
    this.peekedAt.delete(feed.id)
    await disownRelayed(this.needs.articles, feed, listing)
    if (listing.posts.length > 0)
      await this.needs.catalogue.record((tx) =>
        updateOwnership(tx, feed, { stranger: { leftAt: null }, verifiedAt: null, isVouchedFor: false }),
      )
    const isRejected = strangerRejections(movesOf(this.needs.catalogue, feed.id), [listing.url]).length > 0
    // An empty feed gives nothing to suggest. It still counts as a stranger, so that its title does not replace the
    // stored one.
    if (listing.posts.length === 0 || isRejected) return 'stranger'
    await suggest(this.needs, {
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
}

const failsAsStranger = ({ failure }: FeedRecord): boolean =>
  failure !== null && ['stranger', 'leads-elsewhere'].includes(failure.cause.problem)
