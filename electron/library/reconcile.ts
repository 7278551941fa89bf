import type { ArticleId } from '../../shared/model'
import type { Context } from '../context'
import type { ArticleContent } from '../storage/archive/model'

const IDS_AT_ONCE = 2000

function* inBatches(ids: ArticleId[]): Generator<ArticleId[]> {
  for (let start = 0; start < ids.length; start += IDS_AT_ONCE) yield ids.slice(start, start + IDS_AT_ONCE)
}

function titleAlone(title: string, source: string): ArticleContent {
  const text = { html: '', text: '', excerpt: '', words: 0, pictures: [], looksLikeExcerpt: true }
  return { title, author: '', categories: [], language: null, enclosures: [], image: null, source, text }
}

/** Keeps lost articles searchable by title, and has the next poll bring back the text of those still in their feed. */
async function replaceLost({ catalogue, archive, clock }: Context, ids: ArticleId[]): Promise<void> {
  const headers = catalogue.headers.byIds(ids)
  const stubs = headers.map(({ id, title, feedId }) => {
    return { id, content: titleAlone(title, catalogue.feeds.get(feedId)?.url ?? '') }
  })
  await catalogue.change(() => catalogue.headers.put(headers.map((header) => ({ ...header, contentHash: '' }))))
  await archive.writes.putArticles(stubs)
  await catalogue.change(() => {
    for (const feedId of new Set(headers.map((header) => header.feedId))) {
      catalogue.feeds.update(feedId, {
        validators: null,
        bodyHash: null,
        nextCheckAt: clock.now(),
        icon: null,
        iconTriedAt: null,
      })
    }
  })
}

/** Makes the two stores agree: sweeps bodies that no header refers to, and makes up for bodies that are missing. */
export async function reconcile(context: Context): Promise<void> {
  const { catalogue, archive, locks } = context
  const expectedBefore = catalogue.articles.withBodies()
  const stored = await archive.reads.articleIds()
  // A body is written before its header, so those that are on their way in must land first.
  await locks.released()
  const expected = new Set(catalogue.articles.withBodies())
  const present = new Set(stored)
  for (const ids of inBatches([...stored].filter((id) => !expected.has(id)))) await archive.writes.removeArticles(ids)
  for (const ids of inBatches(expectedBefore.filter((id) => expected.has(id) && !present.has(id))))
    await replaceLost(context, ids)
}
