import { kindOf } from '../storage/catalogue/sources'
import { leadsToSomethingElse } from '../subscriptions/poll-failures'
import type { ProfilePost } from '../sources/discovery/visit-model'
import { rootOf } from '../http/addresses'
import type { FeedRecord } from '../storage/catalogue/records'

const RECENT_POSTS = 20

export interface Place {
  url: string
  /** The address that gave this one, for the guard against private addresses; `null` if the user gave it. */
  from: string | null
}

/** The site that most recent posts link to. A link blog has none. */
function siteOfPosts(posts: ProfilePost[]): string | null {
  const roots = posts.slice(0, RECENT_POSTS).flatMap(({ url }) => (url ? [rootOf(url)] : []))
  return roots.find((root) => roots.filter((other) => other === root).length * 2 > roots.length) ?? null
}

/** One of a subscription's pages, with where its address came from. */
export function placeOf(feed: FeedRecord, url: string): Place {
  const fromUser = url === feed.homepage && (feed.homepageSource === 'user' || feed.homepageSource === 'opml')
  return { url, from: fromUser ? null : feed.url }
}

/** The saved homepage, then the pages to fall back on. `posts` are newest first. */
export function placesToLook(feed: FeedRecord, posts: ProfilePost[]): Place[] {
  const others = [feed.ownLink, feed.importedHomepage, siteOfPosts(posts), rootOf(feed.homepage), rootOf(feed.url)]
  const urls = new Set([feed.homepage, ...others.flatMap((url) => url ?? [])])
  if (kindOf(feed).isFeed) urls.delete(feed.url)
  // The old address may itself lead to the blog's new front page.
  if (feed.failure && leadsToSomethingElse(feed.failure)) urls.add(feed.url)
  return [...urls].map((url) => placeOf(feed, url))
}
