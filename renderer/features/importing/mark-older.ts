import type { FeedId } from '../../../shared/model'
import { DAY, localDay } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { reader } from '../../state/reader'
import { useStatus } from '../../state/status'
import { offerUndo, showToast } from '../../state/toasts'

const refreshEnded = (): Promise<void> =>
  new Promise((resolve) => {
    const stop = useStatus.subscribe(({ refresh }) => {
      if (refresh) return
      stop()
      resolve()
    })
  })

/** Feeds that were just imported have no posts until their first check, so this waits for it. */
export async function markOlderPostsRead(feedIds: FeedId[]): Promise<void> {
  if (useStatus.getState().refresh) {
    showToast(t('opml.markOlderSoon'))
    await refreshEnded()
  }
  const { seen } = await reader.listArticles({ limit: 1 })
  const search = `before:${localDay(Date.now() - 7 * DAY)}`
  const { count, undoId } = await reader.markAllRead({ feedIds, search, seen })
  if (count === 0) showToast(t('timeline.noOlderUnread'))
  else offerUndo(t('timeline.marked', { count }), () => reader.undo({ undoId }))
}
