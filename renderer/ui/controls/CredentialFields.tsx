import { type ReactNode, useState } from 'react'
import { t } from '../../../shared/translate'
import { TextField } from './Field'

export interface Credentials {
  username: string
  password: string
  /** The origin that will receive the credentials, if it differs from the typed address. */
  origin?: string
}

interface Props {
  value: Credentials
  hasFocus: boolean
  hasKeyring: boolean
  onChange: (value: Credentials) => void
}

export function CredentialFields({ value, hasFocus, hasKeyring, onChange }: Props): ReactNode {
  const [hadName] = useState(value.username !== '')
  return (
    <>
      <div className="field-pair">
        <TextField
          label={t('common.username')}
          autoFocus={hasFocus && !hadName}
          value={value.username}
          onChange={(username) => onChange({ ...value, username })}
        />
        <TextField
          label={t('common.password')}
          type="password"
          autoFocus={hasFocus && hadName}
          value={value.password}
          onChange={(password) => onChange({ ...value, password })}
        />
      </div>
      {value.origin && <p className="hint">{t('subscribe.passwordGoesTo', { host: new URL(value.origin).host })}</p>}
      {!hasKeyring && <p className="hint">{t('common.noKeyring')}</p>}
    </>
  )
}
