import type { ArticleSummary, Feed } from '../../../shared/model'
import { chosenArticles } from '../articles/choosing'
import { useArticle } from '../articles/open-article'
import { currentPages } from '../articles/paging'
import { useTimeline } from '../articles/timeline'
import { useLibrary } from '../library/store'
import { idsOf, type Place } from '../navigation/place'
import { selectedPlaces, useNavigation } from '../navigation/store'

/** What a command acts on: the selection, or the row whose context menu it came from. */
export interface Target {
  places: Place[]
  article: ArticleSummary | null
  /** The rows that are selected together. Commands that can act on several take these in place of `article`. */
  chosen?: ArticleSummary[]
  /** Set when the context menu was opened on a link in an article. */
  link?: string
  fromMenu?: true
}

export function currentTarget(): Target {
  const { articleId } = useNavigation.getState()
  const open = useArticle.getState().article
  const article = open?.id === articleId ? open : useTimeline.getState().articles.find(({ id }) => id === articleId)
  const chosen = chosenArticles()
  return { places: selectedPlaces(), article: article ?? null, ...(chosen.length > 0 && { chosen }) }
}

/** The selected feeds, or else the one that the article came from. */
export function feedsOf({ places, article }: Target): Feed[] {
  const selected = idsOf(places, 'feed')
  const ids = selected.length === 0 && article ? [article.feedId] : selected
  return ids.flatMap((id) => useLibrary.getState().feeds.get(id) ?? [])
}

/** Returns the function that runs a command on a target, or a falsy value if the command does not apply. */
export type Action = (target: Target) => (() => unknown) | false | null | undefined

/** The target of a key press. In search results with no selection, it is the first row, which has the focus ring. */
export function keyTarget(): Target {
  const target = currentTarget()
  const { search, articleId, linkedFrom } = useNavigation.getState()
  if (!search.trim() || !document.activeElement?.matches("[data-focus-target='timeline']")) return target
  const results = currentPages()?.isShown ? useTimeline.getState().articles : []
  return results.some(({ id }) => id === (linkedFrom ?? articleId))
    ? target
    : { ...target, article: results[0] ?? null }
}
