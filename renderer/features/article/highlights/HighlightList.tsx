import { memo, type ReactNode } from 'react'
import type { Highlight } from '../../../../shared/highlights'
import { t } from '../../../../shared/translate'
import { goToHighlight } from '../../../state/articles/highlights'
import { useLanguage } from '../../../state/language'
import { editNote } from './actions'

function Entry({ highlight }: { highlight: Highlight }): ReactNode {
  const { id, exact, note, attached, textId } = highlight
  return (
    <li data-highlight={id} data-detached={!attached || undefined}>
      <blockquote className="highlight-quote own-direction">{exact}</blockquote>
      {note && <p className="highlight-note own-direction">{note}</p>}
      <p className="highlight-links">
        {!attached && <span>{t('highlights.notInText')}</span>}
        {(attached || textId) && (
          <button className="link-button" onClick={() => goToHighlight(highlight)}>
            {attached ? t('highlights.showInText') : t('highlights.showOwnText')}
          </button>
        )}
        <button className="link-button" onClick={({ currentTarget }) => editNote(highlight, currentTarget)}>
          {note ? t('highlights.editNote') : t('command.addNote')}
        </button>
      </p>
    </li>
  )
}

/** Lists an article's highlights and notes below it, including those whose passage is no longer in the text. */
export const HighlightList = memo(function HighlightList({ highlights }: { highlights: Highlight[] }): ReactNode {
  useLanguage()
  if (highlights.length === 0) return null
  return (
    <section className="highlight-list" aria-label={t('highlights.heading')}>
      <h3>{t('highlights.count', { count: highlights.length })}</h3>
      <ul className="plain-list">
        {highlights.map((highlight) => (
          <Entry key={highlight.id} highlight={highlight} />
        ))}
      </ul>
    </section>
  )
})
