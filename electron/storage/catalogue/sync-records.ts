import type { FeedId } from '../../../shared/model'
import type { RemovalReason, SyncProblem, SyncProtocol } from '../../../shared/sync'
import { HOUR } from '../../../shared/time'

/** How long the sync server may fail, or bring nothing new, before Homing stops relying on it. */
export const SERVER_GRACE_PERIOD = 3 * HOUR

export interface SyncAccount {
  /**
   * An account that was disconnected with changes still pending is kept as 'signed-out', without its password and
   * token.
   */
  id: 'account' | 'signed-out'
  /** As the user gave it. */
  url: string
  protocol: SyncProtocol
  /** Where the API is. */
  base: string
  /** Which server speaks the protocol. Only the protocol's own folder reads it. */
  dialect: string
  username: string
  sealedPassword: string
  sealedToken: string
  /** The user is choosing which feeds to send, and no round may begin. */
  reviewing: boolean
  hasLabels: boolean
  lastSyncedAt: number | null
  /** When the server last had a new item. */
  lastNewsAt: number
  /** When the last listing of all the server's items began. */
  listedAt: number | null
  /** The cursor for resuming that listing or, for a server that lists by arrival, the newest item listed so far. */
  listingFrom: string | null
  failure: { problem: SyncProblem; since: number } | null
  /** The server has lost data. Until a round ends, a mark that it lacks is sent to it, not removed here. */
  recovering: boolean
  /**
   * Feeds that were unsubscribed because the server dropped them. They are listed here until the user has seen the
   * notice.
   */
  removed: FeedId[]
}

/** Links a subscription on the server to a feed, and holds the state that the two last agreed on. */
export interface SyncLink {
  /** Made of the subscription's id and address, because a reinstalled server reuses old ids for other feeds. */
  id: string
  subscription: string
  /** `null` for a subscription that is not synced. */
  feedId: FeedId | null
  /** The address as the server has it. */
  url: string
  /** The feed's address that it stands for. */
  address: string
  /** `null` while Homing is sending a new value, in case the reply is lost. */
  name: string | null
  folder: string | null
  /** Whether all its items have been fetched. */
  filled: boolean
  /** `leaving`: Homing has asked to unsubscribe. `missing`: the server lacks it, and the user is asked what to do. */
  state: 'linked' | 'leaving' | 'missing'
  /** This Homing had the server subscribe to it. */
  offered?: boolean
  /** This Homing had the server change an earlier subscription's address to this one. */
  readdressed?: boolean
  /** Some of its items are superseded by those of the feed's new address. */
  superseded?: boolean
  /** Its name has the suffix that says a Homing copied marks to it: `sent` by this one, or `seen` in the last list. */
  copyMark?: 'sent' | 'seen'
  /** The items that this Homing has starred since the last round, and when, by the server's clock. */
  sentStars?: { id: string; at: number | null }[]
  /** The items that this Homing has unstarred since the last round, and that had already lost their star there. */
  lateUnstars?: string[]
  /** The items whose stars were moved to its successor, and the newest item that it had at the time of the move. */
  movedStars?: { ids: string[]; upTo: string }
  /** Its other folders on the server when the reader last filed it here. They stay there, but no longer count. */
  ignoredFolders?: string[]
  /**
   * A question put to the user, because removing the subscription would delete `posts` from the server. It applies only
   * while `reason` does.
   */
  removal?: { reason: RemovalReason; answer: 'asked' | 'keep' | 'remove'; posts: number } | null
  /** Some of its items were skipped. They are fetched again once the feed's state differs from `feedState`. */
  skipped?: { why: 'wrong-address' | 'refused' | 'unverified'; feedState: string } | null
  /** Homing polls the feed as usual, since its posts do not come through the server. */
  needsPolls?: boolean
  /** The server has lacked the feed's newest post since then. */
  behindSince?: number | null
}

/** An address that the server was asked to subscribe to, and has not listed yet. */
export interface SyncOffer {
  id: string
  feedId: FeedId
  /** What the subscription is taken to have once it is listed; `null` as in a link. */
  name: string | null
  folder: string | null
  at: number
  refusals: number
}

/** What is known of whether a feed may go to the server, beyond what its address shows. */
export interface SyncChoice {
  id: FeedId
  /** `local` and `send` are the user's choices. `private` means that the host name resolves to no public address. */
  choice: 'local' | 'send' | 'private'
  /** A hash of the address that the choice was made for. `local` applies to any address. */
  addressHash: string
}
