import type { ArticleId, FeedId } from '../../../shared/model'
import { AMONG } from './articles'
import type { Database } from './database'
import type { Value } from './sql'

/** A place in the order of articles. */
export type Position = [publishedAt: number, id: ArticleId]

export interface Selection {
  feedIds?: FeedId[] | undefined
  unread?: boolean
  starred?: boolean
  since?: number | undefined
  /** In ascending order. */
  among?: Uint32Array | undefined
  arrivedBy?: number
  before?: Position | undefined
  after?: Position | undefined
}

export interface Listed {
  id: ArticleId
  feedId: FeedId
  title: string
  url: string | null
  publishedAt: number
  read: boolean
  starred: boolean
}

type Row = [number, number, string, string | null, number, number, number]

const ORDERS = { newest: 'ORDER BY published_at DESC, id DESC', oldest: 'ORDER BY published_at, id' }
const COLUMNS = 'id, feed_id, title, url, published_at, read_at, starred'

/** Up to this many matches are looked up and sorted; more are met soon enough by walking an index in order. */
const FEW_MATCHES = 2000

const toListed = ([id, feedId, title, url, publishedAt, readAt, starred]: Row): Listed => {
  return { id, feedId, title, url, publishedAt, read: readAt > 0, starred: starred === 1 }
}

function indexFor({ feedIds, unread, starred }: Selection): string {
  if (starred) return 'starred_by_time'
  if (feedIds) return unread ? 'unread_by_feed' : 'by_feed'
  return unread ? 'unread_by_time' : 'by_time'
}

function query(selection: Selection): { from: string; values: (Value | Uint8Array)[] } {
  const { feedIds, unread, starred, since, among, arrivedBy, before, after } = selection
  const conditions = ['hidden = 0']
  const values: (Value | Uint8Array)[] = []
  const where = (condition: string, ...given: (Value | Uint8Array)[]): void => {
    conditions.push(condition)
    values.push(...given)
  }
  if (feedIds?.length === 1) where('feed_id = ?', ...feedIds)
  else if (feedIds) where(`feed_id ${AMONG}`, JSON.stringify(feedIds))
  if (unread) where('read_at = 0')
  if (starred) where('starred = 1')
  if (since !== undefined) where('published_at >= ?', since)
  if (arrivedBy !== undefined) where('arrival <= ?', arrivedBy)
  if (before) where('(published_at, id) < (?, ?)', ...before)
  if (after) where('(published_at, id) > (?, ?)', ...after)

  const few = among && among.length <= FEW_MATCHES
  if (few) where(`id ${AMONG}`, `[${among.join(',')}]`)
  else if (among) {
    const flags = new Uint8Array((among.at(-1) ?? 0) + 1)
    among.forEach((id) => (flags[id] = 1))
    where("substr(?, id + 1, 1) = x'01'", flags)
  }
  const index = few ? 'NOT INDEXED' : `INDEXED BY ${indexFor(selection)}`
  return { from: `FROM articles ${index} WHERE ${conditions.join(' AND ')}`, values }
}

/** Lists and counts the articles that are in view. Each query names its index, so that none grows with the library. */
export class Timeline {
  constructor(private readonly database: Database) {}

  page(selection: Selection, order: keyof typeof ORDERS, limit: number): Listed[] {
    const { from, values } = query(selection)
    const sorted = ORDERS[order]
    const sql = `SELECT ${COLUMNS} FROM (SELECT * ${from} ${sorted} LIMIT ?) JOIN headers USING (id) ${sorted}`
    return this.database.rows<Row>(sql, [...values, limit]).map(toListed)
  }

  firstIds(selection: Selection, order: keyof typeof ORDERS, limit: number): ArticleId[] {
    const { from, values } = query(selection)
    return this.database.column(`SELECT id ${from} ${ORDERS[order]} LIMIT ?`, [...values, limit])
  }

  /** In view or not. */
  one(id: ArticleId): Listed | undefined {
    const sql = `SELECT ${COLUMNS} FROM articles JOIN headers USING (id) WHERE id = ?`
    return this.database.rows<Row>(sql, [id]).map(toListed)[0]
  }

  ids(selection: Selection): ArticleId[] {
    const { from, values } = query(selection)
    const [list] = this.database.column<string>(`SELECT json_group_array(id) ${from}`, values)
    return (JSON.parse(list ?? '[]') as ArticleId[]).toSorted((a, b) => a - b)
  }

  count(selection: Selection): number {
    const { from, values } = query(selection)
    return this.database.column(`SELECT count(*) ${from}`, values)[0] ?? 0
  }
}
