import type { ReaderEvent } from '../../shared/events'
import { askAboutHandovers } from '../features/subscribe/handovers'
import { useStatus, useSync, useTask } from '../state/status'
import { checkForHighlights } from '../state/articles/highlights'
import { openArticle } from '../state/articles/marking'
import { closeArticleOf, markOpenArticle, reloadArticleIfOpen, useArticle } from '../state/articles/open-article'
import { onArticlesArrived, onContentChanged, onHighlightsChanged, onMarksChanged } from '../state/articles/paging'
import { runCommand } from '../state/commands/run'
import { closeDialog } from '../state/dialogs/store'
import { leaveMissingPlace } from '../state/library/places'
import { changeFeeds, reloadFolders, reloadSearches, reloadTags, useLibrary } from '../state/library/store'
import { reloadMoves } from '../state/moves'
import { focusPane } from '../state/navigation/focus'
import { goTo } from '../state/navigation/store'
import { receiveSettings } from '../state/settings'
import { useStartup } from '../state/startup'
import { attempt } from '../state/toasts'
import type { Language } from '../../shared/translate'
import { adoptLanguage } from '../state/language'
import { reader } from '../state/reader'

/** Replies contain translated text, so a language change reloads the stores that hold such text. */
async function changeLanguage(language: Language): Promise<void> {
  await adoptLanguage(language)
  const { article } = useArticle.getState()
  if (article) reloadArticleIfOpen([article.id])
  await Promise.all([
    reader.listFeeds().then((changed) => changeFeeds({ changed, removed: [], counts: useLibrary.getState().counts })),
    reader.getStatus().then((status) => useStatus.setState(status)),
    reader.getSync().then((sync) => useSync.setState({ sync })),
    reloadMoves(),
  ])
}

export function handleEvent(event: ReaderEvent): void {
  switch (event.type) {
    case 'feeds':
      changeFeeds(event)
      if (event.removed.length === 0) return
      leaveMissingPlace('feed')
      return attempt(closeArticleOf(event.removed))
    case 'articles':
      return onArticlesArrived(event.feedIds)
    case 'marks':
      onMarksChanged(event)
      return markOpenArticle(event)
    case 'content':
      onContentChanged(event.ids)
      return reloadArticleIfOpen(event.ids)
    case 'highlights':
      onHighlightsChanged()
      return attempt(checkForHighlights())
    case 'folders':
      return attempt(reloadFolders().then(() => leaveMissingPlace('folder')))
    case 'savedSearches':
      return attempt(reloadSearches().then(() => leaveMissingPlace('search')))
    case 'tags':
      return attempt(reloadTags().then(() => leaveMissingPlace('tag')))
    case 'moves':
      return attempt(reloadMoves())
    case 'settings':
      return receiveSettings(event.settings)
    case 'language':
      return attempt(changeLanguage(event.language))
    case 'status':
      return useStatus.setState(event.status)
    case 'task':
      return useTask.setState({ task: event.task })
    case 'sync':
      return useSync.setState({ sync: event.sync })
    case 'command':
      return runCommand(event.id)
    case 'handover':
      return attempt(askAboutHandovers())
    case 'reveal':
      closeDialog()
      goTo({ kind: 'feed', id: event.feedId })
      openArticle({ id: event.articleId, read: false }, 'article')
      return focusPane('article')
    case 'upgrade':
      return void useStartup.setState({ upgrade: { done: event.done, total: event.total } })
    case 'rules':
    case 'changesLists':
    case 'picture':
      // The one component that uses each of these events subscribes to it directly.
      return
  }
}
