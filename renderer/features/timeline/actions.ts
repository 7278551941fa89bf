import type { CommandId } from '../../../shared/commands'
import type { ArticleId, ArticleSummary } from '../../../shared/model'
import type { Layout } from '../../../shared/settings'
import { t } from '../../../shared/translate'
import { chooseLoaded } from '../../state/articles/choosing'
import { currentLayout, currentOrder, restyleList } from '../../state/articles/list-style'
import { mark } from '../../state/articles/marking'
import { currentPages, whenListed } from '../../state/articles/paging'
import { useTimeline } from '../../state/articles/timeline'
import type { Action } from '../../state/commands/target'
import { showDialog } from '../../state/dialogs/store'
import { focusPane } from '../../state/navigation/focus'
import { reader } from '../../state/reader'
import { offerUndo, showToast } from '../../state/toasts'

const showAs =
  (layout: Layout): Action =>
  () =>
    currentLayout() !== layout && (() => restyleList({ layout }))

const STORE = {
  read: (ids: ArticleId[], read: boolean) => reader.setRead({ ids, read }),
  starred: (ids: ArticleId[], starred: boolean) => reader.setStarred({ ids, starred }),
  later: (ids: ArticleId[], later: boolean) => reader.setLater({ ids, later }),
}

const setMark = (ids: ArticleId[], name: keyof typeof STORE, on: boolean): Promise<void> =>
  mark({ ids, [name]: on }, { ids, [name]: !on }, STORE[name](ids, on))

/** Returns the Undo. The opposite read mark would not do for one, since it would count as the user's own choice. */
async function setMarkUndoably(ids: ArticleId[], name: keyof typeof STORE, on: boolean): Promise<() => Promise<void>> {
  if (name !== 'read') return setMark(ids, name, on).then(() => () => setMark(ids, name, !on))
  const storing = reader.markRead({ ids, read: on })
  await mark({ ids, read: on }, { ids, read: !on }, storing)
  return async () => mark({ ids, read: !on }, { ids, read: on }, reader.undo(await storing))
}

/** Sets the mark on the articles that lack it, or clears it if all have it. */
async function toggleAll(articles: ArticleSummary[], name: keyof typeof STORE): Promise<void> {
  const isOn = !articles.every((article) => article[name])
  const ids = articles.filter((article) => article[name] !== isOn).map(({ id }) => id)
  offerUndo(t('chosen.changed', { count: ids.length }), await setMarkUndoably(ids, name, isOn))
}

const toggles =
  (name: keyof typeof STORE): Action =>
  ({ article, chosen }) => {
    if (chosen) return () => toggleAll(chosen, name)
    return article && (() => setMark([article.id], name, !article[name]))
  }

async function selectAll(): Promise<void> {
  await whenListed()
  const pages = currentPages()
  const isWhole = await pages?.loadUntil(() => false)
  if (pages !== currentPages() || !pages?.isShown) return
  chooseLoaded()
  focusPane('timeline')
  if (!isWhole) showToast(t('chosen.tooMany', { count: useTimeline.getState().chosen.size }))
}

export const listActions = {
  selectAll: () => useTimeline.getState().articles.length > 0 && selectAll,
  toggleOrder: () => () => restyleList({ order: currentOrder() === 'newest' ? 'oldest' : 'newest' }),
  showAsRows: showAs('comfortable'),
  showAsCompact: showAs('compact'),
  showAsGrid: showAs('grid'),
  showAsContinuous: showAs('continuous'),
  toggleRead: toggles('read'),
  toggleStar: toggles('starred'),
  toggleLater: toggles('later'),
  tag: ({ article, chosen }) => {
    const articles = chosen ?? (article && [article])
    return articles && (() => showDialog({ kind: 'tag', articles }))
  },
} satisfies Partial<Record<CommandId, Action>>
