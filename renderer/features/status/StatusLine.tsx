import './status.css'
import {
  ArrowDownToLine,
  CircleAlert,
  CircleCheck,
  CirclePause,
  CloudOff,
  type LucideIcon,
  RefreshCw,
} from 'lucide-react'
import type { ReactNode } from 'react'
import type { Status } from '../../../shared/model'
import { t } from '../../../shared/translate'
import { runCommand } from '../../state/commands/run'
import { showDialog } from '../../state/dialogs/store'
import { changeSettings } from '../../state/settings'
import { useStatus } from '../../state/status'
import { useLanguage } from '../../state/language'

interface Line {
  icon: LucideIcon
  label: string
  detail?: string
  /** If set, the label is a button that opens the list of unsaved articles. */
  opensList?: true
  action?: { label: string; run: () => void }
}

function describe({ online, refresh, downloads, incomplete, unavailable, episodes, diskNearlyFull }: Status): Line {
  if (!online) return { icon: CloudOff, label: t('status.offline'), detail: t('status.offlineDetail') }
  if (refresh) {
    const action = { label: t('status.stop'), run: () => runCommand('stopRefresh') }
    return {
      icon: RefreshCw,
      label: t('status.checking', { done: Math.min(refresh.done + 1, refresh.total), total: refresh.total }),
      action,
    }
  }
  if (downloads.paused) {
    const action = { label: t('status.resume'), run: () => changeSettings({ downloadsPaused: false }) }
    return { icon: CirclePause, label: t('status.savingPaused', { count: downloads.waiting }), action }
  }
  const { waiting, postponed } = downloads
  if (diskNearlyFull && waiting > 0) return { icon: CirclePause, label: t('status.savingPaused', { count: waiting }) }
  if (waiting > postponed) {
    const action = { label: t('status.pause'), run: () => changeSettings({ downloadsPaused: true }) }
    return { icon: ArrowDownToLine, label: t('status.saving', { count: waiting - postponed }), action }
  }
  const arriving = episodes.filter(({ problem }) => problem === null).length
  if (arriving > 0) return { icon: ArrowDownToLine, label: t('offline.savingEpisodes', { count: arriving }) }
  if (incomplete === null) return { icon: ArrowDownToLine, label: t('offline.counting') }
  const action = { label: t('offline.saveAll'), run: () => runCommand('saveForOffline') }
  if (incomplete > unavailable)
    return {
      icon: CircleAlert,
      label: t('offline.incomplete', { count: incomplete }),
      opensList: true,
      detail: t('offline.incompleteDetail', { count: incomplete }),
      action,
    }
  const [stopped] = episodes
  if (stopped)
    return {
      icon: CircleAlert,
      label: t('offline.episodesWait', { count: episodes.length }),
      detail: stopped.problem ?? undefined,
      action,
    }
  if (unavailable > 0)
    return {
      icon: CircleCheck,
      label: t('offline.unavailable', { count: unavailable }),
      opensList: true,
      detail: t('offline.unavailableDetail', { count: unavailable }),
      action: { ...action, label: t('common.tryAgain') },
    }
  return { icon: CircleCheck, label: t('status.ready') }
}

export function StatusLine(): ReactNode {
  useLanguage()
  const status = useStatus()
  const { icon: Icon, label, detail, opensList, action } = describe(status)
  return (
    <div className="status-line" title={detail}>
      {status.refresh && (
        <div className="status-progress" style={{ scale: `${status.refresh.done / status.refresh.total} 1` }} />
      )}
      <Icon />
      {/* Counts change too often to be read aloud; going offline is worth saying. */}
      <span role="status" aria-live={status.online ? 'off' : 'polite'}>
        {opensList ? (
          <button className="status-opener" aria-haspopup="dialog" onClick={() => showDialog({ kind: 'unsaved' })}>
            {label}
          </button>
        ) : (
          label
        )}
      </span>
      {action && (
        <button className="link-button" onClick={action.run}>
          {action.label}
        </button>
      )}
    </div>
  )
}
