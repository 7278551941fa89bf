import type { Feed } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { restyleList } from '../../state/articles/list-style'
import { openArticle } from '../../state/articles/marking'
import { currentPages } from '../../state/articles/paging'
import { focusPane } from '../../state/navigation/focus'
import { goTo, useNavigation } from '../../state/navigation/store'
import { reader } from '../../state/reader'
import { offerUndo, tell } from '../../state/toasts'

/** Shows the first of the feeds, since that is where the progress is. */
export async function fetchArchives(feeds: Feed[]): Promise<void> {
  await Promise.all(feeds.map(({ id }) => reader.fetchArchive({ feedId: id })))
  const { place, search } = useNavigation.getState()
  // Going there again would close the article that is being read.
  const isShown = place.kind === 'feed' && place.id === feeds[0]?.id && search === ''
  if (feeds[0] && !isShown) goTo({ kind: 'feed', id: feeds[0].id })
}

export const stopArchives = (feeds: Feed[]): Promise<unknown> =>
  Promise.all(feeds.map(({ id }) => reader.stopArchive({ feedId: id })))

/** Serves the blog one post a day, and puts its first post on top of its own list. */
export async function readFromStart({ id }: Feed): Promise<void> {
  const place = { kind: 'feed', id } as const
  const { undoId } = await reader.setPace({ feedId: id, everyDays: 1 })
  const restoreOrder = await restyleList({ order: 'oldest' }, place)
  goTo(place)
  focusPane('timeline')
  offerUndo(t('pace.started'), () => reader.undo({ undoId }).then(restoreOrder))
}

export async function continueReading(feed: Feed): Promise<void> {
  const id = await reader.continueReading({ feedId: feed.id })
  if (id === null) return tell(t(feed.archive.state === 'running' ? 'pace.waitsForArchive' : 'pace.finished'))
  openArticle({ id, read: false }, 'article')
  focusPane('article')
  await currentPages()?.locate(id)
}

export async function stopPace({ id }: Feed): Promise<void> {
  const { undoId } = await reader.setPace({ feedId: id, everyDays: null })
  offerUndo(t('pace.stopped'), () => reader.undo({ undoId }))
}

export async function markAllUnread({ id }: Feed): Promise<void> {
  const { count, undoId } = await reader.markAllUnread({ feedId: id })
  offerUndo(t('archive.markedUnread', { count }), () => reader.undo({ undoId }))
}
