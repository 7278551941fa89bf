import './header.css'
import {
  ALargeSmall,
  ArrowLeft,
  Circle,
  CircleDot,
  Clock,
  ExternalLink,
  FileText,
  Link,
  LoaderCircle,
  Maximize2,
  Minimize2,
  Star,
  TableOfContents,
  Tag,
  Trash2,
} from 'lucide-react'
import { type ReactNode, useEffect } from 'react'
import type { Article } from '../../../../shared/model'
import { t } from '../../../../shared/translate'
import { hasOnlyFullText, useArticle } from '../../../state/articles/open-article'
import { CommandButton } from '../../../state/commands/CommandButton'
import { useColumns } from '../../../state/navigation/panes'
import { PaneHeader } from '../../../state/navigation/PaneHeader'
import { useNavigation } from '../../../state/navigation/store'
import { deferred } from '../../../ui/controls/deferred'
import { minutesToRead, withUnit } from '../../../ui/format/amounts'
import { useProgress } from '../place/progress'
import { closePanel, usePanel } from './panels'

const HeaderPanel = deferred(async () => (await import('./HeaderPanel')).HeaderPanel)

/** The buttons that affect only the display: outline, appearance and article-only mode. */
function ViewButtons({ article: { id } }: { article: Article }): ReactNode {
  const open = usePanel((panel) => panel.open)
  const hasOutline = useProgress(({ headings }) => headings.length > 0)
  const isAlone = useNavigation((navigation) => navigation.isArticleAlone)
  const hasOtherPanes = useColumns() > 1
  // oxlint-disable-next-line react/exhaustive-deps -- a panel belongs to the article that it was opened on
  useEffect(() => closePanel, [id])
  return (
    <div className="view-buttons">
      {hasOutline && (
        <CommandButton
          command="outline"
          icon={TableOfContents}
          data-panel="outline"
          aria-expanded={open === 'outline'}
        />
      )}
      <CommandButton
        command="appearance"
        icon={ALargeSmall}
        data-panel="appearance"
        aria-expanded={open === 'appearance'}
      />
      {hasOtherPanes && (
        <CommandButton command="toggleArticleOnly" icon={isAlone ? Minimize2 : Maximize2} aria-pressed={isAlone} />
      )}
      {open && <HeaderPanel panel={open} />}
    </div>
  )
}

function ArticleButtons({ article }: { article: Article }): ReactNode {
  const isFetching = useArticle(({ fetchingFullText }) => fetchingFullText === article.id)
  return (
    <>
      {isFetching && (
        <span className="article-progress" role="status">
          <LoaderCircle className="spinning" />
          {t('article.fetching')}
        </span>
      )}
      <CommandButton
        command="toggleRead"
        icon={article.read ? Circle : CircleDot}
        label={article.read ? t('commands.markUnread') : t('commands.markRead')}
      />
      <CommandButton
        command="toggleStar"
        className="star-button"
        icon={Star}
        label={t('commands.star')}
        aria-pressed={article.starred}
      />
      <CommandButton
        command="toggleLater"
        className="unless-narrow"
        icon={Clock}
        label={t('sidebar.views.later')}
        aria-pressed={article.later}
      />
      <CommandButton command="tag" className="unless-narrow" icon={Tag} />
      {article.saved && <CommandButton command="deleteSavedPage" className="unless-narrow" icon={Trash2} />}
      {!hasOnlyFullText(article) && (
        <CommandButton
          command="toggleFullText"
          icon={FileText}
          label={t('article.fullText')}
          aria-pressed={article.version === 'full'}
          disabled={!article.url && !article.hasFullText}
        />
      )}
      <CommandButton command="copyLink" className="when-roomy" icon={Link} disabled={!article.url} />
      <CommandButton command="openInBrowser" icon={ExternalLink} disabled={!article.url} />
    </>
  )
}

function ProgressLine(): ReactNode {
  const share = useProgress((progress) => progress.share)
  return share !== null && <div className="progress-line" style={{ width: `${share * 100}%` }} />
}

/** Once the article's own title has scrolled away, it shows here, with the section and the time that is left. */
export function ArticleHeader({ article, hasBack }: { article: Article | null; hasBack: boolean }): ReactNode {
  const hasTitle = useProgress(({ isTitleOutOfView }) => isTitleOutOfView) && article !== null
  const section = useProgress((progress) => progress.headings[progress.section]?.text)
  const minutes = useProgress(({ share }) => minutesToRead((article?.words ?? 0) * (1 - (share ?? 1))))
  const cameByLink = useNavigation(({ linkedFrom }) => linkedFrom !== null)
  const isAlone = useNavigation(({ isArticleAlone }) => isArticleAlone) && article !== null
  const timeLeft = minutes > 0 && t('article.timeLeft', { time: withUnit(minutes, 'minute', 'short') })
  return (
    <div className="article-header">
      {article && cameByLink && <CommandButton command="back" className="link-back" icon={ArrowLeft} />}
      <PaneHeader
        backTo={hasBack && !isAlone && !cameByLink && 'timeline'}
        title={hasTitle ? article.title || t('common.untitled') : undefined}
        subtitle={hasTitle ? [timeLeft, section].filter(Boolean).join(' · ') : undefined}
      >
        {article && <ViewButtons article={article} />}
        {article && <ArticleButtons article={article} />}
      </PaneHeader>
      {article && <ProgressLine />}
    </div>
  )
}
