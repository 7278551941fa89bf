import { type RefObject, useCallback, useEffect, useRef, useState } from 'react'
import type { ArticleId, ArticleSummary } from '../../../shared/model'
import type { TextRun } from '../../../shared/reading'
import { reader } from '../../state/reader'

// In the continuous view, a row shows the whole of a short post, so its height must be measured.

export type Measure = (id: ArticleId, height: number) => void

/** The measured row heights. Updates are batched by animation frame. */
export function useMeasuredHeights(): [ReadonlyMap<ArticleId, number>, Measure] {
  const [heights, setHeights] = useState<ReadonlyMap<ArticleId, number>>(() => new Map())
  const latest = useRef(new Map<ArticleId, number>())
  const frame = useRef(0)
  const measure = useCallback<Measure>((id, height) => {
    if (latest.current.get(id) === height) return
    latest.current.set(id, height)
    cancelAnimationFrame(frame.current)
    frame.current = requestAnimationFrame(() => setHeights(new Map(latest.current)))
  }, [])
  return [heights, measure]
}

const ROW_PADDING = 24

/** Returns the post's whole text, or `null` if it is long. Once that is known, reports the height of `content`. */
export function useWholeText(
  { id, excerpt }: ArticleSummary,
  content: RefObject<HTMLElement | null>,
  measure: Measure | undefined,
): TextRun[] | null {
  const [whole, setWhole] = useState<{ excerpt: string; runs: TextRun[] | null }>()
  const isWaiting = measure !== undefined && whole?.excerpt !== excerpt
  useEffect(() => {
    if (!isWaiting) return
    // On failure, the row shows its excerpt.
    void reader
      .getShortText({ id })
      .catch(() => null)
      .then((runs) => setWhole({ excerpt, runs }))
  }, [id, excerpt, isWaiting])
  useEffect(() => {
    const element = content.current
    if (!element || !measure || isWaiting) return undefined
    const observer = new ResizeObserver(
      () => element.offsetHeight > 0 && measure(id, element.offsetHeight + ROW_PADDING),
    )
    observer.observe(element)
    return () => observer.disconnect()
  }, [id, content, measure, isWaiting])
  return measure && whole?.excerpt === excerpt ? whole.runs : null
}
