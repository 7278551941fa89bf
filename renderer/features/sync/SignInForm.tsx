import { type ReactNode, useCallback, useState } from 'react'
import { SYNC_PROTOCOLS, type SyncProtocol, type SyncState } from '../../../shared/sync'
import { t } from '../../../shared/translate'
import { useHasKeyring } from '../../state/keyring'
import { reader } from '../../state/reader'
import { useReply } from '../../state/use-reply'
import { CredentialFields } from '../../ui/controls/CredentialFields'
import { AddressField, SelectField, TextField } from '../../ui/controls/Field'
import { Form, Problem, useWork } from '../../ui/controls/Form'

const FEEDBIN = 'https://feedbin.com'
const BRANDS: Partial<Record<SyncProtocol, string>> = { miniflux: 'Miniflux', feedbin: 'Feedbin' }
const HINTS = {
  'google-reader': 'sync.passwordHint',

  feedbin: 'sync.feedbinHint',
} as const

/** With an `account`, it asks for that account's password again. */
export function SignInForm({ account }: { account?: SyncState }): ReactNode {
  const [protocol, setProtocol] = useState(account?.protocol ?? 'google-reader')
  const [typed, setTyped] = useState('')
  const url = account?.url ?? (protocol === 'feedbin' ? FEEDBIN : typed)
  const usesKey = protocol === 'miniflux'
  const [login, setLogin] = useState({ username: account?.username ?? '', password: '' })
  const address = useReply(useCallback(() => reader.checkSyncAddress({ url }), [url])).value
  const { busy, problem, run } = useWork()
  const hasKeyring = useHasKeyring(!busy)
  const signIn = async (): Promise<void> => {
    const result = await reader.connectSync({ url, protocol, ...login, review: !account })
    if (result.status === 'failed') throw new Error(result.message)
  }
  return (
    <Form onSubmit={() => run(signIn)}>
      {!account && (
        <SelectField
          label={t('sync.service')}
          options={SYNC_PROTOCOLS.map((value) => ({ value, label: BRANDS[value] ?? t('sync.otherService') }))}
          value={protocol}
          onChange={(value) => {
            setProtocol(value)
            // A password that was typed for one service must not go to another.
            setLogin({ ...login, password: '' })
          }}
        />
      )}
      {!account && protocol !== 'feedbin' && (
        <AddressField
          label={t('sync.address')}
          hint={t('sync.addressHint')}
          placeholder={t('sync.addressExample')}
          value={url}
          onChange={setTyped}
        />
      )}
      {!account && address?.insecure && (
        <p className="sync-note" role="alert">
          {t('sync.insecure')}
        </p>
      )}
      {usesKey ? (
        <TextField
          label={t('sync.apiKey')}
          hint={t('sync.apiKeyHint')}
          type="password"
          value={login.password}
          onChange={(password) => setLogin({ ...login, password })}
        />
      ) : (
        <CredentialFields value={login} hasFocus={false} hasKeyring={hasKeyring} onChange={setLogin} />
      )}
      {usesKey && !hasKeyring && <p className="hint">{t('common.noKeyring')}</p>}
      {!usesKey && !account && <p className="hint">{t(HINTS[protocol])}</p>}
      <Problem>{problem}</Problem>
      <div className="buttons trailing">
        <button className="button primary" disabled={!url.trim() || !(usesKey || login.username) || !login.password}>
          {busy ? t('sync.signingIn') : t('sync.signIn')}
        </button>
      </div>
    </Form>
  )
}
