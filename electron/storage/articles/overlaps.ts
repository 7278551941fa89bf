import type { FeedId } from '../../../shared/model'
import type { Overlap } from '../../../shared/overlaps'
import type { Connection } from '../sqlite/connection'

// For each set of feeds, the number of unread stories that they share is stored. Unread counts then need not scan the
// stories.

const UNREAD_COPIES = `SELECT json_group_array(feed_id ORDER BY feed_id) FROM articles INDEXED BY unread_by_story
  WHERE story = stale_stories.story AND story IS NOT NULL AND read_at = 0 AND shown = 1 HAVING count(*) > 1`

/** Brings the overlaps up to date with the stories that the trigger `story_changed` has noted, if there are any. */
export function recomputeOverlaps(db: Connection): boolean {
  if (!db.row('SELECT 1 FROM stale_stories LIMIT 1')) return false
  const tally = (sign: number): void =>
    void db.run(
      `INSERT INTO overlaps SELECT feeds, ? * count(*) FROM stale_stories CROSS JOIN story_feeds USING (story)
        GROUP BY feeds ON CONFLICT DO UPDATE SET stories = stories + excluded.stories`,
      sign,
    )
  tally(-1)
  db.run('DELETE FROM story_feeds WHERE story IN stale_stories')
  db.run(`INSERT INTO story_feeds SELECT story, (${UNREAD_COPIES}) AS feeds FROM stale_stories WHERE feeds IS NOT NULL`)
  tally(1)
  db.run('DELETE FROM overlaps WHERE stories = 0')
  db.run('DELETE FROM stale_stories')
  return true
}

/** Marks every story to be recounted at the end of the transaction. */
export function invalidateOverlaps(db: Connection): void {
  db.exec(`DELETE FROM overlaps; DELETE FROM story_feeds;
    INSERT OR IGNORE INTO stale_stories SELECT story FROM articles INDEXED BY by_story WHERE story IS NOT NULL`)
}

export const overlapsOf = (db: Connection): Overlap[] =>
  db
    .rows<{ feeds: string; stories: number }>('SELECT feeds, stories FROM overlaps')
    .map(({ feeds, stories }) => ({ feedIds: JSON.parse(feeds) as FeedId[], stories }))
