import { create } from 'zustand'
import { messageOf } from '../../shared/message-of'
import { t } from '../../shared/translate'

type Undo = () => Promise<unknown>

export interface Toast {
  id: number
  text: string
  failed?: boolean
  undo?: Undo
}

interface Toasts {
  shown: Toast[]
  /** The undo stack, oldest first. An entry stays after its toast has gone. */
  undoable: Toast[]
  /** For screen readers alone. */
  announcement: Pick<Toast, 'id' | 'text'>
}

const MAX_SHOWN = 3
const MAX_UNDOABLE = 20
let lastId = 0

export const useToasts = create<Toasts>(() => ({ shown: [], undoable: [], announcement: { id: 0, text: '' } }))

function show(content: Omit<Toast, 'id'>): void {
  const toast = { ...content, id: ++lastId }
  useToasts.setState(({ shown, undoable }) => ({
    shown: [...shown.filter(({ text }) => text !== toast.text), toast].slice(-MAX_SHOWN),
    undoable: toast.undo ? [...undoable, toast].slice(-MAX_UNDOABLE) : undoable,
  }))
}

export const showToast = (text: string): void => show({ text })
const showFailure = (error: unknown): void => show({ text: messageOf(error), failed: true })
export const offerUndo = (text: string, undo: Undo): void => show({ text, undo })
export const announce = (text: string): void => useToasts.setState({ announcement: { id: ++lastId, text } })

/** Adds to the undo stack without showing a toast. */
export function rememberUndo(text: string, undo: Undo): void {
  useToasts.setState(({ undoable }) => ({
    undoable: [...undoable, { id: ++lastId, text, undo }].slice(-MAX_UNDOABLE),
  }))
}

/** Pops the undo stack if `undo` is on top. Returns whether it was. */
export function popUndoIfLast(undo: Undo): boolean {
  const { undoable } = useToasts.getState()
  const isLast = undoable.at(-1)?.undo === undo
  if (isLast) useToasts.setState({ undoable: undoable.slice(0, -1) })
  return isLast
}

/** Lets work go on in the background, and tells the user if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch(showFailure)
}

export function dismissToast(id: number): void {
  useToasts.setState(({ shown }) => ({ shown: shown.filter((toast) => toast.id !== id) }))
}

export async function runUndo(toast: Toast | undefined): Promise<void> {
  if (!toast?.undo) return
  dismissToast(toast.id)
  useToasts.setState(({ undoable }) => ({ undoable: undoable.filter((other) => other !== toast) }))
  await toast.undo()
  showToast(t('common.undone', { message: toast.text }))
}
