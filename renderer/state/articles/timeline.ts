import { create } from 'zustand'
import type { ArticleId, ArticleSummary, TagId } from '../../../shared/model'
import type { Query } from './query'

export interface Marks {
  ids: ArticleId[]
  read?: boolean
  starred?: boolean
  later?: boolean
  saved?: boolean
  progress?: number | null
  tag?: { id: TagId; isOn: boolean }
}

interface Timeline {
  /** The query behind `articles`: a new object for each list, and `null` until the first page arrives. */
  query: Query | null
  articles: ArticleSummary[]
  /** A snapshot of `articles` that changes only when rows are added or removed, so that a mark causes no new layout. */
  arrangement: readonly Pick<ArticleSummary, 'id' | 'publishedAt'>[]
  freshCount: number
  cursor: string | undefined
  /** The library's high-water mark when the list was opened. Articles stored after it are new. */
  seen: number
  /** The new, unread articles that have not been on screen, in list order. Some may not be loaded yet. */
  arrivals: ArticleId[]
  /** The multiple selection, with the most recently selected row last. */
  chosen: ReadonlySet<ArticleId>
  /** A request to scroll to a row. */
  scrollRequest: { id: ArticleId } | null
  failure: string | null
}

export const useTimeline = create<Timeline>(() => ({
  query: null,
  articles: [],
  arrangement: [],
  freshCount: 0,
  cursor: undefined,
  seen: 0,
  arrivals: [],
  chosen: new Set(),
  scrollRequest: null,
  failure: null,
}))

export function withMarks<Marked extends ArticleSummary>(article: Marked, marks: Marks): Marked {
  if (marks.progress !== undefined) return { ...article, progress: marks.progress }
  if (marks.later !== undefined) return { ...article, later: marks.later }
  if (marks.saved !== undefined) return { ...article, saved: marks.saved }
  const { read = article.read, starred = article.starred, tag } = marks
  if (tag) {
    const others = article.tagIds.filter((id) => id !== tag.id)
    return { ...article, read, starred, tagIds: tag.isOn ? [...others, tag.id] : others }
  }
  return read === article.read && starred === article.starred ? article : { ...article, read, starred }
}

/** Returns how many of the articles are in the list. */
export function markRows(marks: Marks): number {
  const ids = new Set(marks.ids)
  let found = 0
  const articles = useTimeline.getState().articles.map((article) => {
    if (!ids.has(article.id)) return article
    found += 1
    return withMarks(article, marks)
  })
  if (found > 0) useTimeline.setState({ articles })
  return found
}
