import { matchPosts } from '../feed/identity'
import type { Post } from '../polling/read-polled'
import { HIDDEN } from '../storage/catalogue/articles'
import type { StoredHeader } from '../storage/catalogue/headers'

export interface SortedPosts {
  /** In the feed's order. */
  fresh: Post[]
  edited: { post: Post; header: StoredHeader }[]
  /** Headers that change while their text does not. */
  revised: StoredHeader[]
  /** Whether any post was known, so that none can have been missed in between. */
  overlaps: boolean
  oldestDate: number | null
}

const KEY_FIELDS = ['guid', 'url', 'title', 'date', 'textHash'] as const

export const withKeyOf = (header: StoredHeader, { guid, url, title, date, textHash }: Post): StoredHeader => {
  return { ...header, guid, url, title, date, textHash, withdrawn: false }
}

/** Tells what a feed's posts mean for those that are stored. */
export function sortPosts(stored: StoredHeader[], posts: Post[], whole: boolean, moved: boolean): SortedPosts {
  const matches = matchPosts(stored, posts, { moved })
  const sorted: SortedPosts = { fresh: [], edited: [], revised: [], overlaps: false, oldestDate: null }
  const absent = new Set(stored)
  posts.forEach((post, index) => {
    const match = matches[index]
    if (post.date !== null) sorted.oldestDate = Math.min(sorted.oldestDate ?? post.date, post.date)
    if (match === 'new') sorted.fresh.push(post)
    const header = typeof match === 'number' ? stored[match] : undefined
    if (!header) return
    absent.delete(header)
    sorted.overlaps = true
    if (header.contentHash !== post.contentHash && header.hidden !== HIDDEN.expired)
      sorted.edited.push({ post, header })
    else if (header.withdrawn || KEY_FIELDS.some((field) => header[field] !== post[field])) {
      sorted.revised.push(withKeyOf(header, post))
    }
  })
  const { oldestDate } = sorted
  for (const header of whole && oldestDate !== null ? absent : []) {
    if (!header.withdrawn && (header.date ?? -Infinity) > (oldestDate ?? 0))
      sorted.revised.push({ ...header, withdrawn: true })
  }
  return sorted
}
