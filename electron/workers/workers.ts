import type { ArchiveReads, ArchiveUpkeep, ArchiveWrites } from '../storage/archive/model'
import type { ReadingJobs } from './reading-jobs'

/** The same functions, run on another thread. */
export type Remote<Jobs> = {
  [Name in keyof Jobs]: Jobs[Name] extends (...input: infer Input) => infer Output
    ? (...input: Input) => Promise<Awaited<Output>>
    : never
}

export interface Workers {
  reading: Remote<ReadingJobs>
  /** On a thread of their own, so that opening an article never waits for a write. */
  archiveReads: Remote<ArchiveReads>
  archiveWrites: Remote<ArchiveWrites & Pick<ArchiveUpkeep, 'prepare'>>
  /** Lets go of the archive's file until its next use. */
  releaseArchive(): Promise<void>
  /** Fails the reading jobs in hand, so that closing need not wait for them. */
  abandonReading(): void
}
