import type { FeedId, FolderId } from '../../shared/model'
import type { Transaction } from '../storage/catalogue/catalogue'
import { subscriptions, titleOf } from '../storage/catalogue/feeds'
import { isWithin } from '../storage/catalogue/folders'
import { folderAt } from '../subscriptions/folders'
import type { ServerSubscription, ServerTraits } from './backend/model'
import { isSameName, splitPath } from './backend/names'
import { listedFeeds } from './links'
import { direction } from './plan'
import { readSides } from './sides'

/** Renames or moves a folder if all its feeds have moved to one new path, so that it keeps its rules. */
function followRenamedFolders(tx: Transaction, moving: Map<FeedId, string>): void {
  const { folders } = tx
  for (const [id, feeds] of Map.groupBy(subscriptions(tx), (feed): FolderId => feed.folderId ?? 0)) {
    const [folder, ...others] = new Set(feeds.map((feed) => moving.get(feed.id)))
    if (!folder || others.length > 0 || !folders.get(id) || folders.all().some(({ parentId }) => parentId === id))
      continue
    const path = splitPath(folder)
    const [parentId, name] = [folderAt(tx, path.slice(0, -1)), path.at(-1)]
    const isTaken = folders.all().some((each) => each.parentId === parentId && each.name === name)
    if (!isTaken && !isWithin(tx, parentId, id)) folders.update(id, { name, parentId })
  }
}

/** Pulls the names and folders that have changed only on the server. */
export function pullNames(tx: Transaction, listed: ServerSubscription[], traits: ServerTraits): void {
  const isSameFolder = (a: string, b: string): boolean =>
    a === b || (traits.ignoresFolderCase && a.toLowerCase() === b.toLowerCase())
  const moving = new Map<FeedId, string>()
  for (const { feed, link, there } of listedFeeds(readSides(tx), listed)) {
    const [name, folder] = [there.title || feed.name, there.folder]
    const nameDirection = direction({ here: feed.name, there: name, agreed: link.name }, isSameName)
    const folderDirection = direction({ here: feed.folder, there: folder, agreed: link.folder }, isSameFolder)
    if (nameDirection === 'pull') {
      const isFeedsOwnTitle = isSameName(name, tx.feeds.get(feed.id)?.title ?? '')
      tx.feeds.update(feed.id, { customTitle: isFeedsOwnTitle ? null : name })
    }
    if (folderDirection === 'pull') moving.set(feed.id, folder)
    const named = tx.feeds.get(feed.id)
    tx.syncLinks.update(link.id, {
      name: nameDirection === 'push' || !named ? null : titleOf(named),
      folder: { push: null, pull: folder, none: feed.folder }[folderDirection],
    })
  }
  if (moving.size > 0) followRenamedFolders(tx, moving)
  for (const [id, folder] of moving) tx.feeds.update(id, { folderId: folderAt(tx, splitPath(folder)) })
}
