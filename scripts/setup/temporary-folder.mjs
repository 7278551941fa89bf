import { accessSync, constants, mkdtempSync, rmSync, statfsSync } from 'node:fs'
import { join } from 'node:path'

const IN_MEMORY = '/dev/shm'
/** Docker gives it 64 MB unless asked for more. */
const ROOM_NEEDED = 2 ** 31

function hasRoom(folder) {
  try {
    accessSync(folder, constants.W_OK)
    const { bavail, bsize } = statfsSync(folder)
    return bavail * bsize >= ROOM_NEEDED
  } catch {
    return false
  }
}

/** Tests make thousands of libraries, and on a disk each of them waits for fsync. An existing TMPDIR is respected. */
export function keepTemporaryFilesInMemory() {
  if (process.env.TMPDIR || !hasRoom(IN_MEMORY)) return
  const folder = mkdtempSync(join(IN_MEMORY, 'homing-tests-'))
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))
  process.env.TMPDIR = folder
}
