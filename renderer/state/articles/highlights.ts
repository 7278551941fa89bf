import { create } from 'zustand'
import type { Highlight, HighlightId } from '../../../shared/highlights'
import type { ArticleId } from '../../../shared/model'
import { reader } from '../reader'

interface Highlighting {
  /** Whether the library has any highlights. A library with nothing else is still not a first run. */
  hasAny: boolean
  /** The highlight to go to, once its article is on screen. */
  wanted: { articleId: ArticleId; id: HighlightId } | null
}

export const useHighlighting = create<Highlighting>(() => ({ hasAny: false, wanted: null }))

export async function checkForHighlights(): Promise<void> {
  const { articles } = await reader.listArticles({ view: 'highlighted', limit: 1 })
  useHighlighting.setState({ hasAny: articles.length > 0 })
}

export const goToHighlight = ({ articleId, id }: Pick<Highlight, 'articleId' | 'id'>): void =>
  useHighlighting.setState({ wanted: { articleId, id } })
