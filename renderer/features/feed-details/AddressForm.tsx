import { type ReactNode, useState } from 'react'
import type { FeedDetails } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { useHasKeyring } from '../../state/keyring'
import { rename } from '../../state/library/renaming'
import { reader } from '../../state/reader'
import { attempt, showToast } from '../../state/toasts'
import { CredentialFields, type Credentials } from '../../ui/controls/CredentialFields'
import { AddressField, TextField } from '../../ui/controls/Field'
import { Form, Problem, useOnUnmount, useWork } from '../../ui/controls/Form'

type Edits = Partial<Pick<FeedDetails, 'title' | 'url' | 'homepage'>>

interface Props {
  feed: FeedDetails
  focusAddress: boolean
  reload: () => Promise<void>
}

export function AddressForm({ feed, focusAddress, reload }: Props): ReactNode {
  const [edits, setEdits] = useState<Edits>({})
  const [credentials, setCredentials] = useState<Credentials>()
  const { busy, problem, run } = useWork()
  const hasKeyring = useHasKeyring(credentials !== undefined && !busy)
  const shown = { ...feed, ...edits }
  const changed = (field: keyof Edits): string | undefined =>
    shown[field] === feed[field] ? undefined : shown[field].trim()
  const changes = { title: changed('title'), url: changed('url'), homepage: changed('homepage') }

  const { title: name, ...addresses } = changes
  const hasNewAddress = Object.values(addresses).some((value) => value !== undefined)

  const saveName = async (): Promise<void> => {
    if (name !== undefined) await rename({ kind: 'feed', id: feed.id }, name)
  }
  const saveAddresses = async (): Promise<void> => {
    try {
      await reader.updateFeed({ feedId: feed.id, ...addresses, credentials })
      setCredentials(undefined)
    } catch (error) {
      const { url } = addresses
      const origin = url && (await reader.findPasswordOrigin({ url, credentials }))
      if (origin) setCredentials({ username: feed.username ?? '', password: '', ...credentials, origin })
      throw error
    }
  }
  const save = async (): Promise<void> => {
    if (hasNewAddress) await saveAddresses()
    await saveName()
    await reload()
    setEdits({})
    if (hasNewAddress) showToast(t('feedDetails.saved'))
  }
  // Closing saves the name, which can be undone, but not an address, which may be half typed and would move the feed.
  useOnUnmount(() => {
    if (busy) return
    attempt(saveName())
    if (hasNewAddress) showToast(t('feedDetails.addressNotSaved'))
  })
  return (
    <Form onSubmit={() => run(save)}>
      <TextField
        label={t('feedDetails.name')}
        placeholder={feed.publisherTitle}
        value={shown.title}
        onChange={(title) => setEdits({ ...edits, title })}
      />
      <AddressField
        label={t('feedDetails.address')}
        required
        autoFocus={focusAddress}
        value={shown.url}
        onChange={(url) => {
          setEdits({ ...edits, url })
          setCredentials(undefined)
        }}
      />
      <AddressField
        label={t('feedDetails.homepage')}
        hint={t('feedDetails.homepageHint')}
        required
        value={shown.homepage}
        onChange={(homepage) => setEdits({ ...edits, homepage })}
      />
      <Problem>{problem}</Problem>
      {credentials && (
        <CredentialFields value={credentials} hasFocus hasKeyring={hasKeyring} onChange={setCredentials} />
      )}
      {Object.values(changes).some((value) => value !== undefined) && (
        <div className="buttons trailing">
          <button className="button primary">{busy ? t('feedDetails.saving') : t('common.save')}</button>
        </div>
      )}
    </Form>
  )
}
