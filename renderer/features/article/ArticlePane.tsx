import './article.css'
import { BookOpen, TriangleAlert } from 'lucide-react'
import { type KeyboardEvent, memo, type ReactNode, useEffect } from 'react'
import { t } from '../../../shared/translate'
import { loadArticle, useArticle } from '../../state/articles/open-article'
import { useLanguage } from '../../state/language'
import { focusPane } from '../../state/navigation/focus'
import { announce } from '../../state/toasts'
import { deferred } from '../../ui/controls/deferred'
import { EmptyState } from '../../ui/controls/EmptyState'
import { logicalKey } from '../../ui/controls/window-direction'
import { closeFind, useFind } from './find/store'
import { ArticleHeader } from './header/ArticleHeader'

// These render even with no article open, so that their code has loaded before one is opened.
const OpenArticle = deferred(async () => (await import('./OpenArticle')).OpenArticle)
const OpenFindBar = deferred(async () => (await import('./OpenArticle')).OpenFindBar)

function leave({ key, shiftKey, target, currentTarget }: KeyboardEvent): void {
  if (key === 'Escape' && useFind.getState().source) closeFind()
  else if (key === 'Escape' || (logicalKey({ key }) === 'Back' && !shiftKey && target === currentTarget))
    focusPane('timeline')
}

export const ArticlePane = memo(function ArticlePane({ hasBack }: { hasBack: boolean }): ReactNode {
  useLanguage()
  const article = useArticle((state) => state.article)
  const failure = useArticle((state) => state.failure)
  const id = article?.id
  const title = article && (article.title || t('common.untitled'))
  useEffect(() => {
    // In the list, a screen reader announces the row. Elsewhere it needs to be told that another article has opened.
    if (title && !document.activeElement?.closest('[role=listbox]')) announce(title)
  }, [id, title])

  return (
    <section aria-label={t('article.pane')}>
      <ArticleHeader article={article} hasBack={hasBack} />
      <OpenFindBar article={article} />
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- keys that leave the pane */}
      <div
        className="article-scroller"
        role="document"
        tabIndex={article ? 0 : -1}
        aria-label={t('article.text')}
        data-focus-target="article"
        onKeyDown={leave}
      >
        <OpenArticle article={article} />
        {!article && failure === null && (
          <EmptyState icon={BookOpen} title={t('article.none')} text={t('article.noneHint')} />
        )}
        {failure !== null && (
          <EmptyState icon={TriangleAlert} title={t('article.failed')} text={failure} role="alert">
            <button className="button" onClick={() => void loadArticle()}>
              {t('common.tryAgain')}
            </button>
          </EmptyState>
        )}
      </div>
    </section>
  )
})
