import { create } from 'zustand'
import type { Scope } from '../../../shared/contract'
import type { FileImportReport } from '../../../shared/importing'
import type { ArticleSummary, FeedId } from '../../../shared/model'
import type { Place } from '../navigation/place'

export interface NameRequest {
  kind: 'name'
  title: string
  action: string
  initial: string
  /** What an empty name means, where one is allowed. */
  whenEmpty?: string
  save: (name: string) => Promise<unknown>
}

export type Dialog =
  | { kind: 'palette' | 'keys' | 'rules' | 'moves' | 'feedTable' | 'unsaved' }
  | { kind: 'settings'; tab?: 'sync' | 'storage' }
  /** `isFollowOnly`: the address belongs to a saved page, so the dialog offers only to follow its blog. */
  | { kind: 'add'; handedOver?: string; address?: string; isFollowOnly?: boolean }
  | { kind: 'save'; handedOver?: string }
  | { kind: 'askImport'; name: string; bytes: Uint8Array<ArrayBuffer> }
  | { kind: 'importReport'; report: FileImportReport; addedFeeds: FeedId[] }
  | { kind: 'move'; places: Place[] }
  | { kind: 'feed'; feedId: FeedId; focus?: 'address' | 'password' }
  | { kind: 'book'; title: string; scopes: Scope[]; chosen?: ArticleSummary[] }
  | { kind: 'tag'; articles: ArticleSummary[] }
  | { kind: 'webArchiveNotice'; doubtfulHosts: string[]; proceed: () => Promise<unknown> }
  | NameRequest

interface Dialogs {
  current: Dialog | null
  waiting: Dialog[]
  /** A React key, so that two consecutive dialogs of the same kind share no state. */
  serial: number
}

export const useDialogs = create<Dialogs>(() => ({ current: null, waiting: [], serial: 0 }))

export function showDialog(current: Dialog): void {
  useDialogs.setState(({ serial }) => ({ current, serial: serial + 1 }))
}

/** Shows a dialog after the open one closes. Use it for dialogs that the user did not just ask for. */
export function queueDialog(dialog: Dialog): void {
  if (useDialogs.getState().current) useDialogs.setState(({ waiting }) => ({ waiting: [...waiting, dialog] }))
  else showDialog(dialog)
}

/** Async work passes its own dialog, since a different one may be open by the time it finishes. */
export function closeDialog(dialog?: Dialog): void {
  const { current, waiting, serial } = useDialogs.getState()
  if (dialog && dialog !== current) return
  useDialogs.setState({ current: waiting[0] ?? null, waiting: waiting.slice(1), serial: serial + 1 })
}
