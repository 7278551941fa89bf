import type { EngineEvent } from '../../shared/events'
import type { FeedLocks } from '../articles/feed-locks'
import type { classifyPosts } from '../articles/identity/classify-posts'
import type { matchPosts } from '../articles/identity/match-posts'
import type { Ingest } from '../articles/ingest'
import type { SourceListing } from '../articles/ingest-model'
import type { HttpClient } from '../http/http-client'
import type { BackgroundWork } from '../runtime/background-work'
import type { Clock } from '../runtime/clock'
import type { Log } from '../runtime/log'
import type { Secrets } from '../runtime/secrets'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import type { Proposal } from '../subscriptions/moves/moves'
import type { Remote } from '../workers/remote'
import type { SyncBackend } from './backend/model'
import type { replyJobs } from './reply-jobs'

export interface SyncParts extends Pick<Stores, 'catalogue' | 'articles'> {
  ingest: Ingest
  locks: FeedLocks
  http: HttpClient
  reading: Remote<typeof replyJobs & { classifyPosts: typeof classifyPosts; matchPosts: typeof matchPosts }>
  clock: Clock
  secrets: Secrets
  log: Log
  background: BackgroundWork
  /** A host's IP addresses. */
  resolve(host: string): Promise<string[]>
  /** What the feed's own address lists now; `null` if it lists nothing. */
  peek(feed: FeedRecord): Promise<SourceListing | 'interrupted' | null>
  emit(event: EngineEvent): void
  applyMove(proposal: Proposal): Promise<unknown>
}

/** What the steps of one round, or one sending of marks, work with. */
export interface Session extends SyncParts {
  backend: SyncBackend
  /** Called between steps. It sends the marks that were made meanwhile, and throws once the round has been stopped. */
  checkpoint(): Promise<void>
  /** Asks for another round soon, for a change that has to wait a little. */
  scheduleRound(): void
}
