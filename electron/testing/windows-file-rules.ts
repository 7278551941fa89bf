// Makes Linux refuse what Windows refuses: renaming, replacing or deleting a file that is open, or a folder that holds
// one. /proc lists every file that the process has open, those of SQLite and of workers included.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { resolve } from 'node:path'

const DESCRIPTORS = '/proc/self/fd'

/** Deletes a file even though it is open. A test that needs this is skipped on Windows. */
export const removeOpenFile = fs.unlinkSync

function openFileAt(path: string): string | undefined {
  for (const descriptor of fs.readdirSync(DESCRIPTORS)) {
    try {
      const open = fs.readlinkSync(`${DESCRIPTORS}/${descriptor}`)
      // Folders are opened only to be synced, which Windows skips.
      if ((open === path || open.startsWith(`${path}/`)) && fs.statSync(open).isFile()) return open
    } catch {
      // It has been closed or deleted meanwhile.
    }
  }
  return undefined
}

function refuseIfOpen(syscall: string, paths: unknown[]): void {
  for (const path of paths) {
    const open = typeof path === 'string' && openFileAt(resolve(path))
    if (open)
      throw Object.assign(new Error(`EBUSY: Windows cannot ${syscall} ${path}: ${open} is open`), {
        code: 'EBUSY',
        syscall,
      })
  }
}

function enforce(): void {
  for (const name of ['rename', 'rm', 'unlink']) {
    const [blocking, promised] = [fs[`${name}Sync`], fs.promises[name]]
    fs[`${name}Sync`] = (...input) => (refuseIfOpen(name, input), blocking(...input))
    fs.promises[name] = async (...input) => (refuseIfOpen(name, input), promised(...input))
  }
  syncBuiltinESMExports()
}

if (process.platform === 'linux') enforce()
