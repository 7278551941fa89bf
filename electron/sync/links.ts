import type { FeedId } from '../../shared/model'
import type { LocalReason, RemovalReason } from '../../shared/sync'
import type { SyncLink, SyncOffer } from '../storage/catalogue/sync-records'
import type { ServerSubscription } from './backend/model'

// A link pairs a subscription on the server with a feed in the library. These pure functions say how the two relate.

export interface LocalFeed {
  id: FeedId
  url: string
  /** The addresses that it has moved from. */
  formerUrls: string[]
  /** The former addresses that this Homing left by its own decision, and not by following the server. */
  leftHere: string[]
  /** Whether a move to this address was undone or rejected. */
  hasRejected(url: string): boolean
  /** Whether this address is secret, or private while the server is public. */
  isSensitive(url: string): boolean
  state: 'subscribed' | 'unsubscribed' | 'merged'
  name: string
  /** The reader has given it a name of their own. */
  renamed: boolean
  folder: string
  staysLocal: LocalReason | null
}

export interface Sides {
  feeds: LocalFeed[]
  links: SyncLink[]
  offers: SyncOffer[]
}

export const linkId = ({ id, url }: Pick<ServerSubscription, 'id' | 'url'>): string => `${id} ${url}`

export const isSubscribed = (feed: LocalFeed): boolean => feed.state === 'subscribed'

/** Whether the link is to the feed's present address, and not to one that it has left. */
export const isCurrent = (link: Pick<SyncLink, 'url' | 'address'>, feed: { url: string }): boolean =>
  link.address === feed.url || link.url === feed.url

/** Whether the server takes the link's posts from an address that the reader has rejected. */
export const isAtRejectedAddress = (link: SyncLink, feed: LocalFeed): boolean =>
  link.url !== feed.url &&
  !feed.formerUrls.includes(link.url) &&
  (feed.hasRejected(link.url) || feed.hasRejected(link.address))

/** Of a feed's links, the one that carries its name and folder. */
export const mainLink = (links: SyncLink[], feed: LocalFeed): SyncLink | undefined =>
  links.find((link) => link.url === feed.url) ?? links.find((link) => isCurrent(link, feed)) ?? links[0]

export const byFeed = (links: SyncLink[]): Map<FeedId | null, SyncLink[]> => Map.groupBy(links, (link) => link.feedId)

/** Each subscribed feed that the server lists, with its main link and that link's subscription. */
export function listedFeeds(
  { feeds, links }: Sides,
  listed: ServerSubscription[],
): { feed: LocalFeed; link: SyncLink; there: ServerSubscription }[] {
  const onServer = new Map(listed.map((each) => [linkId(each), each]))
  const linksOf = byFeed(links.filter(({ id }) => onServer.has(id)))
  return feeds.filter(isSubscribed).flatMap((feed) => {
    const link = mainLink(linksOf.get(feed.id) ?? [], feed)
    const there = link && onServer.get(link.id)
    return link && there ? [{ feed, link, there }] : []
  })
}

/** Each link that has a feed, with that feed and the feed's links to its present address. */
export function linkedFeeds({ feeds, links }: Sides): { link: SyncLink; feed: LocalFeed; current: SyncLink[] }[] {
  const linksOf = byFeed(links.filter(({ state }) => state !== 'missing'))
  return feeds.flatMap((feed) => {
    const own = linksOf.get(feed.id) ?? []
    return own.map((link) => ({ link, feed, current: own.filter((each) => isCurrent(each, feed)) }))
  })
}

/**
 * Why the subscription is no longer wanted on the server. If another device moved the feed, removing the old
 * subscription is left to that device.
 */
export function removalReason(link: SyncLink, feed: LocalFeed): RemovalReason | null {
  if (feed.state !== 'subscribed') return feed.state === 'unsubscribed' ? 'kept' : null
  const isKeptPrivate = feed.staysLocal === 'secret' || feed.staysLocal === 'private'
  if (feed.staysLocal === 'chosen' || (isKeptPrivate && (isCurrent(link, feed) || feed.isSensitive(link.url))))
    return 'exposed'
  if (isAtRejectedAddress(link, feed)) return 'undone'
  if (isCurrent(link, feed)) return null
  return feed.leftHere.includes(link.address) || feed.leftHere.includes(link.url) ? 'left' : null
}

/** The state of the question whether to remove the subscription, if it has been asked and still applies. */
export function removalOf(link: SyncLink, feed: LocalFeed): NonNullable<SyncLink['removal']> | null {
  const reason = removalReason(link, feed)
  if (link.removal?.reason === reason) return link.removal
  return reason === 'exposed' ? { reason, answer: 'asked', posts: 0 } : null
}
