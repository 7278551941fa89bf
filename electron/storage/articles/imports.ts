import type { ArticleId, TagId } from '../../../shared/model'
import type { ReadingPlace } from '../../../shared/reading'
import type { Connection } from '../sqlite/connection'
import { type LaterEntry, putOnLaterAsOf } from './keep-marks'
import { setMarks } from './marks'
import { mediaOf, updateMedia } from './media'
import { placeIn, setPlace } from './places'
import { addTags } from './tags'
import type { Transaction } from './transaction'

export interface ImportedMarks {
  starred: ArticleId[]
  later: LaterEntry[]
  /** For articles that were already stored. They are left alone if the user has ever put them on Later. */
  laterIfNever: LaterEntry[]
  tags: { article: ArticleId; tag: TagId }[]
  /** Where reading and playback stopped. Positions that are already stored take precedence. */
  places: { id: ArticleId; place: ReadingPlace }[]
  positions: { id: ArticleId; url: string; position: number }[]
}

/**
 * Applies a whole batch's marks at once, since an import may have thousands of tags. Returns how many of `laterIfNever`
 * were added.
 */
export function markImported(tx: Transaction, marks: ImportedMarks): number {
  const { starred, later, laterIfNever, tags, places, positions } = marks
  setMarks(tx, { ids: starred, starred: true, origin: 'reader' })
  putOnLaterAsOf(tx, later)
  const untouched = laterIfNever.filter(
    ({ id }) => tx.db.number('SELECT later_at FROM articles WHERE id = ?', id) === 0,
  )
  const moved = putOnLaterAsOf(tx, untouched)
  const byTag = Map.groupBy(tags, ({ tag }) => tag)
  addTags(
    tx,
    [...byTag].map(([tag, rows]) => [tag, rows.map(({ article }) => article)]),
  )
  for (const { id, place } of places) if (!placeIn(tx.db, id)) setPlace(tx, id, place)
  const unplayed = positions.filter(({ id }) => mediaOf(tx.db, id).every(({ position }) => position === 0))
  for (const { id, url, position } of unplayed) updateMedia(tx, id, url, { position })
  return moved.length
}

/** The articles that are saved, on Later, starred, tagged or highlighted, newest first. */
export const markedArticles = (db: Connection, needsAddress: boolean): ArticleId[] =>
  db.column(
    `SELECT id FROM articles JOIN headers USING (id)
      WHERE (saved OR later OR starred OR highlighted OR id IN (SELECT article FROM tags)) AND NOT twin
        ${needsAddress ? 'AND url IS NOT NULL' : ''}
      ORDER BY published_at DESC, id DESC`,
  )
