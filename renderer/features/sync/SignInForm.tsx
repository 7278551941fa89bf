import { type ReactNode, useCallback, useState } from 'react'
import type { SyncState } from '../../../shared/sync'
import { t } from '../../../shared/translate'
import { useHasKeyring } from '../../state/keyring'
import { reader } from '../../state/reader'
import { useReply } from '../../state/use-reply'
import { CredentialFields } from '../../ui/controls/CredentialFields'
import { AddressField } from '../../ui/controls/Field'
import { Problem } from '../../ui/controls/Problem'
import { useWork } from '../../ui/controls/use-work'

/** With an `account`, it asks for that account's password again. */
export function SignInForm({ account }: { account?: SyncState }): ReactNode {
  const [url, setUrl] = useState(account?.url ?? '')
  const [login, setLogin] = useState({ username: account?.username ?? '', password: '' })
  const address = useReply(useCallback(() => reader.checkSyncAddress({ url }), [url])).value
  const { busy, problem, run } = useWork()
  const hasKeyring = useHasKeyring(!busy)
  const signIn = async (): Promise<void> => {
    const result = await reader.connectSync({ url, ...login })
    if (result.status === 'failed') throw new Error(result.message)
  }
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault()
        run(signIn)
      }}
    >
      {!account && (
        <AddressField
          label={t('sync.address')}
          hint={t('sync.addressHint')}
          placeholder={t('sync.addressExample')}
          value={url}
          onChange={setUrl}
        />
      )}
      {!account && address?.insecure && (
        <p className="sync-note" role="alert">
          {t('sync.insecure')}
        </p>
      )}
      <CredentialFields value={login} hasFocus={false} hasKeyring={hasKeyring} onChange={setLogin} />
      {!account && <p className="hint">{t('sync.passwordHint')}</p>}
      <Problem>{problem}</Problem>
      <div className="buttons trailing">
        <button className="button primary" disabled={!url.trim() || !login.username || !login.password}>
          {busy ? t('sync.signingIn') : t('sync.signIn')}
        </button>
      </div>
    </form>
  )
}
