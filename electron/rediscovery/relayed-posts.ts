import { matchPosts } from '../articles/identity/match-posts'
import type { Batch, BatchPost, SourceListing } from '../articles/ingest-model'
import type { ArticleStore } from '../storage/article-store'
import type { CatalogueView } from '../storage/catalogue/catalogue'
import type { FeedRecord } from '../storage/catalogue/records'
import { movesOf } from '../subscriptions/moves/moves'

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

/** Hides the stranger's posts that a sync server brought while the source was unreachable. */
export async function disownRelayed(
  articles: ArticleStore,
  { id, ownership: { confirmedId } }: FeedRecord,
  { posts }: SourceListing,
): Promise<void> {
  if (confirmedId === null) return
  const relayed = (await articles.reads.headersOf(id)).filter((header) => header.id > confirmedId && !header.disowned)
  const theirs = matchPosts(relayed, posts, { moved: true, partial: true }).flatMap((match) =>
    typeof match === 'number' ? (relayed[match]?.id ?? []) : [],
  )
  if (theirs.length > 0) await articles.writes.disownArticles(theirs)
}
