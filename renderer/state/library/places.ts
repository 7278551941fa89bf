import type { FeedId } from '../../../shared/model'
import { foldedCopies } from '../../../shared/overlaps'
import { t } from '../../../shared/translate'
import { type Item, isItem, type Place } from '../navigation/place'
import { goTo, useNavigation } from '../navigation/store'
import { useLibrary } from './store'

type Library = ReturnType<typeof useLibrary.getState>

/** `undefined` for something that is no longer in the library. */
export function nameOf(place: Place, library: Library = useLibrary.getState()): string | undefined {
  if (!isItem(place)) return t(`sidebar.views.${place.kind}`)
  if (place.kind === 'feed') return library.feeds.get(place.id)?.title
  const named: { id: number; name: string }[] = {
    folder: library.folders,
    search: library.searches,
    tag: library.tags,
  }[place.kind]
  return named.find(({ id }) => id === place.id)?.name
}

/** The number beside a place in the sidebar: for most, its unread articles. */
export function countOf(place: Place, library: Library): number {
  // These views are not to-do lists, so they show no count.
  if (place.kind === 'halfRead' || place.kind === 'highlighted') return 0
  if (!isItem(place)) return place.kind === 'attention' ? library.needingAttention : library.counts[place.kind]
  if (place.kind === 'feed') return library.feeds.get(place.id)?.unread ?? 0
  if (place.kind === 'tag') return library.tags.find(({ id }) => id === place.id)?.count ?? 0
  return place.kind === 'folder' ? (library.folderUnread.get(place.id) ?? 0) : 0
}

/** How many unread rows these feeds have when they are listed together. */
export function unreadIn(feedIds: FeedId[], { feeds, counts }: Library): number {
  const listed = new Set(feedIds)
  const copies = listed.values().reduce((sum, id) => sum + (feeds.get(id)?.unread ?? 0), 0)
  return copies - foldedCopies(counts.overlaps ?? [], (id) => listed.has(id))
}

export const countsUnread = (place: Place): boolean =>
  !['starred', 'later', 'saved', 'tag', 'attention'].includes(place.kind)

/** Deselects items that no longer exist. With `kind`, it checks only items of that kind. */
export function leaveMissingPlace(kind?: Item['kind']): void {
  const { place, picked, pane } = useNavigation.getState()
  const isGone = (other: Place): boolean => other.kind === (kind ?? other.kind) && nameOf(other) === undefined
  if (isGone(place)) goTo({ kind: 'unread' }, pane === 'article' ? 'timeline' : pane)
  else if (picked.some(isGone)) useNavigation.setState({ picked: [] })
}
