import { create } from 'zustand'
import type { QueuedEpisode } from '../../../../shared/model'
import { t } from '../../../../shared/translate'
import { reader } from '../../../state/reader'
import { showToast } from '../../../state/toasts'
import { firstPlayable, usePlayer, withoutQuery } from './store'

type Episode = Pick<QueuedEpisode, 'articleId' | 'url'>

/** The stored queue of episodes to play after the current one. */
export const useQueue = create<{ entries: QueuedEpisode[] }>(() => ({ entries: [] }))

export const isSame = (a: Episode, b: Episode): boolean =>
  a.articleId === b.articleId && withoutQuery(a.url) === withoutQuery(b.url)

export async function loadQueue(): Promise<void> {
  useQueue.setState({ entries: await reader.getPlayQueue() })
}

export async function changeQueue({ articleId, url }: Episode, change: 'add' | 'remove' | 'moveUp'): Promise<void> {
  useQueue.setState({ entries: await reader.changePlayQueue({ articleId, url, change }) })
}

/** The queue may have the episode under an earlier form of its address. */
export async function dequeue(episode: Episode): Promise<void> {
  const entry = useQueue.getState().entries.find((each) => isSame(each, episode))
  if (entry) await changeQueue(entry, 'remove')
}

/** Removes an episode from the queue and plays it. Returns false if its recording is gone. */
export async function playQueued(entry: QueuedEpisode): Promise<boolean> {
  const { articleId } = entry
  const article = await reader.getArticle({ id: articleId }).catch(() => null)
  await dequeue(entry)
  // A feed may have moved its files since.
  const enclosure = article?.enclosures.find(({ url }) => isSame({ articleId, url }, entry)) ?? firstPlayable(article)
  if (!article || !enclosure) {
    showToast(t('player.gone', { title: entry.title }))
    return false
  }
  usePlayer.setState({
    track: { articleId, title: article.title, feedTitle: article.feedTitle, enclosure },
    playing: true,
  })
  return true
}

export async function playNext(): Promise<void> {
  const [next] = useQueue.getState().entries
  if (next && !(await playQueued(next))) await playNext()
}
