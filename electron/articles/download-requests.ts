import type { FeedId } from '../../shared/model'
import { DAY } from '../../shared/time'
import type { DownloadRequest } from '../storage/articles/downloads'
import type { Header } from '../storage/articles/headers'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import { LONGEST_SUMMARY } from './excerpts'

/** Older posts are saved for offline reading only when starred, or on request. */
const RECENT = 30 * DAY
/** At most this many posts of a feed's first delivery are saved. */
const MAX_ON_FIRST_FETCH = 50
/** When the user adds a blog by hand, this many of its latest posts are saved, however old they are. */
const LEAST_ON_FIRST_FETCH = 10

export interface Downloadable extends Pick<Header, 'id' | 'url' | 'date' | 'excerpt'> {
  kept: boolean
  hasPictures: boolean
}

/** Picks the articles of a delivery that are saved for offline reading automatically. */
export function worthSaving(articles: Downloadable[], feed: FeedRecord, now: number): Downloadable[] {
  const first = feed.lastSuccessAt === null
  const addedByHand = first && feed.lastCheckedAt !== null && !feed.failure
  const isNews = !first && articles.length <= LEAST_ON_FIRST_FETCH
  const timeOf = ({ date }: Downloadable): number => Math.min(date ?? now, now)
  const newestFirst = articles.toReversed().toSorted((a, b) => timeOf(b) - timeOf(a))
  return newestFirst.filter((article, place) => {
    if (article.kept || isNews || (addedByHand && place < LEAST_ON_FIRST_FETCH)) return true
    return now - timeOf(article) <= RECENT && (!first || place < MAX_ON_FIRST_FETCH)
  })
}

type TextChoice = Pick<FeedRecord, 'fullText'>

export const wantsPage = ({ fullText }: TextChoice, { url, excerpt }: Pick<Header, 'url' | 'excerpt'>): boolean =>
  url !== null && (fullText === 'always' || (fullText === 'automatic' && excerpt))

/** An article that has no pictures, and needs no page, is left out. */
export const downloadRequests = (feed: TextChoice, articles: Downloadable[]): DownloadRequest[] =>
  articles.flatMap((article): DownloadRequest[] => {
    if (wantsPage(feed, article)) return [{ id: article.id, page: 'if-missing' }]
    return article.hasPictures ? [{ id: article.id, page: 'no' }] : []
  })

const pageRequests = (feed: TextChoice, headers: Header[]): DownloadRequest[] =>
  headers.filter((header) => wantsPage(feed, header)).map(({ id }) => ({ id, page: 'if-missing' }))

/** Queues the pages of a feed's recent posts, after its setting for full text has changed. */
export async function queueRecentPages(
  { articles }: Pick<Stores, 'articles'>,
  feed: FeedRecord,
  now: number,
): Promise<void> {
  const recent = await articles.reads.headersByIds(
    await articles.reads.selectIds({ feedIds: [feed.id], since: now - RECENT }),
  )
  await articles.writes.queueDownloads(pageRequests(feed, recent))
}

/** Records that a feed has only summaries, and queues the pages of its recent posts, which were skipped until now. */
export async function noteSummaries(
  { articles, catalogue }: Pick<Stores, 'articles' | 'catalogue'>,
  feedId: FeedId,
  now: number,
): Promise<void> {
  const feed = catalogue.feeds.get(feedId)
  if (!feed || feed.givesSummaries) return
  await articles.writes.markExcerpts(feedId, LONGEST_SUMMARY)
  const latest = (await articles.reads.headersOf(feedId, MAX_ON_FIRST_FETCH))
    .toReversed()
    .filter(({ publishedAt }, place) => place < LEAST_ON_FIRST_FETCH || now - publishedAt <= RECENT)
  await articles.writes.queueDownloads(pageRequests(feed, latest))
  await catalogue.record((tx) => tx.feeds.get(feedId) && tx.feeds.update(feedId, { givesSummaries: true }))
}
