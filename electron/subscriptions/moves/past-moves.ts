import { DAY } from '../../../shared/time'
import { addressKey, siteOf } from '../../http/addresses'
import type { MoveRecord } from '../../storage/catalogue/records'
import type { Doubt, MoveEvidence } from '../../storage/catalogue/move-records'

const REPEAT_PERIOD = 30 * DAY

type PastMove = Pick<MoveRecord, 'from' | 'to' | 'status' | 'at' | 'situation' | 'oldWorked' | 'evidence' | 'after'>

export interface Judged {
  verdict: 'adopt' | 'suggest' | 'ignore'
  evidence: MoveEvidence
}

/** Whether a candidate has at most its title in common with the stored feed, and so may be a stranger's. */
export const mayBeStranger = ({ sameFeed, shared, sameId, neverRead }: MoveEvidence): boolean =>
  !sameFeed || (shared === 0 && !sameId && !neverRead)

/** Whether a move led to the same feed. If it did not, Undo hides the posts that arrived after it. */
export function keptTheSameFeed({ evidence, before, after }: MoveRecord): boolean {
  if (evidence) return !mayBeStranger(evidence) && !evidence.doubts.includes('wider')
  // An address that the reader typed, here or on a sync server, was not judged.
  return after.posts.length === 0 || after.posts.some(({ title }) => before.posts.some((post) => post.title === title))
}

const isRejected = ({ status }: PastMove): boolean => status === 'undone' || status === 'rejected'

/** The rejected moves to a stranger on the site of any of these addresses. Such a rejection covers the whole site. */
export const strangerRejections = <Move extends PastMove>(moves: Move[], urls: string[]): Move[] =>
  moves.filter((move) => {
    if (!isRejected(move) || !move.evidence || !mayBeStranger(move.evidence)) return false
    const sites = new Set([move.to, move.after.url].map(siteOf))
    return urls.some((url) => sites.has(siteOf(url)))
  })

/**
 * A rejection covers variants of the address too, except the `https` variant of one that was only doubted as insecure.
 */
function rejects(move: PastMove, url: string): boolean {
  if (!isRejected(move) || move.from === move.to) return false
  const isNowSecure = move.evidence?.doubts.join() === 'insecure' && url.startsWith('https:')
  return !isNowSecure && addressKey(move.to) === addressKey(url)
}

/** The rejected or undone moves to any of these addresses. */
export const rejectionsOf = <Move extends PastMove>(moves: Move[], urls: string[]): Move[] =>
  moves.filter((move) => urls.some((url) => rejects(move, url)))

interface Circumstances {
  from: string
  to: string
  /** The addresses that led to `to`. */
  via: string[]
  /** The old address names `to` itself. */
  pointedTo: boolean
  broken: boolean
  now: number
}

/**
 * Downgrades a verdict that would repeat a rejected move, or swing a subscription back and forth between two addresses.
 */
export function heedPastMoves<Judgement extends Judged>(
  judgement: Judgement,
  moves: PastMove[],
  { from, to, via, pointedTo, broken, now }: Circumstances,
): Judgement {
  if (judgement.verdict === 'ignore') return judgement
  const downgraded = (verdict: Judgement['verdict'], doubt: Doubt): Judgement => {
    return { ...judgement, verdict, evidence: { ...judgement.evidence, doubts: [...judgement.evidence.doubts, doubt] } }
  }
  const rejections = [
    ...rejectionsOf(moves, [to, ...via]),
    ...(mayBeStranger(judgement.evidence) ? strangerRejections(moves, [to]) : []),
  ]
  if (rejections.length > 0) {
    const brokeSince = broken && rejections.every((move) => move.oldWorked)
    return downgraded(brokeSince ? 'suggest' : 'ignore', 'refused')
  }
  // The user replaced this very address by hand, so do not move back while the replacement works.
  const leftByUser = (move: PastMove): boolean =>
    move.status === 'applied' && move.situation === 'edited' && move.from === to && move.to === from
  if (!broken && !pointedTo && moves.some(leftByUser)) return downgraded('ignore', 'refused')
  const wasMadeRecently = (move: PastMove): boolean =>
    move.status === 'applied' && move.from === from && move.to === to && now - move.at < REPEAT_PERIOD
  return !broken && moves.some(wasMadeRecently) ? downgraded('suggest', 'swinging') : judgement
}
