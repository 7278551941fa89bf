import type { FeedId } from '../../shared/model'
import { DAY, WEEK } from '../../shared/time'
import { byFetch } from '../articles/coverage/by-fetch'
import type { Batch, BatchPost, Unverified } from '../articles/ingest-model'
import { newestFirst } from '../sources/discovery/profile'
import { Visitor, type VisitorParts } from '../sources/discovery/visitor'
import type { ListNeeds } from '../sources/page/find-list'
import type { StoredHeader } from '../storage/articles/headers'
import type { CatalogueView } from '../storage/catalogue/catalogue'
import type { FeedRecord, MoveRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import { movesOf } from '../subscriptions/moves/moves'
import { leadsIntoPrivate } from '../text/private-addresses'
import { askForStoredPages, searchSiteList } from './lost-posts'
import { type OwnerSigns, ownerSigns, pointToStranger, type SignedPost, unlikeEarlier } from './owner-signs'
import { doubtfulPosts } from './relayed-posts'

// A sync server may be able to fetch a feed that Homing cannot. Its posts are then the main evidence of who owns the
// site. The server's name for the feed is none, since servers keep the name that they first saw.

export type UnreachableNeeds = VisitorParts & ListNeeds & Pick<Stores, 'articles' | 'textStore'>

/** How many of the latest stored posts show a blog's habits. */
const HABIT_POSTS = 100
/** Fewer show its authors, since each is read with its text. */
const AUTHOR_POSTS = 20
/** While the posts give no cause, a site is asked for its old pages at most this often. */
const ASKING_INTERVAL = DAY

/**
 * What has become of the stored posts' pages. `replaced`: they are gone while the new posts' pages load. `unlisted`: the
 * site's list of posts also ends without them. `missing`: they are gone, but the site may give Homing no page at all.
 */
type StoredPages = 'kept' | 'replaced' | 'unlisted' | 'missing' | 'unknown'

interface Finding {
  withheld: BatchPost[]
  /** Set if a stranger has just been found. */
  stranger?: { posts: BatchPost[]; foundBy: NonNullable<MoveRecord['foundBy']> }
}

/** A feed that a public server lists at a private address is added paused, and must not be fetched on its word. */
export const isOffLimits = ({ url, paused }: FeedRecord, { servedBy = url }: Batch): boolean =>
  paused && leadsIntoPrivate(servedBy, url)

/** The move to a stranger that was found here, unless the reader has accepted it or the feed has worked since. */
export function openDispute(catalogue: CatalogueView, { id, url, lastSuccessAt }: FeedRecord): MoveRecord | undefined {
  const move = movesOf(catalogue, id).findLast(({ from, to }) => from === url && to === url)
  return move?.foundBy && move.status !== 'applied' && move.at >= (lastSuccessAt ?? 0) ? move : undefined
}

/** Homing's own failures do not show that a feed was down, so the server must have had nothing from it either. */
const wasDownForAWeek = ({ failure, lastArrivalAt }: FeedRecord, now: number): boolean =>
  failure !== null && now - Math.max(failure.since, lastArrivalAt ?? 0) >= WEEK

function isStranger(signs: OwnerSigns<BatchPost>, pages: StoredPages, wasDown: boolean): boolean {
  if (pages === 'kept' || pages === 'unlisted') return pages === 'unlisted'
  if (pages === 'unknown') return pointToStranger(signs)
  return signs.brokenHabits > 0 || (pages === 'replaced' && (signs.isOddlyTimed || wasDown) && !signs.hasKnownAuthor)
}

/** Looks for a stranger among a sync server's posts, where Homing cannot read the feed itself. */
export class UnreachableFeeds {
  private readonly askedAt = new Map<FeedId, number>()

  constructor(private readonly needs: UnreachableNeeds) {}

  async judge(feed: FeedRecord, { batch, fresh }: Unverified): Promise<Finding | 'interrupted'> {
    const { articles, catalogue, clock } = this.needs
    const dispute = batch.formerUrl ? undefined : openDispute(catalogue, feed)
    const doubtful = new Set(dispute ? [] : doubtfulPosts(catalogue, feed, batch, fresh))
    const isFresh = new Set(fresh)
    const stored = batch.items.filter((post) => !isFresh.has(post))
    // A post that the feed listed beside a stored one is the blog's, as after a change of engine. In a backlog the times
    // prove less, since a server that was moved or restored has fetched everything at once.
    const fetches = batch.isBacklog ? [] : byFetch(batch.items)
    const proven = new Set(fetches.filter((posts) => posts.some((post) => !isFresh.has(post))).flat())
    const unproven = fresh.filter((post) => !doubtful.has(post) && !proven.has(post))
    // The first posts of a feed that Homing has never read have nothing to be compared with.
    const isFirstSight = batch.isBacklog && feed.lastSuccessAt === null && !dispute
    if (unproven.length === 0 || isFirstSight || batch.formerUrl) return { withheld: [...doubtful] }

    const headers = (await articles.reads.headersOf(feed.id)).filter(({ disowned }) => !disowned)
    const earlier = [...(await this.withAuthors(headers)), ...proven.union(new Set(stored))]
    const signs = ownerSigns(earlier, unproven)
    const hasAskedLately = Math.abs(clock.now() - (this.askedAt.get(feed.id) ?? -Infinity)) < ASKING_INTERVAL
    const mayAsk = !isOffLimits(feed, batch) && (signs.brokenHabits > 0 || signs.isOddlyTimed || !hasAskedLately)
    const pages = mayAsk ? await this.askSite(feed, headers, signs.suspects) : 'unknown'
    if (pages === 'interrupted') return pages
    if (mayAsk && !dispute) this.askedAt.set(feed.id, clock.now())

    if (dispute) {
      const mayBeBack = pages === 'kept' || (pages === 'unknown' && dispute.foundBy === 'posts')
      return { withheld: mayBeBack ? unlikeEarlier(earlier, unproven) : unproven }
    }
    if (!isStranger(signs, pages, wasDownForAWeek(feed, clock.now()))) return { withheld: [...doubtful] }
    const { suspects: posts, brokenHabits } = signs
    this.askedAt.delete(feed.id)
    return { withheld: [...doubtful, ...posts], stranger: { posts, foundBy: brokenHabits > 0 ? 'posts' : 'pages' } }
  }

  private async withAuthors(headers: StoredHeader[]): Promise<SignedPost[]> {
    const latest = headers.toSorted(newestFirst).slice(0, HABIT_POSTS)
    const texts = await Promise.all(
      latest.slice(0, AUTHOR_POSTS).map(({ id }) => this.needs.textStore.reads.article(id)),
    )
    return latest.map((post, place) => ({ ...post, author: texts[place]?.author ?? '' }))
  }

  private async askSite(
    feed: FeedRecord,
    headers: StoredHeader[],
    posts: BatchPost[],
  ): Promise<StoredPages | 'interrupted'> {
    const asking = { requestOptions: { priority: 'background' }, login: feed.credentials } as const
    const visitor = new Visitor(this.needs, { ...asking, remember: false })
    const offers = posts.map((post) => ({ ...post, words: null }))
    const { kind: old } = await askForStoredPages(visitor, feed, { stored: headers, offers })
    if (old !== 'lost') return old === 'none' ? 'unknown' : old
    const { found } = await searchSiteList(this.needs, feed, { stored: headers, offers }, asking)
    if (found === 'interrupted') return found
    if (found !== 'unknown') return found === 'ends' ? 'unlisted' : 'kept'
    const { kind: current } = await askForStoredPages(visitor, feed, { stored: offers, offers: [] })
    return current === 'interrupted' ? current : current === 'kept' ? 'replaced' : 'missing'
  }
}
