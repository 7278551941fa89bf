import { SECOND } from '../../../shared/time'
import { updateCoverage } from '../../articles/coverage/record-coverage'
import { reportArchive, startOf } from '../../backfill/crawl-runner'
import { crawlLimits } from '../../backfill/limits'
import { NEW_CRAWL, SEARCH_STEPS } from '../../backfill/next-steps'
import { textSteps } from '../../backfill/text-steps'
import type { KnownPosts } from '../../sources/page/known-posts'
import { findSubscription } from '../../storage/catalogue/feeds'
import type { FeedRecord } from '../../storage/catalogue/records'
import type { CrawlChange, CrawlId, Step } from '../../storage/crawl-model'
import { updateArchive } from '../../subscriptions/archive-state'
import { storedPosts } from '../../subscriptions/stored-posts'
import { asFailure } from '../find-copy'
import type { ArchiveNeeds } from '../needs'
import { mayLookUpFeed } from '../privacy'
import { knownTenures } from './ownership'
import { firstSteps } from './plan'
import { Revival, type State, type Taken } from './revival'

/** The wait before each retry of the captures that failed to replay. */
const RETRY_DELAY = 30 * SECOND
const OFFLINE_DELAY = 30 * SECOND

function newState(feed: FeedRecord, known: KnownPosts, brought: number): State {
  const { url, title } = feed
  const revival = { tenures: knownTenures(feed, known), names: title ? [title] : [], feeds: [], spans: [] }
  return { ...NEW_CRAWL, feedUrl: url, brought, revival }
}

function changeAfter(step: Step, state: State, taken: Exclude<Taken, { kind: 'wait' }>): CrawlChange {
  const done = step.key
  if (taken.kind === 'blocked') {
    const isBlocked = state.revival.isBlocked || step.search !== undefined
    return { done, state: { ...state, lostPosts: state.lostPosts + 1, revival: { ...state.revival, isBlocked } } }
  }
  if (taken.kind === 'failed') {
    const failures = (step.failures ?? 0) + 1
    if (failures < crawlLimits.tries) return { done, state, again: { ...step, failures } }
    return { done, state: { ...state, failed: state.failed + 1, lostPosts: state.lostPosts + 1 } }
  }
  if (taken.state.brought < crawlLimits.archivePosts || step.kind === 'text') return { ...taken, done }
  return { done, state: { ...taken.state, limited: true }, drop: [...SEARCH_STEPS, 'post'] }
}

async function finish({ catalogue, articles }: ArchiveNeeds, id: CrawlId, state: State): Promise<void> {
  const { isBlocked, spans } = state.revival
  const isFilled = ({ after, before }: { after: number; before: number }): boolean =>
    spans.some(({ oldest, newest }) => oldest <= after && newest >= before)
  await catalogue.record((tx) => {
    if (tx.feeds.get(id.feedId)?.archive?.startedAt !== id.startedAt) return
    updateArchive(tx, id.feedId, { state: state.limited || state.lostPosts > 0 ? 'incomplete' : 'done', isBlocked })
    updateCoverage(tx, id.feedId, (coverage) => ({ ...coverage, gaps: coverage.gaps.filter((gap) => !isFilled(gap)) }))
  })
  await articles.writes.endCrawl(
    id,
    catalogue.feeds.all().map((feed) => feed.id),
  )
}

/** Runs a blog's archive job on the web archive, from its stored queue. Returns the time to resume, if it must wait. */
export async function runRevival(needs: ArchiveNeeds, id: CrawlId, signal: AbortSignal): Promise<number | null> {
  const { articles, catalogue, clock } = needs
  const feedIfWanted = (): FeedRecord | undefined => {
    const current = findSubscription(catalogue, id.feedId)
    return current && !signal.aborted && startOf(current, id.job) === id.startedAt ? current : undefined
  }
  const feed = feedIfWanted()
  if (!feed) return null
  // It may have moved, or been given a password, since the reader asked.
  if (!(await mayLookUpFeed(needs, feed))) {
    await catalogue.record((tx) => updateArchive(tx, feed.id, { state: 'stopped', resumesAt: null }))
    return null
  }
  const known = await storedPosts(needs, feed.id)
  const revival = new Revival(needs, feed, known, { priority: 'backfill', signal })
  let position = await articles.reads.crawlPosition(id)
  if (position?.state.feedUrl !== feed.url) {
    const state = newState(feed, known, position?.state.brought ?? 0)
    position = await articles.writes.beginCrawl(id, { state, add: firstSteps(feed, known) })
  }

  while (feedIfWanted()?.url === feed.url) {
    const { next } = position
    const state = position.state as State
    if (!next && state.textsQueued) return finish(needs, id, state).then(() => null)
    let change: CrawlChange
    if (!next)
      change = textSteps(feedIfWanted() ?? feed, await articles.reads.headersOf(feed.id), {
        ...state,
        trialQueued: true,
      })
    else if ((next.failures ?? 0) > state.round) {
      await articles.writes.advanceCrawl(id, { state: { ...state, round: state.round + 1 } })
      return clock.now() + RETRY_DELAY
    } else {
      const taken = await revival.take(next, state).catch(asFailure)
      if (signal.aborted && taken.kind) return null
      if (taken.kind === 'wait') return taken.until ?? clock.now() + OFFLINE_DELAY
      change = changeAfter(next, state, taken)
    }
    position = await articles.writes.advanceCrawl(id, change)
    await reportArchive(catalogue, id, position)
  }
  return null
}
