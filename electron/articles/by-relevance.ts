import type { ArticleId } from '../../shared/model'
import { t } from '../../shared/translate'
import { Refusal } from '../runtime/refusal'
import type { Listed, Selection } from '../storage/articles/timeline'
import type { Stores } from '../storage/stores'
import { searchWithin } from './search'

/** Scoring costs far more than matching, so only this many of the newest matches are scored. The rest follow by date. */
const MAX_SCORED = 20_000

interface Ranked {
  id: ArticleId
  score: number
}

/**
 * Rows can appear or vanish between two pages, as in an unread list, so the cursor holds a score and an id, not an
 * offset.
 */
function startOf(cursor: string, ranked: Ranked[]): number {
  const [, score, id] = /^([\d.e+-]+)@(\d+)@\d+$/.exec(cursor) ?? []
  if (!id) throw new Refusal(t('library.badCursor'))
  const last = ranked.findIndex((each) => each.id === Number(id))
  if (last >= 0) return last + 1
  const next = ranked.findIndex((each) => each.score <= Number(score))
  return next >= 0 ? next : ranked.length
}

/** A page of search results, sorted by score and then newest first. */
export async function pageByRelevance(
  stores: Stores,
  selection: Selection,
  { search, limit, cursor }: { search: string; limit: number; cursor: string | null | undefined },
): Promise<{ listed: Listed[]; cursor: string | undefined }> {
  const { articles, textStore } = stores
  const found = await searchWithin(stores, selection, search)
  const alreadyListed = Number(cursor?.split('@')[2]) || 0
  const ids = await articles.reads.firstIds(found, 'newest', Math.max(MAX_SCORED, alreadyListed) + 2 * limit + 1)
  const scores = await textStore.reads.scores(search, ids.slice(0, MAX_SCORED))
  const ranked = ids.map((id, at) => ({ id, score: scores[at] ?? 0 })).toSorted((a, b) => b.score - a.score)
  const start = cursor ? startOf(cursor, ranked) : 0
  const page = ranked.slice(start, start + limit)
  const among = Uint32Array.from(page, ({ id }) => id).sort()
  const rows = new Map((await articles.reads.page({ among }, 'newest', limit)).listed.map((row) => [row.id, row]))
  const last = start + limit < ranked.length ? page.at(-1) : undefined
  return {
    listed: page.flatMap(({ id }) => rows.get(id) ?? []),
    cursor: last && `${last.score}@${last.id}@${start + limit}`,
  }
}
