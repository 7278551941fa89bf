import type { Feed } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { useArticle } from '../articles/open-article'
import { showDialog } from '../dialogs/store'
import { goTo, useNavigation } from '../navigation/store'
import { reader } from '../reader'
import { saveSettings, useSettings } from '../settings'
import { tell } from '../toasts'

/** What is about to be looked up: a feed or an article. */
export interface Sought {
  url: string | null
  homepage?: string | null
}

/**
 * The first look-up waits until the reader has been told what the web archive will learn. So does one of a name that may
 * be an intranet's.
 */
export async function afterNotice(sought: Sought[], lookUp: () => Promise<unknown>): Promise<void> {
  const urls = sought.flatMap(({ url, homepage }) => [url ?? [], homepage ?? []].flat())
  const doubtfulHosts = await reader.listDoubtfulHosts({ urls })
  if (useSettings.getState().hasUsedWebArchive && doubtfulHosts.length === 0) await lookUp()
  else showDialog({ kind: 'webArchiveNotice', doubtfulHosts, goOn: lookUp })
}

/** Records that the reader has read the notice, and has gone on. */
export function acceptNotice(doubtfulHosts: string[]): Promise<void> {
  const publicHosts = [...useSettings.getState().publicHosts, ...doubtfulHosts]
  return saveSettings({ hasUsedWebArchive: true, publicHosts })
}

function showFeed(id: Feed['id']): void {
  const { place, search } = useNavigation.getState()
  // Going there again would close the article that is being read.
  if (place.kind !== 'feed' || place.id !== id || search !== '') goTo({ kind: 'feed', id })
}

/** Shows the feed, since that is where the progress is. */
export async function revive({ id }: Feed): Promise<void> {
  await reader.fetchArchive({ feedId: id, from: 'web-archive' })
  showFeed(id)
}

/** Recovers a blog's posts, and for one that is not working also asks where it went. */
export async function lookUpBlog(feed: Feed): Promise<void> {
  await revive(feed)
  if (feed.error) await reader.rediscover({ feedId: feed.id, from: 'web-archive' })
}

export async function recoverPictures(): Promise<void> {
  const { article } = useArticle.getState()
  if (article) await reader.recoverPictures({ id: article.id })
}

export async function recoverDeadLinks(): Promise<void> {
  const { count } = await reader.recoverDeadLinks()
  if (count === 0) return tell(t('webArchive.noDeadLinks'))
  if (!['saved', 'later'].includes(useNavigation.getState().place.kind)) goTo({ kind: 'saved' })
}
