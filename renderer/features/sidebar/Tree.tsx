import {
  type CSSProperties,
  type MouseEvent,
  type ReactNode,
  type SyntheticEvent,
  useEffect,
  useMemo,
  useRef,
} from 'react'
import { t } from '../../../shared/translate'
import { isFromKeyboard, openContextMenu } from '../../state/commands/context-menu'
import { setExpanded, expandFoldersAround } from '../../state/library/collapsed'
import { isItem, placeKey } from '../../state/navigation/place'
import { goTo, useNavigation } from '../../state/navigation/store'
import { useVirtualRows } from '../../ui/controls/use-virtual-rows'
import { FeedsButtons, showFeedsMenu } from './FeedsButtons'
import { FEEDS_HEADING, isPlaceRow, type PlaceRow } from './rows'
import { handleTreeKey, pickThrough, togglePicked } from './selection'
import { TreeRow } from './TreeRow'
import { placesForRow, useDragging } from './use-dragging'
import { useRows } from './use-rows'
import { useRemovedRowIndex } from './use-removed-row-index'

export function Tree(): ReactNode {
  const place = useNavigation((navigation) => navigation.place)
  const picked = useNavigation((navigation) => navigation.picked)

  const selection = useMemo(() => (picked.length > 0 ? picked : [place]), [picked, place])
  const rows = useRows(selection)
  const placeRows = useMemo(() => rows.filter(isPlaceRow), [rows])
  const selected = useMemo(() => new Set(selection.map(placeKey)), [selection])
  const activeKey = placeKey(picked.at(-1) ?? place)
  const activeIndex = useMemo(() => rows.findIndex(({ key }) => key === activeKey), [rows, activeKey])
  const hasActive = activeIndex >= 0

  const scroller = useRef<HTMLDivElement>(null)
  const virtualizer = useVirtualRows(scroller, rows, activeIndex)

  // Expands folders only on navigation, so that collapsed folders stay collapsed after a restart.
  useEffect(
    () => useNavigation.subscribe((now, before) => now.place !== before.place && expandFoldersAround(now.place)),
    [],
  )
  const removedIndex = useRemovedRowIndex(placeRows, activeKey)
  useEffect(() => {
    if (hasActive && removedIndex.current === null)
      document.getElementById(activeKey)?.scrollIntoView({ block: 'nearest' })
  }, [activeKey, hasActive, removedIndex])

  const rowAt = ({ target }: SyntheticEvent): PlaceRow | undefined => {
    const key = target instanceof Element && target.closest('[role=treeitem]')?.id
    return placeRows.find((row) => row.key === key)
  }
  const { destination, handlers } = useDragging(rowAt)

  const click = (event: MouseEvent): void => {
    const row = rowAt(event)
    if (!row) return
    const onDisclosure = event.target instanceof Element && event.target.closest('.disclosure')
    if (row.place.kind === 'folder' && (onDisclosure || event.detail === 2)) setExpanded(row.place.id, !row.expanded)
    else if (event.shiftKey) pickThrough(placeRows, row)
    else if (event.ctrlKey || event.metaKey) togglePicked(row.place)
    else goTo(row.place)
  }
  const showMenu = (event: MouseEvent): void => {
    const row = isFromKeyboard(event) ? placeRows.find(({ key }) => key === activeKey) : rowAt(event)
    if (!row || !isItem(row.place)) return showFeedsMenu(event)
    openContextMenu(event, row.key, row.place.kind, { places: placesForRow(row.place), article: null })
  }

  const drawRow = (row: PlaceRow, top: number): ReactNode => (
    <TreeRow
      key={row.key}
      row={row}
      top={top}
      selected={selected.has(row.key)}
      active={row.key === activeKey}
      isDestination={row.place.kind === 'folder' && row.place.id === destination}
    />
  )
  const views = useMemo(() => placeRows.filter((row) => !isItem(row.place)), [placeRows])
  const viewsHeight = views.reduce((sum, { height }) => sum + height, 0)
  const items = virtualizer.getVirtualItems().filter(({ index }) => index >= views.length)
  return (
    <>
      <div
        ref={scroller}
        className="tree"
        role="tree"
        tabIndex={0}
        aria-label={t('sidebar.label')}
        aria-multiselectable
        aria-activedescendant={hasActive ? activeKey : undefined}
        data-focus-target="sidebar"
        data-destination={destination === null || undefined}
        onClick={click}
        onContextMenu={showMenu}
        onKeyDown={(event) =>
          handleTreeKey(event, placeRows, activeKey, removedIndex.current) && event.preventDefault()
        }
        style={{ '--views': `${viewsHeight}px` } as CSSProperties}
        {...handlers}
      >
        <div className="tree-views">{views.map((row, index) => drawRow(row, index * row.height))}</div>
        <div className="tree-rows" style={{ height: virtualizer.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const row = rows[index]
            if (!row) return null
            return isPlaceRow(row) ? (
              drawRow(row, start)
            ) : (
              <div
                key={row.key}
                data-heading={row.key}
                className="tree-heading"
                aria-hidden
                style={{ top: start, height: row.height }}
              >
                {row.heading}
              </div>
            )
          })}
        </div>
      </div>
      {items.some(({ key }) => key === FEEDS_HEADING) && <FeedsButtons />}
    </>
  )
}
