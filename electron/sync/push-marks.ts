import { chunksOf } from '../runtime/chunks'
import { recordLateUnstars, recordSentStars } from './copied-stars'
import { isCurrent, linkedFeeds, removalReason } from './links'
import type { Session } from './session'
import { readSides } from './sides'

const MARKS_A_BATCH = 500

/** Sends the marks in the outbox. Each sets a state and does not toggle it, so sending it twice does no harm. */
export async function pushMarks(session: Pick<Session, 'backend' | 'articles' | 'catalogue'>): Promise<void> {
  const { backend, articles } = session
  for (let batch; (batch = await articles.reads.nextMarkBatch(MARKS_A_BATCH));) {
    if (batch.mark === 'starred' && !batch.on) await recordLateUnstars(session, batch.ids)
    await backend.setMark(batch.ids, batch.mark, batch.on)
    if (batch.mark === 'starred') {
      // A server accepts a mark for an item that it lacks, as after another device moved the feed. Check that the items
      // exist.
      const items = await backend.items(batch.ids)
      if (batch.on) await recordSentStars(session, items)
      const found = new Set(items.map(({ id }) => id))
      const gone = batch.ids.filter((id) => !found.has(id))
      if (gone.length > 0) await articles.writes.noteSyncItemsGone(gone)
    }
    await articles.writes.finishMarkBatch(batch)
  }
}

/** Marks the second copies that a move has left on the server as read, so that a phone shows each post once. */
export async function markCopiesRead({ backend, articles, catalogue }: Session): Promise<void> {
  const moved = linkedFeeds(readSides(catalogue)).filter(({ link, feed }) =>
    isCurrent(link, feed) ? feed.formerUrls.length > 0 : removalReason(link, feed) === 'left',
  )
  if (moved.length === 0) return
  const ids = await articles.reads.itemsToSilence(moved.map(({ link }) => link.subscription))
  for (const some of chunksOf(ids, MARKS_A_BATCH)) {
    await backend.setMark(some, 'read', true)
    await articles.writes.noteSilenced(some)
  }
}
