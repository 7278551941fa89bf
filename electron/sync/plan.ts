import type { FeedId } from '../../shared/model'
import { DAY, HOUR } from '../../shared/time'
import { addressKey, requestAddress } from '../http/addresses'
import type { SyncLink, SyncOffer } from '../storage/catalogue/sync-records'
import type { ServerSubscription } from './backend/model'
import { isSameName } from './backend/names'
import { byFeed, isCurrent, isSubscribed, linkId, type LocalFeed, mainLink, removalOf, type Sides } from './links'

// The pure functions by which a round decides what to do about subscriptions.

/** If more feeds than this vanish from the server in one round, the reader is asked before they are removed here. */
const MAX_UNASKED_REMOVALS = 5

/**
 * The links whose feed has been merged, unmerged or deleted, each with its new feed. A `feedId` of `undefined` deletes
 * the link.
 */
export function reassigned({ feeds, links }: Sides): { link: SyncLink; feedId: FeedId | null | undefined }[] {
  const live = feeds.filter(isSubscribed)
  const atAddress = new Map(live.map((feed) => [feed.url, feed]))
  const byId = new Map(feeds.map((feed) => [feed.id, feed]))
  const ownerOf = ({ address, feedId }: SyncLink): FeedId | null | undefined => {
    const owner = atAddress.get(address) ?? (feedId === null ? null : byId.get(feedId))
    if (!owner || owner.state !== 'merged') return owner && owner.id
    return (atAddress.get(owner.url) ?? live.find((feed) => feed.formerUrls.includes(owner.url)))?.id
  }
  return links.flatMap((link) => {
    const feedId = ownerOf(link)
    if (feedId === link.feedId) return []
    // A subscription that stayed for its stars must not bring its feed back once that has been deleted here.
    return [{ link, feedId: feedId === undefined && link.removal ? null : feedId }]
  })
}

export interface Comparison {
  /** Links to subscriptions that the list lacks. */
  vanished: SyncLink[]
  /** New links, to feeds that the library has. */
  matched: SyncLink[]
  /** Subscriptions that the library lacks. */
  added: ServerSubscription[]
  /** Feeds that the server no longer has. */
  lost: LocalFeed[]
}

export function newLink(subscription: ServerSubscription, feed: LocalFeed | null, fields: Partial<SyncLink>): SyncLink {
  const { url } = subscription
  const address = feed?.url ?? url
  // For a new link, a name or a folder that the reader chose here is sent. Otherwise the server's is taken.
  const [name, folder] = [feed?.renamed === false ? feed.name : null, feed?.folder === '' ? '' : null]
  const feedId = feed?.id ?? null
  return {
    id: linkId(subscription),
    subscription: subscription.id,
    url,
    feedId,
    address,
    name,
    folder,
    filled: false,
    state: 'linked',
    ...fields,
  }
}

export function compare({ feeds, links, offers }: Sides, listed: ServerSubscription[]): Comparison {
  const [listedIds, linkedIds] = [new Set(listed.map(linkId)), new Set(links.map(({ id }) => id))]
  const vanished = links.filter(({ id }) => !listedIds.has(id))
  const live = feeds.filter(isSubscribed)
  const [linksOf, vanishedOf] = [byFeed(links), byFeed(vanished.filter(({ state }) => state !== 'leaving'))]
  const losesCurrent = (feed: LocalFeed): boolean =>
    (vanishedOf.get(feed.id) ?? []).some((link) => isCurrent(link, feed))
  const losing = live.filter(losesCurrent)
  const exact = new Map(live.map((feed) => [feed.url, feed]))
  const similar = new Map(live.map((feed) => [addressKey(feed.url), feed]))
  // If a former address replaces the current one on the server, another device moved the feed back. Such feeds are left
  // out here.
  const former = new Map(
    live.filter((feed) => !losesCurrent(feed)).flatMap((feed) => feed.formerUrls.map((url) => [url, feed] as const)),
  )
  const listedUrls = new Set(listed.map(({ url }) => requestAddress(url)))

  const nameOf = ({ feedId }: SyncOffer): string => feeds.find(({ id }) => id === feedId)?.name ?? ''

  function match(subscription: ServerSubscription): SyncLink | null {
    const url = requestAddress(subscription.url)
    if (!url) return newLink(subscription, null, {})
    const rejecting = exact.has(url) ? undefined : losing.find((feed) => feed.hasRejected(url))
    // With `rejecting`, the server has made a move that the reader rejected. Its subscription is still linked to the
    // feed.
    const own = exact.get(url) ?? former.get(url) ?? rejecting ?? similar.get(addressKey(url))
    // A server may store the address that the offered one redirects to, so fall back on matching by name.
    const offer =
      offers.find(({ id }) => id === url) ??
      offers.find(
        (each) => !own && !each.refusals && !listedUrls.has(each.id) && isSameName(nameOf(each), subscription.title),
      )
    const feed = own ?? feeds.find(({ id, state }) => id === offer?.feedId && state !== 'merged')
    if (!feed) return null
    const agreed = offer?.feedId === feed.id ? offer : mainLink(linksOf.get(feed.id) ?? [], feed)
    const address = !own && offer ? offer.id : !exact.has(url) && former.has(url) ? url : feed.url
    const isNew = !links.some((link) => link.subscription === subscription.id && link.feedId === feed.id)
    const wasSent = offer?.feedId === feed.id && offer.refusals === 0
    return newLink(subscription, feed, {
      address,
      offered: wasSent && isNew,
      ...(wasSent && !isNew && { readdressed: true }),
      ...(agreed && { name: agreed.name, folder: agreed.folder }),
    })
  }

  const fresh = listed.filter((each) => !linkedIds.has(linkId(each))).map((each) => ({ each, link: match(each) }))
  const matched = fresh.flatMap(({ link }) => link ?? [])
  const remaining = byFeed([...links.filter(({ id }) => listedIds.has(id)), ...matched])
  const lost = live.filter((feed) => {
    const left = remaining.get(feed.id) ?? []
    if (!vanishedOf.has(feed.id) || feed.staysLocal || left.some((link) => isCurrent(link, feed))) return false
    return left.length === 0 || losesCurrent(feed)
  })
  return { vanished, matched, added: fresh.flatMap(({ each, link }) => (link ? [] : [each])), lost }
}

/** Whether so many feeds have vanished that the list may be wrong, or the server reinstalled. */
export function mustAsk(lost: number, links: SyncLink[]): boolean {
  const linked = new Set(links.flatMap(({ feedId }) => feedId ?? [])).size
  return lost > MAX_UNASKED_REMOVALS || lost * 2 > linked || links.some(({ state }) => state === 'missing')
}

/** Whether to push or pull a name or a folder. If both sides have changed it, the local change wins. */
export function direction(
  { here, there, agreed }: { here: string; there: string; agreed: string | null },
  isSame: (a: string, b: string) => boolean = Object.is,
): 'none' | 'push' | 'pull' {
  if (isSame(here, there)) return 'none'
  return here === agreed ? 'pull' : 'push'
}

/** Feeds whose present address the server lacks: those that are new here, and those that have moved. */
export function unsent({ feeds, links }: Sides): LocalFeed[] {
  const linksOf = byFeed(links)
  const isSettled = (feed: LocalFeed): boolean =>
    (linksOf.get(feed.id) ?? []).some((link) => link.state === 'missing' || isCurrent(link, feed))
  return feeds.filter((feed) => isSubscribed(feed) && !feed.staysLocal && !isSettled(feed))
}

/** A feed that the server refused is offered again after an hour, then two, and so on up to a day. */
export function isOfferDue(offer: SyncOffer | undefined, now: number): boolean {
  return !offer?.refusals || now < offer.at || now - offer.at >= Math.min(HOUR * 2 ** (offer.refusals - 1), DAY)
}

/** One entry for each change to a subscription that the server has yet to get. */
export function waitingChanges(sides: Sides): string[] {
  const linksOf = byFeed(sides.links.filter(({ state }) => state !== 'missing'))
  const refused = new Set(sides.offers.flatMap(({ id, refusals }) => (refusals > 0 ? [id] : [])))
  const edits = sides.feeds.flatMap((feed) => {
    const links = linksOf.get(feed.id) ?? []
    const link = mainLink(links, feed)
    if (!link) return []
    const answers = links.map((each) => removalOf(each, feed)?.answer)
    if (answers.includes('remove')) return [`${feed.id} remove`]
    if (!isSubscribed(feed)) return answers.every(Boolean) ? [] : [`${feed.id} ${feed.state}`]
    return link.name === feed.name && link.folder === feed.folder ? [] : [`${feed.id} ${feed.folder} ${feed.name}`]
  })
  return [...edits, ...unsent(sides).flatMap(({ url }) => (refused.has(url) ? [] : [url]))]
}
