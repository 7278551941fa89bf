/** The two IPC channels between the preload script and the main process. */
export const CALL_CHANNEL = 'reader:call'
export const EVENT_CHANNEL = 'reader:event'

/** A failure travels as a value, because Electron puts words of its own before the message of a rejection. */
export type Outcome = { ok: true; reply: unknown } | { ok: false; message: string }
