import { useLayoutEffect } from 'react'
import { create } from 'zustand'
import type { Span } from '../../../../shared/text-quote'
import { TextMap } from './text-map'

/** The open article's text as it is on screen. `map` is replaced whenever its nodes change, as when code is coloured. */
export const useShownText = create<{ map: TextMap | null }>(() => ({ map: null }))

/** Calls `onMap` with a map of the element's text now and whenever its nodes change, until the signal aborts. */
export function followText(root: HTMLElement, signal: AbortSignal, onMap: (map: TextMap) => void): void {
  const renew = (): void => onMap(new TextMap(root))
  const observer = new MutationObserver(renew)
  observer.observe(root, { childList: true, characterData: true, subtree: true })
  renew()
  signal.addEventListener('abort', () => observer.disconnect())
}

/** Makes `prose` the shown text until the signal aborts. */
export function shareText(prose: HTMLElement, signal: AbortSignal): void {
  followText(prose, signal, (map) => useShownText.setState({ map }))
  signal.addEventListener('abort', () => useShownText.setState({ map: null }))
}

/** Paints spans in the style of `::highlight(name)`. Returns a function that removes them. */
export function paint(name: string, map: TextMap, spans: readonly Span[], priority = 0): () => void {
  const highlight = Object.assign(new Highlight(), { priority })
  for (const span of spans) {
    const range = map.rangeOf(span)
    // Static ranges are cheaper, since the browser updates every live range on each DOM change.
    if (range) highlight.add(new StaticRange(range))
  }
  CSS.highlights.set(name, highlight)
  return () => void CSS.highlights.delete(name)
}

/**
 * Paints spans of the shown text in the style of `::highlight(name)`, and leaves its nodes alone. `spans` must be
 * stable between renders. Where two names overlap, the higher `priority` is on top.
 */
export function usePaint(name: string, spans: readonly Span[], priority = 0): void {
  const map = useShownText((shown) => (spans.length > 0 ? shown.map : null))
  useLayoutEffect(() => (map ? paint(name, map, spans, priority) : undefined), [name, spans, priority, map])
}
