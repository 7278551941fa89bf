import type { ReactNode } from 'react'
import type { ChangesListState } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { reader } from '../../state/reader'
import { changeSettings, saveSettings, useSettings } from '../../state/settings'
import { useReply } from '../../state/use-reply'
import { Problem } from '../../ui/controls/Form'
import { Group, SelectSetting } from '../../ui/controls/Setting'
import { pastMoment, useNow } from '../../ui/format/dates'
import { intervalOptions } from '../../ui/format/options'
import { AddressSetting } from './AddressSetting'
import { ProxySetting } from './ProxySetting'

const listChangesLists = (): Promise<ChangesListState[]> => reader.listChangesLists()

function ListState({ list }: { list: ChangesListState }): ReactNode {
  const now = useNow()
  const state =
    list.lastReadAt === null
      ? t('settings.listUnread')
      : t('settings.listRead', { entries: list.entries, when: pastMoment(list.lastReadAt, now) })
  return (
    <li className="list-state">
      <p className="address">
        {t(`settings.listKinds.${list.kind}`)} · {list.url}
      </p>
      <p className={list.problem ? 'problem' : 'muted'}>{list.problem ?? state}</p>
    </li>
  )
}

export function UpdateSettings(): ReactNode {
  const { intervalMinutes, changes } = useSettings()
  const { value: lists, problem } = useReply(listChangesLists, 'changesLists')
  return (
    <>
      <SelectSetting
        label={t('settings.interval')}
        hint={t('settings.intervalHint')}
        options={intervalOptions(intervalMinutes)}
        value={intervalMinutes}
        onChange={(minutes) => changeSettings({ intervalMinutes: minutes })}
      />
      <Group title={t('settings.changes')}>
        <p className="hint">{t('settings.changesHint')}</p>
        <AddressSetting
          label={t('settings.shortList')}
          example={t('settings.shortExample')}
          value={changes.shortUrl}
          save={(shortUrl) => saveSettings({ changes: { ...changes, shortUrl } })}
        />
        <AddressSetting
          label={t('settings.hourlyList')}
          example={t('settings.hourlyExample')}
          value={changes.hourlyUrl}
          save={(hourlyUrl) => saveSettings({ changes: { ...changes, hourlyUrl } })}
        />
        <Problem>{problem}</Problem>
        {lists && lists.length > 0 && (
          <ul className="plain-list stack" aria-label={t('settings.changes')}>
            {lists.map((list) => (
              <ListState key={`${list.kind} ${list.url}`} list={list} />
            ))}
          </ul>
        )}
      </Group>
      <Group title={t('settings.network')}>
        <ProxySetting />
      </Group>
    </>
  )
}
