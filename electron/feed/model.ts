import type { Enclosure } from '../../shared/model'
import type { Message } from '../../shared/translate'
import type { Attachment } from '../text/attachment'

/** What a feed says about when to poll it. A hint that makes no sense is absent. */
export interface FeedHints {
  ttlMinutes: number | null
  /** `sy:updatePeriod` divided by `sy:updateFrequency`. */
  updateMinutes: number | null
  /** 0 to 23, in GMT. */
  skipHours: number[]
  /** 0 (Sunday) to 6, in GMT. */
  skipDays: number[]
  changesUrl: string | null
}

/** The fields that identify a post. */
export interface PostKey {
  guid: string | null
  /** Absolute, `http` or `https`. */
  url: string | null
  /** Plain text; the post's first words when it has no title. */
  title: string
  /** The publisher's date: when it was published, else when it was updated. */
  date: number | null
  /** A short hash of the post's text alone. */
  textHash: string
  /** A short hash of its opening words, which survive being cut to a summary; '' when unknown. */
  opening: string
}

export interface ParsedItem extends PostKey {
  /** The fullest text in the feed, as HTML that is not yet sanitised. */
  html: string
  attached?: Attachment[]
  /** What relative addresses in `html` resolve against. */
  baseUrl: string
  author: string
  categories: string[]
  language: string | null
  enclosures: Enclosure[]
  /** A picture that the feed names for the post, apart from its text. */
  image: string | null
}

export interface ParsedFeed {
  /** '' when the feed has none. */
  title: string
  homepage: string | null
  selfUrl: string | null
  /** Atom's `id`, or `podcast:guid`. */
  id: string | null
  /** `itunes:new-feed-url`. */
  newUrl: string | null
  /** The page of older posts: RFC 5005's `next` or `prev-archive`, or JSON Feed's `next_url`. */
  olderUrl?: string | null
  icon: string | null
  hints: FeedHints
  /** In the feed's order. */
  items: ParsedItem[]
  /** The document was cut short: `items` holds only those that were whole. */
  truncated: boolean
}

export interface Unreadable {
  kind: 'unreadable'
  problem:
    | 'empty'
    | 'web-page'
    | 'wrong-format'
    | 'cut-short'
    | 'too-large'
    | 'too-deep'
    | 'too-many-entities'
    | 'too-many-posts'
  /** It names the limit if one was passed. */
  message: Message
}

export type FeedReading =
  | { kind: 'feed'; feed: ParsedFeed }
  /** `<redirect><newLocation>`. */
  | { kind: 'moved'; url: string }
  | Unreadable
