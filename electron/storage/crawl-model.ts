import type { ArticleId, FeedId } from '../../shared/model'

/** In the order in which they are taken: the cheapest source of posts first. */
export const STEP_KINDS = [
  'feed',
  'post',
  'home',
  'index',
  'pager',
  'sitemap',
  'unlisted',
  'thin-pager',
  'period',
  'text',
] as const
export type StepKind = (typeof STEP_KINDS)[number]

/** One request that a crawl has yet to make. */
export interface Step {
  kind: StepKind
  /** A crawl takes each key once. */
  key: string
  url: string
  /** The address whose content named it. */
  from: string
  /** What the list said of a post. */
  title?: string
  date?: number | null
  /** The address was guessed, so a failure to load it is not an error. */
  guessed?: boolean
  /** For a list: go on to its next page even if it has nothing new. */
  patient?: boolean
  /** For a sitemap: an index named it. */
  isPart?: boolean
  /** For a guessed sitemap: where else it may be. */
  alternatives?: string[]
  /** For a text: the article that lacks it. */
  articleId?: ArticleId
  /** How often it has failed. */
  failures?: number
  /** In the web archive: the time of the capture to read, or else the search to make. */
  capturedAt?: number
  search?: { until?: number; resumeKey?: string }
}

/** The period in which a site belonged to the blog. */
export interface Tenure {
  ownUntil: number
  /** The first later capture that shows a parked page or someone else's posts. */
  lapsedAt: number | null
}

/** What a crawl of the web archive has learnt of the blog. */
export interface RevivalState {
  /** By site. Empty while nothing is known of the blog. */
  tenures: Record<string, Tenure>
  /** What the site has called itself. */
  names: string[]
  /** The feeds that its homepage has declared. */
  feeds: string[]
  /** The times for which captures of the feed have shown every post. */
  spans: { oldest: number; newest: number }[]
  isBlocked?: boolean
}

export interface CrawlState {
  /** Posts stored. */
  brought: number
  /** Posts found in a list or a feed, whether or not they were already stored. */
  seen: number
  /** Posts that a list or a sitemap named, and that were not yet stored. Only these count towards the limit. */
  queued?: number
  /** Lists, feed pages and sitemaps read. */
  lists: number
  sitemaps: number
  /** How many addresses in a row turned out not to be posts. The limit is `crawlLimits.nonPostsInARow`. */
  duds: number
  /** Pages that robots.txt forbids, and pages that would not load. */
  forbidden: number
  failed: number
  /** Posts that could not be stored even by title and link, and parts of a sitemap that could not be read. */
  lostPosts: number
  /** Lists, sitemaps and pages of the feed that were linked to, and could not be read. */
  lostLists?: number
  /** One of the blog's lists, or its feed, has been read to its end, which makes up for others that were lost. */
  hasWholeList?: boolean
  /** A sitemap with the blog's posts has been read. */
  hasOwnSitemap?: boolean
  /** For a gap: the sort time of the post that was stored last. An undated post is sorted just before it. */
  lastStoredAt?: number
  /** For a gap: posts from before it that only a sitemap has shown. */
  backdated?: number
  /** Pages of the feed in a row that had nothing new. */
  stalePages?: number
  /** For a gap: pages that were fetched and turned out to be from before it, in all and in a row. */
  tooOld?: number
  tooOldInARow?: number
  /** For a gap: pages that only a sitemap names and that give no date, so that they may or may not be posts. */
  undated?: number
  /** For a gap: whether the sitemaps have shown posts from after it, and from before it. */
  mapsNewer?: boolean
  mapsOlder?: boolean
  /** The feed's address when the queue was begun. */
  feedUrl?: string
  /** How many times the failed steps have been gone through. */
  round: number
  /** Whether the site's lists have only this feed's posts (`own`) or others too (`wider`). */
  site: 'unknown' | 'own' | 'wider'
  /** The feed has pages of older posts. */
  paged: boolean
  /** The site's list has pages of older posts, or a sitemap has been read. No more sitemaps are then guessed at. */
  hasPager?: boolean
  hasSitemap?: boolean
  /** The crawl has reached the older end of the gap. */
  closed: boolean
  limited: boolean
  /** A post's page has been queued, to learn whether the feed gives summaries. */
  trialQueued?: boolean
  textsQueued: boolean
  revival?: RevivalState
}

export interface CrawlId {
  feedId: FeedId
  job: 'archive' | 'gap'
  /** Distinguishes it from an earlier crawl of the same job. */
  startedAt: number
}

/** What one step changes, all in one transaction. */
export interface CrawlChange {
  state: CrawlState
  /** The key of the step that was taken. */
  done?: string
  /** The same step, to be taken again after all others. */
  again?: Step
  /** Waiting steps of these kinds are not needed after all. */
  drop?: StepKind[]
  /** Keys of posts that need no request. */
  seen?: string[]
  /** New steps. Any whose key the crawl has already seen is ignored. */
  add?: Step[]
}

export interface CrawlPosition {
  state: CrawlState
  next: Step | null
  /** Posts and texts still to fetch. */
  waiting: number
}
