import { checkServer } from './check-server'
import { checkDeliveries, reviseLinks, supersedeOldCopies } from './deliveries'
import { syncLabels } from './labels'
import { unstarOldCopies } from './moved-stars'
import { pullMarked, pullRead } from './pull-items'
import { listSubscriptions, pullSubscriptions } from './pull-subscriptions'
import { pushMarks, markCopiesRead } from './push-marks'
import { pushNames, pushNewAddresses } from './push-subscriptions'
import { pushRemovals } from './removals'
import type { Session } from './session'
import { requireAccount } from './sides'

/**
 * Brings the library and the server into agreement. Each step works from stored state, so the next round finishes one
 * that ended early. With `isRequested`, delays and back-offs are skipped.
 */
export async function runRound(session: Session, isRequested: boolean): Promise<void> {
  const { catalogue, clock } = session
  let server = await listSubscriptions(session)
  await checkServer(session, server.listed)
  await pushMarks(session)
  await pullSubscriptions(session, server.listed)
  if (await pushNewAddresses(session, isRequested)) {
    server = await listSubscriptions(session)
    await pullSubscriptions(session, server.listed)
  }
  await pushNames(session, server.listed)
  await reviseLinks(session)
  await pullMarked(session)
  await pullRead(session)
  // Pairing new items with articles may have found marks that only Homing had.
  await pushMarks(session)
  await syncLabels(session)
  await pushRemovals(session, server.listed, isRequested)
  await supersedeOldCopies(session)
  await markCopiesRead(session)
  await unstarOldCopies(session)
  await checkDeliveries(session, server.unlisted)
  await catalogue.record((tx) => {
    const removed = requireAccount(tx).removed.filter((id) => tx.feeds.get(id)?.removed)
    tx.syncAccount.update('account', { lastSyncedAt: clock.now(), failure: null, recovering: false, removed })
  })
}
