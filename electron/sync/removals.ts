import type { RemovalReason } from '../../shared/sync'
import { SECOND } from '../../shared/time'
import { chunksOf } from '../runtime/chunks'
import type { SyncItem } from '../storage/articles/sync-items'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { unlessRefused } from './backend/failure'
import { listIds } from './backend/lists'
import type { ServerSubscription } from './backend/model'
import { leaveCopyMark } from './copied-stars'
import { isAtRejectedAddress, linkedFeeds, linkId, type LocalFeed, removalOf, removalReason } from './links'
import { fetchAgain, ITEMS_AT_ONCE } from './pull-items'
import { dropLinks } from './pull-subscriptions'
import { pushMarks } from './push-marks'
import type { Session } from './session'
import { readFeed, readSides } from './sides'

// The only code that removes a subscription from the server, which also deletes its items there.

/**
 * How long a change to subscriptions waits before it is sent. That leaves time for Undo, since the server cannot
 * reverse an unsubscribe.
 */
export const SUBSCRIPTIONS_DELAY = 15 * SECOND

/** Refetches the subscription's items and marks. `null` if the server listed some items that it then did not return. */
async function freshItemsOf(session: Session, { subscription }: SyncLink): Promise<SyncItem[] | null> {
  const { backend, articles } = session
  const known = (await articles.reads.syncItemsOf(subscription)).map(({ id }) => id)
  const listed = await listIds(backend, { subscription })
  await fetchAgain(session, [...known, ...listed])
  await pushMarks(session)
  return (await articles.reads.unknownSyncIds(listed)).length > 0 ? null : articles.reads.syncItemsOf(subscription)
}

async function labelsOf({ backend }: Session, items: SyncItem[]): Promise<Map<string, string[]>> {
  const labels = new Map<string, string[]>()
  for (const some of chunksOf(items, ITEMS_AT_ONCE))
    for (const [id, names] of (await backend.labels?.of(some.map((item) => item.id))) ?? []) labels.set(id, names)
  return labels
}

/** The `current` subscriptions' copies of these items, by article. */
async function copiesAmong(
  { articles }: Session,
  items: SyncItem[],
  current: SyncLink[],
): Promise<Map<SyncItem['article'], SyncItem[]>> {
  const all = await articles.reads.syncItemsOfArticles(items.flatMap(({ article }) => article ?? []))
  const copies = all.filter((item) => current.some(({ subscription }) => subscription === item.subscription))
  return Map.groupBy(copies, ({ article }) => article)
}

/**
 * How many of these items have a star or a label that the `current` subscriptions lack. With `everyPostCounts`, as
 * after a move, any post that they lack counts too. `null` if the server did not give every item's labels.
 */
async function countLosses(
  session: Session,
  items: SyncItem[],
  current: SyncLink[],
  everyPostCounts: boolean,
): Promise<number | null> {
  const copiesOf = await copiesAmong(session, items, current)
  const labels = await labelsOf(session, [...items, ...[...copiesOf.values()].flat()])
  if (session.backend.labels && items.some(({ id }) => !labels.has(id))) return null
  return items.filter(({ id, article, starred }) => {
    const own = copiesOf.get(article) ?? []
    const losesStar = starred && !session.backend.traits.keepsStars && !own.some((copy) => copy.starred)
    const losesLabel = labels.get(id)?.some((name) => !own.some((copy) => labels.get(copy.id)?.includes(name)))
    return (everyPostCounts && own.length === 0) || losesStar || losesLabel
  }).length
}

async function unsubscribe(session: Session, link: SyncLink, current: SyncLink[]): Promise<void> {
  const { backend, catalogue, articles } = session
  const stars = backend.traits.keepsStars ? await articles.reads.syncItemsOf(link.subscription) : []
  const copiesOf = await copiesAmong(session, stars, current)
  const starredTwice = stars.filter(
    ({ article, starred }) => starred && copiesOf.get(article)?.some((copy) => copy.starred),
  )
  await catalogue.record((tx) => tx.syncLinks.update(link.id, { state: 'leaving' }))
  if ((await unlessRefused(backend.unsubscribe(link.subscription))) === null) return
  await dropLinks(session, [link])
  // Where stars outlive their subscription, those that were copied would show twice.
  if (starredTwice.length > 0)
    await backend.setMark(
      starredTwice.map(({ id }) => id),
      'starred',
      false,
    )
}

/** Removes the subscription if the reader has agreed or nothing is lost by it, and otherwise asks. */
async function removeOrAsk(
  session: Session,
  link: SyncLink,
  reason: RemovalReason,
  current: SyncLink[],
  listed: ServerSubscription[],
): Promise<void> {
  const { catalogue } = session
  const isAgreed = link.removal?.reason === reason && link.removal.answer === 'remove'
  // Even if the reader has agreed, first pull all of the subscription's items.
  const items = await freshItemsOf(session, link)
  if (!items && !isAgreed) return
  // Unsubscribing here, or undoing a move that this Homing sent, already implies losing the posts. Only stars and
  // labels then count.
  const isOwnChange = reason === 'kept' || (reason === 'undone' && link.offered === true && current.length > 0)
  const posts = isAgreed ? 0 : await countLosses(session, items ?? [], current, !isOwnChange)
  if (posts === null) return
  const mayRemove = isAgreed || (posts === 0 && (isOwnChange || current.length > 0))
  const successors = listed.filter((each) => current.some(({ id }) => id === linkId(each)))
  // Even if the subscription stays, a star may be taken off its successor before another Homing has seen the move.
  await leaveCopyMark(session, successors)
  const feed = readFeed(catalogue, link.feedId)
  if (!feed || removalReason(link, feed) !== reason) return
  if (mayRemove) return unsubscribe(session, link, current)
  await catalogue.record((tx) => tx.syncLinks.update(link.id, { removal: { reason, answer: 'asked', posts } }))
}

/** Whether it is time to decide on a subscription that the reader has not been asked about. */
function isDue(
  session: Session,
  feed: LocalFeed,
  reason: RemovalReason,
  current: SyncLink[],
  isRequested: boolean,
): boolean {
  const { catalogue, clock } = session
  if (reason === 'kept') {
    const waited = Math.abs(clock.now() - (catalogue.feeds.get(feed.id)?.removed?.at ?? 0))
    if (!isRequested && waited < SUBSCRIPTIONS_DELAY) session.scheduleRound()
    return isRequested || waited >= SUBSCRIPTIONS_DELAY
  }
  if (current.length > 0) return current.every(({ filled, skipped }) => filled && skipped?.why !== 'unverified')
  return reason === 'undone' && Boolean(catalogue.syncOffers.get(feed.url)?.refusals)
}

/**
 * Removes the subscriptions that are no longer wanted, or asks about them. With `isRequested`, the wait for Undo is
 * skipped.
 */
export async function pushRemovals(
  session: Session,
  listed: ServerSubscription[],
  isRequested: boolean,
): Promise<void> {
  const onServer = new Set(listed.map(linkId))
  for (const { link, feed, current: links } of linkedFeeds(readSides(session.catalogue))) {
    const reason = removalReason(link, feed)
    if (!reason || !onServer.has(link.id)) continue
    const isSuccessor = (each: SyncLink): boolean => onServer.has(each.id) && !isAtRejectedAddress(each, feed)
    const current = reason === 'left' || reason === 'undone' ? links.filter(isSuccessor) : []
    const answer = removalOf(link, feed)?.answer
    if (answer === 'remove' || (!answer && isDue(session, feed, reason, current, isRequested)))
      await removeOrAsk(session, link, reason, current, listed)
  }
}
