import { DAY } from '../../shared/time'
import { chunksOf } from '../runtime/chunks'
import { findSubscription } from '../storage/catalogue/feeds'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { FULL_PAGE, listIds, pagesOf } from './backend/lists'
import type { ItemList, ItemPage, ServerItem } from './backend/model'
import { isCurrent } from './links'
import type { Session } from './session'
import { requireAccount } from './sides'
import { takeItems, takeMarks } from './take-items'

// A truncated list of ids looks like a complete one, so lists only choose which items to fetch. A mark changes only
// when the item itself shows it. No request contains this computer's time, so the two clocks need not agree.

export const ITEMS_AT_ONCE = 250
/**
 * How many of the newest items a round lists first. Lists in order of arrival may include the texts, and so are
 * shorter.
 */
const NEWEST = { byDate: 1000, byArrival: 50 }
/** Posts are stored feed by feed, which is faster if many are buffered first. */
const BUFFER_LIMITS = { items: 2500, characters: 20_000_000 }

/** A long list is compared in parts, so that no click waits behind it. */
async function unknownAmong({ articles }: Session, ids: string[]): Promise<string[]> {
  const unknown: string[][] = []
  for (const some of chunksOf([...new Set(ids)], 5000)) unknown.push(await articles.reads.unknownSyncIds(some))
  return unknown.flat()
}

export async function fetchUnknown(session: Session, ids: string[]): Promise<void> {
  const unknown = await unknownAmong(session, ids)
  let buffered: { asked: string[]; items: ServerItem[] } = { asked: [], items: [] }
  for (const some of chunksOf(unknown, ITEMS_AT_ONCE)) {
    buffered.asked.push(...some)
    buffered.items.push(...(await session.backend.items(some)))
    const characters = buffered.items.reduce((sum, { post }) => sum + post.html.length, 0)
    const isFull = buffered.items.length >= BUFFER_LIMITS.items || characters >= BUFFER_LIMITS.characters
    // The first are stored at once, so that there is something to read.
    if (isFull || some[0] === unknown[0] || some.at(-1) === unknown.at(-1)) {
      await takeItems(session, buffered.asked, buffered.items)
      buffered = { asked: [], items: [] }
    }
    await session.checkpoint()
  }
}

async function takePage(session: Session, { ids, items }: ItemPage): Promise<void> {
  if (!items) return fetchUnknown(session, ids)
  const unknown = new Set(await unknownAmong(session, ids))
  const wanted = items.filter(({ id }) => unknown.has(id))
  if (wanted.length > 0) await takeItems(session, [...unknown], wanted)
}

/** Fetches the items of a list that Homing lacks. */
export async function pullList(session: Session, list: ItemList): Promise<void> {
  for await (const page of pagesOf((from) => session.backend.page(list, FULL_PAGE, from))) await takePage(session, page)
}

/**
 * Refetches these items for their marks. No mark is pushed between a reply and its storing, which would make the reply
 * stale.
 */
export async function fetchAgain(session: Session, ids: string[]): Promise<void> {
  for (const some of chunksOf([...new Set(ids)], ITEMS_AT_ONCE)) {
    await takeItems(session, some, await session.backend.items(some))
    await session.checkpoint()
  }
}

/** Marks as read the items that are in the server's read list, without fetching their texts. Returns the other ids. */
async function applyReadList(session: Session, ids: string[]): Promise<string[]> {
  const read = new Set(await listIds(session.backend, 'read'))
  const listed = ids.filter((id) => read.has(id))
  for (const some of chunksOf(listed, 2000)) {
    const known = await session.articles.reads.syncItems(some)
    await takeMarks(
      session,
      known.map((before) => ({ item: { ...before, read: true }, before })),
    )
  }
  return ids.filter((id) => !read.has(id))
}

/** Pulls the server's marks, and its unread and starred posts. */
export async function pullMarked(session: Session): Promise<void> {
  const { backend, articles } = session
  const [unreadIds, starredIds] = [await listIds(backend, 'unread'), await listIds(backend, 'starred')]
  const unread = await articles.reads.changedSyncIds('unread', unreadIds)
  const starred = await articles.reads.changedSyncIds('starred', starredIds)
  const isBulk = backend.traits.listsReadIds && unread.lost.length > ITEMS_AT_ONCE
  const unexplained = isBulk ? await applyReadList(session, unread.lost) : unread.lost
  await fetchAgain(session, [...starred.gained, ...starred.lost, ...unread.gained, ...unexplained])
  // An unread post may have a second copy that a move has marked read, so the unread ones come first.
  await fetchUnknown(session, unreadIds)
  await fetchUnknown(session, starredIds)
}

/** Fetches all the items of the subscriptions that are new to Homing. */
async function fillLinks(session: Session): Promise<void> {
  const { catalogue } = session
  const isOld = (link: SyncLink): boolean => !isCurrent(link, catalogue.feeds.get(link.feedId ?? 0) ?? link)
  // Old subscriptions go last, since their successors tell which of their items are second copies.
  const unfilled = catalogue.syncLinks.all().filter(({ filled, state }) => !filled && state !== 'missing')
  for (const { id, subscription, feedId } of unfilled.toSorted((a, b) => +isOld(a) - +isOld(b))) {
    if (feedId !== null && !findSubscription(catalogue, feedId)) continue
    await pullList(session, { subscription })
    await catalogue.record((tx) => tx.syncLinks.update(id, { filled: true }))
  }
}

/** Fetches the posts that were read elsewhere before Homing saw them. */
export async function pullRead(session: Session): Promise<void> {
  const { backend, catalogue, clock } = session
  if (!backend.traits.listsByDate) return pullArrivals(session).then(() => fillLinks(session))
  const isFirst = catalogue.syncLinks.all().every(({ filled }) => !filled)
  await fillLinks(session)
  const { listedAt, listingFrom } = requireAccount(catalogue)
  if (isFirst || listedAt === null) {
    await pullList(session, 'all')
    return catalogue.record((tx) => tx.syncAccount.update('account', { listedAt: clock.now() }))
  }
  // A backdated post is not among the newest, so once a day all are listed.
  if (listingFrom === null && Math.abs(clock.now() - listedAt) > DAY) return pullListingPage(session, null)
  await pullNewest(session)
  if (listingFrom !== null) await pullListingPage(session, listingFrom)
}

/** Pulls new items from a list in order of arrival, down to the newest item of the last round. */
async function pullArrivals(session: Session): Promise<void> {
  const { backend, catalogue } = session
  const { listingFrom: seen } = requireAccount(catalogue)
  let newest: string | undefined
  for await (const page of pagesOf((from) => backend.page('all', NEWEST.byArrival, from))) {
    newest ??= page.ids[0]
    await takePage(session, page)
    // In the first round, `fillLinks` brings the older items.
    if (seen === null || page.ids.some((id) => id <= seen)) break
  }
  if (newest) await catalogue.record((tx) => tx.syncAccount.update('account', { listingFrom: newest }))
}

async function pullNewest(session: Session): Promise<void> {
  const page = await session.backend.page('all', NEWEST.byDate)
  const mayHaveMore = page.next && (await unknownAmong(session, page.ids.slice(-NEWEST.byDate / 2))).length > 0
  await (mayHaveMore ? pullList(session, 'all') : takePage(session, page))
}

/**
 * Pulls one page of the daily full listing. One page a round keeps rounds on a large account as cheap as on a small
 * one.
 */
async function pullListingPage(session: Session, from: string | null): Promise<void> {
  const { backend, catalogue, clock } = session
  const page = await backend.page('all', FULL_PAGE, from)
  await takePage(session, page)
  const listingFrom = page.ids.length > 0 && page.next !== from ? page.next : null
  await catalogue.record((tx) =>
    tx.syncAccount.update('account', { listingFrom, ...(from === null && { listedAt: clock.now() }) }),
  )
}
