import './moves.css'
import { Signpost } from 'lucide-react'
import type { ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { showDialog } from '../../state/dialogs/store'
import { dismissMoves, useMoveNotices } from '../../state/moves'
import { attempt } from '../../state/toasts'
import { MoveSummary } from './MoveSummary'
import { useLanguage } from '../../state/language'

export function MovedNotice(): ReactNode {
  useLanguage()
  const moves = useMoveNotices()
  const [first] = moves
  if (!first) return null
  return (
    <section className="moved-notice move" aria-label={t('moved.moved')}>
      <div className="moved-heading">
        <Signpost />
        <strong>{t('moved.moved')}</strong>
        {moves.length === 1 && <bdi className="one-line">{first.feedTitle}</bdi>}
      </div>
      {moves.length === 1 ? (
        <MoveSummary move={first} />
      ) : (
        <>
          <p>{t('moved.several', { count: moves.length })}</p>
          <div className="buttons">
            <button className="button" onClick={() => showDialog({ kind: 'moves' })}>
              {t('moved.review')}
            </button>
            <button className="button" onClick={() => attempt(dismissMoves(moves))}>
              {t('moved.dismissAll')}
            </button>
          </div>
        </>
      )}
    </section>
  )
}
