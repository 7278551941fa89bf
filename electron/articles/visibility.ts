import { Mutex } from 'async-mutex'
import type { FeedId } from '../../shared/model'
import type { BackgroundWork } from '../runtime/background-work'
import type { FeedFacts } from '../storage/articles/visibility'
import { isQuiet } from '../storage/catalogue/folders'
import type { Stores } from '../storage/stores'
import { ruleCovers } from './rule-matching'
import { chunksOf } from '../runtime/chunks'

/** Small batches let a user's mark through while a large library is being unsubscribed. */
const FEEDS_AT_ONCE = 20

/**
 * Copies to the articles store which feeds are gone or quiet, and which Hide rules cover each. It watches the
 * catalogue, so code that changes a feed, folder or rule need not call it. All feeds are compared at launch, in case of
 * a crash.
 */
export class Visibility {
  /** Includes the rules deleted since the launch, because their deletion can still be undone. */
  readonly ruleIds: Set<number>
  private readonly staleFeeds = new Set<FeedId>()
  private areAllStale = true
  private isScheduled = false
  private readonly mutex = new Mutex()

  constructor(
    private readonly stores: Pick<Stores, 'catalogue' | 'articles'>,
    private readonly background: BackgroundWork,
  ) {
    const { feeds, folders, rules, intents } = stores.catalogue
    this.ruleIds = new Set(rules.all().map(({ id }) => id))
    rules.onChange((id) => this.ruleIds.add(id))
    feeds.onChange((id) => this.invalidate(id))
    for (const collection of [folders, rules, intents]) collection.onChange(() => this.invalidate())
  }

  /** Schedules one feed, or every feed, to be compared with the articles store again. */
  invalidate(feedId?: FeedId): void {
    if (feedId === undefined) this.areAllStale = true
    else this.staleFeeds.add(feedId)
    if (this.isScheduled) return
    this.isScheduled = true
    // Deferred until the current transaction has ended. The store reports a failed write, which is retried at each
    // tick.
    this.background.start('Hiding articles', () => Promise.resolve().then(() => this.settle().catch(() => {})))
  }

  /** Resolves once the store agrees with the catalogue. */
  async settle(): Promise<void> {
    this.isScheduled = false
    if (!this.areAllStale && this.staleFeeds.size === 0 && !this.mutex.isLocked()) return
    await this.mutex.runExclusive(async () => {
      const { articles } = this.stores
      const changed = this.takeChanged()
      try {
        for (const some of chunksOf(changed, FEEDS_AT_ONCE)) {
          await articles.writes.setFeedFacts(some)
          for (const facts of some) articles.feedFacts.set(facts.id, facts)
        }
      } catch (error) {
        this.areAllStale = true
        throw error
      }
    })
  }

  private takeChanged(): FeedFacts[] {
    const { catalogue, articles } = this.stores
    const all = (): FeedId[] => [...catalogue.feeds.all().map(({ id }) => id), ...articles.unread.keys()]
    const ids = this.areAllStale ? new Set(all()) : new Set(this.staleFeeds)
    this.areAllStale = false
    this.staleFeeds.clear()
    const hiding = catalogue.rules.all().filter(({ action }) => action === 'hide')
    const merging = new Set(catalogue.intents.all().map((intent) => intent.kind === 'merge' && intent.absorbedId))
    return [...ids].flatMap((id) => {
      const gone = catalogue.feeds.get(id)?.removed !== null && !merging.has(id)
      const mutes = JSON.stringify(hiding.filter((rule) => ruleCovers(catalogue, rule, id)).map((rule) => rule.id))
      const stored = articles.feedFacts.get(id) ?? { gone: false, mutes: '[]', quiet: false }
      const quiet = isQuiet(catalogue, catalogue.feeds.get(id))
      return stored.gone === gone && stored.mutes === mutes && stored.quiet === quiet
        ? []
        : [{ id, gone, mutes, quiet }]
    })
  }
}
