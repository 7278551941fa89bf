import type { ReactNode } from 'react'
import type { SpaceUsed } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { runCommand } from '../../state/commands/run'
import { reader } from '../../state/reader'
import { changeSettings, useSettings } from '../../state/settings'
import { useReply } from '../../state/use-reply'
import { Problem } from '../../ui/controls/Form'
import { Group, SwitchSetting } from '../../ui/controls/Setting'
import { fileSize, withUnit } from '../../ui/format/amounts'
import { amountOptions, optionsFrom } from '../../ui/format/options'
import { NotesSettings } from './NotesSettings'
import { RemovalSetting } from './RemovalSetting'

async function getSpaceUsed(): Promise<SpaceUsed & { overCap: number }> {
  const { pictureCapMegabytes } = await reader.getSettings()
  const [space, removal] = await Promise.all([reader.getSpaceUsed(), reader.previewRemoval({ pictureCapMegabytes })])
  return { ...space, overCap: removal.pictureBytes }
}

const libraryCommands = ['importFile', 'exportOpml', 'backUp', 'restore', 'rules'] as const

export function StorageSettings(): ReactNode {
  const settings = useSettings()
  const { value: space, problem } = useReply(getSpaceUsed, 'settings')
  const caps = amountOptions([100, 250, 500, 1000, 2000, 5000, 20_000], settings.pictureCapMegabytes, (megabytes) =>
    fileSize(megabytes * 1e6),
  )
  const periods = amountOptions([7, 30, 90, 365], settings.keepReadDays, (days) => withUnit(days, 'day', 'long'))
  return (
    <>
      <dl className="space-used">
        {optionsFrom(['articles', 'pictures', 'media'], (each) => t(`settings.spaceKinds.${each}`)).map(
          ({ value, label }) => (
            <div key={value}>
              <dt>{label}</dt>
              <dd>{space ? fileSize(space[value]) : '…'}</dd>
            </div>
          ),
        )}
      </dl>
      <Problem>{problem}</Problem>
      {space && space.overCap > 0 && (
        <p className="hint">{t('settings.picturesOverCap', { size: fileSize(space.overCap) })}</p>
      )}
      <RemovalSetting
        name="pictureCapMegabytes"
        label={t('settings.pictureCap')}
        hint={t('settings.pictureCapHint')}
        options={[{ value: null, label: t('settings.noLimit') }, ...caps]}
      />
      <RemovalSetting
        name="keepReadDays"
        label={t('settings.keepRead')}
        hint={t('settings.keepReadHint')}
        options={[{ value: null, label: t('settings.forEver') }, ...periods]}
      />
      <SwitchSetting
        label={t('settings.downloadsPaused')}
        value={settings.downloadsPaused}
        onChange={(downloadsPaused) => changeSettings({ downloadsPaused })}
      />
      <Group title={t('settings.library')}>
        <div className="buttons">
          {libraryCommands.map((id) => (
            <button key={id} className="button" onClick={() => runCommand(id)}>
              {t(`command.${id}`)}
            </button>
          ))}
        </div>
      </Group>
      <NotesSettings />
    </>
  )
}
