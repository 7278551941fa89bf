// What Homing has written to the notes folder. Comparing it with the highlights shows what is still to be written, so
// there is no queue that a crash could lose.
import type { HighlightId } from '../../../shared/highlights'
import type { ArticleId } from '../../../shared/model'
import { AMONG, type Connection } from '../sqlite/connection'
import { copyInView } from './marks'
import type { Transaction } from './transaction'

export interface WrittenHighlight {
  id: HighlightId
  articleId: ArticleId
  /** The file's path below the folder, the id in its front matter, and the lines that Homing began it with. */
  path: string
  fileId: string
  head: string
  /** The highlight as it was then. */
  exact: string
  note: string
  /** The same, as the Markdown that was written. */
  quoteText: string
  noteText: string
  /**
   * 1 once the user has deleted the highlight. A highlight that is only missing, as after a repair, stays in its file.
   */
  deleted: number
}

/** The articles whose highlights differ from what was last written to the folder. */
export const articlesToWrite = (db: Connection, folder: string): ArticleId[] =>
  db.column(
    `SELECT article FROM highlights WHERE NOT EXISTS (SELECT 1 FROM written_highlights AS written
      WHERE written.id = highlights.id AND folder = ?1 AND (written.exact, written.note) = (highlights.exact, highlights.note))
    UNION SELECT article FROM written_highlights WHERE deleted AND folder = ?1`,
    folder,
  )

/** The records for an article's highlights, including those that a merge has moved and those that were deleted. */
export const writtenOf = (db: Connection, folder: string, id: ArticleId): WrittenHighlight[] =>
  db.rows(
    `SELECT id, article AS articleId, path, file_id AS fileId, head, exact, note, quote_text AS quoteText,
      note_text AS noteText, deleted FROM written_highlights WHERE folder = ?1 AND id IN (
        SELECT id FROM highlights WHERE article = ?3 UNION SELECT id FROM written_highlights WHERE deleted AND article = ?2
      ) ORDER BY rowid`,
    folder,
    id,
    copyInView(db, id),
  )

export function recordWritten(
  { db }: Transaction,
  folder: string,
  written: WrittenHighlight[],
  removed: HighlightId[],
): void {
  db.run(`DELETE FROM written_highlights WHERE folder = ? AND id ${AMONG}`, folder, JSON.stringify(removed))
  // It may have been deleted while its file was being written.
  const sql = `INSERT OR REPLACE INTO written_highlights
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, NOT EXISTS (SELECT 1 FROM highlights WHERE id = ?1))`
  for (const { id, articleId, path, fileId, head, exact, note, quoteText, noteText } of written)
    db.run(sql, id, folder, articleId, path, fileId, head, exact, note, quoteText, noteText)
}

/**
 * Marks every highlight in the folder as due to be checked and rewritten, by blanking its recorded quote. The rest of
 * each record stays, since it identifies the file and the lines that Homing wrote.
 */
export const forgetWritten = ({ db }: Transaction, folder: string): void =>
  void db.run("UPDATE written_highlights SET exact = '' WHERE folder = ?", folder)
