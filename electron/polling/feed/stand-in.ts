import { addressKey, rootOf, siteOf } from '../../http/addresses'
import { searchList } from '../../rediscovery/lost-posts'
import { placeOf } from '../../rediscovery/where-to-look'
import type { Page } from '../../sources/discovery/model'
import type { Visitor } from '../../sources/discovery/visitor'
import { findList, type FoundList } from '../../sources/page/find-list'
import { compareListToFeed } from '../../sources/page/list-order'
import type { Transaction } from '../../storage/catalogue/catalogue'
import { unmoved } from '../../storage/catalogue/feeds'
import type { FeedRecord } from '../../storage/catalogue/records'
import type { FeedSource, ListRecord, SubscriptionTo } from '../../storage/catalogue/sources'
import { storedPosts } from '../../subscriptions/stored-posts'
import { isBroken } from '../../subscriptions/schedule/when-to-look'
import { JobFailure } from '../../workers/thread-pool'
import type { PollParts } from '../driver'
import { listingOf, PAGES_TO_RECOGNISE, type Reading, takeList, validatorsFor } from '../page/take-list'
import { reschedule } from '../record-check'
import { updateFeedSource } from './take-delivery'

/** `down`: the page failed, and may recover. `unusable`: it does not list the blog's posts. */
type Found = ListRecord | 'nothing-new' | 'down' | 'unusable'

/** A blog engine's page may have no links until its scripts run, and is then read by its sitemap. */
const mayListPosts = ({ linkCount, blogLinks, refresh, engine }: Page): boolean =>
  linkCount > 1 || blogLinks.length > 0 || refresh !== null || engine !== null

/**
 * The homepage, the page that the feed named as its own, and the site's root if that leads to another site. The look has
 * just fetched them, so ruling out a page that is down or has hardly any links costs no request.
 */
async function pagesToTry(visitor: Visitor, feed: FeedRecord): Promise<string[]> {
  const own = [feed.homepage, feed.ownLink ?? feed.homepage]
  const byDestination = new Map<string, string>()
  for (const url of new Set([...own, rootOf(feed.homepage)])) {
    if (url === feed.url && url !== feed.homepage) continue
    const visit = await visitor.visit(url, placeOf(feed, url).from, 'page')
    if (visit.kind !== 'page' || !mayListPosts(visit.page)) continue
    const belongsToBlog = own.includes(url) || siteOf(visit.url) !== siteOf(url)
    if (belongsToBlog && !byDestination.has(addressKey(visit.url))) byDestination.set(addressKey(visit.url), url)
  }
  return [...byDestination.values()]
}

/** The reader did not choose this page, so it must list the feed's posts, and not those of a larger site. */
async function listsThisBlog({ parts, feed, known, asking }: Reading, list: FoundList): Promise<boolean> {
  const isWider = ({ listed }: FoundList): boolean =>
    compareListToFeed({ known, feedUrl: feed.url }, listed) === 'wider'
  return (
    (await searchList(parts, list, known, asking, { pages: PAGES_TO_RECOGNISE, rejects: isWider })) === 'has-stored'
  )
}

async function read(reading: Reading, url: string): Promise<Found> {
  const { parts, feed, known, asking } = reading
  const request = { ...asking, url, from: feed.url, validators: validatorsFor(reading, url) }
  const list = await findList(parts, request, known.sample)
  if (list.kind === 'unchanged' || list.kind === 'wait') return 'nothing-new'
  if (list.kind !== 'list') return list.kind === 'failed' ? 'down' : 'unusable'
  if (!(await listsThisBlog(reading, list))) return 'unusable'
  const taken = await takeList(reading, list, listingOf(feed, list, true))
  return taken?.kind === 'read' ? taken.record : 'nothing-new'
}

async function readFirst(reading: Reading, urls: string[]): Promise<Found> {
  for (const url of urls) {
    const found = await read(reading, url).catch((error: unknown) => {
      if (error instanceof JobFailure) return 'unusable' as const
      throw error
    })
    if (found !== 'unusable') return found
  }
  return 'unusable'
}

/** Reads the homepage in place of a broken feed, for as long as it lists the blog's posts. */
export async function readStandIn(
  parts: PollParts,
  feed: SubscriptionTo<FeedSource>,
  looker: Visitor | null,
  signal?: AbortSignal,
): Promise<void> {
  const { catalogue, clock } = parts
  const before = feed.source.standIn
  const isDead = feed.newestPostAt !== null && isBroken(feed, clock.now())
  const urls = before ? [before.url] : isDead && looker ? await pagesToTry(looker, feed) : []
  if (urls.length === 0) return

  const asking = { requestOptions: { priority: 'backfill', signal }, login: feed.credentials } as const
  const reading = { parts, feed, before, known: await storedPosts(parts, feed.id), asking }
  const found = await readFirst(reading, urls)
  if (found === 'nothing-new' || (typeof found === 'string' && !before)) return
  await catalogue.record((tx) => {
    if (!unmoved(tx, feed)?.failure) return
    updateFeedSource(tx, feed.id, ({ standIn }) => {
      if (found === 'unusable') return { standIn: null }
      if (found === 'down') return { standIn: standIn && { ...standIn, validators: null, isDown: true } }
      return { standIn: { since: clock.now(), dismissed: false, ...standIn, ...found, isDown: false } }
    })
    reschedule(tx, feed.id)
  })
}

export function dismissStandIn(tx: Transaction, { id }: FeedRecord): void {
  updateFeedSource(tx, id, ({ standIn }) => ({ standIn: standIn && { ...standIn, dismissed: true } }))
}
