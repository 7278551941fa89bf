import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { FolderId } from '../../../shared/model'
import type { Place } from '../navigation/place'
import { parentOf } from './moving'
import { lineage } from './outline'
import { useLibrary } from './store'

export const useSidebar = create<{ collapsed: FolderId[] }>()(
  persist(() => ({ collapsed: [] as FolderId[] }), { name: 'sidebar' }),
)

export function setExpanded(id: FolderId, expanded: boolean): void {
  useSidebar.setState(({ collapsed }) => ({
    collapsed: expanded ? collapsed.filter((other) => other !== id) : [...collapsed, id],
  }))
}

export function setAllExpanded(expanded: boolean): void {
  useSidebar.setState({ collapsed: expanded ? [] : useLibrary.getState().folders.map(({ id }) => id) })
}

function collapsedAncestors(place: Place): FolderId[] {
  const around = lineage(parentOf(place), useLibrary.getState().folders).map(({ id }) => id)
  return around.filter((id) => useSidebar.getState().collapsed.includes(id))
}

export const isInCollapsedFolder = (place: Place): boolean => collapsedAncestors(place).length > 0

/** Opens the folders that hide a place. */
export function expandFoldersAround(place: Place): void {
  for (const id of collapsedAncestors(place)) setExpanded(id, true)
}
