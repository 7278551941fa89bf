import type { FeedId } from '../../shared/model'
import { rootOf } from '../http/addresses'
import type { FeedRecord } from '../storage/catalogue/records'
import { nextRoutineLook } from './schedule/when-to-look'
import { type Source, SOURCE_KINDS } from '../storage/catalogue/sources'

/** A lock id that no feed has. It is locked while a subscription is given an address, so that no two get the same one. */
export const ADDRESSES_LOCK = -1

/** The polling state of a feed that has not yet been polled at its address. */
export const unpolled = (kind: Source['kind'], now: number) =>
  ({
    source: SOURCE_KINDS[kind].initial,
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
    coverage: null,
    excerptShare: 0,
    lastCheckedAt: null,
    lastSuccessAt: null,
    lastPingAt: null,
    onceListed: false,
    lastLookAt: null,
    nextLookAt: nextRoutineLook(homepage, now),
    tried: [],
    ownership: { confirmedId: null, verifiedAt: null, isVouchedFor: false },
    ...unpolled('feed', now),
    ...fields,
  }
}
