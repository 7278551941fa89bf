import type { FeedId } from './model'

export type ConnectResult = { status: 'connected' } | { status: 'failed'; message: string }

export const SYNC_PROTOCOLS = ['google-reader', 'miniflux', 'feedbin'] as const
export type SyncProtocol = (typeof SYNC_PROTOCOLS)[number]

/**
 * Why Homing offers to remove a subscription from the server.
 * - `kept`: unsubscribed here, but it has stars or labels there.
 * - `left`: the feed has moved, and its old subscription has posts that the new one lacks.
 * - `undone`: it is at the address of a move that was undone.
 * - `exposed`: the feed is one that would stay on this computer.
 */
export const REMOVAL_REASONS = ['kept', 'left', 'undone', 'exposed'] as const
export type RemovalReason = (typeof REMOVAL_REASONS)[number]

/**
 * What sync has to tell about some feeds.
 * - `missing`: the server has lost many at once, and Homing asks before it follows.
 * - `removed`: unsubscribed here, because that was done on another device.
 * - `refused`: the server would not subscribe to them.
 * - `diverted`: the server has them only at the address of a move that was undone or rejected.
 * - `stalled`: the server answers, but has stopped fetching new posts, such as theirs.
 */
export const SYNC_NOTICES = ['missing', 'removed', ...REMOVAL_REASONS, 'refused', 'diverted', 'stalled'] as const

export interface SyncNotice {
  kind: (typeof SYNC_NOTICES)[number]
  feeds: { id: FeedId; title: string }[]
  /** For `kept` and `left`, how many such posts removing them would delete on the server. */
  posts: number
}

/** Why a feed is not sent to the server. The reader can overrule all but `no-feed`, which is for a followed page. */
export type LocalReason = 'no-feed' | 'chosen' | 'password' | 'secret' | 'private'

export interface SyncFeed {
  id: FeedId
  title: string
  url: string
  /** `null` for one that is sent. */
  staysLocal: LocalReason | null
}

export interface SyncState {
  /** As the reader gave it. */
  url: string
  protocol: SyncProtocol
  username: string
  /** Signed in, but nothing is sent or fetched until `sync` is called. */
  reviewing: boolean
  /** When the last whole round ended. */
  lastSyncedAt: number | null
  /** Marks, tags and changes to subscriptions that the server has yet to get. */
  pending: number
  /** Why the last try failed. */
  error: string | null
  /** The password has to be given again. */
  needsPassword: boolean
  /** The keyring gives no key. It may never do so again, so the password can be given anew. */
  keyringLocked: boolean
  running: boolean
  /** Plain `http` to a public host. */
  insecure: boolean
  notices: SyncNotice[]
}

/** Why signing in, or a round, failed. */
export type SyncProblem =
  | 'no-address'
  | 'no-server'
  | 'password'
  | 'lost-password'
  | 'locked-keyring'
  | 'no-header'
  | 'disabled'
  | 'certificate'
  | 'redirected'
  | 'unknown-host'
  | 'unreachable'
  | 'offline'
  | 'throttled'
  | 'trouble'
  | 'refused'
  | 'garbled'
  | 'stopped'
  | 'fault'
