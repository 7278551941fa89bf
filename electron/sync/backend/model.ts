import type { IncomingPost } from '../../articles/batch'
import type { HttpClient } from '../../http/http-client'
import type { Credentials } from '../../http/model'
import type { Remote } from '../../workers/remote'

export interface ServerSubscription {
  id: string
  url: string
  title: string
  homepage: string
  /** A path such as `Sea/Tides`, or '' for the top level. */
  folder: string
  /** The further folders that it is in, on a server that allows several. */
  otherFolders?: string[]
  /** A Homing copied the marks to it from the subscription that it replaced: see `copied-stars.ts`. */
  hasCopiedMarks?: boolean
}

export interface ServerItem {
  /** Ids sort as text in the order in which the server stored their items. */
  id: string
  subscription: string
  /** When the server fetched it. This never changes, so it reveals an id that was reused for another item. */
  stamp: string
  /** The same in milliseconds, if the server gives a time. */
  fetchedAt: number | undefined
  read: boolean
  starred: boolean
  post: IncomingPost
}

export type ItemList = 'all' | 'unread' | 'read' | 'starred' | { subscription: string }

export interface ItemPage {
  ids: string[]
  /** The items themselves, from a protocol that cannot list ids alone. */
  items?: ServerItem[]
  /** Where the next page begins; `null` after the last. */
  next: string | null
}

export type Mark = 'read' | 'starred'

/** The labels that a server keeps on items. */
export interface Labels {
  /** Every label, with the ids of its items. */
  list(): Promise<Map<string, string[]>>
  /** The labels of each of these items that the server still has. */
  of(ids: string[]): Promise<Map<string, string[]>>
  set(ids: string[], label: string, on: boolean): Promise<void>
}

/** Where servers differ in ways that the round has to allow for. */
export interface ServerTraits {
  /** Lists may be in order of publication, so that a backdated post is not among the newest. */
  listsByDate: boolean
  /** Listing the read items costs much less than fetching them. */
  listsReadIds: boolean
  /** "Tech" and "tech" are one folder. */
  ignoresFolderCase: boolean
  /** The server itself marks a new subscription's older posts as read. */
  startsBacklogRead: boolean
  /** Starred items outlive their subscription. */
  keepsStars: boolean
}

/**
 * A connection to a sync server with one token. A call that fails throws a `SyncFailure`. Every call is safe to repeat,
 * since its reply may be lost.
 */
export interface SyncBackend {
  readonly traits: ServerTraits
  /** `null` where items have no labels. */
  readonly labels: Labels | null
  subscriptions(): Promise<ServerSubscription[]>
  /** Whether the server still has a subscription that its list has left out. */
  stillHas(subscription: Pick<ServerSubscription, 'id' | 'url'>): Promise<boolean>
  subscribe(url: string, title: string, folder: string): Promise<void>
  unsubscribe(id: string): Promise<void>
  /** Changes what is given, and leaves the rest. */
  edit(subscription: ServerSubscription, changes: { title?: string; folder?: string }): Promise<void>
  /** Keeps the subscription's items. Absent where the protocol cannot do that. */
  changeAddress?(id: string, url: string): Promise<void>
  /** Newest first. A page may hold fewer than `count`. */
  page(list: ItemList, count: number, from?: string | null): Promise<ItemPage>
  /** Leaves out the items that the server no longer has. */
  items(ids: string[]): Promise<ServerItem[]>
  setMark(ids: string[], mark: Mark, on: boolean): Promise<void>
  /** When the server sent its latest reply, by its own clock. Absent where no step needs that. */
  repliedAt?(): number | null
}

/** What signing in finds out. */
export interface FoundServer {
  /** Where the API is. */
  base: string
  /** Which server speaks the protocol, for the protocol's own use. */
  dialect: string
  username: string
  token: string
}

/** `Jobs` read the protocol's replies on a worker, since those run to megabytes. */
export interface BackendParts<Jobs> extends Omit<FoundServer, 'username'> {
  http: HttpClient
  reading: Remote<Jobs>
  signal: () => AbortSignal
}

export interface Protocol<Jobs> {
  /**
   * Finds the API from the address of any page of the server. The password is sent only to an address that answers like
   * the API.
   */
  signIn(http: HttpClient, typed: string, login: Credentials): Promise<FoundServer>
  /** Trades the password for a token again. */
  renewToken(http: HttpClient, base: string, login: Credentials, signal: AbortSignal): Promise<string>
  open(parts: BackendParts<Jobs>): SyncBackend
}
