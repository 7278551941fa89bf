import { DatabaseSync } from 'node:sqlite'
import { startOfDay } from '../../shared/time'
import { articlesPath } from '../storage/library-files'

const UNREAD = 'read_at = 0 AND shown AND feed_id != 0 AND feed_id NOT IN (SELECT id FROM feeds WHERE quiet)'

/** A library's counts, worked out from its rows alone, to compare with those that are kept as it changes. */
export function recounted(directory: string, now: number) {
  using db = new DatabaseSync(articlesPath(directory), { readOnly: true })
  const count = (what: string, from: string) => db.prepare(`SELECT count(${what}) AS n FROM ${from}`).get()!.n
  const stories = (condition: string) => count('DISTINCT coalesce(story, -id)', `articles WHERE ${condition}`)
  return {
    counts: {
      today: stories(`${UNREAD} AND published_at >= ${startOfDay(now)}`),
      unread: stories(UNREAD),
      starred: count('*', 'articles WHERE starred'),
      saved: count('*', 'articles WHERE saved'),
      later: count('*', 'articles WHERE later'),
    },
    downloads: {
      waiting: count('*', 'downloads WHERE not_before = 0 OR (not_before > 0 AND NOT dormant)'),
      postponed: count('*', 'downloads WHERE not_before > 0 AND NOT dormant'),
    },
  }
}
