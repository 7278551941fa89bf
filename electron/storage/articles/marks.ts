import type { ArticleId, FeedId } from '../../../shared/model'
import { AMONG, type Connection, FLAGGED, flagsOf, listOf } from '../sqlite/connection'
import { queueKeptDownloads } from './downloads'
import { invalidateOverlaps } from './overlaps'
import { isTrulyRead, SET_ASIDE } from './set-aside'
import { withCopies } from './stories'
import { type Selection, selectIds } from './timeline'
import { feedsOf, type Transaction } from './transaction'
import { queueMarks, withoutWaiting } from './sync-outbox'

export interface Marking {
  ids: Iterable<ArticleId>
  read?: boolean
  starred?: boolean
  origin: 'reader' | 'undo' | 'rule' | 'lapse' | 'merge' | 'server' | 'pace'
  /** The user's read marks go to every copy of a story, unless this is set. */
  alone?: boolean
}

/** The values of the column `marked_by`. A mark from the server is the user's, made on another device. */
const MARKED_BY = { reader: 1, server: 1, lapse: 2, undo: 0, rule: 0, merge: 0, pace: SET_ASIDE }

/** The value of `marked_by` for a post that Homing stored as read because it was old. */
export const READ_FOR_AGE = 4

/** An SQL test for whether a row of `articles`, under this name, is read only because it was old when it arrived. */
export const isReadForAge = (table: string): string =>
  `(${table}.marked_by = ${READ_FOR_AGE} AND ${table}.never_opened)`

/** For this many articles or more, scanning the table is faster than looking each one up. */
const BULK = 100_000

/** Rebuilding the unread indexes is faster than updating most of their rows, and a trigger triples an update's cost. */
function withoutIndexesOrTrigger(db: Connection, work: () => void): void {
  const dropped = db.rows<{ type: string; name: string; sql: string }>(
    "SELECT type, name, sql FROM sqlite_schema WHERE name LIKE 'unread_by_%' OR name = 'story_changed'",
  )
  for (const { type, name } of dropped) db.exec(`DROP ${type} ${name}`)
  work()
  for (const { sql } of dropped) db.exec(sql)
}

/** The ids as a JSON list, with each hidden twin replaced by its survivor. The window may still be showing the twin. */
export function inView(db: Connection, ids: Iterable<ArticleId>): string {
  let list = listOf(ids)
  if (!db.row("SELECT 1 FROM merged WHERE role = 'twin' LIMIT 1")) return list
  const survivor = "SELECT survivor FROM merged WHERE role = 'twin' AND article = value"
  const sql = `SELECT json_group_array(coalesce((${survivor}), value)) FROM json_each(?)`
  // A later merge may have hidden the survivor too, so follow the chain.
  for (let merges = db.number('SELECT count(*) FROM feeds'); merges > 0; merges--) {
    const next = db.column<string>(sql, list)[0] ?? list
    if (next === list) break
    list = next
  }
  return list
}

export const copyInView = (db: Connection, id: ArticleId): ArticleId => (JSON.parse(inView(db, [id])) as [ArticleId])[0]

/** An SQL test for whether an article is in a set, and the value to bind to it. */
type Membership = [condition: string, value: string | Uint8Array]

/** `ids` must be in ascending order. */
const membership = (ids: Uint32Array): Membership =>
  ids.length >= BULK ? [FLAGGED, flagsOf(ids)] : [`id ${AMONG}`, listOf(ids)]

/** The articles that a marking applies to. */
function targetsOf(db: Connection, { ids, origin }: Marking): Membership {
  if (ids instanceof Uint32Array && ids.length >= BULK) {
    const [condition, value] = membership(ids.toSorted())
    const twins = "SELECT article AS id FROM merged WHERE role = 'twin'"
    if (!db.row(`SELECT 1 FROM (${twins}) WHERE ${condition} LIMIT 1`, value)) return [condition, value]
  }
  return [`id ${AMONG}`, origin === 'merge' ? listOf(ids) : inView(db, ids)]
}

/** `ids` are known to lack the mark. */
function changeRead(tx: Transaction, ids: Uint32Array, read: boolean, origin: Marking['origin']): void {
  const { db } = tx
  const [isAmong, set] = membership(ids)
  const markedBy = origin === 'pace' && !read ? MARKED_BY.undo : MARKED_BY[origin]
  const sql = `UPDATE articles NOT INDEXED SET read_at = ?, marked_by = ${markedBy} WHERE ${isAmong}`
  const update = (): void => void db.run(sql, read ? tx.readTime : 0, set)
  if (ids.length >= BULK && ids.length * 2 > db.number('SELECT sum(unread) FROM feeds')) {
    withoutIndexesOrTrigger(db, update)
    invalidateOverlaps(db)
    tx.touch('counts', db.column('SELECT id FROM feeds'))
  } else {
    update()
    tx.touch('counts', db.column(`SELECT DISTINCT feed_id FROM articles NOT INDEXED WHERE ${isAmong}`, set))
  }
  if (!read) tx.regroup('expired = 0', `expired AND NOT purged AND ${isAmong}`, set)
}

function changeStars(tx: Transaction, ids: Uint32Array, starred: boolean): void {
  const { db } = tx
  const list = listOf(ids)
  const hidden = (): string => listOf(db.ids(`SELECT id FROM articles WHERE id ${AMONG} AND NOT shown`, list))
  tx.touch('members', feedsOf(db, hidden()))
  db.run(`UPDATE articles NOT INDEXED SET starred = ? WHERE id ${AMONG}`, Number(starred), list)
  tx.touch('members', feedsOf(db, hidden()))
  tx.touch('counts', feedsOf(db, list))
  if (starred) queueKeptDownloads(tx, ids)
}

/** The one place where marks change. `ids` are known to lack the mark. */
function change(
  tx: Transaction,
  ids: Uint32Array,
  mark: 'read' | 'starred',
  on: boolean,
  origin: Marking['origin'],
): void {
  if (ids.length === 0) return
  if (mark === 'read') changeRead(tx, ids, on, origin)
  else changeStars(tx, ids, on)
  if (origin !== 'server' && origin !== 'pace') queueMarks(tx.db, ids, mark)
  tx.marks.push({ ids, [mark]: on })
}

/** An SQL test for whether an article has the mark. A post that is set aside can still be read elsewhere. */
function hasMark(mark: 'read' | 'starred', { read, origin }: Marking): string {
  if (mark === 'starred') return mark
  return read && (origin === 'server' || origin === 'merge') ? isTrulyRead('articles') : 'read_at > 0'
}

/**
 * Marks read the other copies of stories that were read on another device. Call it before `list` itself is marked. A
 * copy that the user marked unread stays unread, unless they had also marked unread the copy that they have now read.
 */
function markCopiesOfRemoteReads(tx: Transaction, list: string): void {
  const { db } = tx
  // A post that was read remotely before Homing fetched it was stored as read, and counts as newly read too.
  const isNewlyRead = `(NOT ${isTrulyRead('articles')} OR (never_opened AND marked_by != ${MARKED_BY.lapse}))`
  const read = withoutWaiting(
    db,
    db.ids(`SELECT id FROM articles NOT INDEXED WHERE id ${AMONG} AND ${isNewlyRead}`, list),
    'read',
  )
  const copies = db.ids(
    `SELECT DISTINCT copy.id FROM articles AS own NOT INDEXED
      CROSS JOIN articles AS copy INDEXED BY by_story ON copy.story = own.story AND copy.story IS NOT NULL
      WHERE own.id ${AMONG} AND copy.id NOT ${AMONG} AND copy.shown AND copy.read_at = 0
      AND (copy.marked_by != ${MARKED_BY.reader} OR (own.marked_by = ${MARKED_BY.reader} AND own.read_at = 0))`,
    listOf(read),
    list,
  )
  change(tx, withoutWaiting(db, copies, 'read'), 'read', true, 'reader')
  // Credited to the user, so that copies that arrive later are stored as read.
  db.run(
    `UPDATE articles NOT INDEXED SET marked_by = ${MARKED_BY.server} WHERE id ${AMONG} AND read_at > 0`,
    listOf(read),
  )
}

/** The targets that lack the mark, and the other copies of their stories if it spreads to those. */
function idsToChange(
  db: Connection,
  [isAmong, set]: Membership,
  marking: Marking,
  mark: 'read' | 'starred',
): Uint32Array {
  const on = marking[mark] === true
  const sql = `SELECT id FROM articles NOT INDEXED WHERE ${isAmong} AND (${hasMark(mark, marking)}) != ?`
  const own = db.ids(sql, set, Number(on))
  return mark === 'read' && marking.origin === 'reader' && !marking.alone ? withCopies(db, own, on) : own
}

/** A star also puts the article at the head of the download queue. */
export function setMarks(tx: Transaction, marking: Marking): void {
  const targets = targetsOf(tx.db, marking)
  const [isAmong, set] = targets
  const select = `SELECT id FROM articles NOT INDEXED WHERE ${isAmong}`
  if (marking.origin === 'server' && marking.read) markCopiesOfRemoteReads(tx, listOf(tx.db.ids(select, set)))
  for (const mark of set === '[]' ? [] : (['read', 'starred'] as const)) {
    const on = marking[mark]
    if (on === undefined) continue
    const ids = idsToChange(tx.db, targets, marking, mark)
    change(tx, marking.origin === 'server' ? withoutWaiting(tx.db, ids, mark) : ids, mark, on, marking.origin)
  }
}

/** What Undo needs to put back a change of read marks. */
export interface EarlierMarks {
  /** The articles that changed, in ascending order. */
  ids: Uint32Array
  wasRead: boolean
  /** When and by whom each was marked, which retention and lapsing go by. Left out for an ordinary unread article. */
  details: { id: ArticleId; feedId: FeedId; readAt: number; markedBy: number }[]
}

/** `ids` are known to lack the mark. */
function changeUndoably(tx: Transaction, ids: Uint32Array, read: boolean, origin: Marking['origin']): EarlierMarks {
  const [isAmong, set] = membership(ids)
  const details = tx.db.rows<EarlierMarks['details'][number]>(
    `SELECT id, feed_id AS feedId, read_at AS readAt, marked_by AS markedBy FROM articles NOT INDEXED
      WHERE (read_at > 0 OR marked_by = ${MARKED_BY.reader}) AND ${isAmong}`,
    set,
  )
  change(tx, ids, 'read', read, origin)
  return { ids, wasRead: !read, details }
}

export function markSelectionRead(tx: Transaction, selection: Selection): EarlierMarks {
  return changeUndoably(tx, withCopies(tx.db, selectIds(tx.db, { ...selection, unread: true }), true), true, 'reader')
}

/** Like `setMarks`, for a read mark that the user may undo. */
export function markReadUndoably(tx: Transaction, marking: Marking & { read: boolean }): EarlierMarks {
  const ids = idsToChange(tx.db, targetsOf(tx.db, marking), marking, 'read')
  return changeUndoably(tx, ids, marking.read, marking.origin)
}

/** Marks new copies read if the user has read their story. A read mark from a rule or a lapse does not spread. */
export function markReadIfStoryRead(tx: Transaction, ids: ArticleId[]): void {
  if (ids.length === 0) return
  const sql = `SELECT id FROM articles NOT INDEXED WHERE id ${AMONG} AND read_at = 0 AND EXISTS (SELECT 1 FROM articles AS copy
    WHERE copy.story = articles.story AND copy.read_at > 0 AND copy.marked_by = ${MARKED_BY.reader})`
  change(tx, tx.db.ids(sql, listOf(ids)), 'read', true, 'reader')
}

/**
 * Makes unread the articles of these newly seen unread items, if they were read only for their age. An item that repeats
 * a post of its own subscription is left out.
 */
export function takeUnreadItems(
  tx: Transaction,
  items: { id: string; subscription: string; article: ArticleId }[],
): void {
  const sql = `SELECT DISTINCT articles.id FROM json_each(?) AS item CROSS JOIN articles ON articles.id = item.value ->> 'article'
    WHERE ${isReadForAge('articles')} AND NOT EXISTS (SELECT 1 FROM sync_items WHERE article = articles.id
      AND +subscription = item.value ->> 'subscription' AND sync_items.id != item.value ->> 'id' AND NOT gone)`
  const ids = tx.db.ids(sql, JSON.stringify(items))
  change(tx, ids, 'read', false, 'undo')
  markReadIfStoryRead(tx, [...ids])
}

/**
 * Marks read each feed's posts that are older than `before`, unless they are kept or the user marked them unread.
 * Lapsed posts that are no longer that old become unread again, so a wrong setting or clock loses nothing.
 */
export function lapse(tx: Transaction, feeds: { id: FeedId; before: number | null }[]): void {
  const due = `SELECT id FROM articles INDEXED BY unread_by_feed WHERE feed_id = ? AND published_at < ?
    AND read_at = 0 AND shown = 1 AND NOT kept AND marked_by != ${MARKED_BY.reader}`
  const early = `SELECT id FROM articles INDEXED BY by_feed WHERE feed_id = ? AND published_at >= ?
    AND read_at > 0 AND marked_by = ${MARKED_BY.lapse} AND NOT purged`
  for (const { id, before } of feeds) {
    const time = before ?? Number.MIN_SAFE_INTEGER
    change(tx, tx.db.ids(due, id, time), 'read', true, 'lapse')
    change(tx, tx.db.ids(early, id, time), 'read', false, 'lapse')
  }
}

/** Recomputes whether these articles are kept by a tag, saved media or a highlight. */
export function recomputeKept(tx: Transaction, ids: Iterable<ArticleId>): void {
  const tagged = 'EXISTS (SELECT 1 FROM tags WHERE article = id)'
  const hasMedia = 'EXISTS (SELECT 1 FROM media WHERE article = id AND file IS NOT NULL)'
  const highlighted = 'EXISTS (SELECT 1 FROM highlights WHERE article = articles.id)'
  const [columns, values] = ['(tagged, has_media, highlighted)', `(${tagged}, ${hasMedia}, ${highlighted})`]
  tx.regroup(`${columns} = ${values}`, `id ${AMONG} AND ${columns} != ${values}`, listOf(ids))
}
