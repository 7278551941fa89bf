import type { ArticleId, FeedId } from '../../../shared/model'
import { AMONG } from './articles'
import type { Database } from './database'

export interface Download {
  id: ArticleId
  feedId: FeedId
  /** Whether the post's page is wanted, or only its pictures. */
  page: boolean
  attempts: number
}

/** Later than any date, so that starred articles rank above all others. */
const STARRED_RANK = 1e15

/** The articles whose text or pictures are still to be saved. */
export class Downloads {
  constructor(private readonly database: Database) {}

  add(ids: ArticleId[], page: boolean): void {
    if (ids.length === 0) return
    this.database.run(
      `INSERT INTO downloads SELECT id, published_at + starred * ?, ?, 0, 0 FROM articles WHERE id ${AMONG} AND hidden = 0
        ON CONFLICT DO UPDATE SET rank = excluded.rank, page = page OR excluded.page, attempts = 0`,
      [STARRED_RANK, Number(page), JSON.stringify(ids)],
    )
  }

  /** The most wanted one that is due, from a feed that is not busy. A time past `horizon` means the clock went back. */
  next(now: number, horizon: number, busy: FeedId[]): Download | undefined {
    const sql = `SELECT id, feed_id, page, attempts FROM downloads INDEXED BY by_rank CROSS JOIN articles USING (id)
      WHERE (not_before <= ? OR not_before > ?) AND feed_id NOT ${AMONG} ORDER BY rank DESC LIMIT 1`
    return this.database
      .rows<[number, number, number, number]>(sql, [now, horizon, JSON.stringify(busy)])
      .map(([id, feedId, page, attempts]) => ({ id, feedId, page: page === 1, attempts }))[0]
  }

  postpone({ id, attempts }: Download, notBefore: number): void {
    this.database.run('UPDATE downloads SET attempts = ?, not_before = ? WHERE id = ?', [attempts, notBefore, id])
  }

  /** It stays if its page has been asked for meanwhile. */
  finish({ id, page }: Download): void {
    this.database.run('DELETE FROM downloads WHERE id = ? AND page <= ?', [id, Number(page)])
  }

  counts(now: number): { waiting: number; postponed: number } {
    const [waiting = 0] = this.database.column('SELECT count(*) FROM downloads')
    const [postponed = 0] = this.database.column('SELECT count(*) FROM downloads WHERE not_before > ?', [now])
    return { waiting, postponed }
  }
}
