import './feed-table.css'
import { ArrowDown, ArrowUp } from 'lucide-react'
import { Fragment, type ReactNode, useMemo, useRef, useState } from 'react'
import type { FeedFigures } from '../../../shared/housekeeping'
import type { FeedId } from '../../../shared/model'
import { number, t } from '../../../shared/translate'
import { markPlacesRead } from '../../state/articles/marking'
import { DialogFrame } from '../../state/dialogs/DialogFrame'
import { MoveOrRemoveButtons } from '../../state/dialogs/MoveOrRemoveButtons'
import { FeedIcon } from '../../state/library/FeedIcon'
import { compareNames } from '../../state/library/outline'
import { areQuiet, toggleQuiet } from '../../state/library/quiet'
import { useLibrary } from '../../state/library/store'
import type { Item } from '../../state/navigation/place'
import { reader } from '../../state/reader'
import { attempt } from '../../state/toasts'
import { useReply } from '../../state/use-reply'
import { Problem } from '../../ui/controls/Form'
import { useVirtualRows } from '../../ui/controls/use-virtual-rows'
import { fileSize, percent } from '../../ui/format/amounts'
import { shortDate } from '../../ui/format/dates'

const FORMATS = {
  postsAWeek: (posts: number): string => number(Math.round(posts * 10) / 10),
  shareRead: percent,
  lastPostAt: (time: number): string => shortDate(time),
  bytes: fileSize,
}
const FIGURES = ['postsAWeek', 'shareRead', 'lastPostAt', 'bytes'] as const
type Column = 'title' | (typeof FIGURES)[number]
type Row = FeedFigures & { title: string; key: FeedId; height: number }
type Sort = { column: Column; sign: number }

const ROW_HEIGHT = 32

const compareBy = (column: Column, a: Row, b: Row): number =>
  column === 'title' ? compareNames(a.title, b.title) : (a[column] ?? -1) - (b[column] ?? -1)

const listQuickly = (): Promise<FeedFigures[]> => reader.listFeedFigures({ withSpace: false })
const listWithSpace = (): Promise<FeedFigures[]> => reader.listFeedFigures({ withSpace: true })

interface TableProps {
  rows: Row[]
  sort: Sort
  onSort: (column: Column) => void
  ticked: ReadonlySet<FeedId>
  onTick: (ticked: ReadonlySet<FeedId>) => void
}

/** Fills the space of the rows that are not rendered. */
const Spacer = ({ height }: { height: number }): ReactNode => height > 0 && <tr aria-hidden style={{ height }} />

function Table({ rows, sort, onSort, ticked, onTick }: TableProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null)
  const [focused, setFocused] = useState<FeedId>()
  const virtualizer = useVirtualRows(
    scroller,
    rows,
    rows.findIndex(({ feedId }) => feedId === focused),
  )
  const drawn = virtualizer.getVirtualItems()
  const [Arrow, direction] = sort.sign > 0 ? ([ArrowUp, 'ascending'] as const) : ([ArrowDown, 'descending'] as const)
  return (
    <div ref={scroller} className="feed-table-scroller">
      <table className="feed-table" aria-rowcount={rows.length + 1}>
        <thead>
          <tr aria-rowindex={1}>
            {(['title', ...FIGURES] as const).map((column) => (
              <th key={column} scope="col" aria-sort={column === sort.column ? direction : undefined}>
                <button onClick={() => onSort(column)}>
                  {t(`feedTable.columns.${column}`)}
                  {column === sort.column && <Arrow />}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {drawn.map(({ index, start }, at) => {
            const row = rows[index]
            if (!row) return null
            return (
              <Fragment key={row.feedId}>
                <Spacer height={start - (drawn[at - 1]?.end ?? 0)} />
                <tr aria-rowindex={index + 2}>
                  <th scope="row">
                    <label>
                      <input
                        type="checkbox"
                        checked={ticked.has(row.feedId)}
                        onFocus={() => setFocused(row.feedId)}
                        onChange={() => onTick(ticked.symmetricDifference(new Set([row.feedId])))}
                      />
                      <FeedIcon feedId={row.feedId} title={row.title} />
                      <bdi className="one-line">{row.title}</bdi>
                    </label>
                  </th>
                  {FIGURES.map((column) => (
                    <td key={column}>{row[column] === null ? '–' : FORMATS[column](row[column])}</td>
                  ))}
                </tr>
              </Fragment>
            )
          })}
          <Spacer height={virtualizer.getTotalSize() - (drawn.at(-1)?.end ?? 0)} />
        </tbody>
      </table>
    </div>
  )
}

export function FeedTable(): ReactNode {
  const feeds = useLibrary((library) => library.feeds)
  const [quick, whole] = [useReply(listQuickly), useReply(listWithSpace)]
  const [sort, setSort] = useState<Sort>({ column: 'postsAWeek', sign: -1 })
  const [ticked, setTicked] = useState<ReadonlySet<FeedId>>(new Set())
  const figures = whole.value ?? quick.value
  const rows = useMemo(
    () =>
      (figures ?? [])
        .flatMap((each): Row[] => {
          const feed = feeds.get(each.feedId)
          return feed ? [{ ...each, title: feed.title, key: feed.id, height: ROW_HEIGHT }] : []
        })
        .toSorted((a, b) => sort.sign * compareBy(sort.column, a, b) || compareBy('title', a, b)),
    [figures, feeds, sort],
  )
  const places = rows.filter(({ feedId }) => ticked.has(feedId)).map(({ feedId: id }): Item => ({ kind: 'feed', id }))
  const none = places.length === 0
  const sortBy = (column: Column): void => {
    const atFirst = column === 'title' ? 1 : -1
    setSort({ column, sign: column === sort.column ? -sort.sign : atFirst })
  }
  return (
    <DialogFrame title={t('feedTable.title')} size="wide">
      <div className="feed-table-actions buttons">
        <label>
          <input
            type="checkbox"
            aria-label={t('attention.selectAll')}
            checked={!none && places.length === rows.length}
            onChange={({ target }) => setTicked(new Set(target.checked ? feeds.keys() : []))}
          />
          {none ? t('attention.selectAll') : t('attention.selected', { count: places.length })}
        </label>
        <button className="button" disabled={none} onClick={() => attempt(markPlacesRead(places))}>
          {t('command.markAllRead')}
        </button>
        <button className="button" disabled={none} onClick={() => attempt(toggleQuiet(places))}>
          {areQuiet(places) ? t('quiet.end') : t('command.toggleQuiet')}
        </button>
        <MoveOrRemoveButtons places={places} />
      </div>
      <Problem>{quick.problem ?? whole.problem}</Problem>
      <Table rows={rows} sort={sort} onSort={sortBy} ticked={ticked} onTick={setTicked} />
      <p className="hint">{t('feedTable.hint')}</p>
    </DialogFrame>
  )
}
