import type { StandIn } from '../../../shared/backfill'
import type { Validators } from '../../http/model'
import type { FeedRecord } from './records'

/** What is remembered of a page that lists a blog's posts. */
export interface ListRecord {
  url: string
  /** The site name that the page gave. On an inner page it may differ from the subscription's. */
  siteTitle: string
  validators: Validators | null
  /** When the page was last downloaded in full. */
  readAt?: number
  /** Hashes of the first links in its list that were not stored, so that they do not look new at the next check. */
  passedOver: number[]
  /** Hashes of the links whose pages failed at the last check. */
  retrying?: number[]
  /** Its list has no dates, and begins with the first post. */
  oldestFirst: boolean
  /** The feeds that it declared. */
  feeds: string[]
}

export interface StandInRecord extends ListRecord, StandIn {
  /** The page is failing too. The feed then counts as broken, and the page is tried again at each check. */
  isDown: boolean
}

export interface FeedSource {
  kind: 'feed'
  validators: Validators | null
  /** The hash of the last document whose posts were all stored. */
  bodyHash: string | null
  /** When the feed was last downloaded in full, if every reply since has been a 304. */
  unmodifiedSince: number | null
  /** When the server was last caught replying 304 although it had new posts. */
  validatorsLiedAt: number | null
  /**
   * `unchecked`: the homepage shows a later date than the feed's newest post, so the next poll asks for the whole feed.
   * `misleading`: that poll found nothing, so the homepage's dates are ignored from then on.
   */
  homepageNews?: 'unchecked' | 'misleading'
  /** The median time between its newest posts, which says how long a silence is normal. */
  usualGapMs?: number
  /** The page that is read in its place while it is broken. */
  standIn: StandInRecord | null
}

/** A site with no feed: the subscription's own address is a page. */
export interface PageSource {
  kind: 'page'
  /** `null` until it is first read. */
  list: ListRecord | null
}

/** Where a subscription's posts come from. Each member's state is written by its driver, in polling/. */
export type Source = FeedSource | PageSource

export type SubscriptionTo<Of extends Source> = FeedRecord & { source: Of }

/** The operations on a kind of source that need no network. The rest of its driver is in polling/. */
export interface SourceKind<Of extends Source = Source> {
  /** The state of a source that has never been fetched. */
  initial: Of
  /** Whether a sync server can subscribe to its address. */
  syncs: boolean
  /** Whether its address gives a feed. If not, it is a web page, in OPML too, and any feed that has its posts is better. */
  isFeed: boolean
  /** Clears cached state, so that the next check reads everything again. */
  uncached(source: Of): Of
  /** Whether a check may rely on what the last one stored. */
  isCached(source: Of): boolean
  validators(source: Of): Validators | null
  /** The page that its posts are read from, if they are. */
  list(source: Of): ListRecord | null
  standIn(source: Of): StandInRecord | null
}

const workingStandIn = ({ standIn }: FeedSource): StandInRecord | null => (standIn?.isDown ? null : standIn)

export const SOURCE_KINDS: { [Of in Source as Of['kind']]: SourceKind<Of> } = {
  feed: {
    initial: {
      kind: 'feed',
      validators: null,
      bodyHash: null,
      unmodifiedSince: null,
      validatorsLiedAt: null,
      standIn: null,
    },
    syncs: true,
    isFeed: true,
    uncached: (source) => ({ ...source, validators: null, bodyHash: null }),
    isCached: (source) => source.bodyHash !== null || workingStandIn(source) !== null,
    validators: ({ validators }) => validators,
    list: workingStandIn,
    standIn: workingStandIn,
  },
  page: {
    initial: { kind: 'page', list: null },
    syncs: false,
    isFeed: false,
    uncached: ({ kind, list }) => ({ kind, list: list && { ...list, validators: null } }),
    isCached: ({ list }) => list !== null,
    validators: ({ list }) => list?.validators ?? null,
    list: ({ list }) => list,
    standIn: () => null,
  },
}

type HasSource = Pick<FeedRecord, 'source'>

export const kindOf = ({ source }: HasSource): SourceKind => SOURCE_KINDS[source.kind]

export const uncachedSource = (feed: HasSource): Source => kindOf(feed).uncached(feed.source)

export const listPageOf = (feed: HasSource): ListRecord | null => kindOf(feed).list(feed.source)

/** The page that is being read in place of a broken feed. */
export const standInOf = (feed: HasSource): StandInRecord | null => kindOf(feed).standIn(feed.source)
