import type { Folder, FolderId } from '../../../shared/model'

/** The deepest folder of a typed path that exists, and the names to make below it. */
export interface NewPath {
  folderId: FolderId | null
  names: string[]
}

function resolve(typed: string[], folders: readonly Folder[]): NewPath {
  const names = typed.map((name) => name.trim()).filter(Boolean)
  let folderId: FolderId | null = null
  for (const [index, name] of names.entries()) {
    const siblings: Folder[] = folders.filter(({ parentId }) => parentId === folderId)
    const folder =
      siblings.find((each) => each.name === name) ??
      siblings.find((each) => each.name.toLowerCase() === name.toLowerCase())
    if (!folder) return { folderId, names: names.slice(index) }
    folderId = folder.id
  }
  return { folderId, names: [] }
}

/**
 * The new folders that the typed text may mean, likeliest first. A slash with no space beside it may be part of a name.
 */
export function newPaths(typed: string, folders: readonly Folder[]): NewPath[] {
  const atEverySlash = resolve(typed.split('/'), folders)
  const atSpacedSlashes = resolve(typed.split(/\s\/|\/\s|\/$|^\//), folders)
  const isAmbiguous = JSON.stringify(atEverySlash) !== JSON.stringify(atSpacedSlashes)
  const readings = isAmbiguous ? [atSpacedSlashes, atEverySlash] : [atEverySlash]
  if (readings.some(({ names }) => names.length === 0)) return []
  return atEverySlash.folderId === atSpacedSlashes.folderId ? readings : readings.toReversed()
}
