import type { FeedId } from '../../shared/model'
import type { Transaction } from '../storage/catalogue/catalogue'
import { subscriptionAt } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import { type Source, SOURCE_KINDS } from '../storage/catalogue/sources'
import { newFeed } from './new-feed'
import { formerSubscription, restoreSubscription } from './unsubscribe'

export interface NewSubscription {
  url: string
  kind: Source['kind']
  /** Set on a new subscription and on a restored one. */
  fields: Partial<FeedRecord>
  /** Set only on a new subscription. A restored one keeps its earlier values. */
  initial?: Partial<FeedRecord>
  /**
   * The reader has just seen the address's posts, so they skip the stranger check against a restored subscription's.
   */
  isVouchedFor?: boolean
}

/**
 * The only way to add a subscription. If the address was unsubscribed from, that subscription is restored with its
 * articles and marks.
 */
export function addSubscription(
  tx: Transaction,
  now: number,
  { url, kind, fields, initial, isVouchedFor = false }: NewSubscription,
): { id: FeedId; was: 'new' | 'unsubscribed' | 'subscribed' } {
  const present = subscriptionAt(tx, url)
  if (present) return { id: present.id, was: 'subscribed' }
  const source = SOURCE_KINDS[kind].initial
  const former = formerSubscription(tx, url)
  if (!former)
    return { id: tx.feeds.put(newFeed(tx.feeds.nextId(), url, now, { ...fields, ...initial, source })).id, was: 'new' }
  const ownership = { ...former.ownership, isVouchedFor }
  return {
    id: restoreSubscription(tx, former, { ...fields, ownership, ...(former.source.kind !== kind && { source }) }),
    was: 'unsubscribed',
  }
}
