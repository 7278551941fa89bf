import { moveWords } from '../../shared/strings/moves'
import type { Evidence } from './model'

export type Cause = keyof typeof moveWords.causes
export type Source = keyof typeof moveWords.sources

function match({ shared, total, sameId, sameTitle, sameFeed }: Evidence): string {
  if (shared > 0) return moveWords.sharesPosts(shared, total)
  if (sameId) return moveWords.sameId
  if (sameTitle) return sameFeed ? moveWords.sameTitle : moveWords.onlySameTitle
  return sameFeed ? moveWords.nothingToCompare : moveWords.sharesNothing
}

/** "The old address is gone. The homepage now lists this one, and 14 of its 15 posts match." */
export function explainMove(cause: Cause | null, source: Source, evidence: Evidence): string {
  const doubts = evidence.doubts.flatMap((doubt) => (doubt === 'unrelated' ? [] : [moveWords.doubts[doubt]]))
  const finding = moveWords.finding(moveWords.sources[source], match(evidence))
  return [...(cause ? [moveWords.causes[cause]] : []), finding, ...doubts].join(' ')
}
