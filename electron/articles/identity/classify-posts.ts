import type { ArticleId } from '../../../shared/model'
import type { Sighting } from '../coverage/latest-run'
import { isGenericMatch } from './compare-posts'
import { matchPosts } from './match-posts'
import { findHistory } from './news'
import type { PostKey } from '../../feed/model'
import { type PackedHeaders, type StoredHeader, unpackHeaders } from '../../storage/articles/headers'

type Incoming = PostKey & { contentHash: string }

export interface ClassifiedPosts {
  /** The indexes of the new posts, in the feed's order. */
  fresh: number[]
  /** The subset of `fresh` that are old posts. They are stored as read, with no notification. */
  history: number[]
  /** For each post, the id of its stored article, if it has one. */
  known: (ArticleId | null)[]
  /**
   * Stored posts whose content has changed. Each header is already updated with the post's id, link, title and date.
   */
  edited: { place: number; header: StoredHeader; hasSameWords?: boolean }[]
  /** Headers that change while their text does not. */
  revised: StoredHeader[]
  /** The input for updating the feed's coverage. */
  sightings: Sighting[]
  /** The lowest id among the matched articles that prove the batch to be from the same blog. */
  oldestShared: ArticleId | null
}

const KEY_FIELDS = ['guid', 'url', 'title', 'date', 'textHash', 'opening'] as const

export const keyOf = ({ guid, url, title, date, textHash, opening }: PostKey): PostKey => {
  return { guid, url, title, date, textHash, opening }
}

/**
 * Two sites that use the same blog engine can have the same post ids, so an id alone does not prove that they are one
 * blog.
 */
const isEvidence = (stored: StoredHeader, post: PostKey): boolean =>
  !stored.disowned && stored.title === post.title && !isGenericMatch({ post, twin: stored })

/** Sorts a feed's posts into new, edited and unchanged, and finds the stored posts that it has withdrawn. */
export function classifyPosts(
  packed: PackedHeaders,
  posts: Incoming[],
  whole: boolean,
  moved: boolean,
): ClassifiedPosts {
  const stored = unpackHeaders(packed)
  const matches = matchPosts(stored, posts, { moved, partial: !whole })
  const history = findHistory(stored, posts, matches, moved).map(({ place }) => place)
  const classified: ClassifiedPosts = {
    fresh: [],
    history,
    known: [],
    edited: [],
    revised: [],
    sightings: [],
    oldestShared: null,
  }
  const absent = new Set(stored)
  posts.forEach((post, place) => {
    const match = matches[place]
    if (match === 'new') classified.fresh.push(place)
    const known = typeof match === 'number' ? stored[match] : undefined
    classified.known.push(known?.id ?? null)
    const copy = known ? { date: known.date, isEdited: known.contentHash !== post.contentHash } : null
    if (match !== 'repeat') classified.sightings.push({ date: post.date, stored: copy })
    if (!known) return
    absent.delete(known)
    if (isEvidence(known, post)) classified.oldestShared = Math.min(classified.oldestShared ?? known.id, known.id)
    const header = { ...known, ...keyOf(post), withdrawn: false }
    const hasSameWords = post.textHash !== '' && known.textHash === post.textHash
    if (known.contentHash !== post.contentHash && !known.purged) classified.edited.push({ place, header, hasSameWords })
    else if (known.withdrawn || known.disowned || KEY_FIELDS.some((field) => known[field] !== post[field]))
      classified.revised.push(header)
  })
  if (!whole) return classified
  const oldestDate = posts.reduce((oldest, { date }) => Math.min(oldest, date ?? Infinity), Infinity)
  for (const header of absent) {
    if (!header.withdrawn && (header.date ?? -Infinity) > oldestDate)
      classified.revised.push({ ...header, withdrawn: true })
  }
  return classified
}
