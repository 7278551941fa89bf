import { DAY } from '../../shared/time'
import type { ParsedItem } from '../feed/model'
import { countWords } from '../markup/plain-text'
import type { ContentWithoutMarkup } from '../storage/text-store/model'
import type { FeedRecord } from '../storage/catalogue/records'

/** How many earlier posts' worth of weight a feed's record has against new posts. */
const MEMORY = 5
const SHORT_WORDS = 150
/** Hugo and Pelican end a summary at a paragraph's end, or where the author put a mark, so one can be this long. */
export const LONGEST_SUMMARY = 600

const isEpisode = ({ enclosures }: Pick<ContentWithoutMarkup, 'enclosures'>): boolean =>
  enclosures.some(({ type }) => /^(audio|video)\//.test(type))

export function excerptShare(before: number, contents: ContentWithoutMarkup[], first: boolean): number {
  if (contents.length === 0) return before
  const weight = first ? 0 : MEMORY
  const excerpts = contents.filter(({ text }) => text.looksLikeExcerpt).length
  return (before * weight + excerpts) / (weight + contents.length)
}

/** As a post is when its feed turns from whole posts to summaries, or back. */
export const isResized = (words: number, now: number): boolean => Math.max(words, now) > Math.min(words, now) * 1.5 + 10

/** One short post in a feed of full ones is just short, unless it says that it is cut. In a feed of excerpts, it is one. */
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
/** A feed whose usual post is longer gives whole posts. One or two posts are little to go by. */
const usualSummary = (posts: number): number => (posts > 2 ? 250 : 200)

export const isTrialDue = ({ fullText, givesSummaries, pageTriedAt }: FeedRecord, now: number): boolean =>
  fullText === 'automatic' && !givesSummaries && Math.abs(now - (pageTriedAt ?? -Infinity)) > TRIAL_INTERVAL

/**
 * Of a sample of a feed's posts, one whose page would tell whether it gives summaries that read as whole posts, if it may.
 * That is one of the longer ones: a short one may really be short.
 */
export function pickForTrial<Post extends { words: number }>(
  posts: Post[],
  share: number,
  hasPage: (post: Post) => boolean,
): Post | undefined {
  const sample = posts.toSorted((one, other) => one.words - other.words)
  if ((sample[(sample.length - 1) >> 1]?.words ?? 0) > usualSummary(sample.length)) return undefined
  const fewest = share >= 0.5 ? SHORT_WORDS : SHORTEST_TRIED
  return sample.findLast((post) => hasPage(post) && post.words >= fewest && post.words < LONGEST_TRIED)
}

/** The place of the post to try among those of a delivery. */
export async function postToTry(
  items: Pick<ParsedItem, 'html' | 'url' | 'enclosures'>[],
  share: number,
): Promise<number | undefined> {
  const { openingText } = await import('../feed/plain-text')
  const sample = items
    .slice(0, TRIAL_SAMPLE)
    .map((item, place) => ({ item, place, words: countWords(openingText(item.html, 10 * LONGEST_SUMMARY)) }))
  return pickForTrial(sample, share, ({ item }) => item.url !== null && !isEpisode(item))?.place
}

/** Whether a page's text, which holds the feed's, shows the feed's to be a summary. */
export const showsSummary = (feedWords: number, pageWords: number): boolean =>
  feedWords < LONGEST_SUMMARY && pageWords >= feedWords * 1.5 + 40
