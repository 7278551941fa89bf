import type { ArticleId } from '../../../shared/model'
import { spaceWords } from '../../article/words'
import type { Connection } from './connection'
import { matchExpression, parseQuery, type Term } from './query'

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

/** Below this many articles, any prefix is quick. */
const LARGE_LIBRARY = 10_000

/** Growing "the" into every word that begins so costs ten times as much, and adds next to nothing. */
function isCommonWord(db: Connection, term: Term): boolean {
  if (term.words.join(' ').length > 3) return false
  const half = Math.ceil(db.number('SELECT count(*) FROM articles') / 2)
  if (half * 2 < LARGE_LIBRARY) return false
  const whole = matchExpression([{ ...term, isPrefix: false }])
  return db.rows('SELECT 1 FROM search WHERE search MATCH ? LIMIT 1 OFFSET ?', whole, half).length > 0
}

export function searchIndex(db: Connection, search: string): Uint32Array {
  const terms = parseQuery(search).map((term) => ({ ...term, isPrefix: term.isPrefix && !isCommonWord(db, term) }))
  if (terms.length === 0) return new Uint32Array()
  return db.ids('SELECT rowid AS id FROM search WHERE search MATCH ?', matchExpression(terms))
}
