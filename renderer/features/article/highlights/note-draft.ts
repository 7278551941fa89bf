import type { HighlightId } from '../../../../shared/highlights'
import { t } from '../../../../shared/translate'
import { reader } from '../../../state/reader'
import { announce, attempt, rememberUndo } from '../../../state/toasts'

const PAUSE_MS = 700

/** Notes that could not be stored, as on a full disk. Opening the note again brings the words back. */
export const unsavedNotes = new Map<HighlightId, string>()

/** Saves a note as it is typed, so that closing or a crash does not lose it. One Undo reverts the whole edit. */
export class NoteDraft {
  private timer: ReturnType<typeof setTimeout> | undefined
  private saving: Promise<unknown> = Promise.resolve()
  private hasUndo = false
  private typed: string

  constructor(
    private readonly id: Promise<HighlightId>,
    private stored: string,
  ) {
    this.typed = stored
  }

  change(text: string): void {
    this.typed = text
    clearTimeout(this.timer)
    this.timer = setTimeout(() => attempt(this.save()), PAUSE_MS)
  }

  save(): Promise<unknown> {
    clearTimeout(this.timer)
    return (this.saving = this.saving.catch(() => {}).then(() => this.store()))
  }

  private async store(): Promise<void> {
    const note = this.typed
    if (note.trim() === this.stored) return
    const id = await this.id
    unsavedNotes.set(id, note)
    const { undoId } = await reader.updateHighlight({ id, note })
    unsavedNotes.delete(id)
    this.stored = note.trim()
    if (this.hasUndo) return
    this.hasUndo = true
    rememberUndo(t('highlights.noteSaved'), () => reader.undo({ undoId }))
    announce(t('highlights.noteSaved'))
  }
}
