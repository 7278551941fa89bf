import { t } from '../../shared/translate'
import { Refusal } from './refusal'

/** Reverses an action, and resolves once the reversal is durable. */
export type Undo = () => Promise<unknown>

const HISTORY_LENGTH = 100

export class UndoHistory {
  private readonly undos = new Map<number, Undo>()
  private lastId = 0

  /** With `joins`, the action becomes part of that earlier one, and one Undo reverses both. */
  remember(undo: Undo, joins = 0): { undoId: number } {
    const earlier = this.undos.get(joins)
    if (earlier) {
      this.undos.set(joins, () => undo().then(earlier))
      return { undoId: joins }
    }
    this.undos.set(++this.lastId, undo)
    this.undos.delete(this.lastId - HISTORY_LENGTH)
    return { undoId: this.lastId }
  }

  async undo(undoId: number): Promise<void> {
    const undo = this.undos.get(undoId)
    if (!undo) throw new Refusal(t('library.nothingToUndo'))
    this.undos.delete(undoId)
    await undo().catch((error: unknown) => {
      // A failed undo stays available, since it may work later, such as when the disk has room.
      this.undos.set(undoId, undo)
      throw error
    })
  }
}
