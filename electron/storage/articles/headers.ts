import { crc32 } from 'node:zlib'
import type { ArticleId, FeedId } from '../../../shared/model'
import type { PostKey } from '../../feed/model'
import { comparableId, comparableLink, comparableTitle } from '../../text/comparable'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { addAddresses, noteFormerAddresses } from './addresses'
import type { Transaction } from './transaction'

/** A post's metadata: enough to list it and to recognise it at the next poll. */
export interface Header extends PostKey {
  id: ArticleId
  /** A hash of everything that the text store keeps of the post. */
  contentHash: string
  /** The word count of the feed's text. */
  words: number
  /** Whether the post's page is likely to hold more than the feed. */
  excerpt: boolean
  /** The feed has dropped it while it kept older posts. */
  withdrawn: boolean
}

export interface StoredHeader extends Header {
  feedId: FeedId
  publishedAt: number
  shown: boolean
  kept: boolean
  /** It came with a move that was undone. */
  disowned: boolean
  /** Its text has been removed. The header stays, so that the post does not come back as new. */
  purged: boolean
}

/** Headers as JSON. They cross from thread to thread as one string, at a fraction of the cost of an object each. */
export type PackedHeaders = string

/** Each header is a list of values, since repeating the field names would take longer than the values themselves. */
const PACKED_ROW = `json_array(id, feed_id, published_at, guid, url, title, date, text_hash, opening, content_hash, words,
  excerpt, withdrawn, shown, kept, disowned, purged)`

type PackedRow = [
  id: ArticleId,
  feedId: FeedId,
  publishedAt: number,
  guid: string | null,
  url: string | null,
  title: string,
  date: number | null,
  textHash: string,
  opening: string,
  contentHash: string,
  words: number,
  ...flags: (0 | 1)[],
]

function unpackRow(row: PackedRow): StoredHeader {
  const [id, feedId, publishedAt, guid, url, title, date, textHash, opening, contentHash, words, ...flags] = row
  const [excerpt, withdrawn, shown, kept, disowned, purged] = flags
  return {
    id,
    feedId,
    publishedAt,
    guid: guid === '' ? url : guid,
    url,
    title,
    date,
    textHash,
    opening,
    contentHash,
    words,
    excerpt: !!excerpt,
    withdrawn: !!withdrawn,
    shown: !!shown,
    kept: !!kept,
    disowned: !!disowned,
    purged: !!purged && !kept,
  }
}

/** Oldest first. */
export const unpackHeaders = (packed: PackedHeaders): StoredHeader[] =>
  (JSON.parse(packed) as PackedRow[]).map(unpackRow).toSorted((a, b) => a.publishedAt - b.publishedAt || a.id - b.id)

/** A poll compares its posts with this many of the feed's newest, and with older ones that look like them. */
const RECENT_POSTS = 500

function packWhere(db: Connection, condition: string, ...values: (string | number)[]): PackedHeaders {
  const sql = `SELECT json_group_array(${PACKED_ROW}) FROM articles JOIN headers USING (id) WHERE ${condition}`
  return db.column<PackedHeaders>(sql, ...values)[0] as PackedHeaders
}

export const headersByIds = (db: Connection, ids: Iterable<ArticleId>): StoredHeader[] =>
  unpackHeaders(packWhere(db, `id ${AMONG}`, listOf(ids)))

const NEWEST = 'SELECT id FROM articles WHERE feed_id = ? AND NOT twin ORDER BY published_at DESC, id DESC LIMIT ?'

/** A feed's headers, including hidden articles but not twins. `most` limits them to the newest. */
export const packHeadersOf = (db: Connection, feedId: FeedId, most = -1): PackedHeaders =>
  packWhere(db, `id IN (${NEWEST})`, feedId, most)

export const headersOf = (db: Connection, feedId: FeedId, most = -1): StoredHeader[] =>
  unpackHeaders(packHeadersOf(db, feedId, most))

/** A change to these needs a migration that clears `identity_keys` and `has_keys`. */
function keysOf({ guid, url, title, textHash }: PostKey): number[] {
  const link = comparableLink(url ?? '')
  const traits = [comparableId(guid ?? ''), link, link.split('/').at(-1) ?? '', comparableTitle(title), textHash]
  return [...new Set(traits)].filter(Boolean).map((trait) => crc32(trait) | 0)
}

function addKeys(db: Connection, feedId: FeedId, headers: Header[]): void {
  for (const header of headers) {
    const sql = 'INSERT OR IGNORE INTO identity_keys SELECT ?, value, ? FROM json_each(?)'
    db.run(sql, feedId, header.id, listOf(keysOf(header)))
  }
}

const hasKeys = (db: Connection, feedId: FeedId): boolean =>
  db.number('SELECT has_keys FROM feeds WHERE id = ?', feedId) === 1

export function dropKeys({ db }: Transaction, feedId: FeedId): void {
  db.run('DELETE FROM identity_keys WHERE feed_id = ?', feedId)
  db.run('UPDATE feeds SET has_keys = 0 WHERE id = ? AND has_keys', feedId)
}

export function buildKeys({ db }: Transaction, feedId: FeedId): void {
  addKeys(db, feedId, headersOf(db, feedId))
  db.run('UPDATE feeds SET has_keys = 1 WHERE id = ?', feedId)
}

/** The limit on matches for each key. A trait that more posts share cannot identify one anyway. */
const MAX_PER_KEY = 20

/** The stored posts that might match `incoming`. Returns `null` for a long feed that needs `buildKeys` first. */
export function candidatesFor(db: Connection, feedId: FeedId, incoming: PostKey[]): PackedHeaders | null {
  const recent = db.ids(NEWEST, feedId, RECENT_POSTS)
  if (recent.length < RECENT_POSTS) return packWhere(db, `id ${AMONG}`, listOf(recent))
  if (incoming.length >= RECENT_POSTS) return packHeadersOf(db, feedId)
  if (!hasKeys(db, feedId)) return null
  const sharing = `SELECT id FROM identity_keys WHERE feed_id = ?1 AND identity_keys.key = keys.value
    ORDER BY id DESC LIMIT ${MAX_PER_KEY}`
  const alike = db.ids(
    `SELECT articles.id FROM json_each(?2) AS keys CROSS JOIN articles WHERE articles.id IN (${sharing}) AND NOT twin`,
    feedId,
    listOf(incoming.flatMap(keysOf)),
  )
  return packWhere(db, `id ${AMONG}`, listOf([...recent, ...alike]))
}

export function putHeaders({ db }: Transaction, feedId: FeedId, headers: Header[]): void {
  noteFormerAddresses(db, headers)
  addAddresses(db, headers)
  for (const { id, guid, url, title, date, textHash, opening, contentHash, words, excerpt, withdrawn } of headers) {
    // Most feeds repeat the link as the id; '' stands for that.
    const shortGuid = guid !== null && guid === url ? '' : guid
    const values = [id, shortGuid, url, title, date, textHash, opening, contentHash, words]
    db.run('INSERT OR REPLACE INTO headers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values, +excerpt, +withdrawn)
  }
  if (hasKeys(db, feedId)) addKeys(db, feedId, headers)
}

/** Clears these posts' content hashes, so that the next delivery stores their texts again. */
export function forgetContent({ db }: Transaction, ids: ArticleId[]): void {
  db.run(`UPDATE headers SET content_hash = '' WHERE id ${AMONG}`, listOf(ids))
  db.run(`UPDATE articles SET purged = 0 WHERE id ${AMONG} AND purged`, listOf(ids))
}
