import type { ArticleId, FeedId, FolderId, FullTextMode, Move } from '../../../shared/model'
import type { ArchiveProgress, PageProblem } from '../../../shared/backfill'
import type { FeedHints, Unreadable } from '../../feed/model'
import type { StoredCredentials } from '../../http/credentials'
import type { HttpFailure } from '../../http/model'
import type { AttemptRecord, MoveCause, MoveEvidence, MoveSource, Situation } from './move-records'
import type { Coverage } from './coverage-record'
import type { Source } from './sources'

/** Why a poll failed. */
export type Cause =
  | HttpFailure
  | { problem: 'unreadable'; why: Unreadable['problem'] }
  | { problem: 'leads-elsewhere'; url: string }
  /** The address gives someone else's feed. */
  | { problem: 'stranger' }
  /** The feed was cut short, and its whole posts were stored. */
  | { problem: 'posts-missing' }
  /** A followed page gave no posts. */
  | { problem: 'page'; why: PageProblem }
  | { problem: 'job-died' }
  | { problem: 'job-overran'; seconds: number }
  | { problem: 'fault'; detail: string }

export interface Failure {
  cause: Cause
  /**
   * Decides when to look for a new address: `gone` at once, `trouble` after three in a row, `throttled` after a week.
   */
  kind: 'gone' | 'trouble' | 'throttled'
}

export type FailureRun = Failure & { since: number; count: number }

/** Reading a blog from its first post. */
export interface Pace {
  everyDays: number
  servedAt: number
  /**
   * The posts served so far, in order. A date could not mark the position, since an archive crawl adds older posts
   * later.
   */
  served: ArticleId[]
  /** The mark that the last served post had before it was served. */
  lastWas: 'unread' | 'read' | 'set-aside'
  /** Those of the posts that were set aside which the user had marked unread. */
  markedByReader: ArticleId[]
}

/** Where the subscription is. Written by subscriptions/: adding, editing, moving and unsubscribing. */
interface Place {
  id: FeedId
  url: string
  addresses: { url: string; since: number }[]
  homepage: string
  homepageSource: 'user' | 'feed' | 'opml' | 'root'
  /** The homepage that OPML gave, which is still worth a look after the feed names its own. */
  importedHomepage: string | null
  /** Set once unsubscribed or merged into another. The record stays for Undo and for starred articles. */
  removed: { at: number; why: 'unsubscribed' | 'merged' } | null
}

/** The user's settings for the feed. Written by subscriptions/. */
interface Choices {
  customTitle: string | null
  folderId: FolderId | null
  intervalMinutes: number | null
  paused: boolean
  fullText: FullTextMode
  notify: boolean
  /** Absent until the user says to keep a silent feed. */
  mayBeSilent?: boolean
  keepEpisodes?: number
  /** The episodes that `keepEpisodes` saved, and so may remove again. */
  autoSaved?: number[]
  quiet?: boolean
  /** Its unread posts are marked read once they are this old. */
  lapseDays?: number | null
  credentials: StoredCredentials | null
}

/** The source's own metadata. Written by its driver. */
interface SelfDescription {
  title: string
  ownLink: string | null
  uid: string | null
  /** `itunes:new-feed-url`. */
  pointsTo: string | null
  hints: FeedHints
  maxAgeMinutes: number | null
  /** Its last delivery had no posts. */
  isEmpty?: boolean
  /** Pictures that may be its icon, best first. */
  iconChoices: string[]
}

/** Written by downloads/icons.ts. */
interface StoredIcon {
  icon: string | null
  iconTriedAt: number | null
}

/** Statistics of its posts. Written by ingest. */
interface PostFacts {
  newestPostAt: number | null
  /** When a poll last brought a post, whatever date that post bore. */
  lastArrivalAt: number | null
  /** The times for which every post is stored. `null` until it has had a post. */
  coverage: Coverage | null
  /** The fraction of its recent posts that were excerpts. */
  excerptShare: number
  /** Comparing a post with its page showed that the feed has only summaries, although they look like whole posts. */
  givesSummaries?: boolean
  /** When that comparison was last considered. */
  pageTriedAt?: number
}

/** The results of its checks. Written by polling/record-check.ts; other code only changes `nextCheckAt`. */
interface CheckState {
  lastCheckedAt: number | null
  lastSuccessAt: number | null
  nextCheckAt: number
  /** From `Retry-After`. */
  holdUntil: number | null
  /** The latest changes-list entry that was acted on. */
  lastPingAt: number | null
  failure: FailureRun | null
}

/** The search for a new address. Written by rediscovery/look.ts. */
interface LookState {
  onceListed: boolean
  lastLookAt: number | null
  nextLookAt: number
  /** Looks made since the feed began to fail. */
  fruitlessLooks: number
  tried: AttemptRecord[]
}

/** What is known of whether the site still has the same owner. */
export interface Ownership {
  /**
   * The highest article id when the source was last confirmed to be the blog. Later articles came by other routes, and
   * prove nothing.
   */
  confirmedId: ArticleId | null
  /** When a source that shared no post was found to be the same blog. */
  verifiedAt: number | null
  /** The source's title at that time. */
  verifiedName?: string
  /** Set once a stranger has been found at its address, unless the user accepts it. `leftAt`: when the blog next delivered. */
  stranger?: { leftAt: number | null }
  /** The user has just chosen this address, or the feed has just moved to it, so its next delivery is not checked. */
  isVouchedFor: boolean
}

/** A subscription: the user's choices, a source, and what Homing has learnt, in groups by the code that writes them. */
export interface FeedRecord extends Place, Choices, SelfDescription, StoredIcon, PostFacts, CheckState, LookState {
  source: Source
  ownership: Ownership
  /** Written by backfill/. Absent until older posts are asked for. */
  archive?: ArchiveRecord
  /** Written by articles/pace.ts. */
  pace?: Pace | null
  /** Its host, if that has answered from a private network. Written by web-archive/intranet-hosts.ts. */
  intranetHost?: string
}

export interface MoveRecord extends Omit<Move, 'feedTitle' | 'reason'> {
  /** What the new address gives, if not a feed. */
  toKind?: Source['kind']
  cause?: MoveCause | null
  source?: MoveSource | 'sync'
  /** Where the homepage redirected when the feed did. */
  homepage?: string
  situation: Situation | 'edited'
  /** Set if Homing could not read the feed, and found a stranger by a sync server's posts or by the site's pages. */
  foundBy?: 'posts' | 'pages'
  /** Whether the old address still gave a feed. */
  oldWorked: boolean
  evidence: MoveEvidence | null
  /** The page on which the new address was found; it becomes the homepage. */
  listedOn: string | null
  /** Set when the move is applied: the fields that it overwrote, and the latest batch number at the time. */
  undo: {
    fields: Partial<FeedRecord>
    fromKind: Source['kind']
    arrival: number
    merge: { absorbedId: FeedId } | null
  } | null
}

/** A host that asked, by `Retry-After`, to be left alone. */
export interface HostHold {
  id: string
  until: number
}

export interface ArchiveRecord extends ArchiveProgress {
  /** Names the crawl in the articles store. */
  startedAt: number
  /**
   * The date of the newest stored post when the crawl began. Anything newer arrives unread, even if the crawl finds it.
   */
  newestPostAt: number | null
}
