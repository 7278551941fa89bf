import { useSyncExternalStore } from 'react'

type Direction = 'ltr' | 'rtl'

/** Read from the root element, where it changes with the language. */
export const windowDirection = (): Direction => (document.documentElement.dir === 'rtl' ? 'rtl' : 'ltr')

function watchDirection(changed: () => void): () => void {
  const observer = new MutationObserver(changed)
  observer.observe(document.documentElement, { attributeFilter: ['dir'] })
  return () => observer.disconnect()
}

export const useWindowDirection = (): Direction => useSyncExternalStore(watchDirection, windowDirection)

/** The key's name, with ← and → mapped to `Back` (towards the sidebar) and `Forward` (towards the article). */
export function logicalKey({ key }: { key: string }): string {
  if (key !== 'ArrowLeft' && key !== 'ArrowRight') return key
  return (key === 'ArrowRight') === (windowDirection() === 'ltr') ? 'Forward' : 'Back'
}

/** The distance from a box's inline-start edge to `x`. */
export const distanceFromStart = ({ left, right }: DOMRect, x: number): number =>
  windowDirection() === 'rtl' ? right - x : x - left
