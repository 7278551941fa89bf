import { chunksOf } from '../runtime/chunks'
import type { SyncItem } from '../storage/articles/sync-items'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { unlessRefused } from './backend/failure'
import { listIds } from './backend/lists'
import type { ServerSubscription } from './backend/model'
import { linkId } from './links'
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

/**
 * Adds the suffix to the successors, before `old` is removed, since another Homing may remember a star that has since
 * been removed. It is left out only if no star is known to have been removed, and the marks themselves look copied.
 */
export async function leaveCopyMark(
  { articles, backend, catalogue }: Session,
  old: SyncLink,
  successors: ServerSubscription[],
): Promise<void> {
  const hasLostStar = catalogue.syncLinks.get(old.id)?.hasLostStar
  const earlier = new Set((await articles.reads.syncItemsOf(old.subscription)).map(({ article }) => article))
  for (const successor of successors) {
    const copies = (await articles.reads.syncItemsOf(successor.id)).filter(({ article }) => earlier.has(article))
    if (hasLostStar) await catalogue.record((tx) => tx.syncLinks.update(linkId(successor), { hasLostStar }))
    else if (copies.length === 0 || marksLookCopied(copies.map((item) => ({ old: item, item })))) continue
    const name = catalogue.syncLinks.get(linkId(successor))?.name ?? successor.title
    await unlessRefused(backend.edit(successor, { title: name + COPY_MARK }))
  }
}

/**
 * Whether the old marks seem to have been copied. A fresh subscription has none of them, or has had everything marked
 * read.
 */
function marksLookCopied(pairs: { old: SyncItem; item: SyncItem }[]): boolean {
  const mostlyKept = (mark: 'read' | 'starred'): boolean => {
    const had = pairs.filter(({ old }) => old[mark])
    return had.length > 0 && had.filter(({ item }) => item[mark]).length * 2 >= had.length
  }
  return mostlyKept('starred') || (mostlyKept('read') && pairs.some(({ item }) => !item.read))
}

/** Pulls the successor's items. If their marks were copied, removes the stars that they lack. */
export async function inheritStars(session: Session, gone: SyncLink, successor: ServerSubscription): Promise<void> {
  const { articles, backend } = session
  const earlier = new Map((await articles.reads.syncItemsOf(gone.subscription)).map((item) => [item.article, item]))
  if (gone.subscription === successor.id || !earlier.values().some(({ starred }) => starred)) return
  const ids = await listIds(backend, { subscription: successor.id })
  const sightings: Sighting[] = []
  for (const some of chunksOf(await articles.reads.unknownSyncIds(ids), ITEMS_AT_ONCE)) {
    const items = await backend.items(some)
    if (items.length > 0) sightings.push(...(await pairNewItems(session, successor.id, items)))
  }
  const oldOf = ({ item }: Sighting): SyncItem | undefined => (item.article ? earlier.get(item.article) : undefined)
  const pairs = sightings.flatMap((sighting) => {
    const old = oldOf(sighting)
    return old ? [{ old, item: sighting.item }] : []
  })
  const inheriting = (sighting: Sighting): Sighting => {
    return { ...sighting, before: { ...sighting.before, starred: oldOf(sighting)?.starred ?? false } }
  }
  await takeMarks(session, successor.hasCopiedMarks || marksLookCopied(pairs) ? sightings.map(inheriting) : sightings)
}
