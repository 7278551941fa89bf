import { ExternalLink } from 'lucide-react'
import { type MouseEvent, type ReactNode, useRef } from 'react'
import { siteLinkedTo } from '../../../shared/link-post'
import type { Article } from '../../../shared/model'
import { currentLanguage, t } from '../../../shared/translate'
import { openContextMenu } from '../../state/commands/context-menu'
import { runCommand } from '../../state/commands/run'
import { currentTarget } from '../../state/commands/target'
import { FeedIcon } from '../../state/library/FeedIcon'
import { useLibrary } from '../../state/library/store'
import { minutesToRead, withUnit } from '../../ui/format/amounts'
import { dateAndTime, longDate } from '../../ui/format/dates'
import { directionOf } from '../../ui/format/direction'
import { excerptAfterTitle } from '../../ui/format/opening-words'
import { ArticleTags } from './ArticleTags'
import { HighlightCount, OwnTextNote } from './highlights/HighlightNotes'
import { Highlights } from './highlights/Highlights'
import { LinkingPosts } from './LinkingPosts'
import { usePlace } from './place/use-place'
import { Enclosures } from './player/Enclosures'
import { Prose } from './prose/Prose'
import { SavedNotes } from './SavedNotes'
import { EarlierTextNote, EditedMark, MissingText, Provenance } from './TextNotes'
import { TitleText } from './TitleText'
import { recordingsOf } from './player/store'
import { usePosters } from './player/use-posters'

const MAX_CATEGORIES = 12

function LinkTarget({ article: { url, feedId } }: { article: Article }): ReactNode {
  const feed = useLibrary(({ feeds }) => feeds.get(feedId))
  const site = feed && siteLinkedTo(url, [feed.homepage, feed.url])
  if (!site) return null
  return (
    <button className="link-button article-target" title={url ?? undefined} onClick={() => runCommand('openInBrowser')}>
      <ExternalLink />
      {t('article.linksTo', { site })}
    </button>
  )
}

/** A button that opens the feed, or plain text if the feed is no longer subscribed. */
function FeedName({ article: { feedId, feedTitle } }: { article: Article }): ReactNode {
  const isSubscribed = useLibrary(({ feeds }) => feeds.has(feedId))
  const name = (
    <>
      <FeedIcon feedId={feedId} title={feedTitle} />
      <bdi className="one-line">{feedTitle}</bdi>
    </>
  )
  if (!isSubscribed) return <p className="article-source">{name}</p>
  return (
    <button className="article-source" title={t('command.showFeed')} onClick={() => runCommand('showFeed')}>
      {name}
    </button>
  )
}

function offerLinkMenu(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest<HTMLAnchorElement>('a[href^="http"]') : null
  if (link) openContextMenu(event, '', 'link', { ...currentTarget(), link: link.href })
}

export function ArticleView({ article }: { article: Article }): ReactNode {
  // An episode shows its playing time, so the reading time of its notes is left out.
  const minutes = recordingsOf(article).length > 0 ? 0 : minutesToRead(article.words)
  const view = useRef<HTMLElement>(null)
  usePosters(article, view, currentLanguage().tag)
  usePlace(article, view)
  const categories = [...new Set(article.categories)].slice(0, MAX_CATEGORIES)
  // An empty `lang` means unknown, and stops the article from inheriting the window's language.
  const lang = article.language ?? ''
  return (
    <article ref={view} className="article">
      <header dir={directionOf(article.title)}>
        <FeedName article={article} />
        <h2 className={excerptAfterTitle(article) === null ? 'article-title' : 'visually-hidden'} lang={lang}>
          <TitleText title={article.title || t('common.untitled')} hits={article.hits?.inTitle} />
        </h2>
        <p className="article-byline">
          {article.author && <bdi>{article.author}</bdi>}
          <bdi title={dateAndTime(article.publishedAt)}>{longDate(article.publishedAt)}</bdi>
          {minutes > 0 && <bdi>{withUnit(minutes, 'minute', 'short')}</bdi>}
          <EditedMark article={article} />
          <Provenance article={article} />
          <HighlightCount />
          <LinkTarget article={article} />
          <SavedNotes article={article} />
        </p>
        <ArticleTags article={article} />
      </header>
      <Enclosures article={article} />
      <EarlierTextNote article={article} />
      <OwnTextNote />
      {article.html.trim() && (
        <div key={currentLanguage().tag} lang={lang} role="presentation" onContextMenu={offerLinkMenu}>
          <Prose html={article.html} />
        </div>
      )}
      <MissingText article={article} />
      {categories.length > 0 && (
        <ul className="article-categories plain-list" aria-label={t('article.categories')}>
          {categories.map((category) => (
            <li key={category} className="one-line">
              {category}
            </li>
          ))}
        </ul>
      )}
      <Highlights article={article} />
      <LinkingPosts id={article.id} />
    </article>
  )
}
