/** What the library holds, by names such as "starred Tide 4". A missing name counts as `false`. */
export type Facts = Map<string, Fact>
type Fact = string | number | boolean

/** Records the changes that the app acknowledged, and those that were still unanswered when it was killed. */
export class Ledger {
  acknowledged = 0
  readonly #allowed = new Map<string, Set<Fact>>()
  readonly #unanswered = new Set<Facts>()

  /** These facts may hold from now on, as after a change on the web that the app may fetch at any time. */
  allow(facts: Facts): void {
    for (const [name, fact] of facts)
      this.#allowed.set(name, (this.#allowed.get(name) ?? new Set<Fact>([false])).add(fact))
  }

  /** These facts must hold from now on. */
  require(facts: Facts): void {
    for (const [name, fact] of facts) this.#allowed.set(name, new Set([fact]))
  }

  /**
   * The facts must hold once `call` resolves. If it never does, all or none of them must hold. So pass only facts that
   * do not hold yet.
   */
  async change(facts: Facts, call: () => Promise<unknown>): Promise<void> {
    this.allow(facts)
    this.#unanswered.add(facts)
    await call()
    this.#unanswered.delete(facts)
    this.acknowledge(facts)
  }

  acknowledge(facts: Facts): void {
    this.require(facts)
    this.acknowledged += 1
  }

  /** Lists the facts that are wrong. From now on, an unanswered change must stay as it was found. */
  audit(found: Facts): string[] {
    const valueOf = (name: string): Fact => found.get(name) ?? false
    const broken = [...this.#allowed]
      .filter(([name, allowed]) => !allowed.has(valueOf(name)))
      .map(([name, allowed]) => `${name} is ${valueOf(name)}, not ${[...allowed].join(' or ')}`)
    for (const facts of this.#unanswered) {
      const made = [...facts].filter(([name, fact]) => valueOf(name) === fact).length
      if (made > 0 && made < facts.size) broken.push(`Only part of a change was made: ${[...facts.keys()].join(', ')}`)
      this.require(new Map([...facts.keys()].map((name) => [name, valueOf(name)])))
    }
    this.#unanswered.clear()
    return broken
  }
}
