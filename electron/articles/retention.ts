import type { Reply, Request } from '../../shared/contract'
import type { FeedId } from '../../shared/model'
import { DAY } from '../../shared/time'
import type { Clock } from '../runtime/clock'
import type { Catalogue } from '../storage/catalogue/catalogue'
import type { FeedRecord } from '../storage/catalogue/records'
import { dropOldCatalogue, keepsOldCatalogue } from '../storage/upgrade'
import type { Stores } from '../storage/stores'
import { previewEviction } from './picture-cap'
import { uncachedSource } from '../storage/catalogue/sources'

// Removal has two steps. An article is hidden first, and its text is deleted once upkeep has counted more than seven
// days. The count rises by one however far the clock jumps, so a wrong clock cannot delete anything early.

const DAYS_HIDDEN = 8
/** Subscribing again within this time brings a feed's articles and marks back. */
const UNSUBSCRIBED_GRACE = 30 * DAY

interface RemovalNeeds extends Pick<Stores, 'catalogue' | 'articles'> {
  clock: Clock
  directory: string
}

/** Paced feeds are exempt from retention: their old posts are marked read although the user has yet to reach them. */
const pacedFeeds = ({ feeds }: Catalogue): FeedId[] => feeds.all().flatMap(({ id, pace }) => (pace ? [id] : []))

/** Hides the read articles that are older than the user wants to keep, and brings back those that are not. */
export function applyRetention({ catalogue, articles }: Pick<Stores, 'catalogue' | 'articles'>): Promise<void> {
  const { keepReadDays } = catalogue.settings()
  return articles.writes.expire(keepReadDays === null ? null : keepReadDays * DAY, pacedFeeds(catalogue))
}

/** How much these settings would remove. */
export async function previewRemoval(
  needs: Stores & { clock: Clock },
  { keepReadDays, pictureCapMegabytes }: Request<'previewRemoval'>,
): Promise<Reply<'previewRemoval'>> {
  const { articles, clock } = needs
  return {
    articles: keepReadDays
      ? await articles.reads.countReadBefore(clock.now() - keepReadDays * DAY, pacedFeeds(needs.catalogue))
      : 0,
    pictureBytes: pictureCapMegabytes ? await previewEviction(needs, pictureCapMegabytes) : 0,
  }
}

function countDay(catalogue: Catalogue, now: number): Promise<number> {
  return catalogue.record((tx) => {
    const { day, dayBeganAt } = tx.removalState()
    if (day === 0 || now - dayBeganAt >= DAY)
      tx.saveRemovalState({ day: day + 1, dayBeganAt: now, dayBeforeBeganAt: dayBeganAt })
    else if (now < dayBeganAt) tx.saveRemovalState({ dayBeganAt: now })
    return tx.removalState().day
  })
}

const isPastGrace = (feed: FeedRecord | undefined, time: number): boolean =>
  time - (feed?.removed?.at ?? Infinity) >= UNSUBSCRIBED_GRACE

/**
 * Deletes the records of gone feeds that have no articles left. A feed with kept articles stays, so that they keep its
 * name.
 */
async function forgetGoneFeeds({ catalogue, articles }: RemovalNeeds, time: number): Promise<void> {
  const isOver = (id: number): boolean => isPastGrace(catalogue.feeds.get(id), time)
  const over = catalogue.feeds.all().flatMap(({ id }) => (isOver(id) ? [id] : []))
  if (over.length === 0) return
  const cleared = await articles.reads.clearedFeeds(over)
  await catalogue.record(({ feeds, moves }) => {
    const ids = new Set(cleared.map(({ id }) => id).filter(isOver))
    for (const { id, feedId, undo } of moves.all()) {
      if (ids.has(feedId)) moves.delete(id)
      else if (undo?.merge && ids.has(undo.merge.absorbedId)) moves.update(id, { undo: { ...undo, merge: null } })
    }
    for (const { id, hasKept } of cleared.filter((feed) => ids.has(feed.id))) {
      if (hasKept) feeds.update(id, { credentials: null, source: uncachedSource(feeds.get(id) as FeedRecord) })
      else feeds.delete(id)
    }
  })
}

/**
 * The second step of removal, for everything that has been hidden long enough. The next sweep deletes texts and
 * pictures.
 */
export async function removeWhatIsDue(needs: RemovalNeeds, ruleIds: Iterable<number>): Promise<void> {
  const { catalogue, articles, clock, directory } = needs
  const { feeds, moves } = catalogue
  const isWaiting =
    keepsOldCatalogue(directory) ||
    catalogue.removalState().formerPictureCap !== null ||
    feeds.all().some((feed) => isPastGrace(feed, clock.now())) ||
    (await articles.reads.hasRemovable())
  if (isWaiting) {
    const day = await countDay(catalogue, clock.now())
    const dueDay = day - DAYS_HIDDEN
    const trustedTime = Math.min(clock.now(), catalogue.removalState().dayBeforeBeganAt ?? 0)
    const spared = feeds.all().filter((feed) => !isPastGrace(feed, trustedTime))
    await articles.writes.purge({ day, dueDay, spared: spared.map(({ id }) => id) })
    if ((catalogue.removalState().formerPictureCap?.day ?? Infinity) <= dueDay) {
      await catalogue.record((tx) => tx.saveRemovalState({ formerPictureCap: null }))
    }
    if (dueDay > 0) await dropOldCatalogue(directory)
    await forgetGoneFeeds(needs, trustedTime)
  }
  await articles.writes.deleteOrphanedRows({
    feeds: feeds.all().map(({ id }) => id),
    rules: [...ruleIds],
    moves: moves.all().flatMap(({ id, undo }) => (undo?.merge ? [id] : [])),
  })
}
