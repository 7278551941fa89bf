import './rows.css'
import './row-layouts.css'
import { ArrowDown, ArrowUp } from 'lucide-react'
import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react'
import type { ArticleSummary } from '../../../shared/model'
import { startOfDay } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { chooseThrough, chosenArticles, clearChoice, extendChoice, toggleChosen } from '../../state/articles/choosing'
import { useListStyle } from '../../state/articles/list-style'
import { openArticle } from '../../state/articles/marking'
import { MAX_RELOAD_DEPTH } from '../../state/articles/pages'
import { currentPages } from '../../state/articles/paging'
import { useTimeline } from '../../state/articles/timeline'
import { isFromKeyboard, openContextMenu } from '../../state/commands/context-menu'
import { keyName } from '../../state/commands/key-name'
import { runCommand } from '../../state/commands/run'
import { isMac } from '../../state/commands/keys'
import { currentTarget } from '../../state/commands/target'
import { focusPane, restoreFocus } from '../../state/navigation/focus'
import { useNavigation } from '../../state/navigation/store'
import { attempt } from '../../state/toasts'
import { useVirtualRows } from '../../ui/controls/use-virtual-rows'
import { dayName, useNow, yearName } from '../../ui/format/dates'
import { logicalKey } from '../../ui/controls/window-direction'
import { ArticleRow, rowId } from './ArticleRow'
import { ChoiceBar } from './ChoiceBar'
import { useMeasuredHeights } from './continuous'
import { layOut, linesOf, rowHeights, type TimelineRow } from './layout'
import { enterArticle, step } from './stepping'
import { useSteadyScroll } from './use-steady-scroll'

const MIN_CELL_WIDTH = 150

/** How many cells of a grid fit across the list. */
function useGridColumns(scroller: RefObject<HTMLElement | null>): number {
  const [columns, setColumns] = useState(2)
  useLayoutEffect(() => {
    const element = scroller.current
    if (!element) return undefined
    const observer = new ResizeObserver(() => setColumns(Math.max(1, Math.floor(element.offsetWidth / MIN_CELL_WIDTH))))
    observer.observe(element)
    return () => observer.disconnect()
  }, [scroller])
  return columns
}

const steps: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 8,
  PageUp: -8,
  Home: -Infinity,
  End: Infinity,
}

/** How many rows a key moves. In a grid, the Back arrow leaves the list only from the first column. */
function distanceOf(key: string, columns: number, column: number): number | undefined {
  if (columns > 1 && key === 'Forward') return 1
  if (key === 'Back' && column > 0) return -1
  const distance = steps[key]
  return distance && distance * columns
}

function handleKey(event: KeyboardEvent, columns: number, column: number): void {
  const key = logicalKey(event)
  const distance = distanceOf(key, columns, column)
  if (distance && event.shiftKey) extendChoice(distance)
  else if (distance) attempt(step(distance, 'timeline'))
  else if (keyName(event.nativeEvent, isMac()) === 'Mod+A') runCommand('selectAll')
  else if (key === 'Back') focusPane('sidebar')
  else if (key === 'Forward' || key === 'Enter') attempt(enterArticle())
  else if (key === 'Escape' && chosenArticles().length > 0) clearChoice()
  else if (key === 'Escape') useNavigation.setState({ search: '' })
  else return
  event.preventDefault()
}

function Heading({ day, row: { top, height, period } }: { day: number; row: TimelineRow }): ReactNode {
  return (
    <div className="day-heading" aria-hidden style={{ top, height }}>
      {useNow((now) => (period === 'year' ? yearName(day) : dayName(day, now)))}
    </div>
  )
}

const showArrivals = (): void => attempt(Promise.resolve(currentPages()?.showArrivals()).then(restoreFocus))

function ArrivalsButton({ lastVisible }: { lastVisible: number }): ReactNode {
  const count = useTimeline(({ arrivals }) => arrivals.length)
  const isAbove = useTimeline(({ arrivals: [first], arrangement }) => {
    const index = first === undefined ? -1 : arrangement.findIndex(({ id }) => id === first)
    // An article that is not loaded is further down, unless the list is scrolled too far for its top to be reloaded.
    return index < 0 ? lastVisible >= MAX_RELOAD_DEPTH : index < lastVisible
  })
  if (count === 0) return null
  return (
    <button className="arrivals button primary" onMouseDown={(event) => event.preventDefault()} onClick={showArrivals}>
      {isAbove ? <ArrowUp /> : <ArrowDown />}
      {t('timeline.arrivals', { count })}
    </button>
  )
}

export function ArticleList(): ReactNode {
  const { query, articles, arrangement, cursor, chosen } = useTimeline()
  const articleId = useNavigation((navigation) => navigation.linkedFrom ?? navigation.articleId)
  const scroller = useRef<HTMLDivElement>(null)
  const style = useListStyle()
  // Search results need their excerpt lines to show what matched.
  const layout = query?.scope.search ? 'results' : style.layout
  const fitting = useGridColumns(scroller)
  const columns = layout === 'grid' ? fitting : 1
  const currentDay = useNow(startOfDay)
  const today =
    query?.order === 'relevance' || query?.scope.view === 'later' || layout === 'grid' ? undefined : currentDay
  const [heights, measure] = useMeasuredHeights()
  const measured = layout === 'continuous' ? heights : undefined
  const rows = useMemo(
    () => layOut(arrangement, rowHeights[layout], { today, columns, measured }),
    [arrangement, layout, today, columns, measured],
  )
  const lines = useMemo(() => linesOf(rows), [rows])
  const active = useMemo(() => [...chosen].at(-1) ?? articleId, [chosen, articleId])
  const activeLine = useMemo(
    () => lines.findIndex(({ cells }) => cells.some(({ key }) => key === active)),
    [lines, active],
  )
  const activeColumn = lines[activeLine]?.cells.findIndex(({ key }) => key === active) ?? 0
  const activeId = active !== null && activeLine >= 0 ? rowId(active) : undefined

  const virtualizer = useVirtualRows(scroller, lines, activeLine)
  const onScroll = useSteadyScroll(scroller, rows, query)
  const visibleRows = virtualizer.getVirtualItems().flatMap(({ index }) => lines[index]?.cells ?? [])
  const lastVisible = lines[virtualizer.range?.endIndex ?? 0]?.cells.at(-1)?.index ?? 0

  useEffect(() => currentPages()?.setLastVisibleRow(lastVisible), [lastVisible])
  // In the continuous view, a row may turn out to be taller than the room that was made for it.
  const isActiveMeasured = active !== null && measured?.has(active)
  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' })
    // oxlint-disable-next-line react/exhaustive-effect-dependencies -- scrolls again once the row is measured
  }, [activeId, isActiveMeasured])

  const articleAt = ({ target }: MouseEvent): ArticleSummary | undefined => {
    const row = target instanceof Element ? target.closest('[role=option]') : null
    return articles[Number(row?.ariaPosInSet) - 1]
  }
  const click = (event: MouseEvent): void => {
    const article = articleAt(event)
    if (!article) return
    if (event.shiftKey) return chooseThrough(article.id)
    if (event.ctrlKey || event.metaKey) return toggleChosen(article.id)
    clearChoice()
    openArticle(article, 'article')
  }
  const showMenu = (event: MouseEvent): void => {
    const article = isFromKeyboard(event) ? articles.find(({ id }) => id === active) : articleAt(event)
    if (!article) return
    if (chosen.has(article.id)) openContextMenu(event, rowId(article.id), 'articles', currentTarget())
    else openContextMenu(event, rowId(article.id), 'article', { places: [], article })
  }

  return (
    <div className="list-frame">
      <ArrivalsButton lastVisible={lastVisible} />
      <div
        ref={scroller}
        className="article-list"
        role="listbox"
        tabIndex={0}
        aria-label={t('timeline.label')}
        aria-activedescendant={activeId}
        aria-multiselectable
        data-layout={layout}
        data-focus-target="timeline"
        onScroll={onScroll}
        onClick={click}
        onContextMenu={showMenu}
        onKeyDown={(event) => handleKey(event, columns, activeColumn)}
      >
        <div
          className="article-rows"
          style={{ height: virtualizer.getTotalSize(), '--columns': columns } as CSSProperties}
        >
          {visibleRows.map((row) => {
            const article = articles[row.index]
            if (!article) return null
            if (row.day !== null) return <Heading key={row.key} day={row.day} row={row} />
            return (
              <ArticleRow
                key={row.key}
                article={article}
                top={row.top}
                height={row.height}
                column={row.index % columns}
                position={row.index + 1}
                total={cursor ? -1 : articles.length}
                selected={chosen.size > 0 ? chosen.has(article.id) : article.id === articleId}
                layout={layout}
                measure={measured && measure}
                period={row.period}
                showsFeedName={query?.scope.feedId === undefined}
              />
            )
          })}
        </div>
      </div>
      <ChoiceBar />
    </div>
  )
}
