import type { ListOrder } from '../../../shared/contract'
import type { ArticleSummary } from '../../../shared/model'

type Listed = Pick<ArticleSummary, 'id' | 'publishedAt' | 'listedAt'>

export interface Listing<Row> {
  articles: Row[]
  /** How many rows at the top are up to date. The rows below them are left from an earlier load. */
  freshCount: number
}

interface Page<Row> {
  articles: Row[]
  isLast: boolean
}

/** Negative if `a` is listed before `b`, and zero if their dates do not decide the order. */
export const compareRows = (a: Listed, b: Listed, order: ListOrder): number =>
  ((a.listedAt ?? a.publishedAt) - (b.listedAt ?? b.publishedAt)) * { newest: -1, oldest: 1, relevance: 0 }[order]

/**
 * Merges the next page into the loaded rows. Within its date range the page replaces the old rows, except those for
 * which `stays` is true, such as an article that was just read in an unread list.
 */
export function mergePage<Row extends Listed>(
  shown: Listing<Row>,
  page: Page<Row>,
  order: ListOrder,
  stays: (row: Row) => boolean,
): Listing<Row> {
  const compare = (a: Row, b: Row): number => compareRows(a, b, order)
  const inPage = new Set(page.articles.map(({ id }) => id))
  const last = page.isLast ? undefined : page.articles.at(-1)
  const stale = shown.articles.slice(shown.freshCount)
  const lastKnown = stale.findLastIndex(({ id }) => inPage.has(id))

  // Many feeds give dates with no time, so ties are common. A kept row is put before its old neighbour, then sorted
  // stably.
  const keptBefore = new Map<number, Row[]>()
  const beyond: Row[] = []
  let kept: Row[] = []
  stale.forEach((row, index) => {
    if (inPage.has(row.id)) {
      keptBefore.set(row.id, kept)
      kept = []
    } else if (last && (compare(row, last) || index - lastKnown) > 0) beyond.push(row)
    else if (stays(row)) kept.push(row)
  })
  const covered = [...page.articles.flatMap((row) => [...(keptBefore.get(row.id) ?? []), row]), ...kept]
  const fresh = [
    ...shown.articles.slice(0, shown.freshCount).filter(({ id }) => !inPage.has(id)),
    ...covered.toSorted(compare),
  ]
  return { articles: [...fresh, ...beyond], freshCount: fresh.length }
}
