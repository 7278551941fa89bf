import type { CallName } from '../../shared/contract'

/** The two IPC channels between the preload script and the main process. */
export const CALL_CHANNEL = 'reader:call'
export const EVENT_CHANNEL = 'reader:event'

/** A failure travels as a value, because Electron puts words of its own before the message of a rejection. */
export type Outcome = { ok: true; reply: unknown } | { ok: false; message: string }

/**
 * Replies and events travel as JSON, which crosses the context bridge as one value. An object crosses field by field,
 * and a list of a thousand feeds then takes 50 ms. Only what holds bytes goes as it is.
 */
export type Parcel<Value> = string | Value

const HOLDS_BYTES: unknown[] = ['takeHandovers'] satisfies CallName[]

export const parcelOf = (name: unknown, outcome: Outcome): Parcel<Outcome> =>
  HOLDS_BYTES.includes(name) ? outcome : JSON.stringify(outcome)
