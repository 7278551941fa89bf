import type { SourceListing } from '../../articles/ingest-model'
import { isDowngrade } from '../../http/addresses'
import type { Answer, RequestOptions } from '../../http/model'
import { searchList } from '../../rediscovery/lost-posts'
import { previewOf } from '../../sources/discovery/profile'
import { addressOfList, findList, type FoundList, type ListReply } from '../../sources/page/find-list'
import type { Transaction } from '../../storage/catalogue/catalogue'
import { unmoved } from '../../storage/catalogue/feeds'
import type { MoveEvidence } from '../../storage/catalogue/move-records'
import type { ListRecord, PageSource, SubscriptionTo } from '../../storage/catalogue/sources'
import { storedPosts } from '../../subscriptions/stored-posts'
import { knownFeed } from '../../subscriptions/moves/known-feed'
import { applyMove, movesOf, suggest } from '../../subscriptions/moves/moves'
import { heedPastMoves, type Judged, mayBeStranger } from '../../subscriptions/moves/past-moves'
import { failureFrom } from '../../subscriptions/poll-failures'
import { JobFailure } from '../../workers/thread-pool'
import type { CheckOptions, Outcome, PeekParts, PollParts } from '../driver'
import { recordSetback, recordSuccess } from '../record-check'
import { isSlowStart, listingOf, PAGES_TO_RECOGNISE, type Reading, takeList, validatorsFor } from './take-list'

type FollowedPage = SubscriptionTo<PageSource>

/** One check of a site with no feed, with any move that its page makes. */
export async function checkPage(parts: PollParts, feed: FollowedPage, options: CheckOptions): Promise<Outcome> {
  const asking = {
    requestOptions: { priority: 'backfill', signal: options.requestOptions.signal },
    login: feed.credentials,
  } as const
  const reading = { parts, feed, before: feed.source.list, known: await storedPosts(parts, feed.id), asking }
  const outcome = await fetchList(reading)
    .then((reply) => interpret(reading, reply))
    .catch((error: unknown) => {
      // A page that crashes a worker or times it out counts as having no list.
      if (error instanceof JobFailure) return setbackOf({ kind: 'no-list', problem: 'no-posts' })
      throw error
    })
  await recordSetback(parts, feed, outcome)
  return outcome
}

async function fetchList(reading: Reading): Promise<ListReply> {
  const { parts, feed, known, asking } = reading
  const { url } = feed
  // The reader has just asked to follow it, so the first request waits for no Crawl-delay.
  const priority = isSlowStart(reading, url) ? 'user' : asking.requestOptions.priority
  const request = { ...asking, requestOptions: { ...asking.requestOptions, priority }, url, from: url }
  const validators = feed.failure ? null : validatorsFor(reading, url)
  const reply = await findList(parts, { ...request, validators }, known.sample)
  // A page can move without changing, and a move is judged by the posts.
  const hasMoved = reply.kind === 'unchanged' && (reply.answer.permanentUrl ?? url) !== url
  return hasMoved ? findList(parts, request, known.sample) : reply
}

function setbackOf(reply: Exclude<ListReply, { answer: Answer }>): Outcome {
  if (reply.kind === 'wait')
    return reply.until === null ? { kind: 'interrupted' } : { kind: 'held', until: reply.until }
  const cause = reply.kind === 'no-list' ? ({ problem: 'page', why: reply.problem } as const) : reply.failure
  return { kind: 'failed', failure: failureFrom(cause) }
}

async function interpret(reading: Reading, list: ListReply): Promise<Outcome> {
  const { parts, feed, known, asking } = reading
  const { catalogue, clock, strangers } = parts
  if (list.kind === 'unchanged') {
    await catalogue.record((tx) => unmoved(tx, feed) && recordSuccess(tx, clock.now(), feed.id, list.answer))
    return { kind: 'unchanged' }
  }
  if (list.kind !== 'list') return setbackOf(list)

  const isFirst = feed.newestPostAt === null
  const found = isFirst ? 'unknown' : await searchList(parts, list, known, asking, { pages: PAGES_TO_RECOGNISE })
  const listing = listingOf(feed, list, found === 'has-stored')
  // Ingest checks for a stranger too, but by then each of the stranger's posts would have been fetched.
  const verdict = found === 'interrupted' ? found : await strangers.verify(feed, listing, asking.requestOptions)
  if (verdict === 'interrupted') return { kind: 'interrupted' }
  if (verdict === 'stranger') return { kind: 'failed', failure: failureFrom({ problem: 'stranger' }) }

  const to = addressOfList(list)
  const followed = to === feed.url ? 'stays' : await followPage(reading, to, list, listing)
  if (followed === 'refused') return { kind: 'failed', failure: failureFrom({ problem: 'leads-elsewhere', url: to }) }
  const current = unmoved(catalogue, { id: feed.id, url: followed === 'moved' ? to : feed.url })
  if (!current) return { kind: 'interrupted' }

  // A move may have merged another subscription's posts into this one.
  const knownNow = followed === 'moved' ? await storedPosts(parts, feed.id) : known
  const taken = await takeList({ ...reading, feed: current, known: knownNow }, { ...list, url: current.url }, listing)
  if (taken?.kind !== 'read') return taken ? setbackOf(taken) : { kind: 'interrupted' }
  // If the list is at another address, its validators do not apply to the subscription's.
  const record = list.url === feed.url || followed === 'moved' ? taken.record : { ...taken.record, validators: null }
  await catalogue.record((tx) => unmoved(tx, current) && recordList(tx, clock.now(), reading, list, record))
  return { kind: 'delivered' }
}

function recordList(
  tx: Transaction,
  now: number,
  { feed, before }: Reading,
  list: FoundList,
  record: ListRecord,
): void {
  const { siteTitle } = list.listing
  const isNewName = siteTitle !== '' && (feed.title === '' || siteTitle !== (before?.siteTitle ?? siteTitle))
  tx.feeds.update(feed.id, { source: { kind: 'page', list: record }, ...(isNewName && { title: siteTitle }) })
  recordSuccess(tx, now, feed.id, list.answer)
  // A feed that the page has begun to declare is judged by a look, as any other candidate is.
  if (record.feeds.some((url) => !before?.feeds.includes(url))) tx.feeds.update(feed.id, { nextLookAt: now })
}

/** The blog's list is at another address. `stays`: its posts are read from there, and the subscription keeps its own. */
async function followPage(
  { parts, feed, known }: Reading,
  to: string,
  { listed }: FoundList,
  listing: SourceListing,
): Promise<'moved' | 'stays' | 'refused'> {
  const shared = listed.filter((post) => known.find(post) ?? known.hasTitle(post.title)).length
  const found: MoveEvidence = {
    shared,
    total: listed.length,
    neverRead: feed.newestPostAt === null,
    sameId: false,
    sameTitle: listing.title === feed.title,
    sameFeed: true,
    doubts: isDowngrade(feed.url, to) ? ['insecure'] : [],
  }
  const { verdict, evidence } = heedPastMoves<Judged>(
    { verdict: found.doubts.length > 0 ? 'suggest' : 'adopt', evidence: found },
    movesOf(parts.catalogue, feed.id),
    { from: feed.url, to, via: [], pointedTo: true, broken: false, now: parts.clock.now() },
  )
  const proposal = {
    feedId: feed.id,
    from: feed.url,
    to,
    toKind: 'page',
    situation: 'points',
    source: 'redirect',
    oldWorked: true,
    evidence,
    listedOn: null,
    ...(feed.homepage === feed.url && { homepage: to }),
    dismissed: false,
    before: previewOf(feed.url, await knownFeed(parts, feed)),
    after: previewOf(to, listing),
  } as const
  if (verdict === 'adopt' && (await applyMove(parts, proposal, null))) return 'moved'
  if (verdict === 'suggest') await suggest(parts, proposal)
  return evidence.doubts.includes('refused') && !listing.hasStoredPost && mayBeStranger(evidence) ? 'refused' : 'stays'
}

export async function peekAtPage(
  parts: PeekParts,
  feed: FollowedPage,
  requestOptions: RequestOptions,
): Promise<SourceListing | 'interrupted' | null> {
  const known = await storedPosts(parts, feed.id)
  const asking = { requestOptions, login: feed.credentials }
  const list = await findList(parts, { ...asking, url: feed.url, from: feed.url }, known.sample)
  if (list.kind !== 'list') return list.kind === 'wait' ? 'interrupted' : null
  const found = await searchList(parts, list, known, asking, { pages: PAGES_TO_RECOGNISE })
  return found === 'interrupted' ? found : listingOf(feed, list, found === 'has-stored')
}
