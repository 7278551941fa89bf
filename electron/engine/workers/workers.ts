import type { TextStoreWorkers } from '../../storage/text-store-access'
import type { ArticlesWorkers } from '../../storage/article-store'
import type { Remote } from '../../workers/remote'
import type { ReadingJobs } from './reading-jobs'

export interface Workers extends TextStoreWorkers, ArticlesWorkers {
  reading: Remote<ReadingJobs>
  /** Rejects queued and running reading jobs, so that closing need not wait for them. */
  abandonReading(): void
}
