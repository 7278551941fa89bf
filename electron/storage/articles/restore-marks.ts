import type { FeedId } from '../../../shared/model'
import { copyInView, type EarlierMarks, setMarks } from './marks'
import { SET_ASIDE } from './set-aside'
import type { Transaction } from './transaction'

/**
 * Undoes a change of read marks. An article that the user has already marked back is left as it is. One that was set
 * aside stays unread unless its feed is still among `pacedFeeds`, since nothing would bring it back.
 */
export function restoreMarks(tx: Transaction, { ids, wasRead, details }: EarlierMarks, pacedFeeds: FeedId[]): void {
  const { db } = tx
  const setAside = details.filter(({ markedBy }) => markedBy === SET_ASIDE)
  const stillPaced = setAside.filter(({ feedId }) => pacedFeeds.includes(feedId))
  setMarks(tx, { ids: stillPaced.map(({ id }) => id), read: true, origin: 'pace' })

  const skipped = new Set(setAside.map(({ id }) => id))
  const due = details
    .filter(({ id }) => !skipped.has(id))
    .map((detail) => ({ ...detail, id: copyInView(db, detail.id) }))
    .filter(({ id }) => db.row('SELECT 1 FROM articles WHERE id = ? AND (read_at > 0) != ?', id, Number(wasRead)))
  setMarks(tx, { ids: ids.filter((id) => !skipped.has(id)), read: wasRead, origin: 'undo' })
  for (const { id, readAt, markedBy } of due)
    db.run('UPDATE articles SET read_at = ?, marked_by = ? WHERE id = ?', readAt, markedBy, id)
}
