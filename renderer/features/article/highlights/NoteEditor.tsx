import { Quote, Trash2 } from 'lucide-react'
import { Popover } from 'radix-ui'
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import type { Article } from '../../../../shared/model'
import { t } from '../../../../shared/translate'
import { focusTarget } from '../../../state/navigation/focus'
import { attempt } from '../../../state/toasts'
import { IconButton } from '../../../ui/controls/IconButton'
import { articleScroller } from '../scrolling'
import { useShownText } from '../text/shown-text'
import { copyQuotation, deleteHighlight } from './actions'
import { NoteDraft } from './note-draft'
import { type Editing, useArticleHighlights } from './store'

const close = (): void => useArticleHighlights.setState({ editing: null })

/** The part of a passage that is in view, so that a long one does not push the editor out of the pane. */
function boxOf(anchor: Editing['anchor']): DOMRect {
  if (anchor instanceof HTMLElement) return anchor.getBoundingClientRect()
  const box = useShownText.getState().map?.rangeOf(anchor)?.getBoundingClientRect() ?? new DOMRect()
  const pane = articleScroller()?.getBoundingClientRect() ?? box
  const top = Math.max(box.top, pane.top)
  return new DOMRect(box.x, top, box.width, Math.max(0, Math.min(box.bottom - top, pane.height / 2)))
}

function closeOnEnter(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.shiftKey) return
  event.preventDefault()
  close()
}

export function NoteEditor({ article, editing }: { article: Article; editing: Editing }): ReactNode {
  const { id, note, anchor, span, unsaved } = editing
  // `span` refers to the text that was on screen when the editor opened.
  const [source] = useState(article)
  const field = useRef<HTMLTextAreaElement>(null)
  const draft = useMemo(() => new NoteDraft(id, note), [id, note])
  const virtualRef = useMemo(
    () => ({
      current: { getBoundingClientRect: () => boxOf(anchor), contextElement: useShownText.getState().map?.root },
    }),
    [anchor],
  )
  useEffect(() => {
    const save = (): void => attempt(draft.save())
    if (unsaved !== undefined) draft.change(unsaved)
    window.addEventListener('pagehide', save)
    return () => {
      window.removeEventListener('pagehide', save)
      save()
    }
  }, [draft, unsaved])

  const remove = async (): Promise<void> => {
    close()
    // Save first, so that Undo restores the highlight with its whole note.
    await draft.save().catch(() => {})
    await deleteHighlight(await id)
  }
  return (
    <Popover.Root open onOpenChange={close}>
      <Popover.Anchor virtualRef={virtualRef} />
      <Popover.Portal container={document.querySelector('main')}>
        <Popover.Content
          className="popover note-editor"
          aria-label={t('highlights.note')}
          sideOffset={8}
          collisionPadding={12}
          collisionBoundary={articleScroller()}
          // Keys pressed on its buttons must not run commands, and Escape must not also leave the pane.
          onKeyDown={(event) => event.stopPropagation()}
          onOpenAutoFocus={(event) => {
            event.preventDefault()
            field.current?.focus({ preventScroll: true })
            field.current?.setSelectionRange(field.current.value.length, field.current.value.length)
          }}
          onCloseAutoFocus={(event) => {
            event.preventDefault()
            if (document.activeElement !== document.body) return
            if (anchor instanceof HTMLElement && anchor.isConnected) anchor.focus({ preventScroll: true })
            else focusTarget('article')
          }}
        >
          <textarea
            ref={field}
            className="input"
            dir="auto"
            aria-label={t('highlights.note')}
            placeholder={t('command.addNote')}
            defaultValue={unsaved ?? note}
            onChange={({ target }) => draft.change(target.value)}
            onKeyDown={closeOnEnter}
          />
          <div className="note-buttons">
            <IconButton icon={Trash2} label={t('command.deleteHighlight')} onClick={() => attempt(remove())} />
            {span && (
              <IconButton
                icon={Quote}
                label={t('command.copyQuotation')}
                onClick={() => attempt(copyQuotation(source, span))}
              />
            )}
            <button className="button" onClick={close}>
              {t('highlights.done')}
            </button>
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}
