import type { ArticleId, FeedId } from '../../shared/model'
import type { DownloadRequest } from '../storage/articles/downloads'

interface Lack {
  feedId: FeedId
  page: DownloadRequest['page']
  wasRefused: boolean
}

/** What each article lacks for reading offline. It is indexed, so that finishing one download need not scan the rest. */
export class IncompleteArticles {
  private readonly lacks = new Map<ArticleId, Lack>()
  private readonly byFeed = new Map<FeedId, Set<ArticleId>>()
  private readonly refused = new Set<ArticleId>()

  get all(): ReadonlyMap<ArticleId, Lack> {
    return this.lacks
  }

  get refusedCount(): number {
    return this.refused.size
  }

  inFeed(feedId: FeedId): Iterable<ArticleId> {
    return this.byFeed.get(feedId) ?? []
  }

  set(id: ArticleId, lack: Lack): void {
    this.delete(id)
    this.lacks.set(id, lack)
    this.byFeed.set(lack.feedId, (this.byFeed.get(lack.feedId) ?? new Set<ArticleId>()).add(id))
    if (lack.wasRefused) this.refused.add(id)
  }

  delete(id: ArticleId): void {
    const lack = this.lacks.get(id)
    if (!lack) return
    this.lacks.delete(id)
    this.byFeed.get(lack.feedId)?.delete(id)
    this.refused.delete(id)
  }
}
