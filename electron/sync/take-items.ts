import type { ArticleId } from '../../shared/model'
import { chunksOf } from '../runtime/chunks'
import { UNKNOWN_SITE } from '../storage/articles/standalone'
import type { SyncItem } from '../storage/articles/sync-items'
import type { CatalogueView } from '../storage/catalogue/catalogue'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { leadsIntoPrivate } from '../text/private-addresses'
import type { ServerItem } from './backend/model'
import { recordSkipped, whySkipped } from './deliveries'
import { isCurrent } from './links'
import { withoutMovedStars } from './moved-stars'
import type { Session } from './session'
import { requireAccount } from './sides'

const UNMARKED = { read: false, starred: false }
/** Storing one feed's posts is mostly waiting, for the workers and for the disk. */
const FEEDS_AT_ONCE = 8

export interface Sighting {
  item: SyncItem
  /** Its marks when it was last seen. */
  before: Pick<SyncItem, 'read' | 'starred'>
  /** It is new and unread, which counts for more than Homing having stored its post as an old one. */
  isNews?: boolean
}

const linkTo = ({ syncLinks }: CatalogueView, subscription: string): SyncLink | undefined =>
  syncLinks.all().findLast((link) => link.subscription === subscription && link.state !== 'missing')

/** An old subscription's successors, if another device may have marked its items read just because they are copies. */
function successorsOf(catalogue: CatalogueView, subscription: string): SyncLink[] {
  const link = linkTo(catalogue, subscription)
  const feed = catalogue.feeds.get(link?.feedId ?? 0)
  if (!link || !feed || isCurrent(link, feed)) return []
  const current = catalogue.syncLinks.all().filter((each) => each.feedId === feed.id && isCurrent(each, feed))
  return link.superseded || !current.some(({ offered }) => offered) ? current : []
}

/**
 * Adds the old copies of a new successor's items, so that they are superseded at once. Otherwise a star that another
 * Homing has moved to the successor would be sent back to them.
 */
async function withOldCopies({ catalogue, articles }: Session, sightings: Sighting[]): Promise<Sighting[]> {
  const links = catalogue.syncLinks.all()
  const subscriptions = new Set(sightings.map(({ item }) => item.subscription))
  const filling = new Set(
    links.flatMap((link) => (!link.filled && subscriptions.has(link.subscription) ? link.feedId : [])),
  )
  const replaced = links.filter(
    (link) => filling.has(link.feedId) && successorsOf(catalogue, link.subscription).length > 0,
  )
  if (replaced.length === 0) return sightings
  const ids = new Set(sightings.map(({ item }) => item.id))
  const stored = await articles.reads.syncItemsOfArticles(sightings.flatMap(({ item }) => item.article ?? []))
  const old = stored.filter(
    (item) => !ids.has(item.id) && replaced.some((link) => link.subscription === item.subscription),
  )
  return [...sightings, ...old.map((item) => ({ item, before: item }))]
}

/**
 * Marks as superseded the items that are second copies of a post. A move may have marked them read, and not the reader.
 */
async function withCopiesMarked({ catalogue, articles, backend }: Session, sightings: Sighting[]): Promise<Sighting[]> {
  const subscriptions = new Set(sightings.map(({ item }) => item.subscription))
  const successors = new Map([...subscriptions].map((id) => [id, successorsOf(catalogue, id)]))
  const movesInPlace = backend.changeAddress !== undefined
  if (!movesInPlace && successors.values().every((links) => links.length === 0)) return sightings
  const stored = await articles.reads.syncItemsOfArticles(sightings.flatMap(({ item }) => item.article ?? []))
  const itemsOf = Map.groupBy([...stored, ...sightings.map(({ item }) => item)], ({ article }) => article)
  return sightings.map((sighting) => {
    const { item, before } = sighting
    if (item.article === null) return sighting
    const newer = successors.get(item.subscription) ?? []
    const supersedesItem = (other: SyncItem): boolean =>
      other.subscription === item.subscription
        ? movesInPlace && other.id < item.id && !other.superseded
        : newer.some(({ subscription }) => subscription === other.subscription)
    if (itemsOf.get(item.article)?.some(supersedesItem)) return { item: { ...item, superseded: true }, before }
    // Until the successor's items are known, keep the old read mark, so that the change is considered again.
    return newer.every(({ filled }) => filled) ? sighting : { ...sighting, item: { ...item, read: before.read } }
  })
}

/**
 * Applies the marks that have changed on the server. They are recorded as seen only afterwards, so after a crash they
 * are applied again.
 */
export async function takeMarks(session: Session, seen: Sighting[]): Promise<void> {
  const { articles, catalogue } = session
  if (seen.length === 0) return
  const sightings = await withCopiesMarked(session, await withOldCopies(session, seen))
  const superseded = new Set(sightings.flatMap(({ item }) => (item.superseded ? [item.subscription] : [])))
  for (const link of [...superseded].flatMap((id) => linkTo(catalogue, id) ?? [])) {
    if (!link.superseded && successorsOf(catalogue, link.subscription).length > 0)
      await catalogue.record((tx) => tx.syncLinks.update(link.id, { superseded: true }))
  }
  const { recovering } = requireAccount(catalogue)
  const news = sightings.flatMap(({ item: { id, subscription, article }, isNews }) =>
    isNews && article !== null ? { id, subscription, article } : [],
  )
  if (news.length > 0 && !recovering) await articles.writes.takeUnreadItems(news)
  const authoritative = {
    read: sightings.filter(({ item }) => !item.superseded),
    starred: await withoutMovedStars(session, sightings),
  }
  for (const mark of ['read', 'starred'] as const) {
    for (const on of recovering ? [true] : [false, true]) {
      const changed = authoritative[mark].filter(({ item, before }) => item[mark] === on && before[mark] !== on)
      const ids = changed.flatMap(({ item }) => item.article ?? [])
      if (ids.length > 0) await articles.writes.setMarks({ ids, [mark]: on, origin: 'server' })
    }
  }
  await articles.writes.recordSyncItems(sightings.map(({ item }) => item))
}

function syncItemOf(given: ServerItem, article: ArticleId | null, superseded = false): SyncItem {
  const { id, subscription, stamp, read, starred } = given
  return { id, subscription, stamp, read, starred, article, superseded }
}

const skipped = (item: ServerItem): Sighting => ({ item: syncItemOf(item, null), before: UNMARKED })

/**
 * Starred items whose subscription is gone become standalone articles. The server marks them all read when it
 * unsubscribes, so their read marks are ignored.
 */
async function pairLeftoverStars({ catalogue, ingest }: Session, items: ServerItem[]): Promise<Sighting[]> {
  const site = { ...UNKNOWN_SITE, source: requireAccount(catalogue).base }
  const stars = items.filter(({ starred }) => starred)
  const posts = stars.map(({ post, read }) => ({ ...post, read, site }))
  const batch = { feed: null, items: posts, truncated: true, readFrom: 'feed', servedBy: site.source } as const
  const ingested = stars.length > 0 ? await ingest(batch, 'sync') : null
  const articles = new Map(stars.map((item, index) => [item, ingested?.kind === 'stored' ? ingested.ids[index] : null]))
  return items.map((item) => ({ item: syncItemOf(item, articles.get(item) ?? null, true), before: UNMARKED }))
}

/**
 * Whether the link's new items are unread only because this Homing has just given the server their address. Old posts
 * among them must not flood the phone.
 */
const isOwnBacklog = ({ filled, offered, readdressed }: SyncLink): boolean => !filled && Boolean(offered || readdressed)

/** Pairs items with the feed's articles, adding those that it lacks. A mark that either side has will go to both. */
export async function pairNewItems(session: Session, subscription: string, items: ServerItem[]): Promise<Sighting[]> {
  const { catalogue, backend } = session
  const link = linkTo(catalogue, subscription)
  const feed = catalogue.feeds.get(link?.feedId ?? 0)
  if (!link && backend.traits.keepsStars) return pairLeftoverStars(session, items)
  if (!link || !feed) return items.map(skipped)
  const why = whySkipped(catalogue, link)
  if (why) return recordSkipped(session, link, why).then(() => items.map(skipped))
  // Posts from a public server count as public for the address guard, whatever address it gives for their feed.
  const { base } = requireAccount(catalogue)
  const servedBy = leadsIntoPrivate(base, feed.url) ? base : feed.url
  const posts = items.map(({ post, read, fetchedAt }) => ({ ...post, read, fetchedAt }))
  const batch = { feed, items: posts, truncated: true, readFrom: 'feed', servedBy, isBacklog: !link.filled } as const
  const formerUrl = isCurrent(link, feed) ? undefined : link.url
  const ingested = await session.ingest({ ...batch, round: session, formerUrl }, 'sync')
  if (ingested.kind === 'outdated') return []
  const isReadByServer = backend.traits.startsBacklogRead && link.offered && !link.filled
  const mayBeNews = !isOwnBacklog(link)
  const sightings = items.flatMap((item, index): Sighting[] => {
    const article = ingested.ids[index]
    const before = { ...UNMARKED, read: Boolean(isReadByServer && item.read) }
    return article ? [{ item: syncItemOf(item, article), before, isNews: mayBeNews && !item.read }] : []
  })
  const rest = items.filter((_, index) => !ingested.ids[index])
  if (ingested.kind !== 'stored') {
    await recordSkipped(session, link, ingested.kind === 'stranger' ? 'refused' : 'unverified')
    return [...sightings, ...rest.map(skipped)]
  }
  // Where the server has one post twice, the second item finds the article that the first has made.
  if (rest.length === 0 || sightings.length === 0) return sightings
  return [...sightings, ...(await pairNewItems(session, subscription, rest))]
}

/** Stores the items that the server returned for the `asked` ids. Those that it left out are recorded as gone. */
export async function takeItems(session: Session, asked: string[], items: ServerItem[]): Promise<void> {
  const { articles, catalogue, clock } = session
  const known = new Map((await articles.reads.syncItems(asked)).map((item) => [item.id, item]))
  const sightings: Sighting[] = []
  const fresh: ServerItem[] = []
  for (const item of items) {
    const before = known.get(item.id)
    if (before?.stamp !== item.stamp || before.subscription !== item.subscription) fresh.push(item)
    else sightings.push({ item: syncItemOf(item, before.article, before.superseded), before })
  }
  await takeMarks(session, sightings)
  const missing = new Set(asked).difference(new Set(items.map(({ id }) => id)))
  if (missing.size > 0) await articles.writes.noteSyncItemsGone([...missing])
  const groups = [...Map.groupBy(fresh, (item) => item.subscription)]
  if (groups.some(([subscription]) => linkTo(catalogue, subscription)?.filled))
    await catalogue.record((tx) => tx.syncAccount.update('account', { lastNewsAt: clock.now() }))
  for (const some of chunksOf(groups, FEEDS_AT_ONCE)) {
    const pairings = some.map(([subscription, own]) => pairNewItems(session, subscription, own))
    // Wait for all, so that a failure does not leave the others running after the round has ended.
    await Promise.allSettled(pairings)
    await takeMarks(session, (await Promise.all(pairings)).flat())
    await session.checkpoint()
  }
}
