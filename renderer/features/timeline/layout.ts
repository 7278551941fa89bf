import type { ArticleId, ArticleSummary } from '../../../shared/model'
import { DAY, startOfDay } from '../../../shared/time'
import { firstIndex } from '../../ui/first-index'

export interface TimelineRow {
  /** An article's id, or a name for a heading. */
  key: number | string
  top: number
  height: number
  /** The article's index; for a heading, that of the first article under it. */
  index: number
  /** For a heading, the start of its day or year. */
  day: number | null
  /** The period of this heading, or of the heading above this article. */
  period: 'day' | 'year' | null
}

/**
 * Heights are fixed, so that offsets are known before rendering and nothing shifts while loading. The continuous height
 * is an estimate, used until a row has been measured.
 */
export const rowHeights = { results: 92, comfortable: 72, compact: 48, grid: 184, continuous: 120, day: 28 }

/** The top margin of a list that has no headings. */
const GAP_ABOVE = 8
/** Older posts are grouped by year, or a slow blog would have a heading for each. */
const DAYS_WITH_HEADINGS = 7

function periodOf(time: number, firstDay: number): { kind: 'day' | 'year'; from: number; to: number } {
  if (time >= firstDay) return { kind: 'day', from: startOfDay(time), to: new Date(time).setHours(24, 0, 0, 0) }
  const from = startOfDay(new Date(time).setMonth(0, 1))
  return { kind: 'year', from, to: Math.min(firstDay, new Date(from).setMonth(12)) }
}

interface Options {
  /** The current day; without it there are no headings. */
  today?: number | undefined
  columns?: number
  measured?: ReadonlyMap<ArticleId, number> | undefined
}

export function layOut(
  articles: readonly Pick<ArticleSummary, 'id' | 'publishedAt'>[],
  usualHeight: number,
  { today, columns = 1, measured }: Options = {},
): TimelineRow[] {
  const rows: TimelineRow[] = []
  const firstDay = today === undefined ? undefined : startOfDay(today - (DAYS_WITH_HEADINGS - 1.5) * DAY)
  let top = firstDay === undefined ? GAP_ABOVE : 0
  let period: ReturnType<typeof periodOf> | undefined
  articles.forEach(({ id, publishedAt }, index) => {
    if (firstDay !== undefined && (!period || publishedAt < period.from || publishedAt >= period.to)) {
      period = periodOf(publishedAt, firstDay)
      rows.push({ key: `day-${id}`, top, height: rowHeights.day, index, day: period.from, period: period.kind })
      top += rowHeights.day
    }
    const height = measured?.get(id) ?? usualHeight
    rows.push({ key: id, top, height, index, day: null, period: period?.kind ?? null })
    if ((index + 1) % columns === 0) top += height
  })
  return rows
}

export interface Line extends Pick<TimelineRow, 'key' | 'height'> {
  cells: TimelineRow[]
}

/** Groups the cells that share a line of the grid, since the virtualizer works in whole lines. */
export function linesOf(rows: TimelineRow[]): Line[] {
  const lines: Line[] = []
  for (const row of rows) {
    const cells = lines.at(-1)?.cells
    if (cells?.[0]?.top === row.top) cells.push(row)
    else lines.push({ key: row.key, height: row.height, cells: [row] })
  }
  return lines
}

const firstRow = (rows: TimelineRow[], isBelow: (row: TimelineRow) => boolean): number =>
  firstIndex(rows.length, (at) => isBelow(rows[at] as TimelineRow))

const articlesOf = (rows: TimelineRow[]): ArticleId[] =>
  rows.flatMap(({ key }) => (typeof key === 'number' ? [key] : []))

/** The articles of which at least half lies between these offsets. */
export function articlesBetween(rows: TimelineRow[], from: number, to: number): ArticleId[] {
  const start = firstRow(rows, ({ top, height }) => top + height / 2 >= from)
  const end = firstRow(rows, ({ top, height }) => top + height / 2 > to)
  return articlesOf(rows.slice(start, end))
}

/**
 * The articles that scrolled off the top. A jump, by End or the scroll bar, returns none, since those were not read.
 */
export function articlesPassed(rows: TimelineRow[], from: number, to: number, viewport: number): ArticleId[] {
  if (to - from > 2 * viewport) return []
  const start = firstRow(rows, ({ top, height }) => top + height > from)
  const end = firstRow(rows, ({ top, height }) => top + height > to || top >= from + viewport)
  return articlesOf(rows.slice(start, end))
}
