import { type ReactNode, useEffect } from 'react'
import { t } from '../../../shared/translate'
import { DialogFrame } from '../../state/dialogs/DialogFrame'
import { closeDialog } from '../../state/dialogs/store'
import { dismissMoves, useMoveNotices } from '../../state/moves'
import { attempt } from '../../state/toasts'
import { MoveSummary } from './MoveSummary'

export function MovesDialog(): ReactNode {
  const moves = useMoveNotices()
  useEffect(() => {
    if (moves.length === 0) closeDialog()
  }, [moves])
  return (
    <DialogFrame title={t('moved.listTitle')} size="medium">
      <div className="stack">
        <div className="setting">
          <p className="muted">{t('moved.several', { count: moves.length })}</p>
          <button className="button" onClick={() => attempt(dismissMoves(moves))}>
            {t('moved.dismissAll')}
          </button>
        </div>
        <ul className="plain-list divided group">
          {moves.map((move) => (
            <li key={move.id} className="move">
              <h3 className="own-direction">{move.feedTitle}</h3>
              <MoveSummary move={move} />
            </li>
          ))}
        </ul>
      </div>
    </DialogFrame>
  )
}
