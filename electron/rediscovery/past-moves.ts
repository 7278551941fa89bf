import { DAY } from '../../shared/time'
import { addressKey } from '../http/addresses'
import type { MoveRecord } from '../storage/catalogue/records'
import type { Doubt, Judgement } from './model'

const SWING_PERIOD = 30 * DAY

type PastMove = Pick<MoveRecord, 'from' | 'to' | 'status' | 'at' | 'oldWorked'>

export const refusalsOf = <Move extends PastMove>(moves: Move[], to: string): Move[] =>
  moves.filter((move) => ['undone', 'rejected'].includes(move.status) && addressKey(move.to) === addressKey(to))

/** What the user has turned down stays down, and a subscription does not go round in circles. */
export function heedPastMoves(
  judgement: Judgement,
  moves: PastMove[],
  { from, to, broken, now }: { from: string; to: string; broken: boolean; now: number },
): Judgement {
  if (judgement.verdict === 'ignore') return judgement
  const lowered = (verdict: Judgement['verdict'], doubt: Doubt): Judgement => {
    return { verdict, evidence: { ...judgement.evidence, doubts: [...judgement.evidence.doubts, doubt] } }
  }
  const refusals = refusalsOf(moves, to)
  if (refusals.length > 0) {
    const brokeSince = broken && refusals.every((move) => move.oldWorked)
    return lowered(brokeSince ? 'suggest' : 'ignore', 'refused')
  }
  const madeLately = (move: PastMove): boolean =>
    move.status === 'applied' && move.from === from && move.to === to && now - move.at < SWING_PERIOD
  return moves.some(madeLately) ? lowered('suggest', 'swinging') : judgement
}
