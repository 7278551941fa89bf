import { defaultRangeExtractor, type Range, useVirtualizer, type Virtualizer } from '@tanstack/react-virtual'
import { type RefObject, useCallback } from 'react'

interface SizedRow {
  key: string | number
  height: number
}

/** Renders only the visible rows, plus the active row, which `aria-activedescendant` must be able to refer to. */
export function useVirtualRows(
  scroller: RefObject<HTMLDivElement | null>,
  rows: readonly SizedRow[],
  activeIndex: number,
): Virtualizer<HTMLDivElement, Element> {
  const rangeExtractor = useCallback(
    (range: Range): number[] => {
      const indexes = defaultRangeExtractor(range)
      if (activeIndex < 0 || indexes.includes(activeIndex)) return indexes
      return [...indexes, activeIndex].toSorted((a, b) => a - b)
    },
    [activeIndex],
  )
  // oxlint-disable-next-line react/incompatible-library -- concerns the React Compiler, which is not in use
  return useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => rows[index]?.height ?? 0,
    // A new function makes the virtualizer read the heights again.
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    initialRect: { width: 0, height: window.innerHeight },
    overscan: 2,
    rangeExtractor,
  })
}
