import type { ArticleId } from '../../shared/model'
import type { prepareItems } from '../markup/prepare-items'
import type { ArticleContent } from '../storage/text-store/model'
import type { StoredHeader } from '../storage/articles/headers'
import type { Stores } from '../storage/stores'
import { leadsIntoPrivate } from '../text/private-addresses'
import type { Remote } from '../workers/remote'
import type { Plan } from './classify-batch'
import type { BatchPost } from './ingest-model'

export interface TextNeeds extends Pick<Stores, 'articles' | 'textStore'> {
  reading: Remote<{ prepareItems: typeof prepareItems }>
}

/** Keeps each job short, and its messages small enough to be copied into memory that is already mapped. */
const POSTS_A_JOB = 50

export interface Prepared {
  place: number
  post: BatchPost
  content: ArticleContent
}

/** A batch whose texts are stored, and whose headers are not yet. */
export interface Staged {
  plan: Plan
  fresh: (Prepared & { id: ArticleId })[]
  edited: (Prepared & { header: StoredHeader })[]
  /** Edited articles whose extracted text must be fetched again. */
  outdated: ArticleId[]
}

async function prepare<Entry extends { place: number }>(
  reading: TextNeeds['reading'],
  entries: Entry[],
  items: BatchPost[],
  servedBy: string,
): Promise<(Entry & Prepared)[]> {
  const prepared: (Entry & Prepared)[] = []
  const withPosts = entries.map((entry) => ({ ...entry, post: items[entry.place] as BatchPost }))
  for (const [source, all] of Map.groupBy(withPosts, ({ post }) => post.site?.source ?? servedBy)) {
    for (let start = 0; start < all.length; start += POSTS_A_JOB) {
      const some = all.slice(start, start + POSTS_A_JOB)
      const texts = some.map(({ post: { html, baseUrl, url, attached } }) => ({ html, baseUrl, url, attached }))
      for (const [index, text] of (await reading.prepareItems(texts, source)).entries()) {
        const entry = some[index] as (typeof some)[number]
        const { title, author, categories, language } = entry.post
        const enclosures = entry.post.enclosures.filter(({ url }) => !leadsIntoPrivate(source, url))
        const image = entry.post.image && !leadsIntoPrivate(source, entry.post.image) ? entry.post.image : null
        prepared.push({ ...entry, content: { title, author, categories, language, enclosures, image, source, text } })
      }
    }
  }
  return prepared
}

/** Texts are durable before any header refers to them. */
export async function storeTexts(
  { articles, textStore, reading }: TextNeeds,
  plan: Plan,
  items: BatchPost[],
  servedBy: string,
): Promise<Staged> {
  // Ids break ties between equal dates, so the feed's first post gets the highest.
  const places = plan.fresh.toReversed().map((place) => ({ place }))
  const fresh = await prepare(reading, places, items, servedBy)
  const edited = await prepare(reading, plan.edited, items, servedBy)
  const ids = await textStore.add(
    fresh.map(({ content }) => content),
    articles.totals.lastId,
  )
  const edits = edited.map(({ header, content, hasSameWords }) => ({ id: header.id, content, hasSameWords }))
  const outdated = edits.length > 0 ? await textStore.writes.putArticles(edits) : []
  return { plan, edited, outdated, fresh: fresh.map((entry, index) => ({ ...entry, id: ids[index] as ArticleId })) }
}
