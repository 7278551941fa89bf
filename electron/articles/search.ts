import type { Article, FeedId } from '../../shared/model'
import { readableHost } from '../../shared/readable-host'
import { limits } from '../../shared/limits'
import { type Filter, parseSearch } from '../../shared/search'
import { collapseSpace } from '../../shared/text-rules'
import { hostOf } from '../http/addresses'
import { Refusal } from '../runtime/refusal'
import { termsToMark, termsToMarkInTitle } from '../storage/text-store/query'
import { matchesIn } from '../storage/text-store/snippet'
import type { Order, Selection } from '../storage/articles/timeline'
import type { Catalogue } from '../storage/catalogue/catalogue'
import { titleOf } from '../storage/catalogue/feeds'
import { flagsOf } from '../storage/sqlite/connection'
import type { Stores } from '../storage/stores'
import { foldText } from '../../shared/fold'
import { wordsOf } from '../text/words'
import { notedWith, searchNotes } from './highlights/search-notes'
import { findTagInSearch } from './tags'

/** The feeds with exactly this name, or else those whose name or host has a word that starts with it. */
export function feedsNamed({ feeds }: Catalogue, typed: string): FeedId[] {
  const spaced = (text: string): string => ` ${wordsOf(text).join(' ') || foldText(text)}`
  const wanted = spaced(typed)
  const exact = feeds.all().filter((feed) => spaced(titleOf(feed)) === wanted)
  const alike = (): typeof exact =>
    feeds
      .all()
      .filter((feed) =>
        [titleOf(feed), readableHost(hostOf(feed.homepage))].some((name) => spaced(name).includes(wanted)),
      )
  return (exact.length > 0 ? exact : alike()).map(({ id }) => id)
}

/** No tag has this id. */
const NO_TAG = 0
const NOT_MARKED = { later: 'notLater', saved: 'unsaved' } as const

/**
 * Narrows a selection by a search's operators, except `author:` and `title:`, which the index handles. Several `feed:`
 * values are ORed.
 */
function withFilters(catalogue: Catalogue, given: Selection, filters: Filter[]): Selection {
  const selection = { ...given }
  let named: FeedId[] | undefined
  for (const { operator, value, not } of filters) {
    if (operator === 'feed') {
      if (not) selection.withoutFeedIds = [...(selection.withoutFeedIds ?? []), ...feedsNamed(catalogue, value)]
      else named = [...(named ?? []), ...feedsNamed(catalogue, value)]
    } else if (operator === 'tag') {
      const list = not ? 'withoutTagIds' : 'tagIds'
      selection[list] = [...(selection[list] ?? []), findTagInSearch(catalogue, value)?.id ?? NO_TAG]
    } else if (operator === 'is') {
      if (value === 'starred') selection[not ? 'unstarred' : 'starred'] = true
      else if (value === 'highlighted') selection[not ? 'unhighlighted' : 'highlighted'] = true
      else if (value === 'later' || value === 'saved') selection[not ? NOT_MARKED[value] : value] = true
      else selection[(value === 'unread') === not ? 'read' : 'unread'] = true
    } else if (operator === 'before' || operator === 'after') {
      if ((operator === 'before') === not) selection.since = Math.max(selection.since ?? value, value)
      else selection.until = Math.min(selection.until ?? value, value)
    }
  }
  if (named) selection.feedIds = [...new Set(named)].filter((id) => given.feedIds?.includes(id) ?? true)
  return selection
}

/**
 * For a common word, scanning the next articles is faster than the index. This many are scanned for each result wanted.
 */
const CANDIDATES_PER_RESULT = 16

interface Page {
  order: Order
  count: number
}

function intersect(ids: Uint32Array, others: Uint32Array | undefined): Uint32Array {
  const flags = others && flagsOf(others)
  return flags ? ids.filter((id) => flags[id] === 1) : ids
}

/** Merges a few ids, usually none, into a list of up to a million. The result is ascending, and may have duplicates. */
function mergeIds(ids: Uint32Array, few: ArrayLike<number> = []): Uint32Array {
  if (few.length === 0) return ids
  const all = new Uint32Array(ids.length + few.length)
  all.set(ids)
  all.set(few, ids.length)
  return all.sort()
}

/** Applies every part of a search except its `OR` groups. */
async function searchRequired(stores: Stores, given: Selection, search: string, page?: Page): Promise<Selection> {
  const { catalogue, articles, textStore } = stores
  const { text, without, filters, alternatives } = parseSearch(search)
  const selection = withFilters(catalogue, given, filters)
  if (without.length > 0)
    selection.except = mergeIds(given.except ?? new Uint32Array(), await notedWith(stores, without))
  const indexed = filters.filter(({ operator }) => operator === 'author' || operator === 'title')
  const isJustOperators = filters.length + without.length + alternatives.length > 0 && wordsOf(text).length === 0
  if (isJustOperators && indexed.every(({ not }) => not)) {
    return without.length + indexed.length > 0
      ? { ...selection, except: mergeIds(await textStore.reads.ruledOut(search), selection.except) }
      : selection
  }
  const candidates = page && (await articles.reads.firstIds(selection, page.order, page.count * CANDIDATES_PER_RESULT))
  const [inTexts, inNotes] = await Promise.all([
    textStore.reads.search(search, candidates && { candidates, count: page.count }),
    searchNotes(stores, search),
  ])
  return { ...selection, among: intersect(mergeIds(inTexts, inNotes), given.among) }
}

/** Narrows a selection to what any of the searches finds. */
async function searchAny(stores: Stores, given: Selection, searches: string[], page?: Page): Promise<Selection> {
  const { reads } = stores.articles
  const found = await Promise.all(
    searches.map(async (search) => {
      const selection = await searchRequired(stores, given, search, page)
      return page ? reads.firstIds(selection, page.order, page.count) : reads.selectIds(selection)
    }),
  )
  return { ...given, among: Uint32Array.from(new Set(found.flatMap((ids) => Array.from(ids)))).sort() }
}

const hasTooManyWords = (search: string): boolean => wordsOf(search).length > limits.searchWords

export function requireWithinLimits(search: string): void {
  const { alternatives, filters, without } = parseSearch(search)
  if (alternatives.flat().length + filters.length + without.length > limits.searchParts)
    throw new Refusal({ id: 'search.tooManyParts', values: { limit: limits.searchParts } })
  if (hasTooManyWords(search)) throw new Refusal({ id: 'search.tooManyWords', values: { limit: limits.searchWords } })
}

/** Narrows a selection to a search's matches. With `page`, it may stop once it has enough for that page. */
export async function searchWithin(stores: Stores, given: Selection, search: string, page?: Page): Promise<Selection> {
  requireWithinLimits(search)
  const { alternatives } = parseSearch(search)
  // Only the last step may stop at a page, since each narrows what the one before has found.
  const pageAfter = (step: number): Page | undefined => (step === alternatives.length ? page : undefined)
  let selection = await searchRequired(stores, given, search, pageAfter(0))
  for (const [at, group] of alternatives.entries())
    selection = await searchAny(stores, selection, group, pageAfter(at + 1))
  return selection
}

/** Where a search's words are in an article's title and in its plain text. */
export async function hitsIn(title: string, html: string, search: string): Promise<NonNullable<Article['hits']>> {
  if (hasTooManyWords(search)) return { search, spans: [], inTitle: [] }
  const { plainTextOf } = await import('../../shared/plain-text')
  return {
    search,
    spans: matchesIn(plainTextOf(html), termsToMark(search)).slice(0, limits.marksInArticle),
    inTitle: matchesIn(collapseSpace(title), termsToMarkInTitle(search)),
  }
}
