import { MINUTE } from '../../../shared/time'

/** A sync server stores the posts of one fetch within moments, and waits far longer before the next. */
const MAX_PAUSE = MINUTE

/** Groups a sync server's posts by the fetch that found them, oldest first. Posts with no such time are left out. */
export function byFetch<Post extends { fetchedAt?: number }>(posts: Post[]): Post[][] {
  const timed = posts.flatMap((post) => (post.fetchedAt === undefined ? [] : { post, at: post.fetchedAt }))
  const fetches: Post[][] = []
  let last = -Infinity
  for (const { post, at } of timed.toSorted((a, b) => a.at - b.at)) {
    if (at - last > MAX_PAUSE) fetches.push([])
    fetches.at(-1)?.push(post)
    last = at
  }
  return fetches
}
