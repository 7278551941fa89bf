import { messageOf } from '../../shared/message-of'
import type { Message } from '../../shared/translate'
import { Refusal } from '../runtime/refusal'
import { isDiskError, isDiskFull, isReadOnly } from './error-codes'

/** A failure of the local disk. It must never be counted against a feed. */
export class StorageFailure extends Refusal {
  constructor(cause: unknown) {
    super(describe(cause), { cause })
  }
}

/** Rethrows a disk error as a `StorageFailure`, and any other error unchanged. */
export function rethrowAsStorageFailure(error: unknown): never {
  throw isDiskError(error) ? new StorageFailure(error) : error
}

function describe(error: unknown): Message {
  if (isDiskFull(error)) return { id: 'library.diskFull' }
  if (isReadOnly(error)) return { id: 'library.diskReadOnly' }
  return { id: 'library.diskFault', values: { detail: messageOf(error) } }
}
