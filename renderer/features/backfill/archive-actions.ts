import type { Feed } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { restyleList } from '../../state/articles/list-style'
import { openArticle } from '../../state/articles/marking'
import { currentPages } from '../../state/articles/paging'
import { focusPane } from '../../state/navigation/focus'
import { ensureFeedShown, goTo } from '../../state/navigation/store'
import { reader } from '../../state/reader'
import { offerUndo, showToast } from '../../state/toasts'

/** Also opens the first feed, whose list shows the progress. */
export async function fetchArchives(feeds: Feed[]): Promise<void> {
  await Promise.all(feeds.map(({ id }) => reader.fetchArchive({ feedId: id })))
  if (feeds[0]) ensureFeedShown(feeds[0].id)
}

export const stopArchives = (feeds: Feed[]): Promise<unknown> =>
  Promise.all(feeds.map(({ id }) => reader.stopArchive({ feedId: id })))

/** Delivers the blog's posts at one a day, and sorts its list oldest first. */
export async function readFromStart({ id }: Feed): Promise<void> {
  const place = { kind: 'feed', id } as const
  const { count, undoId } = await reader.setPace({ feedId: id, everyDays: 1 })
  const restoreOrder = await restyleList({ order: 'oldest' }, place)
  goTo(place)
  focusPane('timeline')
  offerUndo(t(count > 0 ? 'pace.setAside' : 'pace.started'), () => reader.undo({ undoId }).then(restoreOrder))
}

export async function continueReading(feed: Feed): Promise<void> {
  const id = await reader.continueReading({ feedId: feed.id })
  if (id === null) return showToast(t(feed.archive.state === 'running' ? 'pace.waitsForArchive' : 'pace.finished'))
  openArticle({ id, read: false }, 'article')
  focusPane('article')
  await currentPages()?.locate(id)
}

export async function stopPace({ id }: Feed): Promise<void> {
  const { count, undoId } = await reader.setPace({ feedId: id, everyDays: null })
  offerUndo(t(count > 0 ? 'pace.stoppedAndRestored' : 'pace.stopped'), () => reader.undo({ undoId }))
}

export async function markAllUnread({ id }: Feed): Promise<void> {
  const { count, undoId } = await reader.markAllUnread({ feedId: id })
  offerUndo(t('archive.markedUnread', { count }), () => reader.undo({ undoId }))
}
