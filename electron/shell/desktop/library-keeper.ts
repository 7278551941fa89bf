import { t } from '../../../shared/translate'
import type { Engine } from '../../engine/ports'
import { Refusal } from '../../runtime/refusal'

/** Owns the engine. Callers await `engine()`, which waits while the library is opening or being restored. */
export class LibraryKeeper {
  #engine: Promise<Engine>
  #closed: Promise<void> | null = null
  readonly #open: () => Promise<Engine>

  constructor(open: () => Promise<Engine>, onUnusable: (error: unknown) => void) {
    this.#open = () => {
      const opening = open()
      opening.catch(onUnusable)
      return opening
    }
    this.#engine = this.#open()
  }

  engine(): Promise<Engine> {
    return this.#closed ? Promise.reject(new Refusal(t('library.closing'))) : this.#engine
  }

  /** Closes the engine, lets `swap` change its files, and opens it again even if that failed. */
  async replace(swap: () => Promise<void>): Promise<void> {
    if (this.#closed) throw new Refusal(t('library.closing'))
    const swapped = this.#engine.then((engine) => engine.close()).then(swap)
    this.#engine = swapped.then(this.#open, this.#open)
    await this.#engine
    await swapped
  }

  close(): Promise<void> {
    // An engine that never opened has nothing to close.
    this.#closed ??= this.#engine.then(
      (engine) => engine.close(),
      () => {},
    )
    return this.#closed
  }
}
