import type { Task } from '../../../shared/model'
import { t } from '../../../shared/translate'
import type { Progress } from '../../runtime/progress'
import { Refusal } from '../../runtime/refusal'

/** Runs one long task at a time, such as an export or a backup. The window shows its progress, and can cancel it. */
export class Tasks {
  #running: { control: AbortController; ended: Promise<unknown> } | null = null

  constructor(private readonly show: (task: Task | null) => void) {}

  /** Called before a file dialog, so that the user does not choose a file in vain. */
  refuseIfBusy(): void {
    if (this.#running) throw new Refusal(t('export.busy'))
  }

  /** Gives `null` if the work was cancelled. */
  async run<Result>(kind: Task['kind'], work: (progress: Progress) => Promise<Result>): Promise<Result | null> {
    this.refuseIfBusy()
    const control = new AbortController()
    let shown: number | null = null
    const report = (done: number, total: number): void => {
      const percent = total > 0 ? Math.min(100, Math.floor((100 * done) / total)) : 100
      if (percent !== shown && this.#running?.control === control) this.show({ kind, percent: (shown = percent) })
    }
    this.show({ kind, percent: null })
    const result = Promise.resolve().then(() => work({ signal: control.signal, report }))
    this.#running = { control, ended: result.catch(() => {}) }
    try {
      return await result
    } catch (error) {
      if (control.signal.aborted) return null
      throw error
    } finally {
      this.#running = null
      this.show(null)
    }
  }

  /** Resolves once the work has cleaned up. */
  async cancel(): Promise<void> {
    this.#running?.control.abort()
    await this.#running?.ended
  }
}
