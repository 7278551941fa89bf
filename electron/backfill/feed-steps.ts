import type { IncomingPost } from '../articles/batch'
import type { HttpFailure } from '../http/model'
import type { PostReference } from '../sources/page/known-posts'
import type { CrawlChange, CrawlState, Step } from '../storage/crawl-model'
import { crawlLimits } from './limits'
import { type CrawlTarget, mostPosts, SEARCH_STEPS, stepTo, postsToFetch, withUnreadPage } from './next-steps'

/** The step to the feed's next older page. WordPress feeds have pages without declaring them. */
export function olderFeedPage(url: string, declared: string | null, posts: Pick<PostReference, 'guid'>[]): Step | null {
  if (declared) return stepTo('feed', declared, url)
  const next = new URL(url)
  const isWordPress =
    /\/feed(?:\/(?:atom|rss2?|rdf))?\/?$/.test(next.pathname) ||
    next.searchParams.has('feed') ||
    posts.some(({ guid }) => /\/\?p=\d+$/.test(guid ?? ''))
  if (!isWordPress) return null
  next.searchParams.set('paged', String((Number(next.searchParams.get('paged')) || 1) + 1))
  return stepTo('feed', next.href, url, { guessed: true })
}

/** `unseen` has the keys of the page's posts that this crawl had not seen before. */
export function afterFeedPage(
  target: CrawlTarget,
  state: CrawlState,
  step: Step,
  page: { url: string; items: IncomingPost[]; older: string | null },
  unseen: Set<string>,
): CrawlChange & { posts: IncomingPost[] } {
  const isFirst = step.url === target.feedUrl
  const isStale = unseen.size === 0
  const stalePages = isStale ? (state.stalePages ?? 0) + 1 : 0
  // A server that ignores a guessed page number sends the first page again. A declared archive may repeat the current
  // posts, or be empty for a quiet month, and still lead on to older ones.
  const continues = !isStale || (page.older !== null && stalePages < crawlLimits.stalePages)
  const older = continues ? olderFeedPage(step.guessed ? step.url : page.url, page.older, page.items) : null
  const { posts, closes } = postsToFetch(target, page.items, { isFirst, isLast: !older })
  const paged = state.paged || (!isFirst && !isStale)
  const isWhole = paged && !older && !page.older && (!isStale || page.items.length === 0)
  return {
    posts: posts.slice(0, mostPosts(target) - state.brought),
    state: {
      ...state,
      paged,
      stalePages,
      closed: closes,
      hasWholeList: state.hasWholeList || isWhole,
      lists: state.lists + 1,
    },
    seen: [...unseen],
    add: older ? [older] : [],
    drop: isWhole && !target.gap ? SEARCH_STEPS : [],
  }
}

/**
 * WordPress answers 404 past the last page of its feed. After any other error, the site's own pages must supply the
 * rest.
 */
export function afterMissingFeedPage(
  { gap }: CrawlTarget,
  state: CrawlState,
  step: Step,
  failure: HttpFailure,
): CrawlChange {
  const isEnd = step.guessed && failure.problem === 'status' && failure.status === 404
  if (!isEnd) return afterUnreadFeedPage(state, step)
  return {
    state: { ...state, hasWholeList: state.hasWholeList || state.paged },
    drop: state.paged && !gap ? SEARCH_STEPS : [],
  }
}

/** A guessed page that cannot be read counts as a failure only if the feed is known to have pages. */
export function afterUnreadFeedPage(state: CrawlState, step: Step): CrawlChange {
  const wasExpected = state.paged || !step.guessed
  return { state: wasExpected ? withUnreadPage({ ...state, failed: state.failed + 1 }, step) : state }
}
