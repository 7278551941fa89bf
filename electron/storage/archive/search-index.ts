import type { ArticleId } from '../../../shared/model'
import { spaceWords } from '../../article/words'
import type { Connection } from './connection'
import { matchExpression, parseQuery } from './query'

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

export function searchIndex(db: Connection, search: string): Uint32Array {
  const terms = parseQuery(search)
  if (terms.length === 0) return new Uint32Array()
  return db.ids('SELECT rowid AS id FROM search WHERE search MATCH ?', matchExpression(terms))
}
