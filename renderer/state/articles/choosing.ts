import type { ArticleId, ArticleSummary } from '../../../shared/model'
import { useNavigation } from '../navigation/store'
import { useTimeline } from './timeline'

/** The row at which a Shift selection starts. */
let anchor: ArticleId | null = null

export function chosenArticles(): ArticleSummary[] {
  const { articles, chosen } = useTimeline.getState()
  return chosen.size === 0 ? [] : articles.filter(({ id }) => chosen.has(id))
}

export function clearChoice(): void {
  if (useTimeline.getState().chosen.size > 0) useTimeline.setState({ chosen: new Set() })
}

/** The selected rows, or else the open article's row. */
function selection(): ArticleId[] {
  const { articles, chosen } = useTimeline.getState()
  if (chosen.size > 0) return [...chosen]
  anchor = articles.find(({ id }) => id === useNavigation.getState().articleId)?.id ?? null
  return anchor === null ? [] : [anchor]
}

export function toggleChosen(id: ArticleId): void {
  const chosen = new Set(selection())
  if (!chosen.delete(id)) chosen.add(id)
  anchor = id
  useTimeline.setState({ chosen })
}

export function chooseThrough(id: ArticleId): void {
  const ids = useTimeline.getState().articles.map((article) => article.id)
  if (selection().length === 0 || anchor === null || !ids.includes(anchor)) anchor = id
  const [from, to] = [ids.indexOf(anchor), ids.indexOf(id)]
  const range = ids.slice(Math.min(from, to), Math.max(from, to) + 1)
  useTimeline.setState({ chosen: new Set(from <= to ? range : range.toReversed()) })
}

/** Selects every loaded row. The active row goes last, so that the list does not scroll. */
export function chooseLoaded(): void {
  const ids = useTimeline.getState().articles.map(({ id }) => id)
  const active = selection().findLast((id) => ids.includes(id)) ?? ids[0]
  if (active === undefined) return
  anchor = active
  useTimeline.setState({ chosen: new Set([...ids.filter((id) => id !== active), active]) })
}

/** Moves the end of the selected range by `distance` rows, within the loaded ones. */
export function extendChoice(distance: number): void {
  const { articles } = useTimeline.getState()
  const last = selection().at(-1)
  const index = articles.findIndex(({ id }) => id === last) + distance
  const end = articles[Math.max(0, Math.min(articles.length - 1, index))]
  if (end) chooseThrough(end.id)
}

useNavigation.subscribe((now, before) => now.articleId !== before.articleId && clearChoice())
