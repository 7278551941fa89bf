import { randomUUID } from 'node:crypto'
import { type FileHandle, mkdir, open, rm } from 'node:fs/promises'
import { join } from 'node:path'

/** Collects a reply's body. Its start can be moved out of memory, into a temporary file. */
export class ReplyBody {
  length = 0
  bytesOnDisk = 0
  private chunks: Uint8Array[] = []
  private path: string | null = null
  private file: Promise<FileHandle> | null = null
  private maySpill = true

  add(chunk: Uint8Array): void {
    this.chunks.push(chunk)
    this.length += chunk.length
  }

  /** Moves what is in memory to the file. If the disk refuses, as when it is full, the rest stays in memory. */
  async spill(directory: string): Promise<void> {
    if (!this.maySpill) return
    try {
      const path = (this.path ??= join(directory, randomUUID()))
      const file = await (this.file ??= mkdir(directory, { recursive: true }).then(() => open(path, 'wx+')))
      const { bytesWritten } = await file.writev(this.chunks, this.bytesOnDisk)
      if (this.bytesOnDisk + bytesWritten < this.length) throw new Error('The write was cut short.')
      this.bytesOnDisk = this.length
      this.chunks = []
    } catch {
      this.maySpill = false
    }
  }

  /** The whole body. Unlike the result of `Buffer.concat` it shares no memory, so it can be moved to a worker. */
  async read(): Promise<Uint8Array> {
    const bytes = new Uint8Array(this.length)
    let offset = 0
    while (this.file && offset < this.bytesOnDisk) {
      const { bytesRead } = await (await this.file).read(bytes, offset, this.bytesOnDisk - offset, offset)
      if (bytesRead === 0) throw new Error('A reply’s temporary file was cut short.')
      offset += bytesRead
    }
    for (const chunk of this.chunks.splice(0)) {
      bytes.set(chunk, offset)
      offset += chunk.length
    }
    return bytes
  }

  /** Deletes the file. If that fails, or the app crashes first, the next launch deletes it. */
  async close(): Promise<void> {
    const { file, path } = this
    this.maySpill = false
    if (!file || !path) return
    await file
      .then((handle) => handle.close())
      .then(() => rm(path))
      .catch(() => {})
  }
}
