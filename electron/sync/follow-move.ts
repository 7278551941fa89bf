import type { FeedId } from '../../shared/model'
import { requestAddress } from '../http/addresses'
import { previewOf } from '../sources/discovery/profile'
import { unpackHeaders } from '../storage/articles/headers'
import { findSubscription } from '../storage/catalogue/feeds'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { leadsIntoPrivate } from '../text/private-addresses'
import type { ServerItem, ServerSubscription } from './backend/model'
import { comparableName, isSameName } from './backend/names'
import { byFeed, isCurrent, isSubscribed, linkId, type LocalFeed } from './links'
import type { Session } from './session'
import { readFeed } from './sides'

// Moves that were made elsewhere: by another Homing, or by a server that followed a redirect.

const SAMPLE_SIZE = 100

async function sampleOf({ backend }: Session, subscription: string): Promise<ServerItem[]> {
  const { ids, items } = await backend.page({ subscription }, SAMPLE_SIZE)
  return items ?? backend.items(ids)
}

/** Moves the feed to the subscription's address if the two share posts. Returns whether they do. */
async function moveTo(session: Session, feed: LocalFeed, { id, url, title }: ServerSubscription): Promise<boolean> {
  const { articles, catalogue, reading } = session
  const to = requestAddress(url)
  if (!to || to === feed.url || leadsIntoPrivate(feed.url, to)) return false
  if (feed.hasRejected(to) && !feed.formerUrls.includes(to)) return false
  const posts = (await sampleOf(session, id)).map(({ post }) => post)
  const headers = await articles.reads.packHeadersOf(feed.id)
  if (!(await reading.classifyPosts(headers, posts, false, false)).known.some(Boolean)) return false
  await session.applyMove({
    feedId: feed.id,
    from: feed.url,
    to,
    toKind: 'feed',
    situation: 'edited',
    oldWorked: !findSubscription(catalogue, feed.id)?.failure,
    evidence: null,
    listedOn: null,
    source: 'sync',
    dismissed: false,
    before: previewOf(feed.url, { title: feed.name, posts: unpackHeaders(headers) }),
    after: previewOf(to, { title, posts: posts.map((post) => ({ ...post, words: null })) }),
  })
  return true
}

/**
 * Follows a vanished subscription to another address, if the server lists one with the same id or the same name, or a
 * new one that another Homing has copied marks to.
 */
export async function followMove(
  session: Session,
  feed: LocalFeed,
  vanished: SyncLink[],
  listed: ServerSubscription[],
): Promise<void> {
  const names = [feed.name, ...vanished.flatMap(({ name }) => name ?? [])]
  const isAlike = ({ id, title }: ServerSubscription): boolean =>
    vanished.some((link) => link.subscription === id) || names.some((name) => isSameName(name, title))
  const isNewCopy = (each: ServerSubscription): boolean =>
    each.hasCopiedMarks === true && !session.catalogue.syncLinks.get(linkId(each))
  for (const candidate of new Set([...listed.filter(isAlike), ...listed.filter(isNewCopy)]))
    if (await moveTo(session, feed, candidate)) return
}

export interface Replacement {
  old: ServerSubscription
  successor: ServerSubscription
}

interface Sample {
  subscription: ServerSubscription
  items: ServerItem[]
}

/** A larger group, such as of feeds named "Blog", is not a chain of moves, and comparing them all would be slow. */
const MAX_GROUP = 6
/** How many of a new subscription's posts are looked up by their dates. */
const DATED_POSTS = 10

const newestId = ({ items }: Sample): string => items.reduce((newest, { id }) => (id > newest ? id : newest), '')

/** Whether the old subscription's address no longer gives a feed of its own. */
async function isAbandoned({ catalogue, peek }: Session, { old, successor }: Replacement): Promise<boolean> {
  const feed = findSubscription(catalogue, catalogue.syncLinks.get(linkId(old))?.feedId ?? 0)
  if (!feed || feed.paused) return false
  const listing = await peek(feed)
  return listing !== 'interrupted' && (listing === null || listing.url === successor.url)
}

/**
 * Whether the successor has all the old subscription's posts from its own first post on, and the old copies are marked
 * read.
 */
async function isReplacedBy(session: Session, old: Sample, successor: Sample): Promise<boolean> {
  const postsOf = ({ items }: Sample): ServerItem['post'][] => items.map(({ post }) => post)
  const matches = await session.reading.matchPosts(postsOf(successor), postsOf(old), { moved: true, partial: true })
  const pairs = old.items.map((item, index) => ({ item, copy: successor.items[Number(matches[index])] }))
  const start = Math.min(...pairs.flatMap(({ item, copy }) => (copy ? [item.post.date ?? Infinity] : [])))
  const isCovered =
    pairs.some(({ item, copy }) => copy && copy.id > item.id) &&
    pairs.every(({ item, copy }) => (copy ? item.read : (item.post.date ?? -Infinity) <= start))
  if (!isCovered || isSameName(old.subscription.title, successor.subscription.title)) return isCovered
  // One may have been renamed since the move. But a category's feed that has been read is covered by the blog's too.
  const dates = postsOf(old).flatMap(({ date }) => date ?? [])
  const [first, last] = [Math.min(...dates), Math.max(...dates)]
  const others = successor.items.filter((item) => !pairs.some(({ copy }) => copy === item))
  if (others.some(({ post: { date } }) => date !== null && date > first && date < last)) return false
  if (successor.subscription.hasCopiedMarks) return true
  return isAbandoned(session, { old: old.subscription, successor: successor.subscription })
}

/** The subscriptions of the feed that shares the most dates with this one. Dates outlast names and addresses. */
async function closestByDates(
  session: Session,
  { id }: ServerSubscription,
  listed: ServerSubscription[],
): Promise<ServerSubscription[]> {
  const { articles, catalogue } = session
  const dates = (await sampleOf(session, id)).flatMap(({ post }) => post.date ?? []).toSorted((a, b) => a - b)
  const step = Math.ceil(dates.length / DATED_POSTS)
  const ownId = catalogue.syncLinks.all().find(({ subscription }) => subscription === id)?.feedId
  const hits: FeedId[] = []
  for (const date of dates.filter((_, index) => index % step === 0)) {
    const page = await articles.reads.page({ since: date, until: date + 1 }, 'oldest', SAMPLE_SIZE)
    hits.push(...new Set(page.listed.map(({ feedId }) => feedId).filter((feedId) => feedId !== ownId)))
  }
  const [closest] = [...Map.groupBy(hits, (feedId) => feedId).values()].toSorted((a, b) => b.length - a.length)
  return closest ? listed.filter((each) => catalogue.syncLinks.get(linkId(each))?.feedId === closest[0]) : []
}

/**
 * Finds pairs of an old subscription and its successor that another Homing left on the server after a move. At least
 * one of the two must be new here, or have just got back the suffix that a rename removed.
 */
export async function findReplaced(session: Session, listed: ServerSubscription[]): Promise<Replacement[]> {
  const { syncLinks } = session.catalogue
  const linksOf = byFeed(syncLinks.all())
  const news = listed.filter((each) => {
    const link = syncLinks.get(linkId(each))
    return !link || (each.hasCopiedMarks && link.filled && !link.copyMark && linksOf.get(link.feedId)?.length === 1)
  })
  const isNew = (each: ServerSubscription): boolean => news.includes(each)
  const found: Replacement[] = []
  const isPaired = (each: ServerSubscription): boolean => found.some((pair) => Object.values(pair).includes(each))

  async function pairUp(group: ServerSubscription[]): Promise<void> {
    if (group.length < 2 || group.length > MAX_GROUP || !group.some(isNew)) return
    const taken: Sample[] = []
    for (const subscription of group) taken.push({ subscription, items: await sampleOf(session, subscription.id) })
    const oldestFirst = taken.toSorted((a, b) => newestId(a).localeCompare(newestId(b)))
    for (const old of oldestFirst) {
      for (const next of oldestFirst.toReversed()) {
        const isCandidate = next !== old && (isNew(old.subscription) || isNew(next.subscription))
        if (!isCandidate || !(await isReplacedBy(session, old, next))) continue
        found.push({ old: old.subscription, successor: next.subscription })
        break
      }
    }
  }

  for (const sameNamed of Map.groupBy(listed, ({ title }) => comparableName(title)).values()) await pairUp(sameNamed)
  // A rename hides a move from the step above. Sampling every feed of an import or a first sync would be slow.
  for (const each of news.filter(({ hasCopiedMarks }) => hasCopiedMarks || news.length <= MAX_GROUP)) {
    const isOnSameSite = (other: ServerSubscription): boolean => other.homepage === each.homepage && !isPaired(other)
    if (each.homepage && !isPaired(each)) await pairUp(listed.filter(isOnSameSite))
    if (linksOf.size === 0 || isPaired(each)) continue
    await pairUp([each, ...(await closestByDates(session, each, listed)).filter((other) => !isPaired(other))])
  }
  return found
}

/** Moves a feed that is still at the old subscription's address. */
export async function followReplacement(session: Session, { old, successor }: Replacement): Promise<void> {
  const link = session.catalogue.syncLinks.get(linkId(old))
  const feed = link && readFeed(session.catalogue, link.feedId)
  if (!feed || !isSubscribed(feed) || !isCurrent(link, feed) || !(await moveTo(session, feed, successor))) return
  // If the successor was already a feed here, the merge has kept the old name and folder. The server's are newer.
  await session.catalogue.record((tx) =>
    tx.syncLinks.update(linkId(successor), { name: link.name, folder: link.folder }),
  )
}
