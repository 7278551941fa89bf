import type { Request } from '../../shared/contract'
import type { ArticleId, FeedId } from '../../shared/model'
import { DAY, startOfDay } from '../../shared/time'
import type { Clock } from '../runtime/clock'
import type { Undo } from '../runtime/undo'
import type { Listed } from '../storage/articles/timeline'
import { findSubscription, requireSubscription, subscriptions } from '../storage/catalogue/feeds'
import type { Pace } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import { applyRetention } from './retention'

// A blog is read from its first post by marking one post unread at a time, so that it never fills All unread.

type PaceNeeds = Pick<Stores, 'catalogue' | 'articles'> & { clock: Clock }

const setRead = ({ articles }: PaceNeeds, id: ArticleId, read: boolean): Promise<void> =>
  articles.writes.setMarks({ ids: [id], read, origin: read ? 'undo' : 'reader', alone: true })

const paceOf = ({ catalogue }: PaceNeeds, feedId: FeedId): Pace | undefined =>
  findSubscription(catalogue, feedId)?.pace ?? undefined

/** The post that was served last, if it is still unread. */
async function waitingPost({ articles }: PaceNeeds, { served }: Pace): Promise<ArticleId | undefined> {
  const last = served.at(-1)
  return last ? (await articles.reads.selectIds({ among: Uint32Array.of(last), unread: true }))[0] : undefined
}

async function oldestExcept({ articles }: PaceNeeds, feedId: FeedId, served: ArticleId[]): Promise<Listed | undefined> {
  const except = Uint32Array.from(served).toSorted()
  return (await articles.reads.page({ feedIds: [feedId], except }, 'oldest', 1)).listed[0]
}

/** Marks `post` unread and appends it to `served`. Safe to repeat after a crash. */
async function serve(needs: PaceNeeds, post: Listed, served: ArticleId[]): Promise<ArticleId> {
  const { id, feedId, read } = post
  await setRead(needs, id, false)
  await needs.catalogue.record(({ feeds }) => {
    // The reader may have changed or stopped it meanwhile.
    const pace = feeds.get(feedId)?.pace
    const progress = { servedAt: needs.clock.now(), served: [...served, id], wasLastRead: read }
    if (pace) feeds.update(feedId, { pace: { ...pace, ...progress } })
  })
  return id
}

/** Serves the oldest remaining post. Ends the pace if there is none and no archive crawl is running. */
async function serveNext(needs: PaceNeeds, feedId: FeedId, { served }: Pace): Promise<ArticleId | undefined> {
  const { catalogue } = needs
  const mayGrow = catalogue.feeds.get(feedId)?.archive?.state === 'running'
  const next = await oldestExcept(needs, feedId, served)
  if (next) return serve(needs, next, served)
  if (!mayGrow) await catalogue.record(({ feeds }) => feeds.update(feedId, { pace: null }))
  return undefined
}

/** Returns the unread served post, if any. If an older post has been stored since, that is served in its place. */
async function reviseWaiting(needs: PaceNeeds, feedId: FeedId, pace: Pace): Promise<ArticleId | undefined> {
  const waiting = await waitingPost(needs, pace)
  if (waiting === undefined) return undefined
  const finished = pace.served.slice(0, -1)
  const oldest = await oldestExcept(needs, feedId, finished)
  if (!oldest || oldest.id === waiting) return waiting
  await serve(needs, oldest, finished)
  if (pace.wasLastRead) await setRead(needs, waiting, true)
  return oldest.id
}

export async function setPace(needs: PaceNeeds, { feedId, everyDays }: Request<'setPace'>): Promise<Undo> {
  const { catalogue } = needs
  const before = requireSubscription(catalogue, feedId).pace ?? null
  const pace = everyDays === null ? null : { servedAt: 0, served: [], wasLastRead: false, ...before, everyDays }
  await catalogue.change(({ feeds }) => feeds.update(feedId, { pace }))
  if (pace && !before) {
    // Brings back the posts that were hidden for their age.
    await applyRetention(needs)
    await serveNext(needs, feedId, pace)
  }
  return async () => {
    const begun = before ? undefined : paceOf(needs, feedId)
    await catalogue.change(({ feeds }) => feeds.update(feedId, { pace: before }))
    const waiting = begun?.wasLastRead ? await waitingPost(needs, begun) : undefined
    if (waiting !== undefined) await setRead(needs, waiting, true)
  }
}

export async function continueReading(needs: PaceNeeds, feedId: FeedId): Promise<ArticleId | null> {
  const { pace } = requireSubscription(needs.catalogue, feedId)
  if (!pace) return null
  return (await reviseWaiting(needs, feedId, pace)) ?? (await serveNext(needs, feedId, pace)) ?? null
}

/** Days are counted from midnight, so that the day's post is there in the morning. Days that were missed do not add up. */
export async function serveDuePosts(needs: PaceNeeds): Promise<void> {
  const today = startOfDay(needs.clock.now())
  for (const { id } of subscriptions(needs.catalogue)) {
    const pace = paceOf(needs, id)
    if (!pace || (await reviseWaiting(needs, id, pace)) !== undefined) continue
    if (Math.round(Math.abs(today - startOfDay(pace.servedAt)) / DAY) >= pace.everyDays)
      await serveNext(needs, id, pace)
  }
}
