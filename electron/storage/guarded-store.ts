import type { Opening } from './sqlite/database-file'
import { StorageFailure } from './storage-problems'
import { isCorruption, isDiskError } from './error-codes'

export interface StoreListeners {
  onOpened: (opening: Opening) => void
  report: (failure: StorageFailure | null) => void
}

interface StoreFile {
  prepare(thorough: boolean): Promise<Opening>
  /** Closes the file on every thread. It is reopened on its next use. */
  release(): Promise<void>
}

/** Opens a store's file, and repairs it if it is damaged. `thorough` looks for damage in every page. */
export async function prepareFile(file: StoreFile, thorough: boolean): Promise<Opening> {
  try {
    if (!thorough) return await file.prepare(false)
  } catch (error) {
    if (!isCorruption(error)) throw error
  }
  await file.release()
  return file.prepare(true)
}

/** A store on workers, which is opened before its first use, and repaired when it turns out to be damaged. */
export class GuardedStore {
  private ready: Promise<void> | null = null

  constructor(
    private readonly file: StoreFile,
    private readonly listeners: StoreListeners,
  ) {}

  open(): Promise<void> {
    return (this.ready ??= this.prepare(false))
  }

  /** Skips `prepare` for a file that has just been read successfully, so that the writer thread need not start. */
  assumeOpen(): void {
    this.ready ??= Promise.resolve()
  }

  /** `hasWritten` returns false for a write that changed nothing, which does not prove that the disk is writable. */
  async run<Output>(
    kind: 'read' | 'write',
    job: () => Promise<Output>,
    hasWritten: (output: Output) => boolean = () => true,
  ): Promise<Output> {
    try {
      const output = await this.runWithRepair(job)
      if (kind === 'write' && hasWritten(output)) this.listeners.report(null)
      return output
    } catch (error) {
      if (kind === 'read' && !isDiskError(error)) throw error
      const failure = new StorageFailure(error)
      this.listeners.report(failure)
      throw failure
    }
  }

  /**
   * Runs a job without reporting the disk's state. A copy or a compaction can fail on a disk that still has room for
   * changes, and can succeed without writing anything.
   */
  runUnreported<Output>(job: () => Promise<Output>): Promise<Output> {
    return this.runWithRepair(job)
  }

  private async prepare(thorough: boolean): Promise<void> {
    try {
      this.listeners.onOpened(await prepareFile(this.file, thorough))
      this.listeners.report(null)
    } catch (error) {
      // Reads may still work, as on a read-only disk; the next use tries again.
      this.ready = null
      this.listeners.report(new StorageFailure(error))
    }
  }

  private async runWithRepair<Output>(job: () => Promise<Output>): Promise<Output> {
    const ready = this.open()
    await ready
    try {
      return await job()
    } catch (error) {
      if (!isCorruption(error)) throw error
      // Of several jobs that meet the same damage, the first starts the repair.
      if (this.ready === ready) this.ready = this.prepare(true)
      await this.open()
      return job()
    }
  }
}
