import type { KeyboardEvent } from 'react'
import { setExpanded } from '../../state/library/collapsed'
import { focusPane } from '../../state/navigation/focus'
import { isItem, type Place, placeKey, samePlace } from '../../state/navigation/place'
import { goTo, selectedPlaces, useNavigation } from '../../state/navigation/store'
import { logicalKey } from '../../ui/controls/window-direction'
import type { PlaceRow } from './rows'

export function togglePicked(place: Place): void {
  if (!isItem(place)) return goTo(place, 'sidebar')
  const items = selectedPlaces().filter(isItem)
  const others = items.filter((item) => !samePlace(item, place))
  const picked = others.length < items.length ? others : [...items, place]
  const [only] = picked.length === 1 ? picked : []
  if (only && !samePlace(only, useNavigation.getState().place)) goTo(only, 'sidebar')
  else useNavigation.setState({ picked })
}

/** Selects every row from the current place to `end`. */
export function pickThrough(rows: PlaceRow[], end: PlaceRow): void {
  const anchor = placeKey(useNavigation.getState().place)
  const to = rows.indexOf(end)
  const found = rows.findIndex(({ key }) => key === anchor)
  const from = found < 0 ? to : found
  const range = from <= to ? rows.slice(from, to + 1) : rows.slice(to, from + 1).toReversed()
  useNavigation.setState({ picked: range.map(({ place }) => place).filter(isItem) })
}

const PAGE = 10

/** Handles the tree's navigation keys. Returns whether the key was handled. */
export function handleTreeKey(
  event: KeyboardEvent,
  rows: PlaceRow[],
  activeKey: string,
  removedIndex: number | null,
): boolean {
  const index = rows.findIndex(({ key }) => key === activeKey)
  const active = rows[index]
  const last = rows.length - 1
  const wanted = {
    ArrowDown: removedIndex ?? index + 1,
    ArrowUp: (removedIndex ?? index) - 1,
    PageDown: (removedIndex ?? index) + PAGE,
    PageUp: (removedIndex ?? index) - PAGE,
    Home: 0,
    End: last,
  }[event.key]
  if (wanted !== undefined) {
    const next = rows[Math.min(last, Math.max(0, wanted))]
    if (next && event.shiftKey) pickThrough(rows, next)
    else if (next && next !== active) goTo(next.place, 'sidebar')
    return true
  }
  const folder = active?.place.kind === 'folder' ? active.place.id : null
  switch (logicalKey(event)) {
    case 'Back':
      if (folder !== null && active?.expanded) setExpanded(folder, false)
      else if (active && active.parentId !== null) goTo({ kind: 'folder', id: active.parentId }, 'sidebar')
      return true
    case 'Forward':
      if (folder !== null && !active?.expanded) setExpanded(folder, true)
      else focusPane('timeline')
      return true
    case 'Enter':
      focusPane('timeline')
      return true
    default:
      return false
  }
}
