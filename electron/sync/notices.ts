import type { Request } from '../../shared/contract'
import type { FeedId } from '../../shared/model'
import { type RemovalReason, SYNC_NOTICES, type SyncNotice } from '../../shared/sync'
import type { CatalogueView, Transaction } from '../storage/catalogue/catalogue'
import { subscriptionAt, titleOf } from '../storage/catalogue/feeds'
import { SERVER_GRACE_PERIOD, type SyncLink } from '../storage/catalogue/sync-records'
import { restoreSubscription } from '../subscriptions/unsubscribe'
import { isCurrent, isAtRejectedAddress, linkedFeeds, removalOf } from './links'
import { setFeedsSent } from './local-feeds'
import { dropLinks, removeFeeds } from './pull-subscriptions'
import type { SyncParts } from './session'
import { readSides, requireAccount } from './sides'

type Question = SyncLink & { removal: NonNullable<SyncLink['removal']> }

const missingLinks = ({ syncLinks }: CatalogueView): SyncLink[] =>
  syncLinks.all().filter(({ state }) => state === 'missing')

const feedsOf = (links: { feedId: FeedId | null }[]): FeedId[] => [
  ...new Set(links.flatMap(({ feedId }) => feedId ?? [])),
]

/** The subscriptions whose removal the reader is being asked about, by the reason. */
function openQuestions(catalogue: CatalogueView): Map<RemovalReason, Question[]> {
  const questions = linkedFeeds(readSides(catalogue)).flatMap(({ link, feed }) => {
    const removal = removalOf(link, feed)
    return removal?.answer === 'asked' ? [{ ...link, removal }] : []
  })
  return Map.groupBy(questions, ({ removal }) => removal.reason)
}

/** The links of feeds that the server has only at an address which the reader rejected. */
const divertedLinks = (catalogue: CatalogueView): SyncLink[] =>
  linkedFeeds(readSides(catalogue)).flatMap(({ feed, current }) =>
    current.every((link) => isAtRejectedAddress(link, feed)) ? current : [],
  )

export function noticesOf(catalogue: CatalogueView, now: number): SyncNotice[] {
  const { removed, lastNewsAt } = requireAccount(catalogue)
  const isLongAgo = (time?: number | null): boolean => now - (time ?? now) > SERVER_GRACE_PERIOD
  const concerned = new Map<SyncNotice['kind'], Pick<SyncLink, 'feedId' | 'removal'>[]>([
    ['missing', missingLinks(catalogue)],
    ['removed', removed.map((feedId) => ({ feedId }))],
    ['refused', catalogue.syncOffers.all().filter(({ refusals }) => refusals > 0)],
    ['diverted', divertedLinks(catalogue)],
    ['stalled', catalogue.syncLinks.all().filter(({ behindSince }) => isLongAgo(lastNewsAt) && isLongAgo(behindSince))],
  ])
  const questions: Map<SyncNotice['kind'], Question[]> = openQuestions(catalogue)
  return SYNC_NOTICES.flatMap((kind) => {
    const feeds = feedsOf(concerned.get(kind) ?? questions.get(kind) ?? []).flatMap((id) => {
      const feed = catalogue.feeds.get(id)
      const listsGoneFeeds = kind === 'removed' || kind === 'kept'
      return feed && Boolean(feed.removed) === listsGoneFeeds ? [{ id, title: titleOf(feed) }] : []
    })
    const posts = (questions.get(kind) ?? []).reduce((sum, { removal }) => sum + removal.posts, 0)
    return feeds.length > 0 ? [{ kind, feeds, posts }] : []
  })
}

/**
 * Records the agreement only for the feeds that the reader was shown, since a round may have added others meanwhile.
 */
export function agreeToRemoval(tx: Transaction, { kind, feedIds }: Request<'removeFromServer'>): void {
  const links = (openQuestions(tx).get(kind) ?? []).filter(({ feedId }) => feedIds.includes(feedId ?? 0))
  for (const { id, removal } of links) tx.syncLinks.update(id, { removal: { ...removal, answer: 'remove' } })
  if (kind === 'exposed') setFeedsSent(tx, feedsOf(links), false)
}

function leaveOnServer(tx: Transaction, kind: RemovalReason): void {
  const links = openQuestions(tx).get(kind) ?? []
  for (const link of links) {
    const feed = tx.feeds.get(link.feedId ?? 0)
    // Leaving an old address on the server is not consent to send the current one.
    if (kind === 'exposed' && feed && isCurrent(link, feed)) setFeedsSent(tx, [feed.id], true)
    else tx.syncLinks.update(link.id, { removal: { ...link.removal, answer: 'keep' } })
  }
}

/** No answer given here deletes anything on the server. */
export async function answerNotice(parts: SyncParts, { kind, keep }: Request<'answerSync'>): Promise<void> {
  const { catalogue } = parts
  if (kind === 'missing') {
    const links = missingLinks(catalogue)
    if (!keep) await removeFeeds(parts, feedsOf(links), links)
    // A feed that is kept has no link any more, so the next round sends it to the server again.
    return dropLinks(parts, links)
  }
  await catalogue.change((tx) => {
    if (kind !== 'removed') return leaveOnServer(tx, kind)
    for (const feed of keep ? requireAccount(tx).removed.map((id) => tx.feeds.get(id)) : []) {
      if (feed?.removed?.why === 'unsubscribed' && !subscriptionAt(tx, feed.url)) restoreSubscription(tx, feed)
    }
    tx.syncAccount.update('account', { removed: [] })
  })
}
