import { kindOf } from '../storage/catalogue/sources'
import { previewOf } from '../sources/discovery/profile'
import type { FeedVisit } from '../sources/discovery/visit-model'
import type { FeedRecord } from '../storage/catalogue/records'
import type { MoveCause, MoveSource } from '../storage/catalogue/move-records'
import { judge } from './judge'
import type { Judgement, OldFeed } from './model'
import { type MoveParts, applyMove, movesOf, suggest } from '../subscriptions/moves/moves'
import { heedPastMoves, mayBeStranger } from '../subscriptions/moves/past-moves'

export interface FoundCandidate {
  visit: FeedVisit
  source: MoveSource
  /** The page on which it was found. */
  listedOn: string | null
  /** Where the homepage now redirects, if that is known. */
  homepage?: string
}

export interface JudgedCandidate extends FoundCandidate, Judgement {}

/** The feed in question, and whether its address still gives posts. */
export interface SoughtFeed {
  feed: FeedRecord
  old: OldFeed
  works: boolean
}

export function judgeCandidate(
  { catalogue, clock }: MoveParts,
  { feed, old, works }: SoughtFeed,
  found: FoundCandidate,
): JudgedCandidate {
  const { url, hops, profile } = found.visit
  const circumstances = {
    from: feed.url,
    to: url,
    via: hops,
    pointedTo: old.situation === 'points',
    broken: !works,
    now: clock.now(),
  }
  return { ...found, ...heedPastMoves(judge(old, { ...profile, url }), movesOf(catalogue, feed.id), circumstances) }
}

function causeOf({ feed, old }: SoughtFeed, { evidence }: JudgedCandidate): MoveCause | null {
  if (!kindOf(feed).isFeed) return null
  if (old.situation === 'broken') return feed.failure?.kind === 'gone' ? 'gone' : 'failing'
  if (old.situation === 'points') return null
  if (feed.isEmpty) return 'emptied'
  return evidence.frozen ? 'frozen' : 'unlisted'
}

/** Makes the move, or the suggestion, that the verdict calls for. Returns whether the feed moved. */
export async function applyVerdict(context: MoveParts, sought: SoughtFeed, judged: JudgedCandidate): Promise<boolean> {
  const { feed, old, works } = sought
  const { visit, verdict, evidence, source, listedOn, homepage } = judged
  const leadsToStranger = source === 'redirect' && mayBeStranger(evidence)
  const proposal = {
    feedId: feed.id,
    from: feed.url,
    to: visit.url,
    situation: old.situation,
    oldWorked: works && !leadsToStranger,
    evidence,
    listedOn,
    cause: causeOf(sought, judged),
    source,
    homepage,
    dismissed: false,
    before: previewOf(feed.url, old),
    after: previewOf(visit.url, visit.profile),
  }
  // While a suggestion about a stranger at the feed's own address is open, do not suggest that stranger's other feeds
  // too.
  const hasOpenStranger = movesOf(context.catalogue, feed.id).some(
    (move) => move.status === 'suggested' && move.from === move.to,
  )
  if (verdict === 'suggest' && (evidence.sameFeed || !hasOpenStranger)) await suggest(context, proposal)
  return verdict === 'adopt' && applyMove(context, proposal, visit.delivery)
}

/** Whether a candidate only leads back to the address that we have. */
export const leadsBack = ({ url, hops, profile }: FeedVisit, feed: FeedRecord, works: boolean): boolean =>
  url === feed.url || hops.includes(feed.url) || (works && profile.pointsTo === feed.url)
