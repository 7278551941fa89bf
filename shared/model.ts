import type { DeadLinksProgress } from './web-archive'
import type { NotesFolderState } from './highlights'
import type { ArchiveProgress, Gap, StandIn } from './backfill'
import type { Overlap } from './overlaps'
import type { ReadingPlace } from './reading'
import type { Span } from './text-quote'
import type { Language } from './translate'

/** Times are milliseconds since the epoch. Ids are opaque, and survive a move. */
export type FeedId = number
export type ArticleId = number
export type FolderId = number
export type MoveId = number
export type TagId = number

/** The `feedId` of an article that has no subscription. */
export const NO_FEED: FeedId = 0

export type FullTextMode = 'automatic' | 'always' | 'never'

/** Where a subscription's posts are read from: its feed, or the site's pages. */
export type Source = 'feed' | 'page'

export interface Feed {
  id: FeedId
  title: string
  url: string
  source: Source
  standIn: StandIn | null
  archive: ArchiveProgress
  /** The open gaps whose notice has not been dismissed, oldest first. */
  gapsToShow: Gap[]
  homepage: string
  unread: number
  /** A sentence for the reader; `null` while the feed works. */
  error: string | null
  /** `null` while the feed is paused. */
  nextCheckAt: number | null
  folderId: FolderId | null
  /** An address that loads offline. */
  icon: string | null
  paused: boolean
  /** It stays out of Today, All unread and notifications. A quiet folder does the same for all that it holds. */
  quiet: boolean
  /** While it is read from its first post: the days from one post to the next. */
  paceDays: number | null
  attention: 'failing' | 'suggestion' | 'silent' | null
  /** The date of a silent feed's last post. */
  silentSince?: number
  needsPassword: boolean
}

/** One visit to a page or feed in search of a new address. */
export interface Attempt {
  url: string
  outcome: string
}

export interface FeedDetails extends Feed {
  /** The publisher's title, which `title` repeats unless the user renamed the feed. */
  publisherTitle: string
  /** The status code or network error behind `error`. */
  errorDetail: string | null
  failingSince: number | null
  lastCheckedAt: number | null
  newestPostAt: number | null
  /** Why the next check falls when it does, as a sentence. */
  scheduleReason: string
  intervalMinutes: number | null
  fullText: FullTextMode
  notify: boolean
  mayBeSilent: boolean
  keepEpisodes: number
  lapseDays: number | null
  username: string | null
  /** The origin that asks for a password, or else the one that has it or would get it. */
  passwordOrigin: string
  lastLookAt: number | null
  nextLookAt: number | null
  tried: Attempt[]
  /** The open gaps, oldest first. */
  gaps: Gap[]
  /** Oldest first; the last is the present address. */
  addresses: { url: string; since: number }[]
}

export interface Folder {
  id: FolderId
  name: string
  parentId: FolderId | null
  quiet?: boolean
}

export interface Counts {
  /** Unread articles published since local midnight. */
  today: number
  unread: number
  starred: number
  saved: number
  later: number
  /** For counting the rows of a folder, or of any other set of feeds. Absent if no unread story has two copies. */
  overlaps?: Overlap[]
}

/** A run of text that a search did or did not match. */
export interface Fragment {
  text: string
  match: boolean
}

export interface ArticleSummary {
  id: ArticleId
  feedId: FeedId
  /** Given here because a starred article outlives its subscription. */
  feedTitle: string
  title: string
  url: string | null
  publishedAt: number
  /** In the list of Later: when it was put there, which orders that list. */
  listedAt?: number | undefined
  read: boolean
  starred: boolean
  /** The reader saved its page, so it is kept until they delete it. */
  saved: boolean
  later: boolean
  tagIds: TagId[]
  /** The other feeds that carry the same story. */
  alsoIn: FeedId[]
  words: number
  /** The share that has been read, while the article is half read. */
  progress: number | null
  /** For a recording of known length: its length, and where playback stopped, in seconds. */
  episode?: { seconds: number; position: number }
  excerpt: string
  /** An address that loads offline. */
  thumbnail: string | null
  /** In search results: the matching words in their context. */
  snippet: Fragment[] | null
}

export interface ArticlePage {
  articles: ArticleSummary[]
  /** Absent on the last page. */
  cursor?: string
  /** The number of the latest arrival when this was listed. `markAllRead` leaves later arrivals alone. */
  seen: number
}

export interface Enclosure {
  url: string
  /** A media type, or '' when the feed names none. */
  type: string
  bytes: number | null
  seconds: number | null
  /** Those that the feed lists itself. */
  chapters?: Chapter[]
  /** A file of chapters that the feed names. */
  chaptersUrl?: string
}

export interface Chapter {
  /** In seconds. */
  start: number
  title: string
}

export interface PlayableEnclosure extends Enclosure {
  /** What to give a player: the saved copy if there is one, else `url`. */
  source: string
  saved: 'no' | 'saving' | 'yes'
  /** Where playback stopped, in seconds. */
  position: number
}

export interface QueuedEpisode {
  articleId: ArticleId
  url: string
  title: string
}

export type TextVersion = 'feed' | 'full'
/** Always means the same text: an edit or a better rewriter gives the article a text with another id. */
export type TextId = string

export interface Article extends ArticleSummary {
  /** Sanitised, with pictures that load offline. */
  html: string
  textId: TextId
  /** Which text `html` holds. */
  version: TextVersion
  hasFullText: boolean
  /** Set while the only text is an excerpt. `reason` says why the rest could not be fetched. */
  missingText?: { isFetching: boolean; reason: string | null } | null
  savedAt?: number
  /** When the web archive captured this text, if it came from there. */
  capturedAt?: number
  /** How many texts edits have replaced. `getArticle` gives the latest of them as `earlier: 1`. */
  earlierTexts: number
  author: string
  categories: string[]
  language: string | null
  enclosures: PlayableEnclosure[]
  /** Where the reader left it; `null` for its top. */
  place: ReadingPlace | null
  /** Where the words of the search that `getArticle` was given are in the plain text, and in the title. */
  hits?: { search: string; spans: Span[]; inTitle: Span[] }
}

export interface FeedPreview {
  url: string
  /** 'page' for a page that is offered because its site has no feed. */
  source?: Source
  title: string
  /** The latest few, newest first. */
  posts: { title: string; publishedAt: number | null }[]
}

export interface FeedChoice extends FeedPreview {
  /** The reader follows it already. */
  followed?: boolean
  /** It shows no posts without a password. */
  needsPassword?: boolean
}

export type SubscribeResult =
  | { status: 'subscribed' | 'already-subscribed'; feedId: FeedId }
  /** Subscribe again with a candidate's `url` and this `homepage`. */
  | { status: 'choose'; candidates: FeedChoice[]; homepage: string }
  | {
      status: 'failed'
      message: string
      detail: string | null
      needsPassword: boolean
      /** The origin that asks. Give it back as `credentials.origin` to send the password there. */
      passwordOrigin?: string
      /** The page that was read, if it has no feed. */
      feedlessPage?: string
      /** What was typed is not a web address, so nothing was requested. */
      isMalformed?: true
    }

export interface Move {
  id: MoveId
  feedId: FeedId
  feedTitle: string
  from: string
  to: string
  status: 'applied' | 'suggested' | 'undone' | 'rejected'
  at: number
  /** Why, in plain words. */
  reason: string
  /** Whether the user has dismissed its notice. */
  dismissed: boolean
  /** The old feed and the candidate, as they were when compared. */
  before: FeedPreview
  after: FeedPreview
}

export interface ImportReport {
  added: number
  /** Entries that added nothing: those already subscribed to, and those in `repeated`. */
  duplicates: number
  /** Further listings of a feed that this import added. A feed has one folder; each path is outermost first. */
  repeated: { title: string; keptIn: string[]; alsoIn: string[] }[]
  skipped: { title: string; reason: string }[]
}

export interface Tag {
  id: TagId
  name: string
}

export interface BookReport {
  path: string
  articles: number
  /** They could not be fetched, and are links in the book. */
  missingPictures: number
}

/** Long work on a file, which the user can cancel. */
export interface Task {
  kind: 'backup' | 'restore' | 'export' | 'import'
  /** `null` while it is not known how much there is to do. */
  percent: number | null
}

export interface SavedSearch {
  id: number
  name: string
  search: string
  /** Where it looks, if not everywhere. */
  scope?: {
    feedId?: FeedId
    feedIds?: FeedId[]
    folderId?: FolderId
    tagId?: TagId
    anyTagIds?: TagId[]
    view?: 'today' | 'unread' | 'starred' | 'halfRead' | 'highlighted' | 'later' | 'saved'
  }
}

export interface ChangesListState {
  url: string
  kind: 'short' | 'hourly' | 'named-by-feed'
  lastReadAt: number | null
  entries: number
  /** Why the list is of no use now: down, stale or malformed. */
  problem: string | null
}

export interface EpisodeProgress {
  articleId: ArticleId
  url: string
  /** In bytes. */
  received: number
  total: number | null
  /** Why it has stopped for now. */
  problem: string | null
}

export interface Status {
  online: boolean
  /** Explains being offline, if the cause is a proxy or a captive portal. */
  outage?: string | null
  /** Checks under way; `null` when there are none. */
  refresh: { done: number; total: number } | null
  /** Articles whose text or pictures are still to be saved; `postponed` of them wait for a site that failed. */
  downloads: { waiting: number; postponed: number; paused: boolean }
  /** How many unread or starred articles lack their full text or a picture; `null` until they have been counted. */
  incomplete: number | null
  /** How many of those have been tried, and lack only what their sites refuse or have lost. */
  unavailable: number
  /** Enclosures that are being saved. */
  episodes: EpisodeProgress[]
  /** Set while changes cannot be written, as on a full disk. */
  storageProblem: string | null
  /** Pages and pictures are not saved for offline meanwhile. */
  diskNearlyFull: boolean
  /** Pictures have passed 1 GB with no cap chosen, until `dismissPictureNotice`. */
  manyPictures: boolean
  /** What was repaired when the library opened, until `dismissRepairs`. */
  repairs: string[]
  notesFolder: NotesFolderState | null
  deadLinks: DeadLinksProgress | null
}

/** In bytes. */
export interface SpaceUsed {
  articles: number
  pictures: number
  media: number
}

export interface AppInfo {
  version: string
  platform: 'mac' | 'windows' | 'linux'
  /** The system's locale for dates and numbers. */
  locale: string
  language: Language
  /** False where passwords are stored without the protection of a keyring. */
  hasKeyring: boolean
}

/** An address or file that the system handed over; the window asks before acting on it. A restore reloads the window, so its news comes this way too. */
export type Handover =
  | { kind: 'address' | 'page'; url: string }
  | { kind: 'opml'; name: string; bytes: Uint8Array }
  | { kind: 'restored'; name: string }
