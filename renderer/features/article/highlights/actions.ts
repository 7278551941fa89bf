import type { CommandId } from '../../../../shared/commands'
import type { Highlight, HighlightId, Passage } from '../../../../shared/highlights'
import type { Article } from '../../../../shared/model'
import { quoteOf, type Span } from '../../../../shared/text-quote'
import { t } from '../../../../shared/translate'
import { useArticle } from '../../../state/articles/open-article'
import type { Action } from '../../../state/commands/target'
import { reader } from '../../../state/reader'
import { announce, offerUndo, rememberUndo, showToast } from '../../../state/toasts'
import { firstInView } from '../place/geometry'
import { isArticleVisible } from '../scrolling'
import { useShownText } from '../text/shown-text'
import { unsavedNotes } from './note-draft'
import { selectByKey, selectFirstSentence } from './select-by-key'
import { clearSelection, highlightAt, highlightsOver, selectedSpan, useArticleHighlights } from './store'

const passageOf = ({ textId }: Article, span: Span): Passage => ({
  ...quoteOf(useShownText.getState().map?.text ?? '', span),
  textId,
  start: span.start,
})

/** Shows no toast, since the highlight is visible and a toast would cover the text. Undo still removes it. */
async function addHighlight(article: Article, span: Span): Promise<HighlightId> {
  const request = { articleId: article.id, ...passageOf(article, span) }
  useArticleHighlights.setState(({ pending }) => ({ pending: [...pending, span] }))
  try {
    const { undoId, ...added } = await reader.addHighlight(request)
    // Add it now: the list reloads only after this reply, and the highlight would flicker in between.
    if (useArticle.getState().article?.textId === article.textId && !highlightAt(span))
      useArticleHighlights.setState(({ highlights }) => ({ highlights: [...highlights, added] }))
    rememberUndo(t('highlights.added'), () => reader.undo({ undoId }))
    announce(t('highlights.added'))
    return added.id
  } finally {
    useArticleHighlights.setState(({ pending }) => ({ pending: pending.filter((each) => each !== span) }))
  }
}

export function editNote({ id, note, span }: Highlight, anchor: Span | HTMLElement): void {
  useArticleHighlights.setState({
    editing: { key: crypto.randomUUID(), id: Promise.resolve(id), note, unsaved: unsavedNotes.get(id), span, anchor },
  })
}

/** The passage that was highlighted last. That clears the selection, but a note that follows is meant for it. */
let latest: { article: Article; span: Span; id: Promise<HighlightId> } | null = null

function highlight(article: Article, span: Span): Promise<HighlightId> {
  const existing = highlightAt(span)
  latest = { article, span, id: existing ? Promise.resolve(existing.id) : addHighlight(article, span) }
  return latest.id
}

/** The editor opens at once, even if the highlight is still being stored, and closes if that fails. */
function openNote(id: Promise<HighlightId>, span: Span): Promise<unknown> | void {
  const stored = highlightAt(span)
  if (stored) return editNote(stored, span)
  useArticleHighlights.setState({ editing: { key: crypto.randomUUID(), id, note: '', span, anchor: span } })
  return id.catch((error: unknown) => {
    useArticleHighlights.setState({ editing: null })
    throw error
  })
}

function isOnScreen(span: Span): boolean {
  const box = useShownText.getState().map?.rangeOf(span)?.getBoundingClientRect()
  return box !== undefined && box.bottom > 0 && box.top < innerHeight
}

function addNoteToLatest({ id, textId }: Article): Promise<unknown> | void {
  if (latest?.article.id !== id || latest.article.textId !== textId) return selectFirstSentence()
  const { span } = latest
  const exists = highlightAt(span) || useArticleHighlights.getState().pending.includes(span)
  return exists && isOnScreen(span) ? openNote(latest.id, span) : selectFirstSentence()
}

export async function deleteHighlight(id: HighlightId): Promise<void> {
  const { undoId } = await reader.deleteHighlight({ id })
  offerUndo(t('highlights.deleted'), () => reader.undo({ undoId }))
}

async function moveHighlight(id: HighlightId, passage: Passage): Promise<void> {
  const { undoId } = await reader.updateHighlight({ id, passage })
  offerUndo(t('highlights.changed'), () => reader.undo({ undoId }))
}

export async function copyQuotation({ id, textId }: Article, span: Span): Promise<void> {
  await reader.copyQuotation({ id, textId, ...span })
  showToast(t('highlights.copied'))
}

/** Selects the highlight after the selection, or the first in view, and wraps round. */
function selectNextHighlight(): void {
  const attached = useArticleHighlights
    .getState()
    .highlights.flatMap(({ span, exact, note }) => (span ? [{ ...span, exact, note }] : []))
  const from = selectedSpan()
  const current = attached.findLastIndex(({ start, end }) => start === from?.start && end === from.end)
  const next = attached[current >= 0 ? current + 1 : firstInView(attached)] ?? attached[0]
  if (next) selectByKey(next, next, `${next.exact} ${next.note}`)
}

/** The one highlight that a selection touches. */
export function onlyHighlightOver(span: Span): Highlight | undefined {
  const [first, second] = highlightsOver(span)
  return highlightAt(span) ?? (second ? undefined : first)
}

type Work = (() => unknown) | false | undefined

/** An action on the selected text. With nothing selected, it runs `withNone`. */
const onSelection =
  (workFor: (article: Article, span: Span) => Work, withNone?: (article: Article) => unknown): Action =>
  (target) => {
    const { article } = useArticle.getState()
    if (!article?.html || article.id !== target.article?.id || !isArticleVisible()) return null
    const span = selectedSpan()
    if (!span) return withNone && (() => withNone(article))
    const work = workFor(article, span)
    return work && (() => (clearSelection(), work()))
  }

export const highlightActions = {
  highlight: onSelection((article, span) => () => highlight(article, span), selectFirstSentence),
  addNote: onSelection((article, span) => () => openNote(highlight(article, span), span), addNoteToLatest),
  copyQuotation: onSelection((article, span) => () => copyQuotation(article, span), selectFirstSentence),
  moveHighlight: onSelection((article, span) => {
    const touched = !highlightAt(span) && onlyHighlightOver(span)
    return touched && (() => moveHighlight(touched.id, passageOf(article, span)))
  }),
  deleteHighlight: onSelection((_, span) => {
    const touched = onlyHighlightOver(span)
    return touched && (() => deleteHighlight(touched.id))
  }),
  nextHighlight: () =>
    isArticleVisible() &&
    useArticleHighlights.getState().highlights.some(({ attached }) => attached) &&
    selectNextHighlight,
} satisfies Partial<Record<CommandId, Action>>
