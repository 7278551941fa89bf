import { closeSync, openSync, readSync } from 'node:fs'
import type { Schema } from './connection'

// The offsets are those of SQLite's file format.
const MAGIC = 'SQLite format 3\0'
const HEADER_BYTES = 100
const USER_VERSION_AT = 60
const LOG_HEADER_BYTES = 32
const FRAME_HEADER_BYTES = 24

type ReadAt = (position: number, length: number) => Buffer | null

const versionIn = (header: Buffer | null): number =>
  header?.toString('latin1', 0, MAGIC.length) === MAGIC ? header.readInt32BE(USER_VERSION_AT) : 0

function versionOf(path: string, find: (read: ReadAt) => number): number {
  let file: number | undefined
  try {
    const opened = (file = openSync(path, 'r'))
    return find((position, length) => {
      const bytes = Buffer.alloc(length)
      return readSync(opened, bytes, 0, length, position) === length ? bytes : null
    })
  } catch {
    return 0
  } finally {
    if (file !== undefined) closeSync(file)
  }
}

/** After a crash, the latest first page may be in the write-ahead log only. */
function versionInLog(read: ReadAt): number {
  const header = read(0, LOG_HEADER_BYTES)
  if (!header) return 0
  const frameBytes = FRAME_HEADER_BYTES + header.readUInt32BE(8)
  let version = 0
  for (let at = LOG_HEADER_BYTES; ; at += frameBytes) {
    const frame = read(at, FRAME_HEADER_BYTES + HEADER_BYTES)
    if (!frame?.subarray(8, 16).equals(header.subarray(16, 24))) return version
    if (frame.readUInt32BE(0) === 1) version = versionIn(frame.subarray(FRAME_HEADER_BYTES))
  }
}

/**
 * Returns 0 for a missing or unreadable file. It reads the header directly, because SQLite creates side files even to
 * read. Never call it on an open database: closing any descriptor of a file drops all of the process's POSIX locks on
 * it, including SQLite's.
 */
const fileVersion = (path: string): number =>
  Math.max(
    versionOf(path, (read) => versionIn(read(0, HEADER_BYTES))),
    versionOf(`${path}-wal`, versionInLog),
  )

/** Not for a file that is open. */
export const isNewerThan = ({ migrations }: Schema, path: string): boolean => fileVersion(path) > migrations.length

/** Not for a file that is open. */
export function isOlderThan({ migrations }: Schema, path: string): boolean {
  const version = fileVersion(path)
  return version > 0 && version < migrations.length
}
