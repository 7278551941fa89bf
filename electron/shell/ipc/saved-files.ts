import { createReadStream, rmSync } from 'node:fs'
import { copyFile, mkdtemp } from 'node:fs/promises'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { app, shell } from 'electron'
import type { Request } from '../../../shared/contract'
import { mediaFileOf } from '../../../shared/local-addresses'
import { t } from '../../../shared/translate'
import type { Engine } from '../../engine/ports'
import { Refusal } from '../../runtime/refusal'
import { howToOpen, SIGNATURE_BYTES } from '../../saving/file-kinds'

const temporaryFolders: string[] = []

function removeTemporaryFolders(): void {
  for (const folder of temporaryFolders) {
    try {
      rmSync(folder, { recursive: true, force: true })
    } catch {
      // Windows refuses while the viewer still shows the file, which is then left to the system's clean-up.
    }
  }
}

/** A path in a new folder that only the user can read. The folder is removed when Homing quits. */
export async function temporaryPath(title: string, extension: string): Promise<string> {
  const { safeFileName } = await import('../../exports/file-name')
  const folder = await mkdtemp(join(app.getPath('temp'), 'homing-'))
  if (temporaryFolders.push(folder) === 1) app.once('will-quit', removeTemporaryFolders)
  return join(folder, safeFileName(title, extension))
}

/** The viewer gets a copy with a proper name, and so cannot change the library's own. */
export async function openSavedFile(engine: Engine, { articleId, url }: Request<'openEnclosure'>): Promise<void> {
  const { enclosures } = await engine.handlers.getArticle({ id: articleId })
  const stored = mediaFileOf(enclosures.find((each) => each.url === url)?.source ?? '')
  const file = stored && (await engine.mediaFile(stored))
  if (!file) throw new Refusal(t('library.noSuchEnclosure'))
  const start = await buffer(createReadStream(file.path, { end: SIGNATURE_BYTES - 1 }))
  const { name, extension, isDocument } = howToOpen(url, file.type, start)
  const path = await temporaryPath(name, extension)
  await copyFile(file.path, path)
  if (!isDocument) shell.showItemInFolder(path)
  else if (await shell.openPath(path)) throw new Refusal(t('saving.noViewer'))
}
