import './timeline.css'
import { ArrowUpNarrowWide, CheckCheck, ListFilter, RefreshCw, TriangleAlert } from 'lucide-react'
import { memo, type ReactNode, useEffect } from 'react'
import { attention, moves } from '../../shared/strings/window-feeds'
import { search, timeline as text } from '../../shared/strings/window-reading'
import { sidebar } from '../../shared/strings/window-sidebar'
import { CommandButton } from '../commands/CommandButton'
import { countOf, countsUnread, nameOf } from '../library/places'
import { useLibrary } from '../library/store'
import { MovedNotice } from '../moves/MovedNotice'
import { goTo, useIsSearching, useNavigation } from '../navigation/store'
import { PaneHeader } from '../panes/PaneHeader'
import { SearchField } from '../search/SearchField'
import { SearchScope } from '../search/SearchScope'
import { useSettings } from '../settings/store'
import { announce } from '../toasts/store'
import { ArticleList } from './ArticleList'
import { EmptyTimeline } from './EmptyTimeline'
import { takesUnreadFilter } from './query'
import { useTimeline } from './store'

function Header({ hasBack }: { hasBack: boolean }): ReactNode {
  const place = useNavigation((navigation) => navigation.place)
  const everywhere = useNavigation((navigation) => navigation.searchEverywhere)
  const isSearchingAll = useIsSearching() && everywhere
  const name = useLibrary((library) => nameOf(place, library))
  const unread = useLibrary((library) => (countsUnread(place) ? countOf(place, library) : 0))
  const unreadOnly = useSettings((settings) => settings.unreadOnly)
  const order = useSettings((settings) => settings.order)
  const found = useTimeline(
    ({ query, articles, cursor }) => query?.scope.search && search.found(articles.length, !!cursor),
  )
  const canFilter = takesUnreadFilter(place) && !isSearchingAll

  useEffect(() => announce(found ?? ''), [found])
  return (
    <PaneHeader
      backTo={hasBack && 'sidebar'}
      title={isSearchingAll ? search.title : name}
      subtitle={found ?? (unread > 0 ? sidebar.unread(unread) : undefined)}
    >
      {canFilter && (
        <CommandButton command="toggleUnreadOnly" icon={ListFilter} label={text.unreadOnly} aria-pressed={unreadOnly} />
      )}
      <CommandButton
        command="toggleOrder"
        icon={ArrowUpNarrowWide}
        label={text.oldestFirst}
        aria-pressed={order === 'oldest'}
      />
      <CommandButton command="markAllRead" icon={CheckCheck} />
      <CommandButton
        command={place.kind === 'feed' || place.kind === 'folder' ? 'refreshSelected' : 'refreshAll'}
        icon={RefreshCw}
      />
    </PaneHeader>
  )
}

/** A broken feed says so above its own articles. */
function FeedWarning(): ReactNode {
  const place = useNavigation((navigation) => navigation.place)
  const feed = useLibrary(({ feeds }) => (place.kind === 'feed' ? feeds.get(place.id) : undefined))
  if (feed?.attention !== 'failing' && feed?.attention !== 'suggestion') return null
  return (
    <div className="feed-warning">
      <TriangleAlert />
      <p>
        {feed.error ?? attention.kinds[feed.attention]}{' '}
        <button className="link-button" onClick={() => goTo({ kind: 'attention' })}>
          {moves.review}
        </button>
      </p>
    </div>
  )
}

interface Props {
  hasBack: boolean
  /** With no other pane beside it, it takes over the search field and leaves the notice to the window. */
  isAlone: boolean
}

export const TimelinePane = memo(function TimelinePane({ hasBack, isAlone }: Props): ReactNode {
  const isSearching = useIsSearching()
  const hasRows = useTimeline(({ articles }) => articles.length > 0)
  return (
    <section aria-label={text.pane}>
      <Header hasBack={hasBack} />
      {isAlone && (
        <div className="search-bar">
          <SearchField />
        </div>
      )}
      {isSearching && <SearchScope />}
      {!isAlone && <MovedNotice />}
      {!isSearching && <FeedWarning />}
      {hasRows ? <ArticleList /> : <EmptyTimeline />}
    </section>
  )
})
