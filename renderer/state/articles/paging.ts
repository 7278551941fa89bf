import type { ArticleId, FeedId } from '../../../shared/model'
import { useLibrary } from '../library/store'
import { useNavigation } from '../navigation/store'
import { useSettings } from '../settings'
import { useStatus } from '../status'
import { rememberList, resumeList, useLastList, useUnfinished } from './last-list'
import { Pages } from './pages'
import { currentQuery, MARKS, requiredMarks } from './query'
import { markRows, type Marks, useTimeline } from './timeline'

/** The current list, and a promise that resolves when its rows are in place. `pages` is null in Needs attention. */
let current: { pages: Pages | null; listed: Promise<void> } = { pages: null, listed: Promise.resolve() }

export const currentPages = (): Pages | null => current.pages

async function list(pages: Pages, findsOpenArticle: boolean, resumes: boolean): Promise<void> {
  const last = useLastList.getState()
  await pages.open()
  if (resumes) resumeList(pages, last)
  for (const id of findsOpenArticle ? useUnfinished.getState().ids : []) await pages.restoreRow(id)
  const { articleId, linkedFrom, isFromSearch } = useNavigation.getState()
  const listed = linkedFrom ?? articleId
  if (findsOpenArticle && listed !== null && !isFromSearch && pages.isShown) await pages.locate(listed)
}

/** Lists the current view, from its top or from the open article. With `resumes`, new articles stay new. */
export function showView({ findsOpenArticle = false, resumes = false } = {}): void {
  current.pages?.close()
  const query = currentQuery()
  const pages = query && new Pages(query)
  current = { pages, listed: pages ? list(pages, findsOpenArticle, resumes) : Promise.resolve() }
  if (!pages) useTimeline.setState(useTimeline.getInitialState())
}

/** Resolves once the rows belong to the current view. A key may be pressed straight after the view changes. */
export async function whenListed(): Promise<void> {
  const awaited = current
  await awaited.listed
  if (current !== awaited) await whenListed()
}

export function onArticlesArrived(feedIds: FeedId[]): void {
  const feedId = current.pages?.query.scope.feedId
  if (feedId === undefined || feedIds.includes(feedId)) current.pages?.reloadSoon()
}

export function onContentChanged(ids: ArticleId[]): void {
  const { pages } = current
  const changed = new Set(ids)
  if (pages?.query.scope.search || useTimeline.getState().articles.some(({ id }) => changed.has(id)))
    pages?.reloadSoon()
}

/** Search covers notes, so a changed highlight can change the results. */
export function onHighlightsChanged(): void {
  const { pages } = current
  if (pages?.query.scope.search || pages?.query.scope.view === 'highlighted') pages.reloadSoon()
}

export function onMarksChanged(marks: Marks): void {
  const { pages } = current
  const areAllListed = markRows(marks) === marks.ids.length
  if (!pages) return
  const asked = requiredMarks(pages.query.scope)
  const mayAddRows = MARKS.some((mark) => mark in asked && marks[mark] === asked[mark])
  const mayChangeArrivals = marks.read !== undefined && useTimeline.getState().arrivals.length > 0
  if ((mayAddRows && !areAllListed) || mayChangeArrivals) pages.reloadSoon()
}

export function followView(): void {
  const showIfChanged = (): void => {
    if (JSON.stringify(currentQuery()) !== JSON.stringify(current.pages?.query ?? null)) showView()
  }
  useNavigation.subscribe((now, before) => {
    const hasLeftSearch = before.search.trim() !== '' && now.search.trim() === ''
    if (now.place !== before.place) useUnfinished.setState({ ids: [] })
    if (now.place !== before.place || hasLeftSearch)
      showView({ findsOpenArticle: true, resumes: now.place === before.place })
    else showIfChanged()
  })
  useSettings.subscribe(showIfChanged)
  useStatus.subscribe((now, before) => before.refresh && !now.refresh && void current.pages?.onRefreshEnded())
  useLibrary.subscribe((now, before) => {
    const isReshaped = now.outline !== before.outline || now.folders !== before.folders
    if (isReshaped) current.pages?.reloadSoon()
    if (isReshaped || now.searches !== before.searches) showIfChanged()
  })
  useTimeline.subscribe((now, before) => {
    if (now.arrivals !== before.arrivals || now.seen !== before.seen || now.query !== before.query)
      rememberList(current.pages)
  })
  const wasReading = useNavigation.getState().articleId !== null || useLastList.getState().hasArrivals
  showView({ findsOpenArticle: true, resumes: wasReading })
}
