import type { FeedFigures } from '../../shared/housekeeping'
import { WEEK } from '../../shared/time'
import type { Clock } from '../runtime/clock'
import { subscriptions } from '../storage/catalogue/feeds'
import type { Stores } from '../storage/stores'

const WEEKS = 13

export async function listFeedFigures(
  { catalogue, articles, textStore, clock }: Stores & { clock: Clock },
  withSpace: boolean,
): Promise<FeedFigures[]> {
  const now = clock.now()
  const activity = await articles.backgroundReads.feedActivity(now - WEEKS * WEEK)
  const byFeed = new Map(activity.map((each) => [each.feedId, each]))
  const figures: FeedFigures[] = []
  for (const { id: feedId, newestPostAt } of subscriptions(catalogue)) {
    const { posts = 0, read = 0, firstAt = now, mediaBytes = 0 } = byFeed.get(feedId) ?? {}
    // A recently added feed has less history, so its rate is taken over the time that its posts cover.
    const weeks = Math.min(WEEKS, Math.max(1, (now - firstAt) / WEEK))
    const ids = withSpace ? await articles.backgroundReads.selectIds({ feedIds: [feedId] }) : null
    const bytes = ids && mediaBytes + (await textStore.backgroundReads.spaceOf(ids))
    figures.push({
      feedId,
      postsAWeek: posts / weeks,
      shareRead: posts > 0 ? read / posts : null,
      lastPostAt: newestPostAt,
      bytes,
    })
  }
  return figures
}
