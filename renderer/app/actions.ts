import type { CommandId } from '../../shared/commands'
import { t } from '../../shared/translate'
import { readingActions } from '../features/article/actions'
import { openFind } from '../features/article/find/store'
import { highlightActions } from '../features/article/highlights/actions'
import { recordingsOf, togglePlayback, usePlayer } from '../features/article/player/store'
import { isArticleVisible, turnPage } from '../features/article/scrolling'
import { lookAgain } from '../features/attention/look-again'
import { exportActions } from '../features/exports/actions'
import { notesActions } from '../features/highlights/actions'
import { fetchArchives, markAllUnread, readFromStart, stopArchives } from '../features/backfill/archive-actions'
import { chooseFileToImport } from '../features/importing/importing'
import { askForNewFolder, askToRename, askToSaveSearch } from '../features/organise/naming'
import { savingActions } from '../features/saving/actions'
import { saveForOffline } from '../features/status/save-for-offline'
import { listActions } from '../features/timeline/actions'
import { enterArticle, openNextUnread, step } from '../features/timeline/stepping'
import { webArchiveActions } from '../features/web-archive/actions'
import { markListRead, markPlacesRead } from '../state/articles/marking'
import { fetchFullText, toggleFullText, useArticle } from '../state/articles/open-article'
import { currentQuery, feedsIn } from '../state/articles/query'
import { type Action, feedsOf } from '../state/commands/target'
import { type Dialog, showDialog } from '../state/dialogs/store'
import { setAllExpanded } from '../state/library/collapsed'
import { isMovable } from '../state/library/moving'
import { nameOf } from '../state/library/places'
import { toggleQuiet } from '../state/library/quiet'
import { remove } from '../state/library/removing'
import { useLibrary } from '../state/library/store'
import { focusPane } from '../state/navigation/focus'
import { historyStep } from '../state/navigation/history'
import { columnCount } from '../state/navigation/panes'
import { idsOf, isItem, type Place, type ViewName } from '../state/navigation/place'
import { goTo, useNavigation } from '../state/navigation/store'
import { reader } from '../state/reader'
import { changeSettings, useSettings } from '../state/settings'
import { useStatus } from '../state/status'
import { runUndo, showToast, useToasts } from '../state/toasts'

const always =
  (work: () => unknown): Action =>
  () =>
    work
const opens = (dialog: Dialog): Action => always(() => showDialog({ ...dialog }))
const shows = (kind: ViewName): Action =>
  always(() => {
    goTo({ kind })
    focusPane('timeline')
  })
const withLink =
  (work: (url: string) => unknown): Action =>
  ({ article, link }) => {
    const url = link ?? article?.url
    return url ? () => work(url) : null
  }
const only = <Value>(values: Value[]): Value | undefined => (values.length === 1 ? values[0] : undefined)

function refresh(places: Place[]): Promise<unknown> {
  return Promise.all([
    ...idsOf(places, 'feed').map((feedId) => reader.refresh({ feedId })),
    ...idsOf(places, 'folder').map((folderId) => reader.refresh({ folderId })),
  ])
}

function startSearch(): void {
  if (columnCount() > 1) return focusPane('sidebar', 'search')
  if (useNavigation.getState().place.kind === 'attention') goTo({ kind: 'unread' })
  focusPane('timeline', 'search')
}

const exists = (place: Place): boolean => nameOf(place) !== undefined

function pageDownOrNextUnread(): Promise<void> | undefined {
  const { articleId } = useNavigation.getState()
  const { article, failure } = useArticle.getState()
  // A second press must not skip an article that is still loading.
  if (articleId !== null && article?.id !== articleId && failure === null) return undefined
  if (article && !isArticleVisible()) return enterArticle()
  return article && turnPage(1) ? undefined : openNextUnread()
}

export const actions: Record<CommandId, Action> = {
  addFeed: opens({ kind: 'add' }),
  newFolder:
    ({ places }) =>
    () =>
      askForNewFolder(only(idsOf(places, 'folder')) ?? null),
  importFile: always(chooseFileToImport),
  exportOpml: always(() =>
    reader.exportOpmlFile().then((file) => file && showToast(t('commands.exported', { path: file.path }))),
  ),
  backUp: always(() =>
    reader.backUpLibrary().then((file) => file && showToast(t('commands.backedUp', { path: file.path }))),
  ),
  restore: always(() => reader.restoreLibrary()),
  rules: opens({ kind: 'rules' }),
  settings: opens({ kind: 'settings' }),

  search: always(startSearch),
  saveSearch: () => useNavigation.getState().search.trim() !== '' && askToSaveSearch,
  palette: opens({ kind: 'palette' }),
  toggleUnreadOnly: always(() => changeSettings({ unreadOnly: !useSettings.getState().unreadOnly })),
  toggleRelevance: () =>
    Boolean(currentQuery()?.scope.search) &&
    (() => useNavigation.setState(({ byRelevance }) => ({ byRelevance: !byRelevance }))),
  toggleReadFeeds: always(() => changeSettings({ hideReadFeeds: !useSettings.getState().hideReadFeeds })),
  foldAll: () => useLibrary.getState().folders.length > 0 && (() => setAllExpanded(false)),
  unfoldAll: () => useLibrary.getState().folders.length > 0 && (() => setAllExpanded(true)),

  back: () => historyStep('back', exists),
  forward: () => historyStep('forward', exists),
  readOn: always(pageDownOrNextUnread),
  nextUnread: always(openNextUnread),
  nextArticle: always(() => step(1, 'article')),
  previousArticle: always(() => step(-1, 'article')),
  showToday: shows('today'),
  showUnread: shows('unread'),
  showStarred: shows('starred'),
  showAttention: shows('attention'),
  showHighlights: shows('highlighted'),
  showHalfRead: shows('halfRead'),
  showLater: shows('later'),
  showSaved: shows('saved'),

  refreshAll: always(() => reader.refresh({})),
  refreshSelected: ({ places }) => places.some(isMovable) && (() => refresh(places)),
  stopRefresh: () => useStatus.getState().refresh && (() => reader.stopRefresh()),
  saveForOffline:
    ({ places, fromMenu }) =>
    () =>
      saveForOffline(fromMenu && feedsIn(places)),
  feedTable: opens({ kind: 'feedTable' }),
  markAllRead: ({ places, fromMenu }) => {
    const isSearching = useNavigation.getState().search.trim() !== ''
    if (fromMenu || (places.length > 1 && !isSearching)) return () => markPlacesRead(places)
    return currentQuery() && (() => markListRead())
  },
  feedDetails: (target) => {
    const feed = only(feedsOf(target))
    return feed && (() => showDialog({ kind: 'feed', feedId: feed.id }))
  },
  toggleQuiet: ({ places }) => places.length > 0 && places.every(isMovable) && (() => toggleQuiet(places)),
  openHomepage: (target) => {
    const feed = only(feedsOf(target))
    return feed && (() => reader.openExternal({ url: feed.homepage }))
  },
  lookAgain: (target) => feedsOf(target).length > 0 && (() => lookAgain(...feedsOf(target))),
  fetchArchive: (target) => {
    const feeds = feedsOf(target).filter(({ archive }) => archive.state !== 'running')
    return feeds.length > 0 && (() => fetchArchives(feeds))
  },
  stopArchive: (target) => {
    const feeds = feedsOf(target).filter(({ archive }) => archive.state === 'running')
    return feeds.length > 0 && (() => stopArchives(feeds))
  },
  readFromStart: (target) => {
    const feed = only(feedsOf(target))
    return feed?.paceDays === null && (() => readFromStart(feed))
  },
  markAllUnread: (target) => {
    const feed = only(feedsOf(target))
    return feed && (() => markAllUnread(feed))
  },
  rename: ({ places }) => {
    const item = only(places.filter(isItem))
    return item && (() => askToRename(item))
  },
  moveToFolder: ({ places }) =>
    places.some(isMovable) && (() => showDialog({ kind: 'move', places: places.filter(isMovable) })),
  remove: ({ places }) => places.some(isItem) && (() => remove(places.filter(isItem))),
  undo: () => {
    const last = useToasts.getState().undoable.at(-1)
    return last && (() => runUndo(last))
  },

  markOlderRead: ({ article }) => article && (() => markListRead(article.id)),
  toggleFullText: ({ article }) => article && toggleFullText,
  fetchFullText: ({ article }) => Boolean(article?.url) && (() => fetchFullText()),
  playPause: () => {
    const { article } = useArticle.getState()
    return (usePlayer.getState().track ?? recordingsOf(article)[0]) && (() => togglePlayback(article))
  },
  openInBrowser: withLink((url) => reader.openExternal({ url })),
  copyLink: withLink((url) => reader.copyText({ text: url }).then(() => showToast(t('commands.linkCopied')))),
  // With no article visible, Find searches the library.
  find: ({ article }) => (article && isArticleVisible() ? openFind : startSearch),
  ...listActions,
  ...readingActions,
  ...highlightActions,
  ...notesActions,
  ...savingActions,
  ...webArchiveActions,
  ...exportActions,

  showKeys: opens({ kind: 'keys' }),
  openLog: always(() => reader.openLog()),
}
