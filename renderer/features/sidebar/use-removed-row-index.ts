import { type RefObject, useLayoutEffect, useRef } from 'react'
import { nameOf } from '../../state/library/places'
import type { PlaceRow } from './rows'

/**
 * The index that the active row had before it was removed, until another row is chosen. The selection moves to All
 * unread, so that a second Delete removes nothing, but the arrow keys continue from this index.
 */
export function useRemovedRowIndex(rows: PlaceRow[], activeKey: string): RefObject<number | null> {
  const removedIndex = useRef<number>(null)
  const last = useRef<{ row: PlaceRow; above: PlaceRow[] }>(null)
  useLayoutEffect(() => {
    const index = rows.findIndex(({ key }) => key === activeKey)
    const row = rows[index]
    if (!row) return
    const before = last.current
    if (before && before.row.key !== activeKey) {
      const isRemoved = row.place.kind === 'unread' && nameOf(before.row.place) === undefined
      removedIndex.current = isRemoved ? before.above.filter(({ place }) => nameOf(place) !== undefined).length : null
    }
    last.current = { row, above: rows.slice(0, index) }
  }, [rows, activeKey])
  return removedIndex
}
