import type { ArticleId } from '../../../shared/model'
import type { ReadingPlace } from '../../../shared/reading'
import type { Connection } from '../sqlite/connection'
import { copyInView } from './marks'
import type { Transaction } from './transaction'

export function placeIn(db: Connection, id: ArticleId): ReadingPlace | null {
  const [place] = db.column<string>('SELECT place FROM places WHERE article = ?', copyInView(db, id))
  return place === undefined ? null : (JSON.parse(place) as ReadingPlace)
}

/** `null` is the top of the article, which needs no record. */
export function setPlace({ db, now }: Transaction, named: ArticleId, place: ReadingPlace | null): void {
  const id = copyInView(db, named)
  const sql = 'INSERT OR REPLACE INTO places SELECT id, ?, ?, ? FROM articles WHERE id = ?'
  if (place) db.run(sql, JSON.stringify(place), place.progress, now, id)
  else db.run('DELETE FROM places WHERE article = ?', id)
}

/** Copies the reading position from one copy of a post to another, unless the other's is more recent. */
export function passPlace(db: Connection, from: ArticleId, to: ArticleId): void {
  const sql = `INSERT OR REPLACE INTO places SELECT ?2, place, progress, moved_at FROM places WHERE article = ?1
    AND moved_at >= coalesce((SELECT moved_at FROM places WHERE article = ?2), 0)`
  db.run(sql, from, to)
}
