import { DAY } from '../../shared/time'
import { matchPosts } from '../articles/identity/match-posts'
import type { Batch, BatchPost, SourceListing } from '../articles/ingest-model'
import type { ArticleStore } from '../storage/article-store'
import type { StoredHeader } from '../storage/articles/headers'
import type { CatalogueView } from '../storage/catalogue/catalogue'
import type { FeedRecord } from '../storage/catalogue/records'
import { movesOf } from '../subscriptions/moves/moves'
import { MIN_SILENCE } from './owner-signs'

// A sync server keeps every post that an address ever gave it, including those of a stranger who had the site for a
// time.

/**
 * The new posts that may be a stranger's even though the source now belongs to the blog: those dated before a stranger
 * left, and those that a former address has given since the move.
 */
export function doubtfulPosts(
  catalogue: CatalogueView,
  feed: FeedRecord,
  { formerUrl, servedAt }: Batch,
  fresh: BatchPost[],
): BatchPost[] {
  // A web archive's copy is judged by the time of its capture.
  if (servedAt !== undefined) return []
  const { stranger } = feed.ownership
  const move = movesOf(catalogue, feed.id).findLast(({ status, from }) => status === 'applied' && from === formerUrl)
  const isBeforeReturn = ({ date }: BatchPost): boolean =>
    stranger !== undefined && (date ?? -Infinity) <= (stranger.leftAt ?? Infinity)
  const isAfterMove = ({ date }: BatchPost): boolean =>
    move !== undefined && (date ?? Infinity) > (move.undo?.fields.newestPostAt ?? Infinity)
  return fresh.filter((post) => isBeforeReturn(post) || isAfterMove(post))
}

export function unlistedIn(listing: SourceListing | null, posts: BatchPost[]): BatchPost[] {
  const matches = matchPosts(listing?.posts ?? [], posts, { moved: true, partial: true })
  return posts.filter((_, index) => typeof matches[index] !== 'number')
}

/** Posts that are further apart than this are not taken for one author's run. */
const MAX_PAUSE_IN_RUN = 30 * DAY

/**
 * The posts that have dropped off the stranger's feed: the unbroken run that leads up to `firstListed`, if it began after
 * a silence in which the site could have changed hands.
 */
function runBefore(headers: StoredHeader[], firstListed: number): StoredHeader[] {
  const earlier = headers
    .flatMap((header) => (header.date !== null && header.date < firstListed ? { header, date: header.date } : []))
    .toSorted((a, b) => b.date - a.date)
  const pauses = earlier.map(({ date }, place) => (earlier[place - 1]?.date ?? firstListed) - date)
  const length = pauses.findIndex((pause) => pause > MAX_PAUSE_IN_RUN)
  return (pauses[length] ?? 0) >= MIN_SILENCE ? earlier.slice(0, length).map(({ header }) => header) : []
}

/** Hides the stranger's posts that a sync server brought while the source was unreachable. */
export async function disownRelayed(
  articles: ArticleStore,
  { id, ownership: { confirmedId } }: FeedRecord,
  { posts }: SourceListing,
): Promise<void> {
  if (confirmedId === null) return
  const shown = (await articles.reads.headersOf(id)).filter(({ disowned }) => !disowned)
  const isRelayed = (header: StoredHeader): boolean => header.id > confirmedId
  const relayed = shown.filter(isRelayed)
  const listed = matchPosts(relayed, posts, { moved: true, partial: true }).flatMap((match) =>
    typeof match === 'number' ? (relayed[match] ?? []) : [],
  )
  const firstListed = posts.reduce((least, { date }) => Math.min(least, date ?? Infinity), Infinity)
  const run = Number.isFinite(firstListed) ? runBefore(shown, firstListed) : []
  const theirs = [...listed, ...(run.every(isRelayed) ? run : [])].map((header) => header.id)
  if (theirs.length > 0) await articles.writes.disownArticles(theirs)
}
