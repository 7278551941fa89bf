import { randomUUID } from 'node:crypto'
import { parseWithFormulas } from '../formulas'
import { languageOf } from '../language'
import { articleBody, type ExportedArticle, PAGE_STYLE, titleOf } from '../page'
import { BookPictures, type PictureSource } from './book-pictures'
import { type Chapter, CONTAINER, contentsDocument, ncxDocument, packageDocument, xhtmlDocument } from './package'
import { validHtml } from './valid-html'
import { ZipWriter } from './zip-writer'

export interface Book extends PictureSource {
  title: string
  madeAt: number
  /** At least one, in reading order. */
  articles: AsyncIterable<ExportedArticle> | Iterable<ExportedArticle>
}

/** The most common language. Variants such as `en-GB` and `en-US` are counted together. */
function mostCommonLanguage(languages: string[]): string | undefined {
  const groups = Map.groupBy(languages, (language) => language.toLowerCase().split('-')[0])
  return [...groups.values()].toSorted((one, other) => other.length - one.length)[0]?.[0]
}

/** Writes an EPUB 3 book. Only one article is in memory at a time, beside the table of contents. */
export async function writeEpub(
  write: (bytes: Uint8Array) => Promise<void>,
  book: Book,
  signal: AbortSignal,
): Promise<{ articles: number; missingPictures: number }> {
  const zip = new ZipWriter(write)
  await zip.add('mimetype', 'application/epub+zip', 'store')
  await zip.add('META-INF/container.xml', CONTAINER, 'compress')
  await zip.add('book/style.css', PAGE_STYLE, 'compress')

  const pictures = new BookPictures(zip, book, signal)
  const chapters: Chapter[] = []
  const languages: string[] = []
  const authors = new Set<string>()
  for await (const article of book.articles) {
    signal.throwIfAborted()
    const text = parseWithFormulas(article.html)
    const language = languageOf(article)
    const body = articleBody({ ...article, language }, validHtml(text, await pictures.addFrom(text)))
    const file = `article-${chapters.length + 1}.xhtml`
    const title = titleOf(article)
    await zip.add(`book/${file}`, xhtmlDocument(title, body), 'compress')
    const section = String(new Date(article.publishedAt).getFullYear())
    chapters.push({ file, title, section, hasMath: body.includes('<math ') })
    if (language) languages.push(language)
    authors.add(article.author || article.feedTitle)
  }

  const index = {
    id: `urn:uuid:${randomUUID()}`,
    title: titleOf(book),
    author: authors.size <= 3 ? [...authors].filter(Boolean).join(', ') : '',
    language: mostCommonLanguage(languages) ?? 'und',
    madeAt: book.madeAt,
    chapters,
    pictures: pictures.files,
  }
  await zip.add('book/contents.xhtml', contentsDocument(index), 'compress')
  await zip.add('book/contents.ncx', ncxDocument(index), 'compress')
  await zip.add('book/package.opf', packageDocument(index), 'compress')
  await zip.finish()
  return { articles: chapters.length, missingPictures: pictures.missing }
}
