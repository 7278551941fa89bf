import { type ReactNode, useState } from 'react'
import { percentDecoded } from '../../../shared/percent-decode'
import { t } from '../../../shared/translate'
import { useHasKeyring } from '../../state/keyring'
import { reader } from '../../state/reader'
import { receiveSettings, useSettings } from '../../state/settings'
import { CredentialFields } from '../../ui/controls/CredentialFields'
import { Form, Problem, useWork } from '../../ui/controls/Form'
import { AddressSetting } from './AddressSetting'

/** The setting is a URL that includes the user name. A password is sent in the URL too, but is never returned. */
async function saveProxy(proxy: string | null): Promise<void> {
  receiveSettings(await reader.updateSettings({ proxy }))
}

function ProxyLogin({ address, saved }: { address: string; saved: string }): ReactNode {
  const [typed, setTyped] = useState({ username: saved, password: '' })
  const { busy, problem, run } = useWork()
  const hasKeyring = useHasKeyring(!busy)
  const save = async (): Promise<void> => {
    const [name, password] = [typed.username.trim(), typed.password].map(encodeURIComponent)
    await saveProxy(name ? address.replace('://', `://${name}:${password}@`) : address)
    setTyped({ ...typed, password: '' })
  }
  return (
    <Form onSubmit={() => run(save)}>
      <CredentialFields value={typed} hasFocus={false} hasKeyring={hasKeyring} onChange={setTyped} />
      <p className="hint">{saved ? t('proxy.signsInAs', { name: saved }) : t('proxy.noLogin')}</p>
      <Problem>{problem}</Problem>
      <div>
        <button className="button" disabled={typed.username === saved && !typed.password}>
          {t('proxy.saveLogin')}
        </button>
      </div>
    </Form>
  )
}

export function ProxySetting(): ReactNode {
  const proxy = useSettings((settings) => settings.proxy)
  const name = /^\w+:\/\/(.*)@/.exec(proxy ?? '')?.[1] ?? ''
  const address = proxy && proxy.replace(/\/\/.*@/, '//')
  return (
    <>
      <AddressSetting
        key={proxy}
        label={t('settings.proxy')}
        example={t('settings.proxyExample')}
        hint={t('settings.proxyHint')}
        value={address}
        save={saveProxy}
      />
      {address?.startsWith('http') && (
        <ProxyLogin key={address + name} address={address} saved={percentDecoded(name)} />
      )}
    </>
  )
}
