import type { ArticleId, FeedId } from '../../../shared/model'
import { AMONG, type Connection, FLAGGED, flagsOf, listOf } from '../sqlite/connection'
import { queueDownloads } from './downloads'
import { withCopies } from './stories'
import { type Selection, selectIds } from './timeline'
import { feedsOf, type Transaction } from './transaction'
import { queueMarks, withoutWaiting } from './sync-outbox'

export interface Marking {
  ids: Iterable<ArticleId>
  read?: boolean
  starred?: boolean
  origin: 'reader' | 'undo' | 'rule' | 'lapse' | 'merge' | 'server'
  /** The reader's read marks go to every copy of a story, unless this is set. */
  alone?: boolean
}

/** The values of the column `marked_by`. A mark from the server is the reader's, made on another device. */
const MARKED_BY = { reader: 1, server: 1, lapse: 2, undo: 0, rule: 0, merge: 0 }

/** From this many on, making the unread indexes afresh is quicker than changing them row by row. */
const BULK = 100_000

function withoutUnreadIndexes(db: Connection, work: () => void): void {
  const indexes = db.rows<{ name: string; sql: string }>(
    "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND name LIKE 'unread_by_%'",
  )
  for (const { name } of indexes) db.exec(`DROP INDEX ${name}`)
  work()
  for (const { sql } of indexes) db.exec(sql)
}

/** The ids, with each hidden twin's replaced by that of the copy in view. A window may still show the twin. */
export function inView(db: Connection, ids: Iterable<ArticleId>): string {
  let list = listOf(ids)
  if (!db.row("SELECT 1 FROM merged WHERE role = 'twin' LIMIT 1")) return list
  const survivor = "SELECT survivor FROM merged WHERE role = 'twin' AND article = value"
  const sql = `SELECT json_group_array(coalesce((${survivor}), value)) FROM json_each(?)`
  // A later merge may have hidden the survivor in its turn.
  for (let merges = db.number('SELECT count(*) FROM feeds'); merges > 0; merges--) {
    const next = db.column<string>(sql, list)[0] ?? list
    if (next === list) break
    list = next
  }
  return list
}

export const copyInView = (db: Connection, id: ArticleId): ArticleId => (JSON.parse(inView(db, [id])) as [ArticleId])[0]

/** `ids` are known to lack the mark. */
function changeRead(tx: Transaction, ids: Uint32Array, read: boolean, origin: Marking['origin']): void {
  const { db } = tx
  const update = `SET read_at = ?, marked_by = ${MARKED_BY[origin]}`
  const readAt = read ? tx.readTime : 0
  if (ids.length >= BULK && ids.length * 2 > db.number('SELECT sum(unread) FROM feeds')) {
    withoutUnreadIndexes(db, () => db.run(`UPDATE articles ${update} WHERE ${FLAGGED}`, readAt, flagsOf(ids)))
    tx.touch('counts', db.column('SELECT id FROM feeds'))
  } else {
    db.run(`UPDATE articles NOT INDEXED ${update} WHERE id ${AMONG}`, readAt, listOf(ids))
    tx.touch('counts', feedsOf(db, listOf(ids)))
  }
  if (!read) tx.regroup('expired = 0', `id ${AMONG} AND expired AND NOT purged`, listOf(ids))
}

function changeStars(tx: Transaction, ids: Uint32Array, starred: boolean): void {
  const { db } = tx
  const list = listOf(ids)
  const hidden = (): string => listOf(db.ids(`SELECT id FROM articles WHERE id ${AMONG} AND NOT shown`, list))
  tx.touch('members', feedsOf(db, hidden()))
  db.run(`UPDATE articles NOT INDEXED SET starred = ? WHERE id ${AMONG}`, Number(starred), list)
  tx.touch('members', feedsOf(db, hidden()))
  tx.touch('counts', feedsOf(db, list))
  if (starred)
    queueDownloads(
      tx,
      Array.from(ids, (id) => ({ id, page: 'if-missing' })),
    )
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
  if (origin !== 'server') queueMarks(tx.db, ids, mark)
  tx.marks.push({ ids, [mark]: on })
}

const HAS_MARK = { read: 'read_at > 0', starred: 'starred' }

/**
 * Reads the other copies of stories that were read on another device, before `list` itself is marked. A copy that the
 * reader left unread on purpose stays so, unless the one that they have now read was left unread too.
 */
function readCopiesOfRemote(tx: Transaction, list: string): void {
  const { db } = tx
  // A post that was read before Homing saw it has arrived read.
  const isNews = `(read_at = 0 OR (never_opened AND marked_by != ${MARKED_BY.lapse}))`
  const read = withoutWaiting(
    db,
    db.ids(`SELECT id FROM articles NOT INDEXED WHERE id ${AMONG} AND ${isNews}`, list),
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
  // So that a copy that has yet to come arrives read.
  db.run(
    `UPDATE articles NOT INDEXED SET marked_by = ${MARKED_BY.server} WHERE id ${AMONG} AND read_at > 0`,
    listOf(read),
  )
}

/** A star also puts the article at the head of the download queue. */
export function setMarks(tx: Transaction, marking: Marking): void {
  const list = marking.origin === 'merge' ? listOf(marking.ids) : inView(tx.db, marking.ids)
  if (marking.origin === 'server' && marking.read) readCopiesOfRemote(tx, list)
  for (const mark of list === '[]' ? [] : (['read', 'starred'] as const)) {
    const on = marking[mark]
    if (on === undefined) continue
    const sql = `SELECT id FROM articles NOT INDEXED WHERE id ${AMONG} AND (${HAS_MARK[mark]}) != ?`
    const own = tx.db.ids(sql, list, Number(on))
    const ids = mark === 'read' && marking.origin === 'reader' && !marking.alone ? withCopies(tx.db, own, on) : own
    change(tx, marking.origin === 'server' ? withoutWaiting(tx.db, ids, mark) : ids, mark, on, marking.origin)
  }
}

/** Gives the articles that were unread. */
export function markSelectionRead(tx: Transaction, selection: Selection): Uint32Array {
  const ids = withCopies(tx.db, selectIds(tx.db, { ...selection, unread: true }), true)
  change(tx, ids, 'read', true, 'reader')
  return ids
}

/** Of new copies of stories, marks those whose story the reader has read. A rule or a lapse speaks for its feed alone. */
export function readLikeTheirCopies(tx: Transaction, ids: ArticleId[]): void {
  if (ids.length === 0) return
  const sql = `SELECT id FROM articles NOT INDEXED WHERE id ${AMONG} AND read_at = 0 AND EXISTS (SELECT 1 FROM articles AS copy
    WHERE copy.story = articles.story AND copy.read_at > 0 AND copy.marked_by = ${MARKED_BY.reader})`
  change(tx, tx.db.ids(sql, listOf(ids)), 'read', true, 'reader')
}

/**
 * Marks each feed's posts from before its time as read, but for those that are kept or that the reader marked unread.
 * Posts that lapsed and are no longer that old come back, so a slip of the setting or of the clock loses nothing.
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

/** Works out again whether these articles are kept by a tag, by saved media or by a highlight. */
export function reviseKeeping(tx: Transaction, ids: Iterable<ArticleId>): void {
  const tagged = 'EXISTS (SELECT 1 FROM tags WHERE article = id)'
  const hasMedia = 'EXISTS (SELECT 1 FROM media WHERE article = id AND file IS NOT NULL)'
  const highlighted = 'EXISTS (SELECT 1 FROM highlights WHERE article = articles.id)'
  const [columns, values] = ['(tagged, has_media, highlighted)', `(${tagged}, ${hasMedia}, ${highlighted})`]
  tx.regroup(`${columns} = ${values}`, `id ${AMONG} AND ${columns} != ${values}`, listOf(ids))
}
