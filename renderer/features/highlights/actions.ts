import type { CommandId } from '../../../shared/commands'
import { t } from '../../../shared/translate'
import type { Action } from '../../state/commands/target'
import { reader } from '../../state/reader'
import { showToast } from '../../state/toasts'

async function chooseNotesFolder(): Promise<void> {
  const folder = await reader.chooseNotesFolder()
  if (folder) showToast(t('notes.writtenTo', folder))
}

async function exportReadwise(): Promise<void> {
  const file = await reader.exportReadwiseFile()
  if (file) showToast(t('exporting.saved', { path: file.path }))
}

export const notesActions = {
  chooseNotesFolder: () => chooseNotesFolder,
  exportReadwise: () => exportReadwise,
} satisfies Partial<Record<CommandId, Action>>
