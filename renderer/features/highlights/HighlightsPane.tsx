import '../../ui/styles/quotations.css'
import './highlights-pane.css'
import { FileDown, FolderOpen, Highlighter, TriangleAlert } from 'lucide-react'
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef, useState } from 'react'
import type { Highlight } from '../../../shared/highlights'
import type { ArticleSummary } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { goToHighlight } from '../../state/articles/highlights'
import { openArticle } from '../../state/articles/marking'
import { currentPages } from '../../state/articles/paging'
import { useTimeline } from '../../state/articles/timeline'
import { useHighlights } from '../../state/articles/use-highlights'
import { CommandButton } from '../../state/commands/CommandButton'
import { useLanguage } from '../../state/language'
import { focusPane, restoreFocus } from '../../state/navigation/focus'
import { PaneHeader } from '../../state/navigation/PaneHeader'
import { columnCount } from '../../state/navigation/panes'
import { useNavigation } from '../../state/navigation/store'
import { attempt } from '../../state/toasts'
import { EmptyState } from '../../ui/controls/EmptyState'
import { logicalKey } from '../../ui/controls/window-direction'

/** Each card requests its article's highlights, so cards are rendered in batches as the user scrolls. */
const BATCH = 15

function open(article: ArticleSummary, highlight?: Highlight): void {
  openArticle(article, 'article')
  if (highlight) goToHighlight(highlight)
  if (columnCount() === 1) focusPane('article')
}

const Card = memo(function Card({ article }: { article: ArticleSummary }): ReactNode {
  useLanguage()
  const highlights = useHighlights(article.id)
  const isOpen = useNavigation(({ articleId }) => articleId === article.id)
  const card = useRef<HTMLLIElement>(null)
  useEffect(() => {
    if (isOpen && !card.current?.matches(':focus-within')) card.current?.scrollIntoView({ block: 'nearest' })
  }, [isOpen])
  return (
    <li ref={card} className="highlights-card" aria-current={isOpen}>
      <button className="highlights-source" onClick={() => open(article)}>
        <strong className="own-direction">{article.title || t('common.untitled')}</strong>{' '}
        <bdi className="one-line">{article.feedTitle}</bdi>
      </button>
      {highlights?.map((highlight) => (
        <button
          key={highlight.id}
          data-detached={!highlight.attached || undefined}
          onClick={() => open(article, highlight)}
        >
          <span className="highlight-quote own-direction">{highlight.exact}</span>{' '}
          {highlight.note && <span className="highlight-note own-direction">{highlight.note}</span>}
        </button>
      ))}
    </li>
  )
})

function handleKey(event: KeyboardEvent<HTMLElement>): void {
  const key = logicalKey(event)
  const buttons = [...event.currentTarget.querySelectorAll('button')]
  const at = buttons.findIndex((button) => button === event.target)
  if (key === 'Back') focusPane('sidebar')
  else if (key === 'Forward' && useNavigation.getState().articleId !== null) focusPane('article')
  else if (key === 'ArrowDown' || key === 'ArrowUp') buttons[Math.max(0, at + (key === 'ArrowDown' ? 1 : -1))]?.focus()
  else return
  event.preventDefault()
}

function More({ onNear }: { onNear: () => void }): ReactNode {
  const end = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const options = { root: end.current?.parentElement, rootMargin: '400px' }
    const observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && onNear(), options)
    if (end.current) observer.observe(end.current)
    return () => observer.disconnect()
  }, [onNear])
  return <div ref={end} />
}

/** Every highlight and note, by article. It shows the timeline's rows, so the keys that step through a list work here too. */
export const HighlightsPane = memo(function HighlightsPane(props: {
  hasBack: boolean
  children: ReactNode
}): ReactNode {
  useLanguage()
  const { articles, query, cursor, failure } = useTimeline()
  const openIndex = useNavigation(({ articleId }) => articles.findIndex(({ id }) => id === articleId))
  const [limit, setLimit] = useState(BATCH)
  const isListed = query?.scope.view === 'highlighted'
  const shown = isListed ? articles.slice(0, Math.max(limit, openIndex + 1)) : []
  const showMore = (): void => {
    if (shown.length < articles.length) setLimit(shown.length + BATCH)
    else attempt(Promise.resolve(currentPages()?.loadMore()))
  }
  useEffect(restoreFocus, [])
  return (
    <section aria-label={t('highlights.heading')}>
      <PaneHeader backTo={props.hasBack && 'sidebar'} title={t('highlights.heading')}>
        <CommandButton command="chooseNotesFolder" icon={FolderOpen} />
        <CommandButton command="exportReadwise" icon={FileDown} disabled={shown.length === 0} />
      </PaneHeader>
      {props.children}
      <div
        className="highlights-cards"
        role="presentation"
        tabIndex={-1}
        data-focus-target="timeline"
        onKeyDown={handleKey}
      >
        {failure !== null && (
          <EmptyState icon={TriangleAlert} title={t('timeline.failed')} text={failure} role="alert" />
        )}
        {isListed && shown.length === 0 && (
          <EmptyState icon={Highlighter} title={t('highlights.none')} text={t('highlights.noneText')} />
        )}
        <ul className="plain-list">
          {shown.map((article) => (
            <Card key={article.id} article={article} />
          ))}
        </ul>
        {isListed && (shown.length < articles.length || cursor) && <More onNear={showMore} />}
      </div>
    </section>
  )
})
