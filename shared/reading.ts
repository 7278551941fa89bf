import * as v from 'valibot'
import type { ArticleId, FeedId } from './model'

const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1))
const quotePart = v.pipe(v.string(), v.maxLength(1000))

export const readingPlaceSchema = v.object({
  /** The words nearest the top of the pane; `null` in a post of pictures alone. */
  quote: v.nullable(v.object({ exact: quotePart, prefix: quotePart, suffix: quotePart })),
  /** How many pixels below the top of the pane the quote's first line was. */
  top: v.pipe(v.number(), v.finite()),
  /** How far down the article that was. It stands in for a quote that an edit has removed. */
  fraction: share,
  /** The share that has been read, while the article is half read. It is `null` near the start and at the end. */
  progress: v.nullable(share),
})

/** Where the reader left an article. */
export type ReadingPlace = v.InferOutput<typeof readingPlaceSchema>

/** A post in the library, at either end of a link. */
export interface LinkedPost {
  id: ArticleId
  feedId: FeedId
  feedTitle: string
  title: string
  publishedAt: number
  read: boolean
}

/** A stretch of a post's plain text, and the web address that it links to. */
export interface TextRun {
  text: string
  href?: string
}
