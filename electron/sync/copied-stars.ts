import { chunksOf } from '../runtime/chunks'
import type { SyncItem } from '../storage/articles/sync-items'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { unlessRefused } from './backend/failure'
import { listIds } from './backend/lists'
import type { ServerItem, ServerSubscription } from './backend/model'
import { isCurrent, linkId } from './links'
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

/**
 * Adds the suffix to subscriptions that have just been given their predecessor's marks. The marks alone cannot show
 * that, since any of them may be taken off before another Homing looks.
 */
export async function leaveCopyMark({ backend, catalogue }: Session, successors: ServerSubscription[]): Promise<void> {
  for (const successor of successors.filter(({ hasCopiedMarks }) => !hasCopiedMarks)) {
    const name = catalogue.syncLinks.get(linkId(successor))?.name ?? successor.title
    await unlessRefused(backend.edit(successor, { title: name + COPY_MARK }))
  }
}

/**
 * Records the items that were just starred, if another Homing has made a move that this one has yet to follow. That
 * move cannot have copied these stars, so their absence from the successor means nothing.
 */
export async function recordLateStars(
  { backend, catalogue }: Pick<Session, 'backend' | 'catalogue'>,
  items: ServerItem[],
): Promise<void> {
  // Where an address can be changed, a feed that keeps its posts keeps its subscription.
  if (backend.changeAddress) return
  const listed = (await backend.subscriptions()).map(readCopyMark)
  if (!listed.some((each) => each.hasCopiedMarks && !catalogue.syncLinks.get(linkId(each))?.hasCopiedMarks)) return
  const bySubscription = Map.groupBy(items, ({ subscription }) => subscription)
  await catalogue.record((tx) => {
    for (const { id, subscription, lateStars = [] } of tx.syncLinks.all()) {
      const starred = bySubscription.get(subscription)?.map((item) => item.id)
      if (starred) tx.syncLinks.update(id, { lateStars: [...lateStars, ...starred] })
    }
  })
}

/** The articles whose stars were on these subscriptions in time to be copied. */
async function starredInTime({ articles }: Session, links: SyncLink[]): Promise<Set<SyncItem['article']>> {
  const late = new Set(links.flatMap(({ lateStars = [] }) => lateStars))
  const items = await Promise.all(links.map(({ subscription }) => articles.reads.syncItemsOf(subscription)))
  return new Set(items.flat().flatMap(({ id, starred, article }) => (starred && !late.has(id) && article) || []))
}

/** Pulls the successor's items, and removes the stars that they lack. */
async function inheritStars(session: Session, predecessors: SyncLink[], { subscription }: SyncLink): Promise<void> {
  const { articles, backend } = session
  const starred = await starredInTime(session, predecessors)
  if (starred.size === 0) return
  const ids = await listIds(backend, { subscription })
  const sightings: Sighting[] = []
  for (const some of chunksOf(await articles.reads.unknownSyncIds(ids), ITEMS_AT_ONCE)) {
    const items = await backend.items(some)
    if (items.length > 0) sightings.push(...(await pairNewItems(session, subscription, items)))
  }
  await takeMarks(
    session,
    sightings.map(({ item, before }) => ({ item, before: { ...before, starred: starred.has(item.article) } })),
  )
}

/** Takes the stars of the subscriptions that another Homing has copied marks to since the last round. */
export async function takeCopiedStars(session: Session, listed: ServerSubscription[]): Promise<void> {
  const { catalogue } = session
  const marked = new Set(listed.filter(({ hasCopiedMarks }) => hasCopiedMarks).map(linkId))
  const links = catalogue.syncLinks.all()
  for (const link of links) {
    if (!marked.has(link.id) || link.hasCopiedMarks || link.filled || link.offered || link.feedId === null) continue
    const feed = catalogue.feeds.get(link.feedId)
    const predecessors = links.filter((each) => each.feedId === link.feedId && each.subscription !== link.subscription)
    if (feed && isCurrent(link, feed)) await inheritStars(session, predecessors, link)
  }
  const outdated = links.filter(
    ({ id, hasCopiedMarks = false, lateStars }) => lateStars || hasCopiedMarks !== marked.has(id),
  )
  if (outdated.length === 0) return
  await catalogue.record((tx) => {
    for (const { id } of outdated) tx.syncLinks.update(id, { hasCopiedMarks: marked.has(id), lateStars: undefined })
  })
}
