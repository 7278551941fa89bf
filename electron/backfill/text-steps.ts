import { pickForTrial } from '../articles/excerpts'
import type { StoredHeader } from '../storage/articles/headers'
import type { FeedRecord } from '../storage/catalogue/records'
import type { CrawlChange, CrawlState, Step } from '../storage/crawl-model'
import { stepTo, textKey } from './next-steps'

/**
 * The download queue fetches the pages of this many of a feed's latest posts, so the crawl leaves them out of its
 * trial.
 */
const LEFT_TO_QUEUE = 10

const textStep = ({ id, url, title }: StoredHeader, from: string, more?: Partial<Step>): Step[] =>
  url ? [stepTo('text', url, from, { key: textKey(url, title), articleId: id, title, ...more })] : []

/** The archive's last steps: the pages of the posts that came as summaries. `stored` is oldest first. */
export function textSteps(feed: FeedRecord, stored: StoredHeader[], state: CrawlState): CrawlChange {
  const headers = feed.fullText === 'never' ? [] : stored.filter(({ shown, purged }) => shown && !purged)
  // Summaries can look like whole posts, so one page is fetched as a trial. The download queue does the same, but may
  // not have run yet.
  const isInDoubt = !state.trialQueued && !feed.givesSummaries && feed.pageTriedAt !== undefined
  const older = isInDoubt ? headers.slice(0, -LEFT_TO_QUEUE) : []
  const trial = pickForTrial(older, feed.excerptShare, ({ url, excerpt }) => url !== null && !excerpt)
  if (trial) return { state: { ...state, trialQueued: true }, add: textStep(trial, feed.url, { guessed: true }) }
  const summaries = headers.filter(({ excerpt }) => excerpt).toReversed()
  return { state: { ...state, textsQueued: true }, add: summaries.flatMap((header) => textStep(header, feed.url)) }
}
