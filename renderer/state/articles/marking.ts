import type { Reply } from '../../../shared/contract'
import type { ArticleId, ArticleSummary } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { isMovable } from '../library/moving'
import { focusPane } from '../navigation/focus'
import { useHistory } from '../navigation/history'
import { columnCount } from '../navigation/panes'
import { type Place, placeKey } from '../navigation/place'
import { type Pane, selectedPlaces, useNavigation } from '../navigation/store'
import { reader } from '../reader'
import { attempt, popUndoIfLast, offerUndo, rememberUndo, showToast } from '../toasts'
import { markOpenArticle } from './open-article'
import { currentPages, whenListed } from './paging'
import { currentQuery, scopesOf } from './query'
import { markRows, type Marks, useTimeline } from './timeline'

function show(marks: Marks): void {
  markRows(marks)
  markOpenArticle(marks)
}

/** Shows a mark optimistically, and reverts it if storing fails. */
export async function mark(marks: Marks, opposite: Marks, storing: Promise<unknown>): Promise<void> {
  show(marks)
  try {
    await storing
  } catch (error) {
    show(opposite)
    throw error
  }
}

const setRead = (ids: ArticleId[], read: boolean): void =>
  attempt(mark({ ids, read }, { ids, read: !read }, reader.setRead({ ids, read })))

export function openArticle({ id, read }: Pick<ArticleSummary, 'id' | 'read'>, pane: Pane): void {
  const foundBy = currentQuery()?.scope.search ?? null
  useNavigation.setState(({ search }) => ({
    articleId: id,
    isFromSearch: search.trim() !== '',
    foundBy,
    linkedFrom: null,
    pane,
  }))
  // In a one-column window, moving down the list does not display the article, so it stays unread.
  if (!read && (pane === 'article' || columnCount() > 1)) setRead([id], true)
}

/** Opens a post that a link leads to, and leaves the list as it is. */
export function openLinkedArticle({ id, read }: Pick<ArticleSummary, 'id' | 'read'>, fragment?: string): void {
  useNavigation.setState(({ articleId, linkedFrom }) => ({
    articleId: id,
    foundBy: null,
    linkedFrom: linkedFrom ?? articleId,
  }))
  if (fragment) useHistory.setState({ scrollTarget: { articleId: id, fragment } })
  focusPane('article')
  if (!read) setRead([id], true)
}

type Marked = Reply<'markAllRead'>

const countOf = (results: Marked[]): number => results.reduce((sum, result) => sum + result.count, 0)

function report(results: Marked[], spared: number, whenNone: string): void {
  const count = countOf(results)
  if (count === 0) return showToast(spared > 0 ? t('timeline.onlyNewLeft', { count: spared }) : whenNone)
  offerUndo(spared > 0 ? t('timeline.markedAllBut', { count, spared }) : t('timeline.marked', { count }), () =>
    Promise.all(results.map(({ undoId }) => reader.undo({ undoId }))),
  )
}

/** Marks the list as read, except for new articles that have never been on screen. */
export async function markListRead(olderThan?: ArticleId): Promise<void> {
  await whenListed()
  const pages = currentPages()
  if (!pages?.isShown) return
  const { scope, order } = pages.query
  const { seen } = useTimeline.getState()
  const marked = await reader.markAllRead({ ...scope, seen, also: [...pages.displayed], olderThan })
  if (olderThan !== undefined) return report([marked], 0, t('timeline.noOlderUnread'))
  report([marked], (await reader.listArrivals({ ...scope, order, seen })).length, t('timeline.noneUnreadHere'))
}

export async function markPlacesRead(places: Place[]): Promise<void> {
  const { search, picked } = useNavigation.getState()
  const selected = new Set(selectedPlaces().map(placeKey))
  const isSelection = places.length === selected.size && places.every((place) => selected.has(placeKey(place)))
  const isListed = isSelection && !search.trim() && picked.every(isMovable)
  if (isListed) return markListRead()
  const { seen } = await reader.listArticles({ limit: 1 })
  const scopes = scopesOf(places)
  report(
    await Promise.all(scopes.map((scope) => reader.markAllRead({ ...scope, seen }))),
    0,
    t('timeline.noneUnreadHere'),
  )
}

/** The articles that scrolling has marked read since the last other undoable action. */
let scrolledPast: { count: number; undoId: Promise<number | undefined>; undo: () => Promise<void> } | null = null

/** Shows no toast, since this happens constantly. One Undo reverts a whole stretch of scrolling. */
export function markScrolledPast(ids: ArticleId[]): void {
  const earlier = scrolledPast && popUndoIfLast(scrolledPast.undo) ? scrolledPast : undefined
  const storing = Promise.resolve(earlier?.undoId).then((joins) => reader.markRead({ ids, read: true, joins }))
  attempt(mark({ ids, read: true }, { ids, read: false }, storing))
  const undoId = storing.then(
    (reply) => reply.undoId,
    () => earlier?.undoId,
  )
  const undo = async (): Promise<void> => {
    const stored = await undoId
    if (stored !== undefined) await reader.undo({ undoId: stored })
  }
  scrolledPast = { count: (earlier?.count ?? 0) + ids.length, undoId, undo }
  rememberUndo(t('timeline.marked', { count: scrolledPast.count }), undo)
}
