import { ENGINE_SHIFT } from '../../articles/identity/likeness'
import type { KnownPosts, PostReference } from '../../sources/page/known-posts'
import type { ListedPost } from '../../sources/page/model'
import { postAddress } from '../../storage/articles/standalone'

/** If this many posts kept their paths on a new host, all of the blog's posts are assumed to have. */
const ENOUGH_POSTS = 2

const pathOf = (url: URL): string => url.href.slice(url.origin.length)

/** Maps the old address of each stored post to the new one that the list gives it. */
export function newLinksIn(listed: ListedPost[], known: KnownPosts): Map<string, string> {
  const links = new Map<string, string>()
  for (const entry of listed) {
    const old = known.find(entry)?.url
    if (old && postAddress(old) !== postAddress(entry.url)) links.set(old, entry.url)
  }
  const moves = [...links].flatMap(([old, url]) => {
    const [from, to] = [URL.parse(old), URL.parse(url)]
    return from && to ? [{ from, to }] : []
  })
  const [first] = moves
  const keepsPaths = moves.every(
    ({ from, to }) =>
      from.origin === first?.from.origin && to.origin === first.to.origin && pathOf(from) === pathOf(to),
  )
  if (!first || !keepsPaths || moves.length < ENOUGH_POSTS) return links
  // The posts on the list's later pages have moved too.
  for (const { url: old } of known.linked()) {
    const url = URL.parse(old ?? '')
    if (old && url?.origin === first.from.origin) links.set(old, first.to.origin + pathOf(url))
  }
  return links
}

const isSameTime = (a: PostReference, b: PostReference): boolean =>
  a.date !== null && b.date !== null && Math.abs(a.date - b.date) <= ENGINE_SHIFT

/**
 * Like `newLinksIn`, for posts whose title changed along with their address. A post that has been read replaces a stored
 * post that the list lacks, if the two open with the same words or no other post is near their date.
 */
export function retitledIn(listed: ListedPost[], read: PostReference[], known: KnownPosts): Map<string, string> {
  const stillListed = new Set([...listed, ...read].map((post) => known.find(post)))
  const oldest = Math.min(...[...listed, ...read].map(({ date }) => date ?? Infinity))
  const missing = known
    .linked()
    .filter((stored) => !stillListed.has(stored) && (stored.date ?? 0) > oldest - ENGINE_SHIFT)
  const unknown = read.filter((post) => !known.find(post))
  const links = new Map<string, string>()
  for (const post of unknown) {
    const near = missing.filter((stored) => isSameTime(stored, post))
    const [only] = near
    const isAlone =
      only &&
      near.length === 1 &&
      (only.date ?? 0) > oldest &&
      unknown.filter((each) => isSameTime(each, only)).length === 1
    const stored = near.find(({ opening }) => opening && opening === post.opening) ?? (isAlone ? only : undefined)
    if (stored?.url && post.url && !links.has(stored.url)) links.set(stored.url, post.url)
  }
  return links
}
