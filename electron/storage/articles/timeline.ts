import type { SQLInputValue } from 'node:sqlite'
import type { ArticleId, ArticleSummary, FeedId, TagId } from '../../../shared/model'
import { AMONG, type Connection, FLAGGED, flagsOf, listOf } from '../sqlite/connection'
import { SET_ASIDE } from './set-aside'
import { counter } from './transaction'

// Each query names its index, so that no query's cost grows with the library.

/** A place in the order of articles. */
export type Position = [time: number, id: ArticleId]

export interface Selection {
  feedIds?: FeedId[] | undefined
  unread?: boolean
  starred?: boolean
  saved?: boolean
  later?: boolean
  /** Ordered by when each was put on Later, in place of its own date. `before` and `after` follow that. */
  byLaterAt?: boolean
  read?: boolean
  unstarred?: boolean
  unsaved?: boolean
  notLater?: boolean
  halfRead?: boolean
  highlighted?: boolean
  unhighlighted?: boolean
  /** Articles must have all of these tags. */
  tagIds?: TagId[] | undefined
  anyTagIds?: TagId[] | undefined
  /** The articles of these feeds need none of `anyTagIds`. */
  orFeedIds?: FeedId[] | undefined
  /** Only articles that the user, rather than a rule or a lapse, last marked read or unread. */
  markedByReader?: boolean
  /** Only articles that a pace has set aside. */
  setAside?: boolean
  /** Includes hidden articles. No index covers those, so pass `among` too. */
  withHidden?: boolean
  withoutTagIds?: TagId[]
  withoutFeedIds?: FeedId[]
  since?: number | undefined
  until?: number
  /** In ascending order. */
  except?: Uint32Array
  /** In ascending order. */
  among?: Uint32Array | undefined
  arrivedBy?: number
  /** Exceptions to `arrivedBy`. */
  also?: ArticleId[] | undefined
  arrivedAfter?: number
  before?: Position | undefined
  after?: Position | undefined
  /** Lists only the first-stored copy of each story. */
  folded?: boolean
}

export type Listed = Omit<ArticleSummary, 'feedTitle' | 'excerpt' | 'words' | 'thumbnail' | 'snippet'> & {
  /** Set for a standalone article. */
  siteTitle: string | null
  /** Where playback stopped, in seconds. */
  playedTo: number | null
  /** When it was last put on Later, or 0. */
  laterAt: number
}

export type Order = 'newest' | 'oldest'

type Mark = 'read' | 'starred' | 'saved' | 'later'
type Row = Omit<Listed, Mark | 'tagIds' | 'alsoIn'> & Record<Mark, number> & { tagIds: string; alsoIn: string | null }

const timeColumn = ({ byLaterAt }: Selection): string => (byLaterAt ? 'later_at' : 'published_at')
const orderBy = (selection: Selection, order: Order): string =>
  order === 'newest' ? `ORDER BY ${timeColumn(selection)} DESC, id DESC` : `ORDER BY ${timeColumn(selection)}, id`

/** The time that a selection's list sorts this article by. */
export const timeIn = ({ byLaterAt }: Selection, { laterAt, publishedAt }: Listed): number =>
  byLaterAt ? laterAt : publishedAt

const COLUMNS = `id, feed_id AS feedId, title, url, published_at AS publishedAt, read_at AS read, starred, saved, later,
  later_at AS laterAt,
  (SELECT json_group_array(tag) FROM tags WHERE article = id) AS tagIds,
  iif(story IS NULL, NULL, (SELECT json_group_array(DISTINCT copy.feed_id) FROM articles AS copy
    WHERE copy.story = articles.story AND copy.shown AND NOT copy.feed_gone AND copy.feed_id != articles.feed_id)) AS alsoIn,
  (SELECT progress FROM places WHERE article = id) AS progress,
  (SELECT max(position) FROM media WHERE article = id) AS playedTo,
  (SELECT site_title FROM standalone WHERE standalone.id = articles.id) AS siteTitle`
/** Up to this many matches are looked up by id and sorted. For more, scanning an index in order fills a page sooner. */
const FEW_MATCHES = 2000

const toListed = (row: Row): Listed => ({
  ...row,
  read: row.read > 0,
  starred: row.starred === 1,
  saved: row.saved === 1,
  later: row.later === 1,
  tagIds: JSON.parse(row.tagIds) as TagId[],
  alsoIn: JSON.parse(row.alsoIn ?? '[]') as FeedId[],
})

function indexFor({ feedIds, unread, starred, saved, later, arrivedAfter }: Selection): string {
  if (arrivedAfter !== undefined) return 'by_arrival'
  if (starred) return 'starred_by_time'
  if (later) return 'later_by_time'
  if (saved) return 'saved_by_time'
  if (feedIds) return unread ? 'unread_by_feed' : 'by_feed'
  return unread ? 'unread_by_time' : 'by_time'
}

function query(selection: Selection, isOrdered = true): { from: string; values: SQLInputValue[] } {
  const { feedIds, unread, starred, since, among, arrivedBy, also = [], arrivedAfter, before, after } = selection
  const { read, unstarred, tagIds = [], withoutTagIds, withoutFeedIds, until, except, anyTagIds, orFeedIds } = selection
  const conditions = [selection.withHidden ? 'TRUE' : 'shown = 1']
  const values: SQLInputValue[] = []
  const where = (condition: string, ...given: SQLInputValue[]): void => {
    conditions.push(condition)
    values.push(...given)
  }
  if (feedIds?.length === 1) where('feed_id = ?', ...feedIds)
  else if (feedIds) where(`feed_id ${AMONG}`, listOf(feedIds))
  if (unread) where('read_at = 0')
  if (starred) where('starred = 1')
  if (selection.saved) where('saved = 1')
  if (selection.later) where('later = 1')
  if (since !== undefined) where('published_at >= ?', since)
  if (until !== undefined) where('published_at < ?', until)
  if (read) where('read_at > 0')
  if (selection.markedByReader) where('marked_by = 1')
  if (selection.setAside) where(`marked_by = ${SET_ASIDE} AND NOT twin`)
  if (unstarred) where('starred = 0')
  if (selection.unsaved) where('saved = 0')
  if (selection.notLater) where('later = 0')
  if (selection.highlighted) where('id IN (SELECT article FROM highlights)')
  if (selection.unhighlighted) where('highlighted = 0')
  if (selection.halfRead) where('id IN (SELECT article FROM places WHERE progress IS NOT NULL)')
  for (const tagId of tagIds) where('id IN (SELECT article FROM tags WHERE tag = ?)', tagId)
  const hasAnyTag = `id IN (SELECT article FROM tags WHERE tag ${AMONG})`
  if (anyTagIds && orFeedIds) where(`(feed_id ${AMONG} OR ${hasAnyTag})`, listOf(orFeedIds), listOf(anyTagIds))
  else if (anyTagIds) where(hasAnyTag, listOf(anyTagIds))
  if (withoutTagIds) where(`id NOT IN (SELECT article FROM tags WHERE tag ${AMONG})`, listOf(withoutTagIds))
  if (withoutFeedIds) where(`feed_id NOT ${AMONG}`, listOf(withoutFeedIds))
  if (except) where(`NOT ${FLAGGED}`, flagsOf(except))
  // The conditions so far define the list, so they apply to the earlier copy too. Those below only select a page of it.
  if (selection.folded) {
    const earlier = `SELECT 1 FROM articles AS copy INDEXED BY by_story WHERE story = articles.story AND id < articles.id
      AND (read_at > 0) = (articles.read_at > 0) AND ${conditions.join(' AND ')}`
    where(`(story IS NULL OR NOT EXISTS (${earlier}))`, ...values)
  }
  if (arrivedBy !== undefined) where(`(arrival <= ? OR id ${AMONG})`, arrivedBy, listOf(also))
  if (arrivedAfter !== undefined) where('arrival > ?', arrivedAfter)
  if (before) where(`(${timeColumn(selection)}, id) < (?, ?)`, ...before)
  if (after) where(`(${timeColumn(selection)}, id) > (?, ?)`, ...after)
  const few = among && among.length <= FEW_MATCHES
  if (few) where(`id ${AMONG}`, listOf(among))
  else if (among) where(FLAGGED, flagsOf(among))
  // When order does not matter, a table scan of the whole library is much faster than an index.
  const isWhole = !isOrdered && !feedIds && !starred && !selection.saved && !selection.later && since === undefined
  const isByTag = tagIds.length > 0 || (anyTagIds && !orFeedIds)
  const index =
    few || isWhole || isByTag || selection.withHidden || selection.halfRead || selection.highlighted
      ? 'NOT INDEXED'
      : `INDEXED BY ${indexFor(selection)}`
  return { from: `FROM articles ${index} WHERE ${conditions.join(' AND ')}`, values }
}

/** `seen` is the number of the latest delivery, which tells these articles from later arrivals. */
export function page(
  db: Connection,
  selection: Selection,
  order: Order,
  limit: number,
): { listed: Listed[]; seen: number } {
  const { from, values } = query(selection)
  const sorted = orderBy(selection, order)
  const sql = `SELECT ${COLUMNS} FROM articles JOIN headers USING (id) WHERE id IN (SELECT id ${from} ${sorted} LIMIT ?) ${sorted}`
  return { listed: db.rows<Row>(sql, ...values, limit).map(toListed), seen: counter(db, 'arrivals') }
}

export function firstIds(db: Connection, selection: Selection, order: Order, limit: number): ArticleId[] {
  const { from, values } = query(selection)
  return db.column(`SELECT id ${from} ${orderBy(selection, order)} LIMIT ?`, ...values, limit)
}

/** Finds hidden articles too. */
export function listed(db: Connection, id: ArticleId): Listed | undefined {
  return db.rows<Row>(`SELECT ${COLUMNS} FROM articles JOIN headers USING (id) WHERE id = ?`, id).map(toListed)[0]
}

/** In ascending order. */
export function selectIds(db: Connection, selection: Selection): Uint32Array {
  const { from, values } = query(selection, false)
  return db.ids(`SELECT id ${from}`, ...values)
}

/** The articles that rules may act on, in these feeds or in all: the visible ones, and those hidden only by a rule. */
export function idsForRules(db: Connection, feedIds: FeedId[] | undefined): Uint32Array {
  const sql = 'SELECT id FROM articles WHERE (shown OR NOT (twin OR disowned OR expired OR feed_gone))'
  return feedIds ? db.ids(`${sql} AND feed_id ${AMONG}`, listOf(feedIds)) : db.ids(sql)
}

interface Activity {
  feedId: FeedId
  firstAt: number
  /** `posts` and `read` count the posts published since the given time, including hidden ones. */
  posts: number
  read: number
  mediaBytes: number
}

export const feedActivity = (db: Connection, since: number): Activity[] =>
  db.rows(
    `SELECT feed_id AS feedId, min(published_at) AS firstAt, sum(published_at >= ?1) AS posts,
      sum(published_at >= ?1 AND read_at > 0) AS read,
      total(iif(has_media, (SELECT total(bytes) FROM media WHERE article = id AND file IS NOT NULL), 0)) AS mediaBytes
      FROM articles NOT INDEXED WHERE NOT (twin OR disowned) GROUP BY feed_id`,
    since,
  )
