const SQLITE = { error: 1, readOnly: 8, io: 10, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 }
/** The write-ahead log's `-shm` file could not be enlarged. */
const SQLITE_IOERR_SHMSIZE = 4874

interface Coded {
  code?: string
  errcode?: number
}

const sqliteCode = (error: unknown): number => ((error as Coded | null)?.errcode ?? 0) & 0xff
const systemCode = (error: unknown): string => (error as Coded | null)?.code ?? ''

export const isCorruption = (error: unknown): boolean =>
  [SQLITE.corrupt, SQLITE.notADatabase].includes(sqliteCode(error))

/** For opening and salvaging a file. Those statements are known to be valid, so even a generic SQL error means damage. */
export const isDamage = (error: unknown): boolean => sqliteCode(error) === SQLITE.error || isCorruption(error)

/** An error that triggers a repair, like SQLite's own error for a damaged file. */
export const needsRepair = (message: string): Error =>
  Object.assign(new Error(message), { errcode: SQLITE.notADatabase })

/** Some network shares and FUSE file systems cannot sync a folder. */
export const isSyncUnsupported = (error: unknown): boolean =>
  ['EINVAL', 'ENOTSUP', 'ENOSYS'].includes(systemCode(error))

export const isDiskFull = (error: unknown): boolean =>
  sqliteCode(error) === SQLITE.full ||
  (error as Coded | null)?.errcode === SQLITE_IOERR_SHMSIZE ||
  ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(systemCode(error))

export const isReadOnly = (error: unknown): boolean =>
  [SQLITE.readOnly, SQLITE.cannotOpen].includes(sqliteCode(error)) ||
  ['EROFS', 'EACCES', 'EPERM'].includes(systemCode(error))

export const isDiskError = (error: unknown): boolean =>
  [SQLITE.readOnly, SQLITE.io, SQLITE.full, SQLITE.cannotOpen].includes(sqliteCode(error)) ||
  (error instanceof Error && 'syscall' in error)
