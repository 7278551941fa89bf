import { type FileHandle, open, readFile } from 'node:fs/promises'
import { crc32 } from 'node:zlib'
import { syncDirectory } from '../durable-files'
import { StorageFailure } from '../storage-problems'
import { journalPath } from './generations'
import type { Value } from './sql'

/** A statement and the values of each of its runs. A change is a list of these, so that any later version can replay it. */
export type Step = [sql: string, ...runs: Value[][]]

const CHECKSUM_LENGTH = 8
const NEWLINE = 0x0a

const checksum = (json: string | Uint8Array): string => crc32(json).toString(16).padStart(CHECKSUM_LENGTH, '0')

export interface JournalContents {
  changes: Step[][]
  bytes: number
  /** Whole lines that failed their checksum. */
  damaged: number
  /** The last line has no end: its write was interrupted, so it was never acknowledged. */
  torn: boolean
}

/** One change a line, so that damage costs only the lines that it touches. */
export async function readJournal(path: string): Promise<JournalContents> {
  const file = await readFile(path)
  const contents: JournalContents = { changes: [], bytes: file.length, damaged: 0, torn: false }
  for (let start = 0; start < file.length;) {
    const end = file.indexOf(NEWLINE, start)
    if (end < 0) return { ...contents, torn: true }
    const json = file.subarray(start + CHECKSUM_LENGTH + 1, end)
    const intact = json.length > 0 && checksum(json) === file.toString('latin1', start, start + CHECKSUM_LENGTH)
    if (intact) contents.changes.push(JSON.parse(json.toString()) as Step[])
    else contents.damaged += 1
    start = end + 1
  }
  return contents
}

/** Passes each line of a journal through `rewrite`. A line that was intact gets its new checksum. */
export function rewriteLines(file: Buffer, rewrite: (line: Buffer) => Buffer): Buffer {
  const lines = file
    .toString('latin1')
    .split('\n')
    .map((text) => {
      const line = Buffer.from(text, 'latin1')
      const json = line.subarray(CHECKSUM_LENGTH + 1)
      if (!text.startsWith(`${checksum(json)} `)) return rewrite(line).toString('latin1')
      const rewritten = rewrite(json)
      return `${checksum(rewritten)} ${rewritten.toString('latin1')}`
    })
  return Buffer.from(lines.join('\n'), 'latin1')
}

/** Appends changes in order. Those that arrive during a write share the next fsync. */
export class Journal {
  /** A change that could not be written stays here, and is written before the next one. */
  private unwritten: { generation: number; line: string }[] = []
  private file: { generation: number; handle: FileHandle; length: number; mayHavePartialWrite: boolean } | null = null
  private running: Promise<unknown> = Promise.resolve()
  private next: Promise<void> | null = null

  constructor(
    private readonly directory: string,
    private readonly report: (failure: StorageFailure | null) => void,
  ) {}

  /** Returns the size of the record. */
  append(generation: number, steps: Step[]): number {
    const json = JSON.stringify(steps)
    this.unwritten.push({ generation, line: `${checksum(json)} ${json}\n` })
    return json.length
  }

  /** Has the next flush create the generation's file, even if it gets no change. */
  begin(generation: number): void {
    this.unwritten.push({ generation, line: '' })
  }

  /** Resolves once all that has been appended is on disk. */
  flush(): Promise<void> {
    if (this.next) return this.next
    const next = this.running.then(() => {
      this.next = null
      return this.writeAll()
    })
    this.next = next
    this.running = next.catch(() => {})
    return next
  }

  /** Closes the open file if it is older than `generation`, after any write that is under way. */
  close(generation = Infinity): Promise<void> {
    const closed = this.running.then(() =>
      this.file && this.file.generation < generation ? this.closeFile() : undefined,
    )
    this.running = closed.catch(() => {})
    return closed
  }

  private async closeFile(): Promise<void> {
    const { file } = this
    this.file = null
    await file?.handle.close()
  }

  private async writeAll(): Promise<void> {
    if (this.unwritten.length === 0) return
    try {
      for (const [generation, records] of Map.groupBy(this.unwritten, (record) => record.generation)) {
        await this.write(generation, Buffer.from(records.map((record) => record.line).join('')))
        this.unwritten.splice(0, records.length)
      }
    } catch (error) {
      const failure = new StorageFailure(error)
      this.report(failure)
      throw failure
    }
    this.report(null)
  }

  private async write(generation: number, bytes: Buffer): Promise<void> {
    if (this.file?.generation !== generation) {
      await this.closeFile()
      const path = journalPath(this.directory, generation)
      // Windows will not truncate a file that is open for appending.
      await (await open(path, 'a')).close()
      await syncDirectory(this.directory)
      const handle = await open(path, 'r+')
      this.file = { generation, handle, length: (await handle.stat()).size, mayHavePartialWrite: false }
    }
    const { file } = this
    if (file.mayHavePartialWrite) await file.handle.truncate(file.length)
    file.mayHavePartialWrite = true
    try {
      for (let done = 0; done < bytes.length;) {
        done += (await file.handle.write(bytes, done, bytes.length - done, file.length + done)).bytesWritten
      }
      await file.handle.datasync()
    } catch (error) {
      // The next launch would replay a refused change that had been written whole.
      await file.handle.truncate(file.length).catch(() => {})
      throw error
    }
    file.length += bytes.length
    file.mayHavePartialWrite = false
  }
}
