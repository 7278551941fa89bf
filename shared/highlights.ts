import * as v from 'valibot'
import type { ArticleId, TextId } from './model'
import type { Span } from './text-quote'

/** Unique across computers. It holds only digits and lower-case letters. */
export type HighlightId = string

const context = v.optional(v.pipe(v.string(), v.maxLength(1000)), '')

/** A W3C text quote. The words alone will do, even before the article has a text that holds them. */
export const passageSchema = v.object({
  exact: v.string(),
  prefix: context,
  suffix: context,
  /** The text that it was chosen in, and where. These tell apart passages that read the same. */
  textId: v.optional(v.string()),
  start: v.optional(v.pipe(v.number(), v.safeInteger())),
})
export type Passage = v.InferOutput<typeof passageSchema>

export interface Highlight {
  id: HighlightId
  articleId: ArticleId
  /** The words as they were when highlighted. */
  exact: string
  note: string
  createdAt: number
  /** Whether the text that was asked about holds the passage, and where in its plain text. */
  attached: boolean
  span: Span | null
  /** The text that it was made on; `null` until it has been found in one. */
  textId: TextId | null
}

export interface NotesFolderState {
  path: string
  /** A sentence on why some notes are still to be written. */
  problem: string | null
}
