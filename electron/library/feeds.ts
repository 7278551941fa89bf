import type { FeedId } from '../../shared/model'
import { libraryStrings } from '../../shared/strings/library'
import { hostOf, rootOf } from '../http/addresses'
import { nextRoutineLook } from '../rediscovery/when-to-look'
import { Refusal } from '../refusal'
import type { Catalogue } from '../storage/catalogue/catalogue'
import type { FeedRecord } from '../storage/catalogue/records'

export const subscriptions = ({ feeds }: Catalogue): FeedRecord[] => feeds.all().filter((feed) => !feed.removed)

export function findSubscription({ feeds }: Catalogue, id: FeedId): FeedRecord | undefined {
  const feed = feeds.get(id)
  return feed?.removed ? undefined : feed
}

export function requireSubscription(catalogue: Catalogue, id: FeedId): FeedRecord {
  const feed = findSubscription(catalogue, id)
  if (!feed) throw new Refusal(libraryStrings.noSuchFeed)
  return feed
}

/** The subscription as it is now, unless it has moved or gone since `feed` was read. */
export function unmoved(catalogue: Catalogue, feed: Pick<FeedRecord, 'id' | 'url'>): FeedRecord | undefined {
  const now = findSubscription(catalogue, feed.id)
  return now?.url === feed.url ? now : undefined
}

export const subscriptionAt = (catalogue: Catalogue, url: string): FeedRecord | undefined =>
  subscriptions(catalogue).find((feed) => feed.url === url)

export const titleOf = (feed: FeedRecord): string => feed.customTitle ?? (feed.title || hostOf(feed.url))

/** What a feed starts with at a new address. */
export const unpolled = (now: number) =>
  ({
    validators: null,
    bodyHash: null,
    pointsTo: null,
    holdUntil: null,
    failure: null,
    fruitlessLooks: 0,
    nextCheckAt: now,
  }) satisfies Partial<FeedRecord>

export function newFeed(id: FeedId, url: string, now: number, fields: Partial<FeedRecord>): FeedRecord {
  const homepage = fields.homepage ?? rootOf(url)
  return {
    id,
    url,
    addresses: [{ url, since: now }],
    homepage,
    homepageSource: 'root',
    importedHomepage: null,
    removed: null,
    customTitle: null,
    folderId: null,
    intervalMinutes: null,
    paused: false,
    fullText: 'automatic',
    notify: false,
    credentials: null,
    title: '',
    ownLink: null,
    uid: null,
    hints: { ttlMinutes: null, updateMinutes: null, skipHours: [], skipDays: [], changesUrl: null },
    maxAgeMinutes: null,
    iconChoices: [],
    icon: null,
    iconTriedAt: null,
    newestPostAt: null,
    lastArrivalAt: null,
    coveredSince: null,
    excerptShare: 0,
    lastCheckedAt: null,
    lastSuccessAt: null,
    lastPingAt: null,
    onceListed: false,
    lastLookAt: null,
    nextLookAt: nextRoutineLook(homepage, now),
    tried: [],
    ...unpolled(now),
    ...fields,
  }
}
