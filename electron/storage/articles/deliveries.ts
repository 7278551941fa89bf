import { type ArticleId, type FeedId, NO_FEED } from '../../../shared/model'
import { DAY } from '../../../shared/time'
import { AMONG, listOf } from '../sqlite/connection'
import { type DownloadRequest, queueDownloads } from './downloads'
import { type Header, putHeaders } from './headers'
import { markReadIfStoryRead, READ_FOR_AGE } from './marks'
import { applyRuleEffects, type RuleEffects } from './rule-work'
import { adopt, type PostSite, putSites } from './standalone'
import { joinStories } from './stories'
import { counter, raise, type Transaction } from './transaction'

export interface NewArticle extends Header {
  /** An old post, which is stored as read. */
  isHistory: boolean
  /** It is read only for its age, and not by the word of a file, a server or a rule. */
  isReadForAge?: boolean
  /** Its sort time, if it has no date. */
  sortsAt?: number
  byRules: RuleEffects
  /** Set for a standalone article. */
  site?: PostSite
}

export interface StoredDelivery {
  feedId: FeedId
  added: NewArticle[]
  revised: Header[]
  /** Standalone articles that become the feed's. */
  adopted: ArticleId[]
  downloads: DownloadRequest[]
}

/** A post with no date, or a future one, is sorted by when it was first seen. */
function sortTimeOf({ now, isClockBehind }: Transaction, date: number | null): number {
  return Math.round(isClockBehind ? (date ?? now) : Math.min(date ?? now, now))
}

/** The sort time for undated old posts, such as the About page that Hugo lists: just before the feed's oldest post. */
function beforeOldest({ db }: Transaction, feedId: FeedId, added: NewArticle[]): number | null {
  const [stored] = db.column<number | null>('SELECT min(published_at) FROM articles WHERE feed_id = ?', feedId)
  const oldest = added.reduce((least, { date }) => Math.min(least, date ?? Infinity), stored ?? Infinity)
  return Number.isFinite(oldest) ? oldest - 1 : null
}

/** Records the newest publication date seen. A clock that reads much earlier than that is taken to be wrong. */
function recordNewestDate({ db, clockTime, isClockBehind }: Transaction, added: NewArticle[]): void {
  const dates = added.flatMap(({ date }) => date ?? [])
  const newest = dates.reduce((most, date) => (date <= clockTime ? Math.max(most, date) : most), 0)
  const isFresh = newest > clockTime - 2 * DAY && dates.every((date) => date <= clockTime + DAY)
  // New posts dated in the last two days confirm the clock, so the recorded date was the wrong one.
  if (isClockBehind && isFresh && added.some(({ isHistory }) => !isHistory)) {
    db.run("DELETE FROM counters WHERE name = 'newest_date'")
  }
  // If no post has a date, the time of the first delivery is used.
  raise(db, 'newest_date', dates.length === 0 && counter(db, 'newest_date') === 0 ? clockTime : newest)
}

/** Stores the headers of one batch. Returns the sort time of the feed's newest post. */
export function addDelivery(tx: Transaction, delivery: StoredDelivery): number | null {
  const { feedId, added, revised, adopted, downloads } = delivery
  const { db } = tx
  if (feedId === NO_FEED) putSites(tx, added)
  adopt(tx, feedId, adopted)
  putHeaders(tx, feedId, [...added, ...revised])
  // An adopted page was sorted by when it was saved, if it had no date. The feed may now give one.
  const isAdopted = new Set(adopted)
  for (const { id, date } of revised)
    if (date !== null && isAdopted.has(id))
      db.run('UPDATE articles SET published_at = ? WHERE id = ?', sortTimeOf(tx, date), id)
  // A post that an undone move took away is the feed's own after all, if the feed lists it.
  const listed = revised.flatMap(({ id, withdrawn }) => (withdrawn ? [] : [id]))
  if (listed.length > 0 && feedId !== NO_FEED) tx.regroup('disowned = 0', `id ${AMONG} AND disowned`, listOf(listed))
  if (added.length > 0) {
    const arrival = raise(db, 'arrivals')
    const gone = db.number('SELECT gone FROM feeds WHERE id = ?', feedId)
    const sql =
      'INSERT INTO articles (id, feed_id, published_at, arrival, read_at, feed_gone, never_opened, marked_by) VALUES (?, ?, ?, ?, ?, ?, ?, ?)'
    const past = beforeOldest(tx, feedId, added)
    for (const { id, date, sortsAt, isHistory, isReadForAge } of added) {
      db.run(
        sql,
        id,
        feedId,
        sortTimeOf(tx, date ?? sortsAt ?? (isHistory ? past : null)),
        arrival,
        isHistory ? tx.readTime : 0,
        gone,
        Number(isHistory),
        isReadForAge ? READ_FOR_AGE : 0,
      )
    }
    recordNewestDate(tx, added)
    raise(db, 'articles', added.at(-1)?.id ?? 0)
    tx.touch('counts', [feedId])
    markReadIfStoryRead(tx, joinStories(db, added))
    applyRuleEffects(tx, added)
  }
  joinStories(
    db,
    revised.filter(({ id }) => isAdopted.has(id)),
  )
  queueDownloads(tx, downloads)
  tx.delivered = { feedId, added: added.map(({ id }) => id), revised: revised.map(({ id }) => id) }
  return db.column<number | null>('SELECT max(published_at) FROM articles WHERE feed_id = ?', feedId)[0] ?? null
}
