import type { HighlightId } from '../../../shared/highlights'
import type { ArticleId, TextId } from '../../../shared/model'
import type { Span, TextQuote } from '../../../shared/text-quote'
import { wordsOf } from '../../text/words'
import type { Connection } from '../sqlite/connection'
import { queueKeptDownloads } from './downloads'
import { copyInView, recomputeKept } from './marks'
import type { Transaction } from './transaction'

/** Where a passage is in one text. Texts are immutable, so this never goes stale. */
export interface Placement {
  textId: TextId
  span: Span | null
}

export interface HighlightOrigin extends Placement {
  span: Span
}

export interface StoredHighlight extends TextQuote {
  id: HighlightId
  articleId: ArticleId
  note: string
  createdAt: number
  /** The pinned text that it was made on; `null` until a text containing the quote has been found. */
  origin: HighlightOrigin | null
  /** The result of its latest match against the article's fullest text. */
  lastMatch: Placement | null
}

type Row = Omit<StoredHighlight, 'origin' | 'lastMatch'> & { origin: string; lastMatch: string }

const COLUMNS =
  'id, article AS articleId, exact, prefix, suffix, note, created_at AS createdAt, origin, last_match AS lastMatch'

const select = (db: Connection, condition: string, value: string | number): StoredHighlight[] =>
  db.rows<Row>(`SELECT ${COLUMNS} FROM highlights WHERE ${condition} ORDER BY created_at, rowid`, value).map((row) => ({
    ...row,
    origin: JSON.parse(row.origin) as HighlightOrigin | null,
    lastMatch: JSON.parse(row.lastMatch) as Placement | null,
  }))

/** Oldest first. */
export const highlightsOf = (db: Connection, id: ArticleId): StoredHighlight[] =>
  select(db, 'article = ?', copyInView(db, id))

export const highlightById = (db: Connection, id: HighlightId): StoredHighlight | undefined =>
  select(db, 'id = ?', id)[0]

/** The most recently highlighted article comes first. */
export const highlightedArticles = (db: Connection): ArticleId[] =>
  db.column('SELECT article FROM highlights GROUP BY article ORDER BY max(created_at) DESC, article DESC')

/** For each pattern, the articles that have it among the folded words of a note or a quote. */
export const articlesWithWords = (db: Connection, patterns: string[]): Uint32Array[] =>
  patterns.map((pattern) => db.ids('SELECT DISTINCT article AS id FROM highlights WHERE instr(words, ?)', pattern))

/** The notes and quotes of each of these articles. */
export const highlightTexts = (db: Connection, ids: ArticleId[]): string[][] =>
  ids.map((id) => db.column('SELECT note, exact FROM highlights WHERE article = ?', id))

/**
 * Returns the article that it was stored on: the survivor if a merge hid the one named, or `null` if that was deleted.
 */
function put(db: Connection, highlight: StoredHighlight): ArticleId | null {
  const { id, exact, prefix, suffix, note, createdAt, origin, lastMatch } = highlight
  const words = ` ${wordsOf(note).join(' ')} | ${wordsOf(exact).join(' ')} `
  const values = [exact, prefix, suffix, note, words, createdAt, JSON.stringify(origin), JSON.stringify(lastMatch)]
  const sql = `INSERT OR REPLACE INTO highlights (id, article, exact, prefix, suffix, note, words, created_at, origin, last_match)
    SELECT ?, id, ?, ?, ?, ?, ?, ?, ?, ? FROM articles WHERE id = ? RETURNING article`
  db.run('UPDATE written_highlights SET deleted = 0 WHERE id = ?', id)
  return db.column<ArticleId>(sql, id, ...values, copyInView(db, highlight.articleId))[0] ?? null
}

function noteChange(tx: Transaction, ids: ArticleId[]): void {
  recomputeKept(tx, ids)
  tx.highlighted.push(ids)
}

/**
 * Returns the article of each stored highlight. Like starring, highlighting moves an article to the front of the
 * download queue.
 */
export function addHighlights(tx: Transaction, highlights: StoredHighlight[], repeats: 'add' | 'skip'): ArticleId[] {
  const { db } = tx
  const sql = 'SELECT note FROM highlights WHERE article = ? AND exact = ? AND prefix = ? AND suffix = ?'
  // The same passage with a different note is not a duplicate, or that note would be lost.
  const isRepeat = ({ articleId, exact, prefix, suffix, note }: StoredHighlight): boolean =>
    db.column<string>(sql, copyInView(db, articleId), exact, prefix, suffix).some((stored) => stored.includes(note))
  const holders = highlights.flatMap((each) => (repeats === 'skip' && isRepeat(each) ? [] : (put(db, each) ?? [])))
  const ids = [...new Set(holders)]
  noteChange(tx, ids)
  queueKeptDownloads(tx, ids)
  return holders
}

/** Returns the highlight as it was before the change. */
export function changeHighlight(
  tx: Transaction,
  id: HighlightId,
  changes: Partial<StoredHighlight>,
): StoredHighlight | undefined {
  const before = highlightById(tx.db, id)
  if (!before) return undefined
  put(tx.db, { ...before, ...changes })
  noteChange(tx, [before.articleId])
  return before
}

export function deleteHighlight(tx: Transaction, id: HighlightId): StoredHighlight | undefined {
  const before = highlightById(tx.db, id)
  if (!before) return undefined
  tx.db.run('DELETE FROM highlights WHERE id = ?', id)
  tx.db.run('UPDATE written_highlights SET deleted = 1 WHERE id = ?', id)
  noteChange(tx, [before.articleId])
  return before
}

/** Saves computed positions, unless the user has changed a highlight's passage meanwhile. */
export function recordMatches({ db }: Transaction, matched: StoredHighlight[]): void {
  const sql = `UPDATE highlights SET origin = ?1, last_match = ?2
    WHERE id = ?3 AND exact = ?4 AND prefix = ?5 AND suffix = ?6 AND origin IN ('null', ?1)`
  for (const { id, exact, prefix, suffix, origin, lastMatch } of matched)
    db.run(sql, JSON.stringify(origin), JSON.stringify(lastMatch), id, exact, prefix, suffix)
}

/** A highlight that a merge has moved, with the text that it was made on at the time. */
export interface PassedHighlight {
  id: HighlightId
  textId: TextId | null
}

/** Moves all of an article's highlights to another. */
export function passHighlights(tx: Transaction, from: ArticleId, to: ArticleId): PassedHighlight[] {
  const sql = "UPDATE highlights SET article = ? WHERE article = ? RETURNING id, origin ->> 'textId' AS textId"
  const passed = tx.db.rows<PassedHighlight>(sql, to, from)
  if (passed.length > 0) tx.highlighted.push([from, to])
  return passed
}

/**
 * Reverses `passHighlights`. A highlight since re-anchored in another text stays, as only its current article has that
 * text.
 */
export function returnHighlights(tx: Transaction, from: ArticleId, to: ArticleId, passed: PassedHighlight[]): void {
  const sql = "UPDATE highlights SET article = ? WHERE article = ? AND id = ? AND origin ->> 'textId' IS ?"
  for (const { id, textId } of passed) tx.db.run(sql, to, from, id, textId)
  if (passed.length > 0) tx.highlighted.push([from, to])
}
