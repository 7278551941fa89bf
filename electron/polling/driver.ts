import type { SourceListing } from '../articles/ingest-model'
import type { RequestOptions } from '../http/model'
import type { LookParts } from '../rediscovery/look'
import type { Strangers } from '../rediscovery/strangers'
import type { BackgroundWork } from '../runtime/background-work'
import type { Secrets } from '../runtime/secrets'
import type { StatusBoard } from '../runtime/status-board'
import type { Visitor, VisitorParts } from '../sources/discovery/visitor'
import type { ListNeeds } from '../sources/page/find-list'
import type { readPolled } from '../sources/read-polled'
import type { ArticleStore } from '../storage/article-store'
import type { Failure } from '../storage/catalogue/records'
import type { Source, SubscriptionTo } from '../storage/catalogue/sources'
import type { Ingest } from '../articles/ingest'
import type { Remote } from '../workers/remote'

export type PeekParts = VisitorParts & ListNeeds & { articles: ArticleStore }

export type PollParts = LookParts &
  PeekParts & {
    ingest: Ingest
    strangers: Strangers
    secrets: Secrets
    reading: Remote<{ readPolled: typeof readPolled }>
    status: StatusBoard
    background: BackgroundWork
  }

export interface CheckOptions {
  requestOptions: RequestOptions
  visitor: Visitor
  /** Called when the source's own reply is in. */
  onReply: () => void
}

/** How one check of a source ended. */
export type Outcome =
  /** Offline, stopped, or the feed moved meanwhile. Nothing was learnt. */
  | { kind: 'interrupted' }
  /** No request was sent, because of its host's `Retry-After`. It does not count as a failure. */
  | { kind: 'held'; until: number }
  | { kind: 'failed'; failure: Failure; retryAt?: number | null }
  | { kind: 'unchanged' }
  | { kind: 'delivered' }
  | { kind: 'moved' }

/** Checks the sources of one kind. The parts that need no network are in `SOURCE_KINDS`. */
export interface Driver<Of extends Source = Source> {
  /** Fetches the source, stores its posts, and records the outcome. */
  check(parts: PollParts, feed: SubscriptionTo<Of>, options: CheckOptions): Promise<Outcome>
  /** Runs after the check and any look. `looker` is given if it has just looked for a new address. */
  afterCheck?(parts: PollParts, feed: SubscriptionTo<Of>, looker: Visitor | null, signal?: AbortSignal): Promise<void>
  /** What the source lists now, without storing it; `null` if it lists nothing. */
  peek(
    parts: PeekParts,
    feed: SubscriptionTo<Of>,
    options: RequestOptions,
  ): Promise<SourceListing | 'interrupted' | null>
}
