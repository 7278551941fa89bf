import type { Feed } from '../../../shared/model'
import { listsSeveral } from '../../state/articles/query'
import { useLibrary } from '../../state/library/store'
import { useIsSearching, useNavigation } from '../../state/navigation/store'

/** The feed being listed, if the list shows exactly one feed and no search. */
export function useShownFeed(): Feed | undefined {
  const place = useNavigation(({ place: shown, picked }) => (picked.length > 1 && listsSeveral(picked) ? null : shown))
  const isSearching = useIsSearching()
  return useLibrary(({ feeds }) => (place?.kind === 'feed' && !isSearching ? feeds.get(place.id) : undefined))
}
