import { subscriptions } from '../storage/catalogue/feeds'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { movesOf } from '../subscriptions/moves/moves'
import { keptTheSameFeed } from '../subscriptions/moves/past-moves'
import { SyncFailure, unlessRefused } from './backend/failure'
import type { ServerSubscription } from './backend/model'
import { withCopyMark } from './copied-stars'
import { isSubscribed, listedFeeds, type LocalFeed } from './links'
import { findPrivateNames } from './local-feeds'
import { isOfferDue, unsent } from './plan'
import { pullList } from './pull-items'
import type { Session } from './session'
import { readFeed, readSides, requireAccount } from './sides'

// Each change is recorded before it is sent, so that the next round can tell what happened if the reply is lost.

/**
 * The subscription whose address can be changed in place, if the protocol allows that. A move to different posts gets a
 * second subscription instead, since Undo could not remove those posts from the old one.
 */
function subscriptionToMove({ backend, catalogue }: Session, feed: LocalFeed): SyncLink | undefined {
  if (!backend.changeAddress) return undefined
  const moves = movesOf(catalogue, feed.id).filter(({ status }) => status === 'applied' || status === 'undone')
  const links = catalogue.syncLinks.all().filter(({ feedId, state }) => feedId === feed.id && state === 'linked')
  // Go back through the addresses that the feed has left, newest first.
  for (const move of moves.toReversed()) {
    if (!keptTheSameFeed(move)) return undefined
    const left = move.status === 'applied' ? move.from : move.to
    const link = links.find(({ url, address }) => url === left || address === left)
    if (link) return link
  }
  return undefined
}

/** Changes the address of `old` to the feed's, or else makes a new subscription. */
async function sendAddress(session: Session, feed: LocalFeed, old: SyncLink | undefined): Promise<void> {
  const { backend } = session
  if (!old || !backend.changeAddress) return backend.subscribe(feed.url, feed.name, feed.folder)
  // Take the old address's items now, while they can still be told from the new one's. They may be a wrong blog's.
  await pullList(session, { subscription: old.subscription })
  await backend.changeAddress(old.subscription, feed.url)
}

/** Gives the server the addresses that it lacks. Returns whether there were any. */
export async function pushNewAddresses(session: Session, isRequested: boolean): Promise<boolean> {
  const { backend, catalogue, clock } = session
  const { syncOffers } = catalogue
  const candidates = new Set(subscriptions(catalogue).map(({ url }) => url))
  await findPrivateNames(session, requireAccount(catalogue).base)
  const wanted = unsent(readSides(catalogue))
  await catalogue.record((tx) => {
    for (const { id } of syncOffers.all()) if (!wanted.some(({ url }) => url === id)) tx.syncOffers.delete(id)
  })
  // A feed that was added while names were being resolved waits for the next round.
  const due = wanted.filter(
    ({ url }) => candidates.has(url) && (isRequested || isOfferDue(syncOffers.get(url), clock.now())),
  )
  for (const { id, url } of due) {
    const feed = readFeed(catalogue, id)
    if (feed?.url !== url || !isSubscribed(feed) || feed.staysLocal) continue
    const earlier = syncOffers.get(url)
    const old = subscriptionToMove(session, feed)
    // Subscribing may take several requests and be cut short, so the name and folder stay pending until the server
    // lists them.
    const { name = null, folder = null } = old ?? {}
    await catalogue.record((tx) =>
      tx.syncOffers.put({ id: url, feedId: id, name, folder, at: clock.now(), refusals: 0 }),
    )
    const answer = await unlessRefused(sendAddress(session, feed, old)).catch((error: unknown) => {
      // The server fetches the feed before it answers. A feed that makes it hang twice counts as refused, so that it
      // cannot end every round.
      if (earlier && error instanceof SyncFailure && ['unreachable', 'trouble'].includes(error.problem)) return null
      throw error
    })
    if (answer === null) {
      // Check that the server itself works. If not, this throws, and the feed is not blamed.
      await backend.page('all', 1)
      await catalogue.record((tx) => tx.syncOffers.update(url, { refusals: (earlier?.refusals ?? 0) + 1 }))
    }
    await session.checkpoint()
  }
  return due.length > 0
}

/** Sends the names and folders that have changed here. */
export async function pushNames(session: Session, listed: ServerSubscription[]): Promise<void> {
  const { backend, catalogue } = session
  for (const { feed, link, there } of listedFeeds(readSides(catalogue), listed)) {
    if (link.name !== null && link.folder !== null) continue
    const [name, folder] = [link.name ?? feed.name, link.folder ?? feed.folder]
    const title = withCopyMark(there, name)
    const changes = { ...(link.name === null && { title }), ...(link.folder === null && { folder }) }
    if (link.folder === null && there.otherFolders) {
      const ignoredFolders = there.otherFolders.filter((other) => other !== folder)
      await catalogue.record((tx) => tx.syncLinks.update(link.id, { ignoredFolders }))
    }
    if ((await unlessRefused(backend.edit(there, changes))) === null) continue
    await catalogue.record((tx) => tx.syncLinks.update(link.id, { name, folder }))
    await session.checkpoint()
  }
}
