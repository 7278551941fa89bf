// A page that cannot be edited has no caret, so the keyboard selects by sentences and words.
import { BLOCKS } from '../../../../shared/text-rules'
import type { Span } from '../../../../shared/text-quote'
import { focusTarget } from '../../../state/navigation/focus'
import { announce } from '../../../state/toasts'
import { firstInView } from '../place/geometry'
import { elementAt, revealSpan } from '../text/reveal'
import { useShownText } from '../text/shown-text'
import type { TextMap } from '../text/text-map'
import { clearSelection, select, selectedSpan, useArticleHighlights } from './store'
import { type Move, stepsFrom, unitsOf } from './text-units'

type Granularity = 'sentence' | 'word'

const known = new WeakMap<TextMap, Partial<Record<Granularity, Span[]>>>()

function blockEnds(map: TextMap): number[] {
  const ends = [...map.root.querySelectorAll([...BLOCKS].join())].flatMap((block) => {
    const range = new Range()
    range.selectNode(block)
    const span = map.spanOf(range)
    return span ? [span.start, span.end] : []
  })
  return [...new Set(ends)].toSorted((a, b) => a - b)
}

function unitsIn(map: TextMap, granularity: Granularity): Span[] {
  const units = known.get(map) ?? {}
  known.set(map, units)
  return (units[granularity] ??= unitsOf(map.text, blockEnds(map), granularity))
}

/** Selects `span`, scrolls `moved` into view, and announces `spoken` to a screen reader. */
export function selectByKey(
  span: Span,
  moved = span,
  spoken = useShownText.getState().map?.text.slice(span.start, span.end),
): void {
  focusTarget('article')
  revealSpan(moved)
  select(span)
  useArticleHighlights.setState({ isSelectingByKey: true })
  announce(spoken ?? '')
}

export function selectFirstSentence(): void {
  const { map } = useShownText.getState()
  const sentences = map ? unitsIn(map, 'sentence') : []
  const first = sentences[firstInView(sentences)] ?? sentences.at(-1)
  if (first) selectByKey(first)
}

function step(map: TextMap, from: Span, { key, shiftKey }: KeyboardEvent): void {
  const isVertical = key === 'ArrowUp' || key === 'ArrowDown'
  const range = map.rangeOf(from)
  const isRightToLeft = range !== null && (elementAt(range)?.matches(':dir(rtl)') ?? false)
  const isForward = isVertical ? key === 'ArrowDown' : (key === 'ArrowRight') !== isRightToLeft
  const move: Move = shiftKey ? 'end' : isVertical ? 'whole' : 'start'
  for (const span of stepsFrom(from, unitsIn(map, isVertical ? 'sentence' : 'word'), move, isForward)) {
    // A formula is selected as a whole, so a step inside one may change nothing.
    const shown = map.rangeOf(span)
    const to = shown && map.spanOf(shown)
    if (!to || (to.start === from.start && to.end === from.end)) continue
    return selectByKey(to, move === 'end' ? { start: to.end - 1, end: to.end } : { start: to.start, end: to.start + 1 })
  }
}

/** Runs in the capture phase, before the pane treats an arrow or Escape as a request to leave it. */
export function handleSelectionKey(event: KeyboardEvent): void {
  const { map } = useShownText.getState()
  const isOwn =
    event.key === 'Escape' || (event.key.startsWith('Arrow') && useArticleHighlights.getState().isSelectingByKey)
  const span = isOwn && !(event.altKey || event.ctrlKey || event.metaKey) ? selectedSpan() : null
  if (!map || !span) return
  event.preventDefault()
  event.stopPropagation()
  if (event.key === 'Escape') clearSelection()
  else step(map, span, event)
}
