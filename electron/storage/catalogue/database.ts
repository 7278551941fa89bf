import { replaceFile } from '../durable-files'
import type { StorageFailure } from '../storage-problems'
import { dropGenerationsBefore, HAS_JOURNAL, journalPath, snapshotPath, writeSnapshot } from './generations'
import { Journal, type Step } from './journal'
import { migrations } from './migrations'
import { eraseFromOldCopies } from './old-copies'
import type { Recovered } from './recovery'
import type { Sql, Value } from './sql'

/** A snapshot is due when the journal passes this and half the last snapshot, which keeps the total cost linear. */
const JOURNAL_BYTES = 4 * 1024 * 1024

/** A change that is not yet on the disk, and how to reverse it. */
interface Pending {
  reversals: (() => void)[]
  refusal?: StorageFailure
}

/** The catalogue's SQL database, made durable by a journal and snapshots. */
export class Database {
  readonly rows: Sql['rows']
  private readonly journal: Journal
  private readonly rollbackListeners: (() => void)[] = []
  private readonly pending = new Set<Pending>()
  private reversals: Pending['reversals'] | null = null
  private steps: Step[] | null = null
  private secretsDropped = 0
  private snapshotting: Promise<void> | null = null
  private erasing: Promise<void> = Promise.resolve()

  constructor(
    private readonly directory: string,
    private readonly state: Recovered,
    report: (failure: StorageFailure | null) => void,
  ) {
    this.rows = state.sql.rows.bind(state.sql)
    this.journal = new Journal(directory, report)
  }

  /** If the write fails, that is reported, and the library still opens for reading. */
  async migrate(): Promise<void> {
    const from = this.state.sql.version
    if (from < migrations.length) {
      this.apply(() => {
        for (const statement of migrations.slice(from).flat()) this.run(statement)
        this.run(`PRAGMA user_version = ${migrations.length}`)
      })
      // Dropped tables would otherwise stay in memory, and in every snapshot.
      this.state.sql.run('VACUUM')
    }
    if (from < migrations.length || this.state.repairs.length > 0) await this.snapshot().catch(() => {})
    await this.eraseSecrets()
  }

  /** Runs `act` at once, as one transaction, and resolves when its writes are durable. */
  async commit<Result>(act: () => Result, ifDiskRefuses: 'reverse' | 'retry'): Promise<Result> {
    const change: Pending = { reversals: [] }
    const droppedBefore = this.secretsDropped
    const result = this.apply(act, ifDiskRefuses === 'reverse' ? change.reversals : null)
    const dropsSecret = this.secretsDropped > droppedBefore
    if (change.reversals.length > 0) this.pending.add(change)
    try {
      await this.journal.flush()
    } catch (error) {
      this.reversePending(error as StorageFailure)
      throw error
    } finally {
      this.pending.delete(change)
    }
    if (change.refusal) throw change.refusal
    if (dropsSecret) await this.eraseSecrets()
    const { journalBytes, snapshotBytes } = this.state
    // A snapshot that fails loses nothing: the journals before it are kept.
    if (journalBytes > Math.max(JOURNAL_BYTES, snapshotBytes / 2)) this.snapshot().catch(() => {})
    return result
  }

  /** Runs `act` at once. Its writes reach the disk with those of the next commit. */
  note(act: () => void): void {
    this.apply(act)
  }

  /** Resolves when all that has been noted is durable. */
  save(): Promise<void> {
    return this.commit(() => {}, 'retry')
  }

  /** Registers how to undo a write of the current change, in case it cannot be saved. */
  ifRefused(reverse: () => void): void {
    this.reversals?.push(reverse)
  }

  /** The statement is journalled and may be replayed, so it must be deterministic. */
  run(sql: string, values: Value[] = []): void {
    if (!this.steps) throw new Error('The catalogue was written after its transaction had ended.')
    this.state.sql.run(sql, values)
    const last = this.steps.at(-1)
    if (last?.[0] === sql) last.push(values)
    else this.steps.push([sql, values])
  }

  /** The first column of each row. */
  column<Item extends Value = number>(sql: string, values: (Value | Uint8Array)[] = []): Item[] {
    return this.rows<[Item]>(sql, values).map(([item]) => item)
  }

  counter(name: string): number {
    return this.column('SELECT value FROM counters WHERE name = ?', [name])[0] ?? 0
  }

  /** Counters only rise, so an id is never given twice. */
  raise(name: string, to = this.counter(name) + 1): number {
    if (to > this.counter(name)) this.run('INSERT OR REPLACE INTO counters VALUES (?, ?)', [name, to])
    return to
  }

  /**
   * Records that this change removes a password or a token, which must then be erased from older snapshots and
   * journals.
   */
  dropSecret(): void {
    this.secretsDropped += 1
    this.raise('secrets_dropped')
  }

  onRollback(listener: () => void): void {
    this.rollbackListeners.push(listener)
  }

  /** Retries any writes that failed. */
  flush(): Promise<void> {
    return this.journal.flush()
  }

  /** Writes the catalogue as it is now into another folder, as the start of a library. */
  async copyTo(directory: string): Promise<void> {
    await writeSnapshot(snapshotPath(directory, 1), this.state.sql.export())
    await replaceFile(journalPath(directory, 1), async () => {})
  }

  snapshot(): Promise<void> {
    return (this.snapshotting ??= this.takeSnapshot().finally(() => (this.snapshotting = null)))
  }

  async close(): Promise<void> {
    try {
      await this.eraseSecrets()
      await this.snapshotting?.catch(() => {})
      await this.journal.flush()
      // A snapshot only speeds up the next launch, so failing to write it is not an error.
      if (this.state.journalBytes > 0) await this.snapshot().catch(() => {})
    } finally {
      await this.journal.close()
      this.state.sql.close()
    }
  }

  /**
   * Undoes all pending changes, latest first, since each may build on earlier ones. The undo is journalled after them.
   */
  private reversePending(refusal: StorageFailure): void {
    const changes = [...this.pending].toReversed()
    this.pending.clear()
    this.apply(() => {
      for (const change of changes) {
        change.refusal = refusal
        for (const reverse of change.reversals.toReversed()) reverse()
      }
    })
  }

  private apply<Result>(act: () => Result, reversals: Pending['reversals'] | null = null): Result {
    if (this.steps) throw new Error('Changes to the catalogue cannot be nested.')
    const steps: Step[] = (this.steps = [])
    this.reversals = reversals
    try {
      const result = this.state.sql.transaction(act)
      if (steps.length > 0) this.state.journalBytes += this.journal.append(this.state.generation, steps)
      return result
    } catch (error) {
      for (const listener of this.rollbackListeners) listener()
      throw error
    } finally {
      this.steps = this.reversals = null
    }
  }

  /**
   * Replaces all snapshots and journals with two fresh snapshots, so that there is still a fallback. If a crash or a
   * full disk prevents that, the counters show it, and it is retried at the next launch or quit.
   */
  private eraseSecrets(): Promise<void> {
    const erase = async (): Promise<void> => {
      const dropped = this.counter('secrets_dropped')
      if (dropped <= this.counter('secrets_erased')) return
      await this.snapshotting?.catch(() => {})
      // A deleted row stays in the file's free space.
      this.state.sql.run('VACUUM')
      await this.snapshot()
      await this.snapshot()
      await eraseFromOldCopies(this.directory, this.state.sql.export())
      this.note(() => this.raise('secrets_erased', dropped))
    }
    return (this.erasing = this.erasing.then(erase).catch(() => {}))
  }

  private async takeSnapshot(): Promise<void> {
    const { state, directory } = this
    this.note(() => this.raise(HAS_JOURNAL, 1))
    const file = state.sql.export()
    const generation = ++state.generation
    state.journalBytes = 0
    this.journal.begin(generation)
    await this.journal.flush()
    await writeSnapshot(snapshotPath(directory, generation), file)
    // Windows may refuse to delete a file that is open.
    await this.journal.close(generation)
    await dropGenerationsBefore(directory, state.base)
    state.base = generation
    state.snapshotBytes = file.length
  }
}
