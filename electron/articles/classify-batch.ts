import { type ArticleId, NO_FEED } from '../../shared/model'
import type { PackedHeaders, StoredHeader } from '../storage/articles/headers'
import type { FeedRecord } from '../storage/catalogue/records'
import type { Stores } from '../storage/stores'
import type { Remote } from '../workers/remote'
import { matchByAddress, matchStandalone } from './identity/by-address'
import { type ClassifiedPosts, type classifyPosts, keyOf } from './identity/classify-posts'
import type { Batch, BatchPost } from './ingest-model'
import type { OriginRules } from './origins'
import { kindOf } from '../storage/catalogue/sources'

export interface ClassifyNeeds extends Pick<Stores, 'articles'> {
  reading: Remote<{ classifyPosts: typeof classifyPosts }>
  writeInTurn<Result>(write: () => Promise<Result>): Promise<Result>
}

/** What a batch will do to the library. */
export interface Plan extends ClassifiedPosts {
  /** Standalone articles that become the feed's. */
  adopted: ArticleId[]
}

/** Whether the feed has moved and has not yet been fetched successfully from its new address. */
export const hasMoved = (feed: FeedRecord): boolean =>
  feed.addresses.length > 1 &&
  !kindOf(feed).isCached(feed.source) &&
  (feed.lastSuccessAt ?? 0) <= (feed.addresses.at(-1)?.since ?? 0)

/** Compares a batch with its subscription's stored posts. */
export async function classifyForFeed(
  { articles, reading, writeInTurn }: ClassifyNeeds,
  feed: FeedRecord,
  { items, truncated, isRelinked }: Batch,
  { speaker }: OriginRules,
): Promise<ClassifiedPosts> {
  const moved = hasMoved(feed)
  const keys = items.map((post) => ({ ...keyOf(post), contentHash: post.contentHash }))
  const candidates = (): Promise<PackedHeaders | null> => articles.backgroundReads.candidatesFor(feed.id, keys)
  // Imported posts come from another feed reader, which keeps neither the feed's ids nor its markup.
  const isForeign = moved || speaker === 'reader'
  let stored = isForeign ? null : articles.unread.has(feed.id) ? await candidates() : '[]'
  if (!stored && !isForeign) stored = await writeInTurn(() => articles.writes.buildKeys(feed.id)).then(candidates)
  stored ??= await articles.backgroundReads.packHeadersOf(feed.id)
  return reading.classifyPosts(stored, keys, !truncated && speaker === 'source', isForeign || isRelinked === true)
}

/** Compares posts that have no subscription with the whole library. */
export async function classifyStandalone(
  { articles }: ClassifyNeeds,
  { items, readFrom }: Batch,
): Promise<ClassifiedPosts> {
  const atAddress = await articles.backgroundReads.articlesAt(items.map(({ url }) => url))
  const matches = matchByAddress(items, atAddress, readFrom)
  const known = matches.map((match) => (typeof match === 'string' ? null : match.id))
  return {
    fresh: [...matches.keys()].filter((place) => matches[place] === 'new'),
    history: [],
    known,
    edited: [],
    revised: [],
    sightings: [],
    oldestShared: null,
  }
}

function readOnArrival({ fresh, history }: ClassifiedPosts, items: BatchPost[], { arrives }: OriginRules): number[] {
  if (arrives === 'read' || arrives === 'unread') return arrives === 'read' ? fresh : []
  const past = new Set(arrives === 'news' ? history : [])
  return fresh.filter((place) => past.has(place) || items[place]?.read)
}

/**
 * For an origin that may not replace texts: the stored posts that have no text, and that the batch can supply one for.
 */
async function lackingText(
  { articles }: ClassifyNeeds,
  { known }: ClassifiedPosts,
  items: BatchPost[],
  { edits }: OriginRules,
): Promise<ClassifiedPosts['edited']> {
  if (edits === 'never' || !known.some(Boolean)) return []
  const headers = await articles.backgroundReads.headersByIds(known.flatMap((id) => id ?? []))
  const places = new Map([...known.entries()].toReversed().map(([place, id]) => [id, place]))
  return headers.flatMap((header) => {
    const place = places.get(header.id) as number
    // Even a bare link restores a purged post, whose page is then fetched.
    const gains = header.purged ? edits === 'restore' : header.words === 0 && items[place]?.html.length
    return gains ? [{ place, header }] : []
  })
}

/** Updated headers for the stored posts whose links have changed, other than those that are in the batch. */
async function relinked(
  { articles }: ClassifyNeeds,
  { known }: ClassifiedPosts,
  { feed, newLinks }: Batch,
): Promise<StoredHeader[]> {
  if (!feed || !newLinks?.size) return []
  return (await articles.backgroundReads.headersOf(feed.id)).flatMap((header) => {
    const url = newLinks.get(header.url ?? '')
    return url && !header.disowned && !known.includes(header.id) ? [{ ...header, url }] : []
  })
}

/** Restricts a batch's changes to those that its origin allows. */
export async function planFor(
  needs: ClassifyNeeds,
  classified: ClassifiedPosts,
  batch: Batch,
  rules: OriginRules,
): Promise<Plan> {
  const { items } = batch
  const plan = { ...classified, history: readOnArrival(classified, items, rules), adopted: [] }
  if (rules.edits === 'replace') return { ...plan, revised: [...plan.revised, ...(await relinked(needs, plan, batch))] }
  return { ...plan, edited: await lackingText(needs, classified, items, rules), revised: [] }
}

/**
 * Adds to the plan the standalone articles that turn out to be this feed's posts. They are matched after
 * classification, so that an imported star cannot affect which of the other posts count as new.
 */
export async function withAdoptions(
  { articles }: ClassifyNeeds,
  plan: Plan,
  feed: FeedRecord,
  { items }: Batch,
  { edits }: OriginRules,
): Promise<Plan> {
  if (!articles.unread.has(NO_FEED) || plan.fresh.length === 0) return plan
  const found = await articles.backgroundReads.standaloneFor(
    plan.fresh.flatMap((place) => items[place]?.url ?? []),
    feed.addresses.map(({ url }) => url),
  )
  const matches = matchStandalone(items, plan.fresh, found)
  const taken = [...matches].map(([place, stored]): { place: number; header: StoredHeader } => {
    return { place, header: { ...stored, ...keyOf(items[place] as BatchPost) } }
  })
  const isEdit = ({ header }: (typeof taken)[number]): boolean => edits === 'replace' || header.words === 0
  return {
    ...plan,
    fresh: plan.fresh.filter((place) => !matches.has(place)),
    known: plan.known.map((id, place) => matches.get(place)?.id ?? id),
    edited: [...plan.edited, ...taken.filter(isEdit)],
    revised: [...plan.revised, ...taken.filter((each) => !isEdit(each)).map(({ header }) => header)],
    adopted: [...new Set([...matches.values(), ...found.fromFeed].map(({ id }) => id))],
  }
}
