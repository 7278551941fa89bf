import { hash } from 'node:crypto'
import type { ArticleId } from '../../../shared/model'
import type { Connection } from './connection'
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

/** Gives the bytes freed, which is none while another address has the same content. */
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

export function replacePictureUses(db: Connection, id: ArticleId, uses: PictureUse[]): void {
  const before = urlsShownBy(db, id)
  if (before.length > 0) db.run('DELETE FROM picture_uses WHERE article = ?', id)
  addPictureUses(db, id, uses)
  for (const url of before) if (sourceOf(db, url) === undefined) dropPicture(db, url)
}

export function putPicture(db: Connection, url: string, { bytes, type }: Picture, use: 'article' | 'icon'): void {
  // Its article went while it was being fetched, and nothing would ever remove it.
  if (use === 'article' && sourceOf(db, url) === undefined) return
  const content = contentHash(bytes)
  const [previous] = db.column<string>('SELECT hash FROM picture_urls WHERE url = ?', url)
  db.run('INSERT OR IGNORE INTO pictures VALUES (?, ?, ?, ?)', content, type, bytes.length, bytes)
  db.run(
    `INSERT INTO picture_urls VALUES (?, ?, ?)
     ON CONFLICT (url) DO UPDATE SET hash = excluded.hash, is_icon = is_icon OR excluded.is_icon`,
    url,
    content,
    Number(use === 'icon'),
  )
  if (previous) dropContentIfUnused(db, previous)
}

/** A picture that several articles show goes with the last of them, and stays if one of them is not named. */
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

export function lookUpPicture(db: Connection, url: string): PictureLookup {
  const stored = db.row<Picture>('SELECT bytes, type FROM picture_urls JOIN pictures USING (hash) WHERE url = ?', url)
  if (stored) return { kind: 'stored', picture: { ...stored } }
  const source = sourceOf(db, url)
  return source === undefined ? { kind: 'unknown' } : { kind: 'wanted', source }
}

export const missingPictures = (db: Connection, id: ArticleId): string[] =>
  db.column(
    'SELECT url FROM picture_uses WHERE article = ? AND url NOT IN (SELECT url FROM picture_urls) ORDER BY rowid',
    id,
  )

export const illustratedArticles = (db: Connection): Uint32Array =>
  db.ids('SELECT DISTINCT article AS id FROM picture_urls CROSS JOIN picture_uses USING (url)')
