import { contextBridge, ipcRenderer } from 'electron'
import { CALL_CHANNEL, EVENT_CHANNEL, type Outcome, type Parcel } from './shell/channels'

/** The keys of `calls` in shared/contract.ts, which the build fills in. */
declare const CALL_NAMES: string[]

type Call = (name: string, request: unknown) => Promise<Parcel<Outcome>>
type Listen = (listener: (event: Parcel<unknown>) => void) => () => void

const call: Call = (name, request) => ipcRenderer.invoke(CALL_CHANNEL, name, request)

const listen: Listen = (listener) => {
  // The IPC event stays on this side: it would give the page a way to send anything.
  const forward = (_: unknown, event: Parcel<unknown>): void => listener(event)
  ipcRenderer.on(EVENT_CHANNEL, forward)
  return () => void ipcRenderer.off(EVENT_CHANNEL, forward)
}

/** Runs in the page, from its source text, and so can refer to nothing outside itself. */
function defineReader(names: string[], callMain: Call, listenToMain: Listen): void {
  const open = <Value>(parcel: Parcel<Value>): Value => (typeof parcel === 'string' ? JSON.parse(parcel) : parcel)
  const method = (name: string) => async (request: unknown) => {
    const outcome = open(await callMain(name, request))
    if (!outcome.ok) throw new Error(outcome.message)
    return outcome.reply
  }
  const reader = {
    ...Object.fromEntries(names.map((name) => [name, method(name)])),
    onEvent: (listener: (event: unknown) => void) => listenToMain((event) => listener(open(event))),
  }
  Object.defineProperty(window, 'reader', { value: Object.freeze(reader), enumerable: true })
}

// Each feature of the window listens for itself.
ipcRenderer.setMaxListeners(0)

contextBridge.executeInMainWorld({ func: defineReader, args: [CALL_NAMES, call, listen] })

// The page needs both at once, and the first use of each is slow. They are loaded while it waits for its script.
setTimeout(() => [new Intl.NumberFormat(), localStorage.length])
