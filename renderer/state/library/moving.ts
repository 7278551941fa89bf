import type { FolderId } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { idsOf, type Place } from '../navigation/place'
import { reader } from '../reader'
import { offerUndo } from '../toasts'
import { lineage } from './outline'
import { nameOf } from './places'
import { useLibrary } from './store'

export const isMovable = ({ kind }: Place): boolean => kind === 'feed' || kind === 'folder'

export function parentOf(place: Place): FolderId | null {
  const { feeds, folders } = useLibrary.getState()
  if (place.kind === 'feed') return feeds.get(place.id)?.folderId ?? null
  return place.kind === 'folder' ? (folders.find(({ id }) => id === place.id)?.parentId ?? null) : null
}

/** False if a folder would move into itself, or if everything is already in the destination. */
export function canMoveInto(places: Place[], folderId: FolderId | null): boolean {
  const moving = idsOf(places, 'folder')
  const isInsideItself = lineage(folderId, useLibrary.getState().folders).some(({ id }) => moving.includes(id))
  return !isInsideItself && places.some((place) => parentOf(place) !== folderId)
}

function describeMove(name: string | undefined, count: number, folder: string | undefined): string {
  if (folder === undefined)
    return name ? t('organise.movedToTop', { name }) : t('organise.movedSeveralToTop', { count })
  return name ? t('organise.moved', { name, folder }) : t('organise.movedSeveral', { count, folder })
}

/** `newPath` names nested folders to create inside `folderId`. The places move into the innermost one. */
export async function moveInto(places: Place[], folderId: FolderId | null, newPath: string[] = []): Promise<void> {
  // Items inside a folder that is also moving stay in that folder.
  const moving = idsOf(places, 'folder')
  const { folders } = useLibrary.getState()
  const outermost = places.filter((place) => !lineage(parentOf(place), folders).some(({ id }) => moving.includes(id)))
  const items = { feedIds: idsOf(outermost, 'feed'), folderIds: idsOf(outermost, 'folder') }
  const undo = await reader.moveItems({ ...items, folderId, newPath })

  const [first, second] = outermost
  const name = first && !second ? nameOf(first) : undefined
  const folder = newPath.at(-1) ?? folders.find(({ id }) => id === folderId)?.name
  offerUndo(describeMove(name, outermost.length, folder), () => reader.undo(undo))
}
