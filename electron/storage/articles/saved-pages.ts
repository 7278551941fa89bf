import type { ArticleId } from '../../../shared/model'
import type { Words } from '../../../shared/translate'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import { addAddresses } from './addresses'
import { queueKeptDownloads } from './downloads'
import { changeKeepMark, type KeepMark, putOnLaterAsOf, setKeepMark } from './keep-marks'
import { inView, recomputeKept, setMarks } from './marks'
import { type Media, mediaOf, updateMedia } from './media'
import { linkTwins } from './merges'
import { type PostSite, postAddress } from './standalone'
import { addTag, removeTag } from './tags'
import type { Transaction } from './transaction'

/** The move id used in `merged` when two saved addresses lead to one page. No real move has this id. */
export const NO_MOVE = 0

export interface PageToKeep {
  id: ArticleId
  savedAt: number
  later: boolean
  /** The same address over http, if the user typed no scheme. */
  fallbackUrl: string | null
  /** Set where the user typed the address, which may then be a private one. */
  trustedSource: string | null
  /** It is a subscription's post that only links to the page, so its text is not the page's. */
  isLinkPost: boolean
}

export interface SavedRecord {
  savedAt: number
  fallbackUrl: string | null
  /** Why the last attempt to fetch it failed. */
  problem: Words | null
}

/** Returns the pages that were not saved before. The others keep their date, and stay on or off Later. */
export function keepPages(tx: Transaction, pages: PageToKeep[]): ArticleId[] {
  const { db } = tx
  const linkPosts = pages.flatMap(({ id, isLinkPost }) => (isLinkPost ? id : []))
  db.run(`UPDATE headers SET excerpt = 1 WHERE id ${AMONG}`, listOf(linkPosts))
  const added = setKeepMark(
    tx,
    pages.map(({ id }) => id),
    'saved',
    true,
  )
  const isNew = new Set(added)
  const later = pages.flatMap((page) => (page.later && isNew.has(page.id) ? { id: page.id, at: page.savedAt } : []))
  for (const { id, savedAt, fallbackUrl, trustedSource } of pages) {
    const sql = 'INSERT OR REPLACE INTO saved_pages VALUES (?, ?, ?, NULL, 0)'
    if (isNew.delete(id)) db.run(sql, id, Math.round(savedAt), fallbackUrl)
    if (trustedSource) db.run('UPDATE standalone SET source = ? WHERE id = ?', trustedSource, id)
  }
  putOnLaterAsOf(tx, later)
  return added
}

const wordsFrom = (json: string | null): Words | null => (json === null ? null : (JSON.parse(json) as Words))

export function savedRecord(db: Connection, id: ArticleId): SavedRecord | undefined {
  const sql = `SELECT saved_at AS savedAt, fallback_url AS fallbackUrl, problem FROM saved_pages
    JOIN articles ON id = article WHERE article = ? AND saved`
  const row = db.row<Omit<SavedRecord, 'problem'> & { problem: string | null }>(sql, id)
  return row && { ...row, problem: wordsFrom(row.problem) }
}

/** The save dates of the saved articles among `ids`. */
export const savedDates = (db: Connection, ids: ArticleId[]): { id: ArticleId; savedAt: number }[] =>
  db.rows(
    `SELECT id, saved_at AS savedAt FROM articles JOIN saved_pages ON id = article WHERE id ${AMONG} AND saved`,
    listOf(ids),
  )

/** Pass `null` as the problem once the page has been fetched. */
export function noteFetchProblem({ db }: Transaction, id: ArticleId, problem: Words | null, isRefused = false): void {
  const sql = 'UPDATE saved_pages SET problem = ?, refused = ? WHERE article = ?'
  db.run(sql, problem === null ? null : JSON.stringify(problem), Number(isRefused), id)
}

interface FailedRow {
  id: ArticleId
  url: string
  title: string
  savedAt: number
  problem: Words
  isDead: boolean
}

/** The saved pages whose last attempt failed, the latest saved first. */
export function failedPages(db: Connection): FailedRow[] {
  const sql = `SELECT id, url, title, saved_at AS savedAt, problem,
      refused OR EXISTS (SELECT 1 FROM downloads WHERE downloads.id = article AND dormant) AS isDead
    FROM saved_pages JOIN articles ON articles.id = article JOIN headers USING (id)
    WHERE problem IS NOT NULL AND saved AND excerpt ORDER BY saved_at DESC, id DESC`
  return db
    .rows<Omit<FailedRow, 'problem' | 'isDead'> & { problem: string; isDead: number }>(sql)
    .map((row) => ({ ...row, problem: JSON.parse(row.problem) as Words, isDead: row.isDead === 1 }))
}

/** The metadata read from a fetched page. */
export interface PageHeader {
  url: string
  title: string
  date: number | null
  site: PostSite
}

/**
 * Call before article `id` changes address. If the old address was a site's front page, it will lead to `successor`.
 */
function noteFrontPage(db: Connection, id: ArticleId, successor: ArticleId): void {
  const sql = `INSERT OR REPLACE INTO former_front_pages SELECT address, ? FROM standalone WHERE id = ? AND address NOT LIKE '%/%'`
  db.run(sql, successor, id)
}

export function describePage(tx: Transaction, id: ArticleId, { url, title, date, site }: PageHeader): void {
  const { db } = tx
  noteFrontPage(db, id, id)
  db.run('UPDATE headers SET url = ?, title = ?, date = coalesce(?, date) WHERE id = ?', url, title, date, id)
  addAddresses(db, [{ id, url, guid: null }])
  const sql = 'UPDATE standalone SET address = ?, site_title = ?, homepage = ?, source = ? WHERE id = ?'
  db.run(sql, postAddress(url), site.title, site.homepage, site.source, id)
  if (date !== null && date <= tx.now) db.run('UPDATE articles SET published_at = ? WHERE id = ?', Math.round(date), id)
}

/** Hides a saved page that turned out to duplicate another article, which inherits its marks, tags and highlights. */
export function mergeDuplicate(tx: Transaction, twin: ArticleId, survivor: ArticleId): void {
  const { db } = tx
  const wasStarred = db.number('SELECT starred FROM articles WHERE id = ?', twin) === 1
  linkTwins(tx, NO_MOVE, [{ twin, survivor }])
  if (wasStarred) setMarks(tx, { ids: [survivor], starred: true, origin: 'reader' })
  setMarks(tx, { ids: [twin], starred: false, origin: 'merge' })
  db.run('INSERT OR IGNORE INTO addresses SELECT key, ?, host FROM addresses WHERE article = ?', survivor, twin)
  noteFrontPage(db, twin, survivor)
  db.run('DELETE FROM standalone WHERE id = ?', twin)
  tx.regroup('twin = 1', 'id = ?', twin)
  queueKeptDownloads(tx, [survivor])
}

/** What `deletePages` removed, for Undo. */
export interface DeletedPages {
  marks: Record<KeepMark | 'starred', ArticleId[]>
  tags: { article: ArticleId; tag: number }[]
  files: (Media & { article: ArticleId })[]
}

const articlesWithFiles = (files: DeletedPages['files']): ArticleId[] =>
  files.flatMap(({ article, file }) => (file === null ? [] : article))

/**
 * A standalone page loses everything that keeps it, and upkeep removes it a week later. A subscription's post stays in
 * its feed, with its star and tags.
 */
export function deletePages(tx: Transaction, named: ArticleId[]): DeletedPages {
  const { db } = tx
  const saved = setKeepMark(tx, JSON.parse(inView(db, named)) as ArticleId[], 'saved', false)
  const later = setKeepMark(tx, saved, 'later', false)
  const withoutFeed = db.column<ArticleId>(`SELECT id FROM articles WHERE id ${AMONG} AND feed_gone`, listOf(saved))
  const list = listOf(withoutFeed)
  const starred = db.column<ArticleId>(`SELECT id FROM articles WHERE id ${AMONG} AND starred`, list)
  const tags = db.rows<DeletedPages['tags'][number]>(`SELECT article, tag FROM tags WHERE article ${AMONG}`, list)
  const files = withoutFeed.flatMap((article) => mediaOf(db, article).map((media) => ({ ...media, article })))
  setMarks(tx, { ids: starred, starred: false, origin: 'reader' })
  for (const tag of new Set(tags.map((each) => each.tag))) removeTag(tx, tag, withoutFeed)
  db.run(`DELETE FROM media WHERE article ${AMONG}`, list)
  // A page that was only a file has to be fetched afresh if it is saved again.
  db.run(`UPDATE headers SET excerpt = 1 WHERE id ${AMONG} AND words = 0`, listOf(articlesWithFiles(files)))
  recomputeKept(tx, withoutFeed)
  return { marks: { saved, later, starred }, tags, files }
}

export function restorePages(tx: Transaction, { marks, tags, files }: DeletedPages): void {
  tx.db.run(`UPDATE headers SET excerpt = 0 WHERE id ${AMONG} AND words = 0`, listOf(articlesWithFiles(files)))
  setKeepMark(tx, marks.saved, 'saved', true)
  // Unlike `setKeepMark`, this keeps each article's former position on Later.
  changeKeepMark(tx, inView(tx.db, marks.later), 'later', true)
  setMarks(tx, { ids: marks.starred, starred: true, origin: 'reader' })
  for (const { article, tag } of tags) addTag(tx, tag, [article])
  for (const { article, ...media } of files) updateMedia(tx, article, media.url, media)
}
