import type { Request } from '../../shared/contract'
import type { ArticleId, FeedId } from '../../shared/model'
import { t } from '../../shared/translate'
import { DAY } from '../../shared/time'
import type { Clock } from '../runtime/clock'
import { Refusal } from '../runtime/refusal'
import type { Undo } from '../runtime/undo'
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
  const spared = await exemptFromLapsing(needs)
  const ids = await articles.writes.markSelectionRead(search ? await searchWithin(needs, selection, search) : selection)
  const count = await articles.reads.countStories(ids)
  return { count, undo: () => restoreUnread(articles, ids, spared) }
}

/** Marks articles unread again. Those that the user had marked so are again exempt from lapsing. */
async function restoreUnread(
  articles: Stores['articles'],
  ids: Uint32Array,
  markedByReader: ReadonlySet<ArticleId>,
): Promise<void> {
  const own = ids.filter((id) => markedByReader.has(id))
  if (own.length > 0) await articles.writes.setMarks({ ids: own, read: false, origin: 'reader', alone: true })
  await articles.writes.setMarks({ ids, read: false, origin: 'undo' })
}

/** The posts that the user or a pace has marked unread, which are exempt from lapsing. */
async function exemptFromLapsing({ catalogue, articles }: Stores): Promise<Set<ArticleId>> {
  const feedIds = subscriptions(catalogue).flatMap(({ id, lapseDays }) => (lapseDays ? id : []))
  if (feedIds.length === 0) return new Set()
  return new Set(await articles.reads.selectIds({ feedIds, unread: true, markedByReader: true }))
}

export async function markAllUnread(
  { articles, catalogue }: Stores,
  feedId: FeedId,
): Promise<{ count: number; undo: Undo }> {
  const unread = new Set(await articles.reads.selectIds({ feedIds: [feedId], unread: true }))
  const ids = (await articles.reads.selectIds({ feedIds: [feedId] })).filter((id) => !unread.has(id))
  const setAside = new Set(await articles.reads.selectIds({ feedIds: [feedId], setAside: true }))
  await articles.writes.setMarks({ ids, read: false, origin: 'reader', alone: true })
  const undo = async (): Promise<void> => {
    await articles.writes.setMarks({ ids: ids.filter((id) => !setAside.has(id)), read: true, origin: 'undo' })
    if (setAside.size > 0 && catalogue.feeds.get(feedId)?.pace)
      await articles.writes.setMarks({ ids: [...setAside], read: true, origin: 'pace' })
  }
  return { count: ids.length, undo }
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
