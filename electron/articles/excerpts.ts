import { DAY } from '../../shared/time'
import { countWords } from '../markup/plain-text'
import type { ContentWithoutMarkup } from '../storage/text-store/model'
import type { FeedRecord } from '../storage/catalogue/records'
import { unpack } from '../text/packed-text'
import type { IncomingPost } from './batch'

/** In the moving average of a feed's excerpt share, the previous value counts as this many posts. */
const PREVIOUS_WEIGHT = 5
const SHORT_WORDS = 150
/** Hugo and Pelican end a summary at a paragraph's end, or where the author put a mark, so one can be this long. */
export const LONGEST_SUMMARY = 600

const isEpisode = ({ enclosures }: Pick<ContentWithoutMarkup, 'enclosures'>): boolean =>
  enclosures.some(({ type }) => /^(audio|video)\//.test(type))

export function excerptShare(before: number, contents: ContentWithoutMarkup[], first: boolean): number {
  if (contents.length === 0) return before
  const weight = first ? 0 : PREVIOUS_WEIGHT
  const excerpts = contents.filter(({ text }) => text.looksLikeExcerpt).length
  return (before * weight + excerpts) / (weight + contents.length)
}

/** Whether a post's length has changed greatly, as when its feed switches between whole posts and summaries. */
export const isResized = (words: number, now: number): boolean => Math.max(words, now) > Math.min(words, now) * 1.5 + 10

/** A short post counts as an excerpt only if it says that it is cut, or if most of its feed's posts are excerpts. */
export function isExcerpt(
  content: ContentWithoutMarkup,
  feed: Pick<FeedRecord, 'excerptShare' | 'givesSummaries'>,
): boolean {
  const { looksLikeExcerpt, isCut, words } = content.text
  if (isEpisode(content)) return false
  if (isCut || (feed.givesSummaries && words < LONGEST_SUMMARY)) return true
  return feed.excerptShare >= 0.5 && (looksLikeExcerpt || words < SHORT_WORDS)
}

const TRIAL_INTERVAL = 30 * DAY
const TRIAL_SAMPLE = 12
const SHORTEST_TRIED = 50
const LONGEST_TRIED = 350
/** A feed whose median post has more words than this gives whole posts. The limit is stricter for a tiny sample. */
const longestMedianSummary = (posts: number): number => (posts > 2 ? 250 : 200)

export const isTrialDue = ({ fullText, givesSummaries, pageTriedAt }: FeedRecord, now: number): boolean =>
  fullText === 'automatic' && !givesSummaries && Math.abs(now - (pageTriedAt ?? -Infinity)) > TRIAL_INTERVAL

/**
 * Some feeds have summaries that look like whole posts. This picks a post whose page can be fetched to find out, unless
 * the posts are too long to be summaries. It prefers a longer post, since a short one may really be short.
 */
export function pickForTrial<Post extends { words: number }>(
  posts: Post[],
  share: number,
  hasPage: (post: Post) => boolean,
): Post | undefined {
  const sample = posts.toSorted((one, other) => one.words - other.words)
  if ((sample[(sample.length - 1) >> 1]?.words ?? 0) > longestMedianSummary(sample.length)) return undefined
  const fewest = share >= 0.5 ? SHORT_WORDS : SHORTEST_TRIED
  return sample.findLast((post) => hasPage(post) && post.words >= fewest && post.words < LONGEST_TRIED)
}

/** The index of the post whose page should be fetched as a trial. */
export async function postToTry(
  items: Pick<IncomingPost, 'html' | 'url' | 'enclosures'>[],
  share: number,
): Promise<number | undefined> {
  const { openingText } = await import('../feed/plain-text')
  const sample = items
    .slice(0, TRIAL_SAMPLE)
    .map((item, place) => ({ item, place, words: countWords(openingText(unpack(item.html), 10 * LONGEST_SUMMARY)) }))
  return pickForTrial(sample, share, ({ item }) => item.url !== null && !isEpisode(item))?.place
}

/** Whether the page is so much longer than the feed's text that the latter must be a summary. */
export const showsSummary = (feedWords: number, pageWords: number): boolean =>
  feedWords < LONGEST_SUMMARY && pageWords >= feedWords * 1.5 + 40
