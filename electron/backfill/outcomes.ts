import type { SearchResult } from '../articles/coverage/coverage'
import type { CrawlState } from '../storage/crawl-model'

function gapOutcome(state: CrawlState): SearchResult['outcome'] {
  const { closed, limited, forbidden, failed, lostPosts, brought, mapsNewer, mapsOlder, undated = 0 } = state
  if (limited) return 'limit'
  // If most pages give no date, the gap's posts cannot be told from the rest.
  const isMapped = mapsNewer && mapsOlder && undated <= brought
  if ((closed || isMapped) && lostPosts === 0) return 'closed'
  if (failed > 0 || forbidden > 0) return failed > 0 ? 'failed' : 'forbidden'
  return 'no-source'
}

/** How the search for a gap has ended. */
export const searchResult = (state: CrawlState): SearchResult => ({
  outcome: gapOutcome(state),
  metMissedPosts: state.brought + state.lostPosts > 0,
})

/** An archive is incomplete if some posts or lists could not be read, and no other source made up for them. */
export function archiveOutcome(state: CrawlState): 'done' | 'incomplete' {
  const { hasWholeList, hasOwnSitemap, limited, lostPosts, lostLists = 0 } = state
  if (hasWholeList) return 'done'
  return limited || lostPosts > 0 || (lostLists > 0 && !hasOwnSitemap) ? 'incomplete' : 'done'
}
