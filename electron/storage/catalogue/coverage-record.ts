import type { Gap } from '../../../shared/backfill'

export interface GapRecord extends Gap {
  /** The user has dismissed its notice. It is still listed in the feed's details. */
  dismissed: boolean
  /** The feed looked complete, so it is searched for without a notice, and is dropped unless posts turn up. */
  isSuspected?: boolean
}

/** The latest search for a feed's gaps. One search serves every gap that is `closing`. */
export interface GapSearch {
  /** Names its crawl in the articles store. */
  startedAt: number
  /** How many searches in a row have left a gap open. */
  failures: number
  /** The older page that the feed declared, and one of its ids, which shows whether it is WordPress's. */
  olderUrl: string | null
  guid: string | null
}

/** Set once a feed has dropped posts between two polls. */
export interface Overrun {
  /** When that last happened. */
  at: number
  /** The date of the oldest of the posts that the feed lists, which shows how long a post stays in it. */
  oldestListedAt: number
}

/** Homing has every post dated from `from` to `to`, except in the gaps. */
export interface Coverage {
  from: number
  to: number
  /** Oldest first. */
  gaps: GapRecord[]
  search: GapSearch | null
  overrun: Overrun | null
  /**
   * A suspected gap that a search could not confirm. It is real if the post at `after` stays in the feed as newer ones
   * drop out.
   */
  unsettled?: Pick<Gap, 'after' | 'before'>
}
