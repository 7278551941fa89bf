import type { Counts, FeedId } from '../../shared/model'
import type { Clock } from '../runtime/clock'
import { callsByName, type Remote } from '../workers/remote'
import type { ArticlesFile } from './articles/articles-file'
import type { Overview, reads, writes } from './articles/jobs'
import type { Totals } from './articles/totals'
import type { Changes } from './articles/transaction'
import type { FeedFacts } from './articles/visibility'
import { GuardedStore, type StoreListeners } from './guarded-store'
import type { Opening } from './sqlite/database-file'

export interface ArticlesWorkers {
  articlesReader: Remote<Pick<ArticlesFile, 'peek' | 'read'>>
  /** On a thread of its own, so that a mark never waits for the search index. */
  articlesWriter: Remote<Pick<ArticlesFile, 'write' | 'prepare' | 'upgrade'>>
  /** Runs on a low-priority thread, which lists and marks never wait for. */
  articlesInBackground: Remote<Pick<ArticlesFile, 'read' | 'copyArticles' | 'renewCopy'>>
  releaseFiles(): Promise<void>
}

/** The jobs as the main thread calls them: without the connection or the transaction. */
type Calls<Jobs> = {
  [Name in keyof Jobs]: Jobs[Name] extends (first: never, ...input: infer Input) => infer Output
    ? (...input: Input) => Promise<Output>
    : never
}

const NO_TOTALS: Totals = {
  today: 0,
  unread: 0,
  starred: 0,
  saved: 0,
  later: 0,
  overlaps: [],
  downloads: { waiting: 0, postponed: 0, dormant: 0 },
  lastId: 0,
  lastArrival: 0,
}

/** The main thread's interface to the articles store. It caches the counts, which every write returns. */
export class ArticleStore {
  readonly reads = callsByName<Calls<typeof reads>>((name, input) =>
    this.store.run('read', () => this.workers.articlesReader.read(name, input)),
  )
  /** The same reads on the low-priority thread, so that they never delay a click. They may wait behind a backup. */
  readonly backgroundReads = callsByName<Calls<typeof reads>>((name, input) =>
    this.store.run('read', () => this.workers.articlesInBackground.read(name, input)),
  )
  readonly writes = callsByName<Calls<typeof writes>>((name, input) => this.write(name, input))
  readonly unread = new Map<FeedId, number>()
  /** The facts last written to the store for each feed. */
  readonly feedFacts = new Map<FeedId, FeedFacts>()
  totals = NO_TOTALS
  /** The last write failed. */
  isRefusing = false
  private readonly store: GuardedStore
  private readonly listeners: ((changes: Changes) => void)[] = []

  constructor(
    private readonly workers: ArticlesWorkers,
    private readonly clock: Clock,
    listeners: StoreListeners,
  ) {
    const prepare = (thorough: boolean): Promise<Opening> => workers.articlesWriter.prepare(thorough)
    const report: StoreListeners['report'] = (failure) => {
      this.isRefusing = failure !== null
      listeners.report(failure)
    }
    this.store = new GuardedStore({ prepare, release: () => workers.releaseFiles() }, { ...listeners, report })
  }

  get counts(): Counts {
    const { today, unread, starred, saved, later, overlaps } = this.totals
    return { today, unread, starred, saved, later, ...(overlaps.length > 0 && { overlaps }) }
  }

  /** Loads the counts and the feeds' facts. If `peeked` already has them, the writer thread need not start. */
  async load(peeked: Overview | null = null): Promise<void> {
    if (peeked) this.store.assumeOpen()
    const { feeds, totals } = peeked ?? (await this.reads.overview(this.clock.now()))
    this.feedFacts.clear()
    this.unread.clear()
    for (const facts of feeds) this.feedFacts.set(facts.id, facts)
    const unread = feeds.map((feed): [FeedId, number] => [feed.id, feed.unread])
    this.apply({
      unread,
      regrouped: feeds.map(({ id }) => id),
      delivered: null,
      marks: [],
      retagged: [],
      highlighted: [],
      hasQueued: false,
      hasWritten: false,
      totals,
    })
  }

  /** "Today" changes at midnight with no write. */
  async recountToday(): Promise<void> {
    const { today } = await this.reads.totalsOf(this.clock.now())
    this.totals = { ...this.totals, today }
  }

  onChange(listener: (changes: Changes) => void): void {
    this.listeners.push(listener)
  }

  copyTo(path: string): Promise<void> {
    return this.store.runUnreported(() => this.workers.articlesInBackground.copyArticles(path))
  }

  renewCopy(): Promise<void> {
    return this.store.runUnreported(() => this.workers.articlesInBackground.renewCopy())
  }

  private async write(name: string, input: unknown[]): Promise<unknown> {
    const { output, changes } = await this.store.run(
      'write',
      () => this.workers.articlesWriter.write(name, input, this.clock.now()),
      (result) => result.changes.hasWritten,
    )
    this.apply(changes)
    return output
  }

  private apply(changes: Changes): void {
    for (const [feedId, count] of changes.unread) this.unread.set(feedId, count)
    this.totals = { ...this.totals, ...changes.totals }
    for (const listener of this.listeners) listener(changes)
  }
}
