import { type ReactNode, useState } from 'react'
import type { FeedDetails } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { useHasKeyring } from '../../state/keyring'
import { reader } from '../../state/reader'
import { showToast } from '../../state/toasts'
import { type Credentials, CredentialFields } from '../../ui/controls/CredentialFields'
import { Form, Problem, useOnUnmount, useWork } from '../../ui/controls/Form'

interface Props {
  feed: FeedDetails
  hasFocus: boolean
  reload: () => Promise<void>
}

/** A password is stored even if the site cannot be reached to check it. */
async function worksNow({ id: feedId }: FeedDetails): Promise<boolean> {
  await reader.refresh({ feedId })
  const [{ error }, { online }] = await Promise.all([reader.getFeed({ feedId }), reader.getStatus()])
  return online && error === null
}

export function PasswordForm({ feed, hasFocus, reload }: Props): ReactNode {
  const [edits, setEdits] = useState<Credentials | null>(null)
  // Derived from `feed` until edited, because `AddressForm` can also change the user name.
  const typed = edits ?? { username: feed.username ?? '', password: '' }
  const [challengeOrigin, setChallengeOrigin] = useState<string | null>(null)
  const shown = { ...typed, origin: challengeOrigin ?? feed.passwordOrigin }
  const { busy, problem, run } = useWork()
  const hasKeyring = useHasKeyring(!busy)
  const save = async (credentials: Credentials | null): Promise<void> => {
    try {
      await reader.updateFeed({ feedId: feed.id, credentials })
    } catch (error) {
      if (credentials) setChallengeOrigin(await reader.findPasswordOrigin({ url: feed.url, credentials }))
      throw error
    }
    setEdits(credentials && { username: credentials.username, password: '' })
    showToast(t(!credentials || (await worksNow(feed)) ? 'feedDetails.saved' : 'feedDetails.passwordUnchecked'))
    await reload()
  }
  useOnUnmount(() => typed.password !== '' && !busy && showToast(t('feedDetails.passwordNotSaved')))
  return (
    <Form onSubmit={() => run(() => save(shown))}>
      <CredentialFields value={shown} hasFocus={hasFocus} hasKeyring={hasKeyring} onChange={setEdits} />
      <Problem>{problem}</Problem>
      <div className="buttons trailing">
        {feed.username !== null && (
          <button type="button" className="button" onClick={() => run(() => save(null))}>
            {t('feedDetails.forgetPassword')}
          </button>
        )}
        <button className="button" disabled={typed.password === '' && ['', feed.username].includes(typed.username)}>
          {t('feedDetails.savePassword')}
        </button>
      </div>
    </Form>
  )
}
