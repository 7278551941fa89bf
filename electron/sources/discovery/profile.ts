import type { FeedPreview } from '../../../shared/model'
import { keyOf } from '../../articles/identity/classify-posts'
import type { PolledFeed } from '../../articles/batch'
import { hostOf } from '../../http/addresses'
import type { FeedProfile, ProfilePost } from './visit-model'

const PROFILE_POSTS = 500
const PREVIEW_POSTS = 5

type Dated = Pick<ProfilePost, 'date'>

export const newestFirst = (a: Dated, b: Dated): number => (b.date ?? 0) - (a.date ?? 0)

export function profileOf({ title, id, newUrl, items }: PolledFeed, words: (number | null)[] = []): FeedProfile {
  const posts = items.map((item, index) => ({ ...keyOf(item), words: words[index] ?? null }))
  const kept = posts.length > PROFILE_POSTS ? posts.toSorted(newestFirst).slice(0, PROFILE_POSTS) : posts
  return { title, uid: id, pointsTo: newUrl, posts: kept }
}

export function previewOf(
  url: string,
  { title, posts }: { title: string; posts: Pick<ProfilePost, 'title' | 'date' | 'withdrawn'>[] },
): FeedPreview {
  const latest = posts
    .filter((post) => !post.withdrawn)
    .toSorted(newestFirst)
    .slice(0, PREVIEW_POSTS)
  return { url, title: title || hostOf(url), posts: latest.map(({ title, date }) => ({ title, publishedAt: date })) }
}
