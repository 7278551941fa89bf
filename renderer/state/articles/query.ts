import type { ListOrder, Scope } from '../../../shared/contract'
import type { ArticleSummary, FeedId } from '../../../shared/model'
import { parseMentions, parseSearch } from '../../../shared/search'
import { startOfDay } from '../../../shared/time'
import { lineage } from '../library/outline'
import { useLibrary } from '../library/store'
import { idsOf, type Place } from '../navigation/place'
import { useNavigation } from '../navigation/store'
import { useSettings } from '../settings'
import { currentOrder } from './list-style'

export const MARKS = ['read', 'starred', 'later', 'saved'] as const
export type Mark = (typeof MARKS)[number]

export interface Query {
  scope: Scope
  order: ListOrder
}

export function scopeOf(place: Place): Scope {
  if (place.kind === 'feed') return { feedId: place.id }
  if (place.kind === 'tag') return { tagId: place.id }
  if (place.kind === 'folder') return { folderId: place.id }
  if (place.kind === 'search') {
    const saved = useLibrary.getState().searches.find(({ id }) => id === place.id)
    return { ...saved?.scope, search: saved?.search }
  }
  return place.kind === 'attention' ? {} : { view: place.kind }
}

/** The feeds among these places, and those inside the folders among them. */
export function feedsIn(places: readonly Place[]): FeedId[] {
  const { outline, folders } = useLibrary.getState()
  const feedIds = new Set(idsOf(places, 'feed'))
  const folderIds = idsOf(places, 'folder')
  const inner = folders.filter(({ id }) => lineage(id, folders).some((folder) => folderIds.includes(folder.id)))
  const holders = new Set<number | null>(inner.map(({ id }) => id))
  return outline.filter(({ id, folderId }) => feedIds.has(id) || holders.has(folderId)).map(({ id }) => id)
}

/** Scopes that together hold the articles of all these places. */
export const scopesOf = (places: readonly Place[]): Scope[] => [
  { feedIds: feedsIn(places) },
  ...places.filter(({ kind }) => kind !== 'feed' && kind !== 'folder' && kind !== 'attention').map(scopeOf),
]

/** Whether the multiple selection in the sidebar includes feeds or folders, which are listed together. */
export const listsSeveral = (picked: readonly Place[]): boolean =>
  picked.some(({ kind }) => kind === 'feed' || kind === 'folder')

/** The scope of the sidebar's selection, without the search text or the unread filter. */
function selectedScope(): Scope {
  const { place, picked } = useNavigation.getState()
  const anyTagIds = idsOf(picked, 'tag')
  if (listsSeveral(picked)) return { feedIds: feedsIn(picked), ...(anyTagIds.length > 0 && { anyTagIds }) }
  return anyTagIds.length > 1 ? { anyTagIds } : scopeOf(place)
}

/** Ignores the scope's marks and search text, which only the engine can test. */
export function isInScope({ feedId, publishedAt, tagIds, progress }: ArticleSummary, scope: Scope): boolean {
  const feeds = scope.folderId === undefined ? scope.feedIds : feedsIn([{ kind: 'folder', id: scope.folderId }])
  const isInFeed = feedId === (scope.feedId ?? feedId) && (feeds?.includes(feedId) ?? true)
  const hasTag =
    (scope.tagId === undefined ? scope.anyTagIds : [scope.tagId])?.some((id) => tagIds.includes(id)) ?? true
  if (scope.view === 'halfRead' && progress === null) return false
  const isSelected = scope.anyTagIds && scope.feedIds ? isInFeed || hasTag : isInFeed && hasTag
  return isSelected && (scope.view !== 'today' || publishedAt >= startOfDay(Date.now()))
}

/** Unread only does not apply to views of kept or half-read articles, which are mostly read, or to All unread. */
export const supportsUnreadFilter = ({ kind }: Place): boolean =>
  !['starred', 'later', 'saved', 'tag', 'halfRead', 'highlighted', 'unread'].includes(kind)

/** The query that the list should show, or `null` in Needs attention. */
export function currentQuery(): Query | null {
  const { place, picked, search, searchEverywhere, byRelevance } = useNavigation.getState()
  const { unreadOnly } = useSettings.getState()
  const listing = (scope: Scope): Query => ({
    scope,
    order: scope.search && byRelevance ? 'relevance' : currentOrder(),
  })
  const words = search.trim()
  if (words && searchEverywhere) return listing({ search: words })
  if (!words && place.kind === 'attention' && !listsSeveral(picked)) return null
  const scope = selectedScope()
  if (words) scope.search = [scope.search, words].filter(Boolean).join(' ')
  if (unreadOnly && (listsSeveral(picked) || supportsUnreadFilter(place))) scope.unreadOnly = true
  return listing(scope)
}

/** The marks that a list's articles must have, by its view, its filter or its search. */
export function requiredMarks({ unreadOnly, view, search = '' }: Scope): Partial<Record<Mark, boolean>> {
  const wanted: ReturnType<typeof requiredMarks> = {}
  for (const { operator, value, not } of parseSearch(search).filters) {
    if (operator !== 'is' || value === 'highlighted') continue
    if (value === 'read' || value === 'unread') wanted.read = (value === 'read') !== not
    else wanted[value] = !not
  }
  if (unreadOnly || view === 'unread') wanted.read = false
  if (view === 'starred' || view === 'later' || view === 'saved') wanted[view] = true
  return wanted
}

export const showsOnlyUnread = (scope: Scope): boolean => requiredMarks(scope).read === false

export const dependsOnTags = ({ tagId, anyTagIds, search = '' }: Scope): boolean =>
  (tagId ?? anyTagIds) !== undefined || parseMentions(search).filters.some(({ operator }) => operator === 'tag')
