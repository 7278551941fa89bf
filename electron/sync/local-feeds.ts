import { hash } from 'node:crypto'
import type { FeedId } from '../../shared/model'
import type { LocalReason } from '../../shared/sync'
import { hostOf } from '../http/addresses'
import { carriesToken } from '../sources/discovery/private-feeds'
import type { CatalogueView, Transaction } from '../storage/catalogue/catalogue'
import { subscriptions } from '../storage/catalogue/feeds'
import type { FeedRecord, MoveRecord } from '../storage/catalogue/records'
import type { SyncChoice } from '../storage/catalogue/sync-records'
import { kindOf } from '../storage/catalogue/sources'
import { isPrivateIp, leadsIntoPrivate, looksPrivate } from '../text/private-addresses'
import type { SyncParts } from './session'

// Decides which feeds stay on this computer. Sending a feed reveals its address to the server, which cannot be undone.

type Feed = Pick<FeedRecord, 'id' | 'url'>

const hashOf = (url: string): string => hash('sha1', url, 'base64url')

function choiceFor({ syncChoices }: CatalogueView, { id, url }: Feed): SyncChoice['choice'] | null {
  const made = syncChoices.get(id)
  return made && (made.choice === 'local' || made.addressHash === hashOf(url)) ? made.choice : null
}

export function recordChoice(tx: Transaction, { id, url }: Feed, choice: SyncChoice['choice']): void {
  tx.syncChoices.put({ id, choice, addressHash: hashOf(url) })
}

/** Why an address, judged by its text alone, should not be sent to the server at `base`. */
export function sensitivityOf(url: string, base: string): 'secret' | 'private' | null {
  if (carriesToken(url)) return 'secret'
  return leadsIntoPrivate(base, url) ? 'private' : null
}

/**
 * Cached, since every change of a mark checks all the feeds. A changed feed gets a new record, so records can be the
 * keys.
 */
const sensitivityCache = new WeakMap<FeedRecord, { base: string; sensitivity: ReturnType<typeof sensitivityOf> }>()

function sensitivityOfFeed(feed: FeedRecord, base: string): ReturnType<typeof sensitivityOf> {
  if (sensitivityCache.get(feed)?.base !== base)
    sensitivityCache.set(feed, { base, sensitivity: sensitivityOf(feed.url, base) })
  return sensitivityCache.get(feed)?.sensitivity ?? null
}

/**
 * Whether the feed reached its address by redirects or announcements from a secret one. The new address is then secret
 * too.
 */
export function wasNamedBySecret(applied: MoveRecord[]): boolean {
  const lastOther = applied.findLastIndex(({ source }) => source !== 'redirect' && source !== 'announcement')
  return applied.slice(lastOther + 1).some(({ from }) => carriesToken(from))
}

/** A reason to stay local that the feed inherits from an earlier address, or from a subscription merged into it. */
function inheritedReason({ syncChoices }: CatalogueView, { id }: Feed, moves: MoveRecord[]): LocalReason | null {
  const applied = moves.filter(({ status }) => status === 'applied')
  if (applied.some(({ undo }) => undo?.merge && syncChoices.get(undo.merge.absorbedId)?.choice === 'local'))
    return 'chosen'
  return syncChoices.get(id)?.choice !== 'send' && wasNamedBySecret(applied) ? 'secret' : null
}

/** `moves` are the feed's own. */
export function localReason(
  catalogue: CatalogueView,
  feed: FeedRecord,
  moves: MoveRecord[],
  base: string,
): LocalReason | null {
  if (!kindOf(feed).syncs) return 'no-feed'
  const choice = choiceFor(catalogue, feed)
  if (choice === 'send') return null
  const reason =
    sensitivityOfFeed(feed, base) ?? inheritedReason(catalogue, feed, moves) ?? (feed.credentials && 'password')
  if (choice === 'local') return reason === 'password' ? 'chosen' : (reason ?? 'chosen')
  return reason ?? choice
}

/**
 * Resolves the hosts of feeds before they are sent, since an intranet's name often looks public. A name that does not
 * resolve also stays local, because that is how an intranet looks from outside.
 */
export async function findPrivateNames({ catalogue, resolve }: SyncParts, base: string): Promise<void> {
  const linked = new Set(catalogue.syncLinks.all().map(({ address }) => address))
  const wasPrivate = (feed: Feed): boolean => choiceFor(catalogue, feed) === 'private'
  const movesOf = Map.groupBy(catalogue.moves.all(), ({ feedId }) => feedId)
  const isToBeSent = (feed: FeedRecord): boolean =>
    !linked.has(feed.url) && !localReason(catalogue, feed, movesOf.get(feed.id) ?? [], base)
  const feeds = subscriptions(catalogue).filter((feed) => wasPrivate(feed) || isToBeSent(feed))
  if (feeds.length === 0) return
  const locate = async (host: string): Promise<'public' | 'private' | 'unknown'> => {
    const addresses = await resolve(host).catch(() => [])
    if (addresses.length === 0) return 'unknown'
    return addresses.some(isPrivateIp) ? 'private' : 'public'
  }
  const server = looksPrivate(base) ? 'private' : await locate(hostOf(base))
  const hosts = server === 'private' ? [] : [...new Set(feeds.map(({ url }) => hostOf(url)))]
  const places = new Map(await Promise.all(hosts.map(async (host) => [host, await locate(host)] as const)))
  await catalogue.record((tx) => {
    for (const feed of feeds) {
      const place = places.get(hostOf(feed.url))
      // Behind a proxy, public names do not resolve, the server's included. An intranet's names still do.
      const isPrivate = place === 'private' || (place === 'unknown' && server === 'public')
      if (isPrivate && !choiceFor(tx, feed)) recordChoice(tx, feed, 'private')
      else if (place === 'public' && wasPrivate(feed)) tx.syncChoices.delete(feed.id)
    }
  })
}

/** Consent to send an address holds for one server only. */
export function forgetConsents(tx: Transaction): void {
  for (const { id, choice } of tx.syncChoices.all()) if (choice !== 'local') tx.syncChoices.delete(id)
}

export function setFeedsSent(tx: Transaction, feedIds: FeedId[], send: boolean): void {
  for (const feed of feedIds.flatMap((id) => tx.feeds.get(id) ?? [])) recordChoice(tx, feed, send ? 'send' : 'local')
}
