import { limits } from '../../../shared/limits'
import { messageOf } from '../../../shared/message-of'
import type { SourceListing } from '../../articles/ingest-model'
import type { Unreadable } from '../../feed/model'
import { isBlameless } from '../../http/failure-words'
import { ACCEPT } from '../../http/headers'
import type { Answer, Fetched, HttpFailure, RequestOptions } from '../../http/model'
import { followPointer } from '../../rediscovery/follow-pointer'
import { profileOf } from '../../sources/discovery/profile'
import type { Delivery, Visit } from '../../sources/discovery/visit-model'
import { hashOfBody, Visitor } from '../../sources/discovery/visitor'
import { unmoved } from '../../storage/catalogue/feeds'
import type { Cause } from '../../storage/catalogue/records'
import type { FeedSource, SubscriptionTo } from '../../storage/catalogue/sources'
import { StorageFailure } from '../../storage/storage-problems'
import { movesOf, withdrawSuggestions } from '../../subscriptions/moves/moves'
import { rejectionsOf } from '../../subscriptions/moves/past-moves'
import { failureFrom, mayBeTheNetworks } from '../../subscriptions/poll-failures'
import { withBytesMoved } from '../../workers/remote'
import { JobFailure } from '../../workers/thread-pool'
import type { CheckOptions, Outcome, PeekParts, PollParts } from '../driver'
import { recordSetback } from '../record-check'
import { listingOf, recordIfValidatorsLied, recordUnchanged, takeDelivery } from './take-delivery'
import { validatorsToSend } from './validators'

const DETAIL_LENGTH = 300

interface Poll extends CheckOptions {
  parts: PollParts
  feed: SubscriptionTo<FeedSource>
}

const failed = (cause: Cause, retryAt: number | null = null): Outcome => {
  return { kind: 'failed', failure: failureFrom(cause), retryAt }
}

/** One poll of one feed, with any move that the feed itself announces. */
export async function pollFeed(parts: PollParts, feed: Poll['feed'], options: CheckOptions): Promise<Outcome> {
  const { catalogue, clock, http, status } = parts
  const poll = { ...options, parts, feed }
  const { requestOptions } = options
  const isManual = requestOptions.priority === 'user'

  const validators = validatorsToSend(feed, isManual, clock.now())
  const fetched = await http.fetch({
    url: feed.url,
    from: null,
    requestOptions,
    accept: ACCEPT.feed,
    maxBytes: limits.documentBytes,
    validators,
    login: feed.credentials,
    keepsPartial: true,
    expectsNoPage: true,
  })
  options.onReply()
  const wasOnline = status.current.online

  const outcome = await interpret(poll, fetched).catch((error: unknown) => outcomeOfException(poll, error))

  if (outcome.kind === 'delivered') {
    // The delivery itself was recorded with its posts.
    if (validators === null) await catalogue.record((tx) => recordIfValidatorsLied(tx, clock.now(), feed))
  } else if (outcome.kind === 'unchanged' && fetched.kind !== 'failed') {
    // Not synced to disk until the round ends: losing it in a crash costs only one more request.
    catalogue.note((tx) => recordUnchanged(tx, clock.now(), feed, fetched))
  } else {
    // An outage may have come to light while the reply was being read.
    const isOutage =
      outcome.kind === 'failed' && wasOnline && !status.current.online && mayBeTheNetworks(outcome.failure)
    if (!isOutage) await recordSetback(parts, feed, outcome)
  }

  if (outcome.kind === 'delivered' || (outcome.kind === 'unchanged' && isManual))
    await followAnnouncement(poll, outcome)
  return outcome
}

async function interpret(poll: Poll, fetched: Fetched): Promise<Outcome> {
  const { parts, feed, requestOptions } = poll
  if (fetched.kind === 'failed') return notFetched(fetched.failure)
  if (fetched.kind === 'not-modified') return unchanged(poll, fetched)
  const { document, ...answer } = fetched
  const bodyHash = hashOfBody(document.bytes)
  if (bodyHash === feed.source.bodyHash) return unchanged(poll, answer)

  // Parsing and storing run inside the memory budget. A redirect is judged outside it, since that takes further
  // requests, and requests wait for room in the budget.
  const read = await parts.http.queue.whenMemoryAllows(
    document.bytes.length,
    async () => {
      const polled = await parts.reading.readPolled(withBytesMoved(document))
      if (polled.kind !== 'feed') return polled
      const delivery = { feed: polled.feed, answer, bodyHash }
      const taken = redirectOf(poll, answer) ? null : await takeDelivery(parts, feed, delivery)
      return { kind: 'feed', delivery, taken } as const
    },
    requestOptions,
  )
  if (read.kind === 'moved') return pointedAway(poll, read.url, answer)
  if (read.kind !== 'feed') return unreadable(read, answer)

  const { delivery } = read
  const diverted = read.taken ? null : await followRedirect(poll, visitOf(delivery))
  if (diverted) return diverted
  let taken = read.taken ?? (await takeDelivery(parts, feed, delivery))
  if (taken.kind === 'unverified') {
    const verdict = await parts.strangers.verify(feed, listingOf(delivery), requestOptions)
    if (verdict === 'stranger') return failed({ problem: 'stranger' })
    if (verdict === 'own') taken = await takeDelivery(parts, feed, delivery)
  }
  if (taken.kind === 'stranger') return failed({ problem: 'stranger' })
  return { kind: taken.kind === 'stored' ? 'delivered' : 'interrupted' }
}

function notFetched(failure: HttpFailure): Outcome {
  if (isBlameless(failure)) return { kind: 'interrupted' }
  const { retryAt = null, held = false } = failure.problem === 'status' ? failure : {}
  return held && retryAt !== null ? { kind: 'held', until: retryAt } : failed(failure, retryAt)
}

/** An exception while reading a feed counts as that feed's failure, so that it backs off. A disk error does not. */
function outcomeOfException({ parts, feed }: Poll, error: unknown): Outcome {
  if (error instanceof StorageFailure || parts.background.closing) throw error
  if (error instanceof JobFailure) return failed(error.reason)
  parts.log.error(`Reading ${feed.url} failed`, error)
  return failed({ problem: 'fault', detail: messageOf(error).slice(0, DETAIL_LENGTH) })
}

function unreadable({ problem: why }: Unreadable, { cutShort, retryAt }: Answer): Outcome {
  const failure = failureFrom(cutShort ? { problem: 'cut-short', detail: cutShort } : { problem: 'unreadable', why })
  return { kind: 'failed', failure: retryAt === null ? failure : { ...failure, kind: 'throttled' }, retryAt }
}

const redirectOf = ({ feed }: Poll, { permanentUrl }: Answer): string | null =>
  permanentUrl === feed.url ? null : permanentUrl

function visitOf(delivery: Delivery): Visit {
  const { permanentUrl, hops } = delivery.answer
  const url = permanentUrl as string
  return { kind: 'feed', url, permanentUrl, hops: hops.slice(1), profile: profileOf(delivery.feed), delivery }
}

/** An unchanged feed may still have come by a new permanent redirect. */
async function unchanged(poll: Poll, answer: Answer): Promise<Outcome> {
  const { parts, feed, visitor } = poll
  const to = redirectOf(poll, answer)
  const isNew = to !== null && rejectionsOf(movesOf(parts.catalogue, feed.id), [to]).length === 0
  return (isNew && (await followRedirect(poll, await visitor.visit(to, feed.url, 'feed')))) || { kind: 'unchanged' }
}

/** Returns `null` if the subscription keeps its address, and the posts behind the redirect may be stored in it. */
async function followRedirect({ parts, feed, visitor }: Poll, visit: Visit): Promise<Outcome | null> {
  if (visit.kind !== 'feed') return null
  const followed = await followPointer(parts, feed, visit, { source: 'redirect', works: true, visitor })
  if (followed === 'same-feed') return null
  return followed === 'moved' ? { kind: 'moved' } : failed({ problem: 'leads-elsewhere', url: visit.url })
}

/** The address holds no posts, only an XML redirect or a meta refresh. */
async function pointedAway(
  { parts, feed, visitor }: Poll,
  url: string,
  { hops, permanentUrl }: Answer,
): Promise<Outcome> {
  // A page behind a temporary redirect may be a captive portal's, and not the publisher's.
  if (hops.at(-1) === (permanentUrl ?? feed.url)) {
    const visit = await visitor.visit(url, hops.at(-1) ?? feed.url, 'feed')
    const followed = await followPointer(parts, feed, visit, { source: 'announcement', works: false, visitor })
    if (followed === 'moved') return { kind: 'moved' }
  }
  return failed({ problem: 'leads-elsewhere', url })
}

/** Follows `itunes:new-feed-url` when it has changed, or when the reader asked for a check that found nothing new. */
async function followAnnouncement({ parts, feed: before, visitor }: Poll, { kind }: Outcome): Promise<void> {
  const feed = unmoved(parts.catalogue, before)
  if (!feed || (kind === 'delivered' && feed.pointsTo === before.pointsTo)) return
  if (kind === 'delivered' && before.pointsTo)
    await parts.catalogue.record((tx) => withdrawSuggestions(tx, feed.id, (move) => move.situation === 'points'))
  if (!feed.pointsTo) return
  const visit = await visitor.visit(feed.pointsTo, feed.url, 'feed')
  await followPointer(parts, feed, visit, { source: 'announcement', works: true, visitor })
}

export async function peekAtFeed(
  parts: PeekParts,
  feed: Poll['feed'],
  requestOptions: RequestOptions,
): Promise<SourceListing | 'interrupted' | null> {
  const visitor = new Visitor(parts, { requestOptions, login: feed.credentials, remember: false })
  const visit = await visitor.visit(feed.url, null, 'feed')
  if (visit.kind === 'feed') return { ...visit.profile, url: visit.hops.at(-1) ?? feed.url }
  return visit.kind === 'failed' && visit.failure?.problem === 'stopped' ? 'interrupted' : null
}
