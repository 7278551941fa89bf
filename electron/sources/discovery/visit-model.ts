import type { Words } from '../../../shared/translate'
import type { ComparedPost } from '../../articles/identity/compare-posts'
import type { Answer, HttpFailure, Route, Validators } from '../../http/model'
import type { PolledFeed } from '../../articles/batch'
import type { Page } from './model'

export type ProfilePost = ComparedPost

/** The parts of a feed that are needed to compare it with another. */
export interface FeedProfile {
  title: string
  uid: string | null
  /** `itunes:new-feed-url`. */
  pointsTo: string | null
  /** In the feed's order. */
  posts: ProfilePost[]
}

/** What a fetched document turned out to be. */
export type Sight =
  | { kind: 'feed'; profile: FeedProfile }
  | { kind: 'page'; page: Page }
  /** An XML redirect. */
  | { kind: 'moved'; url: string }
  | { kind: 'unreadable'; message: Words }

/** A cached visit, as stored in the catalogue. */
export interface VisitMemory {
  validators: Validators
  sight: Sight
  /** When it was last fetched in full, and not answered with a 304. */
  readAt: number
}

/** A feed as it was just fetched, so that subscribing or moving to it need not fetch it again. */
export interface Delivery {
  feed: PolledFeed
  answer: Answer
  bodyHash: string
}

interface Arrived extends Route {
  /** The address to keep: the one asked for, or the end of its permanent redirects. */
  url: string
}

export type FeedVisit = Arrived & { kind: 'feed'; profile: FeedProfile; delivery: Delivery | null }
export type PageVisit = Arrived & { kind: 'page'; page: Page }
export interface FailedVisit {
  kind: 'failed'
  url: string
  message: string
  detail: string | null
  /** `null` if a reply arrived but could not be read. */
  failure: HttpFailure | null
}

export type Visit = FeedVisit | PageVisit | FailedVisit
