import { Connection } from '../sqlite/connection'
import { removeDatabase, replaceDamaged } from '../sqlite/copy'
import { recount } from './recount'
import { copyReadable, tablesOf } from './salvage'
import { ARTICLES } from './schema'
import { raise } from './transaction'

/** Makes the tables consistent, and recomputes all derived data. */
function reconcile(db: Connection): void {
  db.exec(`
    -- A highlight is the user's own work, so it gets an article with no subscription if its own is lost.
    INSERT OR IGNORE INTO articles (id, feed_id, published_at, arrival, read_at, feed_gone)
      SELECT article, 0, created_at, 0, created_at, 1 FROM highlights;
    UPDATE articles SET highlighted = 1 WHERE id IN (SELECT article FROM highlights);
    INSERT OR IGNORE INTO headers SELECT id, NULL, NULL, '', NULL, '', '', '', 0, 0, 0 FROM articles WHERE kept;
    DELETE FROM articles WHERE id NOT IN (SELECT id FROM headers);
    DELETE FROM headers WHERE id NOT IN (SELECT id FROM articles);
    DELETE FROM downloads WHERE id NOT IN (SELECT id FROM articles);
    DELETE FROM tags WHERE article NOT IN (SELECT id FROM articles);
    -- Marks may have come from the older copy, so they must be compared with the sync server's again.
    DELETE FROM sync_items WHERE id NOT IN (SELECT item FROM sync_outbox);
    DELETE FROM sync_labels;
    -- '[ ]' equals no real list of rules, which forces every feed's facts to be copied from the catalogue again.
    UPDATE feeds SET has_keys = 0, mutes = '[ ]';
  `)
  raise(db, 'articles', db.number('SELECT max(id) FROM articles'))
  raise(db, 'arrivals', db.number('SELECT max(arrival) FROM articles'))
  recount(db)
}

/**
 * Rebuilds a damaged or missing store from the readable rows of `newer`, filling gaps from `older`. Returns the path at
 * which the damaged file is kept. Nothing is moved until the new file is complete.
 */
export function repair(path: string, [newer, older]: [string, string]): string {
  const draft = `${path}.repairing`
  removeDatabase(draft)
  const db = new Connection(draft, ARTICLES)
  try {
    db.migrate()
    db.transaction('IMMEDIATE', () => {
      // A table that was read whole takes nothing from the older file, which would bring back rows that were deleted since.
      copyReadable(older, db, copyReadable(newer, db, tablesOf(db)))
      reconcile(db)
    })
  } catch (error) {
    db.close()
    removeDatabase(draft)
    throw error
  }
  db.close()
  return replaceDamaged(draft, path)
}
