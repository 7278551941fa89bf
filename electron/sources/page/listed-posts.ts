import type { ProfilePost } from '../discovery/visit-model'
import { isInPortfolio, isStaticPage, isUnderBlog, pageKey, shapeMatcher } from './addresses'
import type { LinkGroup, ListedPost, Listing } from './model'
import { type IncomingPost, withHash } from '../../articles/batch'

/** A group with this score is a list of posts, whatever else is known. */
const CONVINCING = 4
/** A group with this score is a list of posts if its addresses have the same pattern as known posts. */
const PLAUSIBLE = 2

const shareOf = ({ posts }: LinkGroup, test: (post: ListedPost) => boolean): number =>
  posts.filter(test).length / posts.length

function mergeGroups(groups: LinkGroup[]): ListedPost[] {
  const posts = Map.groupBy(
    groups.flatMap((group) => group.posts),
    ({ url }) => pageKey(url),
  )
  return [...posts.values()].map(([post]) => post as ListedPost).filter(({ url, date }) => date || !isStaticPage(url))
}

/** Converts a list's posts to the form used for comparing a feed's posts with stored ones. */
export const comparedPosts = (listed: ListedPost[]): ProfilePost[] =>
  listed.map(({ url, title, date }) => ({ url, title, date, guid: null, textHash: '', opening: '', words: null }))

/** The posts that a page lists, in its order. `known` has the addresses of the blog's known posts, if any. */
export function listedPosts({ groups }: Pick<Listing, 'groups'>, known: string[] = []): ListedPost[] {
  const [best] = groups
  if (!best) return []
  const convinces = best.score >= CONVINCING
  const fits = shapeMatcher(known)
  const familiar = groups.filter((group) => group.score >= PLAUSIBLE && shareOf(group, ({ url }) => fits(url)) >= 0.5)
  const main =
    convinces && (familiar.length === 0 || shareOf(best, ({ date }) => date !== null) >= 0.5) ? best : familiar[0]
  if (!main) return []

  // Many themes set the latest post apart from the rest.
  const fitsMain = shapeMatcher(main.posts.map(({ url }) => url))
  const isAlike = (group: LinkGroup): boolean =>
    group.score >= CONVINCING && shareOf(group, ({ url }) => fitsMain(url)) > 0.5
  const others = groups.filter((group) => group !== main && (familiar.includes(group) || isAlike(group)))
  const isFeatured = (group: LinkGroup): boolean =>
    group.posts.length < 3 && !main.posts.some(({ url }) => url === group.posts[0]?.url)
  const posts = mergeGroups([...others.filter(isFeatured), main, ...others])
  const hasOwnFolder = posts.some(({ url }) => isUnderBlog(url)) && !known.some(isInPortfolio)
  return hasOwnFolder ? posts.filter(({ url }) => !isInPortfolio(url)) : posts
}

/** A post with only a title and a link, for when its page cannot be fetched. */
export function linkOnly({ url, title, date }: ListedPost): IncomingPost {
  const empty = { textHash: '', opening: '', html: '', author: '', categories: [], enclosures: [] }
  return withHash({ ...empty, guid: null, url, title, date, baseUrl: url, language: null, image: null })
}
