import { MINUTE, SECOND } from '../../../shared/time'
import { t } from '../../../shared/translate'
import type { Clock } from '../../runtime/clock'
import type { Announcement } from '../../articles/ingest-model'

const QUIET_MS = 3 * SECOND
const LONGEST_WAIT_MS = MINUTE
const TITLES_SHOWN = 3

export interface Notice {
  title: string
  body: string
  /** The article that a click on the notification opens. */
  first: Announcement
}

function noticeFor(first: Announcement, all: Announcement[]): Notice {
  if (all.length === 1) return { first, title: first.feedTitle, body: first.title }
  const isOneFeed = all.every(({ feedId }) => feedId === first.feedId)
  const lines = all
    .slice(0, TITLES_SHOWN)
    .map(({ feedTitle, title }) => (isOneFeed ? title : t('desktop.arrival', { feed: feedTitle, title })))
  if (all.length > TITLES_SHOWN) lines.push(t('desktop.andMore', { count: all.length - TITLES_SHOWN }))
  const title = isOneFeed
    ? t('desktop.newArticlesIn', { count: all.length, feed: first.feedTitle })
    : t('desktop.newArticles', { count: all.length })
  return { first, title, body: lines.join('\n') }
}

/** Collects announcements until none has come for a few seconds, so that a refresh of many feeds makes one notification. */
export function batchAnnouncements(
  clock: Clock,
  show: (notice: Notice) => void,
): (announcements: Announcement[]) => void {
  let waiting: Announcement[] = []
  let deadline = 0
  let cancel = (): void => {}

  function flush(): void {
    const batch = waiting
    waiting = []
    if (batch[0]) show(noticeFor(batch[0], batch))
  }

  return (announcements) => {
    if (announcements.length === 0) return
    if (waiting.length === 0) deadline = clock.now() + LONGEST_WAIT_MS
    waiting = waiting.concat(announcements)
    cancel()
    cancel = clock.after(Math.max(0, Math.min(QUIET_MS, deadline - clock.now())), flush)
  }
}
