import { existsSync } from 'node:fs'
import { format, parse } from 'node:path'
import type { KeptExport } from '../../../shared/importing'
import { limits } from '../../../shared/limits'
import type { ArticleId } from '../../../shared/model'
import { t } from '../../../shared/translate'
import type { Progress } from '../../runtime/progress'
import { Refusal } from '../../runtime/refusal'
import { replaceFile } from '../../storage/durable-files'
import { removeFile } from '../../storage/rename-and-remove'
import type { Stores } from '../../storage/stores'
import { articlesWithOrigins } from '../starred/export-starred'
import { withWebPictures } from '../starred/write-starred'
import { bookmarkOf, BOOKMARKS_END, BOOKMARKS_START } from './bookmarks'
import { KEPT_FORMAT, type KeptArticle } from './kept-format'

export type KeptForm = 'json' | 'bookmarks'

const FORMS = {
  json: {
    start: `${JSON.stringify(KEPT_FORMAT).slice(0, -1)},"articles":[\n`,
    entry: (article: KeptArticle) => JSON.stringify(article),
    between: ',\n',
    end: '\n]}\n',
  },
  bookmarks: { start: BOOKMARKS_START, entry: bookmarkOf, between: '', end: BOOKMARKS_END },
}

const iso = (time: number): string => new Date(time).toISOString()

async function* keptArticles(stores: Stores, ids: ArticleId[], progress: Progress): AsyncGenerator<KeptArticle> {
  const { reads } = stores.articles
  const savedDates = new Map((await reads.savedDates(ids)).map(({ id, savedAt }) => [id, iso(savedAt)]))
  for await (const article of articlesWithOrigins(stores, ids, progress)) {
    const { id, url, guid, title, author, language, categories, origin, read, later, starred } = article
    const highlights = await reads.highlightsOf(id)
    const listed = later ? await reads.listed(id) : undefined
    yield {
      url,
      guid,
      title,
      author,
      language,
      categories,
      site: { title: origin.title, homepage: origin.homepage, feedUrl: origin.feedUrl },
      publishedAt: iso(article.publishedAt),
      savedAt: savedDates.get(id) ?? null,
      read,
      later,
      laterAt: listed ? iso(listed.laterAt) : null,
      starred,
      tags: article.labels,
      highlights: highlights.map(({ exact, prefix, suffix, note, createdAt }) => {
        return { exact, prefix, suffix, note, createdAt: iso(createdAt) }
      }),
      enclosures: article.enclosures.map(({ url: file, type, bytes, seconds }) => ({
        url: file,
        type,
        bytes,
        seconds,
      })),
      place: await reads.placeIn(id),
      positions: (await reads.mediaOf(id)).flatMap(({ url: file, position }) =>
        position > 0 ? { url: file, position } : [],
      ),
      isSummary: article.isSummary,
      html: withWebPictures(article.html),
    }
  }
}

/** `Articles 2.json` beside `Articles.json`, or the next number that is free. */
function nextPart(path: string): string {
  const { dir, name, ext } = parse(path)
  for (let number = 2; ; number++) {
    const part = format({ dir, name: `${name} ${number}`, ext })
    if (!existsSync(part)) return part
  }
}

/**
 * Writes every article that is saved, on Later, starred, tagged or highlighted. An export too large to import as one
 * file is split over several. The chosen file is replaced last, so that a failure leaves it as it was.
 */
export async function exportKept(
  stores: Stores,
  path: string,
  form: KeptForm,
  progress: Progress,
): Promise<KeptExport> {
  const all = await stores.articles.reads.markedArticles(false)
  const ids = form === 'bookmarks' ? await stores.articles.reads.markedArticles(true) : all
  if (ids.length === 0) throw new Refusal(t('export.nothingToExport'))
  const { start, entry, between, end } = FORMS[form]
  const articles = keptArticles(stores, ids, progress)
  const nextEntry = (): Promise<string | null> => articles.next().then((next) => (next.done ? null : entry(next.value)))
  let pending = await nextEntry()

  async function writePart(write: (text: string) => Promise<void>): Promise<void> {
    let bytesLeft = limits.importBytes - Buffer.byteLength(start + end)
    await write(start)
    for (let count = 0; pending !== null && count < limits.importEntries; count++) {
      bytesLeft -= Buffer.byteLength(between + pending)
      if (bytesLeft < 0 && count > 0) break
      await write(count > 0 ? between + pending : pending)
      pending = await nextEntry()
    }
    await write(end)
  }

  const parts: string[] = []
  const hasMore = (): boolean => pending !== null
  try {
    await replaceFile(path, async (write) => {
      await writePart(write)
      while (hasMore()) {
        const part = nextPart(path)
        await replaceFile(part, writePart)
        parts.push(part)
      }
    })
  } catch (error) {
    await Promise.all(parts.map(removeFile))
    throw error
  }
  return { path, articles: ids.length, files: parts.length + 1, withoutAddress: all.length - ids.length }
}
