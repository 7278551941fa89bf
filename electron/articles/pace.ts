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

// A blog is read from its first post by marking one post unread at a time, so that it never fills All unread. The
// posts that were unread at the start are set aside until their turn: see storage/articles/set-aside.ts.

type PaceNeeds = Pick<Stores, 'catalogue' | 'articles'> & { clock: Clock }

/** Gives the waiting post the mark that it had before it was served. */
async function takeBack({ articles }: PaceNeeds, id: ArticleId, { lastWas }: Pace): Promise<void> {
  if (lastWas !== 'unread')
    await articles.writes.setMarks({ ids: [id], read: true, origin: lastWas === 'read' ? 'undo' : 'pace' })
}

/** Makes a feed's set-aside posts unread again, and returns them. */
export async function restoreSetAside(
  { articles, catalogue }: Pick<Stores, 'catalogue' | 'articles'>,
  feedId: FeedId,
): Promise<Uint32Array> {
  const ids = await articles.reads.selectIds({ feedIds: [feedId], setAside: true, withHidden: true })
  // Those that the user had marked unread are again exempt from lapsing.
  const markedByReader = new Set(catalogue.feeds.get(feedId)?.pace?.markedByReader)
  const own = ids.filter((id) => markedByReader.has(id))
  if (own.length > 0) await articles.writes.setMarks({ ids: own, read: false, origin: 'reader', alone: true })
  await articles.writes.setMarks({ ids, read: false, origin: 'pace' })
  return ids
}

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
  const { reads, writes } = needs.articles
  const isSetAside = (await reads.selectIds({ among: Uint32Array.of(id), setAside: true })).length > 0
  const lastWas: Pace['lastWas'] = isSetAside ? 'set-aside' : read ? 'read' : 'unread'
  await writes.setMarks({ ids: [id], read: false, origin: 'reader', alone: true })
  await needs.catalogue.record(({ feeds }) => {
    // The user may have changed or stopped it meanwhile.
    const pace = feeds.get(feedId)?.pace
    const progress = { servedAt: needs.clock.now(), served: [...served, id], lastWas }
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
  if (mayGrow) return undefined
  // A post that a rule hides never has its turn.
  await restoreSetAside(needs, feedId)
  await catalogue.record(({ feeds }) => feeds.update(feedId, { pace: null }))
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
  await takeBack(needs, waiting, pace)
  return oldest.id
}

/** `count` is how many posts were set aside, or were made unread again. */
interface PaceChange {
  count: number
  undo: Undo
}

const savePace = ({ catalogue }: PaceNeeds, feedId: FeedId, pace: Pace | null): Promise<unknown> =>
  catalogue.change(({ feeds }) => feeds.update(feedId, { pace }))

async function startPace(needs: PaceNeeds, feedId: FeedId, everyDays: number): Promise<PaceChange> {
  const { articles } = needs
  const unread = { feedIds: [feedId], unread: true }
  const setAside = [...(await articles.reads.selectIds(unread))]
  const markedByReader = [...(await articles.reads.selectIds({ ...unread, markedByReader: true }))]
  const pace: Pace = { everyDays, servedAt: 0, served: [], lastWas: 'unread', markedByReader }
  // The pace is stored first, so that a crash cannot leave posts set aside with nothing to bring them back.
  await savePace(needs, feedId, pace)
  await articles.writes.setMarks({ ids: setAside, read: true, origin: 'pace' })
  // Brings back the posts that were hidden for their age.
  await applyRetention(needs)
  const first = await serveNext(needs, feedId, pace)
  const undo = async (): Promise<void> => {
    const begun = paceOf(needs, feedId)
    if (!begun) return
    const waiting = await waitingPost(needs, begun)
    if (waiting !== undefined) await takeBack(needs, waiting, begun)
    await restoreSetAside(needs, feedId)
    await savePace(needs, feedId, null)
  }
  return { count: setAside.filter((id) => id !== first).length, undo }
}

async function stopPace(needs: PaceNeeds, feedId: FeedId, pace: Pace): Promise<PaceChange> {
  const ids = await restoreSetAside(needs, feedId)
  await savePace(needs, feedId, null)
  const undo = async (): Promise<void> => {
    await savePace(needs, feedId, pace)
    await needs.articles.writes.setMarks({ ids, read: true, origin: 'pace' })
  }
  return { count: ids.length, undo }
}

export async function setPace(needs: PaceNeeds, { feedId, everyDays }: Request<'setPace'>): Promise<PaceChange> {
  const { pace } = requireSubscription(needs.catalogue, feedId)
  if (!pace) return everyDays === null ? { count: 0, undo: async () => {} } : startPace(needs, feedId, everyDays)
  if (everyDays === null) return stopPace(needs, feedId, pace)
  await savePace(needs, feedId, { ...pace, everyDays })
  return { count: 0, undo: () => setPace(needs, { feedId, everyDays: pace.everyDays }) }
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
