import { create } from 'zustand'
import type { ArticleId, Enclosure, QueuedEpisode } from '../../../../shared/model'
import { t } from '../../../../shared/translate'
import { reader } from '../../../state/reader'
import { showToast } from '../../../state/toasts'
import { enclosureAt, recordingsOf, startTrack, type Track } from './store'

type Episode = Pick<QueuedEpisode, 'articleId' | 'url'>

/** The stored queue of episodes to play after the current one. */
export const useQueue = create<{ entries: QueuedEpisode[] }>(() => ({ entries: [] }))

/** A post's entries, by the present addresses of its files. The queue may have earlier forms of those. */
export function entriesByAddress(
  entries: QueuedEpisode[],
  id: ArticleId,
  enclosures: Enclosure[],
): Map<string, QueuedEpisode> {
  const own = entries.filter(({ articleId }) => articleId === id)
  return new Map(own.map((entry) => [enclosureAt(enclosures, entry.url)?.url ?? entry.url, entry]))
}

export async function loadQueue(): Promise<void> {
  useQueue.setState({ entries: await reader.getPlayQueue() })
}

export async function changeQueue({ articleId, url }: Episode, change: 'add' | 'remove' | 'moveUp'): Promise<void> {
  useQueue.setState({ entries: await reader.changePlayQueue({ articleId, url, change }) })
}

export const dequeue = (entry: QueuedEpisode): Promise<void> => changeQueue(entry, 'remove')

export async function dequeueTrack({ articleId, enclosure, enclosures }: Track): Promise<void> {
  const entry = entriesByAddress(useQueue.getState().entries, articleId, enclosures).get(enclosure.url)
  if (entry) await dequeue(entry)
}

/** Removes an episode from the queue and plays it. Returns false if its recording is gone. */
export async function playQueued(entry: QueuedEpisode): Promise<boolean> {
  const article = await reader.getArticle({ id: entry.articleId }).catch(() => null)
  await dequeue(entry)
  const recordings = recordingsOf(article)
  // A post's only recording is the queued one, however much its address has changed.
  const enclosure = recordings.length === 1 ? recordings[0] : enclosureAt(recordings, entry.url)
  if (!article || !enclosure) {
    showToast(t('player.gone', { title: entry.title }))
    return false
  }
  startTrack(article, enclosure)
  return true
}

export async function playNext(): Promise<void> {
  const [next] = useQueue.getState().entries
  if (next && !(await playQueued(next))) await playNext()
}
