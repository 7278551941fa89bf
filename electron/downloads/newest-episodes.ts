import type { ArticleId, FeedId, PlayableEnclosure } from '../../shared/model'
import { HOUR } from '../../shared/time'
import { subscriptions } from '../storage/catalogue/feeds'
import { PLAYABLE_FILE } from '../../shared/file-addresses'
import type { Enclosures } from './enclosures'
import type { EpisodeNeeds } from './episode-downloads'

/** A feed may have other posts between its episodes. */
const POSTS_SEARCHED = 100

/** Keeps the newest few episodes saved, in each feed where the reader has turned that on. */
export class NewestEpisodes {
  private readonly reviewed = new Map<FeedId, { state: string; at: number }>()
  private isRunning = false

  constructor(
    private readonly needs: EpisodeNeeds,
    private readonly enclosures: Enclosures,
  ) {}

  /** A feed is reviewed when it has new posts or its setting changes, and hourly to retry failed downloads. */
  tick(): void {
    const { catalogue, clock, background } = this.needs
    if (this.isRunning || !this.maySave()) return
    for (const { id, keepEpisodes, lastArrivalAt, newestPostAt } of subscriptions(catalogue)) {
      if (!keepEpisodes) continue
      const state = [keepEpisodes, lastArrivalAt, newestPostAt].join()
      const last = this.reviewed.get(id)
      if (last?.state === state && Math.abs(clock.now() - last.at) < HOUR) continue
      this.reviewed.set(id, { state, at: clock.now() })
      this.isRunning = true
      background.start('Saving the newest episodes', () =>
        this.review(id, keepEpisodes).finally(() => (this.isRunning = false)),
      )
      return
    }
  }

  private maySave(): boolean {
    const { online, downloads, diskNearlyFull } = this.needs.status.current
    return online && !downloads.paused && !diskNearlyFull && !this.needs.background.closing
  }

  private async recordingOf(id: ArticleId): Promise<PlayableEnclosure | undefined> {
    const enclosures = (await this.needs.textStore.reads.article(id, 'feed'))?.enclosures ?? []
    return (await this.enclosures.playable(id, enclosures)).find(
      ({ type, url }) => /^(?:audio|video)\//.test(type) || PLAYABLE_FILE.test(url),
    )
  }

  private autoSaved(feedId: FeedId): ArticleId[] {
    return this.needs.catalogue.feeds.get(feedId)?.autoSaved ?? []
  }

  private note(feedId: FeedId, id: ArticleId, isAutoSaved: boolean): Promise<unknown> {
    const others = this.autoSaved(feedId).filter((each) => each !== id)
    return this.needs.catalogue.record((tx) =>
      tx.feeds.update(feedId, { autoSaved: isAutoSaved ? [...others, id] : others }),
    )
  }

  private async review(feedId: FeedId, count: number): Promise<void> {
    const { reads } = this.needs.articles
    const newest: ArticleId[] = []
    let isIncomplete = false
    for (const articleId of await reads.firstIds({ feedIds: [feedId] }, 'newest', POSTS_SEARCHED)) {
      if (newest.length === count) break
      if (!this.maySave()) return void this.reviewed.delete(feedId)
      const recording = await this.recordingOf(articleId)
      if (!recording) continue
      newest.push(articleId)
      if (recording.saved === 'saving') isIncomplete = true
      // An episode that was saved automatically and has no file was removed by the reader, so it is not saved again.
      if (recording.saved !== 'no' || this.autoSaved(feedId).includes(articleId)) continue
      await this.note(feedId, articleId, true)
      await this.enclosures.save({ articleId, url: recording.url }).catch(async () => {
        isIncomplete = true
        if ((await this.recordingOf(articleId))?.saved === 'no') await this.note(feedId, articleId, false)
      })
    }
    // An older episode is removed only once the newer ones are saved.
    for (const articleId of isIncomplete ? [] : this.autoSaved(feedId).filter((id) => !newest.includes(id))) {
      // A merge may have passed its file, with its marks, to another copy.
      const holder = await reads.copyInView(articleId)
      const [recording, article] = await Promise.all([this.recordingOf(holder), reads.listed(holder)])
      const isQueued = (await reads.playQueue()).some((entry) => entry.articleId === holder)
      const isWanted = article && (isQueued || article.starred || article.later || article.tagIds.length > 0)
      if (isWanted || newest.includes(holder) || (recording && recording.position > 0)) continue
      if (recording) await this.enclosures.remove({ articleId, url: recording.url })
      await this.note(feedId, articleId, false)
    }
  }
}
