import { contextBridge, ipcRenderer } from 'electron'
import { calls, type Reader } from '../shared/contract'
import type { ReaderEvent } from '../shared/events'
import { CALL_CHANNEL, EVENT_CHANNEL, type Outcome } from './shell/channels'

async function call(name: string, request: unknown): Promise<unknown> {
  const outcome: Outcome = await ipcRenderer.invoke(CALL_CHANNEL, name, request)
  if (!outcome.ok) throw new Error(outcome.message)
  return outcome.reply
}

const onEvent: Reader['onEvent'] = (listener) => {
  // The IPC event stays on this side: it would give the page a way to send anything.
  const forward = (_: unknown, event: ReaderEvent): void => listener(event)
  ipcRenderer.on(EVENT_CHANNEL, forward)
  return () => void ipcRenderer.off(EVENT_CHANNEL, forward)
}

// Each feature of the window listens for itself.
ipcRenderer.setMaxListeners(0)

contextBridge.exposeInMainWorld('reader', {
  ...Object.fromEntries(Object.keys(calls).map((name) => [name, (request: unknown) => call(name, request)])),
  onEvent,
})
