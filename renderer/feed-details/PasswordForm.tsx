import { type ReactNode, useState } from 'react'
import type { FeedDetails } from '../../shared/model'
import { feedDetails as text } from '../../shared/strings/window-feeds'
import { Problem } from '../controls/Problem'
import { useWork } from '../controls/use-work'
import { reader } from '../reader'
import { type Credentials, CredentialFields } from '../subscribe/CredentialFields'
import { tell } from '../toasts/store'

interface Props {
  feed: FeedDetails
  hasFocus: boolean
  reload: () => Promise<void>
}

export function PasswordForm({ feed, hasFocus, reload }: Props): ReactNode {
  const [typed, setTyped] = useState<Credentials>({ username: feed.username ?? '', password: '' })
  const { problem, run } = useWork()
  const save = async (credentials: Credentials | null): Promise<void> => {
    await reader.updateFeed({ feedId: feed.id, credentials })
    setTyped({ username: credentials?.username ?? '', password: '' })
    tell(text.saved)
    if (credentials) await reader.refresh({ feedId: feed.id })
    await reload()
  }
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault()
        run(() => save(typed))
      }}
    >
      <CredentialFields value={typed} hasFocus={hasFocus} onChange={setTyped} />
      <Problem>{problem}</Problem>
      <div className="buttons trailing">
        {feed.username !== null && (
          <button type="button" className="button" onClick={() => run(() => save(null))}>
            {text.forgetPassword}
          </button>
        )}
        <button className="button" disabled={typed.username === '' && typed.password === ''}>
          {text.savePassword}
        </button>
      </div>
    </form>
  )
}
