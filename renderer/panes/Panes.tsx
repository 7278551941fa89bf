import './panes.css'
import { type ComponentProps, type CSSProperties, type ReactNode, useEffect } from 'react'
import { panes as text } from '../../shared/strings/window'
import { ArticlePane } from '../article/ArticlePane'
import { AttentionPane } from '../attention/AttentionPane'
import { MovedNotice } from '../moves/MovedNotice'
import { type Pane, useIsSearching, useNavigation } from '../navigation/store'
import { Sidebar } from '../sidebar/Sidebar'
import { TimelinePane } from '../timeline/TimelinePane'
import { focusTarget, restoreFocus, useFocusRequest } from './focus'
import { Splitter } from './Splitter'
import { type Columns, useColumns, usePaneWidths } from './store'

function panesInSight(columns: Columns, pane: Pane, isReading: boolean): Pane[] {
  if (columns === 3) return ['sidebar', 'timeline', 'article']
  if (columns === 2) return isReading && pane !== 'sidebar' ? ['timeline', 'article'] : ['sidebar', 'timeline']
  return [pane === 'article' && !isReading ? 'timeline' : pane]
}

/** A folded pane stays laid out, out of sight, so that it keeps its scroll position. */
function Frame({ shown, ...rest }: ComponentProps<'div'> & { shown: boolean }): ReactNode {
  return <div className="pane" inert={!shown} {...rest} />
}

export function Panes(): ReactNode {
  const columns = useColumns()
  const widths = usePaneWidths()
  const isSearching = useIsSearching()
  const isAttention = useNavigation(({ place }) => place.kind === 'attention') && !isSearching
  const sight = useNavigation(({ pane, articleId }) => panesInSight(columns, pane, articleId !== null).join())
  const request = useFocusRequest((state) => state.request)
  const hasSidebar = sight.includes('sidebar')
  const hasTimeline = sight.includes('timeline')
  const hasArticle = sight.includes('article') && !isAttention

  useEffect(() => {
    if (request) focusTarget(request.target)
  }, [request])
  useEffect(restoreFocus, [sight, isAttention])

  const sized = (width: number): CSSProperties => ({ flex: `0 1 ${width}px` })
  return (
    <>
      {columns === 1 && <MovedNotice />}
      <div className="panes" data-columns={columns}>
        <Frame shown={hasSidebar} style={hasTimeline ? sized(widths.sidebar) : undefined}>
          <Sidebar hasSearch={columns > 1} />
        </Frame>
        {hasSidebar && hasTimeline && <Splitter pane="sidebar" label={text.resizeSidebar} />}
        <Frame shown={hasTimeline} style={hasArticle ? sized(widths.timeline) : undefined}>
          {isAttention ? (
            <AttentionPane hasBack={!hasSidebar} isAlone={columns === 1} />
          ) : (
            <TimelinePane hasBack={!hasSidebar} isAlone={columns === 1} />
          )}
        </Frame>
        {hasTimeline && hasArticle && <Splitter pane="timeline" label={text.resizeTimeline} />}
        <Frame shown={hasArticle} data-roomy>
          <ArticlePane hasBack={!hasTimeline} />
        </Frame>
      </div>
    </>
  )
}
