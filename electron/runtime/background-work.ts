import type { Log } from './log'

/** Work that nobody waits for. Its failures are logged, and closing waits for it. */
export class BackgroundWork {
  closing = false
  private readonly running = new Set<Promise<unknown>>()

  constructor(private readonly log: Log) {}

  start(name: string, work: () => Promise<unknown>): void {
    if (this.closing) return
    this.track(work()).catch((error: unknown) => {
      if (!this.closing) this.log.error(`${name} failed`, error)
    })
  }

  /** Makes closing wait for `work`, and leaves its result or failure to the caller. */
  track<Result>(work: Promise<Result>): Promise<Result> {
    this.running.add(work)
    return work.finally(() => this.running.delete(work))
  }

  async settled(): Promise<void> {
    while (this.running.size > 0) await Promise.allSettled(this.running)
  }
}
