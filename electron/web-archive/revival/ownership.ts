import { isSameName } from '../../rediscovery/feed-titles'
import { siteOf } from '../../http/addresses'
import type { KnownPosts, PostReference } from '../../sources/page/known-posts'
import type { PageIdentity } from '../../sources/page/read-identity'
import type { FeedRecord } from '../../storage/catalogue/records'
import type { RevivalState, Tenure } from '../../storage/crawl-model'
import { comparableTitle } from '../../text/comparable'
import { isGenericTitle } from '../../text/generic-title'
import type { Copy } from '../client'

// A domain outlives its blog, and the archive goes on capturing whoever owns it next. Every capture of a site up to its
// `ownUntil` is the blog's, unless it is an earlier owner's (earlier-owner.ts). A later capture needs evidence.

const MAX_NAMES = 12
const NO_TENURE: Tenure = { ownUntil: 0, lapsedAt: null }

type Blog = Pick<FeedRecord, 'lastSuccessAt'>

const tenureAt = ({ tenures }: RevivalState, { document }: Copy): Tenure => tenures[siteOf(document.url)] ?? NO_TENURE

const withTenure = (state: RevivalState, { document }: Copy, tenure: Tenure): RevivalState => ({
  ...state,
  tenures: { ...state.tenures, [siteOf(document.url)]: tenure },
})

const isUnknownBlog = ({ tenures }: RevivalState): boolean => Object.keys(tenures).length === 0

/**
 * How long each site is known to have been the blog's: until the last stored post there. It may have changed hands since.
 */
export function knownTenures({ url, homepage, newestPostAt }: FeedRecord, known: KnownPosts): RevivalState['tenures'] {
  if (newestPostAt === null) return {}
  const lastPosts = [...Map.groupBy(known.linked(), (post) => siteOf(post.url ?? ''))].map(
    ([site, posts]) => [site, posts.reduce((latest, { date }) => Math.max(latest, date ?? 0), 0)] as const,
  )
  const ends = new Map([[siteOf(homepage), newestPostAt], ...lastPosts, [siteOf(url), newestPostAt]])
  return Object.fromEntries(
    [...ends].map(([site, at]) => [site, { ownUntil: Math.min(at, newestPostAt), lapsedAt: null }]),
  )
}

export const hasName = ({ names }: RevivalState, name: string): boolean =>
  name !== '' && names.some((own) => isSameName(own, name) || comparableTitle(name).includes(comparableTitle(own)))

/**
 * Whether any of the posts is stored. Stock titles do not count: every new WordPress has a "Hello world!" at the same
 * address.
 */
export const sharesPost = (known: KnownPosts, posts: PostReference[]): boolean =>
  posts.some((post) => {
    const title = comparableTitle(post.title)
    const isStockTitle = isGenericTitle(post.title) || /^hello,? world\W*$/i.test(post.title)
    return !isStockTitle && comparableTitle(known.find(post)?.title ?? '') === title
  })

/** Records a capture that is certainly the blog's, and the site name that it shows. */
export function withOwnCapture(state: RevivalState, copy: Copy, name: string): RevivalState {
  const isNew = comparableTitle(name) !== '' && !isGenericTitle(name) && !state.names.includes(name)
  const names = isNew ? [...state.names, name].slice(0, MAX_NAMES) : state.names
  const { ownUntil, lapsedAt } = tenureAt(state, copy)
  const tenure = { ownUntil: Math.max(ownUntil, copy.at), lapsedAt: (lapsedAt ?? 0) > copy.at ? lapsedAt : null }
  return withTenure({ ...state, names }, copy, tenure)
}

/** Records a capture of a parked page, or of someone else's posts. */
export function withForeignCapture(state: RevivalState, copy: Copy): RevivalState {
  const { ownUntil, lapsedAt } = tenureAt(state, copy)
  if (isUnknownBlog(state) || copy.at <= ownUntil) return state
  return withTenure(state, copy, { ownUntil, lapsedAt: Math.min(lapsedAt ?? Infinity, copy.at) })
}

/** A buyer can keep a site's name, so it proves nothing once the domain has been parked or the feed has stopped. */
const isBeforeEnd = (state: RevivalState, { lastSuccessAt }: Blog, copy: Copy): boolean =>
  copy.at < (tenureAt(state, copy).lapsedAt ?? Infinity) && copy.at <= (lastSuccessAt ?? Infinity)

/**
 * Whether a captured feed or list that shares no post is the blog's. If nothing is known of the blog, the first one
 * with posts is accepted.
 */
export const isOwnList = (state: RevivalState, blog: Blog, copy: Copy, name: string): boolean =>
  isUnknownBlog(state) ||
  copy.at <= tenureAt(state, copy).ownUntil ||
  (hasName(state, name) && isBeforeEnd(state, blog, copy))

/** Whether a captured post that is in none of the blog's lists is the blog's. */
export function isOwnPost(
  state: RevivalState,
  blog: Blog,
  known: KnownPosts,
  copy: Copy & { identity: PageIdentity },
  date: number | null,
): boolean {
  const { ownUntil } = tenureAt(state, copy)
  const { siteName, title, postLinks } = copy.identity
  if (isUnknownBlog(state) || copy.at <= ownUntil || postLinks.some((url) => known.at(url))) return true
  const predatesEnd = date !== null && date <= ownUntil
  if (hasName(state, siteName) || hasName(state, title)) return predatesEnd || isBeforeEnd(state, blog, copy)
  return predatesEnd && siteName === '' && isBeforeEnd(state, blog, copy)
}
