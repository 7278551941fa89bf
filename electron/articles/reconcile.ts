import { join } from 'node:path'
import type { Transaction } from '../storage/catalogue/catalogue'
import type { ArticleId } from '../../shared/model'
import type { Clock } from '../runtime/clock'
import type { ArticleContent } from '../storage/text-store/model'
import { damagedFolder, namesIn, setAside } from '../storage/durable-files'
import { mediaFolder } from '../storage/library-files'
import type { Stores } from '../storage/stores'
import type { FeedLocks } from './feed-locks'
import { uncachedSource } from '../storage/catalogue/sources'
import { idChunksOf } from '../runtime/chunks'
import { flagsOf } from '../storage/sqlite/connection'

const IDS_AT_ONCE = 2000

interface ReconcileNeeds extends Stores {
  clock: Clock
  locks: FeedLocks
}

/** A million ids in a `Set` would take a hundred times the memory. */
function membership(ascending: Uint32Array): (id: ArticleId) => boolean {
  const flags = flagsOf(ascending)
  return (id) => flags[id] === 1
}

function placeholderContent(title: string, source: string): ArticleContent {
  const text = { html: '', text: '', excerpt: '', words: 0, pictures: [], looksLikeExcerpt: true }
  return { title, author: '', categories: [], language: null, enclosures: [], image: null, source, text }
}

/**
 * Stores title-only placeholders for lost texts, so that they stay searchable, and makes the next poll refetch the
 * feed.
 */
async function replaceLost(
  { catalogue, articles, textStore, clock, locks }: ReconcileNeeds,
  ids: ArticleId[],
): Promise<void> {
  const headers = await articles.reads.headersByIds(ids)
  const feedIds = [...new Set(headers.map((header) => header.feedId))]
  // The locks stop a placeholder from overwriting a text that a poll has just restored.
  await locks.hold(feedIds, async () => {
    // The text store is written last here: once the placeholders are stored, nothing shows that the texts are missing.
    await articles.writes.forgetContent(ids)
    await catalogue.record((tx) => {
      const unfetched = { nextCheckAt: clock.now(), icon: null, iconTriedAt: null }
      for (const feed of feedIds.flatMap((id) => tx.feeds.get(id) ?? []))
        tx.feeds.update(feed.id, { ...unfetched, source: uncachedSource(feed) })
    })
    await textStore.writes.putArticles(
      headers.map(({ id, title, feedId }) => ({
        id,
        content: placeholderContent(title, catalogue.feeds.get(feedId)?.url ?? ''),
      })),
    )
  })
}

/** Makes the text store match the articles: deletes texts that no header refers to, and replaces missing ones. */
export async function reconcile(needs: ReconcileNeeds): Promise<void> {
  const { articles, textStore, locks } = needs
  const expectedBefore = await articles.reads.idsWithText()
  const stored = await textStore.reads.articleIds()
  // A text is written before its header, so wait for ingests under way, or their texts would look orphaned.
  await locks.released()
  const [isExpected, isPresent] = [membership(await articles.reads.idsWithText()), membership(stored)]
  const orphaned = stored.filter((id) => !isExpected(id))
  const lost = expectedBefore.filter((id) => isExpected(id) && !isPresent(id))
  for (const ids of idChunksOf(orphaned, IDS_AT_ONCE)) await textStore.writes.removeArticles(ids)
  for (const ids of idChunksOf(lost, IDS_AT_ONCE)) await replaceLost(needs, ids)
}

/**
 * Repairs dangling references. A damaged journal can lose the creation of a folder, feed or post but keep later changes
 * to it.
 */
export function repairReferences({
  catalogue,
  articles,
  clock,
}: Omit<ReconcileNeeds, 'textStore' | 'locks'>): Promise<void> {
  const isLost = (folderId: number | null): boolean => folderId !== null && !catalogue.folders.get(folderId)
  return catalogue.record((tx) => {
    const { database, feeds, folders } = tx
    for (const { id, folderId, source } of feeds.all()) {
      // With no hash, the next poll reads the whole feed, and finds any post whose arrival was lost.
      feeds.update(id, {
        source: uncachedSource({ source }),
        nextCheckAt: clock.now(),
        ...(isLost(folderId) && { folderId: null }),
      })
    }
    for (const { id, parentId } of folders.all()) if (isLost(parentId)) folders.update(id, { parentId: null })
    const highestId = feeds.all().reduce((most, { id }) => Math.max(most, id), 0)
    database.raise('feeds', highestId)
    reserveFeedIds(tx, articles)
  })
}

/** Stops a new feed from reusing the id of a feed that the catalogue has lost, and so inheriting its articles. */
export function reserveFeedIds(tx: Transaction, articles: Stores['articles']): void {
  const highestId = articles.unread.keys().reduce((most, id) => Math.max(most, id), 0)
  tx.database.raise('feeds', highestId)
}

/**
 * After the articles store has been restored from its older copy: reapplies the merges and undos that the catalogue
 * records.
 */
export async function catchUpWithCatalogue({
  catalogue,
  articles,
  clock,
  directory,
}: Pick<ReconcileNeeds, 'catalogue' | 'articles' | 'clock'> & { directory: string }): Promise<void> {
  // Episodes saved since the copy have no record now, so they are moved aside before the sweep deletes them.
  const known = new Set((await articles.reads.savedMedia()).map(({ file }) => file))
  for (const name of await namesIn(mediaFolder(directory))) {
    if (known.has(name) || name.endsWith('.tmp')) continue
    await setAside(join(mediaFolder(directory), name), clock.now(), 'move', damagedFolder(directory))
  }
  await catalogue.record((tx) => {
    const merges = tx.moves
      .all()
      .toSorted((a, b) => a.at - b.at)
      .flatMap(({ id, feedId, status, at, undo }) =>
        undo?.merge ? [{ status, parties: { moveId: id, feedId, absorbedId: undo.merge.absorbedId }, at, undo }] : [],
      )
    for (const { status, parties, at, undo } of merges.toReversed()) {
      if (status === 'undone') tx.intend({ kind: 'unmerge', ...parties, at, arrival: undo.arrival, isRedone: true })
    }
    for (const { status, parties } of merges) if (status === 'applied') tx.intend({ kind: 'merge', ...parties })
  })
}
