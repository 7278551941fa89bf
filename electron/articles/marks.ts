import type { Request } from '../../shared/contract'
import type { FeedId } from '../../shared/model'
import { t } from '../../shared/translate'
import { DAY } from '../../shared/time'
import type { Clock } from '../runtime/clock'
import { Refusal } from '../runtime/refusal'
import type { Undo } from '../runtime/undo'
import type { EarlierMarks, Marking } from '../storage/articles/marks'
import { type Position, timeIn } from '../storage/articles/timeline'
import { subscriptions } from '../storage/catalogue/feeds'
import type { Stores } from '../storage/stores'
import { selectionOf } from './list-articles'
import { searchWithin } from './search'

// Every other mark is set by `articles.writes.setMarks`, which is told its origin.

export async function markAllRead(
  needs: Stores & { clock: Clock },
  request: Request<'markAllRead'>,
): Promise<{ count: number; undo: Undo }> {
  const { articles } = needs
  const search = request.search?.trim()
  let before: Position | undefined
  if (request.olderThan !== undefined) {
    const article = await articles.reads.listed(request.olderThan)
    if (!article) throw new Refusal(t('library.noSuchArticle'))
    before = [timeIn(selectionOf(needs, request), article), article.id]
  }
  const selection = { ...selectionOf(needs, request), arrivedBy: request.seen, also: request.also, before }
  const earlier = await articles.writes.markSelectionRead(
    search ? await searchWithin(needs, selection, search) : selection,
  )
  return { count: await articles.reads.countStories(earlier.ids), undo: undoOf(needs, earlier) }
}

function undoOf({ articles, catalogue }: Stores, earlier: EarlierMarks): Undo {
  const pacedFeeds = (): FeedId[] => subscriptions(catalogue).flatMap(({ id, pace }) => (pace ? id : []))
  return () => articles.writes.restoreMarks(earlier, pacedFeeds())
}

/** Marks articles read or unread. Its Undo also puts back when and by whom they had been marked. */
export async function markRead(
  stores: Stores,
  marking: Marking & { read: boolean },
): Promise<{ count: number; undo: Undo }> {
  const earlier = await stores.articles.writes.markReadUndoably(marking)
  return { count: earlier.ids.length, undo: undoOf(stores, earlier) }
}

export async function markAllUnread(stores: Stores, feedId: FeedId): Promise<{ count: number; undo: Undo }> {
  const ids = await stores.articles.reads.selectIds({ feedIds: [feedId] })
  return markRead(stores, { ids, read: false, origin: 'reader', alone: true })
}

/**
 * Marks old posts read in the feeds that are set to lapse. `changed` names feeds whose setting may have been turned
 * off.
 */
export async function lapseOldPosts(
  { catalogue, articles, clock }: Pick<Stores, 'catalogue' | 'articles'> & { clock: Clock },
  changed: FeedId[] = [],
): Promise<void> {
  const feeds = subscriptions(catalogue)
    .filter(({ id, lapseDays }) => lapseDays || changed.includes(id))
    .map(({ id, lapseDays }) => ({ id, before: lapseDays ? clock.now() - lapseDays * DAY : null }))
  if (feeds.length > 0) await articles.writes.lapse(feeds)
}
