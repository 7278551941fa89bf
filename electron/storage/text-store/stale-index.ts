import { readPrepared } from '../../markup/read-prepared'
import type { Connection } from '../sqlite/connection'
import { articleRow, fullestHtml } from './read-articles'
import { addToIndex, removeFromIndex } from './search-index'

const ARTICLES_PER_STEP = 100

/** Formats 1 and 2 indexed this script's letters and digits as they were typed. */
const ARABIC_SCRIPT = /\p{scx=Arabic}/u

function indexHasArabicScript(db: Connection): boolean {
  db.run("CREATE VIRTUAL TABLE IF NOT EXISTS temp.words USING fts5vocab (main, search, 'instance')")
  return db.rows('SELECT 1 FROM temp.words WHERE term >= ? AND term <= ? LIMIT 1', '\u0600', '\u0700').length > 0
}

/**
 * Reindexes one batch of articles whose words an earlier format folded differently, newest first. Returns whether there
 * may be more. Most libraries have no Arabic script, and finish at the first step.
 */
export function refoldIndex(db: Connection): boolean {
  const lastId = db.number('SELECT last_id FROM stale_index')
  if (lastId === 0) return false
  const sql = 'SELECT id FROM articles INDEXED BY article_ids WHERE id <= ? ORDER BY id DESC LIMIT ?'
  const ids = indexHasArabicScript(db) ? db.column<number>(sql, lastId, ARTICLES_PER_STEP).toReversed() : []
  const stale = ids.flatMap((id) => {
    const { title = '', author = '' } = articleRow(db, id) ?? {}
    const html = fullestHtml(db, id)
    return [title, author, html].some((text) => ARABIC_SCRIPT.test(text)) ? [{ id, title, author, html }] : []
  })
  // Two separate passes in ascending order, since FTS5 writes a segment whenever an id is not above the previous one.
  for (const { id } of stale) removeFromIndex(db, id)
  for (const { id, title, author, html } of stale) addToIndex(db, id, { title, author, text: readPrepared(html).text })
  db.run('UPDATE stale_index SET last_id = ?', (ids[0] ?? 1) - 1)
  return ids.length > 0
}
