import { useSyncExternalStore } from 'react'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'

export const widthLimits = {
  sidebar: { min: 180, initial: 240, max: 420 },
  timeline: { min: 260, initial: 360, max: 640 },
}

export type SizedPane = keyof typeof widthLimits

export const usePaneWidths = create<Record<SizedPane, number>>()(
  persist(() => ({ sidebar: widthLimits.sidebar.initial, timeline: widthLimits.timeline.initial }), { name: 'panes' }),
)

export function resizePane(pane: SizedPane, width: number): void {
  const { min, max } = widthLimits[pane]
  usePaneWidths.setState({ [pane]: Math.round(Math.min(max, Math.max(min, width))) })
}

export type Columns = 1 | 2 | 3

const roomForThree = matchMedia('(width >= 980px)')
const roomForTwo = matchMedia('(width >= 680px)')

export function columnCount(): Columns {
  if (roomForThree.matches) return 3
  return roomForTwo.matches ? 2 : 1
}

function watchColumns(changed: () => void): () => void {
  const queries = [roomForThree, roomForTwo]
  for (const query of queries) query.addEventListener('change', changed)
  return () => queries.forEach((query) => query.removeEventListener('change', changed))
}

export const useColumns = (): Columns => useSyncExternalStore(watchColumns, columnCount)
