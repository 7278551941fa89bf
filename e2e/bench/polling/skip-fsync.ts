import { writeSync } from 'node:fs'
import { type FileHandle, open } from 'node:fs/promises'
import { DatabaseSync } from 'node:sqlite'

/**
 * Stops this thread's stores from waiting for the disk. A simulated month has over 100,000 commits, and waiting for them
 * would take most of the run without changing any figure.
 */
export async function skipFsync(): Promise<void> {
  // oxlint-disable-next-line typescript/unbound-method -- it is called with its own `this` below
  const { exec } = DatabaseSync.prototype
  DatabaseSync.prototype.exec = function (sql) {
    exec.call(this, sql.replace('synchronous = FULL', 'synchronous = OFF'))
  }
  // Node does not export the class of file handles.
  await using anyFile = await open(import.meta.filename)
  Object.assign(Object.getPrototypeOf(anyFile) as object, {
    sync: async () => {},
    datasync: async () => {},
    // The catalogue's journal would otherwise wait for a thread of the pool at each commit.
    async write(this: FileHandle, bytes: Buffer, offset?: number, length?: number, position?: number) {
      return { bytesWritten: writeSync(this.fd, bytes, offset, length, position) }
    },
  })
}
