import type { Layout, Settings } from '../../../shared/settings'
import { type Place, placeKey } from '../navigation/place'
import { type Navigation, useNavigation } from '../navigation/store'
import { saveSettings, useSettings } from '../settings'

type ListStyle = Settings['lists'][string]

/** Searches of the whole library share one order, and so do lists of several feeds. */
function keyOf({ place, picked, search, searchEverywhere }: Navigation): string {
  if (search.trim() && searchEverywhere) return 'results'
  return picked.length > 1 ? 'several' : placeKey(picked[0] ?? place)
}

export function currentOrder(): Settings['order'] {
  const { lists, order } = useSettings.getState()
  return lists[keyOf(useNavigation.getState())]?.order ?? order
}

export function currentLayout(): Layout {
  const { lists, density } = useSettings.getState()
  return lists[keyOf(useNavigation.getState())]?.layout ?? density
}

export function useListStyle(): { order: Settings['order']; layout: Layout } {
  const key = useNavigation(keyOf)
  return {
    order: useSettings(({ lists, order }) => lists[key]?.order ?? order),
    layout: useSettings(({ lists, density }) => lists[key]?.layout ?? density),
  }
}

/** Sets the order or layout for `place`, or else for the current list. Returns a function that undoes the change. */
export async function restyleList(style: ListStyle, place?: Place): Promise<() => Promise<void>> {
  const key = place ? placeKey(place) : keyOf(useNavigation.getState())
  const save = (own: ListStyle): Promise<void> =>
    saveSettings({ lists: { ...useSettings.getState().lists, [key]: own } })
  const before = useSettings.getState().lists[key] ?? {}
  await save({ ...before, ...style })
  return () => save(before)
}
