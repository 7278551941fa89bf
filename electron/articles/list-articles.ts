import type { ListOrder, Request, Scope } from '../../shared/contract'
import { pictureAddress } from '../../shared/local-addresses'
import {
  type Article,
  type ArticleId,
  type ArticlePage,
  type ArticleSummary,
  type Enclosure,
  NO_FEED,
  type PlayableEnclosure,
} from '../../shared/model'
import { startOfDay } from '../../shared/time'
import { t, withoutIsolates } from '../../shared/translate'
import type { Clock } from '../runtime/clock'
import type { Log } from '../runtime/log'
import { Refusal } from '../runtime/refusal'
import type { Preview, StoredText } from '../storage/text-store/model'
import { type Listed, type Order, type Position, type Selection, timeIn } from '../storage/articles/timeline'
import type { Catalogue } from '../storage/catalogue/catalogue'
import { titleOf } from '../storage/catalogue/feeds'
import { feedsInFolder, quietFeeds } from '../storage/catalogue/folders'
import type { Stores } from '../storage/stores'
import { pageByRelevance } from './by-relevance'
import { hitsIn, searchWithin } from './search'
import { noteSnippets } from './highlights/search-notes'
import { ADDED } from '../../shared/text-rules'
import type { Label } from '../markup/model'

export interface ListNeeds extends Stores {
  clock: Clock
  log: Log
}

export function selectionOf(
  { catalogue, clock }: Pick<ListNeeds, 'catalogue' | 'clock'>,
  scope: Omit<Scope, 'search'>,
): Selection {
  const { feedId, folderId, view, unreadOnly } = scope
  const inFolder = folderId === undefined ? undefined : feedsInFolder(catalogue, folderId)
  // Tags and feeds that are selected together list the articles of either.
  const [feedIds, orFeedIds] = scope.anyTagIds ? [undefined, scope.feedIds] : [scope.feedIds, undefined]
  const choices = [feedId === undefined ? undefined : [feedId], feedIds, inFolder].filter((ids) => ids !== undefined)
  return {
    feedIds:
      choices.length === 0 ? undefined : [...choices.map((ids) => new Set(ids)).reduce((a, b) => a.intersection(b))],
    tagIds: scope.tagId === undefined ? undefined : [scope.tagId],
    anyTagIds: scope.anyTagIds,
    orFeedIds,
    unread: view === 'unread' || unreadOnly === true,
    starred: view === 'starred',
    saved: view === 'saved',
    later: view === 'later',
    byLaterAt: view === 'later',
    halfRead: view === 'halfRead',
    highlighted: view === 'highlighted',
    // These two views show only subscriptions' posts, and include a quiet feed only if it is selected explicitly.
    ...((view === 'unread' || view === 'today') && {
      withoutFeedIds: [NO_FEED, ...(choices.length === 0 ? quietFeeds(catalogue) : [])],
    }),
    since: view === 'today' ? startOfDay(clock.now()) : undefined,
  }
}

/** Lists of several feeds show one row for each story. Searches and lists of kept articles show every copy. */
function foldsStories({ view, folderId, feedIds, tagId, anyTagIds, search }: Scope): boolean {
  if (search?.trim() || tagId !== undefined || anyTagIds) return false
  return view ? view === 'unread' || view === 'today' : folderId !== undefined || feedIds !== undefined
}

function summaryOf(
  { feeds }: Catalogue,
  { siteTitle, playedTo, laterAt: _, ...listed }: Listed,
  preview: Preview | null | undefined,
): ArticleSummary {
  const feed = feeds.get(listed.feedId)
  return {
    ...listed,
    feedTitle: feed ? titleOf(feed) : siteTitle === '' ? t('export.unknownSource') : (siteTitle ?? ''),
    ...(preview?.seconds && { episode: { seconds: preview.seconds, position: playedTo ?? 0 } }),
    excerpt: preview?.excerpt ?? '',
    words: preview?.words ?? 0,
    thumbnail: preview?.thumbnail ? pictureAddress(preview.thumbnail) : null,
    snippet: preview?.snippet ?? null,
  }
}

export async function summariesOf(
  { catalogue, articles, textStore, log }: ListNeeds,
  listed: Listed[],
  search?: string,
): Promise<ArticleSummary[]> {
  const ids = listed.map((article) => article.id)
  if (ids.length === 0) return []
  const [previews, inNotes] = await Promise.all([
    // The list is still of use without its excerpts.
    textStore.reads.previews(ids, search).catch((error: unknown) => (log.error('Reading previews failed', error), [])),
    search ? noteSnippets({ articles }, ids, search) : [],
  ])
  return listed.map((article, index) => {
    const summary = summaryOf(catalogue, article, previews[index])
    return summary.snippet?.some(({ match }) => match)
      ? summary
      : { ...summary, snippet: inNotes[index] ?? summary.snippet }
  })
}

function positionOf(cursor: string): Position {
  const [, time, id] = /^(-?\d+):(\d+)$/.exec(cursor) ?? []
  if (!id) throw new Refusal(t('library.badCursor'))
  return [Number(time), Number(id)]
}

const byDate = (order: ListOrder | undefined): Order => (order === 'oldest' ? order : 'newest')

export async function listArticles(needs: ListNeeds, request: Request<'listArticles'>): Promise<ArticlePage> {
  const { reads } = needs.articles
  const { limit, cursor } = request
  const search = request.search?.trim() || undefined
  // Articles that arrive while the search runs must not count as seen.
  const seenAtMost = search ? needs.articles.totals.lastArrival : Infinity
  if (search && request.order === 'relevance') {
    const page = await pageByRelevance(needs, selectionOf(needs, request), { search, limit, cursor })
    const articles = await summariesOf(needs, page.listed, search)
    return { articles, seen: seenAtMost, ...(page.cursor && { cursor: page.cursor }) }
  }
  const order = byDate(request.order)
  const from = cursor ? positionOf(cursor) : undefined
  const selection = {
    ...selectionOf(needs, request),
    folded: foldsStories(request),
    [order === 'newest' ? 'before' : 'after']: from,
  }
  const found = search ? await searchWithin(needs, selection, search, { order, count: limit + 1 }) : selection
  const { listed, seen } = await reads.page(found, order, limit + 1)
  const last = listed.length > limit ? listed[limit - 1] : undefined
  const articles = await summariesOf(needs, listed.slice(0, limit), search)
  if (selection.byLaterAt) for (const [index, article] of articles.entries()) article.listedAt = listed[index]?.laterAt
  return {
    articles,
    seen: Math.min(seen, seenAtMost),
    ...(last && { cursor: `${timeIn(selection, last)}:${last.id}` }),
  }
}

export async function listArrivals(needs: ListNeeds, request: Request<'listArrivals'>): Promise<ArticleId[]> {
  const order = byDate(request.order)
  const selection = {
    ...selectionOf(needs, request),
    folded: foldsStories(request),
    unread: true,
    arrivedAfter: request.seen,
  }
  const ids = await needs.articles.reads.firstIds(selection, order, Number.MAX_SAFE_INTEGER)
  const search = request.search?.trim()
  if (!search || ids.length === 0) return ids
  const found = await searchWithin(needs, selection, search, { order, count: ids.length })
  return needs.articles.reads.firstIds(found, order, ids.length)
}

export async function getArticle(
  { catalogue, articles, textStore }: Stores,
  playable: (id: ArticleId, enclosures: Enclosure[]) => Promise<PlayableEnclosure[]>,
  { id, version, earlier, textId, search }: Request<'getArticle'>,
  improve?: () => Promise<void>,
): Promise<Article> {
  const [found, listed, place] = await Promise.all([
    textStore.reads.article(id, version),
    articles.reads.listed(id),
    articles.reads.placeIn(id),
  ])
  if (!listed) throw new Refusal(t('library.noSuchArticle'))
  const stored =
    found?.canBeImproved && improve ? await improve().then(() => textStore.reads.article(id, version)) : found
  let text: StoredText | null = stored
  if (textId) text = await textStore.reads.text(id, textId)
  else if (earlier) text = await textStore.reads.earlierText(id, earlier)
  if ((textId || earlier) && !text) throw new Refusal(t('library.noEarlierText'))
  const summary = summaryOf(catalogue, listed, stored)
  return {
    ...summary,
    textId: text?.textId ?? '',
    html: text ? withLabels(text) : '',
    place,
    ...(search && { hits: await hitsIn(summary.title, text?.html ?? '', search) }),
    words: text?.words ?? 0,
    ...(text?.capturedAt !== undefined && { capturedAt: text.capturedAt }),
    version: stored?.version ?? 'feed',
    hasFullText: stored?.hasFullText ?? false,
    earlierTexts: stored?.earlierTexts ?? 0,
    author: stored?.author ?? '',
    categories: stored?.categories ?? [],
    language: stored?.language ?? null,
    enclosures: await playable(id, stored?.enclosures ?? []),
  }
}

const unplayed = async (_: ArticleId, enclosures: Enclosure[]): Promise<PlayableEnclosure[]> =>
  enclosures.map((enclosure) => ({ ...enclosure, source: enclosure.url, saved: 'no', position: 0 }))

/**
 * Reads an article with no side effects, for exports. Opening one also fetches its full text and throttles other
 * requests.
 */
export const storedArticle = (stores: Stores, id: ArticleId): Promise<Article> => getArticle(stores, unplayed, { id })

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

const wordsFor = (label: Label): string =>
  label.kind === 'embed' ? withoutIsolates(t('prose.embedOn', { site: label.site })) : t('prose.hiddenPart')

/**
 * Inserts Homing's own labels into a stored text, in the current language. They do not count as part of its plain text.
 */
function withLabels({ html, labels }: { html: string; labels: Label[] }): string {
  const parts = labels.map(
    (label, index) =>
      `${html.slice(labels[index - 1]?.at ?? 0, label.at)}<span ${ADDED}>${escaped(wordsFor(label))}</span>`,
  )
  return parts.join('') + html.slice(labels.at(-1)?.at ?? 0)
}
