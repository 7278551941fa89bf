import type { Request } from '../../../shared/contract'
import type { ArticleId, ArticleSummary } from '../../../shared/model'
import { outcomeWords } from '../../../shared/saving'
import { t } from '../../../shared/translate'
import { useLibrary } from '../library/store'
import { focusPane } from '../navigation/focus'
import { goTo, useNavigation } from '../navigation/store'
import { reader } from '../reader'
import { announce, offerUndo, showToast } from '../toasts'
import { openArticle } from './marking'
import { currentPages, whenListed } from './paging'
import { useTimeline } from './timeline'

/** Saves a link without leaving the article that is being read. */
export async function saveForLater(request: Request<'savePage'>): Promise<void> {
  showToast(outcomeWords(await reader.savePage(request)))
  // With no subscriptions, the other views are empty.
  const { place, articleId } = useNavigation.getState()
  if (useLibrary.getState().feeds.size === 0 && place.kind === 'unread' && articleId === null) goTo({ kind: 'later' })
}

/** Saves a pasted address and opens it. If the download was incomplete, the article itself says so. */
export async function saveAndOpen(url: string, onSaved?: () => void): Promise<void> {
  const saved = await reader.savePage({ url })
  announce(outcomeWords(saved))
  onSaved?.()
  goTo({ kind: 'later' })
  await whenListed()
  openArticle({ id: saved.id, read: false }, 'article')
  focusPane('article')
  await currentPages()?.locate(saved.id)
}

function dropRow(id: ArticleId): void {
  useTimeline.setState(({ articles: before, freshCount }) => {
    const index = before.findIndex((row) => row.id === id)
    const articles = before.filter((row) => row.id !== id)
    return { articles, arrangement: articles, freshCount: freshCount - Number(index >= 0 && index < freshCount) }
  })
}

export async function deleteSavedPage({ id, feedId, title }: ArticleSummary): Promise<void> {
  const { undoId } = await reader.deleteSavedPages({ ids: [id] })
  const isStandalone = !useLibrary.getState().feeds.has(feedId)
  // A page with highlights stays in the library until they are deleted too.
  const isGone = isStandalone && (await reader.listHighlights({ articleId: id })).length === 0
  if (isGone) dropRow(id)
  if (isGone && useNavigation.getState().articleId === id) {
    useNavigation.setState({ articleId: null })
    focusPane('timeline')
  }
  const stays = isStandalone ? 'saving.keptForHighlights' : 'saving.unsaved'
  offerUndo(t(isGone ? 'saving.deleted' : stays, { title }), () => reader.undo({ undoId }))
}
