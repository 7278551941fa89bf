import { requestAddress } from '../http/addresses'
import { previewOf } from '../sources/discovery/profile'
import { unpackHeaders } from '../storage/articles/headers'
import { findSubscription } from '../storage/catalogue/feeds'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { leadsIntoPrivate } from '../text/private-addresses'
import type { ServerItem, ServerSubscription } from './backend/model'
import { comparableName, isSameName } from './backend/names'
import { isCurrent, isSubscribed, linkId, type LocalFeed } from './links'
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

/**
 * Whether the successor has all the old subscription's posts from its own first post on, and the old copies are marked
 * read.
 */
async function isReplacedBy({ reading }: Session, old: ServerItem[], successor: ServerItem[]): Promise<boolean> {
  const postsOf = (items: ServerItem[]): ServerItem['post'][] => items.map(({ post }) => post)
  const matches = await reading.matchPosts(postsOf(successor), postsOf(old), { moved: true, partial: true })
  const pairs = old.map((item, index) => ({ item, copy: successor[Number(matches[index])] }))
  const start = Math.min(...pairs.flatMap(({ item, copy }) => (copy ? [item.post.date ?? Infinity] : [])))
  return (
    pairs.some(({ item, copy }) => copy && copy.id > item.id) &&
    pairs.every(({ item, copy }) => (copy ? item.read : (item.post.date ?? -Infinity) <= start))
  )
}

/**
 * Finds pairs of an old subscription and its successor that another Homing left on the server after a move. At least
 * one of the two must be new here.
 */
export async function findReplaced(session: Session, listed: ServerSubscription[]): Promise<Replacement[]> {
  const isNew = (each: ServerSubscription): boolean => !session.catalogue.syncLinks.get(linkId(each))
  const found: Replacement[] = []
  for (const sameNamed of Map.groupBy(listed, ({ title }) => comparableName(title)).values()) {
    // Many feeds with one name, such as "Blog", are not a chain of moves, and comparing them all would be slow.
    if (sameNamed.length < 2 || sameNamed.length > 6 || !sameNamed.some(isNew)) continue
    const samples: { subscription: ServerSubscription; items: ServerItem[] }[] = []
    for (const subscription of sameNamed)
      samples.push({ subscription, items: await sampleOf(session, subscription.id) })
    const newestId = ({ items }: (typeof samples)[number]): string =>
      items
        .map(({ id }) => id)
        .toSorted()
        .at(-1) ?? ''
    const oldestFirst = samples.toSorted((a, b) => newestId(a).localeCompare(newestId(b)))
    for (const old of oldestFirst) {
      for (const next of oldestFirst.toReversed()) {
        const isCandidate = next !== old && (isNew(old.subscription) || isNew(next.subscription))
        if (!isCandidate || !(await isReplacedBy(session, old.items, next.items))) continue
        found.push({ old: old.subscription, successor: next.subscription })
        break
      }
    }
  }
  return found
}

/** Moves a feed that is still at the old subscription's address. */
export async function followReplacement(session: Session, { old, successor }: Replacement): Promise<void> {
  const link = session.catalogue.syncLinks.get(linkId(old))
  const feed = link && readFeed(session.catalogue, link.feedId)
  if (feed && isSubscribed(feed) && isCurrent(link, feed)) await moveTo(session, feed, successor)
}
