import type { UnsavedArticle } from '../../shared/housekeeping'
import type { ArticleId, FeedId } from '../../shared/model'
import type { BackgroundWork } from '../runtime/background-work'
import type { StatusBoard } from '../runtime/status-board'
import type { Changes } from '../storage/articles/transaction'
import { titleOf } from '../storage/catalogue/feeds'
import type { Stores } from '../storage/stores'
import { IncompleteArticles } from './incomplete-articles'

/** Each read is short, so that storing a post never waits long behind one. */
const FEEDS_A_READ = 5
const ARTICLES_A_READ = 500
/** Beyond this many articles, it is quicker to go through their whole feeds. */
const BULK = 5000
const MAX_LISTED = 200

function takeSome<Id>(from: Set<Id>, count: number): Id[] {
  const some = from.values().take(count).toArray()
  for (const id of some) from.delete(id)
  return some
}

/**
 * Tracks the unread and starred articles that lack text or pictures for reading offline. It checks every feed against
 * the text store once, and from then on only the articles that change.
 */
export class OfflineAudit {
  private readonly incomplete = new IncompleteArticles()
  private readonly staleFeeds = new Set<FeedId>()
  private readonly staleArticles = new Set<ArticleId>()
  private running: Promise<void> | null = null
  private started = false
  private pauses = 0

  constructor(private readonly needs: Stores & { status: StatusBoard; background: BackgroundWork }) {
    needs.articles.onChange((changes) => this.note(changes))
  }

  start(): void {
    this.started = true
    this.recheckFeeds()
  }

  recheckFeeds(feedIds: Iterable<FeedId> = this.needs.articles.unread.keys()): void {
    for (const id of feedIds) this.staleFeeds.add(id)
    this.advance()
  }

  recheck(ids: Iterable<ArticleId>): void {
    for (const id of ids) this.staleArticles.add(id)
    this.advance()
  }

  /** Does nothing during a refresh, which would make the same feeds stale over and over. */
  advance(): void {
    const { background, status } = this.needs
    if (this.started && this.pauses === 0 && !status.current.refresh)
      background.start('Counting what is not saved', () => this.catchUp())
  }

  /** For imports: otherwise each batch would cause all the earlier ones to be counted again. */
  async pausedFor<Result>(work: () => Promise<Result>): Promise<Result> {
    this.pauses++
    try {
      return await work()
    } finally {
      this.pauses--
      this.advance()
    }
  }

  /** Queues all that is missing, whatever its age and however it failed before. Returns the number of articles. */
  async saveAll(feedIds?: FeedId[]): Promise<number> {
    await this.catchUp()
    const feeds = feedIds && new Set(feedIds)
    const requests = [...this.incomplete.all]
      .filter(([, { feedId }]) => feeds?.has(feedId) ?? true)
      .map(([id, { page }]) => ({ id, page }))
    await this.needs.articles.writes.queueDownloads(requests, 'now')
    return requests.length
  }

  async list(): Promise<UnsavedArticle[]> {
    const { articles, catalogue } = this.needs
    await this.catchUp()
    const among = Uint32Array.from(this.incomplete.all.keys()).toSorted()
    const { listed } = await articles.reads.page({ among }, 'newest', MAX_LISTED)
    return listed.flatMap(({ id, title, read, feedId, siteTitle }): UnsavedArticle[] => {
      const [lack, feed] = [this.incomplete.all.get(id), catalogue.feeds.get(feedId)]
      if (!lack) return []
      const feedTitle = feed ? titleOf(feed) : (siteTitle ?? '')
      return [
        { id, title, read, feedTitle, lacks: lack.page === 'no' ? 'picture' : 'text', wasRefused: lack.wasRefused },
      ]
    })
  }

  private note({ regrouped, delivered, unread, marks }: Changes): void {
    if (delivered) {
      const ids = [...delivered.added, ...delivered.revised]
      if (this.staleArticles.size + ids.length > BULK) this.recheckFeeds([delivered.feedId])
      else for (const id of ids) this.staleArticles.add(id)
    }
    const isBulk = marks.some(({ ids }) => ids.length > BULK)
    if (isBulk) return this.recheckFeeds([...regrouped, ...unread.map(([feedId]) => feedId)])
    for (const { ids, read, starred } of marks) {
      const mayBeWanted = read === false || starred === true
      for (const id of ids) if (mayBeWanted || this.incomplete.all.has(id) || this.running) this.staleArticles.add(id)
    }
    if (regrouped.length > 0 || this.staleArticles.size > 0) this.recheckFeeds(regrouped)
  }

  private async catchUp(): Promise<void> {
    const { background, status } = this.needs
    while (this.staleFeeds.size + this.staleArticles.size > 0 || this.running) {
      if (background.closing) return
      await (this.running ??= this.checkSome().finally(() => (this.running = null)))
    }
    status.set({ incomplete: this.incomplete.all.size, unavailable: this.incomplete.refusedCount })
  }

  private checkSome(): Promise<void> {
    return this.staleFeeds.size > 0
      ? this.sift(takeSome(this.staleFeeds, FEEDS_A_READ))
      : this.examine(takeSome(this.staleArticles, ARTICLES_A_READ))
  }

  /** Finds the articles of these feeds that are worth a closer look. */
  private async sift(feedIds: FeedId[]): Promise<void> {
    const { articles, textStore } = this.needs
    const { ids, excerpts } = await articles.backgroundReads.wantedInFeeds(feedIds)
    const lackPictures = ids.length > 0 ? await textStore.backgroundReads.lackingPictures(ids) : []
    for (const id of [...excerpts, ...lackPictures]) this.staleArticles.add(id)
    for (const feedId of feedIds) for (const id of this.incomplete.inFeed(feedId)) this.staleArticles.add(id)
  }

  private async examine(ids: ArticleId[]): Promise<void> {
    const { articles, textStore, catalogue } = this.needs
    const wanted = await articles.backgroundReads.wantedAmong(ids)
    const { pictures, fullText } = await textStore.backgroundReads.lacking(wanted.map(({ id }) => id))
    const [lackPictures, lackText] = [new Set(pictures), new Set(fullText)]
    for (const id of ids) this.incomplete.delete(id)
    for (const { id, feedId, hasPage, excerpt, wasRefused } of wanted) {
      const lacksPage = hasPage && excerpt && lackText.has(id) && catalogue.feeds.get(feedId)?.fullText !== 'never'
      if (lacksPage || lackPictures.has(id))
        this.incomplete.set(id, { feedId, page: lacksPage ? 'if-missing' : 'no', wasRefused })
    }
  }
}
