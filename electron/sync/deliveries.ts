import { DAY } from '../../shared/time'
import type { CatalogueView } from '../storage/catalogue/catalogue'
import type { SyncLink } from '../storage/catalogue/sync-records'
import { isCurrent, isSubscribed, isAtRejectedAddress, linkedFeeds, removalReason } from './links'
import type { Session } from './session'
import { readFeed, readSides } from './sides'

// Decides whether to take each subscription's posts from the server, and notices when the server fails to bring them.

/** An older post that the server lacks may have been cleared out there. */
const RECENT = 7 * DAY

type SkipReason = NonNullable<SyncLink['skipped']>['why']

/** Why the subscription's new items are skipped, if they are. */
export function whySkipped(catalogue: CatalogueView, link: SyncLink): SkipReason | null {
  const feed = readFeed(catalogue, link.feedId)
  if (!feed || !isSubscribed(feed)) return 'refused'
  // The server follows a redirect that Homing would not.
  const failure = catalogue.feeds.get(feed.id)?.failure
  const leadsElsewhere = failure?.cause.problem === 'leads-elsewhere'
  return isAtRejectedAddress(link, feed) || (leadsElsewhere && isCurrent(link, feed)) ? 'wrong-address' : null
}

/** A snapshot of the feed. Skipped items are tried again once it changes. */
function feedStateOf(catalogue: CatalogueView, { feedId }: SyncLink, why: SkipReason): string {
  const { url, removed, lastSuccessAt } = catalogue.feeds.get(feedId ?? 0) ?? {}
  const moves = catalogue.moves.all().filter((move) => move.feedId === feedId && move.status === 'applied')
  return JSON.stringify(why === 'wrong-address' ? [url] : [url, removed?.why, lastSuccessAt, moves.length])
}

export function recordSkipped({ catalogue }: Session, link: SyncLink, why: SkipReason): Promise<void> {
  return catalogue.record((tx) =>
    tx.syncLinks.update(link.id, { skipped: { why, feedState: feedStateOf(tx, link, why) } }),
  )
}

/** Revisits the decisions about links whose feeds have since changed, such as by Undo. */
export async function reviseLinks({ catalogue, articles }: Session): Promise<void> {
  for (const { link, feed } of linkedFeeds(readSides(catalogue))) {
    const { id, subscription, skipped, removal, superseded } = link
    const isDue =
      skipped && (skipped.why === 'unverified' || skipped.feedState !== feedStateOf(catalogue, link, skipped.why))
    const retries = isDue && !whySkipped(catalogue, link)
    const isReinstated = superseded && isCurrent(link, feed)
    if (retries) await articles.writes.forgetSkippedItems(subscription)
    if (isReinstated) await articles.writes.reinstateItems(subscription)
    const changes: Partial<SyncLink> = {
      ...(retries && { skipped: null, filled: false }),
      ...(isReinstated && { superseded: false }),
      ...(removal && removal.reason !== removalReason(link, feed) && { removal: null }),
    }
    if (Object.keys(changes).length > 0) await catalogue.record((tx) => tx.syncLinks.update(id, changes))
  }
}

/** Where an old subscription stays on the server, marks its copies of the new subscription's posts as superseded. */
export async function supersedeOldCopies({ catalogue, articles }: Session): Promise<void> {
  for (const { link, feed, current } of linkedFeeds(readSides(catalogue))) {
    const successors = current.filter((each) => each.filled && !isAtRejectedAddress(each, feed))
    if (!isSubscribed(feed) || isCurrent(link, feed) || successors.length === 0) continue
    if (!link.superseded) await catalogue.record((tx) => tx.syncLinks.update(link.id, { superseded: true }))
    await articles.writes.supersedeItems(
      link.subscription,
      successors.map(({ subscription }) => subscription),
    )
  }
}

/** Records which feeds' posts do not come through the server, so that Homing polls them as usual. */
export async function checkDeliveries({ catalogue, articles, clock }: Session, unlisted: Set<string>): Promise<void> {
  const linked = linkedFeeds(readSides(catalogue))
  const isExpected = (link: SyncLink): boolean => !unlisted.has(link.subscription) && !whySkipped(catalogue, link)
  const serving = new Set(
    linked.filter(({ link, feed }) => isCurrent(link, feed) && isExpected(link)).map(({ link }) => link),
  )
  const lacking = await articles.reads.postsNotOnServer([...serving].flatMap(({ feedId }) => feedId ?? []))
  const published = new Map(lacking.map(({ feedId, publishedAt }) => [feedId, Math.min(publishedAt, clock.now())]))
  await catalogue.record((tx) => {
    for (const { link, feed } of linked) {
      const at = serving.has(link) ? published.get(feed.id) : undefined
      const behindSince = at === undefined ? null : (link.behindSince ?? (clock.now() - at < RECENT ? at : null))
      const needsPolls = !serving.has(link) || behindSince !== null
      if (behindSince !== (link.behindSince ?? null) || needsPolls !== Boolean(link.needsPolls))
        tx.syncLinks.update(link.id, { behindSince, needsPolls })
    }
  })
}
