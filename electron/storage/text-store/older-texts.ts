// The part of the upgrade to format 3 that reads every text. Upkeep does it in short steps, so that no launch waits.
import { postersIn } from '../../../shared/posters'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { addLinks, linkWordsOf, removeLinks } from './links'
import { fullestHtml } from './read-articles'
import { deriveFromTexts } from './write-articles'

const ARTICLES_PER_STEP = 200

/** Formats 1 and 2 wrote Homing's labels into a text, in English. */
const ENGLISH_LABEL = /(<a class="embed-card" [^<>]*>)Open on [\w.-]+(?=<\/a>)|(<summary>)Show more(?=<\/summary>)/g

/** Each table of texts, and its column that names the article. A pinned text stays as it was pinned. */
const TEXTS_IN = { feed_texts: 'id', full_texts: 'id', earlier_texts: 'article' }

/** An empty card or summary is labelled when it is read, in the user's language. */
function emptyLabels(db: Connection, ids: Uint32Array): void {
  for (const [table, article] of Object.entries(TEXTS_IN)) {
    const sql = `SELECT rowid AS row, html FROM ${table} WHERE ${article} ${AMONG} AND markup IS NULL
      AND (instr(html, '>Open on ') OR instr(html, '>Show more<'))`
    for (const { row, html } of db.rows<{ row: number; html: string }>(sql, listOf(ids))) {
      db.run(`UPDATE ${table} SET html = ? WHERE rowid = ?`, html.replace(ENGLISH_LABEL, '$1$2'), row)
    }
  }
}

/**
 * Converts the labels and indexes the links and posters of one batch of articles, newest first. Returns `false` when
 * done.
 */
export function upgradeOlderTexts(db: Connection): boolean {
  const sql = `SELECT id FROM articles INDEXED BY article_ids WHERE id <= (SELECT last_id FROM unindexed_links)
    ORDER BY id DESC LIMIT ?`
  const ids = db.ids(sql, ARTICLES_PER_STEP)
  emptyLabels(db, ids)
  for (const id of ids) {
    const html = fullestHtml(db, id)
    removeLinks(db, id)
    addLinks(db, id, linkWordsOf(html))
    if (postersIn(html).length > 0) deriveFromTexts(db, id)
  }
  if (ids[0] !== undefined) db.run('UPDATE unindexed_links SET last_id = ?', ids[0] - 1)
  return ids.length > 0
}
