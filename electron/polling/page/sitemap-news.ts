import type { KnownPosts } from '../../sources/page/known-posts'
import type { ListedPost } from '../../sources/page/model'
import { FIRST_POSTS, hashOf, type AlreadySeen, MAX_AT_ONCE } from './page-news'

// A sitemap has no order that can be trusted, so a post is new if its address has not been seen before.

/** How many pages are read at first to find the latest posts, if the sitemap gives no useful dates. */
const PAGES_FOR_DATES = 100

/** Sitemaps often run in order of time, one way or the other. */
const bothEnds = (posts: ListedPost[]): ListedPost[] =>
  posts.filter((_, place) => Math.min(place, posts.length - 1 - place) < PAGES_FOR_DATES / 2)

export interface SitemapNews {
  posts: ListedPost[]
  anchored: boolean
  /** New addresses beyond what one check fetches. They wait for the next. */
  postponed: ListedPost[]
}

export function newsInSitemap(listed: ListedPost[], isOrdered: boolean, seen: AlreadySeen): SitemapNews {
  const passedOver = new Set(seen.passedOver)
  const unseen = listed.filter((post) => !seen.known.at(post.url) && !passedOver.has(hashOf(post)))
  const anchored = unseen.length < listed.length
  if (seen.newest !== null)
    return { posts: unseen.slice(0, MAX_AT_ONCE), anchored, postponed: unseen.slice(MAX_AT_ONCE) }
  // `lastmod` also counts edits, so more are read than are kept.
  return { posts: isOrdered ? unseen.slice(0, FIRST_POSTS * 2) : bothEnds(unseen), anchored, postponed: [] }
}

/** Every address that was not stored, and is not to be tried again. */
export function passedOverInSitemap(listed: ListedPost[], known: KnownPosts, pending: ListedPost[]): number[] {
  const waiting = new Set(pending)
  return listed.filter((post) => !known.at(post.url) && !waiting.has(post)).map(hashOf)
}
