import { idsOf, type Place } from '../navigation/place'
import { reader } from '../reader'
import { useLibrary } from './store'

/** Whether the place itself is set to quiet, ignoring its parent folders. */
export function isQuiet(place: Place, { feeds, folders } = useLibrary.getState()): boolean {
  if (place.kind === 'feed') return feeds.get(place.id)?.quiet === true
  return place.kind === 'folder' && folders.some(({ id, quiet }) => id === place.id && quiet)
}

export const areQuiet = (places: Place[]): boolean => places.length > 0 && places.every((place) => isQuiet(place))

export function toggleQuiet(places: Place[]): Promise<unknown> {
  const quiet = !areQuiet(places)
  return Promise.all([
    reader.updateFeeds({ feedIds: idsOf(places, 'feed'), quiet }),
    ...idsOf(places, 'folder').map((id) => reader.updateFolder({ id, quiet })),
  ])
}
