// A text never changes: its id is a hash of its safe HTML. An article's current texts are the rows with its id in
// `feed_texts` and `full_texts`. An edit moves the text that it replaces to `earlier_texts`, which holds a few, and
// `pinned_texts` holds a copy of each text that something points at.
import { hash } from 'node:crypto'
import type { SQLInputValue } from 'node:sqlite'
import type { ArticleId, TextId, TextVersion } from '../../../shared/model'
import type { PreparedText } from '../../markup/model'
import { REWRITER_VERSION } from '../../markup/rewriter-version'
import type { Connection } from '../sqlite/connection'

export interface TextRow {
  /** The address of the feed or page that gave it. */
  source: string
  words: number
  html: string
  /** The version of the rewriter that made `html` from `markup`. */
  rewriter: number | null
  /** The source's own markup, compressed; `null` where it is not known. */
  markup: Uint8Array | null
}

const COLUMNS = 'source, words, html, rewriter, markup'
const valuesOf = (text: TextRow): SQLInputValue[] => [text.source, text.words, text.html, text.rewriter, text.markup]

export const textIdOf = (html: string): TextId => hash('sha256', html, 'base64url').slice(0, 22)

export const rowOf = ({ html, words, markup }: Omit<PreparedText, 'text'>, source: string): TextRow => ({
  source,
  words,
  html,
  rewriter: markup ? REWRITER_VERSION : null,
  markup: markup ?? null,
})

export const currentText = (db: Connection, id: ArticleId, version: TextVersion): TextRow | undefined =>
  db.row(`SELECT ${COLUMNS} FROM ${version}_texts WHERE id = ?`, id)

/** Quicker than `setCurrentText`, since SQLite keeps a second journal for a statement that may replace a row. */
export function addFirstText(db: Connection, id: ArticleId, text: TextRow): void {
  db.run(`INSERT INTO feed_texts (id, ${COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)`, id, ...valuesOf(text))
}

export function setCurrentText(db: Connection, id: ArticleId, version: TextVersion, text: TextRow): void {
  db.run(`INSERT OR REPLACE INTO ${version}_texts (id, ${COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)`, id, ...valuesOf(text))
}

/** Latest first. */
export const earlierTexts = (db: Connection, id: ArticleId): TextRow[] =>
  db.rows(`SELECT ${COLUMNS} FROM earlier_texts WHERE article = ? ORDER BY rowid DESC`, id)

/**
 * How many replaced texts are kept, besides the first. A post that changes at every poll would otherwise grow forever.
 */
const LATEST_EARLIER_TEXTS = 5

export function keepAsEarlier(db: Connection, id: ArticleId, text: TextRow): void {
  db.run('DELETE FROM earlier_texts WHERE article = ? AND html = ?', id, text.html)
  db.run(`INSERT INTO earlier_texts (article, ${COLUMNS}) VALUES (?, ?, ?, ?, ?, ?)`, id, ...valuesOf(text))
  const rows = db.column<number>('SELECT rowid FROM earlier_texts WHERE article = ? ORDER BY rowid', id)
  for (const row of rows.slice(1, -LATEST_EARLIER_TEXTS)) db.run('DELETE FROM earlier_texts WHERE rowid = ?', row)
}

export const pinnedTexts = (db: Connection, id: ArticleId): TextRow[] =>
  db.rows(`SELECT ${COLUMNS} FROM pinned_texts WHERE article = ?`, id)

/** Any text that an article has, whether current, earlier or pinned. */
export function findText(db: Connection, id: ArticleId, textId: TextId): TextRow | undefined {
  const isWanted = (text: TextRow | undefined): boolean => text !== undefined && textIdOf(text.html) === textId
  return (
    db.row(`SELECT ${COLUMNS} FROM pinned_texts WHERE article = ? AND text_id = ?`, id, textId) ??
    [currentText(db, id, 'full'), currentText(db, id, 'feed')].find(isWanted) ??
    earlierTexts(db, id).find(isWanted)
  )
}

export function pin(db: Connection, id: ArticleId, text: TextRow): void {
  const sql = `INSERT OR IGNORE INTO pinned_texts (article, text_id, ${COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)`
  db.run(sql, id, textIdOf(text.html), ...valuesOf(text))
}

export function removeTexts(db: Connection, id: ArticleId): void {
  for (const table of ['feed_texts', 'full_texts', 'outdated_texts', 'partial_texts'])
    db.run(`DELETE FROM ${table} WHERE id = ?`, id)
  for (const table of ['earlier_texts', 'pinned_texts']) db.run(`DELETE FROM ${table} WHERE article = ?`, id)
}
