import pLimit from 'p-limit'
import type { EngineEvent } from '../../shared/events'
import { type FeedId, NO_FEED } from '../../shared/model'
import { startOfDay } from '../../shared/time'
import { isNamedInSearch } from '../articles/search-names'
import { idChunksOf } from '../runtime/chunks'
import type { Context } from './context'
import type { MarkChange } from '../storage/articles/transaction'
import { feedViews } from './feed-views'
import { findSubscription } from '../storage/catalogue/feeds'

/** The first change after an idle period is sent at once; later ones are batched for this long. */
const BATCH_MS = 250
/** Each batch redraws the sidebar and the list, with processor time that a refresh needs. */
const BATCH_MS_IN_REFRESH = 500
/** A million ids in one event would block both the main thread and the window. */
const IDS_PER_EVENT = 20_000

type ListName = 'folders' | 'moves' | 'rules' | 'savedSearches' | 'tags'

/** Turns changes to the library into events for the window. */
export class ChangeEvents {
  private readonly feeds = new Set<FeedId>()
  /**
   * Feeds already reported as removed. A repeat report would close a kept article of that feed each time it is marked.
   */
  private readonly gone: Set<FeedId>
  private readonly withArticles = new Set<FeedId>()
  private readonly lists = new Set<ListName | 'status' | 'counts'>()
  private cancelTimer: (() => void) | null = null
  private readonly markEventQueue = pLimit(1)
  private pending = false
  private day: number

  constructor(private readonly context: Context) {
    const { catalogue, articles, status, clock, background } = context
    this.day = startOfDay(clock.now())
    this.gone = new Set(catalogue.feeds.all().flatMap(({ id, removed }) => (removed ? [id] : []))).add(NO_FEED)
    catalogue.feeds.onChange((id) => this.note(this.feeds, id))
    articles.onChange(({ unread, regrouped, delivered, marks, retagged, highlighted }) => {
      for (const [id] of unread) this.note(this.feeds, id)
      for (const id of regrouped) this.withArticles.add(id)
      if (delivered?.added.length) this.withArticles.add(delivered.feedId)
      if (retagged.length > 0) {
        this.note(this.lists, 'tags')
        context.emit({ type: 'content', ids: retagged })
      }
      if (highlighted.length > 0) context.emit({ type: 'highlights', articleIds: highlighted })
      if (marks.length > 0)
        background.start('Sending marks to the window', () => this.markEventQueue(() => this.sendMarks(marks)))
    })
    for (const name of ['folders', 'moves', 'rules', 'savedSearches', 'tags'] as const) {
      catalogue[name].onChange(() => this.note(this.lists, name))
    }
    // A suggestion that comes or goes changes whether its feed needs attention.
    catalogue.moves.onChange(() => {
      for (const move of catalogue.moves.all()) this.feeds.add(move.feedId)
      // A search that was saved in a feed follows it into a merge.
      if (catalogue.savedSearches.all().some(({ scope, names }) => scope ?? names)) this.lists.add('savedSearches')
    })
    // A saved search that names a feed or a tag changes when that is renamed.
    const updateSearchesNaming = (operator: 'feed' | 'tag', id: number): void => {
      if (isNamedInSearch(catalogue, operator, id)) this.note(this.lists, 'savedSearches')
    }
    catalogue.feeds.onChange((id) => updateSearchesNaming('feed', id))
    catalogue.tags.onChange((id) => updateSearchesNaming('tag', id))
    status.onChange = () => this.note(this.lists, 'status')
  }

  /** "Today" changes at midnight with no change to the catalogue. */
  tick(): void {
    const day = startOfDay(this.context.clock.now())
    if (day === this.day) return
    this.day = day
    this.context.background.start('Counting today’s articles', async () => {
      await this.context.articles.recountToday()
      this.note(this.lists, 'counts')
    })
  }

  /**
   * Sends the batched events. Also called at the end of each call, so that the user's own changes show without delay.
   */
  flush(): void {
    if (!this.pending || this.context.background.closing) return
    this.pending = false
    for (const event of this.take()) this.context.emit(event)
    this.cancelTimer?.()
    const batchMs = this.context.status.current.refresh ? BATCH_MS_IN_REFRESH : BATCH_MS
    this.cancelTimer = this.context.clock.after(batchMs, () => {
      this.cancelTimer = null
      this.flush()
    })
  }

  close(): void {
    this.cancelTimer?.()
  }

  private async sendMarks(marks: MarkChange[]): Promise<void> {
    for (const { ids, ...mark } of marks) {
      for (const some of idChunksOf(ids, IDS_PER_EVENT)) {
        this.context.emit({ type: 'marks', ids: some, ...mark })
        if (some.length === IDS_PER_EVENT) await new Promise(setImmediate)
      }
    }
  }

  private note<Item>(set: Set<Item>, item: Item): void {
    set.add(item)
    if (!this.pending && !this.cancelTimer) queueMicrotask(() => this.flush())
    this.pending = true
  }

  private *take(): Generator<EngineEvent> {
    const { catalogue, articles, status } = this.context
    const { feeds, withArticles, lists } = this
    for (const type of lists) {
      if (type === 'status') yield { type, status: status.view() }
      else if (type !== 'counts') yield { type }
    }
    if (feeds.size > 0 || lists.has('counts')) {
      const present = [...feeds].flatMap((id) => findSubscription(catalogue, id) ?? [])
      const removed = [...feeds].filter((id) => !findSubscription(catalogue, id) && !this.gone.has(id))
      for (const { id } of present) this.gone.delete(id)
      for (const id of removed) this.gone.add(id)
      yield { type: 'feeds', changed: feedViews(this.context, present), removed, counts: articles.counts }
    }
    if (withArticles.size > 0) yield { type: 'articles', feedIds: [...withArticles] }
    for (const set of [feeds, withArticles, lists]) set.clear()
  }
}
