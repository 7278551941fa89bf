import { agree, disagree, ENGINE_SHIFT, type Feeds, type Likeness, mayLackTime } from './likeness'
import type { PostTraits } from './traits'

/** The score that a pair needs to count as one post. A match on a trait that no other post has scores 1. */
export const REQUIRED_SCORE = {
  /** When neither the address nor the date has changed. */
  sameAddressAndDate: 0.75,
  /** When the whole feed was rebuilt, so the stored post is expected to be in it. */
  afterRebuild: 1,
  otherwise: 1.5,
}
/** A trait that scores less than this is shared by too many posts to identify one. */
export const DISTINCTIVE_SCORE = 0.5

/** Changes to the feed as a whole. A trait that changed for most posts is not counted against any pair. */
export interface FeedChange {
  newIds: boolean
  /** It is published from another place, or by another engine. */
  rebuilt: boolean
  newDates: boolean
  /** The oldest date among the stored posts that the feed still lists, ignoring pinned ones. */
  oldestListed: number
  newestStored: number
  /** Whether the feed lists a post as older than one that is surely stored. */
  listsAsOld: (post: PostTraits) => boolean
}

export const isSameMoment = ({ date, post }: Likeness): boolean => date === 1 && !mayLackTime(post.date ?? 0)

export const hasNewId = (pair: Likeness): boolean =>
  disagree(pair, 'id') || (!agree(pair, 'id') && disagree(pair, 'link'))

/** A pair of posts, scored with the feed's overall changes taken into account. */
interface Weighed {
  pair: Likeness
  change: FeedChange
  partial: boolean
  /** The feed's posts have new addresses in general. */
  readdressed: boolean
  hasNewDate: boolean
  /** The total score; the score without the date; and the score of only the traits that survive a rebuild. */
  score: number
  scoreWithoutDate: number
  lastingScore: number
  /** The feed still lists older posts, so the stored one did not just drop off its end. */
  leftEarly: boolean
  /** The incoming post's date, or else its position in the list, suggests that it is not new. */
  mayBeOld: boolean
}

function weigh(pair: Likeness, change: FeedChange, { moved, partial }: Feeds): Weighed {
  const { old, post, link, title, words } = pair
  const readdressed = moved || change.newIds || change.rebuilt
  // A new blog engine may shift dates by some hours. If the addresses have not changed, a shifted date counts as
  // different.
  const isShifted = pair.dates === 'near' && readdressed
  const hasNewDate = disagree(pair, 'time') && !isShifted && !change.newDates
  // Some feeds number their posts afresh each time.
  const id = change.newIds && !moved ? 0 : pair.id
  const scoreWithoutDate = id + link + title + words
  const score = scoreWithoutDate + (pair.dates === 'same' || isShifted ? pair.date : 0)
  // Different sites can use the same ids, so an id counts only if the feed has kept its ids.
  const lastingScore = score - (change.newIds ? id : 0)
  const leftEarly = (old.date ?? -Infinity) > change.oldestListed
  const areDatesUsable = pair.dates !== 'unknown' && !(pair.dates === 'apart' && change.newDates)
  const mayBeOld = areDatesUsable
    ? !hasNewDate || (!partial && (post.date ?? 0) <= change.newestStored + ENGINE_SHIFT)
    : change.listsAsOld(post)
  return { pair, change, partial, readdressed, hasNewDate, score, scoreWithoutDate, lastingScore, leftEarly, mayBeOld }
}

/** A rebuilt feed should still list the stored post, so a lower score is enough. */
function isFoundAfterRebuild({ pair, change, leftEarly, mayBeOld, scoreWithoutDate, lastingScore }: Weighed): boolean {
  if (!change.rebuilt || !(leftEarly || mayBeOld)) return false
  const isNamed = scoreWithoutDate >= DISTINCTIVE_SCORE || isSameMoment(pair)
  return (isNamed && lastingScore >= REQUIRED_SCORE.afterRebuild) || (pair.words >= DISTINCTIVE_SCORE && pair.title > 0)
}

/** A new id with a new date means a new post, unless the stored post has clearly been redated. */
function isPublishedAsNew({ pair, partial, readdressed, hasNewDate, leftEarly, mayBeOld }: Weighed): boolean {
  if (!hasNewId(pair) || !hasNewDate) return false
  const isKnownOtherwise = pair.words >= DISTINCTIVE_SCORE || (partial && agree(pair, 'link'))
  const wasRedated = readdressed ? leftEarly || mayBeOld || isKnownOtherwise : leftEarly && !agree(pair, 'link')
  return !wasRedated
}

/** The host counts too: link blogs point at the same path on many hosts. */
const hasNewAddressOrDate = ({ pair, hasNewDate }: Weighed): boolean =>
  hasNewDate || disagree(pair, 'id') || disagree(pair, 'link') || pair.old.host !== pair.post.host

const isIdentical = ({ pair }: Weighed): boolean =>
  agree(pair, 'title') && pair.old.time === pair.post.time && pair.old.text === pair.post.text

/** The first rule that applies decides. */
const RULES = [
  { reason: 'found after a rebuild', isOnePost: true, holds: isFoundAfterRebuild },
  { reason: 'published as new', isOnePost: false, holds: isPublishedAsNew },
  {
    reason: 'two traits outweigh a new address or date',
    isOnePost: true,
    holds: (weighed: Weighed) => hasNewAddressOrDate(weighed) && weighed.score >= REQUIRED_SCORE.otherwise,
  },
  { reason: 'new address or date', isOnePost: false, holds: hasNewAddressOrDate },
  { reason: 'identical', isOnePost: true, holds: isIdentical },
  {
    reason: 'one rare trait, and nothing against it',
    isOnePost: true,
    holds: ({ score, scoreWithoutDate }: Weighed) =>
      score >= REQUIRED_SCORE.sameAddressAndDate && scoreWithoutDate >= DISTINCTIVE_SCORE,
  },
] as const

const TOO_LITTLE = { reason: 'too little in common', isOnePost: false } as const

export interface PairVerdict {
  isOnePost: boolean
  reason: (typeof RULES)[number]['reason'] | typeof TOO_LITTLE.reason
}

/** Whether a stored post and an incoming one are the same post, and by which rule. */
export function judgePair(pair: Likeness, change: FeedChange, feeds: Feeds): PairVerdict {
  const weighed = weigh(pair, change, feeds)
  return RULES.find(({ holds }) => holds(weighed)) ?? TOO_LITTLE
}
