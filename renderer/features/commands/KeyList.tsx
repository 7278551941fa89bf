import './commands.css'
import { Fragment, type ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { commandIds, commandTable, isMac, keyLabel } from '../../state/commands/keys'
import { DialogFrame } from '../../state/dialogs/DialogFrame'

const ARROWS = [
  { id: 'commands.arrows.list', keys: ['↑', '↓'] },
  { id: 'commands.arrows.panes', keys: ['←', '→'] },
  { id: 'commands.arrows.select', keys: ['Shift+↑', 'Shift+↓'] },
  { id: 'command.selectAll', keys: ['Mod+A'] },
  { id: 'commands.arrows.menu', keys: ['Shift+F10'] },
] as const

function Section({
  title,
  entries,
}: {
  title: string
  entries: { label: string; keys: readonly string[] }[]
}): ReactNode {
  return (
    <section>
      <h3>{title}</h3>
      <dl>
        {entries.map(({ label, keys }) => (
          <div key={label}>
            <dt>{label.replace('…', '')}</dt>
            <dd>
              {keys.map((key, index) => (
                <Fragment key={key}>
                  {index > 0 && <span className="visually-hidden"> {t('commands.or')} </span>}
                  <kbd>{keyLabel(key, isMac())}</kbd>
                </Fragment>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  )
}

export function KeyList(): ReactNode {
  const byMenu = Map.groupBy(
    commandIds.filter((id) => commandTable[id].keys),
    (id) => commandTable[id].menu,
  )
  return (
    <DialogFrame title={t('commands.keysTitle')} size="wide">
      <div className="key-list" role="document" tabIndex={0} aria-label={t('commands.keysTitle')}>
        <Section title={t('commands.movingAround')} entries={ARROWS.map(({ id, keys }) => ({ label: t(id), keys }))} />
        {[...byMenu].map(([menu, ids]) => (
          <Section
            key={menu}
            title={t(`menu.${menu}`)}
            entries={ids.map((id) => ({ label: t(`command.${id}`), keys: commandTable[id].keys ?? [] }))}
          />
        ))}
      </div>
    </DialogFrame>
  )
}
