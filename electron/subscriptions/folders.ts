import type { Request } from '../../shared/contract'
import type { Folder, FolderId } from '../../shared/model'
import { t } from '../../shared/translate'
import { Refusal } from '../runtime/refusal'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Catalogue, CatalogueView, Transaction } from '../storage/catalogue/catalogue'
import { requireSubscription } from '../storage/catalogue/feeds'
import { feedsInFolder, isWithin } from '../storage/catalogue/folders'
import type { Undo } from '../runtime/undo'

export function checkFolder({ folders }: CatalogueView, id: FolderId | null | undefined): void {
  if (typeof id === 'number' && !folders.get(id)) throw new Refusal(t('library.noSuchFolder'))
}

const findFolder = ({ folders }: CatalogueView, name: string, parentId: FolderId | null): Folder | undefined =>
  folders.all().find((folder) => folder.name === name && folder.parentId === parentId)

/** Sibling folders with the same name would be merged by an OPML export and import. */
function checkNameIsFree(
  catalogue: CatalogueView,
  { id, name, parentId }: Omit<Folder, 'id'> & { id?: FolderId },
): void {
  const other = findFolder(catalogue, name, parentId)
  if (other && other.id !== id) throw new Refusal(t('library.folderExists', { name }))
}

/** Stores a folder as "News (2)" if "News" is taken. Deleting a parent and Undo cannot refuse a clash. */
function putUnderFreeName(tx: Transaction, folder: Folder): void {
  const isTaken = (name: string): boolean => (findFolder(tx, name, folder.parentId)?.id ?? folder.id) !== folder.id
  let { name } = folder
  for (let number = 2; isTaken(name); number += 1) name = `${folder.name} (${number})`
  tx.folders.put({ ...folder, name })
}

const idIfExists = ({ folders }: CatalogueView, id: FolderId | null): FolderId | null =>
  id === null ? null : (folders.get(id)?.id ?? null)

function requireFolder({ folders }: CatalogueView, id: FolderId): Folder {
  const folder = folders.get(id)
  if (!folder) throw new Refusal(t('library.noSuchFolder'))
  return folder
}

/** The folder at a path of names. Missing folders are created. */
export function folderAt(tx: Transaction, path: string[], from: FolderId | null = null): FolderId | null {
  const { folders } = tx
  return path.reduce<FolderId | null>(
    (parentId, name) => (findFolder(tx, name, parentId) ?? folders.put({ id: folders.nextId(), name, parentId })).id,
    from,
  )
}

export function createFolder(catalogue: Catalogue, { name, parentId }: Request<'createFolder'>): Promise<Folder> {
  return catalogue.change((tx) => {
    checkFolder(tx, parentId)
    checkNameIsFree(tx, { name, parentId: parentId ?? null })
    return tx.folders.put({ id: tx.folders.nextId(), name, parentId: parentId ?? null })
  })
}

function changeFolder(tx: Transaction, request: Request<'updateFolder'>): void {
  const folder = requireFolder(tx, request.id)
  const { id, name = folder.name, parentId = folder.parentId, quiet = folder.quiet } = request
  checkFolder(tx, parentId)
  if (isWithin(tx, parentId, id)) throw new Refusal(t('library.folderInItself'))
  checkNameIsFree(tx, { id, name, parentId })
  tx.folders.put({ id, name, parentId, ...(quiet && { quiet }) })
}

export const updateFolder = (catalogue: Catalogue, request: Request<'updateFolder'>): Promise<void> =>
  catalogue.change((tx) => changeFolder(tx, request))

function deleteIfEmpty({ feeds, folders }: Transaction, id: FolderId): void {
  const holdsFeeds = feeds.all().some((feed) => feed.folderId === id && !feed.removed)
  if (!holdsFeeds && !folders.all().some((folder) => folder.parentId === id)) folders.delete(id)
}

export function moveItems(catalogue: Catalogue, request: Request<'moveItems'>): Promise<Undo> {
  return catalogue.change((tx) => {
    const { folders, feeds } = tx
    checkFolder(tx, request.folderId)
    const movedFeeds = request.feedIds.map((id) => requireSubscription(tx, id))
    const movedFolders = request.folderIds.map((id) => requireFolder(tx, id))
    const known = new Set(folders.all().map(({ id }) => id))
    const folderId = folderAt(tx, request.newPath, request.folderId)
    const created = folders.all().filter(({ id }) => !known.has(id))
    for (const { id } of movedFolders) changeFolder(tx, { id, parentId: folderId })
    for (const { id } of movedFeeds) feeds.update(id, { folderId })

    return () => catalogue.change((later) => undoMoveItems(later, movedFeeds, movedFolders, created))
  })
}

function undoMoveItems(tx: Transaction, feeds: FeedRecord[], folders: Folder[], created: Folder[]): void {
  for (const feed of feeds) tx.feeds.update(feed.id, { folderId: idIfExists(tx, feed.folderId) })
  for (const before of folders) {
    const now = tx.folders.get(before.id)
    const parentId = idIfExists(tx, before.parentId)
    if (now && !isWithin(tx, parentId, now.id)) putUnderFreeName(tx, { ...now, parentId })
  }
  for (const { id } of created.toReversed()) deleteIfEmpty(tx, id)
}

/** Deletes a folder and moves its contents up. Its rules and saved searches then apply to the feeds that were in it. */
export function deleteFolder(catalogue: Catalogue, id: FolderId): Promise<{ undo: Undo; rules: number }> {
  return catalogue.change((tx) => {
    const { folders, feeds, rules, savedSearches } = tx
    const folder = requireFolder(tx, id)
    const ownRules = rules.all().filter(({ scope }) => scope.kind === 'folder' && scope.id === id)
    const ownSearches = savedSearches.all().filter(({ scope }) => scope?.folderId === id)
    const inFolder = feedsInFolder(tx, id)
    for (const rule of ownRules) rules.update(rule.id, { scope: { kind: 'feeds', ids: inFolder } })
    for (const search of ownSearches) {
      const { folderId: _, feedIds = inFolder, ...rest } = search.scope ?? {}
      savedSearches.update(search.id, {
        scope: { ...rest, feedIds: feedIds.filter((each) => inFolder.includes(each)) },
      })
    }
    const { parentId } = folder
    const innerFeeds = feeds.all().filter((feed) => feed.folderId === id)
    const innerFolders = folders.all().filter((inner) => inner.parentId === id)
    folders.delete(id)
    for (const feed of innerFeeds) feeds.update(feed.id, { folderId: parentId })
    for (const inner of innerFolders) putUnderFreeName(tx, { ...inner, parentId })

    const undo: Undo = () =>
      catalogue.change((later) => {
        const restored = { ...folder, parentId: idIfExists(later, parentId) }
        for (const feed of innerFeeds) later.feeds.update(feed.id, { folderId: id })
        // Subfolders move back first, since one of them may have the deleted folder's name.
        for (const inner of innerFolders) {
          if (later.folders.get(inner.id) && !isWithin(later, restored.parentId, inner.id)) later.folders.put(inner)
        }
        putUnderFreeName(later, restored)
        for (const rule of ownRules) {
          if (later.rules.get(rule.id)?.scope.kind === 'feeds') later.rules.update(rule.id, { scope: rule.scope })
        }
        for (const search of ownSearches) later.savedSearches.update(search.id, { scope: search.scope })
      })
    return { undo, rules: ownRules.length }
  })
}
