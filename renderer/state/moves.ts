import { create } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import type { Move } from '../../shared/model'
import { t } from '../../shared/translate'
import { reader } from './reader'
import { announce, showToast } from './toasts'

export const useMoves = create<{ moves: Move[] }>(() => ({ moves: [] }))

const needsNotice = ({ status, dismissed }: Move): boolean => status === 'applied' && !dismissed

/** Combines a feed's moves into one notice, from its first address to its latest. Undo reverts them all. */
function combineByFeed(moves: Move[]): Move[] {
  const byFeed = Map.groupBy(
    moves.toSorted((a, b) => a.at - b.at || a.id - b.id),
    ({ feedId }) => feedId,
  )
  return [...byFeed.values()].flatMap(([first, ...later]) =>
    first ? [{ ...first, ...later.at(-1), id: first.id, from: first.from }] : [],
  )
}

/** Applied moves whose notice the user has not dismissed. */
export const useMoveNotices = (): Move[] =>
  combineByFeed(useMoves(useShallow(({ moves }) => moves.filter(needsNotice))))

export async function reloadMoves(): Promise<void> {
  const moves = await reader.listMoves()
  const known = new Set(
    useMoves
      .getState()
      .moves.filter(needsNotice)
      .map(({ id }) => id),
  )
  const [first, ...others] = combineByFeed(moves.filter((move) => needsNotice(move) && !known.has(move.id)))
  useMoves.setState({ moves })
  if (first)
    announce(
      others.length > 0
        ? t('moved.several', { count: others.length + 1 })
        : t('moved.announce', { title: first.feedTitle }),
    )
}

export async function undoMove({ id, feedTitle }: Move): Promise<void> {
  await reader.undoMove({ id })
  showToast(t('moved.undone', { title: feedTitle }))
}

export function dismissMoves(notices: Move[]): Promise<void> {
  const feedIds = new Set(notices.map(({ feedId }) => feedId))
  const moves = useMoves.getState().moves.filter((move) => needsNotice(move) && feedIds.has(move.feedId))
  return reader.dismissMoves({ ids: moves.map(({ id }) => id) })
}
