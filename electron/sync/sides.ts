import type { CatalogueView } from '../storage/catalogue/catalogue'
import { titleOf } from '../storage/catalogue/feeds'
import { lineage } from '../storage/catalogue/folders'
import type { FeedRecord, MoveRecord } from '../storage/catalogue/records'
import type { SyncAccount } from '../storage/catalogue/sync-records'
import { rejectionsOf } from '../subscriptions/moves/past-moves'
import { SyncFailure } from './backend/failure'
import { joinPath } from './backend/names'
import type { LocalFeed, Sides } from './links'
import { localReason, sensitivityOf } from './local-feeds'

export function requireAccount({ syncAccount }: CatalogueView): SyncAccount {
  const account = syncAccount.get('account')
  if (!account) throw new SyncFailure('stopped')
  return account
}

function toLocalFeed(catalogue: CatalogueView, feed: FeedRecord, moves: MoveRecord[]): LocalFeed {
  const { base } = requireAccount(catalogue)
  const applied = moves.filter(({ status }) => status === 'applied')
  return {
    id: feed.id,
    url: feed.url,
    formerUrls: applied.map(({ from }) => from),
    leftHere: applied.filter(({ source }) => source !== 'sync').map(({ from }) => from),
    hasRejected: (url) => url !== feed.url && rejectionsOf(moves, [url]).length > 0,
    isSensitive: (url) => URL.canParse(url) && sensitivityOf(url, base) !== null,
    state: feed.removed?.why ?? 'subscribed',
    name: titleOf(feed),
    renamed: feed.customTitle !== null,
    folder: feed.folderId === null ? '' : joinPath(lineage(catalogue, feed.folderId).map(({ name }) => name)),
    staysLocal: localReason(catalogue, feed, moves, base),
  }
}

/** One feed's current state, for a step that has waited since `readSides`. */
export function readFeed(catalogue: CatalogueView, id: FeedRecord['id'] | null): LocalFeed | undefined {
  const feed = id === null ? undefined : catalogue.feeds.get(id)
  return (
    feed &&
    toLocalFeed(
      catalogue,
      feed,
      catalogue.moves.all().filter(({ feedId }) => feedId === id),
    )
  )
}

/** The library as it is now, and what it last agreed on with the server. */
export function readSides(catalogue: CatalogueView): Sides {
  const movesOf = Map.groupBy(catalogue.moves.all(), ({ feedId }) => feedId)
  const feeds = catalogue.feeds.all().map((feed) => toLocalFeed(catalogue, feed, movesOf.get(feed.id) ?? []))
  return { feeds, links: catalogue.syncLinks.all(), offers: catalogue.syncOffers.all() }
}
