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

const hasPrefix = (terms: Term[]): boolean => terms.some(({ isPrefix }) => isPrefix)

const isInIndex = (db: Connection, expression: string, id: ArticleId): boolean =>
  db.row('SELECT 1 FROM search WHERE search MATCH ? AND rowid = ?', expression, BigInt(id)) !== undefined

/** Checks the article's own text, since a prefix query for one article costs as much as for the whole index. */
function holdsTerms(db: Connection, terms: Term[], id: ArticleId): boolean {
  const { title = '', author = '' } = articleRow(db, id) ?? {}
  const columns = [title, author, readPrepared(fullestHtml(db, id)).text].map((text) => ` ${wordsOf(text).join(' ')} `)
  return terms.map(patternOf).every((pattern) => columns.some((text) => text.includes(pattern)))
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

/** Searching an id range up to this wide is faster than checking candidates one by one, unless most of them match. */
const NARROW_RANGE = 150_000
/** Searching an id range up to this wide is faster in any case. */
const VERY_NARROW_RANGE = 15_000

type Range = [least: ArticleId, most: ArticleId]

/** The range of these ids, if it is narrow. The newest articles' ids are close together, but one feed's are not. */
function narrowRangeOf(ids: ArticleId[]): Range | null {
  const sorted = Uint32Array.from(ids).sort()
  const [least = 0, most = 0] = [sorted[0], sorted.at(-1)]
  return most - least <= NARROW_RANGE ? [least, most] : null
}

function firstInRange(db: Connection, expression: string, range: Range, page: Enough): Uint32Array | null {
  const sql = `SELECT rowid AS id FROM search WHERE search MATCH ? AND rowid BETWEEN ? AND ? AND +rowid ${AMONG}`
  const hits = new Set(db.ids(sql, expression, ...range.map(BigInt), listOf(page.candidates)))
  return firstMatches(page, Infinity, (id) => hits.has(id))
}

/** Only for a search that nearly every article matches. */
const TRIES_FOR_COMMONEST_WORDS = 1.25

export function searchIndex(db: Connection, search: string, enough?: Enough): Uint32Array {
  const typed = parseQuery(search)
  const { fields, unwanted } = parseRestrictions(search)
  if (typed.length === 0 && !fields) return new Uint32Array()
  const expressionOf = (terms: Term[]): string => {
    const wanted = [matchExpression(terms), fields].filter(Boolean).join(' AND ')
    return unwanted ? `(${wanted}) NOT (${unwanted})` : wanted
  }
  const asWholeWords = expressionOf(typed.map((term) => ({ ...term, isPrefix: false })))
  const checked = new Map<ArticleId, boolean>()
  function isHit(terms: Term[], id: ArticleId): boolean {
    // A whole-word match is also a prefix match, so the article's text need not be read.
    const matches =
      checked.get(id) ??
      (isInIndex(db, asWholeWords, id) ||
        (hasPrefix(terms) && holdsTerms(db, terms, id) && !(unwanted && isInIndex(db, unwanted, id))))
    checked.set(id, matches)
    return matches
  }

  const page = fields ? undefined : enough
  // `beginsLongerWord` reads through the word's whole posting list, which for "the" takes longer than finding a page.
  const common = page && hasPrefix(typed) && firstMatches(page, TRIES_FOR_COMMONEST_WORDS, (id) => isHit(typed, id))
  if (common) return common

  const terms = typed.map((term) => ({ ...term, isPrefix: term.isPrefix && beginsLongerWord(db, term) }))
  const expression = expressionOf(terms)
  const firstOf = (within: Enough): Uint32Array | null => {
    const tryCandidates = (tries: number): Uint32Array | null => firstMatches(within, tries, (id) => isHit(terms, id))
    const range = hasPrefix(terms) ? null : narrowRangeOf(within.candidates)
    if (!range) return tryCandidates(triesPerHit(db, terms))
    const tried = range[1] - range[0] > VERY_NARROW_RANGE ? tryCandidates(MIN_TRIES) : null
    return tried ?? firstInRange(db, expression, range, within)
  }
  return (page && firstOf(page)) ?? db.ids('SELECT rowid AS id FROM search WHERE search MATCH ?', expression)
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
