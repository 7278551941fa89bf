import { basename } from 'node:path'
import { dialog } from 'electron'
import type { Handlers } from '../../../shared/contract'
import { localDay } from '../../../shared/time'
import { t } from '../../../shared/translate'
import type { Progress } from '../../runtime/progress'
import { replaceFile } from '../../storage/durable-files'
import type { Handovers } from '../desktop/handovers'
import type { LibraryKeeper } from '../desktop/library-keeper'
import type { MainWindow } from '../window/main-window'
import { readOpmlFile } from '../desktop/chosen-file'
import { chooseFile, type FileKind, saveAs } from './file-dialogs'
import type { Tasks } from './tasks'

const OPML: FileKind = { name: 'desktop.opmlFiles', extensions: ['opml', 'xml'] }
const BACKUP: FileKind = { name: 'desktop.backupFiles', extensions: ['homing'] }

interface FileCallParts {
  window: MainWindow
  library: LibraryKeeper
  tasks: Tasks
  handovers: Handovers
  /** Checks a backup, and gives the function that puts it in place. */
  stageRestore(file: string, progress: Progress): Promise<() => Promise<void>>
}

type FileCall = 'importOpmlFile' | 'exportOpmlFile' | 'backUpLibrary' | 'restoreLibrary'

/** The calls that begin with a file dialog. */
export function fileCalls({ window, library, tasks, handovers, stageRestore }: FileCallParts): Handlers<FileCall> {
  async function mayReplaceLibrary(path: string): Promise<boolean> {
    const { handlers } = await library.engine()
    // At the first run there is nothing to lose, and so nothing to ask.
    const isEmpty =
      (await handlers.listFeeds(null)).length + (await handlers.listArticles({ limit: 1 })).articles.length === 0
    if (isEmpty) return true
    const { response } = await dialog.showMessageBox(window.native, {
      type: 'question',
      message: t('desktop.restoreQuestion'),
      detail: t('desktop.restoreDetail', { file: basename(path) }),
      buttons: [t('desktop.restore'), t('common.cancel')],
      cancelId: 1,
    })
    return response === 0
  }

  return {
    async importOpmlFile() {
      const path = await chooseFile(window, OPML)
      if (!path) return null
      const bytes = await readOpmlFile(path)
      return (await library.engine()).handlers.importOpml({ bytes })
    },
    exportOpmlFile: () =>
      saveAs(window, t('desktop.opmlName'), OPML, async (path) => {
        const opml = await (await library.engine()).handlers.exportOpml(null)
        await replaceFile(path, (write) => write(opml))
        return { path }
      }),
    backUpLibrary() {
      tasks.refuseIfBusy()
      return saveAs(window, t('desktop.backupName', { day: localDay(Date.now()) }), BACKUP, (path) =>
        tasks.run('backup', async (progress) => {
          await (await library.engine()).backUp(path, progress)
          return { path }
        }),
      )
    },
    async restoreLibrary() {
      tasks.refuseIfBusy()
      const path = await chooseFile(window, BACKUP)
      if (!path || !(await mayReplaceLibrary(path))) return null
      const swap = await tasks.run('restore', (progress) => stageRestore(path, progress))
      if (!swap) return null
      await library.replace(swap)
      handovers.leave({ kind: 'restored', name: basename(path) })
      // The reply goes first, since a page that is reloading could not receive it.
      setImmediate(() => window.reload())
      return null
    },
  }
}
