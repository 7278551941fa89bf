import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { ArticleId } from '../../../shared/model'
import { useNavigation } from '../navigation/store'
import type { Pages } from './pages'
import { useTimeline } from './timeline'

/**
 * What the user has seen of the current list. It is stored so that new articles stay new after a search or a restart.
 */
interface LastList {
  scope: string
  seen: number
  /** The ids in `Pages.displayed`. */
  sighted: ArticleId[]
  hasArrivals: boolean
}

/** Dropping older ids is harmless: those rows count as new again. */
const MAX_DISPLAYED = 1000

export const useLastList = create<LastList>()(
  persist((): LastList => ({ scope: '', seen: 0, sighted: [], hasArrivals: false }), { name: 'last-list' }),
)

export function rememberList(pages: Pages | null): void {
  if (!pages?.isShown || useNavigation.getState().search.trim()) return
  const { seen, arrivals } = useTimeline.getState()
  const sighted = [...pages.displayed].slice(-MAX_DISPLAYED)
  useLastList.setState({ scope: JSON.stringify(pages.query.scope), seen, sighted, hasArrivals: arrivals.length > 0 })
}

/** Makes a newly opened list treat everything that arrived since `last` as new. */
export function resumeList(pages: Pages, last: LastList): void {
  if (!pages.isShown || last.scope !== JSON.stringify(pages.query.scope)) return
  // After a restore, the library may be older than what was seen.
  if (last.seen >= useTimeline.getState().seen) return
  for (const id of last.sighted) pages.displayed.add(id)
  useTimeline.setState({ seen: last.seen })
  pages.reloadSoon()
}

const MAX_UNFINISHED = 10

/**
 * The articles left half read in the current list. Their rows survive a restart, although they are marked read, so that
 * the user finds them in the same place.
 */
export const useUnfinished = create<{ ids: ArticleId[] }>()(
  persist(() => ({ ids: [] as ArticleId[] }), { name: 'unfinished' }),
)

export function setUnfinished(id: ArticleId, isUnfinished: boolean): void {
  const others = useUnfinished.getState().ids.filter((other) => other !== id)
  useUnfinished.setState({ ids: isUnfinished ? [...others, id].slice(-MAX_UNFINISHED) : others })
}
