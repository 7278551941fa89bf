import type { Request } from '../../shared/contract'
import type { FeedId, Folder, FolderId } from '../../shared/model'
import { libraryStrings } from '../../shared/strings/library'
import { Refusal } from '../refusal'
import type { Catalogue } from '../storage/catalogue/catalogue'
import { subscriptions } from './feeds'
import type { Undo } from './undo'

export function checkFolder({ folders }: Catalogue, id: FolderId | null | undefined): void {
  if (typeof id === 'number' && !folders.get(id)) throw new Refusal(libraryStrings.noSuchFolder)
}

/** The folder and those around it, outermost first. */
export function lineage({ folders }: Catalogue, id: FolderId | null): Folder[] {
  const line: Folder[] = []
  for (let folder = id === null ? undefined : folders.get(id); folder && !line.includes(folder);) {
    line.unshift(folder)
    folder = folder.parentId === null ? undefined : folders.get(folder.parentId)
  }
  return line
}

export const isWithin = (catalogue: Catalogue, inner: FolderId | null, outer: FolderId): boolean =>
  lineage(catalogue, inner).some((folder) => folder.id === outer)

export const feedsInFolder = (catalogue: Catalogue, id: FolderId): FeedId[] =>
  subscriptions(catalogue)
    .filter((feed) => isWithin(catalogue, feed.folderId, id))
    .map((feed) => feed.id)

const named = ({ folders }: Catalogue, name: string, parentId: FolderId | null): Folder | undefined =>
  folders.all().find((folder) => folder.name === name && folder.parentId === parentId)

/** Two folders of one name in one place would become one on export and import. */
function checkNameIsFree(catalogue: Catalogue, { id, name, parentId }: Omit<Folder, 'id'> & { id?: FolderId }): void {
  const other = named(catalogue, name, parentId)
  if (other && other.id !== id) throw new Refusal(libraryStrings.folderExists(name))
}

/** The folder at a path of names, made if need be. Runs inside a change. */
export function folderAt(catalogue: Catalogue, path: string[]): FolderId | null {
  const { folders } = catalogue
  return path.reduce<FolderId | null>(
    (parentId, name) => (named(catalogue, name, parentId) ?? folders.put({ id: folders.nextId(), name, parentId })).id,
    null,
  )
}

export function createFolder(catalogue: Catalogue, { name, parentId }: Request<'createFolder'>): Promise<Folder> {
  return catalogue.change(() => {
    checkFolder(catalogue, parentId)
    checkNameIsFree(catalogue, { name, parentId: parentId ?? null })
    return catalogue.folders.put({ id: catalogue.folders.nextId(), name, parentId: parentId ?? null })
  })
}

export function updateFolder(catalogue: Catalogue, request: Request<'updateFolder'>): Promise<void> {
  return catalogue.change(() => {
    const folder = catalogue.folders.get(request.id)
    if (!folder) throw new Refusal(libraryStrings.noSuchFolder)
    const { id, name = folder.name, parentId = folder.parentId } = request
    checkFolder(catalogue, parentId)
    if (isWithin(catalogue, parentId, id)) throw new Refusal(libraryStrings.folderInItself)
    checkNameIsFree(catalogue, { id, name, parentId })
    catalogue.folders.put({ id, name, parentId })
  })
}

export function deleteFolder(catalogue: Catalogue, id: FolderId): Promise<Undo> {
  const { folders, feeds } = catalogue
  return catalogue.change(() => {
    const folder = folders.get(id)
    if (!folder) throw new Refusal(libraryStrings.noSuchFolder)
    const innerFeeds = feeds.all().filter((feed) => feed.folderId === id)
    const innerFolders = folders.all().filter((inner) => inner.parentId === id)
    const handTo = (owner: FolderId | null): void => {
      for (const feed of innerFeeds) feeds.update(feed.id, { folderId: owner })
      for (const inner of innerFolders) {
        if (!isWithin(catalogue, owner, inner.id)) folders.update(inner.id, { parentId: owner })
      }
    }
    handTo(folder.parentId)
    folders.delete(id)
    return () => {
      folders.put({ ...folder, parentId: lineage(catalogue, folder.parentId).at(-1)?.id ?? null })
      handTo(id)
    }
  })
}
