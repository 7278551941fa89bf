import { type ReactNode, useCallback, useId, useState } from 'react'
import type { Settings } from '../../../shared/settings'
import { t } from '../../../shared/translate'
import { reader } from '../../state/reader'
import { saveSettings, useSettings } from '../../state/settings'
import { offerUndo, showToast } from '../../state/toasts'
import { useReply } from '../../state/use-reply'
import { Problem, useOnUnmount, useWork } from '../../ui/controls/Form'
import { SelectSetting } from '../../ui/controls/Setting'
import { fileSize } from '../../ui/format/amounts'
import type { Option } from '../../ui/format/options'

type Name = 'keepReadDays' | 'pictureCapMegabytes'

interface ProposalProps {
  name: Name
  value: Settings[Name]
  apply: () => Promise<void>
  cancel: () => void
}

function Proposal({ name, value, apply, cancel }: ProposalProps): ReactNode {
  const describe = useCallback(async (): Promise<string> => {
    const { articles, pictureBytes } = await reader.previewRemoval({ [name]: value })
    if (articles > 0) return t('settings.hidesArticles', { count: articles })
    return pictureBytes > 0
      ? t('settings.removesPictures', { size: fileSize(pictureBytes) })
      : t('settings.removesNothing')
  }, [name, value])
  const preview = useReply(describe)
  const { problem, run } = useWork()
  return (
    <div className="proposal stack">
      <p role="status">{preview.value ?? (preview.problem === null && t('settings.counting'))}</p>
      <Problem>{preview.problem ?? problem}</Problem>
      <div className="buttons trailing">
        <button className="button" onClick={cancel}>
          {t('common.cancel')}
        </button>
        <button className="button primary" disabled={preview.value === null} onClick={() => run(apply)}>
          {t('settings.apply')}
        </button>
      </div>
    </div>
  )
}

interface Props {
  name: Name
  label: string
  hint: string
  options: Option<Settings[Name]>[]
}

/** A setting that removes data waits for Apply, because arrow keys change a select's value at every step. */
export function RemovalSetting({ name, label, hint, options }: Props): ReactNode {
  const id = useId()
  const saved = useSettings((settings) => settings[name])
  const [chosen, setChosen] = useState<Settings[Name]>()
  const value = chosen === undefined ? saved : chosen
  useOnUnmount(() => value !== saved && showToast(t('settings.notApplied', { setting: label })))

  const finish = (): void => {
    document.getElementById(id)?.querySelector('select')?.focus()
    setChosen(undefined)
  }
  const apply = async (): Promise<void> => {
    // `saveSettings` is optimistic, and would hide the Apply button before the change is stored.
    useSettings.setState(await reader.updateSettings({ [name]: value }))
    finish()
    const shown = options.find((option) => option.value === value)?.label ?? ''
    offerUndo(t('settings.applied', { setting: label, value: shown }), () => saveSettings({ [name]: saved }))
  }
  return (
    <div id={id} className="stack">
      <SelectSetting label={label} hint={hint} options={options} value={value} onChange={setChosen} />
      {value !== saved && <Proposal key={value} name={name} value={value} apply={apply} cancel={finish} />}
    </div>
  )
}
