import type { ArticleId } from '../../../shared/model'
import type { Connection } from '../sqlite/connection'
import { copyInView, recomputeKept } from './marks'
import type { Transaction } from './transaction'

/** Where playback of an enclosure stopped, and its saved copy. */
export interface Media {
  /** The enclosure's address when this was last written. */
  url: string
  position: number
  /** A name in the media folder. */
  file: string | null
  type: string
  bytes: number
}

const COLUMNS = 'url, position, file, type, bytes'

export const mediaOf = (db: Connection, id: ArticleId): Media[] =>
  db.rows(`SELECT ${COLUMNS} FROM media WHERE article = ? ORDER BY rowid`, copyInView(db, id))

/** One record for each file. */
export const savedMedia = (db: Connection): Media[] =>
  db.rows(`SELECT ${COLUMNS} FROM media WHERE file IS NOT NULL GROUP BY file`)

export const mediaInFile = (db: Connection, name: string): Media | undefined =>
  db.row(`SELECT ${COLUMNS} FROM media WHERE file = ?`, name)

/** Updates or creates the record for `storedUrl`. */
export function updateMedia(tx: Transaction, named: ArticleId, storedUrl: string, fields: Partial<Media>): void {
  const id = copyInView(tx.db, named)
  const records = mediaOf(tx.db, id)
  // Another change may have given it its new address already.
  const stored = records.find(({ url }) => url === storedUrl) ?? records.find(({ url }) => url === fields.url)
  const { url, position, file, type, bytes } = {
    url: storedUrl,
    position: 0,
    file: null,
    type: '',
    bytes: 0,
    ...stored,
    ...fields,
  }
  tx.db.run('DELETE FROM media WHERE article = ? AND url = ?', id, storedUrl)
  tx.db.run(
    'INSERT OR REPLACE INTO media SELECT id, ?, ?, ?, ?, ? FROM articles WHERE id = ?',
    url,
    position,
    file,
    type,
    bytes,
    id,
  )
  recomputeKept(tx, [id])
}

/** An unfinished download of an enclosure. */
export interface MediaDownload {
  /** What its file in the media folder will be called. */
  name: string
  articleId: ArticleId
  url: string
  /** The remote file's ETag or date, and its length, which show whether the download can be resumed. */
  validator: string | null
  total: number | null
}

export const mediaDownloads = (db: Connection): MediaDownload[] =>
  db.rows('SELECT name, article AS articleId, url, validator, total FROM media_downloads ORDER BY rowid')

export function putMediaDownload({ db }: Transaction, { name, articleId, url, validator, total }: MediaDownload): void {
  db.run('INSERT OR REPLACE INTO media_downloads VALUES (?, ?, ?, ?, ?)', name, articleId, url, validator, total)
}

export function dropMediaDownload({ db }: Transaction, name: string): void {
  db.run('DELETE FROM media_downloads WHERE name = ?', name)
}
