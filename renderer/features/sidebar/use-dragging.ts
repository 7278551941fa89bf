import { type DragEvent, useRef, useState } from 'react'
import type { FolderId } from '../../../shared/model'
import { canMoveInto, isMovable, moveInto } from '../../state/library/moving'
import { type Place, samePlace } from '../../state/navigation/place'
import { selectedPlaces } from '../../state/navigation/store'
import { attempt } from '../../state/toasts'
import type { PlaceRow } from './rows'

interface Dragging {
  /** The folder that a drop would go to: `null` for the top level, `undefined` for no drop. */
  destination: FolderId | null | undefined
  handlers: Record<'onDragStart' | 'onDragOver' | 'onDragLeave' | 'onDrop' | 'onDragEnd', (event: DragEvent) => void>
}

/** The whole selection if `place` is part of it, or else `place` alone. */
export function placesForRow(place: Place): Place[] {
  const selected = selectedPlaces()
  return selected.some((other) => samePlace(other, place)) ? selected : [place]
}

export function useDragging(rowAt: (event: DragEvent) => PlaceRow | undefined): Dragging {
  const dragged = useRef<Place[]>([])
  const [destination, setDestination] = useState<FolderId | null>()

  const destinationOf = (event: DragEvent): FolderId | null | undefined => {
    const row = rowAt(event)
    if (dragged.current.length === 0 || (row && !isMovable(row.place))) return undefined
    const folderId = row?.place.kind === 'folder' ? row.place.id : (row?.parentId ?? null)
    return canMoveInto(dragged.current, folderId) ? folderId : undefined
  }
  const finish = (): void => {
    dragged.current = []
    setDestination(undefined)
  }
  return {
    destination,
    handlers: {
      onDragStart(event) {
        const row = rowAt(event)
        dragged.current = row ? placesForRow(row.place).filter(isMovable) : []
        event.dataTransfer.effectAllowed = 'move'
        event.dataTransfer.setData('application/x-homing-place', row?.key ?? '')
      },
      onDragOver(event) {
        const folderId = destinationOf(event)
        setDestination(folderId)
        if (folderId !== undefined) event.preventDefault()
      },
      onDragLeave: () => setDestination(undefined),
      onDrop(event) {
        const folderId = destinationOf(event)
        if (folderId !== undefined) attempt(moveInto(dragged.current, folderId))
        finish()
      },
      onDragEnd: finish,
    },
  }
}
