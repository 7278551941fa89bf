import { BookOpen, Clock, Play, Star, Tag } from 'lucide-react'
import { type CSSProperties, memo, type ReactNode, useRef, useState } from 'react'
import { siteLinkedTo } from '../../../shared/link-post'
import type { ArticleSummary, Fragment } from '../../../shared/model'
import { list, t } from '../../../shared/translate'
import { minutesToRead, percent, withUnit } from '../../ui/format/amounts'
import { age, dayAndMonth, shortDate, useNow, yearName } from '../../ui/format/dates'
import { directionOf } from '../../ui/format/direction'
import { excerptAfterTitle } from '../../ui/format/opening-words'
import { useLanguage } from '../../state/language'
import { FeedIcon } from '../../state/library/FeedIcon'
import { useLibrary } from '../../state/library/store'
import { type Measure, useWholeText } from './continuous'
import type { rowHeights, TimelineRow } from './layout'
import { LinkedText } from './LinkedText'

export const rowId = (id: number): string => `article-row-${id}`

function Snippet({ fragments }: { fragments: Fragment[] }): ReactNode {
  return fragments.map(({ text: words, match }, index) =>
    match ? <mark key={`${index} ${words}`}>{words}</mark> : words,
  )
}

function Thumbnail({ source }: { source: string }): ReactNode {
  const [broken, setBroken] = useState(false)
  if (broken) return null
  return (
    <img
      className="row-thumbnail"
      src={source}
      alt=""
      decoding="async"
      draggable={false}
      onError={() => setBroken(true)}
    />
  )
}

/** A row's date, without the parts that its heading or the current year makes obvious. */
function dateOf(time: number, period: TimelineRow['period'], now: number): string {
  if (period === 'day') return age(time, now)
  return period || yearName(time) === yearName(now) ? dayAndMonth(time) : shortDate(time)
}

interface Props {
  article: ArticleSummary
  top: number
  height: number
  column: number
  position: number
  /** -1 while there are more pages. */
  total: number
  selected: boolean
  layout: keyof typeof rowHeights
  period: TimelineRow['period']
  /** Set only in the continuous view. */
  measure: Measure | undefined
  /** False in the feed's own list. */
  showsFeedName: boolean
}

export const ArticleRow = memo(function ArticleRow(props: Props): ReactNode {
  useLanguage()
  const { article, top, height, column, position, total, selected, layout, period, measure, showsFeedName } = props
  const content = useRef<HTMLDivElement>(null)
  const runs = useWholeText(article, content, measure)
  const text = runs?.map((run) => run.text).join('') || article.excerpt
  const when = useNow((now) => dateOf(article.publishedAt, period, now))
  const { episode } = article
  const minutes = episode ? Math.ceil(episode.seconds / 60) : minutesToRead(article.words)
  const share = episode?.position ? Math.min(1, episode.position / episode.seconds) : article.progress
  // The length is left out when the names of other feeds need the space.
  const length = minutes > 0 && layout !== 'grid' && article.alsoIn.length === 0 && withUnit(minutes, 'minute', 'short')
  const afterTitle = excerptAfterTitle(article)
  // A title made from the post's first words is hidden, or it would split the text in two.
  const isUntitled = layout === 'continuous' && afterTitle !== null && text !== ''
  const title = isUntitled ? '' : article.title || t('common.untitled')
  const excerpt =
    layout !== 'compact' &&
    !(layout === 'grid' && article.thumbnail) &&
    (article.snippet?.map((fragment) => fragment.text).join('') ?? (isUntitled ? text : (afterTitle ?? text)))
  const site = useLibrary(({ feeds }) => {
    const feed = feeds.get(article.feedId)
    return feed && siteLinkedTo(article.url, [feed.homepage, feed.url])
  })
  const sources = useLibrary(({ feeds }) => {
    const others = article.alsoIn.flatMap((id) => feeds.get(id)?.title ?? [])
    if (others.length === 0) return showsFeedName && article.feedTitle
    if (showsFeedName) return list([...new Set([article.feedTitle, ...others])], { style: 'narrow' })
    return t('timeline.alsoIn', { feeds: list(others, { style: 'narrow' }) })
  })
  const isTagged = article.tagIds.length > 0
  const progress = article.progress !== null && t('timeline.progress', { share: percent(article.progress) })
  const label = [
    !article.read && t('timeline.unread'),
    article.starred && t('timeline.starred'),
    title,
    excerpt,
    sources,
    site && t('article.linksTo', { site }),
    when,
    length,
    isTagged && t('tags.tagged'),
    article.later && t('sidebar.views.later'),
    progress,
  ]
  return (
    <div
      id={rowId(article.id)}
      className="article-row"
      role="option"
      aria-label={label.filter(Boolean).join(', ')}
      aria-selected={selected}
      aria-posinset={position}
      aria-setsize={total}
      data-read={article.read}
      style={{ top, height, '--column': column } as CSSProperties}
    >
      <div ref={content} className="row-text">
        <div className="row-summary">
          <div className={article.snippet ? 'row-title one-line' : 'row-title'} dir={directionOf(title)}>
            {title}{' '}
          </div>
          {excerpt && (
            <div className="row-excerpt" dir={directionOf(excerpt)}>
              {article.snippet ? (
                <Snippet fragments={article.snippet} />
              ) : runs?.length ? (
                <LinkedText runs={runs} article={article} />
              ) : (
                excerpt
              )}{' '}
            </div>
          )}
        </div>
        <div className="row-source">
          {article.starred && <Star className="row-star" />}
          {article.later && <Clock className="row-tag" />}
          {isTagged && <Tag className="row-tag" />}
          {showsFeedName && <FeedIcon feedId={article.feedId} title={article.feedTitle} />}
          {sources && (
            <span className="row-fact one-line" title={article.alsoIn.length > 0 ? sources : undefined}>
              <bdi>{sources}</bdi>{' '}
            </span>
          )}
          {site && <span className="row-fact one-line">{site} </span>}
          <span className="row-fact row-age">{when}</span>
          {length && (
            <span className="row-fact row-length">
              {' '}
              {episode ? <Play /> : <BookOpen />}
              {length}
            </span>
          )}
          {share !== null && (
            <span
              className="row-progress"
              title={progress || undefined}
              style={{ '--progress': share } as CSSProperties}
            />
          )}
        </div>
      </div>
      {article.thumbnail && <Thumbnail key={article.thumbnail} source={article.thumbnail} />}
    </div>
  )
})
