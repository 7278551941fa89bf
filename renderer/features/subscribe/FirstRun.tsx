import './subscribe.css'
import { Bird } from 'lucide-react'
import type { ReactNode } from 'react'
import { t } from '../../../shared/translate'
import { runCommand } from '../../state/commands/run'
import { showDialog } from '../../state/dialogs/store'
import { SubscribeForm } from './SubscribeForm'

/** Where each app exports OPML, in the words of its English interface. */
const EXPORTS = [
  'Feedly: feedly.com/i/opml',
  'Inoreader: Preferences › Account › Export and backup',
  'Feedbin: Settings › Import & Export',
  'NetNewsWire: File › Export Subscriptions',
  'FreshRSS: Subscription management › Import / export',
  'Miniflux: Feeds › Export',
]

export function FirstRun(): ReactNode {
  return (
    <div className="first-run">
      <div className="first-run-content">
        <Bird className="first-run-mark" />
        <h2>{t('subscribe.welcome')}</h2>
        <p className="first-run-promise">{t('subscribe.promise')}</p>
        <SubscribeForm />
        <p className="first-run-import">
          {t('subscribe.switching')}{' '}
          <button className="link-button" onClick={() => runCommand('importFile')}>
            {t('command.importFile')}
          </button>{' '}
          {t('subscribe.dropHint')}
        </p>
        <p className="first-run-import">
          {t('exporting.haveBackup')}{' '}
          <button className="link-button" onClick={() => runCommand('restore')}>
            {t('command.restore')}
          </button>
        </p>
        <p className="first-run-import">
          {t('sync.haveServer')}{' '}
          <button className="link-button" onClick={() => showDialog({ kind: 'settings', tab: 'sync' })}>
            {t('sync.firstRunLink')}
          </button>
        </p>
        <details className="first-run-help">
          <summary>{t('subscribe.help')}</summary>
          <div className="stack">
            <p>{t('subscribe.whatWorks')}</p>
            <p>{t('subscribe.whereExports')}</p>
            <ul className="plain-list" lang="en" dir="ltr">
              {EXPORTS.map((where) => (
                <li key={where}>{where}</li>
              ))}
            </ul>
          </div>
        </details>
      </div>
    </div>
  )
}
