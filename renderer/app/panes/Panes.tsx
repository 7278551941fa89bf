import './panes.css'
import { type ComponentProps, type CSSProperties, type ReactNode, useEffect } from 'react'
import { t } from '../../../shared/translate'
import { ArticlePane } from '../../features/article/ArticlePane'
import { SearchField } from '../../features/search/SearchField'
import { SearchScope } from '../../features/search/SearchScope'
import { Sidebar } from '../../features/sidebar/Sidebar'
import { StatusLine } from '../../features/status/StatusLine'
import { SyncLine } from '../../features/sync/SyncLine'
import { TimelinePane } from '../../features/timeline/TimelinePane'
import { useDialogs } from '../../state/dialogs/store'
import { focusTarget, restoreFocus, useFocusRequest } from '../../state/navigation/focus'
import { type Columns, useColumns, usePaneWidths } from '../../state/navigation/panes'
import { type Navigation, type Pane, useIsSearching, useNavigation } from '../../state/navigation/store'
import { useStartup } from '../../state/startup'
import { deferred } from '../../ui/controls/deferred'
import { Splitter } from './Splitter'
import { useLanguage } from '../../state/language'

const AttentionPane = deferred(async () => (await import('../../features/attention/AttentionPane')).AttentionPane)
const HighlightsPane = deferred(async () => (await import('../../features/highlights/HighlightsPane')).HighlightsPane)
const ArchiveBar = deferred(async () => (await import('./list-notices')).ArchiveBar)
const DeadLinksNotice = deferred(async () => (await import('./list-notices')).DeadLinksNotice)
const GapNotice = deferred(async () => (await import('./list-notices')).GapNotice)
const MovedNotice = deferred(async () => (await import('./list-notices')).MovedNotice)
const StandInNotice = deferred(async () => (await import('./list-notices')).StandInNotice)

function visiblePanes(columns: Columns, { pane, articleId, isArticleAlone }: Navigation): Pane[] {
  const isReading = articleId !== null
  if (isArticleAlone && columns > 1) return ['article']
  if (columns === 3) return ['sidebar', 'timeline', 'article']
  if (columns === 2) return isReading && pane !== 'sidebar' ? ['timeline', 'article'] : ['sidebar', 'timeline']
  return [pane === 'article' && !isReading ? 'timeline' : pane]
}

/** A hidden pane stays laid out, so that it keeps its scroll position. */
function Frame({ shown, ...rest }: ComponentProps<'div'> & { shown: boolean }): ReactNode {
  return <div className="pane" inert={!shown} {...rest} />
}

/** In a one-column window, the search field moves here and the moved-feed notice goes above the panes. */
function AboveList(): ReactNode {
  useLanguage()
  const isAlone = useColumns() === 1
  const isSearching = useIsSearching()
  return (
    <>
      {isAlone && (
        <div className="search-bar">
          <SearchField />
        </div>
      )}
      {isSearching && <SearchScope />}
      {!isAlone && <MovedNotice />}
      <StandInNotice />
      <GapNotice />
      <DeadLinksNotice />
    </>
  )
}

// Created once, so that dragging a splitter does not re-render the memoised panes.
const searchField = <SearchField />
const statusLine = (
  <>
    <SyncLine />
    <StatusLine />
  </>
)
const movedNotice = <MovedNotice />
const archiveBar = <ArchiveBar />
const aboveList = <AboveList />

export function Panes(): ReactNode {
  const columns = useColumns()
  const isReady = useStartup((startup) => startup.isReady)
  const widths = usePaneWidths()
  const isSearching = useIsSearching()
  const view = useNavigation(({ place, picked }) => picked.length === 0 && !isSearching && place.kind)
  const isAttention = view === 'attention'
  const visible = useNavigation((navigation) => visiblePanes(columns, navigation).join())
  const request = useFocusRequest((state) => state.request)
  const hasSidebar = visible.includes('sidebar')
  const hasTimeline = visible.includes('timeline')
  const hasArticle = visible.includes('article') && !isAttention

  useEffect(() => {
    // Slow work, such as saving a page, may ask for the focus after the user has opened a dialog and begun to type.
    if (request && !useDialogs.getState().current) focusTarget(request.target)
  }, [request])
  useEffect(restoreFocus, [visible, isAttention])

  const searchReach = { '--search-reach': `${widths.sidebar + widths.timeline}px` } as CSSProperties
  const sized = (width: number): CSSProperties => ({ flex: `0 1 ${width}px` })
  return (
    <>
      {columns === 1 && movedNotice}
      <div className="panes" data-columns={columns} style={searchReach}>
        <Frame shown={hasSidebar} style={hasTimeline ? sized(widths.sidebar) : undefined}>
          <Sidebar search={columns > 1 ? searchField : null} footer={isReady && statusLine} />
        </Frame>
        {hasSidebar && hasTimeline && <Splitter pane="sidebar" label={t('panes.resizeSidebar')} />}
        <Frame shown={hasTimeline} style={hasArticle ? sized(widths.timeline) : undefined}>
          {isAttention ? (
            <AttentionPane hasBack={!hasSidebar}>{columns > 1 && movedNotice}</AttentionPane>
          ) : view === 'highlighted' ? (
            <HighlightsPane hasBack={!hasSidebar}>{aboveList}</HighlightsPane>
          ) : (
            <TimelinePane hasBack={!hasSidebar} footer={archiveBar}>
              {aboveList}
            </TimelinePane>
          )}
        </Frame>
        {hasTimeline && hasArticle && <Splitter pane="timeline" label={t('panes.resizeTimeline')} />}
        <Frame shown={hasArticle} data-roomy>
          <ArticlePane hasBack={!hasTimeline} />
        </Frame>
      </div>
    </>
  )
}
