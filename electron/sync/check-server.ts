import type { SyncItem } from '../storage/articles/sync-items'
import { unlessRefused } from './backend/failure'
import { FULL_PAGE, listIds } from './backend/lists'
import type { ServerSubscription } from './backend/model'
import { linkId } from './links'
import type { Session } from './session'

/** More marks than a reader would remove by hand between two rounds. */
const MANY_MARKS = 10

/** How many stars and read marks the server has lost, in subscriptions that it still has. */
async function countLostMarks({ backend, articles }: Session, subscriptions: string[]): Promise<number> {
  const changed = async (list: 'unread' | 'starred'): Promise<{ gained: string[]; lost: string[] }> =>
    articles.reads.changedSyncIds(list, await listIds(backend, list))
  const items = await articles.reads.syncItems([
    ...(await changed('unread')).gained,
    ...(await changed('starred')).lost,
  ])
  const listed = new Set(subscriptions)
  return items.filter(({ subscription }) => listed.has(subscription)).length
}

/**
 * Whether these newest items are missing because the server was restored from a backup. Clearing the history deletes
 * read, unstarred items, so if an older such item remains, clearing was not the cause.
 */
async function wasRolledBack({ backend, articles }: Session, missing: SyncItem[]): Promise<boolean> {
  // A single item may have been withdrawn.
  if (missing.length < 2) return false
  for (const subscription of new Set(missing.map((item) => item.subscription))) {
    const page = await unlessRefused(backend.page({ subscription }, FULL_PAGE))
    const remaining = await articles.reads.syncItems(page?.ids ?? [])
    if (remaining.some(({ read, starred }) => read && !starred)) return true
  }
  return false
}

/**
 * Checks, before any id is sent, that the stored item ids still refer to the same items. A server that was reinstalled
 * or restored from a backup reuses them.
 */
export async function checkServer(session: Session, listed: ServerSubscription[]): Promise<void> {
  const { backend, articles, catalogue } = session
  const subscriptions = listed.filter((each) => catalogue.syncLinks.get(linkId(each))).map(({ id }) => id)
  const { newest, others } = await articles.reads.sampleSyncItems(subscriptions)
  const samples = new Map([...newest, ...others].map((item) => [item.id, item]))
  const found = new Map((await backend.items([...samples.keys()])).map((item) => [item.id, item]))
  const hasReusedIds = samples.values().some(({ id, stamp, subscription }) => {
    const item = found.get(id)
    return item && (item.stamp !== stamp || item.subscription !== subscription)
  })
  // Servers also drop their newest items when the reader clears their history, so a restore needs a second sign.
  const firstFound = newest.findIndex(({ id }) => found.has(id))
  const missing = firstFound < 0 ? newest : newest.slice(0, firstFound)
  const isRestored =
    !hasReusedIds &&
    missing.length > 0 &&
    ((await wasRolledBack(session, missing)) || (await countLostMarks(session, subscriptions)) > MANY_MARKS)
  if (hasReusedIds || isRestored) {
    await catalogue.record((tx) => {
      tx.syncAccount.update('account', { recovering: true, listingFrom: null })
      for (const { id } of tx.syncLinks.all()) tx.syncLinks.update(id, { filled: false })
    })
  }
  if (hasReusedIds) return articles.writes.forgetSyncItems('all')
  const gone = [...samples.keys()].filter((id) => !found.has(id))
  if (gone.length > 0) await articles.writes.noteSyncItemsGone(gone)
}
