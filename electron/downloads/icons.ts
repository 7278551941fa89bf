import type { FeedId } from '../../shared/model'
import { DAY } from '../../shared/time'
import type { RequestOptions } from '../http/model'
import type { Clock } from '../runtime/clock'
import type { Catalogue } from '../storage/catalogue/catalogue'
import { findSubscription } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Pictures } from './pictures'

const RETRY = 30 * DAY

const choicesOf = (feed: FeedRecord): string[] => [...feed.iconChoices, new URL('/favicon.ico', feed.homepage).href]

/** Finds each site's icon once, for all the feeds that have the same choices. */
export class Icons {
  /** Feeds that have changed since `examine` last ran. */
  private readonly unexamined = new Set<FeedId>()
  /** Keyed by their list of candidate icons: the feeds that wait for an icon, and those whose icon is being fetched. */
  private readonly waiting = new Map<string, Set<FeedId>>()
  private readonly fetching = new Map<string, Set<FeedId>>()
  /** Feeds whose icon's host sent `Retry-After`. They wait until their records change, as they do at the next poll. */
  private readonly postponed = new Set<FeedId>()

  constructor(
    private readonly catalogue: Catalogue,
    private readonly clock: Clock,
    private readonly pictures: Pictures,
  ) {
    for (const { id } of catalogue.feeds.all()) this.unexamined.add(id)
    catalogue.feeds.onChange((id) => {
      this.postponed.delete(id)
      this.unexamined.add(id)
    })
  }

  /** The next icon to fetch, as a job that returns false if it was interrupted. */
  take(): ((options: RequestOptions) => Promise<boolean>) | null {
    this.examine()
    for (const [key, ids] of this.waiting) {
      this.waiting.delete(key)
      const feed = ids
        .values()
        .map((id) => this.wanting(id))
        .find(Boolean)
      if (!feed) continue
      this.fetching.set(key, ids)
      const save = (options: RequestOptions): Promise<boolean> =>
        this.save(feed, ids, options).finally(() => {
          this.fetching.delete(key)
          for (const id of ids) this.unexamined.add(id)
        })
      return save
    }
    return null
  }

  private wanting(id: FeedId): FeedRecord | undefined {
    const feed = findSubscription(this.catalogue, id)
    if (!feed || feed.icon || feed.lastSuccessAt === null || feed.failure || this.postponed.has(id)) return undefined
    return feed.iconTriedAt === null || this.clock.now() - feed.iconTriedAt > RETRY ? feed : undefined
  }

  private examine(): void {
    for (const id of this.unexamined) {
      const feed = this.wanting(id)
      if (!feed) continue
      const key = choicesOf(feed).join(' ')
      const alike = this.fetching.get(key) ?? this.waiting.get(key)
      if (alike) alike.add(id)
      else this.waiting.set(key, new Set([id]))
    }
    this.unexamined.clear()
  }

  private async save(feed: FeedRecord, ids: Set<FeedId>, options: RequestOptions): Promise<boolean> {
    const { catalogue, clock } = this
    let icon: string | null = null
    for (const url of new Set(choicesOf(feed))) {
      const fetched = await this.pictures.fetch(url, feed, options, 'icon')
      if (fetched.kind === 'interrupted') return false
      if (fetched.kind === 'later' && fetched.notBefore !== null) {
        this.postponed.add(feed.id)
        return true
      }
      if (fetched.kind === 'saved') icon = url
      if (icon) break
    }
    await catalogue.record((tx) => {
      for (const id of ids) tx.feeds.update(id, { icon, iconTriedAt: clock.now() })
    })
    return true
  }
}
