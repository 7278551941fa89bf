import type { ArticleId, FeedId, MoveId } from '../../../shared/model'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { dropKeys } from './headers'
import { type PassedHighlight, passHighlights, returnHighlights } from './highlights'
import { type PassedMarks, passKeepMarks, returnKeepMarks } from './keep-marks'
import { isReadForAge, recomputeKept, setMarks } from './marks'
import { passPlace } from './places'
import { isTrulyRead } from './set-aside'
import type { Transaction } from './transaction'
import { recomputeVisibility } from './visibility'

/** Two copies of one post. The twin is hidden, and the survivor inherits its marks, tags, media and highlights. */
export interface TwinPair {
  survivor: ArticleId
  twin: ArticleId
}

export interface MergeParties {
  moveId: MoveId
  keptId: FeedId
  absorbedId: FeedId
}

/** What a twin gave to its survivor. It is stored as JSON, so that the merge can be undone. */
interface Transferred {
  tags: number[]
  /** The subset of `tags` that the survivor had too. */
  sharedTags: number[]
  /** The addresses of the media records that were moved. */
  media: string[]
  /** Media records that were deleted as duplicates: their playback positions, and whether they had a saved file. */
  positions?: { article: ArticleId; url: string; position: number; wasSaved?: number }[]
  marks?: PassedMarks
  highlights?: PassedHighlight[]
}

export function changeFeed(tx: Transaction, ids: Iterable<ArticleId>, from: FeedId, to: FeedId): void {
  const list = listOf(ids)
  tx.db.run(`UPDATE articles SET feed_id = ? WHERE id ${AMONG}`, to, list)
  tx.db.run(`UPDATE downloads SET feed_id = ? WHERE id ${AMONG}`, to, list)
  recomputeVisibility(tx, `id ${AMONG}`, list)
  for (const feedId of [from, to]) dropKeys(tx, feedId)
  for (const what of ['members', 'downloads'] as const) tx.touch(what, [from, to])
}

function transferToSurvivor(db: Connection, { survivor, twin }: TwinPair): Transferred {
  const tagsOf = (id: ArticleId): number[] => db.column('SELECT tag FROM tags WHERE article = ?', id)
  const [tags, own] = [tagsOf(twin), tagsOf(survivor)]
  db.run('UPDATE OR REPLACE tags SET article = ? WHERE article = ?', survivor, twin)
  db.run('UPDATE OR REPLACE play_queue SET article = ? WHERE article = ?', survivor, twin)
  passPlace(db, twin, survivor)
  // Of two records of one episode, keep the saved one, or else the one that was played further.
  const lesser = `DELETE FROM media WHERE article = ?1 AND EXISTS (SELECT 1 FROM media AS other WHERE other.article = ?2
    AND other.url = media.url AND (other.file IS NOT NULL, other.position) >= (media.file IS NOT NULL, media.position))
    RETURNING article, url, position, file IS NOT NULL AS wasSaved`
  type Position = NonNullable<Transferred['positions']>[number]
  const positions = [...db.rows<Position>(lesser, twin, survivor), ...db.rows<Position>(lesser, survivor, twin)]
  const media = db.column<string>('UPDATE media SET article = ? WHERE article = ? RETURNING url', survivor, twin)
  return { tags, sharedTags: tags.filter((tag) => own.includes(tag)), media, positions }
}

function transferBack(db: Connection, { survivor, twin }: TwinPair, transferred: Transferred): void {
  const { tags, sharedTags, media, positions = [] } = transferred
  passPlace(db, survivor, twin)
  db.run(
    `INSERT OR IGNORE INTO tags SELECT ?, tag FROM tags WHERE article = ? AND tag ${AMONG}`,
    twin,
    survivor,
    listOf(tags),
  )
  db.run(
    `DELETE FROM tags WHERE article = ? AND tag ${AMONG}`,
    survivor,
    listOf(tags.filter((tag) => !sharedTags.includes(tag))),
  )
  db.run(
    `UPDATE OR IGNORE media SET article = ? WHERE article = ? AND url ${AMONG}`,
    twin,
    survivor,
    JSON.stringify(media),
  )
  // Where both copies had saved an episode, they share the one file that is left.
  const restore = `INSERT OR IGNORE INTO media SELECT id, ?1, ?2, file, coalesce(type, ''), coalesce(bytes, 0) FROM articles
    LEFT JOIN media ON ?3 AND article = ?4 AND url = ?1 WHERE id = ?5`
  for (const { article, url, position, wasSaved = 0 } of positions) {
    db.run(restore, url, position, wasSaved, article === twin ? survivor : twin, article)
  }
}

/** Records each twin's survivor, and moves the twin's tags, media and highlights to it. */
export function linkTwins(tx: Transaction, moveId: MoveId, pairs: TwinPair[]): void {
  const sql = `INSERT INTO merged SELECT ?, id, 'twin', ?, starred, ? FROM articles WHERE id = ?
    ON CONFLICT DO UPDATE SET survivor = excluded.survivor, handed_over = excluded.handed_over`
  for (const pair of pairs) {
    const transferred = {
      ...transferToSurvivor(tx.db, pair),
      marks: passKeepMarks(tx, pair.twin, pair.survivor),
      highlights: passHighlights(tx, pair.twin, pair.survivor),
    }
    tx.db.run(sql, moveId, pair.survivor, JSON.stringify(transferred), pair.twin)
  }
  recomputeKept(
    tx,
    pairs.flatMap(({ survivor, twin }) => [survivor, twin]),
  )
}

const inRole = (db: Connection, moveId: MoveId, role: 'taken' | 'twin' | 'starred'): ArticleId[] =>
  db.column('SELECT article FROM merged WHERE move = ? AND role = ?', moveId, role)

/** The twins of a merge whose survivors are not recorded. */
export const unlinkedTwins = (db: Connection, moveId: MoveId): ArticleId[] =>
  db.column("SELECT article FROM merged WHERE move = ? AND role = 'twin' AND survivor IS NULL", moveId)

const isMerged = (db: Connection, moveId: MoveId): boolean =>
  db.row('SELECT 1 FROM merged WHERE move = ? LIMIT 1', moveId) !== undefined

/** Merges one feed's articles into another's, so that each post shows once, with the marks of both copies. */
export function mergeFeeds(tx: Transaction, { moveId, keptId, absorbedId }: MergeParties, pairs: TwinPair[]): void {
  const { db } = tx
  if (isMerged(db, moveId)) return
  const record = (role: string, ids: Iterable<ArticleId>): void =>
    void db.run(
      'INSERT INTO merged (move, article, role) SELECT ?, value, ? FROM json_each(?)',
      moveId,
      role,
      listOf(ids),
    )
  const gaining = (hasMark: (table: string) => string): Uint32Array =>
    db.ids(
      `SELECT own.id FROM merged JOIN articles AS own ON own.id = survivor JOIN articles AS other ON other.id = article
        WHERE move = ? AND role = 'twin' AND ${hasMark('other')} AND NOT ${hasMark('own')}`,
      moveId,
    )
  const twins = pairs.map(({ twin }) => twin)
  linkTwins(tx, moveId, pairs)
  const starred = gaining((table) => `${table}.starred`)
  record('starred', starred)
  setMarks(tx, { ids: starred, starred: true, origin: 'merge' })
  const read = gaining((table) => `(${isTrulyRead(table)} AND NOT ${isReadForAge(table)})`)
  setMarks(tx, { ids: read, read: true, origin: 'merge' })
  setMarks(tx, { ids: twins, starred: false, origin: 'merge' })
  tx.regroup('twin = 1', `id ${AMONG}`, listOf(twins))
  const taken = db.ids('SELECT id FROM articles WHERE feed_id = ? AND NOT twin', absorbedId)
  record('taken', taken)
  changeFeed(tx, taken, absorbedId, keptId)
}

/**
 * Undoes a merge. Articles that arrived after batch number `arrival` came from the absorbed feed's address, so they go
 * to it.
 */
export function unmergeFeeds(
  tx: Transaction,
  parties: MergeParties,
  since: { arrival: number; at: number; isRedone?: boolean },
): void {
  const { db } = tx
  const { moveId, keptId, absorbedId } = parties
  if (since.isRedone && !isMerged(db, moveId)) return
  const twinsWhere = (condition: string, ...values: number[]): Uint32Array =>
    db.ids(
      `SELECT article AS id FROM merged LEFT JOIN articles ON articles.id = survivor
        WHERE move = ? AND role = 'twin' AND ${condition}`,
      moveId,
      ...values,
    )
  // A post that was read or unstarred during the merge stays that way in both copies.
  setMarks(tx, { ids: twinsWhere(`read_at > ? AND ${isTrulyRead('articles')}`, since.at), read: true, origin: 'merge' })
  setMarks(tx, { ids: twinsWhere('had_star AND coalesce(starred, 1)'), starred: true, origin: 'merge' })
  setMarks(tx, { ids: inRole(db, moveId, 'starred'), starred: false, origin: 'merge' })
  const linked = db.rows<TwinPair & { transferred: string }>(
    'SELECT survivor, article AS twin, handed_over AS transferred FROM merged WHERE move = ? AND survivor IS NOT NULL',
    moveId,
  )
  for (const pair of linked) {
    const transferred = JSON.parse(pair.transferred) as Transferred
    transferBack(db, pair, transferred)
    returnHighlights(tx, pair.survivor, pair.twin, transferred.highlights ?? [])
    returnKeepMarks(tx, pair.twin, pair.survivor, transferred.marks ?? [])
  }
  recomputeKept(
    tx,
    linked.flatMap(({ survivor, twin }) => [survivor, twin]),
  )
  tx.regroup('twin = 0', `id ${AMONG}`, listOf(inRole(db, moveId, 'twin')))
  const later = db.ids('SELECT id FROM articles WHERE feed_id = ? AND arrival > ?', keptId, since.arrival)
  changeFeed(tx, [...inRole(db, moveId, 'taken'), ...later], keptId, absorbedId)
  db.run('DELETE FROM merged WHERE move = ?', moveId)
}
