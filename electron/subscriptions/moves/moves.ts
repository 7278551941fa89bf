import type { FeedId, Move, MoveId } from '../../../shared/model'
import { t } from '../../../shared/translate'
import type { FeedLocks } from '../../articles/feed-locks'
import type { Intents } from '../../articles/intents'
import type { Log } from '../../runtime/log'
import type { ArticleStore } from '../../storage/article-store'
import type { Delivery } from '../../sources/discovery/visit-model'
import { findSubscription, requireSubscription, subscriptionAt, titleOf, unmoved } from '../../storage/catalogue/feeds'
import { ADDRESSES_LOCK, unpolled } from '../new-feed'
import type { Clock } from '../../runtime/clock'
import { Refusal } from '../../runtime/refusal'
import type { Catalogue, CatalogueView, Commit, Transaction } from '../../storage/catalogue/catalogue'
import type { FeedRecord, MoveRecord, Pace } from '../../storage/catalogue/records'
import { explainMove } from './explain'
import { keptTheSameFeed, rejectionsOf } from './past-moves'
import { isBroken, nextRoutineLook } from '../schedule/when-to-look'

export interface MoveParts {
  catalogue: Catalogue
  clock: Clock
  /** Stores the posts of a feed that was already fetched from this address. */
  takeDelivery(feed: Pick<FeedRecord, 'id' | 'url'>, delivery: Delivery): Promise<unknown>
  articles: ArticleStore
  intents: Intents
  locks: FeedLocks
  log: Log
}

/** A move that is not yet applied. It has an id if it was suggested first. */
export type Proposal = Omit<MoveRecord, 'id' | 'status' | 'at' | 'undo'> & { id?: MoveId }

export const movesOf = ({ moves }: CatalogueView, feedId: FeedId): MoveRecord[] =>
  moves.all().filter((move) => move.feedId === feedId)

export function listMoves(catalogue: CatalogueView): Move[] {
  return catalogue.moves.all().flatMap((move) => {
    const { id, feedId, from, to, status, at, dismissed, before, after } = move
    const feed = catalogue.feeds.get(feedId)
    if (!feed || feed.removed?.why === 'unsubscribed') return []
    return [
      {
        id,
        feedId,
        feedTitle: titleOf(feed),
        from,
        to,
        status,
        at,
        reason: explainMove(move),
        dismissed,
        before,
        after,
      },
    ]
  })
}

export function withdrawSuggestions(tx: Transaction, feedId: FeedId, which: (move: MoveRecord) => boolean): void {
  for (const move of movesOf(tx, feedId)) {
    if (move.status === 'suggested' && which(move)) tx.moves.delete(move.id)
  }
}

/**
 * Records a suggested move. A feed has at most two open: the address that it points to, and the best one that a look
 * found.
 */
export async function suggest(
  { catalogue, clock }: Pick<MoveParts, 'catalogue' | 'clock'>,
  proposal: Proposal,
): Promise<void> {
  const { feedId, from, to, situation } = proposal
  await catalogue.record((tx) => {
    const isOpen = movesOf(tx, feedId).some((move) => move.status === 'suggested' && move.to === to)
    if (isOpen || !unmoved(tx, { id: feedId, url: from })) return
    withdrawSuggestions(tx, feedId, (move) => (move.situation === 'points') === (situation === 'points'))
    tx.moves.put({ ...proposal, id: tx.moves.nextId(), status: 'suggested', at: clock.now(), undo: null })
  })
}

const choicesOf = ({ folderId, customTitle, intervalMinutes, paused, fullText, notify }: FeedRecord) => {
  return { folderId, customTitle, intervalMinutes, paused, fullText, notify } satisfies Partial<FeedRecord>
}

/** Accepting a stranger's feed is a move to the same address, which adds nothing to the address history. */
const withAddress = ({ url: present, addresses }: FeedRecord, url: string, now: number): FeedRecord['addresses'] =>
  url === present ? addresses : [...addresses, { url, since: now }]

function joinPaces(own: Pace | null, other: Pace): Pace {
  if (!own) return other
  const markedByReader = [...other.markedByReader, ...own.markedByReader]
  return { ...own, served: [...other.served, ...own.served], markedByReader }
}

function writeMove(
  tx: Transaction,
  { articles }: MoveParts,
  feed: FeedRecord,
  other: FeedRecord | undefined,
  proposal: Proposal,
  now: number,
): void {
  const { to, listedOn, after, homepage } = proposal
  // If this feed never worked, as after importing a stale address, the merge keeps the other subscription's settings.
  const choicesFrom = other && feed.lastSuccessAt === null && other.lastSuccessAt !== null ? other : null
  const fields: Partial<FeedRecord> = {
    url: to,
    // The name that the user knows stays, even if the new feed has another.
    customTitle:
      feed.customTitle ?? other?.customTitle ?? (feed.title && feed.title !== after.title ? feed.title : null),
    ...(proposal.situation === 'edited' && { onceListed: false }),
    ...(homepage && { homepage }),
    ...(listedOn && { onceListed: true, homepage: listedOn }),
    ...(listedOn && listedOn !== feed.homepage && feed.homepageSource !== 'user' && { homepageSource: 'feed' }),
    ...(other && { folderId: feed.folderId ?? other.folderId, credentials: other.credentials ?? feed.credentials }),
    ...(choicesFrom && choicesOf(choicesFrom)),
    // The other feed's pace has set posts aside, which must still get their turn.
    ...(other?.pace && { pace: joinPaces(feed.pace ?? null, other.pace) }),
    // These were measured on the old feed, and may not hold for the new one.
    excerptShare: 0,
    maxAgeMinutes: null,
  }
  const { title, uid, ownLink, hints, newestPostAt, coverage } = feed
  const overwritten = Object.entries({ pace: null, ...feed }).filter(
    ([name, value]) => name in fields && Reflect.get(fields, name) !== value,
  )
  const undo: MoveRecord['undo'] = {
    fields: { title, uid, ownLink, hints, newestPostAt, coverage, ...Object.fromEntries(overwritten) },
    fromKind: feed.source.kind,
    arrival: articles.totals.lastArrival,
    merge: other ? { absorbedId: other.id } : null,
  }
  tx.feeds.update(feed.id, {
    ...unpolled(proposal.toKind ?? 'feed', now),
    ownership: {
      ...feed.ownership,
      verifiedAt: null,
      isVouchedFor: true,
      ...(to === feed.url && { stranger: undefined }),
    },
    ...fields,
    addresses: withAddress(feed, to, now),
    nextLookAt: nextRoutineLook(listedOn ?? feed.homepage, now),
  })
  const moveId = proposal.id ?? tx.moves.nextId()
  // Undoing a move hides the posts that it brought. They are shown again if the user makes the move after all.
  if (to === feed.url || rejectionsOf(movesOf(tx, feed.id), [to]).length > 0)
    tx.intend({ kind: 'reclaim', feedId: feed.id })
  if (other) {
    tx.feeds.update(other.id, { removed: { at: now, why: 'merged' } })
    tx.intend({ kind: 'merge', moveId, feedId: feed.id, absorbedId: other.id })
  }
  tx.moves.put({
    ...proposal,
    id: moveId,
    status: 'applied',
    at: now,
    // A merge always shows a notice, so that it can be undone.
    dismissed: proposal.dismissed && !other,
    undo,
  })
  for (const id of [feed.id, other?.id ?? feed.id]) withdrawSuggestions(tx, id, () => true)
}

/** Changes the catalogue under these feeds' locks, then finishes the intents that the change recorded. */
function changeWithArticles<Result>(
  { locks, intents }: MoveParts,
  feedIds: FeedId[],
  save: Commit,
  act: (tx: Transaction) => Result,
): Promise<Result> {
  return locks.hold(feedIds, async () => {
    const result = await save(act)
    await intents.finish()
    return result
  })
}

/** Returns false, and does nothing, if the subscription has changed since the move was proposed. */
export async function applyMove(context: MoveParts, proposal: Proposal, delivery: Delivery | null): Promise<boolean> {
  const { catalogue, clock, log } = context
  const { feedId, from, to } = proposal
  const occupant = (): FeedRecord | undefined => (from === to ? undefined : subscriptionAt(catalogue, to))
  const otherId = occupant()?.id
  const isReadersChoice = proposal.id !== undefined || proposal.situation === 'edited'
  const save = isReadersChoice ? catalogue.change : catalogue.record
  const moved = await changeWithArticles(context, [ADDRESSES_LOCK, feedId, otherId ?? feedId], save, (tx) => {
    const feed = unmoved(catalogue, { id: feedId, url: from })
    const other = occupant()
    if (!feed) return false
    if (other?.id !== otherId) return null
    writeMove(tx, context, feed, other, proposal, clock.now())
    return true
  })
  // The subscription at the new address changed while we waited for the locks. Try again with the right ones.
  if (moved === null) return applyMove(context, proposal, delivery)
  if (moved) log.info(`Moved ${from} to ${to}`)
  if (moved && delivery) await context.takeDelivery({ id: feedId, url: to }, delivery)
  return moved
}

/** Makes the Undo of a feed's latest move restore the password that it had before the move. */
export function keepPasswordForUndo(tx: Transaction, { id, url, credentials }: FeedRecord): void {
  const move = movesOf(tx, id).findLast(({ status, from }) => status === 'applied' && from === url)
  if (move?.undo) tx.moves.update(move.id, { undo: { ...move.undo, fields: { ...move.undo.fields, credentials } } })
}

function requireMove(catalogue: CatalogueView, id: MoveId): MoveRecord {
  const move = catalogue.moves.get(id)
  if (!move || !findSubscription(catalogue, move.feedId)) throw new Refusal(t('move.noSuchMove'))
  return move
}

export async function acceptMove(context: MoveParts, id: MoveId): Promise<FeedId> {
  const move = requireMove(context.catalogue, id)
  const done = move.status === 'applied' || (await applyMove(context, { ...move, dismissed: false }, null))
  if (!done && context.catalogue.moves.get(id)?.status !== 'applied') throw new Refusal(t('move.outdated'))
  return move.feedId
}

export async function rejectMove({ catalogue, clock }: MoveParts, id: MoveId): Promise<void> {
  await catalogue.change((tx) => {
    const { status, feedId, oldWorked } = requireMove(tx, id)
    if (status === 'applied') throw new Refusal(t('move.alreadyMade'))
    if (status !== 'suggested') return
    // A rejected move is suggested again if the feed breaks later. This feed has broken already, so record that.
    const works = !isBroken(requireSubscription(tx, feedId), clock.now())
    tx.moves.update(id, { status: 'rejected', dismissed: true, oldWorked: oldWorked && works })
  })
}

function revertMove(tx: Transaction, move: MoveRecord, now: number): void {
  const { id, feedId, from, at, undo } = move
  const { feeds, folders, moves } = tx
  const feed = feeds.get(feedId)
  if (!feed || !undo) return
  const taken = [from, ...(undo.merge ? [feed.url] : [])].map((url) => subscriptionAt(tx, url))
  if (taken.some((other) => other && other.id !== feedId)) throw new Refusal(t('move.oldAddressTaken'))
  const { merge, arrival } = undo
  if (merge) {
    const { absorbedId } = merge
    const ownFolder = folders.get(feeds.get(absorbedId)?.folderId ?? 0)?.id ?? null
    feeds.update(absorbedId, { removed: null, folderId: ownFolder, nextCheckAt: now })
    tx.intend({ kind: 'unmerge', moveId: id, feedId, absorbedId, arrival, at })
  } else if (!keptTheSameFeed(move)) tx.intend({ kind: 'disown', feedId, arrival })
  const ownership = { ...feed.ownership, verifiedAt: null, isVouchedFor: false }
  const addresses = withAddress(feed, from, now)
  const folderId = folders.get((undo.fields.folderId === undefined ? feed : undo.fields).folderId ?? 0)?.id ?? null
  feeds.update(feedId, { ...unpolled(undo.fromKind, now), ...undo.fields, folderId, addresses, ownership })
  moves.update(id, { status: 'undone', dismissed: true })
}

/** Undoes a move, and any made after it. Undoing a suggestion rejects it. */
export async function undoMove(context: MoveParts, id: MoveId): Promise<void> {
  const { catalogue, clock } = context
  const { feedId, status } = requireMove(catalogue, id)
  if (status !== 'applied') return rejectMove(context, id)
  const absorbed = movesOf(catalogue, feedId).flatMap((move) => move.undo?.merge?.absorbedId ?? [])
  await changeWithArticles(context, [feedId, ...absorbed], catalogue.change, (tx) => {
    const applied = movesOf(catalogue, feedId).filter((move) => move.status === 'applied')
    const newestFirst = applied.toSorted((a, b) => b.at - a.at || b.id - a.id)
    const undone = newestFirst.slice(0, newestFirst.findIndex((move) => move.id === id) + 1)
    for (const move of undone) revertMove(tx, move, clock.now())
    withdrawSuggestions(tx, feedId, () => true)
  })
}
