import './sync.css'
import { type ReactNode, useState } from 'react'
import type { SyncState } from '../../../shared/sync'
import { t } from '../../../shared/translate'
import { reader } from '../../state/reader'
import { attempt, showToast } from '../../state/toasts'
import { Problem } from '../../ui/controls/Form'
import { pastMoment, useNow } from '../../ui/format/dates'
import { SignInForm } from './SignInForm'
import { useSync } from '../../state/status'
import { SyncFeeds } from './SyncFeeds'
import { needsNoAnswer, NoticeText } from './SyncNotices'

async function signOut(): Promise<void> {
  const { waiting } = await reader.disconnectSync()
  showToast(waiting > 0 ? t('sync.signedOutWaiting', { count: waiting }) : t('sync.signedOut'))
}

/** Lets the user choose which feeds to sync, after signing in and before the first sync. */
function Review(): ReactNode {
  return (
    <>
      <p>{t('sync.review.intro')}</p>
      <SyncFeeds />
      <div className="buttons trailing">
        <button className="button" onClick={() => attempt(reader.disconnectSync())}>
          {t('common.cancel')}
        </button>
        <button className="button primary" onClick={() => attempt(reader.sync())}>
          {t('sync.review.start')}
        </button>
      </div>
    </>
  )
}

function Account({ sync }: { sync: SyncState }): ReactNode {
  const now = useNow()
  const [showsFeeds, setShowsFeeds] = useState(false)
  return (
    <>
      <dl className="facts">
        <dt>{t('sync.server')}</dt>
        <dd className="address">{sync.url}</dd>
        <dt>{t('common.username')}</dt>
        <dd className="address">{sync.username}</dd>
        <dt>{t('sync.lastSync')}</dt>
        <dd>{sync.running ? t('sync.syncing') : pastMoment(sync.lastSyncedAt, now)}</dd>
        <dt>{t('sync.waitingLabel')}</dt>
        <dd>{t('sync.changes', { count: sync.pending })}</dd>
      </dl>
      {sync.insecure && <p className="sync-note">{t('sync.insecure')}</p>}
      {sync.notices
        .filter(({ kind }) => needsNoAnswer(kind))
        .map((notice) => (
          <p key={notice.kind} className="sync-note">
            <NoticeText notice={notice} />
          </p>
        ))}
      <Problem>{sync.error}</Problem>
      {sync.needsPassword || sync.keyringLocked ? (
        <SignInForm account={sync} />
      ) : (
        sync.error && <p className="hint">{t('sync.retrying')}</p>
      )}
      <div className="group stack">
        <div className="buttons">
          <button className="button" onClick={() => attempt(reader.sync())}>
            {t('sync.syncNow')}
          </button>
          <button className="button" onClick={() => attempt(signOut())}>
            {t('sync.signOut')}
          </button>
        </div>
        <p className="hint">
          {t('sync.signOutHint')} {sync.pending > 0 && t('sync.signOutWaitingHint')}
        </p>
      </div>
      <details className="sync-choice" onToggle={(event) => setShowsFeeds(event.currentTarget.open)}>
        <summary>{t('sync.feeds.title')}</summary>
        <div className="stack">{showsFeeds && <SyncFeeds />}</div>
      </details>
    </>
  )
}

export function SyncSettings(): ReactNode {
  const { sync } = useSync()
  if (sync) return sync.reviewing ? <Review /> : <Account sync={sync} />
  return (
    <>
      <p>{t('sync.intro')}</p>
      <SignInForm />
    </>
  )
}
