import { libraryWords } from '../../shared/strings/library'
import { messageOf, Refusal } from '../refusal'

const SQLITE = { readOnly: 8, input: 10, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 }

interface Coded {
  code?: string
  errcode?: number
}

const sqliteCode = (error: unknown): number => ((error as Coded | null)?.errcode ?? 0) & 0xff

export const isCorruption = (error: unknown): boolean =>
  [SQLITE.corrupt, SQLITE.notADatabase].includes(sqliteCode(error))

/** The disk's fault, never a publisher's. */
export class StorageFailure extends Refusal {
  constructor(cause: unknown) {
    super(describe(cause), { cause })
  }
}

function describe(error: unknown): string {
  const code = (error as Coded | null)?.code ?? ''
  if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code) || sqliteCode(error) === SQLITE.full) return libraryWords.diskFull
  const locked = [SQLITE.readOnly, SQLITE.cannotOpen].includes(sqliteCode(error))
  if (locked || ['EROFS', 'EACCES', 'EPERM'].includes(code)) return libraryWords.diskReadOnly
  return libraryWords.diskFault(messageOf(error))
}

export const isDiskError = (error: unknown): boolean =>
  [SQLITE.readOnly, SQLITE.input, SQLITE.full, SQLITE.cannotOpen].includes(sqliteCode(error)) ||
  (error instanceof Error && 'syscall' in error)
