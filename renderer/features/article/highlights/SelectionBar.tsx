import { Highlighter, MessageSquareText, MoveHorizontal, Quote, Trash2 } from 'lucide-react'
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react'
import type { Span } from '../../../../shared/text-quote'
import { t } from '../../../../shared/translate'
import { CommandButton } from '../../../state/commands/CommandButton'
import { articleScroller } from '../scrolling'
import { useShownText } from '../text/shown-text'
import { onlyHighlightOver } from './actions'
import { handleSelectionKey } from './select-by-key'
import { highlightAt, selectedSpan, useArticleHighlights } from './store'

const GAP = 8

/** The selected span, or `null` while the mouse is still dragging. */
function useSelectedSpan(): Span | null {
  const [span, setSpan] = useState<Span | null>(null)
  useEffect(() => {
    const listening = new AbortController()
    const { signal } = listening
    let isDragging = false
    const read = (): void => {
      const selected = selectedSpan()
      if (!selected) useArticleHighlights.setState({ isSelectingByKey: false })
      setSpan(isDragging ? null : selected)
    }
    const drag = (event: PointerEvent): void => {
      if (event.target instanceof Element && event.target.closest('.selection-bar')) return
      isDragging = event.type === 'pointerdown' && event.button === 0
      if (isDragging) useArticleHighlights.setState({ isSelectingByKey: false })
      read()
    }
    document.addEventListener('selectionchange', read, { signal })
    for (const type of ['pointerdown', 'pointerup', 'pointercancel'] as const)
      document.addEventListener(type, drag, { signal })
    articleScroller()?.addEventListener('keydown', handleSelectionKey, { signal, capture: true })
    return () => listening.abort()
  }, [])
  return span
}

/** Above the selection, or below it where there is no room, and always inside the pane. */
function place(bar: HTMLElement, span: Span): void {
  const scroller = articleScroller()
  const box = useShownText.getState().map?.rangeOf(span)?.getBoundingClientRect()
  if (!scroller || !box) return
  const pane = scroller.getBoundingClientRect()
  const { offsetWidth: width, offsetHeight: height } = bar
  const above = box.top - pane.top - height - GAP
  const top = above >= GAP ? above : Math.min(box.bottom - pane.top + GAP, pane.height - height - GAP)
  const left = (box.left + box.right - width) / 2 - pane.left - scroller.clientLeft
  bar.style.top = `${top + scroller.scrollTop}px`
  bar.style.left = `${Math.max(GAP, Math.min(left, scroller.clientWidth - width - GAP))}px`
}

/** The toolbar for selected text. */
export function SelectionBar(): ReactNode {
  const span = useSelectedSpan()
  const { isSelectingByKey } = useArticleHighlights()
  const bar = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    if (bar.current && span) place(bar.current, span)
  })
  if (!span) return null
  const [same, touched] = [highlightAt(span), onlyHighlightOver(span)]
  return (
    <>
      <div ref={bar} className="selection-bar" role="toolbar" aria-label={t('highlights.heading')}>
        {!same && <CommandButton command="highlight" icon={Highlighter} />}
        <CommandButton
          command="addNote"
          icon={MessageSquareText}
          label={same?.note ? t('highlights.editNote') : undefined}
        />
        <CommandButton command="copyQuotation" icon={Quote} />
        {touched && !same && <CommandButton command="moveHighlight" icon={MoveHorizontal} />}
        {touched && <CommandButton command="deleteHighlight" icon={Trash2} />}
        {same?.note && <p className="highlight-note own-direction">{same.note}</p>}
      </div>
      {isSelectingByKey && <p className="selection-keys">{t('highlights.keysHint')}</p>}
    </>
  )
}
