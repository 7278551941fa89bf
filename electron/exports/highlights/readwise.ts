import { stringify } from 'csv-stringify/sync'
import { t } from '../../../shared/translate'
import { highlightsIn, type HighlightNeeds } from '../../articles/highlights/list-highlights'
import { storedArticle } from '../../articles/list-articles'
import type { Progress } from '../../runtime/progress'
import { Refusal } from '../../runtime/refusal'
import { replaceFile } from '../../storage/durable-files'
import { titleOf } from '../page'

/**
 * Readwise finds its columns by name. Excel needs a byte order mark to read UTF-8, but a parser that does not expect
 * one misreads the first column's name, so the least important column comes first.
 */
const COLUMNS = ['Location', 'Highlight', 'Title', 'Author', 'URL', 'Note', 'Date']

/** `escape_formulas` puts an apostrophe before a cell that a spreadsheet would calculate. */
const csvOf = (rows: (string | number)[][], bom = false): string =>
  stringify(rows, { bom, escape_formulas: true, quoted_match: /[\r\n;\t]/, record_delimiter: 'windows' })

const utcTime = (time: number): string => new Date(time).toISOString().slice(0, 19).replace('T', ' ')

/** Writes every highlight as the CSV that Readwise imports, and returns how many there were. */
export async function exportReadwise(needs: HighlightNeeds, path: string, progress: Progress): Promise<number> {
  const ids = (await needs.articles.reads.highlightedArticles()).toReversed()
  if (ids.length === 0) throw new Refusal(t('highlights.noneToExport'))
  let count = 0
  await replaceFile(path, async (write) => {
    await write(csvOf([COLUMNS], true))
    for (const [done, id] of ids.entries()) {
      progress.signal.throwIfAborted()
      progress.report(done, ids.length)
      const article = await storedArticle(needs, id)
      const source = [titleOf(article), article.author || article.feedTitle, article.url ?? '']
      const rows = (await highlightsIn(needs, id)).map(({ exact, note, createdAt }, at) => [
        at + 1,
        exact.trim(),
        ...source.map((cell) => cell.trim()),
        note,
        utcTime(createdAt),
      ])
      count += rows.length
      await write(csvOf(rows))
    }
  })
  return count
}
