import type { ArticleId } from '../../../shared/model'
import { readPrepared } from '../../markup/read-prepared'
import { spaceWords, wordsOf } from '../../text/words'
import { AMONG, type Connection, listOf } from '../sqlite/connection'
import type { Enough } from './model'
import { matchExpression, parseQuery, parseRestrictions, patternOf, rankingExpression, type Term } from './query'
import { articleRow, fullestHtml } from './read-articles'

export interface Searchable {
  title: string
  author: string
  text: string
}

export function addToIndex(db: Connection, id: ArticleId, { title, author, text }: Searchable): void {
  const columns = [title, author, text].map(spaceWords)
  db.run('INSERT INTO search (rowid, title, author, text) VALUES (?, ?, ?, ?)', BigInt(id), ...columns)
}

export function removeFromIndex(db: Connection, id: ArticleId): void {
  db.run('DELETE FROM search WHERE rowid = ?', BigInt(id))
}

const PAGES_PER_STEP = 250

/**
 * Merges some of the index's segments, and returns whether there were any to merge. Writes leave many segments in order
 * to stay fast, but a search has to seek in each one.
 */
export function compactIndex(db: Connection): boolean {
  const before = db.number('SELECT total_changes()')
  db.run("INSERT INTO search (search, rank) VALUES ('merge', ?)", BigInt(PAGES_PER_STEP))
  // The command itself counts as one change.
  return db.number('SELECT total_changes()') - before > 1
}

/** Whether a prefix search is needed. FTS5 copies every posting list for one, even if only one word has the prefix. */
function beginsLongerWord(db: Connection, { words }: Term): boolean {
  db.run("CREATE VIRTUAL TABLE IF NOT EXISTS temp.words USING fts5vocab (main, search, 'instance')")
  const word = words.at(-1) ?? ''
  return (
    db.rows('SELECT 1 FROM temp.words WHERE term >= ? AND term <= ? LIMIT 1', `${word}0`, `${word}\u{10ffff}`).length >
    0
  )
}

const isInIndex = (db: Connection, expression: string, id: ArticleId): boolean =>
  db.row('SELECT 1 FROM search WHERE search MATCH ? AND rowid = ?', expression, BigInt(id)) !== undefined

/** Checks the article's own text, since a prefix query for one article costs as much as for the whole index. */
function holdsTerms(db: Connection, terms: Term[], id: ArticleId): boolean {
  const { title = '', author = '' } = articleRow(db, id) ?? {}
  const columns = [title, author, readPrepared(fullestHtml(db, id)).text].map((text) => ` ${wordsOf(text).join(' ')} `)
  return terms.map(patternOf).every((pattern) => columns.some((text) => text.includes(pattern)))
}

/** A search as the index is asked it. */
interface Query {
  /** As typed, so a term may be a prefix that no longer word begins with. */
  terms: Term[]
  unwanted: string
  wholeWords: string
  /** The full expression, which is `wholeWords` unless a prefix matters. Finding that out reads the index. */
  expression(): string
}

function queryOf(db: Connection, terms: Term[], fields: string, unwanted: string): Query {
  function expressionWith(isPrefix: (term: Term) => boolean): string {
    const words = matchExpression(terms.map((term) => ({ ...term, isPrefix: isPrefix(term) })))
    const wanted = [words, fields].filter(Boolean).join(' AND ')
    return unwanted ? `(${wanted}) NOT (${unwanted})` : wanted
  }
  let full: string | undefined
  const expression = (): string => (full ??= expressionWith((term) => term.isPrefix && beginsLongerWord(db, term)))
  return { terms, unwanted, wholeWords: expressionWith(() => false), expression }
}

const MIN_TRIES = 2

/**
 * How many articles may be checked for each hit before searching the whole index becomes faster. That search grows with
 * the library, and costs about three times as much for anything but a single word.
 */
function triesPerHit(db: Connection, terms: Term[]): number {
  const isOneWord = terms.length === 1 && terms[0]?.words.length === 1
  return Math.max(MIN_TRIES, db.number('SELECT max(id) FROM articles') / (isOneWord ? 180_000 : 60_000))
}

function firstMatches(
  { candidates, count }: Enough,
  tries: number,
  isHit: (id: ArticleId) => boolean,
): Uint32Array | null {
  const hits: ArticleId[] = []
  for (const [tried, id] of candidates.entries()) {
    if (tried > (hits.length + 3) * tries) break
    if (isHit(id) && hits.push(id) === count) return Uint32Array.from(hits).sort()
  }
  return null
}

/** Searching an id range up to this wide is faster than looking the candidates up one by one. */
const NARROW_RANGE = 150_000

/** The first page of matches, or `null` if it takes a search of the whole index to find. */
function firstPage(db: Connection, query: Query, page: Enough): Uint32Array | null {
  const { terms, unwanted, wholeWords } = query
  const hasPrefix = (): boolean => query.expression() !== wholeWords
  // Asked only after a miss, because `beginsLongerWord` takes longest for words such as "the" that nearly never miss.
  const matchesByPrefix = (id: ArticleId): boolean =>
    hasPrefix() && holdsTerms(db, terms, id) && !(unwanted && isInIndex(db, unwanted, id))
  const tries = triesPerHit(db, terms)

  // The newest articles' ids are close together, but one feed's are not.
  const sorted = Uint32Array.from(page.candidates).sort()
  const [least = 0, most = 0] = [sorted[0], sorted.at(-1)]
  if (most - least > NARROW_RANGE)
    return firstMatches(page, tries, (id) => isInIndex(db, wholeWords, id) || matchesByPrefix(id))

  function inRange(expression: string): Set<ArticleId> {
    const sql = `SELECT rowid AS id FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ? AND +rowid ${AMONG}`
    return new Set(db.ids(sql, expression, BigInt(least), BigInt(most), listOf(sorted)))
  }
  const whole = inRange(wholeWords)
  const found = firstMatches(page, tries, (id) => whole.has(id) || matchesByPrefix(id))
  if (found || whole.size < page.count) return found
  const all = hasPrefix() ? inRange(query.expression()) : whole
  return firstMatches(page, Infinity, (id) => all.has(id))
}

export function searchIndex(db: Connection, search: string, enough?: Enough): Uint32Array {
  const terms = parseQuery(search)
  const { fields, unwanted } = parseRestrictions(search)
  if (terms.length === 0 && !fields) return new Uint32Array()
  const query = queryOf(db, terms, fields, unwanted)
  const first = enough && !fields ? firstPage(db, query, enough) : null
  return first ?? db.ids('SELECT rowid AS id FROM search WHERE search MATCH ?', query.expression())
}

export function ruledOut(db: Connection, search: string): Uint32Array {
  const { unwanted } = parseRestrictions(search)
  return unwanted ? db.ids('SELECT rowid AS id FROM search WHERE search MATCH ?', unwanted) : new Uint32Array()
}

/** How much a word counts in the text, the title and the author's name. */
const WEIGHTS = '1, 8, 2'

/** The BM25 score of each of `ids`, in that order. Higher is better, and 0 is an article with none of the words. */
export function scoresFor(db: Connection, search: string, ids: ArticleId[]): number[] {
  const expression = rankingExpression(search)
  const sorted = Uint32Array.from(ids).sort()
  const sql = `SELECT rowid AS id, -bm25(search, ${WEIGHTS}) AS score FROM search
    WHERE search MATCH ? AND rowid BETWEEN ? AND ? AND +rowid ${AMONG}`
  const range = [sorted[0] ?? 0, sorted.at(-1) ?? 0].map(BigInt)
  const rows = expression ? db.rows<{ id: ArticleId; score: number }>(sql, expression, ...range, listOf(ids)) : []
  const scores = new Map(rows.map(({ id, score }) => [id, score]))
  return ids.map((id) => scores.get(id) ?? 0)
}

/**
 * The articles among `ids` that contain `terms` and meet the search's operators. Its other words matched their notes.
 */
export function searchRest(db: Connection, search: string, terms: Term[], ids: ArticleId[]): ArticleId[] {
  const { fields, unwanted } = parseRestrictions(search)
  const matching = (expression: string): Set<ArticleId> =>
    new Set(db.ids(`SELECT rowid AS id FROM search WHERE search MATCH ? AND +rowid ${AMONG}`, expression, listOf(ids)))
  const wanted = [matchExpression(terms), fields].filter(Boolean).join(' AND ')
  const [found, ruledOut] = [wanted ? matching(wanted) : null, unwanted ? matching(unwanted) : null]
  return ids.filter((id) => (found?.has(id) ?? true) && !ruledOut?.has(id))
}
