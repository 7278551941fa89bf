import type { FeedId } from '../../../shared/model'
import type { Connection } from '../sqlite/connection'
import { recomputeKept } from './marks'
import { invalidateOverlaps } from './overlaps'
import { recountTotals } from './totals'
import { Transaction } from './transaction'

/**
 * Recomputes which articles are kept, and all the counts, after rows have been copied in by a repair or an upgrade.
 */
export function recount(db: Connection): void {
  const tx = new Transaction(db, 0)
  recomputeKept(
    tx,
    db.ids(`SELECT id FROM articles WHERE kept UNION SELECT article FROM tags UNION SELECT article FROM media
      UNION SELECT article FROM highlights`),
  )
  const feedIds = db.column<FeedId>('SELECT id FROM feeds UNION SELECT feed_id FROM articles')
  for (const what of ['members', 'downloads'] as const) tx.touch(what, feedIds)
  invalidateOverlaps(db)
  tx.finish()
  recountTotals(db)
}
