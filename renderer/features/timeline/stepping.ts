import type { ArticleSummary } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { openArticle } from '../../state/articles/marking'
import { currentPages, whenListed } from '../../state/articles/paging'
import { useTimeline } from '../../state/articles/timeline'
import { flatten } from '../../state/library/outline'
import { useLibrary } from '../../state/library/store'
import { focusPane } from '../../state/navigation/focus'
import { samePlace } from '../../state/navigation/place'
import { goTo, type Pane, useNavigation } from '../../state/navigation/store'
import { reader } from '../../state/reader'
import { showToast } from '../../state/toasts'

const rows = (): ArticleSummary[] => useTimeline.getState().articles

function selectedIndex(): number {
  const { articleId, linkedFrom } = useNavigation.getState()
  return rows().findIndex(({ id }) => id === (linkedFrom ?? articleId))
}

/** The steps that are waiting for the list to load. */
const pendingSteps = new Set<Promise<unknown>>()

function track(work: Promise<void>): Promise<void> {
  const settled: Promise<unknown> = work.catch(() => {}).then(() => pendingSteps.delete(settled))
  pendingSteps.add(settled)
  return work
}

/**
 * Runs `act` after pending steps, so that a quick key press acts on the article that is opening and not the previous
 * one.
 */
export function afterSteps(act: () => void): void {
  if (pendingSteps.size === 0) act()
  else void Promise.all(pendingSteps).then(act)
}

async function stepBy(distance: number, pane: Pane): Promise<void> {
  await whenListed()
  const pages = currentPages()
  const { articleId } = useNavigation.getState()
  const isReached = await pages?.loadUntil(() => selectedIndex() + distance < rows().length)
  const isSuperseded = distance === Infinity && useNavigation.getState().articleId !== articleId
  if (pages !== currentPages() || isSuperseded) return
  const from = selectedIndex()
  const to = Math.min(rows().length - 1, Math.max(0, from + distance))
  const article = rows()[to]
  if (article && article.id !== useNavigation.getState().articleId) openArticle(article, pane)
  if (isReached === false) showToast(t('timeline.goesOn'))
}

/** Opens the article `distance` rows down, or up if negative, stopping at the ends of the list. */
export const step = (distance: number, pane: Pane): Promise<void> => track(stepBy(distance, pane))

/** Opens the selected row, or else the first, and puts the focus in it. The open article may be from another list. */
export const enterArticle = (): Promise<void> =>
  track(
    whenListed().then(() => {
      const article = rows()[Math.max(0, selectedIndex())]
      if (article && useNavigation.getState().linkedFrom === null) openArticle(article, 'article')
      if (useNavigation.getState().articleId !== null) focusPane('article')
    }),
  )

const unreadBelow = (): ArticleSummary | undefined => {
  const from = selectedIndex()
  return rows().find(({ read }, index) => index > from && !read)
}

async function nextUnreadInView(): Promise<ArticleSummary | undefined> {
  await whenListed()
  if (!unreadBelow()) await currentPages()?.loadMore()
  const { query } = useTimeline.getState()
  const near = unreadBelow()
  if (near || !query) return near
  // Query for an unread article first, to avoid paging through a long list that has none.
  const { articles } = await reader.listArticles({ ...query.scope, order: query.order, unreadOnly: true, limit: 2 })
  const first = articles.find(({ id }) => id !== useNavigation.getState().articleId)
  if (first && useTimeline.getState().query === query) await currentPages()?.loadThrough(first.id)
  return useTimeline.getState().query === query ? first : undefined
}

/** Goes to the next feed down the sidebar that has something unread, wrapping round. Returns whether there is one. */
function goToNextUnreadFeed(): boolean {
  const { outline, folders, feeds } = useLibrary.getState()
  const { place: here, search, isArticleAlone } = useNavigation.getState()
  if (search.trim()) return false
  const places = flatten(outline, folders).map(({ place }) => place)
  const from = places.findIndex((place) => samePlace(place, here))
  const next = [...places.slice(from + 1), ...places.slice(0, Math.max(from, 0))].find(
    ({ kind, id }) => kind === 'feed' && (feeds.get(id)?.unread ?? 0) > 0,
  )
  if (next) goTo(next, isArticleAlone ? 'article' : 'timeline')
  return next !== undefined
}

async function findNextUnread(): Promise<void> {
  const { place } = useNavigation.getState()
  let article = await nextUnreadInView()
  if (useNavigation.getState().place !== place) return
  if (!article && place.kind !== 'unread' && goToNextUnreadFeed()) article = await nextUnreadInView()
  if (article) openArticle(article, 'article')
  else showToast((await reader.getCounts()).unread === 0 ? t('timeline.nothingUnread') : t('timeline.noOtherUnread'))
}

export const openNextUnread = (): Promise<void> => track(findNextUnread())
