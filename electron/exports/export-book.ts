import type { Handlers, Request, Scope } from '../../shared/contract'
import type { Article, ArticleId, BookReport } from '../../shared/model'
import { t } from '../../shared/translate'
import type { Progress } from '../runtime/progress'
import { Refusal } from '../runtime/refusal'
import { replaceFile } from '../storage/durable-files'
import type { PictureSource } from './epub/book-pictures'
import { writeEpub } from './epub/write-epub'

type Library = Handlers<'listArticles'> & { storedArticle(id: ArticleId): Promise<Article> }

const ARTICLES_PER_PAGE = 200

/**
 * Oldest first. All ids are listed up front, so that articles that arrive or are marked during the export do not affect
 * it.
 */
async function idsIn(library: Library, scopes: Scope[], signal: AbortSignal): Promise<ArticleId[]> {
  const dates = new Map<ArticleId, number>()
  for (const scope of scopes) {
    let cursor: string | undefined
    do {
      signal.throwIfAborted()
      const page = await library.listArticles({ ...scope, order: 'oldest', limit: ARTICLES_PER_PAGE, cursor })
      for (const { id, publishedAt } of page.articles) dates.set(id, publishedAt)
      cursor = page.cursor
    } while (cursor)
  }
  return [...dates].toSorted(([, one], [, other]) => one - other).map(([id]) => id)
}

async function* articlesOf(library: Library, ids: ArticleId[], { report }: Progress): AsyncGenerator<Article> {
  for (const [index, id] of ids.entries()) {
    report(index, ids.length)
    yield await library.storedArticle(id)
  }
}

/** An existing file at `path` is replaced only once the whole book is written. */
export async function exportBook(
  path: string,
  { title, ids: chosen, scope = {}, scopes }: Request<'exportEpub'>,
  library: Library & PictureSource,
  progress: Progress,
): Promise<BookReport> {
  const ids = chosen ?? (await idsIn(library, scopes ?? [scope], progress.signal))
  if (ids.length === 0) throw new Refusal(t('export.nothingToExport'))
  const { picture, redraw } = library
  const book = { title, madeAt: Date.now(), articles: articlesOf(library, ids, progress), picture, redraw }
  let missingPictures = 0
  await replaceFile(path, async (write) => {
    missingPictures = (await writeEpub(write, book, progress.signal)).missingPictures
  })
  return { path, articles: ids.length, missingPictures }
}
