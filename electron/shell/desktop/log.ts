import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { inspect } from 'node:util'
import { withoutIsolates } from '../../../shared/translate'
import type { Log } from '../../runtime/log'
import { redact } from './redact'

const FILE_BYTES = 1024 * 1024
const ENTRY_CHARACTERS = 10_000

export interface LogFile extends Log {
  path: string
}

/** Writes at once, so that the last lines before a crash are there. A full log becomes `homing.old.log`. */
export function openLog(folder: string, fileBytes = FILE_BYTES): LogFile {
  const path = join(folder, 'homing.log')

  function rotate(): void {
    try {
      renameSync(path, join(folder, 'homing.old.log'))
    } catch {
      // Windows refuses while a viewer has either file open. The entry is still written, and the next one tries again.
    }
  }

  function write(level: string, text: string): void {
    try {
      const size = statSync(path, { throwIfNoEntry: false })?.size
      if (size === undefined) mkdirSync(folder, { recursive: true })
      else if (size >= fileBytes) rotate()
      appendFileSync(path, `${new Date().toISOString()} ${level} ${redact(text).slice(0, ENTRY_CHARACTERS)}\n`)
    } catch {
      // Logging must not throw, even on a full or read-only disk.
    }
  }

  return {
    path,
    info: (message) => write('info ', withoutIsolates(message)),
    error: (message, cause) => write('error', cause === undefined ? message : `${message}: ${inspect(cause)}`),
  }
}
