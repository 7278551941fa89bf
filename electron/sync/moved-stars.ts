import { chunksOf } from '../runtime/chunks'
import type { SyncItem } from '../storage/articles/sync-items'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { isAtRejectedAddress, isCurrent, linkedFeeds, removalReason } from './links'
import type { Session } from './session'
import { readFeed, readSides } from './sides'

// While an old subscription stays beside its successor, each star is kept on the new copy alone. A phone then shows it
// once and removes it in one step, and any star on an old copy is a new one, which every Homing can safely copy.

const ITEMS_TO_CHECK = 250

async function moveStars(session: Session, link: SyncLink, successors: SyncLink[]): Promise<void> {
  const { articles, backend, catalogue } = session
  const items = await articles.reads.syncItemsOf(link.subscription)
  // Each star is moved once, and only from the posts of before the move. A Homing that has undone the move can then
  // put it back for good, and loses none that it gives to later posts.
  const { ids: moved, upTo } = link.movedStars ?? {
    ids: [],
    upTo: items.reduce((newest, { id }) => (id > newest ? id : newest), ''),
  }
  const record = (ids: string[]): Promise<void> =>
    catalogue.record((tx) => tx.syncLinks.update(link.id, { movedStars: { ids, upTo } }))
  if (!link.movedStars) await record(moved)
  const done = new Set(moved)
  const due = items.filter(({ id, starred, superseded }) => starred && superseded && id <= upTo && !done.has(id))
  for (const some of chunksOf(due, ITEMS_TO_CHECK)) {
    const all = await articles.reads.syncItemsOfArticles(some.flatMap(({ article }) => article ?? []))
    const copies = all.filter((item) => successors.some(({ subscription }) => subscription === item.subscription))
    const fetched = await backend.items(copies.map(({ id }) => id))
    const starredIds = new Set(fetched.flatMap(({ id, starred }) => (starred ? id : [])))
    const safe = new Set(copies.flatMap(({ id, article }) => (starredIds.has(id) ? [article] : [])))
    const moving = some.filter(({ article }) => safe.has(article))
    if (moving.length === 0) continue
    // Recorded first, so that a lost reply cannot make this look like the reader's doing.
    await articles.writes.recordSyncItems(moving.map((item) => ({ ...item, starred: false })))
    const ids = moving.map(({ id }) => id)
    await backend.setMark(ids, 'starred', false)
    for (const id of ids) done.add(id)
    await record([...done])
  }
}

/** Takes the stars off the old copies that this Homing's moves have left, once the server shows them on the new ones. */
export async function unstarOldCopies(session: Session): Promise<void> {
  for (const { link, feed, current } of linkedFeeds(readSides(session.catalogue))) {
    const successors = current.filter((each) => each.filled && !isAtRejectedAddress(each, feed))
    if (link.superseded && successors.length > 0 && removalReason(link, feed) === 'left')
      await moveStars(session, link, successors)
  }
}

/** Leaves out the items that have lost their star only because it was moved to another copy of their post. */
export async function withoutMovedStars<Seen extends { item: SyncItem; before: { starred: boolean } }>(
  { articles, catalogue }: Session,
  sightings: Seen[],
): Promise<Seen[]> {
  const losses = sightings.filter(({ item, before }) => before.starred && !item.starred)
  if (losses.length === 0) return sightings
  const stored = await articles.reads.syncItemsOfArticles(losses.flatMap(({ item }) => item.article ?? []))
  const latest = new Map([...stored, ...sightings.map(({ item }) => item)].map((item) => [item.id, item]))
  const starsOf = Map.groupBy(
    latest.values().filter(({ starred }) => starred),
    ({ article }) => article,
  )
  const links = new Map(catalogue.syncLinks.all().map((link) => [link.subscription, link]))
  const hasMovedTo = (from: SyncItem, to: SyncItem): boolean => {
    const [old, successor] = [links.get(from.subscription), links.get(to.subscription)]
    const feed = old && successor && old !== successor && readFeed(catalogue, old.feedId)
    // The second case is another Homing's move that was undone here.
    return feed ? !isCurrent(old, feed) || (isAtRejectedAddress(successor, feed) && !successor.offered) : false
  }
  const moved = new Set(losses.filter(({ item }) => starsOf.get(item.article)?.some((copy) => hasMovedTo(item, copy))))
  return sightings.filter((sighting) => !moved.has(sighting))
}
