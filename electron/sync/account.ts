import type { SyncProtocol } from '../../shared/sync'
import { Refusal } from '../runtime/refusal'
import type { Transaction } from '../storage/catalogue/catalogue'
import { subscriptions } from '../storage/catalogue/feeds'
import type { SyncAccount } from '../storage/catalogue/sync-records'
import { SyncFailure } from './backend/failure'
import type { FoundServer, SyncBackend } from './backend/model'
import { linkedFeeds } from './links'
import { forgetConsents } from './local-feeds'
import type { SyncParts } from './session'
import { readSides, requireAccount } from './sides'

/** Deletes all sync state, and leaves feeds and articles as they are. */
async function forgetAccount({ catalogue, articles }: SyncParts): Promise<void> {
  await catalogue.change((tx) => {
    for (const records of [tx.syncLinks, tx.syncOffers]) {
      for (const { id } of records.all()) records.delete(id)
    }
    for (const { id } of tx.syncAccount.all()) tx.syncAccount.delete(id)
    forgetConsents(tx)
  })
  await articles.writes.forgetSyncItems('all')
  await articles.writes.emptyOutbox()
}

/**
 * Always deletes the password and the token. With `keepsWaiting` the sync state stays, so that the next sign-in to this
 * account sends the pending changes. Starting afresh would reverse them.
 */
export async function signOut(parts: SyncParts, keepsWaiting: boolean): Promise<void> {
  const account = parts.catalogue.syncAccount.get('account')
  if (!account) return
  // Changes left pending by an earlier sign-out are not counted during a review, but must be kept too.
  const isResuming = account.reviewing && account.lastSyncedAt !== null
  if (!keepsWaiting && !isResuming) return forgetAccount(parts)
  await parts.catalogue.change((tx) => {
    tx.syncAccount.delete('account')
    tx.syncAccount.put({ ...account, id: 'signed-out', sealedPassword: '', sealedToken: '' })
  })
}

/** Signing in deletes nothing, so the reader is asked about feeds that were unsubscribed from while signed out. */
function askAboutRemovals(tx: Transaction): void {
  for (const { link, feed } of linkedFeeds(readSides(tx))) {
    if (feed.state === 'unsubscribed' && link.removal?.reason !== 'kept')
      tx.syncLinks.update(link.id, { removal: { reason: 'kept', answer: 'asked', posts: 0 } })
  }
}

interface SignIn extends FoundServer {
  /** As the reader typed it. */
  url: string
  protocol: SyncProtocol
  password: string
  review: boolean
}

/** Signing in to the same account again, as with a new password, keeps the pending changes. */
export async function saveAccount(parts: SyncParts, { password, token, review, ...server }: SignIn): Promise<void> {
  const { catalogue, secrets, clock } = parts
  const isSame = ({ protocol, base, username }: SyncAccount): boolean =>
    protocol === server.protocol && base === server.base && username === server.username
  const former = catalogue.syncAccount.all().find(isSame)
  // Seal before changing anything, since a locked keyring refuses.
  const sealed = { sealedPassword: await secrets.seal(password), sealedToken: await secrets.seal(token) }
  if (!former) await forgetAccount(parts)
  const unsynced = { lastSyncedAt: null, listedAt: null, listingFrom: null, recovering: false, removed: [] }
  // An address may be pasted with a password in it, or a key after it.
  const url = server.url
    .trim()
    .replace(/^(\w+:\/\/)?[^/]*@/, '$1')
    .replace(/[?#].*/, '')
  await catalogue.change((tx) => {
    tx.syncAccount.delete('signed-out')
    tx.syncAccount.put({
      ...(former ?? { ...unsynced, hasLabels: false }),
      ...server,
      ...sealed,
      id: 'account',
      url,
      reviewing: review && subscriptions(tx).length > 0,
      lastNewsAt: clock.now(),
      failure: null,
    })
    if (former?.id === 'signed-out') askAboutRemovals(tx)
  })
}

/** Returns the cached backend, or opens one with the saved token. `renew-token` signs in with the password first. */
export async function openBackend(
  { catalogue, secrets, http, reading }: SyncParts,
  cached: SyncBackend | 'renew-token' | null,
  signal: () => AbortSignal,
): Promise<SyncBackend> {
  if (cached && cached !== 'renew-token') return cached
  const { PROTOCOLS } = await import('./protocols')
  const { protocol, base, dialect, username, sealedPassword, sealedToken } = requireAccount(catalogue)
  let token = cached === 'renew-token' ? null : await secrets.unseal(sealedToken)
  if (token === null) {
    const password = await secrets.unseal(sealedPassword)
    if (password === null) throw new SyncFailure('lost-password')
    token = await PROTOCOLS[protocol].renewToken(http, base, { username, password }, signal())
    // If the keyring refuses the new token, it still works from memory, and the password can get another later.
    const renewed = await secrets.seal(token, false).catch((error: unknown) => {
      if (error instanceof Refusal) return null
      throw error
    })
    if (renewed !== null) await catalogue.record((tx) => tx.syncAccount.update('account', { sealedToken: renewed }))
  }
  return PROTOCOLS[protocol].open({ http, reading, base, dialect, token, signal })
}
