import { createHash } from 'node:crypto'

/** The same seed gives the same throws. */
export class Dice {
  #throws = 0
  readonly #seed: string

  constructor(seed: string) {
    this.#seed = seed
  }

  /** A whole number from 0 to `limit` - 1. */
  below(limit: number): number {
    return (
      createHash('sha1')
        .update(`${this.#seed} ${this.#throws++}`)
        .digest()
        .readUInt32BE() % limit
    )
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!
  }
}
