import type { ReactNode } from 'react'
import { t } from '../../../../shared/translate'
import { showText, useArticle } from '../../../state/articles/open-article'
import { attempt } from '../../../state/toasts'
import { showHighlightList } from './Highlights'
import { useArticleHighlights } from './store'

/** A link in the byline to the list of highlights. */
export function HighlightCount(): ReactNode {
  const count = useArticleHighlights(({ highlights }) => highlights.length)
  if (count === 0) return null
  return (
    <button className="link-button" onClick={showHighlightList}>
      {t('highlights.count', { count })}
    </button>
  )
}

export function OwnTextNote(): ReactNode {
  if (!useArticle(({ textId }) => textId)) return null
  return (
    <p className="article-note earlier-text own-text" role="status">
      {t('highlights.ownText')}
      <button className="link-button" onClick={() => attempt(showText(undefined))}>
        {t('highlights.showPresentText')}
      </button>
    </p>
  )
}
