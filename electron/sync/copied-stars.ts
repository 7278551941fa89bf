import { SECOND } from '../../shared/time'
import { chunksOf } from '../runtime/chunks'
import type { SyncItem } from '../storage/articles/sync-items'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { unlessRefused } from './backend/failure'
import { listIds } from './backend/lists'
import type { ServerItem, ServerSubscription } from './backend/model'
import { isSameName } from './backend/names'
import { byFeed, isCurrent, linkId } from './links'
import { ITEMS_AT_ONCE } from './pull-items'
import type { Session } from './session'
import { pairNewItems, type Sighting, takeMarks } from './take-items'

// Decides what a missing star means when one subscription has replaced another. If another Homing copied the marks, the
// reader removed the star. If the reader subscribed afresh on a phone, the star was lost and must be restored.

/**
 * An invisible suffix on a subscription's name, which says that a Homing copied its marks. Servers have no other place
 * for a note.
 */
const COPY_MARK = '\u2060'

export function readCopyMark(subscription: ServerSubscription): ServerSubscription {
  const { title } = subscription
  return title.endsWith(COPY_MARK) ? { ...subscription, title: title.slice(0, -1), hasCopiedMarks: true } : subscription
}

/** The name to give a subscription, so that it keeps its suffix. */
export const withCopyMark = ({ hasCopiedMarks }: ServerSubscription, name: string): string =>
  hasCopiedMarks ? name + COPY_MARK : name

async function sendCopyMark(
  { backend, catalogue }: Session,
  subscription: ServerSubscription,
  name: string,
): Promise<void> {
  if ((await unlessRefused(backend.edit(subscription, { title: name + COPY_MARK }))) === null) return
  // A name that is sent later in this round must keep the suffix.
  subscription.hasCopiedMarks = true
  await catalogue.record((tx) => tx.syncLinks.update(linkId(subscription), { copyMark: 'sent' }))
}

/**
 * Adds the suffix to subscriptions that have just been given their predecessor's marks. The marks alone cannot show
 * that, since any of them may be taken off before another Homing looks. Where stars outlive their subscription they can.
 */
export async function leaveCopyMark(session: Session, successors: ServerSubscription[]): Promise<void> {
  const { backend, catalogue } = session
  if (backend.traits.keepsStars) return
  for (const successor of successors.filter(({ hasCopiedMarks }) => !hasCopiedMarks))
    await sendCopyMark(session, successor, catalogue.syncLinks.get(linkId(successor))?.name ?? successor.title)
}

/** Puts back the suffixes that a rename on another device has removed, but does not insist if the server drops them. */
async function renewCopyMarks(session: Session, listed: ServerSubscription[]): Promise<void> {
  const { catalogue } = session
  for (const there of listed) {
    const link = catalogue.syncLinks.get(linkId(there))
    if (!link) continue
    if (there.hasCopiedMarks) {
      if (link.copyMark !== 'seen') await catalogue.record((tx) => tx.syncLinks.update(link.id, { copyMark: 'seen' }))
    } else if (link.copyMark === 'seen' || (link.copyMark && !isSameName(link.name ?? '', there.title))) {
      await sendCopyMark(session, there, there.title)
    }
  }
}

type Sending = Pick<Session, 'backend' | 'catalogue'>

function updateLinksOf(
  { catalogue }: Sending,
  items: ServerItem[],
  change: (link: SyncLink, ids: string[]) => Partial<SyncLink>,
): Promise<void> {
  const bySubscription = Map.groupBy(items, ({ subscription }) => subscription)
  return catalogue.record((tx) => {
    for (const link of tx.syncLinks.all()) {
      const ids = bySubscription.get(link.subscription)?.map(({ id }) => id)
      if (ids) tx.syncLinks.update(link.id, change(link, ids))
    }
  })
}

/**
 * Records when these items were starred. Another Homing may already have moved their feed, and then it cannot have
 * copied the stars.
 */
export async function recordSentStars(session: Sending, items: ServerItem[]): Promise<void> {
  if (!session.backend.repliedAt) return
  const at = session.backend.repliedAt()
  await updateLinksOf(session, items, ({ sentStars = [] }, ids) => ({
    sentStars: [...sentStars, ...ids.map((id) => ({ id, at }))],
  }))
}

/** Records which of the items that are about to be unstarred have no star, since another Homing may have moved it. */
export async function recordLateUnstars(session: Sending, ids: string[]): Promise<void> {
  // Where an address can be changed, a feed that keeps its posts keeps its subscription.
  if (session.backend.changeAddress) return
  const late = (await session.backend.items(ids)).filter(({ starred }) => !starred)
  if (late.length > 0)
    await updateLinksOf(session, late, ({ lateUnstars = [] }, own) => ({ lateUnstars: [...lateUnstars, ...own] }))
}

/** The starred items of vanished subscriptions whose stars another Homing must have copied to their successor. */
async function copiedAmong(
  { backend }: Session,
  starred: SyncItem[],
  vanished: SyncLink[],
  movedAt: number,
): Promise<SyncItem[]> {
  if (backend.traits.keepsStars) {
    const kept = new Set(await listIds(backend, 'starred'))
    return starred.filter(({ id }) => !kept.has(id))
  }
  // A reply's time is rounded down to the second.
  const isLate = ({ at }: { at: number | null }): boolean => at === null || at + SECOND > movedAt
  const late = new Set(vanished.flatMap(({ sentStars = [] }) => sentStars.filter(isLate).map(({ id }) => id)))
  return starred.filter(({ id }) => !late.has(id))
}

/**
 * Pulls the successor's items, as if they had last been seen with the stars that were copied to them. A star that one
 * lacks is then removed here, and a star that this Homing has since removed is not taken back.
 */
async function inheritStars(
  session: Session,
  { subscription }: SyncLink,
  predecessors: SyncLink[],
  copiedFrom: SyncLink[],
): Promise<void> {
  const { articles, backend } = session
  const itemsOf = await Promise.all(copiedFrom.map((link) => articles.reads.syncItemsOf(link.subscription)))
  const starred = itemsOf.flat().filter((item) => item.starred)
  const unstarred = await articles.reads.syncItems(predecessors.flatMap(({ lateUnstars = [] }) => lateUnstars))
  if (starred.length + unstarred.length === 0) return
  let movedAt = Infinity
  const sightings: Sighting[] = []
  const ids = await articles.reads.unknownSyncIds(await listIds(backend, { subscription }))
  for (const some of chunksOf(ids, ITEMS_AT_ONCE)) {
    const fetched = await backend.items(some)
    movedAt = Math.min(movedAt, ...fetched.map(({ fetchedAt = -Infinity }) => fetchedAt))
    if (fetched.length > 0) sightings.push(...(await pairNewItems(session, subscription, fetched)))
  }
  const articlesOf = (some: SyncItem[]): Set<SyncItem['article']> =>
    new Set(some.flatMap(({ article }) => article ?? []))
  const [copied, removed] = [
    articlesOf(await copiedAmong(session, starred, copiedFrom, movedAt)),
    articlesOf(unstarred),
  ]
  const wasStarred = ({ article, starred: isStarred }: SyncItem): boolean =>
    copied.has(article) || (isStarred && removed.has(article))
  await takeMarks(
    session,
    sightings.map((sighting) => ({ ...sighting, before: { ...sighting.before, starred: wasStarred(sighting.item) } })),
  )
}

/** Takes the stars of the subscriptions that have replaced others since the last round. */
export async function takeCopiedStars(session: Session, listed: ServerSubscription[]): Promise<void> {
  const { backend, catalogue } = session
  const onServer = new Map(listed.map((each) => [linkId(each), each]))
  const links = catalogue.syncLinks.all()
  const linksOf = byFeed(links)
  for (const link of links) {
    const [there, feed] = [onServer.get(link.id), catalogue.feeds.get(link.feedId ?? 0)]
    if (!there || !feed || link.filled || link.offered || !isCurrent(link, feed)) continue
    // A server that was set up again from an export has the same addresses and the suffixes, but no stars.
    const predecessors = (linksOf.get(feed.id) ?? []).filter(
      ({ subscription, url }) => subscription !== link.subscription && url !== link.url,
    )
    // One that is still there shows for itself what became of its stars: see `moved-stars.ts`.
    const vanished = predecessors.filter(({ id }) => !onServer.has(id))
    const mayBeCopied = backend.traits.keepsStars || (there.hasCopiedMarks && !link.copyMark)
    if (predecessors.length > 0) await inheritStars(session, link, predecessors, mayBeCopied ? vanished : [])
  }
  await renewCopyMarks(session, listed)
  const outdated = links.filter(({ sentStars, lateUnstars }) => sentStars?.length || lateUnstars?.length)
  if (outdated.length === 0) return
  await catalogue.record((tx) => {
    for (const { id } of outdated) tx.syncLinks.update(id, { sentStars: [], lateUnstars: [] })
  })
}
