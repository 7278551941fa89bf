import type { Clock } from '../runtime/clock'

/** Timers follow elapsed time, as real ones do, and so are not moved by `jump`. */
export class FakeClock implements Clock {
  private elapsed = 0
  private readonly timers = new Set<{ at: number; act: () => void }>()

  constructor(private origin: number) {}

  now = () => this.origin + this.elapsed

  after(delayMs: number, act: () => void) {
    const timer = { at: this.elapsed + delayMs, act }
    this.timers.add(timer)
    return () => void this.timers.delete(timer)
  }

  /** Jumps the clock and returns at once, so that a test never waits for a pause. */
  async pause(ms: number) {
    this.jump(ms)
  }

  /** Changes the wall clock alone, as sleep or the user does. */
  jump(ms: number) {
    this.origin += ms
  }

  /** Fires timers in order, and waits for `settle` after each. */
  async advance(ms: number, settle: () => Promise<unknown> = () => new Promise(setImmediate)) {
    const end = this.elapsed + ms
    for (;;) {
      let next
      for (const timer of this.timers) if (timer.at <= end && (!next || timer.at < next.at)) next = timer
      if (!next) break
      this.timers.delete(next)
      this.elapsed = next.at
      next.act()
      await settle()
    }
    this.elapsed = end
  }
}
