import type { FeedId } from './model'

/** How many unread stories have their unread copies in just these feeds. A feed is listed once for each copy. */
export interface Overlap {
  feedIds: FeedId[]
  stories: number
}

/** How many unread articles a list of some feeds leaves out, because it gives each story one row. */
export const foldedCopies = (overlaps: readonly Overlap[], isListed: (id: FeedId) => boolean): number =>
  overlaps.reduce((sum, { feedIds, stories }) => sum + stories * Math.max(0, feedIds.filter(isListed).length - 1), 0)
