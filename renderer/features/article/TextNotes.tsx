import { LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Article } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { fetchFullText, showEarlierText, useArticle } from '../../state/articles/open-article'
import { runCommand } from '../../state/commands/run'
import { useStatus } from '../../state/status'
import { attempt } from '../../state/toasts'
import { WebArchiveButton } from '../../state/web-archive/WebArchiveButton'
import { dateAndTime, longDate } from '../../ui/format/dates'

/** Says that the text is incomplete, and why. */
export function MissingText({
  article: { id, html, url, missingText, saved, enclosures },
}: {
  article: Article
}): ReactNode {
  const isAskedFor = useArticle(({ fetchingFullText }) => fetchingFullText === id)
  const online = useStatus((status) => status.online)
  const isEmpty = html.trim() === ''
  const isSavedFile = saved && enclosures.length > 0
  if (!missingText && (!isEmpty || isSavedFile)) return null
  if (isAskedFor || missingText?.isFetching) {
    return (
      <p className="article-note missing-text" role="status">
        <LoaderCircle className="spinning" /> {t('article.fetching')}
      </p>
    )
  }
  return (
    <p className="article-note missing-text">
      {isEmpty ? t(saved ? 'saving.onlyLink' : 'article.noText') : t('article.isExcerpt')}{' '}
      {url && (online ? missingText?.reason : t('article.restNeedsConnection'))}{' '}
      {url && (
        <button className="link-button" onClick={() => runCommand('fetchFullText')}>
          {t('article.fetchFullText')}
        </button>
      )}{' '}
      {url && online && missingText?.reason && (
        <WebArchiveButton className="link-button" subject={{ url }} lookUp={() => fetchFullText('web-archive')} />
      )}
    </p>
  )
}

/** In the byline of a text that came from the web archive. */
export function Provenance({ article: { capturedAt } }: { article: Article }): ReactNode {
  if (capturedAt === undefined) return null
  return <bdi title={dateAndTime(capturedAt)}>{t('webArchive.provenance', { date: longDate(capturedAt) })}</bdi>
}

/** In the byline of a post whose text an edit has replaced. */
export function EditedMark({ article: { earlierTexts } }: { article: Article }): ReactNode {
  const earlier = useArticle((state) => state.earlier)
  if (earlierTexts === 0) return null
  return (
    <button
      className="link-button edited-mark"
      title={t('article.showEarlier')}
      aria-pressed={earlier > 0}
      onClick={() => attempt(showEarlierText(earlier > 0 ? 0 : 1))}
    >
      {t('article.edited')}
    </button>
  )
}

export function EarlierTextNote({ article: { earlierTexts } }: { article: Article }): ReactNode {
  const earlier = useArticle((state) => state.earlier)
  if (earlier === 0) return null
  return (
    <p className="article-note earlier-text" role="status">
      {t('article.earlierText', { place: earlierTexts - earlier + 1, count: earlierTexts + 1 })}
      <button
        className="link-button"
        disabled={earlier >= earlierTexts}
        onClick={() => attempt(showEarlierText(earlier + 1))}
      >
        {t('article.older')}
      </button>
      <button className="link-button" onClick={() => attempt(showEarlierText(earlier - 1))}>
        {t('article.newer')}
      </button>
    </p>
  )
}
