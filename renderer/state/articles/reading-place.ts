import type { Article, ArticleId } from '../../../shared/model'
import type { ReadingPlace } from '../../../shared/reading'
import { t } from '../../../shared/translate'
import { useNavigation } from '../navigation/store'
import { reader } from '../reader'
import { offerUndo } from '../toasts'
import { markOpenArticle } from './open-article'
import { currentPages } from './paging'
import { markRows } from './timeline'
import { setUnfinished } from './last-list'

/** A place is saved once scrolling has paused this long. */
const SAVE_DELAY_MS = 400

/** The places set since the window opened. An article may be reopened before its place has been stored. */
const latest = new Map<ArticleId, ReadingPlace | null>()
let unsaved: { id: ArticleId; place: ReadingPlace | null; timer: ReturnType<typeof setTimeout> } | null = null

export const placeIn = ({ id, place }: Pick<Article, 'id' | 'place'>): ReadingPlace | null =>
  latest.has(id) ? (latest.get(id) ?? null) : place

async function store(id: ArticleId, place: ReadingPlace | null): Promise<void> {
  latest.set(id, place)
  const marks = { ids: [id], progress: place?.progress ?? null }
  const isListed = markRows(marks) > 0
  markOpenArticle(marks)
  setUnfinished(id, isListed && marks.progress !== null && !useNavigation.getState().isFromSearch)
  await reader.setReadingPlace({ id, place })
  if (!isListed && currentPages()?.query.scope.view === 'halfRead') currentPages()?.reloadSoon()
}

export function savePlaceNow(): void {
  if (!unsaved) return
  const { id, place, timer } = unsaved
  unsaved = null
  clearTimeout(timer)
  // A banner already reports storage problems, so a toast at every scroll would not help.
  store(id, place).catch(() => {})
}

export function savePlace(id: ArticleId, place: ReadingPlace | null): void {
  if (unsaved?.id === id) clearTimeout(unsaved.timer)
  else savePlaceNow()
  unsaved = { id, place, timer: setTimeout(savePlaceNow, SAVE_DELAY_MS) }
}

/** Takes an article out of Half read. It then opens at its top. */
export async function forgetPlace(id: ArticleId): Promise<void> {
  savePlaceNow()
  const place = placeIn(await reader.getArticle({ id }))
  await store(id, null)
  offerUndo(t('article.placeForgotten'), () => store(id, place))
}
