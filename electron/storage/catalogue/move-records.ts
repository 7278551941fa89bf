import type { HttpFailure } from '../../http/model'

/** The state of the old feed, in relation to one candidate for its new address. */
export type Situation =
  /** The old feed points to the candidate: by a permanent redirect, in its own text, or by serving it. */
  | 'points'
  | 'broken'
  /** The old feed works, but the homepage lists neither it nor an address that leads to it. */
  | 'unlisted'
  /** The old feed works, and the homepage lists it. */
  | 'listed'

/** Why Homing looked for another address. */
export type MoveCause = 'gone' | 'failing' | 'frozen' | 'emptied' | 'unlisted'

/** Where the candidate came from. */
export type MoveSource =
  | 'redirect'
  | 'announcement'
  | 'homepage'
  | 'site'
  | 'guess'
  | 'link'
  | 'posts'
  | 'notice'
  | 'web-archive'
  | 'same-address'

export type Doubt =
  | 'unrelated'
  | 'wider'
  | 'narrower'
  | 'section'
  | 'shorter'
  | 'retitled'
  | 'private'
  | 'insecure'
  | 'swinging'
  | 'refused'

/** What the comparison of the old feed with a candidate showed. */
export interface MoveEvidence {
  /** How many of the candidate's `total` posts the old feed has too. */
  shared: number
  total: number
  /** Homing had no posts to compare. */
  neverRead: boolean
  /** The site still shows posts that Homing holds. */
  keepsPages?: boolean
  sameId: boolean
  /** Never true of a generic title. */
  sameTitle: boolean
  sameFeed: boolean
  /** The reasons not to move to the candidate automatically. */
  doubts: Doubt[]
}

export type AttemptResult =
  | 'listsOld'
  | 'listsOthers'
  | 'listsNone'
  | 'noUsualFeed'
  | 'notAFeed'
  | 'unreadable'
  | 'emptyFeed'
  | 'sameFeed'
  | 'otherFeed'
  | 'refused'

/** One visit in search of a new address. */
export type AttemptRecord = { url: string } & ({ result: AttemptResult } | { failure: HttpFailure })
