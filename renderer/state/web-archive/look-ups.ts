import type { Feed } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { useArticle } from '../articles/open-article'
import { showDialog } from '../dialogs/store'
import { ensureFeedShown, goTo, useNavigation } from '../navigation/store'
import { reader } from '../reader'
import { saveSettings, useSettings } from '../settings'
import { showToast } from '../toasts'

/** The feed or article to look up. */
export interface LookUpSubject {
  url: string | null
  homepage?: string | null
}

/**
 * Runs `lookUp`, but first shows the privacy notice if this is the first look-up or if a host may be on an intranet.
 */
export async function withPrivacyNotice(subject: LookUpSubject[], lookUp: () => Promise<unknown>): Promise<void> {
  const urls = subject.flatMap(({ url, homepage }) => [url ?? [], homepage ?? []].flat())
  const doubtfulHosts = await reader.listDoubtfulHosts({ urls })
  if (useSettings.getState().hasUsedWebArchive && doubtfulHosts.length === 0) await lookUp()
  else showDialog({ kind: 'webArchiveNotice', doubtfulHosts, proceed: lookUp })
}

/** Records that the user accepted the privacy notice for these hosts. */
export function acceptNotice(doubtfulHosts: string[]): Promise<void> {
  const publicHosts = [...useSettings.getState().publicHosts, ...doubtfulHosts]
  return saveSettings({ hasUsedWebArchive: true, publicHosts })
}

/** Also opens the feed, whose list shows the progress. */
export async function revive({ id }: Feed): Promise<void> {
  await reader.fetchArchive({ feedId: id, from: 'web-archive' })
  ensureFeedShown(id)
}

/** Recovers a blog's posts. If its feed is failing, also searches the web archive for its new address. */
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
  if (count === 0) return showToast(t('webArchive.noDeadLinks'))
  if (!['saved', 'later'].includes(useNavigation.getState().place.kind)) goTo({ kind: 'saved' })
}
