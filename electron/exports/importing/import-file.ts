import type { FileImportReport } from '../../../shared/importing'
import type { ArticleId, ImportReport } from '../../../shared/model'
import { say, t } from '../../../shared/translate'
import { importHighlights } from '../../articles/highlights/edit-highlights'
import type { Batch } from '../../articles/ingest'
import { createTags } from '../../articles/tags'
import { chunksOf } from '../../runtime/chunks'
import type { Progress } from '../../runtime/progress'
import { Refusal } from '../../runtime/refusal'
import { saveLinks, type SaveNeeds } from '../../saving/save-links'
import type { Stores } from '../../storage/stores'
import type { Remote } from '../../workers/remote'
import { siteOfImport, subscriptionFinder } from '../starred/post-origins'
import { type Findings, type FoundLink, type FoundPost, type Marks, addRemark } from './findings'
import type { readImport } from './read-job'

export interface ImportNeeds extends SaveNeeds, Pick<Stores, 'catalogue'> {
  reading: Remote<{ readImport: typeof readImport }>
  /** If missing, the file's subscriptions are not imported. */
  importOpml?(bytes: Uint8Array): Promise<ImportReport>
}

/** The import can be cancelled between batches. Posts come with their texts, so their batches are smaller. */
const LINKS_PER_BATCH = 1000
const POSTS_PER_BATCH = 200
const LONGEST_TAG = 500

/** One run of an import, and its totals so far. */
class Import {
  readonly articles = new Set<ArticleId>()
  readonly totals = { added: 0, later: 0, highlights: 0, toFetch: 0 }
  private readonly folderLabels = new Set<string>()
  #done = 0

  constructor(
    private readonly needs: ImportNeeds,
    private readonly found: Findings,
    private readonly progress: Progress,
  ) {}

  async run(): Promise<void> {
    const subscriptionOf = subscriptionFinder(this.needs.catalogue)
    const byFeed = Map.groupBy(this.found.posts, ({ origin, post }) => {
      const feed = subscriptionOf(origin, post.url)
      // A post newer than any stored for its feed is imported as standalone. Otherwise the next poll would take the
      // posts before it for history.
      return feed && (post.date ?? -Infinity) <= (feed.newestPostAt ?? Infinity) ? feed : null
    })
    for (const [feed, posts] of byFeed)
      for (const batch of chunksOf(posts, POSTS_PER_BATCH)) await this.#addPosts(feed, batch)
    for (const batch of chunksOf(this.found.links, LINKS_PER_BATCH)) await this.#addLinks(batch)
    for (const label of this.folderLabels) addRemark(this.found, 'folderLabel', label)
  }

  #begin(batch: Marks[]): void {
    this.progress.signal.throwIfAborted()
    this.progress.report(this.#done, this.found.links.length + this.found.posts.length)
    this.#done += batch.length
  }

  /** A post that is already stored keeps its text, because the file's copy is probably older. */
  async #addPosts(feed: Batch['feed'], posts: FoundPost[]): Promise<void> {
    this.#begin(posts)
    const items = posts.map(({ post, origin, read }) => ({
      ...post,
      read,
      ...(!feed && { site: siteOfImport(origin, post.url) }),
    }))
    const ingested = await this.needs.ingest({ feed, items, truncated: true, readFrom: 'feed' }, 'import')
    if (ingested.kind !== 'stored') throw new Refusal(t('export.importInterrupted'))
    const folders = new Set(this.needs.catalogue.folders.all().map(({ name }) => name))
    const marks = posts.map((found) => {
      const folderLabels = found.tagsMayBeFolders ? found.tags.filter((tag) => folders.has(tag)) : []
      for (const label of folderLabels) this.folderLabels.add(label)
      return { ...found, savedAt: found.post.date, tags: found.tags.filter((tag) => !folderLabels.includes(tag)) }
    })
    await this.#mark(marks, ingested.ids, new Set(ingested.added))
  }

  async #addLinks(links: FoundLink[]): Promise<void> {
    this.#begin(links)
    const { ids, added } = await saveLinks(this.needs, links, 'import')
    const isNew = new Set(added)
    for (const [index, { title, url, html, isSummary }] of links.entries()) {
      const id = ids[index] as ArticleId
      if (this.articles.has(id)) addRemark(this.found, 'repeat', title, url)
      else if (isNew.has(id) && (!html || isSummary)) this.totals.toFetch++
      this.articles.add(id)
    }
    await this.#mark(links, ids, isNew)
  }

  /**
   * Applies the entries' marks, tags and highlights. An article that was already stored keeps its Later state. The
   * exception is Homing's own export, which adds articles that have never been on Later: on a new computer, the
   * subscriptions may have fetched them first.
   */
  async #mark(
    entries: (Marks & Pick<FoundLink, 'savedAt'>)[],
    ids: (ArticleId | null)[],
    added: Set<ArticleId>,
  ): Promise<void> {
    const stored = entries.flatMap((entry, index) => {
      const id = ids[index]
      return id ? { ...entry, id, tags: entry.tags.map((tag) => tag.slice(0, LONGEST_TAG)) } : []
    })
    const tagIds = await createTags(this.needs, new Set(stored.flatMap(({ tags }) => tags)))
    const now = this.needs.clock.now()
    const later = stored.flatMap(({ id, ...each }) =>
      each.later && added.has(id) ? { id, at: each.laterAt ?? each.savedAt ?? now } : [],
    )
    const storedOnLater = await this.needs.articles.writes.markImported({
      later,
      laterIfNever: stored.flatMap(({ id, laterAt }) => (laterAt && !added.has(id) ? { id, at: laterAt } : [])),
      starred: stored.flatMap(({ id, starred }) => (starred ? id : [])),
      tags: stored.flatMap(({ id, tags }) => tags.map((name) => ({ article: id, tag: tagIds.get(name) as number }))),
      places: stored.flatMap(({ id, place }) => (place ? { id, place } : [])),
      positions: stored.flatMap(({ id, positions = [] }) => positions.map((each) => ({ id, ...each }))),
    })
    const quotes = stored.flatMap(({ id, highlights }) => highlights.map((quote) => ({ ...quote, articleId: id })))
    if (quotes.length > 0) this.totals.highlights += await importHighlights(this.needs, quotes)
    for (const { id } of stored) this.articles.add(id)
    this.totals.added += added.size
    this.totals.later += new Set(later.map(({ id }) => id)).size + storedOnLater
  }
}

const addReports = (a: ImportReport | null, b: ImportReport): ImportReport => ({
  added: (a?.added ?? 0) + b.added,
  duplicates: (a?.duplicates ?? 0) + b.duplicates,
  repeated: [...(a?.repeated ?? []), ...b.repeated],
  skipped: [...(a?.skipped ?? []), ...b.skipped],
})

function viewFor({ links, posts }: Findings, later: number): FileImportReport['view'] {
  if (links.length > 0) return later > 0 ? 'later' : 'saved'
  return posts.some(({ starred }) => starred) ? 'starred' : null
}

/** An import only adds, so it is safe to repeat. If it is cancelled, what it has imported stays. */
export async function importFile(needs: ImportNeeds, bytes: Uint8Array, progress: Progress): Promise<FileImportReport> {
  const found = await needs.reading.readImport(bytes)
  if ('refusal' in found) throw new Refusal(found.refusal)
  progress.signal.throwIfAborted()

  // Subscriptions are imported first, because their folders show which of Inoreader's labels are folders and not tags.
  let subscriptions: ImportReport | null = null
  if (needs.importOpml)
    for (const opml of found.opml) subscriptions = addReports(subscriptions, await needs.importOpml(opml))
  else if (found.opml.length > 0 && found.links.length + found.posts.length === 0)
    throw new Refusal(t('importing.noArticles'))

  const run = new Import(needs, found, progress)
  await run.run()
  return {
    ...run.totals,
    articles: run.articles.size,
    view: viewFor(found, run.totals.later),
    skipped: found.remarks.reduce((sum, { isSkipped, count }) => sum + (isSkipped ? count : 0), 0),
    remarks: found.remarks.map(({ id, ...rest }) => ({ ...rest, reason: say({ id }) })),
    subscriptions,
  }
}
