import { availableParallelism } from 'node:os'
import { HOUR, MINUTE, SECOND } from '../../../shared/time'
/* oxlint-disable import/default -- the build gives each `?nodeWorker` import its default export */
import spawnTextStore from './text-store.worker?nodeWorker'
import spawnArticles from './articles.worker?nodeWorker'
import spawnReading from './reading.worker?nodeWorker'
import { type PoolOptions, ThreadPool } from '../../workers/thread-pool'
import type { Workers } from '../ports'

/** Otherwise Node prints an "experimental" warning for `node:sqlite` each time a thread starts. */
const QUIET = ['--disable-warning=ExperimentalWarning']

/** Storage threads spend their time in SQLite, and gain nothing from V8's much larger default young generation. */
const STORING = { execArgv: QUIET, resourceLimits: { maxYoungGenerationSizeMb: 6 } }

export function startWorkers(directory: string): Workers {
  // A larger young generation makes reading no faster, and all of it stays resident.
  const reading = new ThreadPool({
    spawn: () => spawnReading({ resourceLimits: { maxOldGenerationSizeMb: 2048, maxYoungGenerationSizeMb: 12 } }),
    // Two at least, so that one slow document does not hold up the rest.
    size: Math.min(4, Math.max(2, availableParallelism() - 2)),
    spare: { count: 2, slowMs: 3 * SECOND },
    jobLimitMs: MINUTE,
    idleMs: 10 * SECOND,
  })
  const textStore = (inBackground: boolean): Pick<PoolOptions, 'spawn' | 'size' | 'finalJob'> => ({
    spawn: () => spawnTextStore({ workerData: { directory, inBackground }, ...STORING }),
    size: 1,
    finalJob: 'close',
  })
  const reads = new ThreadPool({ ...textStore(false), jobLimitMs: 5 * MINUTE, idleMs: HOUR })
  // Opening a library waits for this thread.
  reads.warmUp()
  // The time limit is long because a backup or a repair reads the whole file.
  const writes = new ThreadPool({ ...textStore(true), jobLimitMs: HOUR, idleMs: 10 * SECOND })

  const marks = new ThreadPool({
    spawn: () => spawnArticles({ workerData: { directory }, ...STORING }),
    size: 1,
    finalJob: 'close',
    jobLimitMs: HOUR,
    idleMs: 5 * MINUTE,
  })

  async function releaseFiles(): Promise<void> {
    // Writers close last, because the last connection to close checkpoints the write-ahead log.
    for (const pool of [reads, writes, marks]) await pool.drain()
  }

  return {
    reading: reading.remote(),
    textStoreReads: reads.remote(),
    textStoreWrites: writes.remote(),
    articlesReader: reads.remote(),
    articlesWriter: marks.remote(),
    articlesInBackground: writes.remote(),
    releaseFiles,
    abandonReading: () => reading.abandon(),
  }
}
