import { HOUR, MINUTE } from '../../shared/time'
import { isFull } from '../runtime/disk'
import type { Context } from './context'

const LONGEST_WAIT = 15 * MINUTE

/** After a write has failed: detects when the disk is writable again, clears the banner and restarts the work. */
export class DiskRecovery {
  private resumedAt = -Infinity
  /** Backoff. It grows while resumed work keeps failing, as under a quota that lets only small writes through. */
  private wait = 0

  constructor(
    private readonly context: Context,
    private readonly resumeWork: () => void,
  ) {}

  tick(): void {
    const { status, background } = this.context
    // Errors are ignored here because the stores report write failures themselves.
    if (status.wasRefused || status.current.storageProblem)
      background.start('Saving again', () => this.tryAgain().catch(() => {}))
  }

  private async tryAgain(): Promise<void> {
    const { catalogue, articles, textStore, intents, visibility, status, clock, measureDisk } = this.context
    await catalogue.database.flush()
    await intents.finish()
    await visibility.settle()
    if (isFull(await measureDisk())) {
      this.resumedAt = -Infinity
      return
    }
    if (articles.isRefusing) await articles.writes.tryDisk()
    if (!status.wasRefused) {
      // Work resumed a tick ago and has written nothing since, so a test write is needed to clear the banner.
      if (status.isRefusing('textStore')) await textStore.writes.tryDisk()
      return
    }
    const sinceResumed = Math.abs(clock.now() - this.resumedAt)
    if (sinceResumed < this.wait) return
    status.wasRefused = false
    this.wait = sinceResumed > HOUR ? MINUTE : Math.min(LONGEST_WAIT, this.wait * 2)
    this.resumedAt = clock.now()
    this.resumeWork()
  }
}
