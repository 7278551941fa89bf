import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { ArticleId, FeedId } from '../../../shared/model'
import type { Place } from './place'

export type Pane = 'sidebar' | 'timeline' | 'article'

export interface Navigation {
  /** The view, feed, folder, saved search or tag whose articles are listed. */
  place: Place
  /** The sidebar's multiple selection, most recent last. It is empty when only `place` is selected. */
  picked: Place[]
  articleId: ArticleId | null
  /** The open article came from a search, so it does not mark a position in the list of `place`. */
  isFromSearch: boolean
  /** The search whose hits are marked in the open article, if one led to it. */
  foundBy: string | null
  /** If links led to the open article, the listed article where they began. Next and Previous continue from it. */
  linkedFrom: ArticleId | null
  /** The user has hidden the other panes. */
  isArticleAlone: boolean
  /** The pane that a narrow window shows. */
  pane: Pane
  search: string
  searchEverywhere: boolean
  /** Search results are listed best first, and not by date. */
  byRelevance: boolean
}

export const useNavigation = create<Navigation>()(
  persist(
    (): Navigation => ({
      place: { kind: 'unread' },
      picked: [],
      articleId: null,
      isFromSearch: false,
      foundBy: null,
      linkedFrom: null,
      isArticleAlone: false,
      pane: 'timeline',
      search: '',
      searchEverywhere: true,
      byRelevance: false,
    }),
    {
      name: 'navigation',
      partialize: ({ place, picked, articleId, isFromSearch, pane, byRelevance }) => ({
        place,
        picked,
        articleId,
        isFromSearch,
        pane,
        byRelevance,
      }),
    },
  ),
)

/** Going to the current place again reloads its list. */
export function goTo(place: Place, pane: Pane = 'timeline'): void {
  useNavigation.setState(({ isArticleAlone }) => ({
    place: { ...place },
    picked: [],
    articleId: null,
    linkedFrom: null,
    search: '',
    pane,
    isArticleAlone: isArticleAlone && pane === 'article',
  }))
}

/** Goes to a feed unless it is already listed, since `goTo` would close the open article. */
export function ensureFeedShown(id: FeedId): void {
  const { place, search } = useNavigation.getState()
  if (place.kind !== 'feed' || place.id !== id || search !== '') goTo({ kind: 'feed', id })
}

export function selectedPlaces(): Place[] {
  const { place, picked } = useNavigation.getState()
  return picked.length > 0 ? picked : [place]
}

export const useIsSearching = (): boolean => useNavigation(({ search }) => search.trim() !== '')
