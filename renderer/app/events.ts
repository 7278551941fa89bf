import type { ReaderEvent } from '../../shared/events'
import { closeArticleOf, noteArticleContent, noteArticleMarks } from '../article/store'
import { runCommand } from '../commands/run'
import { closeDialog } from '../dialogs/store'
import { leaveMissingPlace } from '../library/places'
import { changeFeeds, reloadFolders, reloadSearches } from '../library/store'
import { reloadMoves } from '../moves/store'
import { goTo } from '../navigation/store'
import { receiveSettings } from '../settings/store'
import { useStatus } from '../status/store'
import { askAboutHandovers } from '../subscribe/handovers'
import { openArticle } from '../timeline/marking'
import { noteArrivals, noteContent, noteMarks } from '../timeline/paging'
import { attempt } from '../toasts/store'

export function handleEvent(event: ReaderEvent): void {
  switch (event.type) {
    case 'feeds':
      changeFeeds(event)
      if (event.removed.length === 0) return
      leaveMissingPlace('feed')
      return closeArticleOf(event.removed)
    case 'articles':
      return noteArrivals(event.feedIds)
    case 'marks':
      noteMarks(event)
      return noteArticleMarks(event)
    case 'content':
      noteContent(event.ids)
      return noteArticleContent(event.ids)
    case 'folders':
      return attempt(reloadFolders().then(() => leaveMissingPlace('folder')))
    case 'savedSearches':
      return attempt(reloadSearches().then(() => leaveMissingPlace('search')))
    case 'moves':
      return attempt(reloadMoves())
    case 'settings':
      return receiveSettings(event.settings)
    case 'status':
      return useStatus.setState(event.status)
    case 'command':
      return runCommand(event.id)
    case 'handover':
      return attempt(askAboutHandovers())
    case 'reveal':
      closeDialog()
      goTo({ kind: 'feed', id: event.feedId })
      return openArticle({ id: event.articleId, read: false }, 'article')
    case 'rules':
    case 'changesLists':
      // Only their dialogs show these, and those listen for themselves.
      return
  }
}
