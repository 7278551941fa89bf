import { writeFile } from 'node:fs/promises'
import { app, clipboard, shell, type WebContents } from 'electron'
import type { Handlers, Request } from '../../../shared/contract'
import type { FileImportReport } from '../../../shared/importing'
import { inMegabytes, limits } from '../../../shared/limits'
import type { Article } from '../../../shared/model'
import { localDay } from '../../../shared/time'
import { t } from '../../../shared/translate'
import { unlessAborted } from '../../runtime/progress'
import { Refusal } from '../../runtime/refusal'
import { replaceFile } from '../../storage/durable-files'
import type { LibraryKeeper } from '../desktop/library-keeper'
import { readChosenFile } from '../desktop/chosen-file'
import { HiddenPage } from '../window/hidden-page'
import type { MainWindow } from '../window/main-window'
import { chooseFile, chooseFolder, type FileKind, saveAs } from './file-dialogs'
import { openSavedFile, temporaryPath } from './saved-files'
import type { Tasks } from './tasks'

const MARKDOWN: FileKind = { name: 'export.markdownFiles', extensions: ['md'] }
const PDF: FileKind = { name: 'export.pdfFiles', extensions: ['pdf'] }
const EPUB: FileKind = { name: 'export.epubFiles', extensions: ['epub'] }
const CSV: FileKind = { name: 'highlights.csvFiles', extensions: ['csv'] }
const JSON_FILES: FileKind = { name: 'exporting.jsonFiles', extensions: ['json'] }
const BOOKMARKS: FileKind = { name: 'exporting.bookmarkFiles', extensions: ['html'] }
const IMPORTS: FileKind = {
  name: 'importing.files',
  extensions: ['opml', 'xml', 'json', 'zip', 'csv', 'tsv', 'html', 'htm', 'txt', 'md'],
}

/** The countries that use Letter paper. All others use A4. */
const LETTER_COUNTRIES = /^(?:US|CA|MX|PH|CL|CO|CR|DO|GT|NI|PA|PR|SV|VE|BZ)$/

interface ExportCallParts {
  window: MainWindow
  library: LibraryKeeper
  tasks: Tasks
}

type ExportCall =
  | 'openEnclosure'
  | 'printArticle'
  | 'saveArticlePdf'
  | 'copyArticleMarkdown'
  | 'saveArticleMarkdown'
  | 'exportEpub'
  | 'copyQuotation'
  | 'chooseNotesFolder'
  | 'exportReadwiseFile'
  | 'importBytes'
  | 'importSavedFile'
  | 'importStarredFile'
  | 'exportSavedFile'
  | 'exportStarredFile'

// The writers and their libraries load on first use.
const markdownOf = async (article: Article): Promise<string> =>
  (await import('../../exports/markdown/markdown')).articleAsMarkdown(article)
const layOut = async (page: HiddenPage, article: Article): Promise<WebContents> =>
  page.show((await import('../../exports/print-page')).printPage(article))

const pdfOf = (contents: WebContents): Promise<Uint8Array> =>
  contents.printToPDF({
    pageSize: LETTER_COUNTRIES.test(app.getLocaleCountryCode()) ? 'Letter' : 'A4',
    generateTaggedPDF: true,
  })

async function showPrintDialog(contents: WebContents): Promise<void> {
  const failure = await new Promise<string | null>((resolve) =>
    contents.print({}, (success, reason) => resolve(success ? null : reason)),
  )
  if (failure !== null && !/cancel/i.test(failure)) throw new Refusal(t('export.notPrinted'))
}

async function openInViewer(title: string, pdf: Uint8Array): Promise<void> {
  const path = await temporaryPath(title, 'pdf')
  await writeFile(path, pdf)
  if (await shell.openPath(path)) throw new Refusal(t('export.noPdfViewer'))
}

async function writeWhole(path: string, content: string | Uint8Array): Promise<{ path: string }> {
  await replaceFile(path, (write) => write(content))
  return { path }
}

/** The calls that take articles out of the library, or bring them in. */
export function exportCalls({ window, library, tasks }: ExportCallParts): Handlers<ExportCall> {
  const textOf = async (request: Request<'getArticle'>): Promise<Article> =>
    (await library.engine()).handlers.getArticle(request)
  async function withHighlights(article: Article): Promise<Article> {
    const { handlers } = await library.engine()
    const highlights = await handlers.listHighlights({ articleId: article.id, textId: article.textId })
    const { annotatedHtml } = await import('../../exports/highlights/annotated')
    return { ...article, html: annotatedHtml(article.html, highlights) }
  }
  const articleOf = (request: Request<'getArticle'>): Promise<Article> => textOf(request).then(withHighlights)

  async function importChosenFile(wanted: 'all' | 'articles'): Promise<FileImportReport | null> {
    tasks.refuseIfBusy()
    const path = await chooseFile(window, IMPORTS)
    if (!path) return null
    return tasks.run('import', async (progress) => {
      const tooLarge = t('importing.tooLarge', { megabytes: inMegabytes(limits.importBytes) })
      const bytes = await readChosenFile(path, limits.importBytes, tooLarge)
      return (await library.engine()).importFile(bytes, progress, wanted)
    })
  }

  return {
    openEnclosure: async (request) => openSavedFile(await library.engine(), request),
    async printArticle(request) {
      const article = await articleOf(request)
      using page = new HiddenPage(window.native)
      const contents = await layOut(page, article)
      // On Linux, Electron 41 shows no print dialog, and never says that it failed.
      if (process.platform === 'linux') await openInViewer(article.title, await pdfOf(contents))
      else await showPrintDialog(contents)
    },
    async saveArticlePdf(request) {
      tasks.refuseIfBusy()
      const article = await articleOf(request)
      return saveAs(window, article.title, PDF, (path) =>
        tasks.run('export', async ({ signal }) => {
          using page = new HiddenPage(window.native)
          const printing = layOut(page, article).then(pdfOf)
          return await writeWhole(path, await unlessAborted(signal, printing))
        }),
      )
    },
    copyArticleMarkdown: async (request) => clipboard.writeText(await markdownOf(await articleOf(request))),
    async saveArticleMarkdown(request) {
      const article = await articleOf(request)
      return saveAs(window, article.title, MARKDOWN, async (path) => writeWhole(path, await markdownOf(article)))
    },
    async copyQuotation({ id, textId, start, end }) {
      const { attribution, quoterFor } = await import('../../exports/highlights/quotation')
      const article = await textOf({ id, textId })
      await clipboard.writeText(`${quoterFor(article.html)({ start, end })}\n\n${attribution(article)}\n`)
    },
    async chooseNotesFolder() {
      const path = await chooseFolder(window)
      if (!path) return null
      await (await library.engine()).setNotesFolder(path)
      return { path }
    },
    exportReadwiseFile() {
      tasks.refuseIfBusy()
      return saveAs(window, `${t('highlights.heading')} ${localDay(Date.now())}`, CSV, (path) =>
        tasks.run('export', async (progress) => ({
          path,
          highlights: await (await library.engine()).exportReadwise(path, progress),
        })),
      )
    },
    importBytes: ({ bytes }) =>
      tasks.run('import', async (progress) => (await library.engine()).importFile(bytes, progress)),
    importSavedFile: () => importChosenFile('all'),
    importStarredFile: () => importChosenFile('articles'),
    exportSavedFile({ form }) {
      tasks.refuseIfBusy()
      const name = t('exporting.keptName', { day: localDay(Date.now()) })
      return saveAs(window, name, form === 'json' ? JSON_FILES : BOOKMARKS, (path) =>
        tasks.run('export', async (progress) => (await library.engine()).exportKept(path, form, progress)),
      )
    },
    exportStarredFile() {
      tasks.refuseIfBusy()
      // FreshRSS recognises a file of starred articles by "starred" in its name, so the name is not translated.
      return saveAs(window, `Homing starred ${localDay(Date.now())}`, JSON_FILES, (path) =>
        tasks.run('export', async (progress) => ({
          path,
          articles: await (await library.engine()).exportStarred(path, progress),
        })),
      )
    },
    exportEpub(request) {
      tasks.refuseIfBusy()
      return saveAs(window, request.title, EPUB, (path) =>
        tasks.run('export', async (progress) => {
          const { exportBook } = await import('../../exports/export-book')
          const { handlers, picture, storedArticle } = await library.engine()
          using page = new HiddenPage(window.native)
          return await exportBook(
            path,
            request,
            {
              ...handlers,
              picture,
              storedArticle: (id) => storedArticle(id).then(withHighlights),
              redraw: (one) => page.redraw(one),
            },
            progress,
          )
        }),
      )
    },
  }
}
