import type { ArticleId, FeedId } from '../../shared/model'
import type { RequestOptions } from '../http/model'
import type { PostSite } from '../storage/articles/standalone'
import type { Transaction } from '../storage/catalogue/catalogue'
import type { FeedRecord } from '../storage/catalogue/records'
import type { IncomingPost } from './batch'
import type { ComparedPost } from './identity/compare-posts'
import type { Origin, OriginRules } from './origins'

export interface BatchPost extends IncomingPost {
  /** The post arrives read: it is read on the sync server or in the imported file, or is among a page's old posts. */
  read?: boolean
  /** The sort time for an undated post that is known to be old. */
  sortsAt?: number
  /** Where it came from, in a batch that has no subscription. */
  site?: PostSite
  /** When a sync server fetched it, by that server's clock. */
  fetchedAt?: number
  /** The imported file marks the text as a summary. */
  isSummary?: boolean
}

/** A source's own metadata, and every post that it lists now. */
export interface SourceListing {
  /** Where it was served from, after any redirects. */
  url: string
  title: string
  uid: string | null
  posts: ComparedPost[]
  /** A followed page, or one of its next pages, lists a stored post. */
  hasStoredPost?: boolean
}

/** The posts to be ingested, and facts about them. Their origin decides what may be done with them. */
export interface Batch {
  /** The subscription as it was when the posts were asked for; `null` for articles that have none. */
  feed: Pick<FeedRecord, 'id' | 'url'> | null
  /** In the source's order, which is newest first. */
  items: BatchPost[]
  /** The batch is only part of what the source lists, so a missing post means nothing. */
  truncated: boolean
  /** A text that was read from the post's own page has no fuller one to fetch. */
  readFrom: 'feed' | 'pages'
  /** The page of older posts that a feed declares, where the search for a gap begins. */
  olderUrl?: string | null
  /**
   * The address that served the posts, if not the feed's. It decides whether their links to private addresses are
   * allowed.
   */
  servedBy?: string
  /** When the site served them, if that was not just now: the time of a web archive's capture. */
  servedAt?: number
  /**
   * Identifies one round of a sync server or other relay. Batches with the same object share one check of the source.
   */
  round?: object
  /** The address that the relay fetched them from, if the subscription has moved since. */
  formerUrl?: string
  /** Set when the batch comes from the subscription's own source. */
  listing?: SourceListing
  /** How many posts the source lists, if it was asked on a sync server's behalf. */
  sourceLength?: number
  /** The posts were found through a list or a feed page that also has stored posts. */
  isNearStoredPosts?: boolean
  /** The posts are a newly connected source's backlog, so they cause no notifications. */
  isBacklog?: boolean
  /** The list's links are new, as after a redesign, so any trait of a stored post may have changed. */
  isRelinked?: boolean
  /** Maps the old addresses of stored posts to their new ones. */
  newLinks?: Map<string, string>
}

export interface Stored {
  kind: 'stored'
  /** The article id of each post, in the batch's order; `null` for a duplicate within the batch. */
  ids: (ArticleId | null)[]
  added: ArticleId[]
}

export type Ingested =
  | Stored
  /** Some or all of the posts are a stranger's, and were not stored. `ids` has the articles of the others. */
  | { kind: 'stranger'; ids: (ArticleId | null)[] }
  /** The subscription has moved or gone since the posts were asked for, and nothing was stored. */
  | { kind: 'outdated' }
  /**
   * Nothing was stored, because the site may have a new owner. A source's driver should call `StrangerCheck.verify`
   * next. For other origins, ingest's own check was interrupted, and the caller should retry later.
   */
  | { kind: 'unverified'; ids: (ArticleId | null)[] }

export interface Unverified {
  batch: Batch
  speaker: OriginRules['speaker']
  /** The batch's posts that are not stored. */
  fresh: BatchPost[]
}

export interface Screened extends Unverified {
  /** `verifySource` has just passed this batch. */
  isSourceVerified: boolean
  /** The lowest id among the stored articles that are clearly in the batch too. */
  oldestShared: ArticleId | null
}

export type Screening = 'own' | 'stranger' | 'unverified'
export type Verification = 'own' | 'stranger' | 'interrupted'

export interface SourceVerdict {
  verdict: Verification
  /** Posts that the relay may have fetched while a stranger had the address, although the others are the blog's. */
  withheld: BatchPost[]
  /** How many posts the source lists, if it could be read. */
  sourceLength?: number
}

/**
 * Detects that a blog's domain has a new owner. If a `verify` method finds a stranger, it records a suggestion for the
 * user.
 */
export interface StrangerCheck {
  /** Decides from stored data alone, with no network request. */
  screen(feed: FeedRecord, screened: Screened): Promise<Screening>
  /** Judges what the source lists, and may ask its site for the stored posts. */
  verify(feed: FeedRecord, listing: SourceListing, requestOptions: RequestOptions): Promise<Verification>
  /** For posts that came by another route: asks the source what it lists, and judges that. */
  verifySource(feed: FeedRecord, unverified: Unverified): Promise<SourceVerdict>
}

/**
 * The only way to store posts. `record` lets the caller write to the catalogue in ingest's own transaction, while the
 * feed is still locked.
 */
export type Ingest = (
  batch: Batch,
  origin: Origin,
  record?: (tx: Transaction, stored: Stored) => void,
) => Promise<Ingested>

/** A new article that the user asked to be told of. */
export interface Announcement {
  feedId: FeedId
  feedTitle: string
  articleId: ArticleId
  title: string
}
