import type { ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { runCommand } from '../../state/commands/run'
import { reader } from '../../state/reader'
import { useStatus } from '../../state/status'
import { attempt } from '../../state/toasts'
import { Problem } from '../../ui/controls/Form'
import { Group } from '../../ui/controls/Setting'

export function NotesSettings(): ReactNode {
  const folder = useStatus((status) => status.notesFolder)
  return (
    <Group title={t('highlights.heading')}>
      <p className="hint">{folder ? t('notes.writtenTo', { path: folder.path }) : t('notes.hint')}</p>
      <Problem>{folder?.problem ?? null}</Problem>
      <div className="buttons">
        <button className="button" onClick={() => runCommand('chooseNotesFolder')}>
          {t('command.chooseNotesFolder')}
        </button>
        {folder && (
          <button className="button" onClick={() => attempt(reader.stopWritingNotes())}>
            {t('notes.stop')}
          </button>
        )}
        <button className="button" onClick={() => runCommand('exportReadwise')}>
          {t('command.exportReadwise')}
        </button>
      </div>
    </Group>
  )
}
