import { type ReactNode, useRef, useState } from 'react'
import { messageOf } from '../../../shared/message-of'
import { sentences, t } from '../../../shared/translate'
import { attempt } from '../../state/toasts'
import { AddressField } from '../../ui/controls/Field'
import { Problem, useOnUnmount, useWork } from '../../ui/controls/Form'

interface Props {
  label: string
  example: string
  hint?: string
  value: string | null
  save: (value: string | null) => Promise<void>
}

/** Saves on Enter, on blur or when its dialog closes, so that a half-typed address is never applied. */
export function AddressSetting({ label, example, hint, value, save }: Props): ReactNode {
  const [typed, setTyped] = useState(value ?? '')
  const { busy, problem, run } = useWork()
  const address = typed.trim() || null
  const saving = useRef<Promise<void>>(Promise.resolve())
  const apply = (): void => {
    if (address !== value) run(() => (saving.current = save(address)))
  }
  useOnUnmount(() => {
    if (address === value && !busy) return
    const explain = (error: unknown): Promise<never> =>
      Promise.reject(new Error(sentences(t('common.notSaved', { field: label }), messageOf(error))))
    attempt((address === value ? saving.current : save(address)).catch(explain))
  })
  return (
    <div>
      <AddressField
        label={label}
        hint={hint}
        placeholder={example}
        value={typed}
        aria-invalid={problem !== null}
        onChange={setTyped}
        onBlur={apply}
        onKeyDown={({ key }) => key === 'Enter' && apply()}
      />
      <Problem>{problem}</Problem>
    </div>
  )
}
