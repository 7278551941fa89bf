import './timeline.css'
import { ArrowUpNarrowWide, CheckCheck, LayoutList, ListFilter, RefreshCw, Target, TriangleAlert } from 'lucide-react'
import { memo, type ReactNode, useEffect } from 'react'
import { list, t } from '../../../shared/translate'
import { useListStyle } from '../../state/articles/list-style'
import { feedsIn, listsSeveral, supportsUnreadFilter } from '../../state/articles/query'
import { useTimeline } from '../../state/articles/timeline'
import { CommandButton } from '../../state/commands/CommandButton'
import { openContextMenu } from '../../state/commands/context-menu'
import { countOf, countsUnread, nameOf, unreadIn } from '../../state/library/places'
import { useLibrary } from '../../state/library/store'
import { PaneHeader } from '../../state/navigation/PaneHeader'
import { idsOf } from '../../state/navigation/place'
import { goTo, useIsSearching, useNavigation } from '../../state/navigation/store'
import { useSettings } from '../../state/settings'
import { announce } from '../../state/toasts'
import { lookUpBlog } from '../../state/web-archive/look-ups'
import { WebArchiveButton } from '../../state/web-archive/WebArchiveButton'
import { IconButton } from '../../ui/controls/IconButton'
import { ArticleList } from './ArticleList'
import { EmptyTimeline } from './EmptyTimeline'
import { useLanguage } from '../../state/language'

function Header({ hasBack }: { hasBack: boolean }): ReactNode {
  const place = useNavigation((navigation) => navigation.place)
  const everywhere = useNavigation((navigation) => navigation.searchEverywhere)
  const isSearchingAll = useIsSearching() && everywhere
  const picked = useNavigation((navigation) => navigation.picked)
  const isSeveral = listsSeveral(picked)
  const hasTags = idsOf(picked, 'tag').length > 0
  const name = useLibrary((library) => {
    if (hasTags && picked.length > 1) {
      const names = picked.flatMap((each) => (each.kind === 'search' ? [] : (nameOf(each, library) ?? [])))
      return list(names, { style: 'narrow' })
    }
    if (!isSeveral) return nameOf(place, library)
    return picked.length === 1 && picked[0]
      ? nameOf(picked[0], library)
      : t('sidebar.selected', { count: feedsIn(picked).length })
  })
  const unread = useLibrary((library) => {
    if (hasTags) return 0
    if (isSeveral) return unreadIn(feedsIn(picked), library)
    return countsUnread(place) ? countOf(place, library) : 0
  })
  const unreadOnly = useSettings((settings) => settings.unreadOnly)
  const { order } = useListStyle()
  const byRelevance = useNavigation((navigation) => navigation.byRelevance)
  const found = useTimeline(
    ({ query, articles, cursor }) =>
      query?.scope.search && t(cursor ? 'search.foundMore' : 'search.found', { count: articles.length }),
  )
  const canFilter = (isSeveral || supportsUnreadFilter(place)) && !isSearchingAll

  useEffect(() => announce(found ?? ''), [found])
  return (
    <PaneHeader
      backTo={hasBack && 'sidebar'}
      title={isSearchingAll ? t('search.title') : name}
      subtitle={found ?? (unread > 0 ? t('sidebar.unread', { count: unread }) : undefined)}
    >
      {canFilter && (
        <CommandButton
          command="toggleUnreadOnly"
          icon={ListFilter}
          label={t('timeline.unreadOnly')}
          aria-pressed={unreadOnly}
        />
      )}
      {found && <CommandButton command="toggleRelevance" icon={Target} aria-pressed={byRelevance} />}
      <CommandButton
        command="toggleOrder"
        icon={ArrowUpNarrowWide}
        label={t('timeline.oldestFirst')}
        aria-pressed={order === 'oldest'}
        disabled={Boolean(found) && byRelevance}
      />
      {!found && (
        <IconButton
          id="layout-menu"
          icon={LayoutList}
          label={t('timeline.layout')}
          aria-haspopup="menu"
          onClick={(event) => openContextMenu(event, 'layout-menu', 'layout', { places: [], article: null })}
        />
      )}
      <CommandButton command="markAllRead" icon={CheckCheck} />
      <CommandButton
        command={isSeveral || place.kind === 'feed' || place.kind === 'folder' ? 'refreshSelected' : 'refreshAll'}
        icon={RefreshCw}
      />
    </PaneHeader>
  )
}

/** A broken feed says so above its own articles. */
function FeedWarning(): ReactNode {
  const place = useNavigation((navigation) => (navigation.picked.length > 0 ? null : navigation.place))
  const feed = useLibrary(({ feeds }) => (place?.kind === 'feed' ? feeds.get(place.id) : undefined))
  if (!feed || (feed.attention !== 'suggestion' && (!feed.error || feed.paused))) return null
  return (
    <div className="feed-warning">
      <TriangleAlert />
      <p>
        {feed.error ?? t('attention.kinds.suggestion')}{' '}
        {feed.attention && (
          <button className="link-button" onClick={() => goTo({ kind: 'attention' })}>
            {t('moved.review')}
          </button>
        )}{' '}
        {feed.error && !feed.needsPassword && !feed.archive.from && (
          <WebArchiveButton className="link-button" subject={feed} lookUp={() => lookUpBlog(feed)} />
        )}
      </p>
    </div>
  )
}

interface Props {
  hasBack: boolean
  /** What other features show between the header and the list. */
  children: ReactNode
  footer: ReactNode
}

export const TimelinePane = memo(function TimelinePane({ hasBack, children, footer }: Props): ReactNode {
  useLanguage()
  const isSearching = useIsSearching()
  const hasRows = useTimeline(({ articles }) => articles.length > 0)
  return (
    <section aria-label={t('timeline.pane')}>
      <Header hasBack={hasBack} />
      {children}
      {!isSearching && <FeedWarning />}
      {hasRows ? <ArticleList /> : <EmptyTimeline />}
      {footer}
    </section>
  )
})
