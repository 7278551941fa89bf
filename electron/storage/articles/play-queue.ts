import type { ArticleId, QueuedEpisode } from '../../../shared/model'
import type { Connection } from '../sqlite/connection'
import { copyInView } from './marks'
import type { Transaction } from './transaction'

export interface QueueChange {
  articleId: ArticleId
  url: string
  change: 'add' | 'remove' | 'moveUp'
}

export const playQueue = (db: Connection): QueuedEpisode[] =>
  db.rows(
    'SELECT article AS articleId, play_queue.url, title FROM play_queue JOIN headers ON id = article ORDER BY place',
  )

function moveUp(db: Connection, place: number): void {
  const above = db.number('SELECT max(place) FROM play_queue WHERE place < ?', place)
  if (above === 0) return
  // Places start at 1, so 0 is free to swap through.
  const sql = 'UPDATE play_queue SET place = ? WHERE place = ?'
  db.run(sql, 0, above)
  db.run(sql, above, place)
  db.run(sql, place, 0)
}

/** Returns the updated queue. */
export function changePlayQueue({ db }: Transaction, { articleId, url, change }: QueueChange): QueuedEpisode[] {
  const id = copyInView(db, articleId)
  if (change === 'add')
    db.run('INSERT OR IGNORE INTO play_queue SELECT NULL, id, ? FROM articles WHERE id = ?', url, id)
  else if (change === 'remove') db.run('DELETE FROM play_queue WHERE article = ? AND url = ?', id, url)
  else moveUp(db, db.number('SELECT place FROM play_queue WHERE article = ? AND url = ?', id, url))
  return playQueue(db)
}
