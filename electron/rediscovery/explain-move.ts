import { moveStrings } from '../../shared/strings/moves'
import type { Evidence } from './model'

export type Cause = keyof typeof moveStrings.causes
export type Source = keyof typeof moveStrings.sources

function match({ shared, total, sameId, sameTitle, sameFeed }: Evidence): string {
  if (shared > 0) return moveStrings.sharesPosts(shared, total)
  if (sameId) return moveStrings.sameId
  if (sameTitle) return sameFeed ? moveStrings.sameTitle : moveStrings.onlySameTitle
  return sameFeed ? moveStrings.nothingToCompare : moveStrings.sharesNothing
}

/** "The old address is gone. The homepage now lists this one, and 14 of its 15 posts match." */
export function explainMove(cause: Cause | null, source: Source, evidence: Evidence): string {
  const doubts = evidence.doubts.flatMap((doubt) => (doubt === 'unrelated' ? [] : [moveStrings.doubts[doubt]]))
  const finding = moveStrings.finding(moveStrings.sources[source], match(evidence))
  return [...(cause ? [moveStrings.causes[cause]] : []), finding, ...doubts].join(' ')
}
