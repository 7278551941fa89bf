import type { FeedId } from '../../shared/model'
import { HOUR } from '../../shared/time'
import { requestAddress } from '../http/addresses'
import type { Transaction } from '../storage/catalogue/catalogue'
import { findSubscription, titleOf } from '../storage/catalogue/feeds'
import type { FeedRecord } from '../storage/catalogue/records'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { addSubscription } from '../subscriptions/add-subscription'
import { folderAt } from '../subscriptions/folders'
import { endSubscription } from '../subscriptions/unsubscribe'
import { leadsIntoPrivate } from '../text/private-addresses'
import type { ServerSubscription } from './backend/model'
import { splitPath } from './backend/names'
import { readCopyMark, takeCopiedStars } from './copied-stars'
import { findReplaced, followMove, followReplacement } from './follow-move'
import { byFeed, isAtRejectedAddress, linkedFeeds, linkId, type LocalFeed } from './links'
import { recordChoice, sensitivityOf } from './local-feeds'
import { compare, mustAsk, newLink, reassigned } from './plan'
import { pullNames } from './pull-names'
import type { Session, SyncParts } from './session'
import { readSides, requireAccount } from './sides'

const ASK_AGAIN = { reason: 'undone', answer: 'asked', posts: 0 } as const

/** Deletes links, and the stored state of their items. */
export async function dropLinks({ catalogue, articles }: SyncParts, links: SyncLink[]): Promise<void> {
  if (links.length === 0) return
  const ids = new Set(links.map(({ id }) => id))
  await catalogue.record((tx) => ids.forEach((id) => tx.syncLinks.delete(id)))
  const inUse = new Set(catalogue.syncLinks.all().map(({ subscription }) => subscription))
  await articles.writes.forgetSyncItems(links.map(({ subscription }) => subscription).filter((id) => !inUse.has(id)))
}

/** After a merge, or its undoing, a subscription's items are paired afresh with the articles of its new feed. */
async function reassignLinks(session: Session): Promise<void> {
  const { catalogue, articles } = session
  const changes = reassigned(readSides(catalogue))
  if (changes.length === 0) return
  await articles.writes.forgetSyncItems(changes.map(({ link }) => link.subscription))
  await catalogue.record((tx) => {
    for (const { link, feedId } of changes) {
      if (feedId === undefined) tx.syncLinks.delete(link.id)
      else tx.syncLinks.update(link.id, { feedId, filled: false, state: 'linked', removal: null, skipped: null })
    }
  })
}

function addFeed(tx: Transaction, { clock }: Session, subscription: ServerSubscription): SyncLink {
  const { base } = requireAccount(tx)
  const url = requestAddress(subscription.url) as string
  const { folder } = subscription
  const homepage = requestAddress(subscription.homepage)
  const hasHomepage = homepage !== null && homepage !== url && !leadsIntoPrivate(url, homepage)
  const fields: Partial<FeedRecord> = {
    folderId: folderAt(tx, splitPath(folder)),
    // The first poll clears this if it is just the feed's own title.
    customTitle: subscription.title || null,
    // Its posts come from the server, so the first poll can wait.
    nextCheckAt: clock.now() + Math.round(Math.random() * HOUR),
    // A public server must not be able to make Homing fetch from the local network.
    ...(leadsIntoPrivate(base, url) && { paused: true, fullText: 'never' }),
  }
  const initial: Partial<FeedRecord> = {
    title: subscription.title,
    ...(hasHomepage && { homepage, homepageSource: 'opml' }),
  }
  const { id: feedId } = addSubscription(tx, clock.now(), { url, kind: 'feed', fields, initial })
  const feed = findSubscription(tx, feedId)
  // The server already has this address, so there is no reason to keep it local.
  if (feed && sensitivityOf(url, base)) recordChoice(tx, feed, 'send')
  return newLink(subscription, null, { feedId, address: url, name: feed ? titleOf(feed) : null, folder })
}

/**
 * Unsubscribes from feeds that the server no longer has. An older subscription of theirs stays on the server, unlinked,
 * to keep its stars.
 */
export function removeFeeds(
  { catalogue, locks, clock }: SyncParts,
  feedIds: FeedId[],
  vanished: SyncLink[],
): Promise<void> {
  return locks.hold(feedIds, () =>
    catalogue.record((tx) => {
      const live = feedIds.filter((id) => findSubscription(tx, id))
      for (const id of live) endSubscription(tx, id, clock.now())
      tx.syncAccount.update('account', { removed: [...new Set([...requireAccount(tx).removed, ...live])] })
      for (const { id, feedId } of tx.syncLinks.all()) {
        const remains = feedId !== null && live.includes(feedId) && !vanished.some((link) => link.id === id)
        if (remains) tx.syncLinks.update(id, { feedId: null, state: 'linked' })
      }
    }),
  )
}

/**
 * Drops the links to subscriptions that the list lacks. A feed left with none is unsubscribed, or the reader is asked.
 */
async function handleVanished(session: Session, listed: ServerSubscription[]): Promise<void> {
  const { catalogue } = session
  const sides = readSides(catalogue)
  const { lost, vanished } = compare(sides, listed)
  const lostIds = new Set<FeedId | null>(lost.map(({ id }) => id))
  await dropLinks(
    session,
    vanished.filter(({ feedId }) => !lostIds.has(feedId)),
  )
  if (lost.length === 0) return
  if (requireAccount(catalogue).recovering || mustAsk(lost.length, sides.links)) {
    return catalogue.record((tx) => {
      for (const { id, feedId } of vanished) if (lostIds.has(feedId)) tx.syncLinks.update(id, { state: 'missing' })
    })
  }
  const again = new Set((await session.backend.subscriptions()).map(linkId))
  const isBack = (feed: LocalFeed): boolean => vanished.some(({ id, feedId }) => feedId === feed.id && again.has(id))
  const ids = lost.filter((feed) => !isBack(feed)).map(({ id }) => id)
  await removeFeeds(session, ids, vanished)
  await dropLinks(
    session,
    vanished.filter(({ feedId }) => feedId !== null && ids.includes(feedId)),
  )
}

/** Links the subscriptions that the library has a feed for and, with `addsFeeds`, adds feeds for the others. */
async function addLinks(session: Session, listed: ServerSubscription[], addsFeeds: boolean): Promise<void> {
  const { catalogue, articles } = session
  const { matched, added } = compare(readSides(catalogue), listed)
  const adding = addsFeeds ? added : []
  if (matched.length + adding.length === 0) return
  // A subscription whose address the server has changed keeps its items.
  const keepsItems = (link: SyncLink): boolean =>
    catalogue.syncLinks.all().some((each) => each.subscription === link.subscription && each.feedId === link.feedId)
  await articles.writes.forgetSyncItems([
    ...matched.filter((link) => !keepsItems(link)).map(({ subscription }) => subscription),
    ...adding.map(({ id }) => id),
  ])
  // Its new link has no record of what was skipped, so those items are fetched and judged again.
  for (const { subscription } of matched.filter(keepsItems)) await articles.writes.forgetSkippedItems(subscription)
  await catalogue.record((tx) => {
    const now = compare(readSides(tx), listed)
    for (const link of [...now.matched, ...(addsFeeds ? now.added : []).map((each) => addFeed(tx, session, each))]) {
      tx.syncLinks.put(link)
      tx.syncOffers.delete(link.address)
    }
  })
}

/** Where another Homing has left an old subscription beside its successor, the two become one feed here too. */
async function linkNewSubscriptions(session: Session, listed: ServerSubscription[]): Promise<void> {
  const { catalogue, articles } = session
  await addLinks(session, listed, false)
  const pairs = await findReplaced(session, listed)
  for (const pair of pairs) await followReplacement(session, pair)
  // A successor that had become a feed of its own has just been merged.
  if (pairs.length > 0) await reassignLinks(session)
  const unlinked = pairs.filter(({ old }) => !catalogue.syncLinks.get(linkId(old)))
  const others = listed.filter((each) => !unlinked.some(({ old }) => old === each))
  await addLinks(session, others, true)
  if (unlinked.length === 0) return
  await articles.writes.forgetSyncItems(unlinked.map(({ old }) => old.id))
  await catalogue.record((tx) => {
    // The newest first, since a feed may have moved twice.
    for (const { old, successor } of unlinked.toReversed()) {
      const feedId = tx.syncLinks.get(linkId(successor))?.feedId
      if (feedId) tx.syncLinks.put(newLink(old, null, { feedId }))
    }
  })
}

/** A feed that the reader moved to the top level stays there, although it is still in other folders on the server. */
function withoutIgnoredFolder(subscription: ServerSubscription, link: SyncLink | undefined): ServerSubscription {
  const { folder, otherFolders = [] } = subscription
  const isIgnored = link?.ignoredFolders?.includes(folder) && !link.folder
  return isIgnored ? { ...subscription, folder: '', otherFolders: [...otherFolders, folder] } : subscription
}

/**
 * The server's subscriptions. Those that it has but omits from its list are added to `listed`, and their ids are in
 * `unlisted`.
 */
export async function listSubscriptions({
  backend,
  catalogue,
}: Session): Promise<{ listed: ServerSubscription[]; unlisted: Set<string> }> {
  const listed = (await backend.subscriptions())
    .map(readCopyMark)
    .map((each) => withoutIgnoredFolder(each, catalogue.syncLinks.get(linkId(each))))
  const ids = new Set(listed.map(({ id }) => id))
  const unlisted = new Set<string>()
  for (const { subscription: id, url, name, folder, state, copyMark } of catalogue.syncLinks.all()) {
    if (ids.has(id) || state === 'missing' || !(await backend.stillHas({ id, url }))) continue
    // Its name cannot be seen, so its suffix counts as still there. Putting that back would overwrite the name.
    listed.push({ id, url, title: name ?? '', homepage: '', folder: folder ?? '', hasCopiedMarks: Boolean(copyMark) })
    unlisted.add(id)
  }
  return { listed, unlisted }
}

/**
 * If the server has a feed only at an address that the reader rejected, that subscription becomes the feed's current
 * one. The reader is asked again about removing it, since the right address can then be sent.
 */
async function relinkRejected({ catalogue }: Session, listed: ServerSubscription[]): Promise<void> {
  const sides = readSides(catalogue)
  const { lost, vanished } = compare(sides, listed)
  await catalogue.record((tx) => {
    for (const { link, feed } of linkedFeeds({ ...sides, feeds: lost })) {
      if (vanished.includes(link) || !isAtRejectedAddress(link, feed)) continue
      const removal = link.removal?.answer === 'remove' ? link.removal : ASK_AGAIN
      tx.syncLinks.update(link.id, { address: feed.url, removal })
    }
  })
}

/** Pulls the changes to the server's subscriptions. */
export async function pullSubscriptions(session: Session, listed: ServerSubscription[]): Promise<void> {
  const { catalogue, backend } = session
  await reassignLinks(session)
  await relinkRejected(session, listed)
  const { lost, vanished } = compare(readSides(catalogue), listed)
  for (const feed of requireAccount(catalogue).recovering ? [] : lost)
    await followMove(session, feed, byFeed(vanished).get(feed.id) ?? [], listed)
  await reassignLinks(session)
  await linkNewSubscriptions(session, listed)
  await catalogue.record((tx) => {
    for (const id of listed.map(linkId)) tx.syncLinks.update(id, { state: 'linked' })
  })
  await takeCopiedStars(session, listed)
  await handleVanished(session, listed)
  await catalogue.record((tx) => pullNames(tx, listed, backend.traits))
}
