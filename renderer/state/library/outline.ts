import { folderLine } from '../../../shared/folder-line'
import type { Feed, FeedId, Folder, FolderId } from '../../../shared/model'
import type { Overlap } from '../../../shared/overlaps'
import { perLanguage } from '../../../shared/translate'

export type OutlineFeed = Pick<Feed, 'id' | 'title' | 'folderId'>

export interface OutlineEntry {
  place: { kind: 'feed' | 'folder'; id: number }
  name: string
  parentId: FolderId | null
  /** 1 at the top. */
  level: number
  /** Its position among its siblings, from 1, and their number. */
  position: number
  siblings: number
}

const collator = perLanguage((locale) => new Intl.Collator(locale, { numeric: true }))

export const compareNames = (a: string, b: string): number => collator().compare(a, b)

/** The library in the sidebar's order: at each level the folders, then the feeds, by name. */
export function flatten(
  feeds: readonly OutlineFeed[],
  folders: readonly Folder[],
  collapsed: readonly FolderId[] = [],
): OutlineEntry[] {
  // A feed may be announced a moment before its new folder is; until then it shows at the top level.
  const known = new Set(folders.map(({ id }) => id))
  const parent = (id: FolderId | null): FolderId | null => (id !== null && known.has(id) ? id : null)
  const children = Map.groupBy(
    [
      ...folders
        .map(({ id, name, parentId }) => ({ place: { kind: 'folder' as const, id }, name, parentId }))
        .toSorted((a, b) => compareNames(a.name, b.name)),
      ...feeds
        .map(({ id, title, folderId }) => ({ place: { kind: 'feed' as const, id }, name: title, parentId: folderId }))
        .toSorted((a, b) => compareNames(a.name, b.name)),
    ],
    ({ parentId }) => parent(parentId),
  )
  const entries: OutlineEntry[] = []
  const visit = (parentId: FolderId | null, level: number): void =>
    children.get(parentId)?.forEach(({ place, name }, index, siblings) => {
      entries.push({ place, name, parentId, level, position: index + 1, siblings: siblings.length })
      if (place.kind === 'folder' && !collapsed.includes(place.id)) visit(place.id, level + 1)
    })
  visit(null, 1)
  return entries
}

export const lineage = (id: FolderId | null, folders: readonly Folder[]): Folder[] =>
  folderLine(id, (each) => folders.find((folder) => folder.id === each))

/** Every folder in the sidebar's order, named by its path. */
export function folderPaths(folders: readonly Folder[]): { value: FolderId; label: string }[] {
  return flatten([], folders).map(({ place }) => ({
    value: place.id,
    label: lineage(place.id, folders)
      .map(({ name }) => name)
      .join(' / '),
  }))
}

/** Each folder's unread count. As in its list, a story that several of its feeds carry counts once. */
export function unreadByFolder(
  feeds: readonly Pick<Feed, 'id' | 'folderId' | 'unread'>[],
  folders: readonly Folder[],
  overlaps: readonly Overlap[] = [],
): Map<FolderId, number> {
  const totals = new Map<FolderId, number>()
  const add = (id: FolderId, count: number): unknown => totals.set(id, (totals.get(id) ?? 0) + count)
  const foldersAround = new Map<FeedId, FolderId[]>()
  for (const [folderId, members] of Map.groupBy(feeds, (feed) => feed.folderId)) {
    const around = lineage(folderId, folders).map(({ id }) => id)
    for (const { id, unread } of members) {
      foldersAround.set(id, around)
      for (const each of around) add(each, unread)
    }
  }
  for (const { feedIds, stories } of overlaps) {
    // A folder appears once for each copy that it holds. Subtract every copy after the first.
    const holding = feedIds.flatMap((id) => foldersAround.get(id) ?? [])
    for (const [at, id] of holding.entries()) if (holding.indexOf(id) < at) add(id, -stories)
  }
  return totals
}
