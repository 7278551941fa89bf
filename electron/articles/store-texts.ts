import type { ArticleId } from '../../shared/model'
import type { ArticleContent, ContentWithoutMarkup } from '../storage/text-store/model'
import type { StoredHeader } from '../storage/articles/headers'
import type { Stores } from '../storage/stores'
import { leadsIntoPrivate } from '../text/private-addresses'
import { type Remote, withBuffersMoved } from '../workers/remote'
import type { Plan } from './classify-batch'
import type { BatchPost } from './ingest-model'
import { chunksOf } from '../runtime/chunks'
import { pack } from '../text/packed-text'
import type { preparePosts } from './prepare-posts'

export interface TextNeeds extends Pick<Stores, 'articles' | 'textStore'> {
  reading: Remote<{ preparePosts: typeof preparePosts }>
}

/** Keeps each job short, and its messages small enough to be copied into memory that is already mapped. */
const POSTS_PER_JOB = 50
/** A long feed is prepared and stored this many posts at a time, so that its markup is never all in memory. */
const POSTS_PER_PART = 200

interface Unstored {
  place: number
  post: BatchPost
  content: ArticleContent
  hasPictures: boolean
}

/** What the header and the rules need of a post whose text has been stored. */
export interface Prepared extends Omit<Unstored, 'content'> {
  content: ContentWithoutMarkup
  isBlank: boolean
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
): Promise<(Entry & Unstored)[]> {
  const prepared: (Entry & Unstored)[] = []
  const withPosts = entries.map((entry) => ({ ...entry, post: items[entry.place] as BatchPost }))
  for (const [source, all] of Map.groupBy(withPosts, ({ post }) => post.site?.source ?? servedBy)) {
    for (const some of chunksOf(all, POSTS_PER_JOB)) {
      const texts = some.map(({ post: { html, baseUrl, url, attached } }) => ({ html, baseUrl, url, attached }))
      const packed = pack(texts, ['html'])
      const results = await reading.preparePosts(withBuffersMoved(packed.items, packed.buffer), source)
      for (const [index, { hasPictures, ...text }] of results.entries()) {
        const entry = some[index] as (typeof some)[number]
        const { title, author, categories, language } = entry.post
        const enclosures = entry.post.enclosures.filter(({ url }) => !leadsIntoPrivate(source, url))
        const image = entry.post.image && !leadsIntoPrivate(source, entry.post.image) ? entry.post.image : null
        const content = { title, author, categories, language, enclosures, image, source, text }
        prepared.push({ ...entry, content, hasPictures: hasPictures || image !== null })
      }
    }
  }
  return prepared
}

function withoutMarkup<Entry extends Unstored>({
  content,
  ...entry
}: Entry): Omit<Entry, 'content'> & Omit<Prepared, 'place' | 'post' | 'hasPictures'> {
  const { html, markup: _, ...text } = content.text
  return { ...entry, content: { ...content, text }, isBlank: html.length === 0 }
}

/** Texts are durable before any header refers to them. */
export async function storeTexts(
  { articles, textStore, reading }: TextNeeds,
  plan: Plan,
  items: BatchPost[],
  servedBy: string,
): Promise<Staged> {
  const staged: Staged = { plan, fresh: [], edited: [], outdated: [] }
  // Ids break ties between equal dates, so the feed's first post gets the highest.
  const places = plan.fresh.toReversed().map((place) => ({ place }))
  for (const part of chunksOf(places, POSTS_PER_PART)) {
    const fresh = await prepare(reading, part, items, servedBy)
    const contents = fresh.map(({ content }) => content)
    const ids = await textStore.add(contents, articles.totals.lastId)
    staged.fresh.push(...fresh.map((entry, index) => ({ ...withoutMarkup(entry), id: ids[index] as ArticleId })))
  }
  for (const part of chunksOf(plan.edited, POSTS_PER_PART)) {
    const edited = await prepare(reading, part, items, servedBy)
    const edits = edited.map(({ header, content, hasSameWords }) => ({ id: header.id, content, hasSameWords }))
    staged.outdated.push(...(await textStore.writes.putArticles(edits)))
    staged.edited.push(...edited.map(withoutMarkup))
  }
  return staged
}
