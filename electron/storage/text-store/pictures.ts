import { hash } from 'node:crypto'
import type { ArticleId } from '../../../shared/model'
import { pairAddresses } from '../../../shared/file-addresses'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import type { Picture, PictureLookup } from './model'

export interface PictureUse {
  url: string
  source: string
}

export const contentHash = (bytes: Uint8Array): string => hash('sha256', bytes, 'base64url')

export const pictureBytes = (db: Connection): number => db.number('SELECT sum(size) FROM pictures')

const urlsShownBy = (db: Connection, id: ArticleId): string[] =>
  db.column('SELECT url FROM picture_uses WHERE article = ?', id)

const sourceOf = (db: Connection, url: string): string | undefined =>
  db.column<string>('SELECT source FROM picture_uses WHERE url = ? ORDER BY article DESC LIMIT 1', url)[0]

/** Returns the bytes freed: 0 if another address still has the same content. */
function dropContentIfUnused(db: Connection, content: string): number {
  return db.number(
    'DELETE FROM pictures WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM picture_urls WHERE hash = ?1) RETURNING size',
    content,
  )
}

function dropPicture(db: Connection, url: string): number {
  const [content] = db.column<string>('SELECT hash FROM picture_urls WHERE url = ? AND NOT is_icon', url)
  if (!content) return 0
  db.run('DELETE FROM picture_urls WHERE url = ?', url)
  return dropContentIfUnused(db, content)
}

export function addPictureUses(db: Connection, id: ArticleId, uses: PictureUse[]): void {
  for (const { url, source } of new Map(uses.map((use) => [use.url, use])).values()) {
    db.run('INSERT INTO picture_uses VALUES (?, ?, ?)', id, url, source)
  }
}

export const isStored = (db: Connection, url: string): boolean =>
  db.row('SELECT 1 FROM picture_urls WHERE url = ?', url) !== undefined

/**
 * If an edit changed a picture's address, the stored picture moves to the new one. `earlier` are the uses of replaced
 * texts.
 */
export function replacePictureUses(
  db: Connection,
  id: ArticleId,
  uses: PictureUse[],
  earlier: PictureUse[] = [],
): void {
  const before = urlsShownBy(db, id)
  for (const { from, to, isCertain } of pairAddresses(before, [...new Set(uses.map(({ url }) => url))])) {
    const sql = 'INSERT OR IGNORE INTO picture_urls SELECT ?, hash, 0, stands_in OR ? FROM picture_urls WHERE url = ?'
    db.run(sql, to, Number(!isCertain), from)
  }
  if (before.length > 0) db.run('DELETE FROM picture_uses WHERE article = ?', id)
  addPictureUses(db, id, [...uses, ...earlier])
  for (const url of before) if (sourceOf(db, url) === undefined) dropPicture(db, url)
}

export function putPicture(db: Connection, url: string, { bytes, type }: Picture, use: 'article' | 'icon'): void {
  // Its article was removed during the fetch, so nothing would ever delete the picture.
  if (use === 'article' && sourceOf(db, url) === undefined) return
  const content = contentHash(bytes)
  const [previous] = db.column<string>('SELECT hash FROM picture_urls WHERE url = ?', url)
  db.run('INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?)', content, type, bytes.length, bytes)
  db.run(
    `INSERT INTO picture_urls VALUES (?, ?, ?, 0)
     ON CONFLICT (url) DO UPDATE SET hash = excluded.hash, stands_in = 0, is_icon = is_icon OR excluded.is_icon`,
    url,
    content,
    Number(use === 'icon'),
  )
  if (previous) dropContentIfUnused(db, previous)
}

/** A shared picture is evicted with the last article that uses it, and stays if any of those is not in `ids`. */
export function evictPictures(db: Connection, ids: ArticleId[], capBytes: number): void {
  let excess = pictureBytes(db) - capBytes
  const usesLeft = new Map<string, number>()
  for (const id of new Set(ids)) {
    if (excess <= 0) return
    for (const url of urlsShownBy(db, id)) {
      const left = (usesLeft.get(url) ?? db.number('SELECT count(*) FROM picture_uses WHERE url = ?', url)) - 1
      usesLeft.set(url, left)
      if (left === 0) excess -= dropPicture(db, url)
    }
  }
}

/** The size of the pictures that only these articles show. */
export const evictableBytes = (db: Connection, ids: ArticleId[]): number =>
  db.number(
    `SELECT sum(size) FROM pictures WHERE hash NOT IN (SELECT hash FROM picture_urls
      WHERE is_icon OR url IN (SELECT url FROM picture_uses WHERE article NOT ${AMONG}))`,
    listOf(ids),
  )

export function lookUpPicture(db: Connection, url: string): PictureLookup {
  const stored = db.row<Picture>('SELECT bytes, type FROM picture_urls JOIN pictures USING (hash) WHERE url = ?', url)
  if (stored) return { kind: 'stored', picture: { ...stored } }
  const source = sourceOf(db, url)
  return source === undefined ? { kind: 'unknown' } : { kind: 'wanted', source }
}

/** The address of the feed or page that uses a picture, if the picture is missing or only a stand-in is stored. */
export const wantedBy = (db: Connection, url: string): string | undefined =>
  db.row('SELECT 1 FROM picture_urls WHERE url = ? AND NOT stands_in', url) ? undefined : sourceOf(db, url)

export const missingPictures = (db: Connection, id: ArticleId): string[] =>
  db.column(
    `SELECT url FROM picture_uses LEFT JOIN picture_urls USING (url)
     WHERE article = ? AND coalesce(stands_in, 1) ORDER BY picture_uses.rowid`,
    id,
  )

export const articlesShowing = (db: Connection, url: string): ArticleId[] =>
  db.column('SELECT article FROM picture_uses WHERE url = ? ORDER BY article DESC', url)

export const lackingPictures = (db: Connection, ids: Iterable<ArticleId>): ArticleId[] =>
  db.column(
    `SELECT DISTINCT article FROM json_each(?) CROSS JOIN picture_uses ON article = value
      LEFT JOIN picture_urls USING (url) WHERE hash IS NULL`,
    listOf(ids),
  )

export const lacking = (db: Connection, ids: ArticleId[]): { pictures: ArticleId[]; fullText: ArticleId[] } => ({
  pictures: lackingPictures(db, ids),
  fullText: db.column(
    'SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM full_texts) OR value IN partial_texts',
    listOf(ids),
  ),
})

export const illustratedArticles = (db: Connection): Uint32Array =>
  db.ids('SELECT DISTINCT article AS id FROM picture_urls CROSS JOIN picture_uses USING (url)')

const AMONG_IDS = 'IN (SELECT value FROM json_each(?1))'

/** The bytes of these articles' current texts and their pictures. */
export const spaceOf = (db: Connection, ids: Uint32Array): number =>
  db.number(
    `SELECT (SELECT total(octet_length(html)) FROM feed_texts WHERE id ${AMONG_IDS})
      + (SELECT total(octet_length(html)) FROM full_texts WHERE id ${AMONG_IDS})
      + (SELECT total(size) FROM pictures WHERE hash IN
        (SELECT hash FROM picture_uses JOIN picture_urls USING (url) WHERE article ${AMONG_IDS}))`,
    listOf(ids),
  )
