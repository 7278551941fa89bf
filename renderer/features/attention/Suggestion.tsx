import type { ReactNode } from 'react'
import type { Move } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { reader } from '../../state/reader'
import { showToast } from '../../state/toasts'
import { PreviewCard } from '../../ui/controls/PreviewCard'
import { Problem, useWork } from '../../ui/controls/Form'

export function Suggestion({ move }: { move: Move }): ReactNode {
  const { busy, problem, run } = useWork()
  const { id } = move
  const mayBeStranger = move.from === move.to
  const accept = (): Promise<void> =>
    reader.acceptMove({ id }).then(() => showToast(t('moved.accepted', { title: move.feedTitle })))
  const reject = (): Promise<void> => reader.rejectMove({ id }).then(() => showToast(t('moved.rejected')))
  return (
    <div className="stack" aria-busy={busy}>
      <p>{move.reason}</p>
      <div className="side-by-side">
        <PreviewCard caption={t('moved.current')} preview={move.before} />
        <PreviewCard caption={t('moved.suggested')} preview={move.after}>
          <div className="buttons">
            <button className={mayBeStranger ? 'button' : 'button primary'} onClick={() => run(accept)}>
              {t('moved.accept')}
            </button>
            <button className="button" onClick={() => run(reject)}>
              {t('moved.reject')}
            </button>
          </div>
        </PreviewCard>
      </div>
      <Problem>{problem}</Problem>
    </div>
  )
}
