import type { ArticleId, FeedId } from '../../../shared/model'
import { type PostAddress, postAddressOf } from '../../text/post-address'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { copyInView } from './marks'
import { joinStories } from './stories'
import type { Transaction } from './transaction'

/** An address that a post has, or once had. */
export interface StoredAddress extends PostAddress {
  /** The copy of the post that is in view. */
  id: ArticleId
  feedId: FeedId
  /** The neighbouring posts are on this host too. A link blog's posts point to many different hosts. */
  isUsualHost: boolean
}

interface LinkedHeader {
  id: ArticleId
  url: string | null
  guid: string | null
}

/** A post's former addresses are kept, since other posts may still link to them. */
export function addAddresses(db: Connection, posts: LinkedHeader[]): void {
  for (const { id, url, guid } of posts) {
    // An id is often an address too: WordPress's `?p=12`, or a link blog's own page.
    for (const address of [...new Set([url, guid])].map(postAddressOf))
      if (address) db.run('INSERT OR IGNORE INTO addresses VALUES (?, ?, ?)', address.key, id, address.host)
  }
}

/** Call before replacing headers, in case upkeep has not yet indexed their current addresses. */
export function noteFormerAddresses(db: Connection, posts: LinkedHeader[]): void {
  const sql = `SELECT id, url, guid FROM headers WHERE id ${AMONG} AND id <= (SELECT max(last_id) FROM unindexed_addresses)`
  addAddresses(db, db.rows<LinkedHeader>(sql, listOf(posts.map(({ id }) => id))))
}

const POSTS_PER_STEP = 2000

/** Indexes the addresses of one batch of posts from before format 3. Returns `false` when there are none left. */
export function indexOlderAddresses({ db }: Transaction): boolean {
  const sql = `SELECT id, url, guid FROM headers WHERE id <= (SELECT max(last_id) FROM unindexed_addresses)
    ORDER BY id DESC LIMIT ?`
  const posts = db.rows<LinkedHeader>(sql, POSTS_PER_STEP)
  const oldest = posts.at(-1)
  addAddresses(db, posts)
  joinStories(db, posts)
  if (oldest) db.run('UPDATE unindexed_addresses SET last_id = ?', oldest.id - 1)
  return oldest !== undefined
}

const NEIGHBOURS_PER_SIDE = 3

function isUsualHost(db: Connection, id: ArticleId, host: string): boolean {
  const sides = [
    '< (own.published_at, own.id) ORDER BY other.published_at DESC',
    '> (own.published_at, own.id) ORDER BY other.published_at',
  ]
  // One side is enough, since the blog may have moved just before or after this post.
  return sides.some((side) => {
    const sql = `SELECT count(*) FROM (SELECT other.id FROM articles AS own CROSS JOIN articles AS other INDEXED BY by_feed
      WHERE own.id = ? AND other.feed_id = own.feed_id AND (other.published_at, other.id) ${side} LIMIT ${NEIGHBOURS_PER_SIDE})
      WHERE EXISTS (SELECT 1 FROM addresses WHERE article = id AND host = ?)`
    return db.number(sql, id, host) === NEIGHBOURS_PER_SIDE
  })
}

function addressesWhere(db: Connection, condition: string, list: string): StoredAddress[] {
  const rows = db.rows<PostAddress & { article: ArticleId }>(
    `SELECT * FROM addresses WHERE ${condition} ORDER BY article`,
    list,
  )
  return rows.flatMap(({ key, host, article }) => {
    const id = copyInView(db, article)
    const [feedId] = db.column<FeedId>('SELECT feed_id FROM articles WHERE id = ? AND shown', id)
    return feedId === undefined ? [] : [{ key, host, id, feedId, isUsualHost: isUsualHost(db, article, host) }]
  })
}

/** The visible posts' addresses that have these keys, on any host. */
export const addressesWithKeys = (db: Connection, keys: number[]): StoredAddress[] =>
  addressesWhere(db, `key ${AMONG}`, listOf(keys))

/** A post's addresses, including those of its copies that merges have hidden. */
export function addressesOf(db: Connection, id: ArticleId): StoredAddress[] {
  const sql = `WITH RECURSIVE copies (id) AS (SELECT ? UNION
    SELECT article FROM merged JOIN copies ON survivor = copies.id WHERE role = 'twin') SELECT id FROM copies`
  return addressesWhere(db, `article ${AMONG}`, listOf(db.ids(sql, copyInView(db, id))))
}
