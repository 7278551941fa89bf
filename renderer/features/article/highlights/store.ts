import { create } from 'zustand'
import type { Highlight, HighlightId } from '../../../../shared/highlights'
import type { Span } from '../../../../shared/text-quote'
import { useShownText } from '../text/shown-text'

/** The highlight whose note is being written. */
export interface Editing {
  /** A React key that is new each time the editor opens. */
  key: string
  /** A promise, because the user can start typing while a new highlight is still being stored. */
  id: Promise<HighlightId>
  note: string
  /** What was typed last time, if it could not be stored. */
  unsaved?: string | undefined
  /** What the editor points at: the passage, or its entry in the list below the article. */
  anchor: Span | HTMLElement
  /** `null` if the passage is no longer in the text. */
  span: Span | null
}

interface ArticleHighlights {
  /** The highlights of the text on screen. */
  highlights: Highlight[]
  /** Passages that are painted while they are being stored. */
  pending: Span[]
  editing: Editing | null
  /** The arrow keys move the selection. */
  isSelectingByKey: boolean
}

export const useArticleHighlights = create<ArticleHighlights>(() => ({
  highlights: [],
  pending: [],
  editing: null,
  isSelectingByKey: false,
}))

/** The part of the user's selection that lies in the article's text. */
export function selectedSpan(): Span | null {
  const selection = getSelection()
  if (!selection || selection.isCollapsed) return null
  return useShownText.getState().map?.spanOf(selection.getRangeAt(0)) ?? null
}

export function select(span: Span): void {
  const range = useShownText.getState().map?.rangeOf(span)
  if (range)
    getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset)
}

export function clearSelection(): void {
  getSelection()?.removeAllRanges()
  useArticleHighlights.setState({ isSelectingByKey: false })
}

export const highlightsOver = ({ start, end }: Span): Highlight[] =>
  useArticleHighlights.getState().highlights.filter(({ span }) => span && span.start < end && start < span.end)

/** The highlight whose passage is exactly this one. */
export const highlightAt = (span: Span): Highlight | undefined =>
  highlightsOver(span).find((each) => each.span?.start === span.start && each.span.end === span.end)
