import type { ArticleId, TextId } from '../../../shared/model'
import { storedArticle } from '../../articles/list-articles'
import type { StoredHighlight } from '../../storage/articles/highlights'
import type { WrittenHighlight } from '../../storage/articles/written-highlights'
import type { Stores } from '../../storage/stores'
import { titleOf } from '../page'
import type { NotesFiles } from './notes-files'
import { fileIdOf, headOf, NotesText } from './notes-text'
import { asMarkdownText, quoterFor, quotePlainText } from './quotation'

export { NotesFiles } from './notes-files'

/** Quotes each highlight from the text that it was made on, so that an edit of the post changes no file. */
function quoterOf({ textStore }: Stores): (highlight: StoredHighlight) => Promise<string> {
  const quoters = new Map<TextId, ReturnType<typeof quoterFor> | null>()
  return async ({ articleId, exact, origin }) => {
    if (origin && !quoters.has(origin.textId)) {
      const text = await textStore.reads.text(articleId, origin.textId)
      quoters.set(origin.textId, text && quoterFor(text.html))
    }
    return (origin && quoters.get(origin.textId)?.(origin.span)) || quotePlainText(exact)
  }
}

/**
 * Updates an article's notes file. A highlight stays in the file that it was first written to, so a merged article may
 * have several. Returns false if the reader saved a file in the meantime, in which case it must be called again.
 */
export async function writeNotes(stores: Stores, folder: string, files: NotesFiles, id: ArticleId): Promise<boolean> {
  const { reads, writes } = stores.articles
  const highlights = (await reads.highlightsOf(id)).toSorted(
    (a, b) => (a.origin?.span.start ?? 0) - (b.origin?.span.start ?? 0),
  )
  const written = new Map((await reads.writtenOf(folder, id)).map((record) => [record.id, record]))
  const article = highlights.length > 0 ? await storedArticle(stores, id) : null
  const records = [...written.values()]
  const defaultFileId = records[0]?.fileId ?? (article && fileIdOf(article))
  if (!defaultFileId) return true
  const quote = quoterOf(stores)

  for (const fileId of new Set([defaultFileId, ...records.map((record) => record.fileId)])) {
    const own = records.filter((record) => record.fileId === fileId)
    const deleted = own.filter((record) => record.deleted)
    const file = await files.find(fileId, article ? titleOf(article) : '', own[0]?.path)
    const head = (file.text === null ? undefined : own[0]?.head) ?? (article ? headOf(article, fileId) : '')
    const text = new NotesText(file.text ?? `${head}\n`)
    for (const record of deleted) text.remove(record)

    const updated: WrittenHighlight[] = []
    for (const highlight of highlights) {
      const { exact, note } = highlight
      const before = written.get(highlight.id)
      if ((before?.fileId ?? defaultFileId) !== fileId || before?.deleted) continue
      const quoteText = before?.exact === exact ? before.quoteText : await quote(highlight)
      const entry = {
        id: highlight.id,
        quoteText,
        noteText: before?.note === note ? before.noteText : asMarkdownText(note),
      }
      // A highlight that the reader has deleted from the file is not written again until it changes.
      if (file.text === null || before?.exact !== exact || before.note !== note) text.put(entry, before)
      updated.push({ ...entry, articleId: id, path: file.path, fileId, head, exact, note, deleted: 0 })
    }

    const hasOnlyHead = text.toString().trimEnd() === head
    if (!(await files.write(file, hasOnlyHead ? null : text.toString()))) return false
    await writes.recordWritten(
      folder,
      updated,
      deleted.map((record) => record.id),
    )
  }
  return true
}
