import '../../../ui/styles/quotations.css'
import './highlights.css'
import { type ReactNode, useDeferredValue, useEffect, useLayoutEffect, useMemo } from 'react'
import type { Highlight } from '../../../../shared/highlights'
import type { Article } from '../../../../shared/model'
import { quoteOf, type Span } from '../../../../shared/text-quote'
import { useHighlighting } from '../../../state/articles/highlights'
import { showText } from '../../../state/articles/open-article'
import { useHighlights } from '../../../state/articles/use-highlights'
import { pushHistory, useHistory } from '../../../state/navigation/history'
import { attempt } from '../../../state/toasts'
import { deferred } from '../../../ui/controls/deferred'
import { articleScroller } from '../scrolling'
import { revealSpan } from '../text/reveal'
import { usePaint, useShownText } from '../text/shown-text'
import { editNote } from './actions'
import { HighlightList } from './HighlightList'
import { SelectionBar } from './SelectionBar'
import { useArticleHighlights } from './store'

const NoteEditor = deferred(async () => (await import('./NoteEditor')).NoteEditor)

const NONE: Highlight[] = []
const PLACE_LENGTH = 64
const spansOf = (highlights: Highlight[]): Span[] => highlights.flatMap(({ span }) => span ?? [])

/** A painted highlight is not an element, so clicks are tested against its boxes. If two overlap, the shorter wins. */
function openClicked({ target, clientX: x, clientY: y, detail }: MouseEvent): void {
  const { map } = useShownText.getState()
  const isPlainClick = detail === 1 && getSelection()?.isCollapsed
  if (!map || !isPlainClick || !(target instanceof Element) || !map.root.contains(target)) return
  if (target.closest('a, button, summary, img')) return
  const isHit = (span: Span): boolean =>
    [...(map.rangeOf(span)?.getClientRects() ?? [])].some(
      ({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom,
    )
  const [hit] = useArticleHighlights
    .getState()
    .highlights.filter(({ span }) => span && isHit(span))
    .toSorted((a, b) => a.exact.length - b.exact.length)
  if (hit?.span) editNote(hit, hit.span)
}

/** Sets the passage as the reading place, so that it stays in view while pictures above it load. */
function scrollToPassage({ id, progress }: Article, span: Span): void {
  const [scroller, { map }] = [articleScroller(), useShownText.getState()]
  if (!scroller || !map) return
  revealSpan(span)
  const quote = quoteOf(map.text, { start: span.start, end: span.start + PLACE_LENGTH })
  const place = { quote, top: scroller.clientHeight / 3, fraction: span.start / map.text.length, progress }
  useHistory.setState({ scrollTarget: { articleId: id, place } })
}

function useWantedHighlight(article: Article, highlights: Highlight[] | null): void {
  const wanted = useHighlighting(({ wanted: each }) => (each?.articleId === article.id ? each : null))
  useEffect(() => {
    if (!wanted || !highlights) return
    const found = highlights.find(({ id }) => id === wanted.id)
    if (found?.textId && !found.span && found.textId !== article.textId) return attempt(showText(found.textId))
    useHighlighting.setState({ wanted: null })
    if (found?.span) scrollToPassage(article, found.span)
    else requestAnimationFrame(showHighlightList)
  }, [article, highlights, wanted])
}

export function showHighlightList(): void {
  pushHistory()
  const list = document.querySelector('.highlight-list')
  list?.scrollIntoView({ behavior: 'instant' })
  list?.querySelector('button')?.focus({ preventScroll: true })
}

/** Paints the open article's highlights, lists them below it, and offers to make more. */
export function Highlights({ article }: { article: Article }): ReactNode {
  const loaded = useHighlights(article.id, article.textId)
  useLayoutEffect(() => useArticleHighlights.setState({ highlights: loaded ?? NONE }), [loaded])
  // oxlint-disable-next-line react/exhaustive-deps -- spans belong to one text
  useLayoutEffect(() => () => useArticleHighlights.setState({ highlights: NONE, pending: [] }), [article.textId])
  // The editor stays open when the text changes, or the rest of a note would be typed as commands.
  useLayoutEffect(() => () => useArticleHighlights.setState({ editing: null }), [])
  useEffect(() => {
    const scroller = articleScroller()
    scroller?.addEventListener('click', openClicked)
    return () => scroller?.removeEventListener('click', openClicked)
  }, [])
  useWantedHighlight(article, loaded)

  const { highlights, pending, editing } = useArticleHighlights()
  usePaint(
    'kept',
    useMemo(() => [...spansOf(highlights), ...pending], [highlights, pending]),
  )
  usePaint(
    'noted',
    useMemo(() => spansOf(highlights.filter(({ note }) => note)), [highlights]),
  )
  return (
    <>
      <HighlightList highlights={useDeferredValue(highlights)} />
      <SelectionBar />
      {editing && <NoteEditor key={editing.key} article={article} editing={editing} />}
    </>
  )
}
