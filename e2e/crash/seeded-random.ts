import { createHash } from 'node:crypto'

/** The same seed gives the same numbers. */
export class SeededRandom {
  #draws = 0
  readonly #seed: string

  constructor(seed: string) {
    this.#seed = seed
  }

  /** A whole number from 0 to `limit` - 1. */
  below(limit: number): number {
    return (
      createHash('sha1')
        .update(`${this.#seed} ${this.#draws++}`)
        .digest()
        .readUInt32BE() % limit
    )
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!
  }
}
