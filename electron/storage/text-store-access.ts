import type { ArticleId } from '../../shared/model'
import { callsByName, type Remote, withBuffersMoved } from '../workers/remote'
import type { TextStoreReads, TextStoreUpkeep, TextStoreWrites, ArticleContent } from './text-store/model'
import { GuardedStore, type StoreListeners } from './guarded-store'
import type { Opening } from './sqlite/database-file'
import { pack } from '../text/packed-text'

/** Copying many more than this to the worker would hold up the main thread, and take much memory. */
const BATCH_ARTICLES = 500

interface Addition {
  articles: ArticleContent[]
  idFloor: number
  resolve: (ids: ArticleId[]) => void
  reject: (error: unknown) => void
}

export interface TextStoreWorkers {
  /** On another thread than writes, so that opening an article never waits for one. */
  textStoreReads: Remote<TextStoreReads>
  textStoreWrites: Remote<
    TextStoreReads & TextStoreWrites & Pick<TextStoreUpkeep, 'prepare' | 'copyTo' | 'compactIndex' | 'refoldIndex'>
  >
  /** Closes the library's files. They are reopened on their next use. */
  releaseFiles(): Promise<void>
}

/** A copy is moved to the worker, so that the write can be tried again after a repair. */
function movableCopyOf(articles: ArticleContent[]): ArticleContent[] {
  const { items, buffer } = pack(
    articles.map(({ text }) => text),
    ['html', 'text', 'markup'],
  )
  return withBuffersMoved(
    items.map((text, at) => ({ ...(articles[at] as ArticleContent), text })),
    buffer,
  )
}

/** The main thread's interface to the text store. */
export class TextStoreAccess {
  readonly reads: Remote<TextStoreReads>
  /** The same reads on the low-priority thread, so that they never delay a click. They may wait behind a backup. */
  readonly backgroundReads: Remote<TextStoreReads>
  readonly writes: Remote<TextStoreWrites>
  private readonly store: GuardedStore
  private additions: Addition[] = []
  private adding = false

  constructor(
    private readonly workers: TextStoreWorkers,
    listeners: StoreListeners,
  ) {
    const prepare = (thorough: boolean): Promise<Opening> => workers.textStoreWrites.prepare(thorough)
    this.store = new GuardedStore({ prepare, release: () => workers.releaseFiles() }, listeners)
    const guard = <Jobs extends object>(kind: 'read' | 'write', jobs: Jobs): Jobs =>
      callsByName((name, input) =>
        this.store.run(kind, () => (Reflect.get(jobs, name) as (...input: unknown[]) => Promise<unknown>)(...input)),
      )
    this.reads = guard('read', workers.textStoreReads)
    this.backgroundReads = guard('read', workers.textStoreWrites)
    this.writes = guard('write', workers.textStoreWrites)
  }

  open(): Promise<void> {
    return this.store.open()
  }

  copyTo(path: string): Promise<void> {
    return this.store.runUnreported(() => this.workers.textStoreWrites.copyTo(path))
  }

  refoldIndex(): Promise<boolean> {
    return this.store.runUnreported(() => this.workers.textStoreWrites.refoldIndex())
  }

  upgradeOlderTexts(): Promise<boolean> {
    return this.store.runUnreported(() => this.workers.textStoreWrites.upgradeOlderTexts())
  }

  compactIndex(): Promise<boolean> {
    return this.store.runUnreported(() => this.workers.textStoreWrites.compactIndex())
  }

  /** Articles that arrive during a write share the next one: indexing costs far less in large batches. */
  add(articles: ArticleContent[], idFloor: number): Promise<ArticleId[]> {
    return new Promise((resolve, reject) => {
      this.additions.push({ articles, idFloor, resolve, reject })
      if (!this.adding) void this.addAll()
    })
  }

  private async addAll(): Promise<void> {
    this.adding = true
    while (this.additions.length > 0) {
      let size = 0
      const full = this.additions.findIndex(({ articles }) => (size += articles.length) >= BATCH_ARTICLES)
      const batch = this.additions.splice(0, full < 0 ? Infinity : full + 1)
      try {
        const floor = Math.max(...batch.map((addition) => addition.idFloor))
        const articles = batch.flatMap((addition) => addition.articles)
        const ids = await this.store.run('write', () =>
          this.workers.textStoreWrites.addArticles(movableCopyOf(articles), floor),
        )
        for (const addition of batch) addition.resolve(ids.splice(0, addition.articles.length))
      } catch (error) {
        for (const addition of batch) addition.reject(error)
      }
    }
    this.adding = false
  }
}
