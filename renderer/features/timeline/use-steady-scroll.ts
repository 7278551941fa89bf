import { type RefObject, useEffect, useLayoutEffect, useRef } from 'react'
import { markScrolledPast } from '../../state/articles/marking'
import { currentPages } from '../../state/articles/paging'
import type { Query } from '../../state/articles/query'
import { useTimeline } from '../../state/articles/timeline'
import { useNavigation } from '../../state/navigation/store'
import { useSettings } from '../../state/settings'
import { articlesBetween, articlesPassed, rowHeights, type TimelineRow } from './layout'

interface Position {
  query: Query | null
  rows: TimelineRow[]
  scrollTop: number
}

function markPassed({ rows, scrollTop }: Position, element: HTMLElement): void {
  const passed = new Set(articlesPassed(rows, scrollTop, element.scrollTop, element.clientHeight))
  if (passed.size === 0) return
  const unread = useTimeline.getState().articles.filter(({ id, read }) => !read && passed.has(id))
  if (unread.length > 0) markScrolledPast(unread.map(({ id }) => id))
}

/** Hidden panes and windows are laid out too, but their rows do not count as displayed. */
function recordDisplayed(element: HTMLElement, rows: TimelineRow[]): void {
  if (document.hidden || element.closest('[inert]')) return
  currentPages()?.recordDisplayed(articlesBetween(rows, element.scrollTop, element.scrollTop + element.clientHeight))
}

/** How far the visible rows have shifted, measured at the selected row if it is visible. */
function layoutShift(
  before: TimelineRow[],
  after: TimelineRow[],
  { scrollTop, clientHeight }: HTMLElement,
  oldTop: number,
): number {
  const { articleId } = useNavigation.getState()
  // At the top with nothing open, let new posts push the list down, so that the user sees them arrive.
  if (scrollTop === 0 && oldTop === 0 && articleId === null) return 0
  const visibleRows = before.filter(
    ({ top, height, day }) => day === null && top + height > oldTop && top < oldTop + clientHeight,
  )
  for (const row of [...visibleRows.filter(({ key }) => key === articleId), ...visibleRows]) {
    const moved = after.find(({ key }) => key === row.key)
    if (moved) return moved.top - row.top
  }
  return 0
}

/** Keeps the visible rows still while others are added and removed. Returns the scroller's `onScroll` handler. */
export function useSteadyScroll(
  scroller: RefObject<HTMLDivElement | null>,
  rows: TimelineRow[],
  query: Query | null,
): () => void {
  const last = useRef<Position>({ query, rows, scrollTop: 0 })

  useLayoutEffect(() => {
    const element = scroller.current
    if (!element) return
    const before = last.current
    if (query === before.query) {
      const distance = layoutShift(before.rows, rows, element, before.scrollTop)
      if (distance !== 0) element.scrollTo({ top: before.scrollTop + distance })
    } else element.scrollTo({ top: 0 })
    last.current = { query, rows, scrollTop: element.scrollTop }
    recordDisplayed(element, rows)
  }, [scroller, rows, query])

  const scrollRequest = useTimeline((timeline) => timeline.scrollRequest)
  useLayoutEffect(() => {
    const element = scroller.current
    const row = last.current.rows.find(({ key }) => key === scrollRequest?.id)
    if (!element || !row) return
    const isVisible = row.top >= element.scrollTop && row.top + row.height <= element.scrollTop + element.clientHeight
    // With room for the day's heading above it.
    if (!isVisible) element.scrollTo({ top: row.top - rowHeights.day })
    last.current.scrollTop = element.scrollTop
  }, [scroller, scrollRequest])

  useEffect(() => {
    const record = (): void => {
      if (scroller.current) recordDisplayed(scroller.current, last.current.rows)
    }
    const stopFollowing = useNavigation.subscribe(
      (now, before) => now.pane !== before.pane && requestAnimationFrame(record),
    )
    document.addEventListener('visibilitychange', record)
    return () => {
      stopFollowing()
      document.removeEventListener('visibilitychange', record)
    }
  }, [scroller])

  // A notice above the list moves the list's own top edge.
  useEffect(() => {
    const element = scroller.current
    if (!element) return undefined
    let edge = element.getBoundingClientRect().top
    const observer = new ResizeObserver(() => {
      const { top, height } = element.getBoundingClientRect()
      if (height === 0) return
      if (element.scrollTop > 0) element.scrollBy({ top: top - edge })
      last.current.scrollTop = element.scrollTop
      edge = top
      recordDisplayed(element, last.current.rows)
    })
    observer.observe(element)
    return () => observer.disconnect()
  }, [scroller])

  return () => {
    const element = scroller.current
    if (!element) return
    if (useSettings.getState().markReadOnScroll) markPassed(last.current, element)
    last.current.scrollTop = element.scrollTop
    recordDisplayed(element, last.current.rows)
  }
}
