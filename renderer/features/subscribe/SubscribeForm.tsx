import './subscribe.css'
import { LoaderCircle } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import type { FeedPreview, FolderId, SubscribeResult } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { saveAndOpen } from '../../state/articles/saving'
import { useHasKeyring } from '../../state/keyring'
import { focusPane } from '../../state/navigation/focus'
import { goTo } from '../../state/navigation/store'
import { reader } from '../../state/reader'
import { useSettings } from '../../state/settings'
import { acceptNotice } from '../../state/web-archive/look-ups'
import { WebArchiveNotice } from '../../state/web-archive/WebArchiveNotice'
import { announce, attempt, showToast } from '../../state/toasts'
import { CredentialFields, type Credentials } from '../../ui/controls/CredentialFields'
import { Details } from '../../ui/controls/Details'
import { Form, Problem, useOnUnmount, useWork } from '../../ui/controls/Form'
import { kindOfAddress } from './address-kind'
import { FeedChoices } from './FeedChoices'

interface Props {
  initialAddress?: string
  folderId?: FolderId | null
  /** Leaves out the offer to save the page. */
  isFollowOnly?: boolean
  onDone?: () => void
  /** More fields, shown under the address. */
  children?: ReactNode
}

interface Source {
  url: string
  source?: FeedPreview['source']
  homepage?: string
  from?: 'web-archive'
}

export function SubscribeForm({ initialAddress = '', folderId, isFollowOnly, onDone, children }: Props): ReactNode {
  const [address, setAddress] = useState(initialAddress)
  const [last, setLast] = useState<{ source: Source; result: SubscribeResult } | null>(null)
  const [credentials, setCredentials] = useState<Credentials | null>(null)
  const { busy, problem, run } = useWork()
  const hasKeyring = useHasKeyring(Boolean(credentials) && !busy)
  const [isSaving, setIsSaving] = useState(false)
  const hasUsedWebArchive = useSettings((settings) => settings.hasUsedWebArchive)
  const [doubtfulHosts, setDoubtfulHosts] = useState<string[]>([])
  const result = last?.result
  const kind = isFollowOnly || credentials ? 'site' : kindOfAddress(address)
  // Once the user has chosen to follow the blog, Enter keeps doing that.
  const prefersSaving = kind === 'article' && !last

  const subscribe = async (source: Source): Promise<void> => {
    const outcome = await reader.subscribe({ ...source, folderId, credentials: credentials ?? undefined })
    if (outcome.status === 'failed') setDoubtfulHosts(await reader.listDoubtfulHosts({ urls: [source.url] }))
    setLast({ source, result: outcome })
    if (outcome.status === 'failed' && outcome.needsPassword)
      setCredentials({ username: '', password: '', ...credentials, origin: outcome.passwordOrigin })
    if (outcome.status === 'failed' || outcome.status === 'choose') return
    if (outcome.status === 'already-subscribed') showToast(t('subscribe.already'))
    else announce(t('subscribe.subscribed'))
    onDone?.()
    goTo({ kind: 'feed', id: outcome.feedId })
    focusPane('timeline')
  }
  const follow = (): void => run(() => subscribe(credentials && last ? last.source : { url: address.trim() }))
  const revive = (): void =>
    run(() => acceptNotice(doubtfulHosts).then(() => subscribe({ url: address.trim(), from: 'web-archive' })))
  const save = (): void =>
    run(() => {
      setIsSaving(true)
      return saveAndOpen(address, onDone).finally(() => setIsSaving(false))
    })
  // A password is meant for the address that asked for it, and is not sent on to another.
  const edit = (typed: string): void => {
    setAddress(typed)
    setLast(null)
    setCredentials(null)
  }
  useOnUnmount(() => busy && attempt(reader.cancelSubscribe()))
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => {
      if (key === 'Escape' && busy) attempt(reader.cancelSubscribe())
    }
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [busy])
  return (
    <Form
      onSubmit={() => {
        if (prefersSaving) save()
        else if (address.trim()) follow()
      }}
    >
      <div className="address-row">
        <input
          className="input"
          inputMode="url"
          dir="ltr"
          autoFocus
          spellCheck={false}
          readOnly={busy}
          aria-label={t('subscribe.address')}
          placeholder={t('subscribe.example')}
          value={address}
          onChange={(event) => edit(event.target.value)}
        />
        <button className="button primary">{prefersSaving ? t('saving.saveThis') : t('subscribe.submit')}</button>
      </div>
      {kind !== 'site' && (
        <div className="buttons trailing">
          <button type="button" className="button" onClick={prefersSaving ? follow : save}>
            {prefersSaving ? t('command.followSite') : t('saving.saveThis')}
          </button>
        </div>
      )}
      {children}
      {busy && (
        <p className="subscribe-progress" role="status">
          <LoaderCircle className="spinning" />
          {isSaving ? t('article.fetching') : t('subscribe.looking')}
        </p>
      )}
      {!busy && <Problem>{problem ?? (result?.status === 'failed' ? result.message : null)}</Problem>}
      {credentials && (
        <CredentialFields value={credentials} hasFocus hasKeyring={hasKeyring} onChange={setCredentials} />
      )}
      {!busy && result?.status === 'failed' && <Details>{result.detail}</Details>}
      {!busy && result?.status === 'failed' && !result.isMalformed && !credentials && (
        <>
          <div className="buttons">
            <button type="button" className="button" onClick={revive}>
              {t('command.lookInWebArchive')}
            </button>
          </div>
          {(!hasUsedWebArchive || doubtfulHosts.length > 0) && (
            <WebArchiveNotice className="hint" doubtfulHosts={doubtfulHosts} />
          )}
        </>
      )}
      {result?.status === 'choose' && (
        <>
          <p role="status">{result.candidates[0]?.source === 'page' ? t('following.offer') : t('subscribe.choose')}</p>
          <FeedChoices
            choices={result.candidates}
            onChoose={({ url, source }) => run(() => subscribe({ url, source, homepage: result.homepage }))}
          />
        </>
      )}
    </Form>
  )
}
